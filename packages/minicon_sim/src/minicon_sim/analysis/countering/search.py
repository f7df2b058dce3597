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
from minicon_sim.analysis import loops
from minicon_sim.analysis.countering.report import Candidate, CounterReport
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Chunk, Lineups
from minicon_sim.analysis.verdicts import Verdict, attackers_points
from minicon_sim.engines.interface import Table
from minicon_sim.engines.running import Progress, Runner, engine_for
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_BEST, MAX_MATCHES, MAX_OPPONENTS, MAX_TOTAL_WEIGHT
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.match import Match, Player, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import Field, Opponent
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
    trophies: int | None = None,
    settings: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> CounterReport:
    """Play every ordered lineup of different minicons against a lineup or a field of them.

    A field is a list of lineups or `Opponent`s, or weights by lineup: `{"Cinder, Brine": 2}`.
    A `Field` from `meta` brings its roster and settings. Lineups have `size` minicons (the game's
    size, or the longest opponent's) from `owned` (the whole roster), so owning exactly `size` gives
    the orders of one lineup. Trophies are equal unless `trophies` and an opponent's are given.
    `rules` is judged once for each combination. The best have the highest score, then most
    survivors, then most health left, then the earliest minicons.
    """
    recorded = against if isinstance(against, Field) else Field(())
    roster = roster or recorded.roster or builtin_roster()
    settings = settings or recorded.settings or roster.settings
    attacking = Side(side) is Side.ATTACKER
    opponents = _opponents(against, roster)
    Length(MAX_OPPONENTS).check("the field", len(opponents))
    field = _whole_weights(
        (_meeting(each, trophies, attacking, settings), each.weight) for each in opponents
    )
    if size is None:
        longest = max(len(each.lineup) for each in field)
        size = longest if recorded.roster else roster.game.size or longest
    lineups = Lineups(roster, size, rules, None if owned is None else roster.lineup(owned))
    Bounded(1, limit=MAX_BEST).check("top", top)
    lineups.refuse_past(MAX_MATCHES, lineups.count * len(field), "matches for a search")

    choices = lineups.choices
    tables = [
        Table(choices + lineup, size, len(lineup), settings, attacker_first)
        if attacking
        else Table(choices + lineup, len(lineup), size, settings, attacker_first)
        for lineup, attacker_first in field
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


class _Meeting(NamedTuple):
    """An opponent's lineup, and who begins with priority against it."""

    lineup: tuple[Minicon, ...]
    attacker_first: bool


def _meeting(
    other: Opponent, trophies: int | None, attacking: bool, settings: Settings
) -> _Meeting:
    if trophies is None or other.trophies is None:
        return _Meeting(other.lineup, attacker_first=True)
    players = Player(other.lineup, trophies), Player(other.lineup, other.trophies)
    match = Match(*(players if attacking else players[::-1]), settings=settings)
    return _Meeting(other.lineup, match.priority is Side.ATTACKER)


def _whole_weights(meetings: Iterable[tuple[_Meeting, Fraction]]) -> dict[_Meeting, int]:
    """Return each different meeting once, with its weight scaled to a whole number."""
    weights: defaultdict[_Meeting, Fraction] = defaultdict(Fraction)
    for meeting, weight in meetings:
        weights[meeting] += weight
    if not (total := sum(weights.values())):
        raise GameRulesError("every weight of the field is 0")
    shares = {each: weight / total for each, weight in weights.items() if weight}
    scale = min(math.lcm(*(share.denominator for share in shares.values())), MAX_TOTAL_WEIGHT)
    return {each: round(share * scale) for each, share in shares.items()}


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
    counts = engine.zeros(3)
    for table, weight in zip(search.tables, search.weights, strict=True):
        own, picks = 0 if search.attacking else table.attackers, engine.zeros(matches * table.width)
        engine.loop(loops.face)(lineups, size, own, search.choices, picks)
        played = engine.play(table, picks)
        ended = attackers_points(engine, played), played.survivors, played.health_left
        engine.loop(loops.add_match)(ended, int(not search.attacking), weight, totals, counts)
    best = engine.loop(loops.keep_best)(lineups, size, search.choices, totals, search.top)
    return _Part(engine.to_list(counts), best, chunk.covered)


def _decode(code: int, choices: tuple[Minicon, ...], size: int) -> tuple[Minicon, ...]:
    base = len(choices)
    return tuple(choices[code // base**power % base] for power in reversed(range(size)))
