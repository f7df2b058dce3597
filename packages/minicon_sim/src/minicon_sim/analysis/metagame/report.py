"""The mix of defending lineups that concedes least, and the exact best reply to it."""

from concurrent.futures import Executor
from fractions import Fraction
from typing import Any

import attrs

from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.names import Choice
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_META_LINEUPS, MAX_META_SECONDS
from minicon_sim.model.match import DEFAULT_SETTINGS, Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import Opponent, names_of
from minicon_sim.model.roster import Roster

_MOST_PRINTED = 15


class MetaStatus(Choice):
    """Why a search ended. Only `SOLVED` proves that no other mix concedes less."""

    SOLVED = "solved"
    OUT_OF_TIME = "out_of_time"
    INTERRUPTED = "interrupted"


@attrs.frozen
class Reply:
    """A lineup and its points out of 100 against a field, a draw counting half."""

    lineup: tuple[Minicon, ...]
    score: float

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {"lineup": [minicon.name for minicon in self.lineup], "score": self.score}

    def __str__(self) -> str:
        return names_of(self.lineup)


@attrs.frozen
class MetaReport:
    """A `mix` of defending lineups, whose weights add up to 1, heaviest first.

    `best_reply` is exact however the search ended: no legal attacker scores more against the mix,
    as `counter(report.mix)` can confirm. `choices` are the minicons that were on offer.
    """

    mix: tuple[Opponent, ...]
    best_reply: Reply
    status: MetaStatus
    choices: tuple[Minicon, ...] = attrs.field(repr=False)

    @property
    def fielded(self) -> dict[str, float]:
        """The share of matches in which the mix fields each minicon, most often first."""
        shares = {
            minicon.name: float(sum(each.weight for each in self.mix if minicon in each.lineup))
            for minicon in self.choices
        }
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    @property
    def never_fielded(self) -> tuple[str, ...]:
        """The minicons that the mix does without. If it is solved, the defence never needs them."""
        return tuple(name for name, share in self.fielded.items() if not share)

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data, which is also a field file."""
        return {
            "status": self.status.value,
            "mix": [each.to_json() for each in self.mix],
            "best_reply": self.best_reply.to_json(),
            "fielded": self.fielded,
            "never_fielded": list(self.never_fielded),
        }

    def __str__(self) -> str:
        solved = self.status is MetaStatus.SOLVED
        rows = [(str(each), f"{float(each.weight):.1%}") for each in self.mix[:_MOST_PRINTED]]
        if rest := self.mix[_MOST_PRINTED:]:
            rows.append((f"{len(rest)} more", f"{float(sum(each.weight for each in rest)):.1%}"))
        shares = [(name, f"{share:.1%}") for name, share in self.fielded.items() if share]
        benched = names_of(each for each in self.choices if each.name in self.never_fielded)
        unused = (
            "Never worth fielding, as no mix with them concedes less"
            if solved
            else "Not in this mix"
        )
        ending = "The time ran out" if self.status is MetaStatus.OUT_OF_TIME else "Interrupted"
        return "\n".join(
            [
                "Solved: no defence concedes less than this mix."
                if solved
                else f"{ending}: this is the best mix so far, and another may concede less.",
                f"The best reply of all scores {self.best_reply.score:.2f}: {self.best_reply}.",
                "",
                *text_table(("Defending lineup", ">Weight"), rows),
                "",
                *text_table(("Minicon", ">Fielded"), shares),
                "",
                f"{unused}: {benched or 'nobody'}.",
            ]
        )


def meta(
    roster: Roster | None = None,
    *,
    size: int = 5,
    rules: LineupRule | None = None,
    seconds: float = 600,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> MetaReport:
    """Find the mix of defending lineups against which the best attacker scores least.

    Both sides field `size` different minicons that meet the rules, at equal trophies. After
    `seconds`, or on Ctrl-C, it returns the best mix so far. The first answer, for which every
    lineup plays once, is finished even if that takes longer. It needs the extra `meta`.
    """
    lineups = Lineups(roster or builtin_roster(), size, rules)
    lineups.refuse_past(MAX_META_LINEUPS, lineups.count, "lineups for the metagame")
    Bounded(0, limit=MAX_META_SECONDS, whole=False).check("seconds", seconds)
    with needs_extra("gamerules-minicon-sim", "meta", "solving the metagame"):
        from minicon_sim.analysis.metagame.search import OutOfTime, Search

    search = Search(lineups, settings, Runner(executor, chunk_size, True), seconds, progress)
    status = MetaStatus.SOLVED
    try:
        search.run()
    except OutOfTime:
        status = MetaStatus.OUT_OF_TIME
    except KeyboardInterrupt:
        status = MetaStatus.INTERRUPTED
    if search.best is None:
        raise KeyboardInterrupt
    defence, reply, points = search.best
    whole = int(defence.weights.sum())
    mix = tuple(
        Opponent(lineups.minicons(row), Fraction(int(weight), whole))
        for row, weight in zip(defence.lineups, defence.weights, strict=True)
    )
    best_reply = Reply(lineups.minicons(reply), defence.score(points))
    return MetaReport(mix, best_reply, status, lineups.choices)
