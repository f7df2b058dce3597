"""A room's strats, and what each of them comes to."""

from collections import Counter
from textwrap import shorten
from typing import Any

import attrs

from boss_scenarios.model.evaluation import Evaluation, Verdict
from boss_scenarios.model.fields import Requires, as_requires
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable

_WIDEST_REASON = 240


@attrs.frozen
class Strat:
    """One way to get from a node of a room to a node. Its name need not be unique."""

    name: str
    requires: Requires = attrs.field(converter=as_requires)
    id: int | None = attrs.field(default=None, kw_only=True)
    link: tuple[int, int] | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Room:
    """The strats of one room. `load_room` reads one."""

    name: str
    strats: tuple[Strat, ...]
    source: str = attrs.field(default="", kw_only=True, eq=False, repr=False)
    """The file, for messages."""


@attrs.frozen
class StratReport:
    """A strat and what it comes to."""

    strat: Strat
    evaluation: Evaluation

    def to_json(self) -> dict[str, Any]:
        """Return the strat's name, id and link with its evaluation, as plain JSON data."""
        strat = self.strat
        link = strat.link and list(strat.link)
        return {"name": strat.name, "id": strat.id, "link": link, **self.evaluation.to_json()}


@attrs.frozen
class RoomReport:
    """What each strat of a room comes to, in the order of the file."""

    room: str
    strats: tuple[StratReport, ...]

    def to_json(self) -> dict[str, Any]:
        """Return the report as plain JSON data."""
        return {"room": self.room, "strats": [strat.to_json() for strat in self.strats]}

    def __str__(self) -> str:
        counts = Counter(each.evaluation.verdict for each in self.strats)
        tally = ", ".join(f"{counts[verdict]} {verdict.replace('_', ' ')}" for verdict in Verdict)
        rows = (
            (
                "" if each.strat.id is None else each.strat.id,
                "->".join(map(str, each.strat.link or ())),
                each.evaluation.verdict.replace("_", " "),
                each.strat.name,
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
