"""The long moves of the search: walk somewhere, and do one thing there."""

import heapq
import itertools
from collections.abc import Callable, Iterator

from dungeon import events
from dungeon.game import world_of
from dungeon.model.actions import Action, Interact, Rewind, Tick
from dungeon.model.catalogue import (
    ACTING_TILES,
    ITEMS,
    OBSTACLES,
    USABLE,
    EntityType,
    until_redefined,
)
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell, around
from dungeon.rules.options import means_of
from dungeon.solver.board import Board
from dungeon.solver.budget import Budget
from dungeon.solver.hauling import haul
from dungeon.solver.lines import Line
from dungeon.solver.reach import spawn_periods
from dungeon.solver.scene import STEPS, WAIT, apart, beyond, enemies_of, moves_from

# For each cell that can be walked to, the cell before it and the step from there.
Routes = dict[Cell, tuple[Cell, Tick] | None]

_MOVES = (*STEPS, WAIT)
# How many errands of one kind are tried, nearest first. Single steps cover what these miss.
_MOST_OF_A_TYPE = 4
_MOST_OF_A_KIND = 48
_LONGEST_CHASE = 200
_LONGEST_WAIT = 100
_SPIDER_ROUND = 8


class Errands:
    def __init__(self, board: Board, budget: Budget, *, hunts: bool) -> None:
        self._board, self._budget, self._hunts = board, budget, hunts

    def from_line(self, line: Line, *, hauls: bool, wary: bool) -> Iterator[Line | None]:
        """Yield the end of each errand that can start here, or None for one that failed.

        `hauls` adds rolling a boulder all the way to a switch. `wary` adds slipping past enemies
        that would wound, and fighting or waiting for loot.
        """
        routes, game = self._routes(line), line.game
        for end, last in self._visits(line, routes):
            route = _route(routes, end)
            arrived = self._follow(line, route)
            yield from self._finish(arrived, last)
            if arrived is None or (wary and arrived.game.health < game.health):
                yield from self._finish(self._sneak(line, end, len(route)), last)
        yield from map(line.then, self._on_the_spot(line))
        if hauls:
            yield from self._hauls(line)
        loots = wary and game.mode is not Mode.PEACEFUL
        if self._hunts or loots:
            enemies = sorted(enemies_of(game), key=lambda each: apart(each.cell, line.cell))
            for enemy in enemies[:_MOST_OF_A_TYPE]:
                yield from self._chase(line, enemy)
        if loots:
            yield self._outlast(line)

    def _finish(self, line: Line | None, last: list[Action]) -> Iterator[Line]:
        """Yield the line after its last actions. A blast among enemies is tried at each moment."""
        for _ in range(_SPIDER_ROUND):
            if line is None or (done := self._follow(line, last)) is None:
                return
            yield done
            if not (last and self._hunts and done.saw(events.Exploded)):
                return
            line = line.then(WAIT)

    def _hauls(self, line: Line) -> Iterator[Line | None]:
        boulders = line.scene.boulders
        bare = set(line.scene.cells(EntityType.SWITCH)) - boulders
        for switch in sorted(bare, key=lambda cell: apart(cell, line.cell))[:_MOST_OF_A_TYPE]:
            pushes = self._board.pushes(line.game, switch)
            for boulder in sorted(pushes.keys() & boulders, key=pushes.__getitem__)[:2]:
                if steps := haul(line, boulder, pushes, self._budget):
                    yield from self._finish(self._follow(line, steps[:-1]), steps[-1:])

    def _routes(self, line: Line, until: Cell | None = None) -> Routes:
        """Return the shortest walks that change nothing on the way that could be regretted.

        A tile that acts is crossed only where there is no way round it.
        """
        game, scene = line.game, line.scene
        stops = {each.cell for each in scene.of(EntityType.BOMB) if not each.placed}
        stops.update(scene.cells(EntityType.TIME_TRAVELLING_PORTAL))
        if not any(item.type is EntityType.KEY for item in game.inventory):
            stops.update(scene.cells(EntityType.KEY))
        routes: Routes = {line.cell: None}
        queue, beyond_tiles = [line.cell], list[Cell]()
        acting = world_of(game).scenery.terrain.acting
        for done, cell in enumerate(queue, start=1):
            self._budget.spend(0.15)
            if until is not None and apart(cell, until) <= 1:
                break
            for step, near in moves_from(cell):
                end = scene.portals.get(near, near)
                if end not in routes and game.is_open(near) and (end is near or game.is_open(end)):
                    routes[end] = cell, step
                    if end not in stops:
                        (beyond_tiles if end in acting else queue).append(end)
            if done == len(queue):
                queue += beyond_tiles
                beyond_tiles.clear()
        return routes

    def _visits(self, line: Line, routes: Routes) -> Iterator[tuple[Cell, list[Action]]]:
        """Yield each cell worth walking to, with what to do on arrival."""
        game, scene = line.game, line.scene
        nearness = {cell: rank for rank, cell in enumerate(routes)}

        def nearest(cells: list[Cell], most: int) -> list[Cell]:
            return sorted(nearness.keys() & cells, key=nearness.__getitem__)[:most]

        ends = [
            cell
            for kind in _destinations()
            for cell in nearest([e.cell for e in scene.of(kind) if not e.placed], _MOST_OF_A_TYPE)
        ]
        yield from ((cell, []) for cell in dict.fromkeys(ends) if cell != line.cell)

        held = {item.key for item in game.inventory}
        stone = any(item.type is EntityType.SUN_STONE for item in game.inventory)
        doors = {e.cell for e in scene.of(EntityType.DOOR) if e.blocks and (stone or e.key in held)}
        doors.update(scene.cells(*(k for k, o in OBSTACLES.items() if o.cleared_by is not None)))
        spawners = set(scene.cells(EntityType.ZOMBIE_TOAST_SPAWNER))
        sides = [near for cell in (*scene.boulders, *doors, *spawners) for near in around(cell)]
        for side in nearest(sides, _MOST_OF_A_KIND):
            for step, near in moves_from(side):
                if near in doors or (near in scene.boulders and game.is_open(beyond(side, near))):
                    yield side, [step]
                elif near in spawners:
                    yield side, [Interact(near)]

        for bomb, use in _bombs(game.inventory):
            feeders = scene.cells(EntityType.SWITCH)
            feeders += scene.cells(EntityType.WIRE) if bomb.logic else []
            for site in nearest([n for cell in feeders for n in around(cell)], _MOST_OF_A_KIND):
                yield site, [use]

    def _on_the_spot(self, line: Line) -> Iterator[Action]:
        yield WAIT
        for action in line.game.legal_actions():
            if isinstance(action, Tick):
                if action.use not in (None, EntityType.BOMB) and action.direction is None:
                    yield action
            elif not isinstance(action, Rewind) or action.ticks < line.game.tick:
                yield action
        if line.game.tick:
            yield Rewind(line.game.tick)

    def _follow(self, line: Line, actions: list[Action]) -> Line | None:
        for action in actions:
            after = line.then(action) or _rescued(line, action)
            if after is None:
                return None
            line = after
        return line

    def _sneak(self, line: Line, end: Cell, distance: int) -> Line | None:
        """Walk to a cell without a battle, if there is a way that is not much longer."""

        def steps_left(each: Line) -> float:
            return self._board.steps(each.game, each.scene, [end])

        return _dodge(line, lambda each: each.cell == end, steps_left, 20 + 4 * distance)

    def _outlast(self, line: Line) -> Line | None:
        """Keep out of battle until the next creatures are due, since they may bring loot."""
        tick = line.game.tick
        wait = min([p - tick % p for p in spawn_periods(line.game)], default=_LONGEST_WAIT + 1)
        if wait > _LONGEST_WAIT:
            return None
        due = line.length + wait
        return _dodge(
            line, lambda each: each.length == due, lambda each: due - each.length, 6 * wait
        )

    def _chase(self, line: Line, enemy: Entity) -> Iterator[Line | None]:
        """Close in on an enemy. Yield the first chance to win it over, and the battle with it."""
        fights = line.game.mode is not Mode.PEACEFUL
        bribable = enemy.type in means_of(world_of(line.game)).payable
        if not fights and not bribable and not _can_turn_invincible(line):
            return
        deadline, near_misses = line.length + _LONGEST_CHASE, 0
        while line.length < deadline and near_misses < 8:
            cell = next((e.cell for e in line.game.entities(enemy.type) if e.id == enemy.id), None)
            if cell is None:
                break
            if bribable and (won := line.then(Interact(cell))):
                yield won
                bribable = False
            if apart(cell, line.cell) <= 2:
                near_misses += 1
                if not fights:
                    # Where and when to drink is for single steps to settle.
                    yield line
                for battle in line.branches(_MOVES):
                    if battle.saw(events.Killed):
                        yield battle.then(WAIT) if _dropped_loot(battle) else battle
                        return
            routes = self._routes(line, until=cell)
            route = _route(routes, min(routes, key=lambda each: apart(each, cell)))
            after = self._follow(line, route[: 1 + len(route) // 3] or [WAIT])
            if after is None:
                return
            line = after
        yield line


@until_redefined
def _destinations() -> list[EntityType]:
    return [*sorted(ITEMS), EntityType.EXIT, EntityType.TIME_TRAVELLING_PORTAL, *ACTING_TILES]


def _route(routes: Routes, end: Cell) -> list[Action]:
    steps: list[Action] = []
    while link := routes[end]:
        end, step = link
        steps.append(step)
    return steps[::-1]


def _dodge(
    start: Line, arrived: Callable[[Line], bool], left: Callable[[Line], float], patience: int
) -> Line | None:
    """Search a little way ahead, among the lines that have no battle."""
    order = itertools.count()
    queue, tried = [(0.0, next(order), start)], set[tuple[Cell, int]]()
    while queue and patience:
        patience -= 1
        for line in heapq.heappop(queue)[2].branches(_MOVES):
            if (
                line.saw(events.Fought, events.Blocked, events.Hurt)
                or (line.cell, line.length) in tried
            ):
                continue
            if arrived(line):
                return line
            tried.add((line.cell, line.length))
            heapq.heappush(queue, (line.length + 2 * left(line), next(order), line))
    return None


def _rescued(line: Line, action: Action) -> Line | None:
    """Return the line in which a potion makes a fatal step safe."""
    if not isinstance(action, Tick) or action.use:
        return None
    potions = [
        item.type for item in line.game.inventory if item.type in USABLE and item.type != "bomb"
    ]
    saved = line.branches(Tick(action.direction, potion) for potion in dict.fromkeys(potions))
    return saved[0] if saved else None


def _bombs(inventory: tuple[Item, ...]) -> Iterator[tuple[Item, Tick]]:
    """Yield the earliest bomb of each logic, and the action that puts it down."""
    bombs = [item for item in inventory if item.type is EntityType.BOMB]
    for bomb in {each.logic: each for each in reversed(bombs)}.values():
        yield bomb, Tick(None, bomb.type if bomb is bombs[0] else bomb.id)


def _can_turn_invincible(line: Line) -> bool:
    potion = any(item.type is EntityType.INVINCIBILITY_POTION for item in line.game.inventory)
    return potion or bool(line.game.invincible_for)


def _dropped_loot(line: Line) -> bool:
    return any(isinstance(event, events.Killed) and event.loot for event in line.happened)
