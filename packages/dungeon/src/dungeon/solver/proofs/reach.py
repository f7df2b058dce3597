"""The most that the player could ever reach, hold and blow up.

It is worked out for a kinder game in which nothing is ever lost: no item is used up, any number of
keys is held, a boulder that can be pushed at all gives way, a switch door that could open stays
open, each bomb goes off wherever it could, and nobody dies. Every real game stays inside the
result, under any seed. That holds only while `unknowns` is empty.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from dungeon.game import Game, world_of
from dungeon.model.catalogue import (
    ACTING_TILES,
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
from dungeon.model.grid import Cell, around, flood
from dungeon.rules.interacting import price_of
from dungeon.solver.moves.lines import Scene, beyond, spawns
from gamerules.plumbing.budget import Budget
from gamerules.requirements import Counts, first_outcome

_PLENTY = 10**15


@until_redefined
def _affords(price: Price | None, held: Counts) -> bool:
    return price is not None and first_outcome(price, held) is not None


class Reach:
    """`cells` the player might stand in, `blasted` cells, and the most `held` of each item.

    `idle` has the ids of what is known never to open, be pressed or be reached. If `fuses` are
    given, only a switch in one of those cells sets off a bomb that was carried there.
    """

    def __init__(
        self,
        game: Game,
        budget: Budget,
        idle: Set[int] = frozenset(),
        fuses: Set[Cell] | None = None,
    ) -> None:
        self.game, self.scene, self.idle, self._budget = game, Scene(game), idle, budget
        self._world, self.creatures = world_of(game), game.entities(*CREATURES)
        self.cells, self.blasted, self._stopped = set[Cell](), set[Cell](), set[Cell]()
        self.held, self.counts = defaultdict[EntityType, float](float), Counts()
        # What the player might get without limit: from the dead, or by building it.
        self.loot, self.built = set[EntityType](), set[EntityType]()
        # The switches that might be on and the switch doors that might open, by id.
        self.live, self._keys, self.time_travel = set[int](), set[int | None](), False
        self._kinds = {each.type for each in self.creatures} | {kind for _, kind in spawns(game)}
        # A tile that acts might move, kill or load with gifts any creature that enters it.
        self.creatures_meet_tiles = False
        logics = [each.logic for each in self.scene.of(EntityType.BOMB)]
        self.has_logic_bomb = any([*logics, *(item.logic for item in game.inventory)])
        for item in game.inventory:
            self._gain(item.type, item.key)
        self._grow(fuses)

    @property
    def unknowns(self) -> list[EntityType]:
        """The types whose own behaviour, which no proof can look into, might come into play."""
        tiles = {each.type for each in self.scene.of(*ACTING_TILES) if each.cell in self.cells}
        movers = {kind for kind in self._kinds if callable(CREATURES[kind].move)}
        usable = {kind for kind in USABLE if self.counts[kind] and kind not in set(EntityType)}
        return sorted(tiles | movers | usable)

    @property
    def invincible(self) -> bool:
        """Whether the player might ever be invincible."""
        works = self.game.mode is not Mode.HARD and self.game.rules.invincibility_ticks
        return bool(
            self.game.invincible_for or (self.held[EntityType.INVINCIBILITY_POTION] and works)
        )

    @property
    def armed(self) -> bool:
        """Whether the player might ever be able to destroy a spawner."""
        return _affords(price_of(EntityType.ZOMBIE_TOAST_SPAWNER, self.game.rules), self.counts)

    @property
    def revives(self) -> bool:
        """Whether the player might fall with the ring, and so get back to the entry."""
        fights = self.game.mode is not Mode.PEACEFUL and self._kinds
        return bool(fights and self.held[EntityType.ONE_RING])

    def might_be_open(self, cell: Cell) -> bool:
        terrain = self.scene.terrain
        if cell in self.cells or cell in self.blasted or terrain.is_open(cell):
            return True
        return terrain.walls.is_floor(cell) and all(map(self.might_yield, self._at(cell)))

    def might_yield(self, entity: Entity) -> bool:
        match entity.type:
            case _ if not entity.blocks:
                return True
            case EntityType.BOULDER:
                ends = [beyond(c, entity.cell) for c in around(entity.cell) if c in self.cells]
                shut = self.scene.terrain.boulders - self.cells - self.blasted
                return any(end not in shut and self.might_be_open(end) for end in ends)
            case EntityType.DOOR:
                return entity.key in self._keys or bool(self.held[EntityType.SUN_STONE])
            case EntityType.SWITCH_DOOR:
                return entity.id in self.live
            case EntityType.ZOMBIE_TOAST_SPAWNER:
                return self.armed
        return _affords(OBSTACLES[entity.type].cleared_by, self.counts)

    def touches(self, cell: Cell) -> bool:
        """Return whether the player might stand in the cell or beside it."""
        return not self.cells.isdisjoint((cell, *around(cell)))

    def rolled(self, cells: Iterable[Cell], *, backwards: bool = False) -> Set[Cell]:
        """Return where boulders in the cells might be pushed to, or else might have come from."""

        def onward(cell: Cell) -> Iterator[Cell]:
            self._budget.spend(0.25)
            for near in around(cell):
                start, end = (near, cell) if backwards else (cell, near)
                if beyond(end, start) in self.cells and self.might_be_open(end):
                    yield near

        return flood(cells, onward).keys()

    def might_be_cut(self, device: Entity) -> bool:
        """Return whether a blast might take the device, or any of its wires or switches."""
        wires = self.scene.cells(EntityType.WIRE) if self.blasted else set()
        circuit = flood([device.cell], lambda cell: wires.intersection(around(cell)))
        return not self.blasted.isdisjoint(
            [*circuit, *(e.cell for e in self.scene.feeders(device))]
        )

    def _at(self, cell: Cell) -> tuple[Entity, ...]:
        return self._world.scenery.at(cell)

    def _grow(self, fuses: Set[Cell] | None) -> None:
        """Flood, and then look again at what stopped the flood, until nothing more gives way."""
        # The ring takes a fallen player back to the entry.
        fresh = [
            self._world.cell,
            *[self._world.setup.layout.entry] * (self.game.mode != "peaceful"),
        ]
        bombs, spent = self.scene.of(EntityType.BOMB), set[Cell]()
        # Each round of blasts is all that one more bomb might do, once nothing else gives way.
        rounds, radius = len(bombs) + self.held[EntityType.BOMB], self.game.rules.bomb_radius
        while True:
            flood(fresh, self._enter)
            self._gain_loot_and_build()
            self._energise()
            self._budget.spend(len(self._stopped) / 10)
            if fresh := list(filter(self.might_be_open, self._stopped - self.cells)):
                continue
            live = {e.cell for e in self.scene.of(EntityType.SWITCH) if e.id in self.live}
            if live and self.has_logic_bomb:
                live |= self.scene.cells(EntityType.WIRE)
            sites = {bomb.cell for bomb in bombs if not live.isdisjoint(around(bomb.cell))}
            if self.held[EntityType.BOMB]:
                sites |= self.cells & {
                    c for f in live if fuses is None or f in fuses for c in around(f)
                }
            endless = self.time_travel or self.held[EntityType.BOMB] == math.inf
            if sites <= spent or not (rounds > 0 or endless):
                return
            for x, y in sites - spent:
                columns = range(max(0, x - radius), min(self.game.map.width, x + radius + 1))
                rows = range(max(0, y - radius), min(self.game.map.height, y + radius + 1))
                self._budget.spend(len(columns) * len(rows) / 100)
                self.blasted.update(itertools.product(columns, rows))
            rounds, spent = rounds - 1, spent | sites

    def _enter(self, cell: Cell) -> Iterator[Cell]:
        if cell in self.cells:
            return
        self._budget.spend(0.25)
        self.cells.add(cell)
        onward, portals = list(around(cell)), self._world.scenery.by_type.get(EntityType.PORTAL, {})
        for entity in self._at(cell):
            onward += [portals[entity.partner].cell] if entity.partner in portals else []
            if not entity.placed and entity.id not in self.idle:
                self._gain(entity.type, entity.key)
        for near in onward:
            if self.might_be_open(near):
                yield near
            else:
                self._stopped.add(near)

    def _gain(self, kind: EntityType, key: int | None) -> None:
        self.time_travel |= kind in TIME_MACHINES
        if kind in ITEMS:
            self.held[kind] += 1
        if kind is EntityType.KEY and key is not None:
            self._keys.add(key)

    def _gain_loot_and_build(self) -> None:
        """Gain what the dead might drop and what could be built, until that brings no more."""
        if self._kinds and (tiles := self.scene.terrain.acting):
            keep_to_floor = all(CREATURES[kind].move == "wander" for kind in self._kinds)
            haunts = flood(
                [e.cell for e in self.creatures], lambda c: filter(self.might_be_open, around(c))
            )
            self.creatures_meet_tiles = bool(
                spawns(self.game) or not keep_to_floor or tiles & haunts.keys()
            )
            self.loot.update(
                ITEMS.keys() - {"key", "time_turner"} if self.creatures_meet_tiles else ()
            )
        while True:
            if self.game.mode is not Mode.PEACEFUL or self.invincible or self.creatures_meet_tiles:
                kinds = self._kinds | {
                    EntityType(s[0]) for k in self._kinds if (s := SPECIALS[k].stand_in)
                }
                odds = (each for kind in kinds for each in CREATURES[kind].loot.items())
                self.loot.update(
                    EntityType(item) for item, chance in odds if value_of(chance, self.game.rules)
                )
                self.loot.update(kind for creature in self.creatures for kind in creature.carries)
            # After time travel, what was picked up is back on the floor, to be picked up again.
            again = [kind for kind, count in self.held.items() if count and self.time_travel]
            self.held.update(dict.fromkeys([*self.loot, *self.built, *again], math.inf))
            self.counts = Counts({kind: int(min(n, _PLENTY)) for kind, n in self.held.items()})
            if (built := {k for k in RECIPES if _affords(RECIPES[k], self.counts)}) <= self.built:
                return
            self.built |= built

    def _energise(self) -> None:
        """Add the switches that a boulder might be pushed onto, and the devices that they feed."""
        switches = [each for each in self.scene.of(EntityType.SWITCH) if each.id not in self.idle]
        covered = self.rolled(self.scene.terrain.boulders) if switches else set()
        self.live.update(e.id for e in switches if e.on or (e.cell in covered and not e.logic))
        doors = [each for each in self.scene.of(EntityType.SWITCH_DOOR) if each.id not in self.idle]
        devices = [*(each for each in switches if each.logic), *doors]
        while woken := [e.id for e in devices if e.id not in self.live and self._might_hold(e)]:
            self.live.update(woken)

    def _might_hold(self, device: Entity) -> bool:
        feeders = self.scene.feeders(device)
        self._budget.spend(len(feeders) / 10)
        plates, live = [e for e in feeders if not e.logic], [e.id in self.live for e in feeders]
        # A blast may take away the switches that could never be on, or off.
        if self.might_be_cut(device):
            return device.logic is Logic.NOT or any(live)
        stuck = sum([each.on and each.cell not in self.cells for each in plates])
        if device.logic is Logic.NOT:
            return not stuck
        if device.logic is not Logic.AND:
            return any(live) and not (device.logic is Logic.XOR and stuck > 1)
        cells = {each.cell for each in plates}
        return (
            bool(feeders)
            and all(live)
            and len(self.rolled(cells, backwards=True) & self.scene.terrain.boulders) >= len(cells)
        )
