"""The names, shapes and bounds of observations and actions, and the arrays that hold them."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dungeon.environment.actions import action_names
from dungeon.environment.sight import Sight
from dungeon.errors import IllegalArgumentError
from dungeon.model.catalogue import ADDED_BY, DETAILS, EntityType
from dungeon.model.choices import Logic
from dungeon.model.goals import OBJECTIVES
from dungeon.model.maps import Map
from dungeon.model.world import Setup

Observation: TypeAlias = dict[str, NDArray[Any]]
"""The arrays `grid`, `stats` and `goal`."""

MOST = 255
# A window has one shape on any map, so its space is made for maps of this width and height.
_WINDOWED_SIDE = 500
_STATES = ("door_open", "switch_door_open", "switch_on", "light_bulb_on", "placed_bomb", "ally")
NUMBERS = ("x", "y", "health", "tick", "invincible_for", "invisible_for")


class Arrays(NamedTuple):
    """Where observations and masks are written: for one game, or with a first axis for several."""

    grid: NDArray[np.uint8]
    stats: NDArray[np.float32]
    goal: NDArray[np.int8]
    mask: NDArray[np.int8]

    def row(self, index: int) -> "Arrays":
        return Arrays._make(array[index] for array in self)


Allocate: TypeAlias = Callable[[tuple[int, ...], type], NDArray[Any]]


@attrs.frozen(kw_only=True)
class Lens:
    """How games on maps of up to `width` by `height` are shown. `highs` bound the `NUMBERS`."""

    width: int
    height: int
    radius: int | None
    occlusion: bool
    highs: tuple[float, ...]
    actions: tuple[str, ...]
    planes: tuple[str, ...]
    stats: tuple[str, ...]

    @functools.cached_property
    def grid_shape(self) -> tuple[int, int, int]:
        if self.radius is None:
            return len(self.planes), self.height, self.width
        return len(self.planes), 2 * self.radius + 1, 2 * self.radius + 1

    @functools.cached_property
    def sight(self) -> Sight:
        return Sight(*self.grid_shape[1:], self.radius)

    def canvas_shape(self, level: Map) -> tuple[int, int, int]:
        """Return the shape that holds all of a map, and all that a window shows beyond it."""
        if self.radius is None:
            return self.grid_shape
        return len(self.planes), level.height + 2 * self.radius, level.width + 2 * self.radius

    def observation_space(self) -> spaces.Space[Any]:
        counts = [len(Logic) if n == "bomb_logic" else MOST for n in self.stats[len(NUMBERS) :]]
        parts: dict[str, spaces.Space[Any]] = {
            "grid": spaces.Box(0, MOST, self.grid_shape, np.uint8),
            "stats": spaces.Box(0, np.array([*self.highs, *counts], np.float32), dtype=np.float32),
            "goal": spaces.MultiBinary(2 ** len(OBJECTIVES)),
        }
        return spaces.Dict(parts)

    def arrays(self, *count: int, allocate: Allocate = np.zeros) -> Arrays:
        return Arrays(
            allocate((*count, *self.grid_shape), np.uint8),
            allocate((*count, len(self.stats)), np.float32),
            allocate((*count, 2 ** len(OBJECTIVES)), np.int8),
            allocate((*count, len(self.actions)), np.int8),
        )

    def copied(self, arrays: Arrays) -> Observation:
        return {
            "grid": arrays.grid.copy(),
            "stats": arrays.stats.copy(),
            "goal": arrays.goal.copy(),
        }

    def check_fits(self, setup: Setup) -> None:
        level = setup.map
        if level.width > self.width or level.height > self.height:
            raise IllegalArgumentError(
                f"the map is {level.width} by {level.height}, and the environment was made for "
                f"{self.width} by {self.height}: give it a larger max_size"
            )
        if setup.full_health > (most := self.highs[NUMBERS.index("health")]):
            raise IllegalArgumentError(
                f"the player has {setup.full_health:g} health, and the environment was made for "
                f"{most:g}: make it with such a map or such rules"
            )


def lens_for(
    setups: Sequence[Setup],
    *,
    size: tuple[int, int] | None,
    radius: int | None,
    occlusion: bool,
    max_steps: int,
) -> Lens:
    """Return the lens that fits all of the given games, with the definitions as they now are."""
    least = 1 if radius is None else _WINDOWED_SIDE
    width, height = size or (
        max(least, *(setup.map.width for setup in setups)),
        max(least, *(setup.map.height for setup in setups)),
    )
    logics = [f"{kind}_logic" for kind, detail in DETAILS.items() if detail == "logic"]
    # Trained agents rely on these places, so what extensions add comes last.
    planes = (*_STATES, *map(str, EntityType), *logics, "unseen", *map(str, ADDED_BY))
    items, added = ([str(k) for k in kinds if k.is_item] for kinds in (EntityType, ADDED_BY))
    stats = (*NUMBERS, *items, "bomb_logic", *added)
    health = max(math.ceil(setup.full_health) for setup in setups)
    invincible = max(setup.rules.invincibility_ticks for setup in setups)
    invisible = max(setup.rules.invisibility_ticks for setup in setups)
    # Gymnasium takes a range of a single value for a mistake.
    highs = [max(1, n) for n in (width - 1, height - 1, health, max_steps, invincible, invisible)]
    return Lens(
        width=width,
        height=height,
        radius=radius,
        occlusion=occlusion,
        highs=tuple(highs),
        actions=action_names(),
        planes=planes,
        stats=stats,
    )
