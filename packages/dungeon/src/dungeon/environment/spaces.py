"""The names, shapes and bounds of observations and actions, and the arrays that hold them."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dungeon.environment.actions import USUAL_TARGETS, action_names, chosen_names, most_targets
from dungeon.environment.compact import DETAILED, NUMBERED, Compact
from dungeon.environment.sight import Sight
from dungeon.errors import IllegalArgumentError
from dungeon.limits import MAX_SHOWN_GOALS
from dungeon.model.catalogue import ADDED_BY, DETAILS, EntityType
from dungeon.model.choices import Choice, Logic
from dungeon.model.goals import OBJECTIVES
from dungeon.model.maps import Map
from dungeon.model.world import Setup
from gamerules.plumbing.validators import Bounded

Observation: TypeAlias = dict[str, NDArray[Any]]
"""The arrays `grid`, `stats` and `goal`."""

MOST = 255
# A window has one shape on any map, so its space is made for maps of this width and height.
_WINDOWED_SIDE = 500
_COMPACT_RADIUS = 3
_STATES = ("door_open", "switch_door_open", "switch_on", "light_bulb_on", "placed_bomb", "ally")


class ObservationKind(Choice):
    """How a game is shown to an agent."""

    PLANES = "planes"
    COMPACT = "compact"
    TEXT = "text"


class Arrays(NamedTuple):
    """Where observations and masks are written: for one game, or with a first axis for several."""

    grid: NDArray[np.uint8]
    stats: NDArray[np.float32]
    goal: NDArray[np.int8]
    mask: NDArray[np.int8]

    def row(self, index: int) -> "Arrays":
        return Arrays._make(array[index] for array in self)


@attrs.frozen(kw_only=True)
class Lens:
    """How games on maps of up to `width` by `height` are shown, and which actions have numbers.

    Each of the `marks` has a plane of its own, unless `compact` squeezes them. `highs` bound the
    stats by name, and there are actions for so many `targets` in range.
    """

    kind: ObservationKind
    width: int
    height: int
    radius: int | None
    occlusion: bool
    targets: int
    actions: tuple[str, ...]
    objectives: tuple[str, ...]
    marks: tuple[str, ...]
    compact: Compact | None
    highs: dict[str, float]

    @property
    def planes(self) -> tuple[str, ...]:
        return self.compact.planes if self.compact else self.marks

    @functools.cached_property
    def stats(self) -> tuple[str, ...]:
        return tuple(self.highs)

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
        return len(self.marks), level.height + 2 * self.radius, level.width + 2 * self.radius

    def observation_space(self) -> spaces.Space[Any]:
        highs = self.compact.highs if self.compact else tuple(map(_most_of, self.marks))
        grid = np.broadcast_to(np.array(highs, np.uint8)[:, None, None], self.grid_shape)
        return spaces.Dict(
            {
                "grid": spaces.Box(0, grid, dtype=np.uint8),
                "stats": spaces.Box(
                    0, np.array([*self.highs.values()], np.float32), dtype=np.float32
                ),
                # Not a MultiBinary, which Stable-Baselines3 can neither stack nor normalise.
                "goal": spaces.Box(0, 1, (2 ** len(self.objectives),), np.int8),
            }
        )

    def arrays(self, *count: int) -> Arrays:
        return Arrays(
            np.zeros((*count, *self.grid_shape), np.uint8),
            np.zeros((*count, len(self.stats)), np.float32),
            np.zeros((*count, 2 ** len(self.objectives)), np.int8),
            np.zeros((*count, len(self.actions)), np.int8),
        )

    def copied(self, arrays: Arrays) -> Observation:
        grid, stats, goal, _ = arrays
        return {"grid": grid.copy(), "stats": stats.copy(), "goal": goal.copy()}

    def check_fits(self, setup: Setup) -> None:
        level = setup.map
        if level.width > self.width or level.height > self.height:
            raise IllegalArgumentError(
                f"the map is {level.width} by {level.height}, and the environment was made for "
                f"{self.width} by {self.height}: give it a larger max_size"
            )
        if unshown := [each for each in setup.layout.added_goals if each not in self.objectives]:
            raise IllegalArgumentError(
                f"the environment was made for no map with the goal {unshown[0]}: make it with one"
            )
        for what, needed, most in (
            ("health", setup.full_health, self.highs["health"]),
            ("cells in range of a bribe", most_targets(setup), self.targets),
        ):
            if needed > most:
                raise IllegalArgumentError(
                    f"the player has {needed:g} {what}, and the environment was made for "
                    f"{most:g}: make it with such a map or such rules"
                )


def lens_for(
    setups: Sequence[Setup],
    *,
    kind: ObservationKind,
    size: tuple[int, int] | None,
    radius: int | None,
    occlusion: bool,
    max_steps: int,
    actions: Iterable[str] | str | None,
) -> Lens:
    """Return the lens that fits all of the given games, with the definitions as they now are."""
    is_compact = kind is ObservationKind.COMPACT
    radius = _COMPACT_RADIUS if is_compact and radius is None else radius
    least = 1 if radius is None else _WINDOWED_SIDE
    width, height = size or (
        max(least, *(setup.map.width for setup in setups)),
        max(least, *(setup.map.height for setup in setups)),
    )
    # Trained agents rely on the order of marks and stats, so what extensions add comes last.
    logics = [f"{each}_logic" for each, detail in DETAILS.items() if detail == "logic"]
    marks = (*_STATES, *map(str, EntityType), *logics, "unseen", *map(str, ADDED_BY))
    highs = {
        "x": width - 1,
        "y": height - 1,
        "health": max(math.ceil(setup.full_health) for setup in setups),
        "tick": max_steps,
        "invincible_for": max(setup.rules.invincibility_ticks for setup in setups),
        "invisible_for": max(setup.rules.invisibility_ticks for setup in setups),
        **{str(each): MOST for each in EntityType if each.is_item},
        "bomb_logic": len(Logic),
        **{str(each): MOST for each in ADDED_BY if each.is_item},
    }
    if is_compact:
        del highs["x"], highs["y"], highs["tick"]
    asked = {each for setup in setups for each in setup.layout.added_goals}
    Bounded(0, limit=MAX_SHOWN_GOALS).check("the number of extensions' goals", len(asked))
    targets = max(USUAL_TARGETS, *map(most_targets, setups))
    names = action_names(targets)
    return Lens(
        kind=kind,
        width=width,
        height=height,
        radius=radius,
        occlusion=occlusion,
        targets=targets,
        actions=names if actions is None else chosen_names(actions, names),
        objectives=(*OBJECTIVES, *sorted(asked)),
        marks=marks,
        compact=Compact(marks) if is_compact else None,
        # Gymnasium takes a range of a single value for a mistake.
        highs={name: max(1, high) for name, high in highs.items()},
    )


def _most_of(mark: str) -> int:
    if mark in NUMBERED:
        return MOST
    return len(Logic) if mark in DETAILED else 1
