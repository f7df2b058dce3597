"""The most that the player could ever reach, hold and blow up.

It is worked out for a kinder game in which nothing is ever lost: no item is used up, any number of
keys is held, a boulder that can be pushed at all gives way, a switch door that could open stays
open, each bomb goes off wherever it could, and nobody dies. Every real game stays inside the
result, under any seed. That holds only while `unknowns` is empty.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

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
from dungeon.model.grid import Cell, around, beyond, flood
from dungeon.rules.bombs import covered
from dungeon.rules.interacting import price_of
from dungeon.solver.moves.lines import Scene, spawns
from gamerules.plumbing.budget import Budget
from gamerules.requirements import Counts, first_outcome

_PLENTY = 10**15


@until_redefined
def _affords(price: Price | None, held: Counts) -> bool:
    return price is not None and first_outcome(price, held) is not None


class Known(NamedTuple):
    """The ids of what is never opened, pressed or reached, and the switches that bombs go by."""

    idle: Set[int] = frozenset()
    fuses: Set[Cell] | None = None


class Reach:
    """`cells` the player might stand in, `blasted` cells, and the most `held` of each item."""

    def __init__(self, game: Game, budget: Budget, known: Known | None = None) -> None:
        self.game, self.known, self._budget = game, known or Known(), budget
        self.scene, self.world = Scene(game), world_of(game)
        self.cells, self.blasted, self._stopped = set[Cell](), set[Cell](), set[Cell]()
        self.held, self.counts = defaultdict[EntityType, float](float), Counts()
        # What the player might get without limit: from the dead, or by building it.
        self.loot, self.built = set[EntityType](), set[EntityType]()
        # The switches that might be on and the switch doors that might open, by id.
        self.live, self._keys, self.time_travel = set[int](), set[int | None](), False
        # One who is bribed is never fought, and so drops nothing.
        self._foes = [e for e in self.world.creatures if not e.ally or e.controlled_for]
        self._kinds = {each.type for each in self._foes} | {kind for _, kind in spawns(game)}
        ends = {each.id: each for each in self.scene.of(EntityType.PORTAL)}
        self.portals = [(e.cell, ends[e.partner].cell) for e in ends.values() if e.partner in ends]
        # The switch doors that no boulder can enter, since all are needed to hold them open.
        self.sealed = self.scene.cells(EntityType.SWITCH_DOOR) - self.scene.terrain.boulders
        # A tile that acts might move, kill or load with gifts any creature that enters it.
        self.creatures_meet_tiles = False
        logics = [each.logic for each in self.scene.of(EntityType.BOMB)]
        self.has_logic_bomb = any([*logics, *(item.logic for item in game.inventory)])
        for item in game.inventory:
            self._gain(item.type, item.key)
        self._grow()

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
        potion = self.held[EntityType.INVINCIBILITY_POTION]
        return bool(self.game.invincible_for or (potion and works))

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
        stack = self.world.scenery.at(cell)
        return terrain.walls.is_floor(cell) and all(map(self.might_yield, stack))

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
                is_free = end not in self.sealed and self.might_be_open(end)
                if is_free and beyond(end, start) in self.cells:
                    yield near

        return flood(cells, onward).keys()

    def might_be_cut(self, device: Entity) -> bool:
        """Return whether a blast might take the device, or any of its wires or switches."""
        wires = self.scene.cells(EntityType.WIRE) if self.blasted else set()
        circuit = flood([device.cell], lambda cell: wires.intersection(around(cell)))
        return bool(self.blasted & {*circuit, *(each.cell for each in self.scene.feeders(device))})

    def _grow(self) -> None:
        """Flood, and then look again at what stopped the flood, until nothing more gives way."""
        world, fuses, bombs = self.world, self.known.fuses, self.scene.of(EntityType.BOMB)
        fresh = [world.cell]
        # Each round of blasts is all that one more bomb might do, once nothing else gives way.
        rounds, spent = len(bombs) + self.held[EntityType.BOMB], set[Cell]()
        while True:
            flood(fresh, self._enter)
            # First, since a door that opens far from the player may let creatures onto a tile.
            has_unsealed = self._energise()
            self._gain_loot_and_build()
            self._stopped.update([world.setup.layout.entry] * self.revives)
            self._budget.spend(len(self._stopped) / 10)
            if (fresh := [*filter(self.might_be_open, self._stopped - self.cells)]) or has_unsealed:
                continue
            live = {e.cell for e in self.scene.of(EntityType.SWITCH) if e.id in self.live}
            live |= self.scene.cells(EntityType.WIRE) if live and self.has_logic_bomb else set()
            sites = {bomb.cell for bomb in bombs if not live.isdisjoint(around(bomb.cell))}
            for cell in live if fuses is None else live & fuses:
                sites |= self.cells & {*around(cell)} if self.held[EntityType.BOMB] else set()
            is_endless = self.time_travel or self.held[EntityType.BOMB] == math.inf
            if sites <= spent or not (rounds > 0 or is_endless):
                return
            for site in sites - spent:
                blast = covered(self.scene.terrain.walls, site, self.game.rules.bomb_radius)
                self._budget.spend(len(blast) / 100)
                self.blasted.update(blast)
            rounds, spent = rounds - 1, spent | sites

    def _enter(self, cell: Cell) -> Iterator[Cell]:
        if cell in self.cells:
            return
        self._budget.spend(0.25 + len(self.portals) / 300)
        self.cells.add(cell)
        for entity in self.world.scenery.at(cell):
            if not entity.placed and entity.id not in self.known.idle:
                self._gain(entity.type, entity.key)
        for near in (*around(cell), *(end for start, end in self.portals if start == cell)):
            if self.might_be_open(near):
                yield near
            else:
                self._stopped.add(near)

    def _gain(self, kind: EntityType, key: int | None) -> None:
        self.time_travel |= kind in TIME_MACHINES
        self.held[kind] += kind in ITEMS
        if kind is EntityType.KEY and key is not None:
            self._keys.add(key)

    def _gain_loot_and_build(self) -> None:
        """Gain what the dead might drop and what could be built, until that brings no more."""
        if tiles := self.scene.terrain.acting:
            creatures = self.world.creatures
            starts = [each.cell for each in creatures]
            haunts = flood(starts, lambda cell: filter(self.might_be_open, around(cell)))
            jumps = any(self.portals or CREATURES[e.type].move == "circle" for e in creatures)
            self.creatures_meet_tiles = bool(spawns(self.game) or jumps or tiles & haunts.keys())
        self.loot.update(ITEMS.keys() - {"key", "time_turner"} if self.creatures_meet_tiles else ())
        kinds = {EntityType(s[0]) for k in self._kinds if (s := SPECIALS[k].stand_in)} | self._kinds
        odds, rules = [e for kind in kinds for e in CREATURES[kind].loot.items()], self.game.rules
        while True:
            if self.game.mode is not Mode.PEACEFUL or self.invincible or self.creatures_meet_tiles:
                self.loot.update(EntityType(item) for item, odd in odds if value_of(odd, rules))
                self.loot.update(kind for each in self._foes for kind in each.carries)
            # After time travel, what was picked up is back on the floor, to be picked up again.
            again = [kind for kind, count in self.held.items() if count and self.time_travel]
            self.held.update(dict.fromkeys([*self.loot, *self.built, *again], math.inf))
            self.counts = Counts({kind: int(min(n, _PLENTY)) for kind, n in self.held.items()})
            if (built := {k for k in RECIPES if _affords(RECIPES[k], self.counts)}) <= self.built:
                return
            self.built |= built

    def _energise(self) -> bool:
        """Add the switches and devices that might be on. Return whether a door is unsealed."""
        switches, doors = self.scene.of(EntityType.SWITCH), self.scene.of(EntityType.SWITCH_DOOR)
        rolled = self.rolled(self.scene.terrain.boulders) if switches or doors else set()
        on = {each.id for each in switches if each.on or (each.cell in rolled and not each.logic)}
        self.live |= on - (idle := self.known.idle)
        devices = [e for e in doors if e.id not in idle] + [e for e in switches if e.logic]
        while woken := [e.id for e in devices if e.id not in self.live and self._might_hold(e)]:
            self.live.update(woken)
        met = [e for e in doors if e.cell in self.sealed and not rolled.isdisjoint(around(e.cell))]
        self.sealed -= (passed := {door.cell for door in met if self._can_spare_boulder(door)})
        return bool(passed)

    def _can_spare_boulder(self, door: Entity) -> bool:
        feeders, sides = self.scene.feeders(door), around(door.cell)
        is_odd = any(each.logic or each.cell in sides for each in feeders)
        # A door stays open for a tick after a blast has taken its switches.
        is_odd |= door.on and not any(each.on for each in feeders)
        if is_odd or door.logic is Logic.NOT or self.might_be_cut(door):
            return True
        plates, is_and = {each.cell for each in feeders}, door.logic is Logic.AND
        return self._boulders_for([*plates, *sides]) > (len(plates) if is_and else 1)

    def _boulders_for(self, cells: Iterable[Cell]) -> int:
        return len(self.rolled(cells, backwards=True) & self.scene.terrain.boulders)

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
        return any(live) and all(live) and self._boulders_for(cells) >= len(cells)
