"""The long moves of the search: walk somewhere, and do one thing there."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Set

from dungeon import events
from dungeon.game import world_of
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import ACTING_TILES, ADDED_BY, CREATURES, ITEMS, OBSTACLES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, around, beyond, distances, manhattan
from dungeon.rules.options import means_of
from dungeon.solver.moves.lines import SPIDER_ROUND, STEPS, WAIT, Line, Win, enemies_of, spawns
from dungeon.solver.moves.pushes import puzzles
from dungeon.solver.moves.walks import Stop, Walks, make_stops
from dungeon.solver.search.best_first import BestFirst
from dungeon.solver.search.boulders import search_pushes

_MOVES = (*STEPS, WAIT)
_MISHAPS = (events.Fought, events.Blocked, events.Hurt)
# How many trips of one kind are tried, nearest first. Single steps cover what these miss.
_MOST_OF_A_TYPE = 4
_MOST_OF_A_KIND = 48
_LONGEST_CHASE = 200
_LONGEST_WAIT = 100


class Trips:
    """The trips that start from one line. Each method yields their ends, or None as it works.

    `patience` is the positions to spend on a boulder puzzle, and `gave_up` whether it ran out.
    """

    def __init__(self, line: Line, patience: int = 0, memory: int = 0) -> None:
        self._line, self._game, self._scene, self._walks = line, line.game, line.scene, Walks(line)
        self._hunts = ":enemies" in line.game.goals
        self._patience, self._memory, self.gave_up = patience, memory, False

    def every(self, *, hunts: bool, wary: bool) -> Iterator[Line | None]:
        """`wary` adds slipping past enemies that would wound, and fighting or waiting for loot."""
        line, game = self._line, self._game
        for end, last, _ in self._stops():
            arrived = self._walks.go(end)
            yield from self._finish(arrived, last)
            if arrived is None or (wary and arrived.game.health < game.health):
                yield from self._finish(self._sneak(end), last)
        yield from self._with_boulders()
        loots = wary and game.mode is not Mode.PEACEFUL
        enemies = sorted(enemies_of(game), key=lambda each: manhattan(each.cell, line.cell))
        for enemy in enemies[:_MOST_OF_A_TYPE] if hunts or loots else ():
            yield from _chase(line, enemy)
        # The next creatures to spawn may bring loot.
        wait = min([period - game.tick % period for period, _ in spawns(game)], default=math.inf)
        if loots and wait <= _LONGEST_WAIT:
            yield _dodge(line, lambda each: line.length + wait - each.length, 6 * int(wait))

    def direct(self) -> Iterator[Line | None]:
        """Only the trips that need no timing, the likeliest to matter first."""
        line, game, scene, walks = self._line, self._game, self._scene, self._walks
        if line.saw(events.Used) and any(bomb.placed for bomb in scene.of(EntityType.BOMB)):
            yield from self._with_boulders()
            return
        # An added recipe counts only on a map with an added type, so that seeds keep their levels.
        is_extended = not ADDED_BY.keys().isdisjoint(world_of(game).setup.layout.types)
        builds = [Build(kind) for kind in game.buildables if is_extended or kind not in ADDED_BY]
        yield from map(line.then, builds)
        extras = scene.cells(EntityType.HEALTH_POTION)
        if ":treasure" not in game.goals and "wood" not in [item.type for item in game.inventory]:
            extras |= scene.cells(EntityType.TREASURE)
        # A bomb has to be laid before its switch is pressed.
        urgent, items = scene.cells(EntityType.EXIT, EntityType.BOMB), self._pickups()
        yield from self._make([each for each in items if each.cell in urgent] + self._bomb_sites())
        stops = [each for each in items if each.cell not in extras | urgent] + self._openings(set())
        trips = [(stop.cell, self._make([stop])) for stop in stops]
        # A spider may be in a wall.
        enemies = {c: e for e in enemies_of(game) for c in (*around(e.cell), e.cell)}
        switches = scene.cells(EntityType.SWITCH)
        room = walks.nearest(switches - scene.terrain.boulders, 1) or [next(reversed(walks))]
        trips.append((room[0], self._with_boulders()))
        trips += [(c, _chase(line, enemies[c])) for c in walks.nearest(enemies, self._hunts)]
        nearness = {cell: rank for rank, cell in enumerate(walks)}
        for _, trip in sorted(trips, key=lambda each: nearness[each[0]]):
            yield from trip
        if ":boulders" not in game.goals:
            yield from self._make(self._openings(switches & scene.terrain.boulders))
        yield from self._make(each for each in items if each.cell in extras)

    def choices(self) -> Iterator[Line | None]:
        """Each single thing that the player could go and do, short of winning."""
        for stop in self._stops():
            with contextlib.suppress(Win):
                yield from self._make([stop])

    def _stops(self) -> list[Stop]:
        game = self._game
        deeds = (*game.legal_actions(), Rewind(game.tick))
        here = [a for a in deeds if not (isinstance(a, Tick) and (a.direction or a.use == "bomb"))]
        away = self._pickups() + self._openings(self._scene.terrain.boulders) + self._bomb_sites()
        return away + [Stop(self._line.cell, action) for action in here]

    def _pickups(self) -> list[Stop]:
        kinds = [*sorted(ITEMS), EntityType.EXIT, EntityType.TIME_TRAVELLING_PORTAL, *ACTING_TILES]
        lying = ([e.cell for e in self._scene.of(kind) if not e.placed] for kind in kinds)
        ends = [cell for cells in lying for cell in self._walks.nearest(cells, _MOST_OF_A_TYPE)]
        return [Stop(cell) for cell in dict.fromkeys(ends) if cell != self._line.cell]

    def _openings(self, boulders: Set[Cell]) -> list[Stop]:
        """Return each way to open a door, destroy a spawner or push one of the boulders."""
        game, scene = self._game, self._scene
        held = {item.type if item.key is None else item.key for item in game.inventory}
        locked = [door for door in scene.of(EntityType.DOOR) if door.blocks]
        doors = {door.cell for door in locked if held & {door.key, EntityType.SUN_STONE}}
        doors |= scene.cells(*(k for k, o in OBSTACLES.items() if o.cleared_by is not None))
        fixed = doors | (spawners := scene.cells(EntityType.ZOMBIE_TOAST_SPAWNER))
        return [
            Stop(side, Interact(near) if near in spawners else step)
            for side in self._beside(fixed | boulders)
            for step, near in zip(STEPS, around(side), strict=True)
            if near in fixed or (near in boulders and game.is_open(beyond(side, near)))
        ]

    def _bomb_sites(self) -> list[Stop]:
        """Return the places for the earliest bomb of each logic."""
        bombs, stops = [item for item in self._game.inventory if item.type == "bomb"], []
        for bomb in {each.logic: each for each in reversed(bombs)}.values():
            feeders = self._scene.of(EntityType.SWITCH, *[EntityType.WIRE] * bool(bomb.logic))
            sites = self._beside(each.cell for each in feeders if bomb.logic or not each.on)
            use = Tick(None, bomb.type if bomb is bombs[0] else bomb.id)
            stops += [Stop(site, use) for site in sites]
        return stops

    def _beside(self, cells: Iterable[Cell]) -> list[Cell]:
        return self._walks.nearest([n for cell in cells for n in around(cell)], _MOST_OF_A_KIND)

    def _make(self, stops: Iterable[Stop]) -> Iterator[Line | None]:
        for end, last, _ in stops:
            yield next(self._finish(self._walks.go(end), last), None)

    def _finish(self, line: Line | None, last: Action | None) -> Iterator[Line]:
        """Yield the line after its last action. A blast among enemies is tried at each moment."""
        for _ in range(SPIDER_ROUND):
            if not line or not (done := line.dare(last) if last else line):
                return
            yield done
            if not (last and self._hunts and done.saw(events.Exploded)):
                return
            line = line.then(WAIT)

    def _with_boulders(self) -> Iterator[Line | None]:
        line, patience, boulders = self._line, self._patience, self._scene.terrain.boulders
        for puzzle in puzzles(line, self._walks) if patience and boulders else ():
            found = yield from search_pushes(puzzle, line.budget, self._memory, patience)
            self.gave_up |= found.positions >= patience
            if found.pushes:
                *stops, (cell, last, _) = puzzle.stops(found.pushes)
                yield from self._finish(make_stops(line, [*stops, Stop(cell)]), last)

    def _sneak(self, end: Cell) -> Line | None:
        """Walk to a cell without a battle, if there is a way that is not much longer."""
        terrain, far = self._scene.terrain, len(self._walks)
        steps = distances([end], lambda cell: terrain.steps(terrain.portals.get(cell, cell)))
        self._line.budget.spend(0.1 * len(steps))
        patience = 20 + 4 * len(self._walks.route(end))
        return _dodge(self._line, lambda each: steps.get(each.cell, far), patience)


def _dodge(start: Line, left: Callable[[Line], float], patience: int) -> Line | None:
    """Search a little way ahead, among the lines that have no battle, until nothing is `left`."""

    def moves(line: Line) -> list[Line]:
        return [each for each in line.branches(_MOVES) if not each.saw(*_MISHAPS)]

    search = BestFirst(moves, lambda each: each.length + 2 * left(each), start.budget)
    search.key = lambda each: (each.cell, each.length)
    lines = itertools.islice(search.offer([start]), patience)
    return next((line for line in lines if not left(line)), None)


def _chase(line: Line, enemy: Entity) -> Iterator[Line | None]:
    """Close in on an enemy. Yield the first chance to win it over, and the battle with it."""
    world, fights = world_of(line.game), line.game.mode is not Mode.PEACEFUL
    bribable, potion = enemy.type in means_of(world).payable, EntityType.INVINCIBILITY_POTION
    if not (fights or bribable or world.invincible_for or world.held(potion)):
        return
    deadline, near_misses, closest, idle = line.length + _LONGEST_CHASE, 0, math.inf, 0
    ring = set[Cell]()
    while line.length < deadline and near_misses < 8 + len(ring) and idle <= SPIDER_ROUND:
        cell = next((e.cell for e in world_of(line.game).creatures if e.id == enemy.id), None)
        if cell is None:
            break
        if bribable and (won := line.then(Interact(cell))):
            yield won
            bribable = False
        if manhattan(cell, line.cell) <= 2:
            near_misses += 1
            # With no battles, where and when to drink is for single steps to settle.
            yield None if fights else line
            for battle in line.branches(_MOVES):
                if kills := [e for e in battle.happened if isinstance(e, events.Killed)]:
                    yield battle.then(WAIT) if any(kill.loot for kill in kills) else battle
                    return
        # A spider is never caught from behind, but it comes round again.
        ring.update([cell] * (CREATURES[enemy.type].move == "circle"))
        walks = Walks(line, until=cell)
        route = walks.route(end := min(walks, key=lambda each: manhattan(each, cell)))
        if cell not in walks:
            # One that cannot be walked to is worth waiting for only while it comes nearer.
            gap = len(route) + manhattan(end, cell)
            closest, idle = min(closest, gap), 0 if gap < closest else idle + 1
        goal = route[len(route) // 3][1] if route and cell in walks else end
        if not (after := walks.go(goal) if route and line.cell not in ring else line.dare(WAIT)):
            return
        line = after
    yield line
