"""A game in play: the one object that users hold."""

import operator
from collections.abc import Hashable, Iterable
from typing import Any, Self

import attrs

from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.events import Event
from dungeon.model.actions import Action, Rewind, parse_action, parse_actions
from dungeon.model.catalogue import CREATURES, EntityType
from dungeon.model.choices import Mode, Status
from dungeon.model.entities import Entity, Item
from dungeon.model.figures import DEFAULT_RULES, Rules
from dungeon.model.grid import Cell
from dungeon.model.maps import Map
from dungeon.model.world import Chapter, History, Setup, World
from dungeon.rules import judging, options, positions, tick, time_travel
from dungeon.view import View
from gamerules.plumbing.text import show
from gamerules.rng import Rng, new_seed

_BY_AGE = operator.attrgetter("id")


@attrs.define(init=False, repr=False, on_setattr=attrs.setters.NO_OP)
class Game:
    """A game on a map. Equal maps, rules, seeds and actions give equal games.

    >>> game = Game(parse_map("goal: exit\\nmap:\\n@.E"), seed=1)
    >>> game.play("right,right")[-1]
    Won()
    """

    _world: World
    _history: History | None
    _seed: int = attrs.field(eq=False)

    def __init__(
        self,
        map: Map,
        mode: Mode | str = Mode.STANDARD,
        *,
        rules: Rules | None = None,
        seed: int | None = None,
    ) -> None:
        """Start at tick 0. With no seed one is drawn, and `seed` tells which.

        `rules` take the place of the map's own rules, all of them.
        """
        if not isinstance(map, Map):
            raise IllegalArgumentError(f"expected a Map, as load_map gives, not {show(map)}")
        if not isinstance(rules, Rules | None):
            raise IllegalArgumentError(f"expected Rules, as parse_rules gives, not {show(rules)}")
        self._seed = new_seed() if seed is None else operator.index(seed)
        self._world = tick.start(
            Setup(map, rules or map.rules or DEFAULT_RULES, Mode(mode)), self._seed
        )
        keeps_history = self._world.setup.layout.has_time_travel
        self._history = History((), Chapter(self._world)) if keeps_history else None

    def apply(self, action: Action | str) -> tuple[Event, ...]:
        """Take an action, and return what happened.

        A refusal raises `IllegalArgumentError` or `InvalidActionError`, and changes nothing.
        Walking into a wall is no refusal: the tick passes.
        """
        before, history = self._world, self._history
        if before.status != "playing":
            raise InvalidActionError(f"the game is over: it is {before.status}")
        if not isinstance(action, Action):
            action = parse_action(action)
        if isinstance(action, Rewind):
            time_travel.check_rewind(before, action.ticks)
            assert history, "a time turner comes only from a map that keeps history"
            world, history = time_travel.travel(before, history, action.ticks)
        else:
            world = before.draft()
            moved = tick.act(world, action)
            if history:
                history = time_travel.record(history, action, before, world)
                if moved and time_travel.falls_through_time(world):
                    happened, ticks = world.events, self.rules.time_portal_ticks
                    world, history = time_travel.travel(world, history, ticks)
                    world.events[:0] = happened
        self._world, self._history = world, history
        return tuple(world.events)

    def play(self, actions: Iterable[Action | str] | str) -> tuple[Event, ...]:
        """Take several actions, such as `"right,right,build:bow"`: all of them or none."""
        trial = self.copy()
        happened: list[Event] = []
        for number, action in enumerate(
            parse_actions(actions) if isinstance(actions, str) else actions, start=1
        ):
            try:
                happened += trial.apply(action)
            except (IllegalArgumentError, InvalidActionError) as error:
                raise type(error)(f"action {number}, {show(str(action))}: {error}") from None
        self._world, self._history = trial._world, trial._history
        return tuple(happened)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that `apply` would accept, in a fixed order.

        Up, down, left, right and wait come first, then the same five with each usable type of
        item, then builds, interactions by cell, and rewinds of 1 and 5, which stand for any length.
        """
        return options.legal_actions(self._world, options.means_of(self._world))

    def copy(self, *, seed: int | None = None) -> Self:
        """Return an independent game, at the same small cost on any map.

        With a seed, chance falls differently from here on. Loot already rolled stays as it is.
        """
        twin = object.__new__(type(self))
        twin._world, twin._history, twin._seed = self._world, self._history, self._seed
        if seed is not None:
            twin._world, twin._seed = attrs.evolve(self._world, rng=Rng(seed)), operator.index(seed)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @property
    def map(self) -> Map:
        """The map as it was at the start."""
        return self._world.setup.map

    @property
    def rules(self) -> Rules:
        """The numbers that the game is played by."""
        return self._world.setup.rules

    @property
    def mode(self) -> Mode:
        """Standard, peaceful or hard."""
        return self._world.setup.mode

    @property
    def seed(self) -> int:
        """The seed that the game began with, or that a copy was given."""
        return self._seed

    @property
    def tick(self) -> int:
        """The tick counter: 0 at the start, and turned back by time travel."""
        return self._world.tick

    @property
    def status(self) -> Status:
        """Playing, won or lost."""
        return self._world.status

    @property
    def cell(self) -> Cell | None:
        """Where the player is, or None once dead."""
        return None if self._world.status == "lost" else self._world.cell

    @property
    def health(self) -> float:
        """The player's health, which is never rounded."""
        return self._world.health

    @property
    def full_health(self) -> float:
        """The health that the player starts with in this mode."""
        return self._world.setup.full_health

    @property
    def inventory(self) -> tuple[Item, ...]:
        """What the player holds, earliest first."""
        return self._world.inventory

    @property
    def invincible_for(self) -> int:
        """How many more ticks the player is invincible for."""
        return self._world.invincible_for

    @property
    def invisible_for(self) -> int:
        """How many more ticks the player is invisible for."""
        return self._world.invisible_for

    @property
    def buildables(self) -> tuple[EntityType, ...]:
        """What could be built now."""
        builds = options.buildables(self._world, options.means_of(self._world))
        return tuple([build.type for build in builds]) if self.status == "playing" else ()

    @property
    def goals(self) -> str:
        """What is left to do, such as `:exit AND :treasure`. Empty exactly when won."""
        return judging.goal_string(self._world)

    @property
    def razed_walls(self) -> frozenset[Cell]:
        """The cells in which the map has a wall that a bomb has since removed."""
        return self._world.scenery.razed

    def is_open(self, cell: Cell) -> bool:
        """Return whether the cell is on the map and nothing blocks it."""
        return self._world.scenery.terrain.is_open(cell)

    def entities(self, *types: EntityType | str, walls: bool = True) -> tuple[Entity, ...]:
        """Return the entities of the given types, or else all, oldest first.

        Walls cost nothing unless they are among those returned.
        """
        world = self._world
        wanted = frozenset(map(EntityType, types))
        found = (
            [e for kind in wanted for e in world.scenery.of(kind)] if types else [*world.scenery]
        )
        if not types or not wanted.isdisjoint(CREATURES) or "older_player" in wanted:
            walkers = (*world.creatures, *world.older_players)
            found += [each.as_entity() for each in walkers if not types or each.type in wanted]
        if not types or "player" in wanted:
            found += self._player()
        if walls and (not types or "wall" in wanted):
            standing, razed = self._world.setup.layout.walls, self.razed_walls
            found += [wall for wall in standing if wall.cell not in razed] if razed else standing
        return tuple(sorted(found, key=_BY_AGE))

    def entities_at(self, cell: Cell) -> tuple[Entity, ...]:
        """Return the entities in a cell, oldest first."""
        world = self._world
        walkers = (*world.creatures, *world.older_players)
        found = [*world.scenery.at(cell), *[w.as_entity() for w in walkers if w.cell == cell]]
        if cell == world.cell:
            found += self._player()
        if not world.scenery.terrain.walls.is_floor(cell):
            found += self._world.setup.layout.walls_by_cell.get(cell, ())
        return tuple(sorted(found, key=_BY_AGE))

    def position_key(self, *, creatures: bool = True) -> Hashable:
        """Return a value for a search's table of positions seen, among games with one set-up.

        It leaves out the tick, the ids, the generator and the past, so games with equal keys may
        still differ in what spawns and in how chance falls. It can leave out the creatures too.
        """
        return positions.position_key(self._world, creatures)

    def view(self) -> View:
        """Return a snapshot of all that a front end shows."""
        level = self.map
        return View(
            id=f"dungeon-{self._seed}",
            name=level.name,
            width=level.width,
            height=level.height,
            tick=self.tick,
            status=self.status,
            health=self.health,
            entities=self.entities(),
            inventory=self.inventory,
            buildables=self.buildables,
            goals=self.goals,
        )

    def __str__(self) -> str:
        return str(self.view())

    def __repr__(self) -> str:
        return (
            f"<Game on {self.map.name!r}: {self.mode}, seed {self._seed}, "
            f"tick {self.tick}, {self.status}>"
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"{self!r}\n{self}")

    def _repr_svg_(self) -> str:
        from dungeon.pictures import render_svg

        return render_svg(self)

    def _player(self) -> list[Entity]:
        if (cell := self.cell) is None:
            return []
        return [
            Entity(self._world.setup.layout.player_id, EntityType.PLAYER, cell, health=self.health)
        ]


# The package's own way into a game, for what reads or builds states faster than `Game` allows.


def world_of(game: Game) -> World:
    """Return the present state, which must not be changed: change its `draft()`."""
    return game._world


def history_of(game: Game) -> History | None:
    """Return the past, which is kept only on a map with time travel."""
    return game._history


def game_in(world: World, history: History | None, seed: int) -> Game:
    """Return a game that stands in a given state."""
    game = object.__new__(Game)
    game._world, game._history, game._seed = world, history, seed
    return game
