"""Building each lock of a plan into its floor plan, and noting how to open it."""

from collections import defaultdict
from typing import NamedTuple

from dungeon.levels.boulders import Push, pull_apart, push_off
from dungeon.levels.difficulty import Difficulty
from dungeon.levels.floors import Crossing, FloorPlan, Passage, Room, is_connected
from dungeon.levels.plans import Gate, Plan, Unfit
from dungeon.levels.sites import Site
from dungeon.levels.walkthrough import Await, Task, Visit
from dungeon.model.actions import Build, Interact, Tick
from dungeon.model.catalogue import RECIPES, EntityType
from dungeon.model.choices import Logic, Mechanism
from dungeon.model.grid import Cell, Direction, around
from dungeon.model.maps import Placement
from dungeon.pictures.looks import PORTAL_COLOURS
from gamerules import Rng
from gamerules.requirements import Counts, first_outcome

# A swamp this deep keeps a guard at its post.
_GUARD_POST = 999
_MOST_REWARDS = 3
_MATERIALS = (EntityType.WOOD, EntityType.ARROW, EntityType.TREASURE)
_PUSHES = {Difficulty.EASY: (1, 2), Difficulty.MEDIUM: (2, 4), Difficulty.HARD: (3, 6)}
_BOULDERS = {Difficulty.EASY: (1, 2), Difficulty.MEDIUM: (2, 2), Difficulty.HARD: (2, 3)}
_LOGICS = {
    Difficulty.EASY: (Logic.OR, Logic.OR, Logic.XOR),
    Difficulty.MEDIUM: (Logic.OR, Logic.AND, Logic.AND, Logic.XOR),
    Difficulty.HARD: (Logic.AND, Logic.AND, Logic.AND, Logic.XOR),
}


class Draft(NamedTuple):
    """An unchecked level, the tasks that should win it, and its plan in words."""

    placements: list[Placement]
    tasks: list[Task]
    steps: tuple[str, ...]


class _Opening(NamedTuple):
    words: str
    tasks: list[Task]


def furnish(plan: Plan, floors: FloorPlan, rng: Rng) -> Draft:
    return _Furnisher(plan, floors, rng).run()


class _Furnisher:
    def __init__(self, plan: Plan, floors: FloorPlan, rng: Rng) -> None:
        self._plan, self._site, self._rng = plan, Site(floors, rng), rng
        # What to pick up in each zone for a later lock.
        self._supplies: defaultdict[int, list[Cell]] = defaultdict(list)
        self._armed = False
        self._enemies_ahead = 0

    def run(self) -> Draft:
        site, crossings = self._site, self._site.floors.crossings
        builders = {
            Gate.THIN_WALL: self._thin_wall,
            Gate.SWITCH_DOOR: self._switch_door,
            Gate.STOREROOM: self._storeroom,
            Gate.AMBUSH: self._ambush,
            Gate.PORTAL: self._portal,
            Gate.GUARD: self._guard,
            Gate.SPAWNER: self._spawner,
            Gate.DOOR: self._door,
        }
        # The puzzles that need the most room go in first, and ambushes from the last to the first.
        openings = {
            crossing.lock: build(crossing)
            for gate, build in builders.items()
            for crossing in (crossings[::-1] if gate is Gate.AMBUSH else crossings)
            if crossing.lock.gate is gate
        }
        site.stock(EntityType.PLAYER, site.rooms_of(0))
        exit = site.stock(EntityType.EXIT, site.rooms_of(len(crossings)))
        if self._plan.hoard:
            self._hoard()
        self._reward()
        self._check_blasts()
        tasks: list[Task] = []
        for zone, lock in enumerate(self._plan.locks):
            tasks += [Visit(tuple(self._supplies[zone])), *openings[lock].tasks]
        steps = (*(openings[lock].words for lock in self._plan.locks), f"leave by {_at(exit)}")
        return Draft(site.placements(), [*tasks, Visit((exit,))], steps)

    def _door(self, crossing: Crossing) -> _Opening:
        site, passage, number = self._site, _passage(crossing), self._number(crossing)
        door = site.put(EntityType.DOOR, passage.cells[0], key=number)
        key = site.stock(EntityType.KEY, self._stores(crossing), key=number)
        tasks: list[Task] = [Visit((key,)), Visit((passage.front,)), Tick(passage.way)]
        return _Opening(f"take the key at {_at(key)} to the door at {_at(door)}", tasks)

    def _portal(self, crossing: Crossing) -> _Opening:
        site, number = self._site, self._number(crossing)
        if number > len(PORTAL_COLOURS):
            raise Unfit
        colour = PORTAL_COLOURS[number - 1]
        near = site.stock(EntityType.PORTAL, [crossing.host], colour=colour)
        site.stock(EntityType.PORTAL, [crossing.beyond], colour=colour)
        return _Opening(f"go through the portal at {_at(near)}", [])

    def _storeroom(self, crossing: Crossing) -> _Opening:
        count = self._rng.integer(*_BOULDERS[self._plan.difficulty])
        switches = self._switches(crossing.host, count)
        pushes = self._boulders_for(crossing.host, switches)
        return _Opening(f"push a boulder onto {' and '.join(map(_at, switches))}", _pushing(pushes))

    def _switch_door(self, crossing: Crossing) -> _Opening:
        site, room, passage = self._site, crossing.host, _passage(crossing)
        logic = self._rng.choice(_LOGICS[self._plan.difficulty])
        if logic is Logic.XOR and Mechanism.BOULDERS in self._plan.mechanisms:
            # That goal wants every switch pressed, which would shut such a door.
            logic = Logic.OR
        door = site.put(EntityType.SWITCH_DOOR, passage.cells[0], logic=logic)
        switches = self._switches(room, 1 if logic is Logic.OR else 2)
        self._wire(room, passage.front, switches, logic)
        if logic is Logic.XOR:
            for switch in switches:
                site.put(EntityType.BOULDER, switch)
            push = push_off(room.floor - {switches[0]}, switches[1], room.fronts)
            site.reserved.update([push.stand, push.way.step(switches[1])])
            pushes = [push]
        else:
            pushes = self._boulders_for(room, switches)
        return _Opening(f"work the switches of the {logic} door at {_at(door)}", _pushing(pushes))

    def _thin_wall(self, crossing: Crossing) -> _Opening:
        site, room, passage = self._site, crossing.host, _passage(crossing)
        wall, switch = passage.cells[0], passage.front
        site.thin_walls.add(wall)
        blast = site.blast_round(switch)
        if not blast.isdisjoint(thing.cell for thing in site.things):
            raise Unfit
        site.put(EntityType.SWITCH, switch)
        pushes = self._boulders_for(room, [switch])
        bomb = site.stock(EntityType.BOMB, self._stores(crossing))
        site.reserved |= blast
        *approach, last = pushes
        beside = [
            cell for cell in around(switch) if cell in room.floor - {last.way.step(last.stand)}
        ]
        lay = Visit((self._rng.choice(beside),)), Tick(use=EntityType.BOMB)
        tasks = [Visit((bomb,)), *_pushing(approach), *lay, *_pushing([last])]
        return _Opening(f"blow up the wall at {_at(wall)} with the bomb from {_at(bomb)}", tasks)

    def _guard(self, crossing: Crossing) -> _Opening:
        site, post = self._site, _passage(crossing).cells[0]
        site.put(EntityType.SWAMP_TILE, post, movement_factor=_GUARD_POST)
        site.put(EntityType.MERCENARY, post)
        if Mechanism.CRAFTING in self._plan.mechanisms:
            words, tasks = self._craft(EntityType.SHIELD, crossing)
        else:
            shield = site.stock(EntityType.SHIELD, self._stores(crossing))
            words, tasks = f"take the shield at {_at(shield)}", [Visit((shield,))]
        self._armed = True
        # The tick after the battle picks up the loot.
        fight: list[Task] = [Visit((post,)), Tick()]
        return _Opening(f"{words} and win Anduril from the guard at {_at(post)}", tasks + fight)

    def _spawner(self, crossing: Crossing) -> _Opening:
        passage = _passage(crossing)
        spawner = self._site.put(EntityType.ZOMBIE_TOAST_SPAWNER, passage.cells[0])
        words = f"destroy the spawner at {_at(spawner)}"
        tasks: list[Task] = [Visit((passage.front,)), Interact(spawner)]
        if self._armed:
            return _Opening(words, tasks)
        self._armed = True
        bow = self._craft(EntityType.BOW, crossing)
        return _Opening(f"{bow.words} and {words}", bow.tasks + tasks)

    def _ambush(self, crossing: Crossing) -> _Opening:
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
            lookout = Direction.UP.step(cell)
        else:
            kind = EntityType.MERCENARY
            cell = lookout = site.nook(room)
        site.put(kind, cell)
        site.reserved.add(lookout)
        tasks: list[Task] = [Visit((lookout,)), Await(self._enemies_ahead)]
        self._enemies_ahead += 1
        return _Opening(f"defeat the {kind.words} from {_at(cell)}", tasks)

    def _craft(self, kind: EntityType, crossing: Crossing) -> _Opening:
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
            cell = site.stock(piece, site.rooms_of(*zones))
            self._supplies[site.floors.zones[cell]].append(cell)
            zones = list(range(newest + 1))
        return _Opening(f"build a {kind.words}", [Build(kind)])

    def _switches(self, room: Room, count: int) -> list[Cell]:
        """Put switches along the room's walls, where boulders on them are in nobody's way."""
        cells = [cell for cell in self._site.free_in(room) if not room.floor >= {*around(cell)}]
        if len(cells) < count:
            raise Unfit
        switches = sorted(self._rng.sample(cells, count))
        if not is_connected(room.floor.difference(switches)):
            raise Unfit
        return [self._site.put(EntityType.SWITCH, cell) for cell in switches]

    def _boulders_for(self, room: Room, switches: list[Cell]) -> list[Push]:
        site, distance = self._site, self._rng.integer(*_PUSHES[self._plan.difficulty])
        boulders, pushes = pull_apart(room.floor, switches, site.reserved, distance, self._rng)
        for cell in boulders:
            site.put(EntityType.BOULDER, cell)
        site.reserved.update(c for push in pushes for c in (push.stand, push.way.step(push.stand)))
        return pushes

    def _wire(self, room: Room, front: Cell, switches: list[Cell], logic: Logic) -> None:
        """Run wires from the door's front to each switch, and add a bulb that shows its state."""
        site = self._site
        free, wires = set(site.free_in(room)), [front]
        for switch in switches:
            wires += _branch(wires, switch, free)
        for cell in wires:
            site.put(EntityType.WIRE, cell)
        if bulbs := [cell for cell in around(front) if cell in site.free_in(room)]:
            site.put(EntityType.LIGHT_BULB, self._rng.choice(bulbs), logic=logic)

    def _hoard(self) -> None:
        """Put treasure at the end of every branch, and so in each zone that leads nowhere."""
        site = self._site
        hosts = {lock.host for lock in self._plan.locks}
        for zone in range(len(self._plan.locks)):
            rooms = site.rooms_of(zone)
            ends = [room for room in rooms if len(room.fronts) == 1 and site.is_bare(room)]
            if ends or zone not in hosts:
                self._supplies[zone].append(site.stock(EntityType.TREASURE, ends or rooms))

    def _reward(self) -> None:
        """Leave something in the rooms that the plan has no use for, and in one at the least."""
        site, rng = self._site, self._rng
        rooms = [room for room in site.floors.rooms if site.is_bare(room)]
        rooms.sort(key=lambda room: len(room.fronts))
        rewards = [] if self._plan.hoard else [EntityType.TREASURE] * 2
        if self._plan.hoard or Mechanism.ENEMIES in self._plan.mechanisms:
            rewards.append(EntityType.HEALTH_POTION)
        for room in rooms[:_MOST_REWARDS] or [site.emptiest(site.floors.rooms)]:
            site.stock(rng.choice(rewards), [room])

    def _check_blasts(self) -> None:
        """Make sure that a bomb, at whichever switch it is laid, opens no zone but its own."""
        site, zones = self._site, self._site.floors.zones
        switches = [thing.cell for thing in site.things if thing.type is EntityType.SWITCH]
        for lock in self._plan.locks:
            if lock.gate is Gate.THIN_WALL:
                for switch in (cell for cell in switches if zones[cell] < lock.opens):
                    bared = {near for cell in site.blast_round(switch) for near in around(cell)}
                    if any(zones.get(cell, 0) > lock.opens for cell in bared):
                        raise Unfit

    def _stores(self, crossing: Crossing) -> list[Room]:
        """Return the rooms for what opens a lock: any but the lock's own, if there is another."""
        rooms = self._site.rooms_of(crossing.lock.supply)
        return [room for room in rooms if room is not crossing.host] or rooms

    def _number(self, crossing: Crossing) -> int:
        """Return which of its kind the lock is, from 1."""
        earlier = self._plan.locks[: crossing.lock.opens]
        return sum(lock.gate is crossing.lock.gate for lock in earlier)


def _branch(wires: list[Cell], switch: Cell, free: set[Cell]) -> list[Cell]:
    """Return the fewest free cells that join the wires to the switch."""
    branches: dict[Cell, list[Cell]] = {cell: [] for cell in wires}
    queue = list(wires)
    for cell in queue:
        if cell in around(switch):
            return branches[cell]
        for near in around(cell):
            if near in free and near not in branches:
                branches[near] = [*branches[cell], near]
                queue.append(near)
    raise Unfit


def _passage(crossing: Crossing) -> Passage:
    assert crossing.passage is not None, "only a portal has no passage"
    return crossing.passage


def _pushing(pushes: list[Push]) -> list[Task]:
    return [task for push in pushes for task in (Visit((push.stand,)), Tick(push.way))]


def _at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
