"""Bettering a win until it is proved that nothing takes fewer actions, or fewer pushes."""

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from dungeon.events import Pushed
from dungeon.game import Game, history_of, world_of
from dungeon.levels.difficulty import pushes_in, study_puzzle
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Status
from dungeon.solver.toolkit import (
    BestFirst,
    GoalCheck,
    Line,
    Stop,
    Win,
    WithoutCreatures,
    every_line,
    is_sokoban,
    puzzle_around,
    retrace,
    spawns,
)
from gamerules import LimitError
from gamerules.plumbing.budget import Budget

T = TypeVar("T")

# The games that fit in about 256 MB.
_MOST_GAMES = 100_000


class _Way(NamedTuple):
    cost: int
    game: Game
    stops: tuple[Stop, ...] = ()


def fewest_actions(
    game: Game, solution: tuple[Action, ...], budget: Budget
) -> tuple[tuple[Action, ...], bool]:
    """Return the shortest win that is found, and whether none can be shorter under this seed."""
    if len(solution) <= 1:
        return solution, True
    with contextlib.suppress(LimitError):
        start, check = Line(game, budget), GoalCheck(game, budget)
        revival = _first_revival(game)

        def cost(way: _Way, steps: int | None, after: Game) -> int:
            return max(way.cost, revival) if steps is None else way.cost + steps + 1

        if least := _cheapest(game, check, cost, len(solution), budget):
            solution = min(solution, retrace(start, least.stops) or solution, key=len)
            if len(solution) == least.cost:
                return solution, True
        # Positions that look alike may have different pasts to travel to.
        if history_of(game) is None:
            try:
                for _ in _within_memory(every_line(start, check.reach, [], len(solution))):
                    pass
            except Win as win:
                solution = win.actions
            return solution, True
    return solution, False


def fewest_pushes(game: Game, known: int, budget: Budget) -> tuple[int, bool]:
    """Return the fewest pushes with which a win is found, and whether none can take fewer."""
    if not known:
        return 0, True

    def cost(way: _Way, steps: int | None, after: Game) -> int:
        return way.cost + any(isinstance(e, Pushed) for e in world_of(after).events)

    with contextlib.suppress(LimitError):
        start, check = Line(game, budget), GoalCheck(game, budget)
        if is_sokoban(check) and (found := study_puzzle(puzzle_around(start), budget)):
            least: _Way | None = _Way(len(found.pushes), game, found.pushes)
        else:
            least = _cheapest(game, check, cost, known, budget)
        if least and least.cost < known and (actions := retrace(Line(game, Budget()), least.stops)):
            known = min(known, pushes_in(game, actions))
        return known, least is not None and least.cost == known
    return known, False


def _cheapest(
    game: Game,
    check: GoalCheck,
    cost: Callable[[_Way, int | None, Game], int],
    known: int,
    budget: Budget,
) -> _Way | None:
    """Return the cheapest win with no creatures about, which no real win can beat, or `known`.

    `cost` is given the steps to an action, or None for a fall with the ring, and what follows.
    """
    without = WithoutCreatures(game, check, budget)

    def moves(way: _Way) -> Iterator[_Way]:
        if way.game.status is Status.PLAYING:
            room = without.room(way.game)
            for stop, after in without.ways_out(way.game, room):
                stops = (*way.stops, stop) if stop else way.stops
                yield _Way(cost(way, room[stop.cell] if stop else None, after), after, stops)

    if not without.is_sound:
        return None
    search = BestFirst(moves, lambda way: way.cost, budget, lambda way: way.game.position_key())
    for way in _within_memory(search.offer([_Way(0, without.start)])):
        if way.cost >= known:
            break
        if way.game.status is Status.WON:
            return way
    return _Way(known, game)


def _within_memory(search: BestFirst[T]) -> Iterator[T]:
    for node in search:
        if search.size > _MOST_GAMES:
            raise LimitError(f"the search is past the limit of {_MOST_GAMES:,} games")
        yield node


def _first_revival(game: Game) -> int:
    """Return a tick before which the ring cannot have taken the player back to the entry."""
    periods = [period for period, _ in spawns(game)]
    if world_of(game).creatures or not periods:
        return 0
    helps = game.entities(EntityType.ONE_RING, EntityType.ZOMBIE_TOAST_SPAWNER)
    # Creatures that come one at a time: one to drop the ring, and another to kill its bearer.
    return 2 * periods[0] if len(periods) == 1 and not helps else min(periods)
