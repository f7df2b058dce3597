"""Drawing levels until one passes every check. No clock has a say, so a seed fixes the level."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import NamedTuple

from dungeon.game import Game
from dungeon.levels.difficulty import Difficulty, pushes_in, rate
from dungeon.levels.floors import draw_floor_plan
from dungeon.levels.furnishing import furnish
from dungeon.levels.level import Level
from dungeon.levels.mechanisms import as_mechanisms
from dungeon.levels.plans import Unfit, draw_plan
from dungeon.levels.walkthrough import walk_through
from dungeon.limits import MAX_LEVELS
from dungeon.model.choices import Mechanism
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from gamerules import Rng
from gamerules.plumbing.chunks import map_chunks
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed


class _Size(NamedTuple):
    locks: int
    extra_rooms: int
    spans: tuple[range, range]
    # Well inside the band, so that a shorter or a longer solution does not change the band.
    scores: range


_SIZES = {
    Difficulty.EASY: _Size(2, 2, (range(4, 7), range(4, 6)), range(40, 140)),
    Difficulty.MEDIUM: _Size(4, 5, (range(4, 8), range(4, 7)), range(170, 228)),
    Difficulty.HARD: _Size(7, 7, (range(5, 8), range(4, 7)), range(265, 380)),
}
_TIGHTEST = (range(4, 6), range(4, 5))
_MOST_GROWTH = 5
_MISFITS_TO_SHRINK = 25


def generate_level(
    mechanisms: Iterable[Mechanism | str] | str,
    difficulty: Difficulty | str = Difficulty.MEDIUM,
    *,
    seed: int | None = None,
) -> Level:
    """Return a level that needs each of the mechanisms, such as `"keys,bombs"`.

    The same arguments give the same level on any machine. With no seed one is drawn.
    """
    chosen, band = as_mechanisms(mechanisms), Difficulty(difficulty)
    seed = new_seed() if seed is None else operator.index(seed)
    draws = Rng(seed).child(f"{band} {' '.join(chosen)}")
    scores, growth, misfits = _SIZES[band].scores, 0, 0
    for attempt in itertools.count():
        try:
            level = _draw(chosen, band, growth, seed, draws.child(attempt))
        except Unfit:
            # A plan that seldom fits on a floor shrinks in time.
            misfits += 1
            if misfits % _MISFITS_TO_SHRINK == 0:
                growth = max(growth - 1, -_MOST_GROWTH)
            continue
        if level.score < scores.start:
            growth = min(growth + 1, _MOST_GROWTH)
        elif level.score >= scores.stop:
            growth = max(growth - 1, -_MOST_GROWTH)
        elif _solver_agrees(level):
            break
    return level


def generate_levels(
    mechanisms: Iterable[Mechanism | str] | str,
    difficulty: Difficulty | str = Difficulty.MEDIUM,
    *,
    count: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[Level, ...]:
    """Return the levels that `generate_level` makes from `seed`, `seed + 1` and so on.

    They are the same with any executor. `progress` is called with the levels done and `count`.
    """
    Bounded(1, limit=MAX_LEVELS).check("count", count)
    work = functools.partial(_from_seed, as_mechanisms(mechanisms), Difficulty(difficulty))
    first = new_seed() if seed is None else operator.index(seed)
    levels: list[Level] = []
    for level in map_chunks(work, range(first, first + count), executor):
        levels.append(level)
        if progress:
            progress(len(levels), count)
    return tuple(levels)


def level_name(mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, seed: int) -> str:
    return f"{'-'.join(mechanisms)}-{difficulty}-{seed}"


def _from_seed(mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, seed: int) -> Level:
    return generate_level(mechanisms, difficulty, seed=seed)


def _draw(
    mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, growth: int, seed: int, rng: Rng
) -> Level:
    """Return a level of the band's usual size, or one with more or fewer locks and rooms."""
    size = _SIZES[difficulty]
    locks, rooms = size.locks + growth // 2, size.extra_rooms + (growth + 1) // 2
    plan = draw_plan(mechanisms, difficulty, locks, max(1, rooms), rng)
    floors = draw_floor_plan(plan, size.spans if rooms > 0 else _TIGHTEST, rng)
    draft = furnish(plan, floors, rng)
    objectives = [
        each for each in (Mechanism.BOULDERS, Mechanism.ENEMIES) if each in plan.mechanisms
    ]
    treasure = ["treasure"] * plan.hoard
    level = Map(
        floors.width,
        floors.height,
        draft.placements,
        " AND ".join([*objectives, *treasure, "exit"]),
        name=level_name(mechanisms, difficulty, seed),
        rules=_rules(plan.mechanisms),
    )
    game = Game(level, seed=0)
    solution = walk_through(game, draft.tasks)
    return Level(
        map=level,
        solution=solution,
        plan=draft.steps,
        mechanisms=plan.mechanisms,
        difficulty=plan.difficulty,
        score=len(solution) + 2 * pushes_in(game, solution) + 5 * len(draft.steps),
        seed=seed,
    )


def _rules(mechanisms: tuple[Mechanism, ...]) -> Rules:
    """Return rules without chance: a lucky drop would open a lock that the plan keeps shut."""
    if Mechanism.ENEMIES in mechanisms:
        return Rules(
            zombie_spawn_period=0,
            spider_spawn_period=0,
            mercenary_spawn_period=0,
            mercenary_armour_chance=0,
            one_ring_chance=0,
            anduril_chance=1,
            mercenaries_use_portals=False,
        )
    if Mechanism.CRAFTING in mechanisms:
        return Rules(zombie_spawn_period=0, spider_spawn_period=0)
    return Rules(spider_spawn_period=0)


def _solver_agrees(level: Level) -> bool:
    """Return whether the solver, which knows no plan, finds a win."""
    return rate(Game(level.map, seed=0)) is not None
