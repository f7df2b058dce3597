"""The environment itself."""

import operator
import os
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

import attrs
import gymnasium
import numpy as np
from numpy.typing import NDArray

from dungeon.environment.actions import ACTIONS, Menu, added_actions
from dungeon.environment.observations import PLANES, STATS, Observation, Observer, observation_space
from dungeon.environment.pixels import draw_pixels
from dungeon.errors import IllegalArgumentError
from dungeon.events import Event
from dungeon.files.maps import find_map
from dungeon.game import Game, world_of
from dungeon.limits import MAX_FIGURE, MAX_VIEW_RADIUS
from dungeon.model.catalogue import ADDED_BY
from dungeon.model.choices import Mode, Status
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.rules.mazes import generate_maze
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

# Called with the game before a step, the game after it, and what happened between.
Reward: TypeAlias = Callable[[Game, Game, tuple[Event, ...]], float]

_ENDINGS = {Status.WON: 1.0, Status.LOST: -1.0, Status.PLAYING: -0.001}


def default_reward(before: Game, after: Game, events: tuple[Event, ...]) -> float:
    """Return 1 for a win, -1 for a death, and -0.001 for any other step."""
    return _ENDINGS[after.status]


class DungeonEnv(gymnasium.Env[Observation, int]):
    """A map, or with `map=None` a new maze in each episode, `maze_size` wide and high.

    An action is an index into `actions`. One that the mask forbids changes nothing, but counts
    as a step. An observation is a `grid` of `planes` and a vector of `stats`; with `view_radius`
    the grid is a window centred on the player. An episode is truncated after `max_steps`.

    In `version` 0 those names are always `ACTIONS`, `PLANES` and `STATS`. In version 1 the names
    that the registered extensions add come after them.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        map: Map | str | os.PathLike[str] | None = None,
        *,
        mode: Mode | str = Mode.STANDARD,
        rules: Rules | None = None,
        maze_size: tuple[int, int] = (15, 15),
        reward: Reward = default_reward,
        max_steps: int = 1000,
        view_radius: int | None = None,
        render_mode: str | None = None,
        version: int = 0,
    ) -> None:
        Bounded(1, limit=MAX_FIGURE).check("max_steps", max_steps)
        Bounded(0, 1).check("version", version)
        if view_radius is not None:
            Bounded(0, limit=MAX_VIEW_RADIUS).check("view_radius", view_radius)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise IllegalArgumentError(
                f"unknown render mode {show(render_mode)}; expected ansi or rgb_array"
            )
        self.render_mode = render_mode
        self._map = map if map is None or isinstance(map, Map) else find_map(os.fspath(map))
        if self._map is None:
            width, height = _as_size(maze_size)
            rules = attrs.evolve(rules or Rules(), maze_width=width, maze_height=height)
        self._mode, self._rules, self._reward = Mode(mode), rules, reward
        self._max_steps, self._view_radius, self._steps = max_steps, view_radius, 0
        added = ADDED_BY if version else {}
        self.actions = (*ACTIONS, *(added_actions() if version else ()))
        self.planes = (*PLANES, *(str(kind) for kind in added))
        self.stats = (*STATS, *(str(kind) for kind in added if kind.is_item))
        self._game = self._new_game(0)
        world, level = world_of(self._game), self._game.map
        if not version and (unseen := sorted(world.setup.layout.types.intersection(ADDED_BY))):
            warnings.warn(f"version 0 does not show {', '.join(unseen)}: use -v1", stacklevel=2)
        self._menu = Menu(self.actions, world)
        self._observe = Observer(world, view_radius, self.planes, self.stats)
        self.observation_space = observation_space(
            len(self.planes), len(self.stats), level.width, level.height, view_radius
        )
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))  # type: ignore[assignment]

    @property
    def game(self) -> Game:
        """A copy of the game in play, to look into, search from or save."""
        return self._game.copy()

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each action that the game would accept now, as `info` also does."""
        return self._menu.mask.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. With a seed, it is the very game of `Game(map, seed=seed)`."""
        super().reset(seed=seed)
        self._game = self._new_game(int(self.np_random.integers(10**9)) if seed is None else seed)
        world, self._steps = world_of(self._game), 0
        if self._map is None:
            self._observe = Observer(world, self._view_radius, self.planes, self.stats)
        self._menu.update(world)
        return self._observe(world), {"action_mask": self.action_masks()}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the action with that index."""
        game, number = self._game, operator.index(action)
        chosen = self._menu.actions.get(number)
        if chosen is None and not 0 <= number < len(self.actions):
            last = len(self.actions) - 1
            raise IllegalArgumentError(f"an action is from 0 to {last}, not {number}")
        # Only a user's function needs copies, which it may keep or play on.
        before = None if self._reward is default_reward else game.copy()
        happened = () if chosen is None else game.apply(chosen)
        world = world_of(game)
        status = world.status
        self._menu.update(world)
        self._steps += 1
        return (
            self._observe(world),
            float(self._reward(before, game.copy(), happened)) if before else _ENDINGS[status],
            status != "playing",
            self._steps >= self._max_steps and status == "playing",
            {"action_mask": self._menu.mask.copy(), "is_success": status == "won"},
        )

    def render(self) -> Any:
        """Return the game as text or as an image, by `render_mode`."""
        if self.render_mode == "rgb_array":
            return draw_pixels(self._game)
        return None if self.render_mode is None else str(self._game)

    def _new_game(self, seed: int) -> Game:
        level = self._map or generate_maze(rules=self._rules, seed=seed)
        return Game(level, self._mode, rules=self._rules, seed=seed)


def _as_size(size: object) -> tuple[int, int]:
    if isinstance(size, tuple | list) and len(size) == 2:
        return size[0], size[1]
    raise IllegalArgumentError(f"maze_size is a width and a height, not {show(size)}")
