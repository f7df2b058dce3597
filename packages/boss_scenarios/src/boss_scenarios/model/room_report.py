"""What each strat of a room comes to."""

from collections import Counter
from textwrap import shorten
from typing import Any

import attrs

from boss_scenarios.model.evaluation import Evaluation, Verdict
from boss_scenarios.model.room import Lock, Strat
from gamerules.plumbing.plain import Plain, pick
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable

_WIDEST_REASON = 240


@attrs.frozen
class StratReport:
    """A strat and what it comes to."""

    strat: Strat
    """The strat."""
    evaluation: Evaluation
    """Its verdict, with its cost or what it lacks."""
    node: int | None = attrs.field(default=None, kw_only=True)
    """If it opens a lock, the id of the lock's node."""
    lock: Lock | None = attrs.field(default=None, kw_only=True)
    """The lock that it opens, if any."""

    def to_json(self) -> dict[str, Any]:
        """Return the strat's name, id and link with its evaluation, as plain JSON data."""
        lock = {"node": self.node, "lock": self.lock and self.lock.name}
        return pick(self.strat, "name", "id", "link") | lock | self.evaluation.to_json()


@attrs.frozen
class RoomReport(Plain):
    """What each strat of a room comes to, in the order of the file."""

    room: str
    """The room's name."""
    strats: tuple[StratReport, ...]
    """The strats between its nodes, and then those of its locks."""
    warnings: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    """What was wrong with the skill. Each strat's evaluation has its own warnings."""

    def __str__(self) -> str:
        counts = Counter(each.evaluation.verdict for each in self.strats)
        tally = ", ".join(f"{counts[verdict]} {verdict.replace('_', ' ')}" for verdict in Verdict)
        rows = (
            (
                "" if each.strat.id is None else each.strat.id,
                f"lock {each.node}" if each.lock else "->".join(map(str, each.strat.link or ())),
                each.evaluation.verdict.replace("_", " "),
                f"{each.lock.name}: {each.strat.name}" if each.lock else each.strat.name,
            )
            for each in self.strats
        )
        header, *titles = text_table((">Id", "Link", "Verdict", "Strat"), rows)
        indent = " " * header.index("Strat")
        lines = [f"{printable(self.room)}: {tally}", "", header]
        for title, each in zip(titles, self.strats, strict=True):
            lines += [
                title,
                f"{indent}  {shorten(each.evaluation.reason, _WIDEST_REASON, placeholder=' ...')}",
            ]
        return "\n".join(lines)
