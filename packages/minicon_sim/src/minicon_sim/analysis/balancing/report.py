"""What a balance study found."""

import functools

import attrs

from gamerules import GameRulesError, Interval
from gamerules.plumbing.names import Names
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import csv_table, text_table
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.verdicts import VERDICTS, Verdict
from minicon_sim.engines.interface import Table
from minicon_sim.model.match import Match, Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster


@attrs.frozen
class Standing(Plain):
    """The score of a minicon or a type: the points of its sides, out of 100, a draw counting half.

    A minicon's `slots` hold its standing in each slot. With no appearances the interval is 0-100.
    """

    name: str
    score: Interval
    appearances: int
    slots: tuple["Standing", ...] = ()
    _examples: tuple[int | None, ...] = attrs.field(default=(), repr=False, kw_only=True)


@attrs.frozen
class BalanceReport(Plain):
    """Scores over random matches. `report["Cinder"]` is a minicon's standing.

    `draw_rate` is a share of the matches. `priority` is the points that a side gains by beginning
    with priority, and `priority_decides` the share of matches whose result depends on it.
    `draw_example` is the number of a drawn match, if there was one.
    """

    roster: Roster = attrs.field(repr=False)
    matches: int
    seed: int
    size: int
    settings: Settings
    minicons: tuple[Standing, ...]
    types: tuple[Standing, ...]
    draw_rate: Interval
    priority: Interval
    priority_decides: Interval
    draw_example: int | None = attrs.field(repr=False)
    _priority_examples: tuple[int | None, int | None] = attrs.field(repr=False)
    _pairings: Pairings = attrs.field(repr=False)

    _json_with, _json_without = ("levels",), ("roster", "draw_example")

    @property
    def levels(self) -> tuple[int, ...]:
        """The levels that each fielded minicon was drawn from."""
        return self._pairings.levels

    def __getitem__(self, name: str) -> Standing:
        return self.minicons[self.roster.minicons.index(self.roster[name])]

    def match(self, number: int) -> Match:
        """Return one of the matches by its number, from 0."""
        Bounded(0, self.matches - 1).check("a match's number", number)
        return self._pairings.match(self._table, number)

    @functools.cached_property
    def _table(self) -> Table:
        return self._pairings.table(self.roster, self.settings)

    def sample(
        self, figure: str, *, slot: int | None = None, verdict: Verdict | str | None = None
    ) -> Match:
        """Return a match that counted towards a minicon, a type, `"draws"` or `"priority"`.

        `verdict` is from its own side. Without one, a score of 50 or more shows a win and any
        other a loss. For `"priority"`, a win is a match in which it helped the attacker.
        A minicon's name comes first, so a type can also be given as `"fire type"`.
        """
        examples, favourable = self._examples(figure, slot)
        typical = VERDICTS[::-1] if favourable else VERDICTS
        for wanted in typical if verdict is None else [Verdict(verdict)]:
            if (number := examples[VERDICTS.index(wanted)]) is not None:
                return self.match(number)
        raise GameRulesError(f"none of the matches is such a sample of {show(figure)}")

    def _examples(self, name: str, slot: int | None) -> tuple[tuple[int | None, ...], bool]:
        """Return an example of each verdict, and whether the named score is favourable."""
        found = find_subject(self.roster, self.size, name, slot)
        if isinstance(found, Minicon):
            standing = self[found.name]
            return _shown(standing if slot is None else standing.slots[slot - 1])
        if found == "draws":
            return (None, self.draw_example, None), True
        if found == "priority":
            harmed, helped = self._priority_examples
            return (harmed, None, helped), self.priority.estimate >= 0
        return _shown(next(each for each in self.types if each.name == found))

    def to_csv(self) -> str:
        """Return a row for each minicon, for a spreadsheet."""
        slots = [f"slot_{slot}" for slot in range(1, self.size + 1)]
        rows = [
            (
                each.name,
                str(minicon.type),
                each.appearances,
                *cells(each.score),
                *(round(slot.score.estimate, 3) if slot.appearances else "" for slot in each.slots),
            )
            for minicon, each in zip(self.roster, self.minicons, strict=True)
        ]
        return csv_table(("minicon", "type", "appearances", "score", "low", "high", *slots), rows)

    def __str__(self) -> str:
        slots = [f">Slot {slot}" for slot in range(1, self.size + 1)]
        minicons = [
            (
                each.name,
                self.roster[each.name].type,
                score(each),
                ends(each.score),
                *map(score, each.slots),
            )
            for each in _ranked(self.minicons)
        ]
        types = [(each.name, score(each), ends(each.score)) for each in _ranked(self.types)]
        draws = self.draw_rate
        return "\n".join(
            [
                heading(self),
                "",
                *text_table(("Minicon", ">Type", ">Score", ">95% interval", *slots), minicons),
                "",
                *text_table(("Type", ">Score", ">95% interval"), types),
                "",
                f"Draws: {draws.estimate:.1%} ({draws.low:.1%} to {draws.high:.1%})\n"
                f"Priority: worth {self.priority.estimate:+.2f} points"
                f" ({ends(self.priority, '+.2f')}); it changes"
                f" {self.priority_decides.estimate:.1%} of results",
            ]
        )


def find_subject(roster: Roster, size: int, name: str, slot: int | None) -> Minicon | str:
    """Return the minicon that a sample is asked of, or else a type, "draws" or "priority"."""
    if name in roster:
        if slot is not None:
            Bounded(1, size).check("slot", slot)
        return roster[name]
    # The minicons are listed only to be suggested.
    words = [*(each.name for each in roster), *(str(each.type) for each in roster)]
    subjects = {word: word for word in (*words, "draws", "priority")}
    subjects |= {f"{each.type} type": str(each.type) for each in roster}
    found = Names("minicon or type", subjects).find(name)
    if slot is not None:
        raise GameRulesError(f"only a minicon has a score by slot, and {show(name)} is none")
    return found


def _ranked(standings: tuple[Standing, ...]) -> list[Standing]:
    return sorted(standings, key=lambda each: -each.score.estimate)


def _shown(standing: Standing) -> tuple[tuple[int | None, ...], bool]:
    return standing._examples, standing.score.estimate >= 50


def left_out(report: BalanceReport) -> list[str]:
    """Return a line that names the minicons which never played, if there are any."""
    names = ", ".join(each.name for each in report.minicons if not each.appearances)
    return [f"In no lineup, and so without a score: {printable(names)}."] if names else []


def heading(report: BalanceReport) -> str:
    levels = "" if report.levels == (1,) else f", level {'/'.join(map(str, report.levels))}"
    chosen = "every pairing" if report._pairings.every else f"seed {report.seed}"
    return f"Matches: {report.matches:,}, {report.size} a side{levels}, {chosen}"


def score(standing: Standing | None, style: str = ".1f") -> str:
    return f"{standing.score.estimate:{style}}" if standing and standing.appearances else "-"


def cells(interval: Interval) -> list[float]:
    return [round(end, 3) for end in attrs.astuple(interval)]


def ends(interval: Interval, style: str = ".1f") -> str:
    return f"{interval.low:{style}} to {interval.high:{style}}"
