"""A line of play: a real game, and the actions that led to it."""

from collections.abc import Generator, Iterable, Iterator
from typing import TypeAlias

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.game import Game, world_of
from dungeon.model.actions import Action, Tick
from dungeon.model.catalogue import CREATURES, USABLE, EntityType
from dungeon.model.choices import Status
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, Direction
from gamerules import LimitError
from gamerules.plumbing.budget import Budget

STEPS = tuple(map(Tick, Direction))
WAIT = Tick()
# The ticks in which a circling spider comes round again.
SPIDER_ROUND = 8

Actions: TypeAlias = tuple[Action, ...]
# One way to a verdict. It yields to let the others work, and raises `Win`, or returns why nothing
# wins, or gives up with None.
Attempt: TypeAlias = Generator[None, None, str | None]
# The last action and the trail before it. It holds no games, so those behind a line are freed.
_Trail: TypeAlias = tuple[Action, "_Trail"] | None
_LEAVES_THE_SCENE = (events.Moved, events.Blocked, events.Teleported, events.Spawned)


class Win(Exception):
    """Ends a search, from however deep in it."""

    def __init__(self, actions: Actions) -> None:
        self.actions = actions


class Scene:
    """The fixtures, boulders and items. Games that differ only by steps share one."""

    def __init__(self, game: Game) -> None:
        scenery = world_of(game).scenery
        self._scenery, self.terrain, self.size = scenery, scenery.terrain, len([*scenery])
        held = tuple(sorted([(item.type, item.key or 0) for item in game.inventory]))
        achieved = frozenset([each.cell for each in scenery if each.on or each.placed])
        # Hashes are enough: a rare clash costs the search a position, and proofs never use them.
        self.kit = hash((held, achieved, game.razed_walls))
        self.key = hash((self.kit, scenery.key()))

    def of(self, *kinds: EntityType) -> list[Entity]:
        return sorted([e for kind in kinds for e in self._scenery.of(kind)], key=lambda e: e.id)

    def cells(self, *kinds: EntityType) -> set[Cell]:
        return {entity.cell for kind in kinds for entity in self._scenery.of(kind)}

    def feeders(self, device: Entity) -> list[Entity]:
        ids = self._scenery.wiring.feeders(device.cell) - {device.id}
        return [self._scenery.by_type[EntityType.SWITCH][number] for number in sorted(ids)]


class Line:
    """A value: `then` gives a new line. `happened` is what its last action did."""

    __slots__ = ("_scene", "_trail", "budget", "cell", "game", "happened", "length")

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget, self.cell, self.length = game, budget, world_of(game).cell, 0
        self.happened: tuple[events.Event, ...] = ()
        self._trail: _Trail = None
        self._scene: Scene | None = None

    @property
    def actions(self) -> Actions:
        backwards, trail = [], self._trail
        while trail:
            action, trail = trail
            backwards.append(action)
        return tuple(reversed(backwards))

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = Scene(self.game)
            self.budget.spend(1 + self._scene.size / 10)
        return self._scene

    def then(self, action: Action) -> "Line | None":
        """Return the line one action on, or None if that is refused or fatal."""
        self.budget.spend()
        game = self.game.copy()
        try:
            happened = game.apply(action)
        except (InvalidActionError, IllegalArgumentError, LimitError):
            return None
        if game.status is Status.WON:
            raise Win((*self.actions, action))
        if game.status is Status.LOST:
            return None
        line = Line(game, self.budget)
        line._trail, line.length, line.happened = (action, self._trail), self.length + 1, happened
        if all(isinstance(event, _LEAVES_THE_SCENE) for event in happened):
            line._scene = self._scene
        return line

    def dare(self, action: Action) -> "Line | None":
        """Return the same, with a potion drunk if that makes a fatal step safe."""
        if (line := self.then(action)) or not isinstance(action, Tick) or action.use:
            return line
        held = dict.fromkeys(item.type for item in self.game.inventory)
        potions = [kind for kind in held if kind in USABLE and kind is not EntityType.BOMB]
        return next(self.branches(Tick(action.direction, potion) for potion in potions), None)

    def branches(self, actions: Iterable[Action]) -> Iterator["Line"]:
        return filter(None, map(self.then, actions))

    def saw(self, *kinds: type[events.Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.happened)


def enemies_of(game: Game) -> list[Entity]:
    return [creature for creature in game.entities(*CREATURES) if not creature.ally]


def spawns(game: Game) -> list[tuple[int, EntityType]]:
    """Return the period and type of each kind of creature that might yet appear."""
    world = world_of(game)
    return [
        (period, kind)
        for period, kind in world.setup.spawns
        if (plan := CREATURES[kind].spawn) and plan.beside in (None, *world.scenery.by_type)
    ]
