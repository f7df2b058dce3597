"""The environment for one game at a time."""

import copy
import operator
from collections.abc import Iterable
from typing import Any

import attrs
import gymnasium
import numpy as np
from numpy.typing import NDArray

from dungeon.environment.episodes import Episode, Plan, Reward, default_reward
from dungeon.environment.expert import Expert
from dungeon.environment.sources import Maps, mazes, source_of
from dungeon.environment.spaces import Observation, ObservationKind, lens_for
from dungeon.environment.text import text_space
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.game import Game, world_of
from dungeon.limits import MAX_FIGURE, MAX_VIEW_RADIUS
from dungeon.model.actions import Action, parse_action
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.maps import check_size
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded


class DungeonEnv(gymnasium.Env[Any, Any]):
    """Episodes on the given maps, or with `map=None` on new mazes, `maze_size` wide and high.

    An action is an index into `actions`, which are all of the game's unless some are given. One
    that the mask forbids changes nothing, but counts as a step.

    An observation is a `grid` of `planes`, a vector of `stats`, and the `goal`. With
    `observation="compact"` the grid is a window of five planes, and `codes` names their values.
    With `observation="text"` it is one string instead.

    Maps are padded with walls to `max_size`, by default the largest given or the first made. With
    `view_radius` the grid is instead a window centred on the player. With `occlusion` it leaves
    out what walls and shut doors hide. An episode is truncated after `max_steps`.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        map: Maps | None = None,
        *,
        mode: Mode | str = Mode.STANDARD,
        rules: Rules | None = None,
        maze_size: tuple[int, int] = (15, 15),
        reward: Reward = default_reward,
        max_steps: int = 1000,
        view_radius: int | None = None,
        render_mode: str | None = None,
        max_size: tuple[int, int] | None = None,
        occlusion: bool = False,
        observation: str = "planes",
        actions: Iterable[str] | str | None = None,
    ) -> None:
        Bounded(1, limit=MAX_FIGURE).check("max_steps", max_steps)
        if view_radius is not None:
            Bounded(0, limit=MAX_VIEW_RADIUS).check("view_radius", view_radius)
        if not isinstance(occlusion, bool | np.bool_):
            raise IllegalArgumentError(f"occlusion is True or False, not {show(occlusion)}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise IllegalArgumentError(
                f"unknown render mode {show(render_mode)}; expected ansi or rgb_array"
            )
        if map is None:
            width, height = _as_size("maze_size", maze_size)
            rules = attrs.evolve(rules or Rules(), maze_width=width, maze_height=height)
            source = mazes(rules)
        else:
            source = source_of(map)
        setups = [world_of(Game(level, mode, rules=rules, seed=0)).setup for level in source.known]
        lens = lens_for(
            setups,
            kind=ObservationKind(observation),
            size=None if max_size is None else _as_size("max_size", max_size),
            radius=view_radius,
            occlusion=occlusion,
            max_steps=max_steps,
            actions=actions,
        )
        for setup in setups:
            lens.check_fits(setup)
        self._plan = Plan(source, Mode(mode), rules, reward, max_steps, lens, render_mode)
        self._episode = Episode(self._plan, lens.arrays())
        self.render_mode = render_mode
        self.actions, self.planes, self.stats = lens.actions, lens.planes, lens.stats
        self.objectives = lens.objectives
        self.codes = dict(lens.compact.legend) if lens.compact else {}
        self._expert, self._is_text = Expert(lens.actions), lens.kind is ObservationKind.TEXT
        self.observation_space = text_space() if self._is_text else lens.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(lens.actions))

    @property
    def game(self) -> Game:
        """A copy of the game in play, to look into, search from or save."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each action that the game would accept now, or for all after its end."""
        return self._episode.arrays.mask.copy()

    def expert_action(self) -> int | None:
        """Return the solver's next action from here, or None if the game is over or unwinnable.

        It and the actions after it all have numbers. A game that the solver cannot decide within
        its budget raises `LimitError`, and one that it wins only by other actions `GameRulesError`.
        """
        return self._expert.number_for(self.game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start an episode. With a seed, it is the very game of `Game(map, seed=seed)`.

        `options` may give this one episode a `level_seed` as `info` tells it, a `map`, or a `game`
        to go on from as it stands.
        """
        start = self._plan.start_in(options)
        super().reset(seed=seed)
        self._episode.reset(seed, start)
        return self._observation(), self._info()

    def step(self, action: int | Action | str) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take an action by its number or name, or as a `Game` would take it.

        After a win or a loss, the reward is 0.
        """
        reward, terminated, truncated, won = self._episode.play(self._accepted(action))
        return self._observation(), reward, terminated, truncated, self._info(is_success=won)

    def render(self) -> Any:
        """Return what the agent sees as text or as an image, by `render_mode`."""
        return self._episode.render()

    def _accepted(self, given: int | Action | str) -> Action | None:
        """Return the game's action for what was given, or None if the game would refuse it."""
        menu = self._episode.menu.actions
        if isinstance(given, str) and given.strip() in self.actions:
            given = self.actions.index(given.strip())
        if isinstance(given, str | Action):
            action = parse_action(given) if isinstance(given, str) else given
            try:
                self.game.apply(action)
            except (IllegalArgumentError, InvalidActionError):
                return None
            return action
        if not 0 <= (number := operator.index(given)) < len(self.actions):
            last = len(self.actions) - 1
            raise IllegalArgumentError(f"an action is from 0 to {last}, not {number}")
        return menu.get(number)

    def _observation(self) -> Observation | str:
        episode = self._episode
        return episode.describe() if self._is_text else self._plan.lens.copied(episode.arrays)

    def _info(self, **more: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "level_seed": self._episode.level_seed, **more}


def plan_of(env: DungeonEnv) -> Plan:
    if not isinstance(env, DungeonEnv):
        raise IllegalArgumentError(f"expected a DungeonEnv with no wrapper, not {show(env)}")
    return env._plan


def episode_of(env: DungeonEnv) -> Episode:
    return env._episode


def twin_of(env: DungeonEnv) -> DungeonEnv:
    """Return a new environment that was made alike."""
    twin = copy.copy(env)
    twin._episode, twin._expert = Episode(env._plan, env._plan.lens.arrays()), Expert(env.actions)
    twin._np_random = twin._np_random_seed = None
    return twin


def _as_size(name: str, size: object) -> tuple[int, int]:
    if not (isinstance(size, tuple | list) and len(size) == 2):
        raise IllegalArgumentError(f"{name} is a width and a height, not {show(size)}")
    check_size(*size)
    return size[0], size[1]
