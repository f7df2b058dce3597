"""Drawing levels until one passes every check. No clock has a say, so a seed fixes the level."""

import contextlib
import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.levels.difficulty import Difficulty, band_of, rate
from dungeon.levels.floors import draw_floor_plan
from dungeon.levels.furnishing import Draft, furnish
from dungeon.levels.level import Level, with_notes
from dungeon.levels.mechanisms import as_mechanisms
from dungeon.levels.plans import Unfit, draw_plan
from dungeon.limits import MAX_LEVELS
from dungeon.model.catalogue import MECHANISMS
from dungeon.model.choices import Mechanism
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.solver import solve
from gamerules import Rng
from gamerules.plumbing.chunks import map_chunks
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed

# The built-in mechanisms need far fewer. These stop an added one that can never work.
_MOST_DRAWS = 20_000
_MOST_RATED = 25
_STEPS_FOR_AN_EXTENSION = 50_000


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
    drafts = _drafts(chosen, band, Rng(seed).child(f"{band} {' '.join(chosen)}"))
    for draft in itertools.islice(drafts, _MOST_RATED):
        level = Map(
            draft.width,
            draft.height,
            draft.placements,
            _goal(chosen),
            name=level_name(chosen, band, seed),
            rules=_rules(chosen),
        )
        # The solver knows nothing of the plan, and a review rates the level in the same way.
        rating = rate(game := Game(level, seed=0))
        if rating is None and not MECHANISMS.keys().isdisjoint(chosen):
            # The quick first try, by which it rates, leaves out much that an extension may add.
            rating = rate(game, solve(game, seconds=None, steps=_STEPS_FOR_AN_EXTENSION).actions)
        if rating is not None and band_of(rating.score) is band:
            return with_notes(
                Level(
                    map=level,
                    solution=rating.actions,
                    plan=draft.steps,
                    mechanisms=chosen,
                    difficulty=band,
                    score=rating.score,
                    seed=seed,
                )
            )
    raise IllegalArgumentError(f"found no {band} level of {', '.join(chosen)} that the solver wins")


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
    first = new_seed() if seed is None else operator.index(seed)
    chosen, band = as_mechanisms(mechanisms), Difficulty(difficulty)
    levels: list[Level] = []
    for level in each_level(chosen, band, range(first, first + count), executor):
        levels.append(level)
        if progress:
            progress(len(levels), count)
    return tuple(levels)


def each_level(
    mechanisms: tuple[str, ...], difficulty: Difficulty, seeds: range, executor: Executor | None
) -> Iterator[Level]:
    """Yield the level of each seed as soon as it is made."""
    return map_chunks(functools.partial(_from_seed, mechanisms, difficulty), seeds, executor)


def level_name(mechanisms: tuple[str, ...], difficulty: Difficulty, seed: int) -> str:
    return f"{'-'.join(mechanisms)}-{difficulty}-{seed}"


def _from_seed(mechanisms: tuple[str, ...], difficulty: Difficulty, seed: int) -> Level:
    return generate_level(mechanisms, difficulty, seed=seed)


def _drafts(mechanisms: tuple[str, ...], difficulty: Difficulty, draws: Rng) -> Iterator[Draft]:
    for attempt in range(_MOST_DRAWS):
        rng = draws.child(attempt)
        with contextlib.suppress(Unfit):
            plan = draw_plan(mechanisms, difficulty, rng)
            yield furnish(plan, draw_floor_plan(plan, rng), rng)


def _goal(mechanisms: tuple[str, ...]) -> str:
    goals = [each for each in mechanisms if each in (Mechanism.BOULDERS, Mechanism.ENEMIES)]
    goals += filter(None, (MECHANISMS[each].goal for each in mechanisms if each in MECHANISMS))
    return " AND ".join(dict.fromkeys([*goals, "exit"]))


def _rules(mechanisms: tuple[str, ...]) -> Rules:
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
