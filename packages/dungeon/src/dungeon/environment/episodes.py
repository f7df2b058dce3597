"""One game after another, by numbered actions. The single and the vector environment share it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs
import numpy as np

from dungeon.environment.actions import Menu
from dungeon.environment.observations import Observer
from dungeon.environment.pixels import draw_pixels
from dungeon.environment.sources import Source, as_map
from dungeon.environment.spaces import Arrays, Lens
from dungeon.errors import IllegalArgumentError
from dungeon.events import Event
from dungeon.game import Game, game_in, history_of, world_of
from dungeon.model.choices import Mode, Status
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.model.world import World
from dungeon.rules.tick import act
from gamerules.plumbing.text import show

Reward: TypeAlias = Callable[[Game, Game, tuple[Event, ...]], float]
"""A function of the game before a step, the game after it, and what happened between."""
# A step's reward, and whether it terminated the episode, truncated it, and left it won.
Outcome: TypeAlias = tuple[float, bool, bool, bool]

_PLAYING, _WON = Status.PLAYING, Status.WON
_NOTHING: tuple[Event, ...] = ()
_ENDINGS = {Status.WON: 1.0, Status.LOST: -1.0, Status.PLAYING: -0.001}


def default_reward(before: Game, after: Game, events: tuple[Event, ...]) -> float:
    """Return 1 for a win, -1 for a death, and -0.001 for any other step."""
    return _ENDINGS[after.status]


@attrs.frozen
class Plan:
    """All that an environment was made with."""

    source: Source
    mode: Mode
    rules: Rules | None
    reward: Reward
    max_steps: int
    lens: Lens
    render_mode: str | None

    def start_in(self, options: Mapping[str, Any] | None) -> Map | Game | None:
        """Return the map or game that a reset's options ask for, once it is known to fit."""
        given = dict(options or {})
        level, game = given.pop("map", None), given.pop("game", None)
        if given:
            message = f'the options of a reset are "map" and "game", not {show(next(iter(given)))}'
            raise IllegalArgumentError(message)
        if level is not None and game is not None:
            raise IllegalArgumentError("give a map or a game, not both: a game has its own map")
        if game is not None and not (isinstance(game, Game) and game.status is _PLAYING):
            raise IllegalArgumentError(f"expected a Game that is still in play, not {show(game)}")
        start = game if level is None else as_map(level)
        if start is not None:
            self.new_game(0, start)
        return start

    def new_game(self, seed: int, start: Map | Game | None) -> Game:
        if isinstance(start, Game):
            game = start.copy()
        else:
            game = Game(start or self.source.map_for(seed), self.mode, rules=self.rules, seed=seed)
        self.lens.check_fits(world_of(game).setup)
        return game


def episode_seed(seed: int | None, random: np.random.Generator) -> int:
    return int(random.integers(10**9)) if seed is None else seed


class Episode:
    """The game in play, and the arrays that show it.

    If `hasty`, it changes one world in place where it can, which spares a copy in each tick but
    leaves the game unfit to go on after an error.
    """

    _world: World
    _in_place: bool
    _is_paid: bool

    def __init__(self, plan: Plan, arrays: Arrays, *, hasty: bool = False) -> None:
        self._plan, self._max_steps = plan, plan.max_steps
        self._reward = None if plan.reward is default_reward else plan.reward
        self._hasty = hasty and self._reward is None
        self._take(plan.new_game(0, plan.source.known[0]))
        self.show_in(arrays)

    def __getstate__(self) -> dict[str, Any]:
        # These two hold views of the arrays, which do not pickle.
        return {k: value for k, value in vars(self).items() if k not in ("_menu", "_observer")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.show_in(self.arrays)

    @property
    def game(self) -> Game:
        if self._in_place:
            return game_in(self._world.draft(), None, self._game.seed)
        return self._game.copy()

    def show_in(self, arrays: Arrays) -> None:
        self.arrays, lens = arrays, self._plan.lens
        self._menu = Menu(lens.actions, arrays.mask)
        self._observer = Observer(lens, self._world, arrays)
        self._menu.update(self._world)
        self._observer.update(self._world)

    def reset(self, seed: int, start: Map | Game | None) -> None:
        self._take(self._plan.new_game(seed, start))
        if self._game.map is not self._observer.level:
            self._observer = Observer(self._plan.lens, self._world, self.arrays)
        self._menu.restart(self._world)
        self._observer.update(self._world)

    def step(self, number: int) -> Outcome:
        world, chosen = self._world, self._menu.actions.get(number)
        if self._is_paid:
            return 0.0, True, False, world.status is _WON
        # Only a user's function needs copies, which it may keep or play on.
        before, happened = self._reward and self.game, _NOTHING
        if chosen is not None:
            if self._in_place:
                world.events.clear()
                act(world, chosen)  # type: ignore[arg-type]  # A rewind needs a history.
            else:
                happened = self._game.apply(chosen)
                world = self._world = world_of(self._game)
            self._menu.update(world)
            self._observer.update(world)
        self._steps += 1
        status = world.status
        if self._reward and before:
            reward = float(self._reward(before, self.game, happened))
        else:
            reward = _ENDINGS[status]
        if status is _PLAYING:
            return reward, False, self._steps >= self._max_steps, False
        self._is_paid = True
        return reward, True, False, status is _WON

    def _take(self, game: Game) -> None:
        self._game, self._steps, self._is_paid = game, 0, False
        self._in_place = self._hasty and history_of(game) is None
        self._world = world_of(game).draft() if self._in_place else world_of(game)

    def render(self) -> Any:
        lens, mode = self._plan.lens, self._plan.render_mode
        if mode != "rgb_array":
            return mode and str(self.game)
        if lens.radius is None:
            xs, ys = range(lens.width), range(lens.height)
        else:
            xs, ys = (range(n - lens.radius, n + lens.radius + 1) for n in self._world.cell)
        unseen = self.arrays.grid[lens.planes.index("unseen")] if lens.occlusion else None
        return draw_pixels(self.game, xs, ys, unseen)
