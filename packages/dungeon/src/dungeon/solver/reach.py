"""The most that the player could ever reach, hold and blow up.

It is worked out for a kinder game in which nothing is ever lost: no item is used up, any number of
keys is held, boulders give way, a switch door that could open stays open, each bomb goes off
wherever it could, and nobody dies. Every real game stays inside the result, under any seed, so what
lies outside it cannot be done. That holds only while `unknowns` is empty: an extension's own
behaviour could do anything.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable

from dungeon.game import Game, world_of
from dungeon.model.catalogue import (
    ACTING_TILES,
    ADDED_BY,
    CREATURES,
    ITEMS,
    OBSTACLES,
    RECIPES,
    SPECIALS,
    TIME_MACHINES,
    USABLE,
    EntityType,
    until_redefined,
)
from dungeon.model.choices import Logic, Mode
from dungeon.model.definitions import Price, value_of
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, around
from dungeon.rules.interacting import price_of
from dungeon.solver.scene import Scene, beyond
from gamerules.plumbing.budget import Budget
from gamerules.requirements import Counts, first_outcome

_PLENTY = 10**15


def spawn_periods(game: Game) -> list[int]:
    """Return the period of each kind of creature that might yet appear."""
    return [period for period, _ in _spawns(game)]


def _spawns(game: Game) -> list[tuple[int, EntityType]]:
    world = world_of(game)
    return [
        (period, kind)
        for period, kind in world.setup.spawns
        if (plan := CREATURES[kind].spawn) and plan.beside in (None, *world.scenery.by_type)
    ]


@until_redefined
def _affords(price: Price, held: Counts) -> bool:
    return first_outcome(price, held) is not None


class Reach:
    """`cells` the player might stand in, `blasted` cells, and the most `held` of each item."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.scene, self._budget = game, Scene(game), budget
        self.creatures = game.entities(*CREATURES)
        self.cells: set[Cell] = set()
        self.blasted: set[Cell] = set()
        self.held: defaultdict[EntityType, float] = defaultdict(float)
        self.walls = world_of(game).scenery.terrain.walls.built - game.razed_walls
        self.time_travel = False
        # What the player might get without limit: from the dead, or by building it.
        self.loot: set[EntityType] = set()
        self.built: set[EntityType] = set()
        self.counts = Counts()
        self._width, self._height = game.map.width, game.map.height
        self._keys: set[int | None] = set()
        self._portals: dict[int | None, Cell] = {
            portal.id: portal.cell for portal in self.scene.of(EntityType.PORTAL)
        }
        self._stacks: dict[Cell, list[Entity]] = {}
        for entity in game.entities(walls=False):
            self._stacks.setdefault(entity.cell, []).append(entity)
        for item in game.inventory:
            self._gain(item.type, item.key)
        # The ids of the switches that might be on, and of the switch doors that might open.
        self._live: set[int] = set()
        self._grow()

    @property
    def unknowns(self) -> list[EntityType]:
        """The types that might come into play with a behaviour that no proof can look into."""
        present = {entity.type for stack in self._stacks.values() for entity in stack}
        present.update(kind for _, kind in _spawns(self.game))
        return [
            kind
            for kind in ADDED_BY
            if (kind in present and (kind in ACTING_TILES or kind in CREATURES))
            or (kind in USABLE and self.counts[kind])
        ]

    @property
    def invincible(self) -> bool:
        """Whether the player might ever be invincible."""
        works = self.game.mode is not Mode.HARD and self.game.rules.invincibility_ticks
        potion = self.held[EntityType.INVINCIBILITY_POTION]
        return bool(self.game.invincible_for or (potion and works))

    @property
    def armed(self) -> bool:
        """Whether the player might ever be able to destroy a spawner."""
        return _affords(price_of(EntityType.ZOMBIE_TOAST_SPAWNER, self.game.rules), self.counts)

    def might_be_open(self, cell: Cell) -> bool:
        if not (0 <= cell[0] < self._width and 0 <= cell[1] < self._height):
            return False
        if cell in self.blasted:
            return True
        if cell in self.walls:
            return False
        return cell not in self.scene.blocked or all(map(self._might_yield, self._stacks[cell]))

    def touches(self, cell: Cell) -> bool:
        """Return whether the player might stand in the cell or beside it."""
        return cell in self.cells or not self.cells.isdisjoint(around(cell))

    def rolled(self, cells: Iterable[Cell], *, backwards: bool = False) -> set[Cell]:
        """Return where boulders in the cells might be pushed to, or else might have come from."""
        queue = list(cells)
        found = set(queue)
        for cell in queue:
            self._budget.spend(0.25)
            for near in around(cell):
                start, end = (near, cell) if backwards else (cell, near)
                if (
                    near not in found
                    and beyond(end, start) in self.cells
                    and self.might_be_open(end)
                ):
                    found.add(near)
                    queue.append(near)
        return found

    def _might_yield(self, entity: Entity) -> bool:
        match entity.type:
            case EntityType.DOOR if entity.blocks:
                return entity.key in self._keys or bool(self.held[EntityType.SUN_STONE])
            case EntityType.SWITCH_DOOR if entity.blocks:
                return entity.id in self._live
            case EntityType.ZOMBIE_TOAST_SPAWNER:
                return self.armed
            case kind if kind in OBSTACLES and kind in ADDED_BY:
                price = OBSTACLES[kind].cleared_by
                return price is not None and _affords(price, self.counts)
            case _:
                return True

    def _energise(self) -> None:
        """Add the switches that a boulder might be pushed onto, and the devices that they feed."""
        switches = self.scene.of(EntityType.SWITCH)
        covered = self.rolled(self.scene.boulders) if switches else set()
        self._live.update(e.id for e in switches if e.on or (e.cell in covered and not e.logic))
        devices = [*(e for e in switches if e.logic), *self.scene.of(EntityType.SWITCH_DOOR)]
        while woken := [e.id for e in devices if e.id not in self._live and self._might_hold(e)]:
            self._live.update(woken)

    def _might_hold(self, device: Entity) -> bool:
        feeders = world_of(self.game).scenery.wiring.feeders(device.cell) - {device.id}
        self._budget.spend(len(feeders) / 20)
        if device.logic is Logic.NOT:
            return True
        # A blast may take away the feeders that could never be on.
        if device.logic is not Logic.AND or self.blasted:
            return not self._live.isdisjoint(feeders)
        if not feeders or not feeders <= self._live:
            return False
        switches = self.scene.of(EntityType.SWITCH)
        plates = {each.cell for each in switches if each.id in feeders and not each.logic}
        origins = self.rolled(plates, backwards=True)
        return sum([e.cell in origins for e in self.scene.of(EntityType.BOULDER)]) >= len(plates)

    def _sites(self) -> set[Cell]:
        """Return the cells in which a bomb might be set off."""
        conductors = [e.cell for e in self.scene.of(EntityType.SWITCH) if e.id in self._live]
        logics = [bomb.logic for bomb in self.scene.of(EntityType.BOMB)]
        if conductors and any([*logics, *(item.logic for item in self.game.inventory)]):
            conductors += self.scene.cells(EntityType.WIRE)
        return {near for cell in conductors for near in around(cell)}

    def _grow(self) -> None:
        """Flood, and then look again at what stopped the flood, until nothing more gives way."""
        game = self.game
        assert game.cell is not None
        # The ring takes a fallen player back to the entry.
        fresh = [game.cell] if game.mode is Mode.PEACEFUL else [game.cell, self._entry]
        stopped: set[Cell] = set()
        spent: set[Cell] = set()
        bombs = set(self.scene.cells(EntityType.BOMB))
        # Each round of blasts is all that one more bomb might do, once nothing else gives way.
        rounds = len(self.scene.of(EntityType.BOMB)) + self.held[EntityType.BOMB]
        while True:
            self._flood(fresh, stopped)
            self._gain_loot()
            self._build()
            self._energise()
            self._budget.spend(len(stopped) / 20)
            if fresh := list(filter(self.might_be_open, stopped)):
                stopped.difference_update(fresh)
                continue
            places = bombs | self.cells if self.held[EntityType.BOMB] else bombs
            endless = self.time_travel or self.held[EntityType.BOMB] == math.inf
            sites = (self._sites() & places) - spent
            if not sites or not (rounds > 0 or endless):
                return
            rounds -= 1
            spent |= sites
            for site in sites:
                self._blast(site)

    @property
    def _entry(self) -> Cell:
        return world_of(self.game).setup.layout.entry

    def _flood(self, fresh: list[Cell], stopped: set[Cell]) -> None:
        for cell in fresh:
            if cell in self.cells:
                continue
            self._budget.spend(0.25)
            self.cells.add(cell)
            onward = list(around(cell))
            for entity in self._stacks.get(cell, ()):
                if entity.partner in self._portals:
                    onward.append(self._portals[entity.partner])
                if not entity.placed:
                    self._gain(entity.type, entity.key)
            for near in onward:
                if self.might_be_open(near):
                    fresh.append(near)
                else:
                    stopped.add(near)

    def _gain(self, kind: EntityType, key: int | None) -> None:
        self.time_travel |= kind in TIME_MACHINES
        if kind in ITEMS:
            self.held[kind] += 1
        if kind is EntityType.KEY and key is not None:
            self._keys.add(key)

    def _gain_loot(self) -> None:
        game, rules = self.game, self.game.rules
        if game.mode is not Mode.PEACEFUL or self.invincible:
            kinds = {each.type for each in self.creatures} | {kind for _, kind in _spawns(game)}
            kinds.update([EntityType(s[0]) for k in kinds if (s := SPECIALS[k].stand_in)])
            self.loot.update(kind for creature in self.creatures for kind in creature.carries)
            odds = (each for kind in kinds for each in CREATURES[kind].loot.items())
            self.loot.update(EntityType(item) for item, chance in odds if value_of(chance, rules))
            self.held.update(dict.fromkeys(self.loot, math.inf))
        if self.time_travel:
            # What was picked up is back on the floor, to be picked up again.
            self.held.update({kind: math.inf for kind, count in self.held.items() if count})

    def _build(self) -> None:
        """Gain what could be built from what is held, then from that, and so on."""
        while True:
            self.counts = Counts({kind: int(min(n, _PLENTY)) for kind, n in self.held.items()})
            new = {
                k for k, r in RECIPES.items() if k not in self.built and _affords(r, self.counts)
            }
            if not new:
                return
            self.built |= new
            self.held.update(dict.fromkeys(new, math.inf))
            # A potion that is built may bring loot within reach.
            self._gain_loot()

    def _blast(self, site: Cell) -> None:
        """Add the square round the site, which holds the whole of a blast."""
        (x, y), radius = site, self.game.rules.bomb_radius
        columns = range(max(0, x - radius), min(self._width, x + radius + 1))
        rows = range(max(0, y - radius), min(self._height, y + radius + 1))
        self._budget.spend(len(columns) * len(rows) / 100)
        self.blasted.update(itertools.product(columns, rows))
