"""Generated levels to train on, and others to test on."""

import functools
from collections.abc import Callable, Iterable

from dungeon.levels import Difficulty, Mechanism, generate_level
from dungeon.levels.mechanisms import as_mechanisms
from dungeon.limits import MAX_CACHED_LEVELS, MAX_SPLIT_LEVELS
from dungeon.model.choices import Choice
from dungeon.model.maps import Map
from gamerules.plumbing.validators import Bounded


class Split(Choice):
    """Two runs of the generator's seeds that never meet."""

    TRAIN = "train"
    TEST = "test"


def generated_maps(
    mechanisms: Iterable[Mechanism | str] | str,
    difficulty: Difficulty | str,
    split: Split | str,
    num_levels: int | None,
) -> Callable[[int], Map]:
    """Return the function from an episode's seed to one of the split's first `num_levels` maps."""
    count = MAX_SPLIT_LEVELS if num_levels is None else num_levels
    Bounded(1, limit=MAX_SPLIT_LEVELS).check("num_levels", count)
    first = 0 if Split(split) is Split.TRAIN else MAX_SPLIT_LEVELS
    return functools.partial(_pick, as_mechanisms(mechanisms), Difficulty(difficulty), first, count)


def _pick(
    mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, first: int, count: int, seed: int
) -> Map:
    return _generated(mechanisms, difficulty, first + seed % count)


@functools.lru_cache(maxsize=MAX_CACHED_LEVELS)
def _generated(mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, seed: int) -> Map:
    return generate_level(mechanisms, difficulty, seed=seed).map
