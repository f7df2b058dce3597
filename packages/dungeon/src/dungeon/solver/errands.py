"""The long moves of the search: walk somewhere, and do one thing there."""

import contextlib
import functools
import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Set

from dungeon import events
from dungeon.game import world_of
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import (
    USABLE,
    EntityType,
)
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.rules.options import means_of
from dungeon.solver.board import Board
from dungeon.solver.hauling import haul
from dungeon.solver.lines import Line, Win
from dungeon.solver.reach import spawn_periods
from dungeon.solver.scene import SPIDER_ROUND, STEPS, WAIT, apart, enemies_of
from dungeon.solver.visits import (
    MOST_OF_A_TYPE,
    Visit,
    bomb_sites,
    every_visit,
    nearest,
    openings,
    pickups,
)
from dungeon.solver.walks import Walks, steps_to, walks_from
from gamerules.plumbing.budget import Budget

_BUILT_IN = frozenset(EntityType)
_MOVES = (*STEPS, WAIT)
_LONGEST_CHASE = 200
_LONGEST_WAIT = 100
_ROOM_WIDTH = 9


class Errands:
    def __init__(self, board: Board, budget: Budget, *, hunts: bool) -> None:
        self._board, self._budget, self._hunts = board, budget, hunts

    def from_line(self, line: Line, *, hauls: bool, wary: bool) -> Iterator[Line | None]:
        """Yield the end of each errand that can start here, or None for one that failed.

        `hauls` adds rolling a boulder all the way to a switch. `wary` adds slipping past enemies
        that would wound, and fighting or waiting for loot.
        """
        walks, game = walks_from(line), line.game
        walked: dict[Cell, Line | None] = {line.cell: line}
        for end, last in every_visit(line, walks):
            arrived = self._walk(walks, end, walked)
            yield from self._finish(arrived, last)
            if arrived is None or (wary and arrived.game.health < game.health):
                yield from self._finish(self._sneak(line, end, len(steps_to(walks, end))), last)
        yield from map(line.then, self._on_the_spot(line))
        if hauls:
            yield from self._hauls(line, walks, line.scene.boulders)
        loots = wary and game.mode is not Mode.PEACEFUL
        if self._hunts or loots:
            enemies = sorted(enemies_of(game), key=lambda each: apart(each.cell, line.cell))
            for enemy in enemies[:MOST_OF_A_TYPE]:
                yield from self._chase(line, enemy)
        if loots:
            yield self._outlast(line)

    def direct_from(self, line: Line, *, covers: bool) -> Iterator[Line | None]:
        """Yield the end of each errand that needs no timing, the likeliest to matter first.

        `covers` says that boulders are to stay on their switches.
        """
        walks, scene = walks_from(line), line.scene
        walked: dict[Cell, Line | None] = {line.cell: line}
        visit = functools.partial(self._make, walks, walked)
        # An extension's recipes are left to the full search, so that installing one does not
        # change which generated levels pass.
        yield from (line.then(Build(kind)) for kind in line.game.buildables if kind in _BUILT_IN)
        extras = set(scene.cells(EntityType.HEALTH_POTION))
        has_wood = any(item.type is EntityType.WOOD for item in line.game.inventory)
        if not (has_wood or ":treasure" in line.game.goals):
            extras.update(scene.cells(EntityType.TREASURE))
        # A bomb has to be laid before its switch is pressed.
        urgent = set(scene.cells(EntityType.EXIT, EntityType.BOMB))
        items = pickups(line, walks)
        yield from visit(each for each in items if each[0] in urgent)
        yield from visit(bomb_sites(line, walks))

        visits = [each for each in items if each[0] not in extras | urgent]
        visits += openings(line, walks, set())
        errands = [(each[0], visit([each])) for each in visits]
        switches = set(scene.cells(EntityType.SWITCH))
        pressed = scene.boulders & switches
        for cell in nearest(walks, switches - pressed, 1):
            errands.append((cell, self._hauls(line, walks, scene.boulders - pressed, _ROOM_WIDTH)))
        enemies = {enemy.cell: enemy for enemy in enemies_of(line.game) if self._hunts}
        errands += [(cell, self._chase(line, enemies[cell])) for cell in nearest(walks, enemies, 1)]
        nearness = {cell: rank for rank, cell in enumerate(walks)}
        for _, errand in sorted(errands, key=lambda each: nearness[each[0]]):
            yield from errand

        if not covers:
            yield from visit(openings(line, walks, pressed))
        yield from visit(each for each in items if each[0] in extras)

    def choices(self, line: Line) -> Iterator[Line | None]:
        """Yield the end of each single thing that the player could go and do, short of winning."""
        walks = walks_from(line)
        walked: dict[Cell, Line | None] = {line.cell: line}
        here = [(line.cell, [action]) for action in self._on_the_spot(line)]
        for visit in (*every_visit(line, walks), *here):
            with contextlib.suppress(Win):
                yield from self._make(walks, walked, [visit])

    def _make(
        self, walks: Walks, walked: dict[Cell, Line | None], visits: Iterable[Visit]
    ) -> Iterator[Line | None]:
        for end, last in visits:
            arrived = self._walk(walks, end, walked)
            yield arrived and self._follow(arrived, last)

    def _finish(self, line: Line | None, last: list[Action]) -> Iterator[Line]:
        """Yield the line after its last actions. A blast among enemies is tried at each moment."""
        for _ in range(SPIDER_ROUND):
            if line is None or (done := self._follow(line, last)) is None:
                return
            yield done
            if not (last and self._hunts and done.saw(events.Exploded)):
                return
            line = line.then(WAIT)

    def _hauls(
        self, line: Line, walks: Walks, boulders: Set[Cell], within: float = math.inf
    ) -> Iterator[Line | None]:
        """Roll boulders to the nearest bare switch, and to others `within` so many cells."""
        scene = line.scene
        bare = nearest(walks, set(scene.cells(EntityType.SWITCH)) - scene.boulders, MOST_OF_A_TYPE)
        for switch in (cell for cell in bare if apart(cell, bare[0]) <= within):
            pushes = self._board.pushes(line.game, switch)
            for boulder in sorted(pushes.keys() & boulders, key=lambda b: (pushes[b], b))[:2]:
                if steps := haul(line, boulder, pushes, self._budget):
                    yield from self._finish(self._follow(line, steps[:-1]), steps[-1:])

    def _walk(self, walks: Walks, end: Cell, walked: dict[Cell, Line | None]) -> Line | None:
        """Return the line that has walked to a cell. Walks that start alike share those ticks."""
        ahead = []
        while end not in walked and (link := walks[end]):
            ahead.append((end, link[1]))
            end = link[0]
        line = walked[end]
        for cell, step in reversed(ahead):
            line = walked[cell] = line and self._follow(line, [step])
        return line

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
        closest, idle = math.inf, 0
        while line.length < deadline and near_misses < 8 and idle <= SPIDER_ROUND:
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
            walks = walks_from(line, until=cell)
            end = min(walks, key=lambda each: apart(each, cell))
            route = steps_to(walks, end)
            if cell not in walks:
                # One that cannot be walked to is worth waiting for only while it comes nearer.
                gap = len(route) + apart(end, cell)
                closest, idle = min(closest, gap), 0 if gap < closest else idle + 1
            after = self._follow(
                line, route[: 1 + len(route) // (3 if cell in walks else 1)] or [WAIT]
            )
            if after is None:
                return
            line = after
        yield line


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


def _can_turn_invincible(line: Line) -> bool:
    potion = any(item.type is EntityType.INVINCIBILITY_POTION for item in line.game.inventory)
    return potion or bool(line.game.invincible_for)


def _dropped_loot(line: Line) -> bool:
    return any(isinstance(event, events.Killed) and event.loot for event in line.happened)
