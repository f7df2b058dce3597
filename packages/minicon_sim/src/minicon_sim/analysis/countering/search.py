"""The best answers to a lineup or a field, found by playing every candidate."""

import functools
import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from gamerules import GameRulesError
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.countering.report import Candidate, CounterReport
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Chunk, Lineups
from minicon_sim.analysis.verdicts import Verdict
from minicon_sim.engines import loops
from minicon_sim.engines.interface import Table
from minicon_sim.engines.running import Progress, Runner, engine_for
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_BEST, MAX_MATCHES, MAX_OPPONENTS, MAX_TOTAL_WEIGHT
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.match import DEFAULT_SETTINGS, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import Opponent
from minicon_sim.model.roster import Roster

Lineup: TypeAlias = str | Iterable[Minicon | str]
"""Minicons or their names, front first. The names may be one text, with commas between."""

# A chunk plays a field one opponent at a time, so it may be this many times as long.
_MOST_TURNS = 16


def counter(
    against: Lineup | Iterable[Opponent | Lineup] | Mapping[str, float],
    *,
    roster: Roster | None = None,
    side: Side | str = Side.ATTACKER,
    owned: Lineup | None = None,
    size: int | None = None,
    rules: LineupRule | None = None,
    top: int = 10,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> CounterReport:
    """Play every ordered lineup of different minicons against a lineup or a field of them.

    A field is a list of lineups or `Opponent`s, or weights by lineup: `{"Cinder, Brine": 2}`.
    Lineups have `size` minicons (as many as the longest opponent's) from `owned` (the whole
    roster), so owning exactly `size` gives the orders of one lineup. Trophies are equal.
    `rules` is judged once for each combination. The best have the highest score, then most
    survivors, then most health left, then the earliest minicons.
    """
    roster = roster or builtin_roster()
    field = _whole_weights(_opponents(against, roster))
    lineups = Lineups(roster, max(map(len, field)) if size is None else size, rules, owned)
    Bounded(1, limit=MAX_BEST).check("top", top)
    lineups.refuse_past(MAX_MATCHES, lineups.count * len(field), "matches for a search")

    choices, size, attacking = lineups.choices, lineups.size, Side(side) is Side.ATTACKER
    tables = [
        Table(choices + lineup, size, len(lineup), settings)
        if attacking
        else Table(choices + lineup, len(lineup), size, settings)
        for lineup in field
    ]
    search = _Search(tables, list(field.values()), len(choices), size, attacking, top)
    runner = Runner(executor, chunk_size, fast)
    matches = runner.prepare(*tables, summed=len(field))
    matches *= 1 if chunk_size else min(len(field), _MOST_TURNS)
    chunks = lineups.chunks(max(1, matches // len(field)))
    counts, done = [0, 0, 0], 0
    best: list[_Ranked] = []
    for part in runner.run(functools.partial(_play_chunk, search), chunks):
        counts = [a + b for a, b in zip(counts, part.counts, strict=True)]
        best = heapq.nlargest(top, best + part.best)
        done += part.covered
        if progress is not None:
            progress(done, lineups.count)

    even = sum(field.values()) * loops.DRAW
    candidates = tuple(
        Candidate(
            _decode(-code, choices, size),
            Verdict.WIN if points > even else Verdict.LOSS if points < even else Verdict.DRAW,
            survivors,
            health,
            50 * points / even,
        )
        for points, survivors, health, code in best
    )
    wins, draws, losses = (counts[points] for points in (loops.WIN, loops.DRAW, loops.LOSS))
    return CounterReport(wins, draws, losses, candidates, len(field))


def _opponents(against: Any, roster: Roster) -> list[Opponent]:
    if isinstance(against, Mapping):
        return [Opponent(roster.lineup(lineup), weight) for lineup, weight in against.items()]
    items: tuple[Any, ...] = (
        () if isinstance(against, str) else tuple_of(object, against, "against")
    )

    def is_one_minicon(item: object) -> bool:
        if isinstance(item, str):
            return item in roster or "," not in item
        return not isinstance(item, Opponent | Iterable)

    if all(map(is_one_minicon, items)):
        return [Opponent(roster.lineup(against if isinstance(against, str) else items))]
    return [each if isinstance(each, Opponent) else Opponent(roster.lineup(each)) for each in items]


def _whole_weights(opponents: list[Opponent]) -> dict[tuple[Minicon, ...], int]:
    """Return each different lineup once, with its weight scaled to a whole number."""
    Length(MAX_OPPONENTS).check("the field", len(opponents))
    weights: defaultdict[tuple[Minicon, ...], Fraction] = defaultdict(Fraction)
    for opponent in opponents:
        weights[opponent.lineup] += opponent.weight
    if not (total := sum(weights.values())):
        raise GameRulesError("every weight of the field is 0")
    shares = {lineup: weight / total for lineup, weight in weights.items() if weight}
    scale = min(math.lcm(*(share.denominator for share in shares.values())), MAX_TOTAL_WEIGHT)
    return {lineup: round(share * scale) for lineup, share in shares.items()}


# Weighted points, survivors, health left, and minus the lineup's code.
_Ranked: TypeAlias = tuple[int, int, int, int]


class _Search(NamedTuple):
    """Each opponent's table lists the `choices` first, and then that opponent's lineup."""

    tables: list[Table]
    weights: list[int]
    choices: int
    size: int
    attacking: bool
    top: int


class _Part(NamedTuple):
    counts: list[int]
    best: list[_Ranked]
    covered: int


def _play_chunk(search: _Search, fast: bool, chunk: Chunk) -> _Part:
    if not chunk.combinations:
        return _Part([0, 0, 0], [], chunk.covered)
    engine, size = engine_for(fast), search.size
    lineups = chunk.picks(engine, size)
    matches = len(lineups) // size
    totals = engine.zeros(matches), engine.zeros(matches), engine.zeros(matches)
    counts, points = engine.zeros(3), engine.zeros(matches)
    for table, weight in zip(search.tables, search.weights, strict=True):
        own, picks = 0 if search.attacking else table.attackers, engine.zeros(matches * table.width)
        engine.loop(loops.face)(lineups, size, own, search.choices, picks)
        healths = engine.play(table, picks).healths
        engine.loop(loops.judge)(healths, table.attackers, table.defenders, points)
        engine.loop(loops.add_match)(healths, points, own, size, weight, totals, counts)
    best = engine.loop(loops.keep_best)(lineups, size, search.choices, totals, search.top)
    return _Part(engine.to_list(counts), best, chunk.covered)


def _decode(code: int, choices: tuple[Minicon, ...], size: int) -> tuple[Minicon, ...]:
    base = len(choices)
    return tuple(choices[code // base**power % base] for power in reversed(range(size)))
