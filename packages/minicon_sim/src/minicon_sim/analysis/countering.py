"""The best answers to a lineup, found by playing every candidate."""

import functools
import heapq
import itertools
import math
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, NamedTuple

import attrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import predicate
from minicon_sim.analysis.engines import loops
from minicon_sim.analysis.engines.interface import Table
from minicon_sim.analysis.engines.running import Progress, Runner, engine_for
from minicon_sim.analysis.lineup_rules import LineupRule, names_in
from minicon_sim.analysis.tallies import count
from minicon_sim.analysis.verdicts import VERDICTS, Verdict
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_BEST, MAX_LINEUP, MAX_MATCHES
from minicon_sim.model.match import DEFAULT_SETTINGS, Player, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster


@attrs.frozen
class Candidate:
    """One lineup, with its own survivors and their total health when its match ended."""

    lineup: tuple[Minicon, ...]
    verdict: Verdict
    survivors: int
    health: int

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {
            "lineup": [minicon.name for minicon in self.lineup],
            "verdict": self.verdict.value,
            "survivors": self.survivors,
            "health": self.health,
        }

    def __str__(self) -> str:
        return printable(", ".join(minicon.name for minicon in self.lineup))


@attrs.frozen
class CounterReport:
    """How every legal lineup fared, from its own point of view."""

    wins: int
    draws: int
    losses: int
    best: tuple[Candidate, ...]

    @property
    def lineups(self) -> int:
        """The number of ordered lineups played."""
        return self.wins + self.draws + self.losses

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {
            "lineups": self.lineups,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "best": [candidate.to_json() for candidate in self.best],
        }

    def __str__(self) -> str:
        if not self.best:
            return "No lineup meets the rules."
        counts = f"wins {self.wins:,}, draws {self.draws:,}, losses {self.losses:,}"
        rows = [(each, each.verdict, each.survivors, each.health) for each in self.best]
        table = text_table(("Best lineups", ">Result", ">Survivors", ">Health"), rows)
        return "\n".join([f"Lineups played: {self.lineups:,} ({counts})", "", *table])


def counter(
    against: str | Iterable[Minicon | str],
    *,
    roster: Roster | None = None,
    side: Side | str = Side.ATTACKER,
    owned: str | Iterable[Minicon | str] | None = None,
    size: int | None = None,
    rules: LineupRule | None = None,
    top: int = 10,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> CounterReport:
    """Play every ordered lineup of different minicons against one lineup, with equal trophies.

    Lineups have `size` minicons (as many as the opponent's) from `owned` (the whole roster), so
    owning exactly `size` gives the orders of one lineup. `rules` is judged once for each
    combination. The best have most survivors, then most health left, then the earliest minicons.
    """
    roster = roster or builtin_roster()
    opponent = Player(roster.lineup(against)).lineup
    choices = roster.minicons if owned is None else tuple(dict.fromkeys(roster.lineup(owned)))
    size = len(opponent) if size is None else size
    _check_search(len(choices), size, top)
    if rules is not None:
        _check_names(rules, roster, choices)

    attacking = Side(side) is Side.ATTACKER
    sizes = (size, len(opponent)) if attacking else (len(opponent), size)
    search = _Search(Table(choices + opponent, *sizes, settings), len(choices), attacking, top)
    runner = Runner(executor, chunk_size, fast)
    chunks = _chunks(choices, size, rules, runner.prepare(search.table))
    counts, total, done = [0, 0, 0], math.perm(len(choices), size), 0
    best: list[tuple[int, int, int, int]] = []
    for part in runner.run(functools.partial(_play_chunk, search), chunks):
        counts = [a + b for a, b in zip(counts, part.counts, strict=True)]
        best = heapq.nlargest(top, best + part.best)
        done += part.covered
        if progress is not None:
            progress(done, total)

    verdicts = VERDICTS if attacking else VERDICTS[::-1]
    totals = dict(zip(verdicts, counts, strict=True))
    candidates = tuple(
        Candidate(_decode(-code, choices, size), verdicts[points], survivors, health)
        for survivors, health, code, points in best
    )
    return CounterReport(
        totals[Verdict.WIN], totals[Verdict.DRAW], totals[Verdict.LOSS], candidates
    )


def _check_search(choices: int, size: int, top: int) -> None:
    Bounded(1, limit=MAX_LINEUP).check("size", size)
    Bounded(1, limit=MAX_BEST).check("top", top)
    if size > choices:
        raise GameRulesError(f"a lineup needs {size} different minicons, but there are {choices}")
    if (lineups := math.perm(choices, size)) > MAX_MATCHES:
        raise LimitError(
            f"the lineups of {size} from {choices} minicons ({show(lineups)}) are past the limit"
            f" of {MAX_MATCHES:,} matches for a search"
        )


def _check_names(rules: LineupRule, roster: Roster, choices: tuple[Minicon, ...]) -> None:
    """Refuse a misspelt name, which would otherwise ban nobody."""
    own = {minicon.name for minicon in choices}
    roster.lineup(name for name in dict.fromkeys(names_in(rules)) if name not in own)


class _Search(NamedTuple):
    """The table lists the `choices` first, and then the opponent's lineup."""

    table: Table
    choices: int
    attacking: bool
    top: int


class _Chunk(NamedTuple):
    """Some orders of some legal combinations. `covered` counts illegal lineups too."""

    combinations: list[int]
    orders: range
    covered: int


class _Part(NamedTuple):
    counts: list[int]
    best: list[tuple[int, int, int, int]]
    covered: int


def _chunks(
    choices: tuple[Minicon, ...], size: int, rules: LineupRule | None, chunk_size: int
) -> Iterator[_Chunk]:
    orders = math.factorial(size)
    legal = None if rules is None else predicate(rules)
    combinations = itertools.combinations(range(len(choices)), size)
    while some := list(itertools.islice(combinations, max(1, chunk_size // orders))):
        kept = [
            pick
            for picks in some
            if legal is None or legal(tuple([choices[pick] for pick in picks]))
            for pick in picks
        ]
        for span in spans(orders, chunk_size if kept else orders):
            yield _Chunk(kept, span, len(some) * len(span))


def _play_chunk(search: _Search, fast: bool, chunk: _Chunk) -> _Part:
    if not chunk.combinations:
        return _Part([0, 0, 0], [], chunk.covered)
    engine, table = engine_for(fast), search.table
    own, size = (0, table.attackers) if search.attacking else (table.attackers, table.defenders)
    row = list(range(search.choices, len(table.minicons)))
    row[own:own] = [0] * size
    matches = len(chunk.combinations) // size * len(chunk.orders)
    picks, points = engine.zeros(matches * table.width), engine.zeros(matches)
    orders = chunk.orders.start, chunk.orders.stop
    combinations = engine.ints(chunk.combinations)
    engine.loop(loops.arrange)(combinations, size, orders, engine.ints(row), own, picks)
    healths = engine.play(table, picks).healths
    engine.loop(loops.judge)(healths, table.attackers, table.defenders, points)
    best = engine.loop(loops.keep_best)(
        picks, healths, points, own, size, search.choices, search.top
    )
    return _Part(count(engine, points, 3, range(matches)).sums, best, chunk.covered)


def _decode(code: int, choices: tuple[Minicon, ...], size: int) -> tuple[Minicon, ...]:
    base = len(choices)
    return tuple(choices[code // base**power % base] for power in reversed(range(size)))
