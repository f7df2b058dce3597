"""Drawing a task's levels. A room is kept only once its scene's walkthrough has won it."""

import functools
import itertools
import zlib
from collections.abc import Callable, Collection

import attrs

from dungeon.environment.tasks import TASKS, Scene
from dungeon.errors import InvalidActionError
from dungeon.files.sokoban import NO_SPAWNING
from dungeon.game import Game
from dungeon.limits import MAX_CACHED_ROOMS, MAX_SPLIT_LEVELS
from dungeon.model.actions import Interact, Tick
from dungeon.model.grid import Cell, Direction, around, direction_between, manhattan
from dungeon.model.maps import Map, Placement
from gamerules import Rng

# With no spawns and no loot, a walkthrough wins under every seed.
_RULES = attrs.evolve(NO_SPAWNING, assassin_armour_chance=0, one_ring_chance=0, anduril_chance=0)
_LOOSE_WALLS = (1, 4)
_LONGEST_PUSH = 2
_SHORTEST_WIN = 3

Pieces = dict[Cell, str]


class _Unfit(Exception):
    """The room as drawn will not do."""


@functools.lru_cache(maxsize=MAX_CACHED_ROOMS)
def draw_room(name: str, level_seed: int) -> Map:
    task, rng = TASKS[name], Rng(level_seed).child(name)
    scene, is_test = rng.choice(task.scenes), level_seed >= MAX_SPLIT_LEVELS
    while True:
        try:
            pieces = _scatter(scene, task.side, rng)
            # Rooms are so small that seeds repeat them, so a room's own content says its split.
            if zlib.crc32(repr(sorted(pieces.items())).encode()) % 2 != is_test:
                continue
            placed = [(cell, kind) for cell, stack in pieces.items() for kind in stack.split("+")]
            placed += [(cell, "wire") for cell in _wires(pieces, task.side)]
            entities = [_placement(kind, cell) for cell, kind in sorted(placed)]
            title = f"{name.lower()}-{level_seed}"
            level = Map(task.side, task.side, entities, scene.goal, rules=_RULES, name=title)
            game = _Walker(level, pieces).follow(scene.walkthrough)
        except (_Unfit, InvalidActionError):
            continue
        if game.status == "won" and _SHORTEST_WIN <= game.tick <= task.max_steps // 2:
            return level


def _scatter(scene: Scene, side: int, rng: Rng) -> Pieces:
    """Return what is in each cell, wires aside."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    pieces: Pieces = {}
    near, far = cells, cells[:0]
    if scene.gate:
        axis, line = rng.below(2), rng.integer(1, side - 2)
        pieces = {cell: "wall" for cell in cells if cell[axis] == line}
        pieces[rng.choice(list(pieces))] = scene.gate
        before, after = [c for c in cells if c[axis] < line], [c for c in cells if c[axis] > line]
        near, far = rng.sample([before, after], 2)
    walls = "wall " * rng.integer(*_LOOSE_WALLS)
    for kinds, area in ((f"player {scene.near}", near), (scene.far, far), (walls, near + far)):
        for kind in kinds.split():
            free = [cell for cell in area if cell not in pieces]
            if kind == "switch":
                [boulder] = _cells_of("boulder", pieces)
                free = [cell for cell in _push_ends(boulder, area) if cell in free]
            if not free:
                raise _Unfit
            pieces[rng.choice(free)] = kind
    return pieces


def _push_ends(boulder: Cell, area: Collection[Cell]) -> list[Cell]:
    """Return the cells that a short, straight push from within the area could take a boulder to."""
    x, y = boulder
    ways = [(x - behind[0], y - behind[1]) for behind in around(boulder) if behind in area]
    return [(x + n * dx, y + n * dy) for dx, dy in ways for n in range(1, _LONGEST_PUSH + 1)]


def _wires(pieces: Pieces, side: int) -> list[Cell]:
    """Return the cells between the switch and its door, if there is one."""
    if not (doors := _cells_of("switch_door", pieces)):
        return []
    [switch] = _cells_of("switch", pieces)

    def is_floor(cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < side and pieces.get(cell) != "wall"

    return _route(switch, doors, is_floor)[1:-1]


@functools.cache
def _placement(kind: str, cell: Cell) -> Placement:
    return Placement(kind, cell, key=1 if kind in ("key", "door") else None)


def _cells_of(kind: str, pieces: Pieces) -> list[Cell]:
    return [cell for cell, each in pieces.items() if each == kind]


def _route(start: Cell, ends: Collection[Cell], is_open: Callable[[Cell], bool]) -> list[Cell]:
    """Return the cells of a shortest way to the nearest end, with the first and the last."""
    routes, seen = [[start]], {start}
    for route in routes:
        if route[-1] in ends:
            return route
        for cell in around(route[-1]):
            if cell not in seen and is_open(cell):
                seen.add(cell)
                routes.append([*route, cell])
    raise _Unfit


class _Walker:
    """Plays a walkthrough by the real rules."""

    def __init__(self, level: Map, pieces: Pieces) -> None:
        self._game, self._pieces = Game(level, seed=0), pieces

    def follow(self, walkthrough: str) -> Game:
        for step in walkthrough.split():
            if step == "push":
                self._push()
            elif step == "fight":
                self._fight()
            elif step == "interact":
                [spawner] = _cells_of("zombie_toast_spawner", self._pieces)
                self._walk(around(spawner))
                self._game.apply(Interact(spawner))
            elif step.startswith("build:"):
                self._game.apply(step)
            # What lay on the way to something else is already held.
            elif lying := self._game.entities(step):
                self._walk([each.cell for each in lying])
        return self._game

    def _walk(self, ends: Collection[Cell]) -> None:
        game = self._game
        if game.cell is None:
            raise _Unfit
        # A door that the key is not yet held for refuses the move, and the walkthrough then fails.
        route = _route(game.cell, ends, lambda c: game.is_open(c) or self._pieces.get(c) == "door")
        for cell, following in itertools.pairwise(route):
            game.apply(Tick(direction_between(cell, following)))

    def _push(self) -> None:
        [boulder], [switch] = (_cells_of(kind, self._pieces) for kind in ("boulder", "switch"))
        way = min(Direction, key=lambda each: manhattan(each.step(boulder), switch))
        self._walk([cell for cell in around(boulder) if way.step(cell) == boulder])
        for _ in range(manhattan(boulder, switch)):
            self._game.apply(Tick(way))

    def _fight(self) -> None:
        """Wait for the assassin, which hunts the player."""
        for _ in range(3 * self._game.map.width):
            if self._game.entities("assassin"):
                self._game.apply(Tick())
