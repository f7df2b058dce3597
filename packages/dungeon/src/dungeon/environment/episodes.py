"""One game after another, by numbered actions. The single and the vector environment share it."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

import attrs

from dungeon.environment.actions import Menu
from dungeon.environment.observations import Observer
from dungeon.environment.pixels import draw_pixels
from dungeon.environment.sight import Frame
from dungeon.environment.sources import Source, as_map
from dungeon.environment.spaces import Arrays, Lens
from dungeon.environment.text import describe, draw_text
from dungeon.errors import IllegalArgumentError
from dungeon.events import Event
from dungeon.game import Game, game_in, history_of, world_of
from dungeon.model.actions import Action
from dungeon.model.choices import Mode, Status
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.model.world import World
from dungeon.rules.tick import act
from gamerules.plumbing.names import suggestion
from gamerules.plumbing.text import show
from gamerules.rng import Rng, new_seed

Reward: TypeAlias = Callable[[Game, Game, tuple[Event, ...]], float]
"""A function of the game before a step, the game after it, and what happened between."""
# A step's reward, and whether it terminated the episode, truncated it, and left it won.
Outcome: TypeAlias = tuple[float, bool, bool, bool]
# What a reset's options ask for. A number is a level seed.
Start: TypeAlias = Map | Game | int | None

# The level seed of a map or game that did not come from the source, or that no array could hold.
NO_LEVEL = -1
LONGEST_SEED = 2**63 - 1
EPISODE_SEEDS = 10**9
REWARDS = {Status.WON: 1.0, Status.LOST: -1.0, Status.PLAYING: -0.001}

_PLAYING, _WON = Status.PLAYING, Status.WON
_NOTHING: tuple[Event, ...] = ()
_OPTIONS = ("level_seed", "map", "game")


def default_reward(before: Game, after: Game, events: tuple[Event, ...]) -> float:
    """Return 1 for a win, -1 for a death, and -0.001 for any other step."""
    return REWARDS[after.status]


def seeds_after(seed: int) -> Rng:
    """Return the stream from which the episodes after a seeded one draw their seeds."""
    return Rng(seed).child("episodes")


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

    def start_in(self, options: Mapping[str, Any] | None) -> Start:
        """Return what a reset's options ask for, once it is known to fit."""
        for name in options or ():
            if name not in _OPTIONS:
                hint = suggestion(str(name), _OPTIONS)
                raise IllegalArgumentError(f"a reset has no option {show(name)}{hint}")
        given = {name: value for name, value in (options or {}).items() if value is not None}
        if not given:
            return None
        (name, value), *others = given.items()
        if others:
            raise IllegalArgumentError(f"give a {name} or a {others[0][0]}, not both")
        if name == "game" and not (isinstance(value, Game) and value.status is _PLAYING):
            raise IllegalArgumentError(f"expected a Game that is still in play, not {show(value)}")
        if name == "level_seed" and not isinstance(value, Integral):
            raise IllegalArgumentError(f"level_seed must be a whole number, not {show(value)}")
        readers: dict[str, Callable[[Any], Start]] = {"level_seed": int, "map": as_map}
        start = readers[name](value) if name in readers else value
        self.new_game(0, start)
        return start

    def new_game(self, seed: int, start: Start) -> tuple[Game, int]:
        """Return an episode's game and its level seed."""
        start = self.source.level_seed(seed) if start is None else start
        if isinstance(start, Game):
            game = start.copy()
        else:
            level = self.source(start) if isinstance(start, int) else start
            game = Game(level, self.mode, rules=self.rules, seed=seed)
        self.lens.check_fits(world_of(game).setup)
        return game, start if isinstance(start, int) and start <= LONGEST_SEED else NO_LEVEL


class Episode:
    """The game in play, and the arrays that show it.

    If `hasty`, it changes one world in place where it can, which spares a copy in each tick but
    leaves the game unfit to go on after an error.
    """

    level_seed: int
    steps: int
    is_paid: bool
    _world: World
    _in_place: bool

    def __init__(self, plan: Plan, arrays: Arrays, *, hasty: bool = False) -> None:
        self._plan, self._max_steps = plan, plan.max_steps
        self._reward = None if plan.reward is default_reward else plan.reward
        self._hasty = hasty and self._reward is None
        self.seeds = seeds_after(new_seed())
        game, _ = plan.new_game(0, plan.source.known[0])
        self._take(game, plan.source.level_seed(0))
        self.show_in(arrays)

    def __getstate__(self) -> dict[str, Any]:
        # These two hold views of the arrays, which do not pickle.
        return {k: value for k, value in vars(self).items() if k not in ("menu", "_observer")}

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
        self.menu = Menu(lens.actions, arrays.mask)
        self._observer = Observer(lens, self._world, arrays)
        self.menu.update(self._world)
        self._observer.update(self._world)

    def reset(self, seed: int | None, start: Start) -> None:
        """Start an episode, with the next seed of the stream if it is given none."""
        drawn = self.seeds.below(EPISODE_SEEDS) if seed is None else seed
        self.begin(*self._plan.new_game(drawn, start))
        if seed is not None:
            self.seeds = seeds_after(seed)

    def begin(self, game: Game, level_seed: int) -> None:
        self._take(game, level_seed)
        if game.map is not self._observer.level:
            self._observer = Observer(self._plan.lens, self._world, self.arrays)
        self.menu.restart(self._world)
        self._observer.update(self._world)

    def step(self, number: int) -> Outcome:
        return self.play(self.menu.actions.get(number))

    def play(self, chosen: Action | None) -> Outcome:
        """Take an action that the game accepts, or with None only count a step."""
        world = self._world
        if self.is_paid:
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
            self.menu.update(world)
            self._observer.update(world)
        self.steps += 1
        status = world.status
        if self._reward and before:
            reward = float(self._reward(before, self.game, happened))
        else:
            reward = REWARDS[status]
        if status is _PLAYING:
            return reward, False, self.steps >= self._max_steps, False
        self.is_paid = True
        return reward, True, False, status is _WON

    def describe(self) -> str:
        names = self._plan.lens.actions
        legal = {names[number]: action for number, action in self.menu.actions.items()}
        return describe(self.game, self._frame(), legal)

    def render(self) -> Any:
        if (mode := self._plan.render_mode) is None:
            return None
        return (draw_text if mode == "ansi" else draw_pixels)(self.game, self._frame())

    def _take(self, game: Game, level_seed: int) -> None:
        self._game, self.level_seed, self.steps, self.is_paid = game, level_seed, 0, False
        self._in_place = self._hasty and history_of(game) is None
        self._world = world_of(game).draft() if self._in_place else world_of(game)

    def _frame(self) -> Frame:
        lens = self._plan.lens
        if lens.radius is None:
            xs, ys = range(lens.width), range(lens.height)
        else:
            xs, ys = (range(n - lens.radius, n + lens.radius + 1) for n in self._world.cell)
        return Frame(xs, ys, self._observer.unseen)
