"""Building each lock of a plan into its floor plan, and saying how it is opened."""

from collections.abc import Callable
from typing import NamedTuple

import attrs

from dungeon.errors import ExtensionError
from dungeon.levels.boulder_locks import BoulderLock
from dungeon.levels.floors import Crossing, FloorPlan
from dungeon.levels.plans import AnyGate, Gate, Plan, Unfit
from dungeon.levels.sites import Site
from dungeon.model.catalogue import MECHANISMS, RECIPES, EntityType
from dungeon.model.choices import Mechanism
from dungeon.model.grid import Cell, Direction, as_cell, at
from dungeon.model.hooks import Doorway
from dungeon.model.maps import Placement, plain
from dungeon.pictures.looks import PORTAL_COLOURS
from dungeon.rules.acting import blaming
from gamerules import Rng
from gamerules.requirements import Counts, first_outcome

# A swamp this deep keeps a guard at its post.
_GUARD_POST = 999
_MOST_REWARDS = 3
_MATERIALS = (EntityType.WOOD, EntityType.ARROW, EntityType.TREASURE)


class Draft(NamedTuple):
    """An unchecked level, and its plan in words."""

    width: int
    height: int
    placements: list[Placement]
    steps: tuple[str, ...]


def furnish(plan: Plan, floors: FloorPlan, rng: Rng) -> Draft:
    return _Furnisher(plan, Site(floors, rng)).run()


class _Furnisher:
    def __init__(self, plan: Plan, site: Site) -> None:
        self._plan, self._site, self._rng = plan, site, site.rng
        self._armed = False

    def run(self) -> Draft:
        site, crossings = self._site, self._site.floors.crossings
        builders: dict[AnyGate, Callable[[Crossing], str]] = {
            Gate.AMBUSH: self._ambush,
            Gate.PORTAL: self._portal,
            Gate.GUARD: self._guard,
            Gate.SPAWNER: self._spawner,
            Gate.DOOR: self._door,
        }
        # Blasts and wires need the most room, so they go in first.
        puzzles = {each.lock: BoulderLock(site, each) for each in crossings if each.boulder_room}
        steps = {
            each.lock: builders.get(each.lock.gate, self._added)(each)
            for each in crossings
            if not each.boulder_room
        }
        site.stock(EntityType.PLAYER, site.rooms_of(0))
        exit = site.stock(EntityType.EXIT, site.rooms_of(len(crossings)))
        self._reward()
        # A misfit is likeliest in a small room, and cheapest before the large one is made.
        for lock in sorted(puzzles, key=lambda lock: lock.puzzle.floor if lock.puzzle else 0):
            steps[lock] = puzzles[lock].finish()
        words = (*(steps[lock] for lock in self._plan.locks), f"leave by {at(exit)}")
        return Draft(site.floors.width, site.floors.height, site.placements(), words)

    def _door(self, crossing: Crossing) -> str:
        site, number = self._site, self._number(crossing)
        door = site.put(EntityType.DOOR, crossing.doorway.cells[0], key=number)
        key = site.stock(EntityType.KEY, site.stores(crossing), key=number)
        return f"take the key at {at(key)} to the door at {at(door)}"

    def _portal(self, crossing: Crossing) -> str:
        site, colour = self._site, PORTAL_COLOURS[self._number(crossing) - 1]
        near = site.stock(EntityType.PORTAL, [crossing.host], colour=colour)
        site.stock(EntityType.PORTAL, [crossing.beyond], colour=colour)
        return f"go through the portal at {at(near)}"

    def _guard(self, crossing: Crossing) -> str:
        site, post = self._site, crossing.doorway.cells[0]
        site.put(EntityType.SWAMP_TILE, post, movement_factor=_GUARD_POST)
        site.put(EntityType.MERCENARY, post)
        if Mechanism.CRAFTING in self._plan.mechanisms:
            words = self._craft(EntityType.SHIELD, crossing)
        else:
            words = f"take the shield at {at(site.stock(EntityType.SHIELD, site.stores(crossing)))}"
        self._armed = True
        return f"{words} and win Anduril from the guard at {at(post)}"

    def _spawner(self, crossing: Crossing) -> str:
        spawner = self._site.put(EntityType.ZOMBIE_TOAST_SPAWNER, crossing.doorway.cells[0])
        words = f"destroy the spawner at {at(spawner)}"
        if self._armed:
            return words
        self._armed = True
        return f"{self._craft(EntityType.BOW, crossing)} and {words}"

    def _ambush(self, crossing: Crossing) -> str:
        site, room = self._site, crossing.host
        free = site.free_in(room)
        # A spider walks through walls, so its whole circle has to lie within the room.
        centres = [
            (x, y)
            for x, y in free
            if x in room.xs[1:-1] and y in room.ys[1:-1] and Direction.UP.step((x, y)) in free
        ]
        if centres and self._rng.chance(0.5):
            kind, cell = EntityType.SPIDER, self._rng.choice(centres)
        else:
            kind, cell = EntityType.MERCENARY, site.nook(room)
        return f"defeat the {kind.words} from {at(site.put(kind, cell))}"

    def _added(self, crossing: Crossing) -> str:
        name, cell = str(crossing.lock.gate), crossing.doorway.cells[0]
        band = self._plan.difficulty
        with blaming(name):
            doorway = _Doorway(cell, self._number(crossing), band, self._rng, self._site, crossing)
            return str(MECHANISMS[name].build(doorway))

    def _craft(self, kind: EntityType, crossing: Crossing) -> str:
        """Scatter what the item is made of, with at least one piece in the newest zone."""
        site, newest = self._site, crossing.lock.supply
        plenty = Counts(dict.fromkeys(_MATERIALS, 99))
        left = first_outcome(RECIPES[kind], plenty)
        assert left is not None
        pieces = [each for each in _MATERIALS for _ in range(plenty[each] - left[each])]
        self._rng.shuffle(pieces)
        # Not treasure, for which a side reward or a key from an earlier zone would do as well.
        pieces.sort(key=lambda piece: piece is EntityType.TREASURE)
        zones = [newest]
        for piece in pieces:
            site.stock(piece, site.rooms_of(*zones))
            zones = list(range(newest + 1))
        return f"build a {kind.words}"

    def _reward(self) -> None:
        """Leave something in the rooms that the plan has no use for, and in one at the least."""
        site, rng = self._site, self._rng
        rooms = site.rooms_of(*range(len(self._plan.rooms_in_zone)))
        bare = sorted(filter(site.is_bare, rooms), key=lambda room: len(room.fronts))
        rewards = [EntityType.TREASURE] * 2
        if Mechanism.ENEMIES in self._plan.mechanisms:
            rewards.append(EntityType.HEALTH_POTION)
        for room in bare[:_MOST_REWARDS] or [site.emptiest(rooms)]:
            site.stock(rng.choice(rewards), [room])

    def _number(self, crossing: Crossing) -> int:
        """Return which of its kind the lock is, from 1."""
        earlier = self._plan.locks[: crossing.lock.opens]
        return sum(lock.gate == crossing.lock.gate for lock in earlier)


@attrs.frozen(eq=False, slots=False)
class _Doorway(Doorway):
    _site: Site
    _crossing: Crossing

    def free_cells(self) -> tuple[Cell, ...]:
        if cells := self._site.free_in(self._crossing.host):
            return tuple(cells)
        raise Unfit

    def put(self, type: str, cell: Cell) -> None:
        if (cell := as_cell(cell)) != self.cell and cell not in self.free_cells():
            raise ExtensionError(f"{at(cell)} is neither the doorway nor a free cell")
        self._site.place(plain(EntityType(type), cell))

    def hide(self, type: str) -> Cell:
        site = self._site
        cell = site.nook(site.emptiest(site.stores(self._crossing)))
        return site.place(plain(EntityType(type), cell))
