"""Finding the boulder puzzles in a dungeon, each as small as it can be made."""

import functools
import operator
from collections.abc import Iterable, Iterator

from dungeon.limits import MAX_PUZZLE_CELLS
from dungeon.model.actions import Tick
from dungeon.model.catalogue import DEFINITIONS, EntityType
from dungeon.model.choices import Logic
from dungeon.model.grid import Cell, around, direction_between, flood
from dungeon.solver.moves.lines import Line, beyond
from dungeon.solver.moves.pushes import Board, Push, Puzzle, each_bit
from dungeon.solver.moves.walks import Stop, Walks

# Boulders and switches that are farther apart than twice this many steps may be tried apart.
_ELBOW_ROOM = 3
_NEAREST_SWITCHES = 4


def union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


def origins(whole: Puzzle, switches: int) -> int:
    """Return the boulders that might be pushed onto any of the switches."""
    return sum(whole.board.rolls(switches, whole.floor, pulling=True)) & whole.boulders


def _surroundings(whole: Puzzle, cells: int) -> int:
    for _ in range(_ELBOW_ROOM):
        cells = whole.board.widened(cells) & whole.floor
    return cells


def rooms(whole: Puzzle) -> list[int]:
    """Return groups of boulders and switches, between which no boulder can be passed."""
    found: list[int] = []
    for switch in each_bit(whole.switches):
        room = switch | origins(whole, switch)
        found = [*(r for r in found if not r & room), room | sum(r for r in found if r & room)]
    for number, room in enumerate(found):
        # A boulder that can reach no switch may still be in the way.
        found[number] |= _surroundings(whole, room) & whole.boulders & ~union(found)
    return found


def clusters(whole: Puzzle) -> list[int]:
    """Return the parts of each room that lie well apart, and then the room itself."""
    areas = ((room, whole.board.areas(_surroundings(whole, room))) for room in rooms(whole))
    return [*{area & room: None for room, parts in areas for area in (*parts, room)}]


def blockages(whole: Puzzle, wanted: int) -> Iterator[Puzzle]:
    """Yield the puzzles of getting past a few boulders to the wanted cells that they shut off."""
    board, floor, player, boulders, *_ = whole
    region = board.walkable(player, floor & ~boulders)
    for pocket in board.areas(floor & ~boulders & ~region):
        fence = board.widened(board.widened(pocket) & board.widened(region) & boulders) & boulders
        if finish := wanted & floor & ~fence & ~board.walkable(player, floor & ~fence):
            yield Puzzle(board, floor, player, fence, 0, 0, finish)


def as_stops(board: Board, pushes: Iterable[Push]) -> list[Stop]:
    cells = [(board.cell(start), board.cell(end)) for start, end in pushes]
    return [Stop(beyond(end, start), Tick(direction_between(start, end))) for start, end in cells]


def puzzle_around(line: Line, walks: Walks | None = None) -> Puzzle:
    """Return the puzzle of covering every switch on the floor that is open to the player now."""
    scene, terrain, walks = line.scene, line.scene.terrain, walks or Walks(line)
    barred = scene.cells(EntityType.TIME_TRAVELLING_PORTAL) | terrain.portals.keys()

    def onward(cell: Cell) -> list[Cell]:
        return [c for c in around(cell) if c in terrain.boulders or terrain.is_open(c)]

    cells = [*flood(walks, lambda cell: [] if cell in barred else onward(cell))][:MAX_PUZZLE_CELLS]
    line.budget.spend(0.15 * len(cells))
    board = Board(set(cells))
    floor = board.floor & ~board.bits(barred)
    boulders = floor & board.bits(terrain.boulders)
    switches = floor & board.bits(scene.cells(EntityType.SWITCH))
    player = board.bits(walks) & floor & ~boulders
    return Puzzle(board, floor, player, boulders, switches, switches.bit_count())


def puzzles(line: Line, walks: Walks, *, covers: bool) -> Iterator[Puzzle]:
    """Yield what is worth doing with the boulders of one room while the others stay put.

    `covers` says that the goal wants every switch covered.
    """
    scene, whole = line.scene, puzzle_around(line, walks)
    board, floor, player, boulders, switches, *_ = whole
    devices = scene.of(EntityType.SWITCH_DOOR, EntityType.BOMB)
    feeders = {each: board.bits(e.cell for e in scene.feeders(each)) for each in devices}
    together = [cells for each, cells in feeders.items() if each.logic is Logic.AND and not each.on]
    # A switch that works nothing is best left bare, since a bomb may want it.
    relays = [
        feeder
        for each in scene.of(EntityType.SWITCH)
        for feeder in scene.feeders(each)
        if each.logic
    ]
    useful = -1 if covers else union(feeders.values()) | board.bits(e.cell for e in relays)
    bare = sorted(
        each_bit(switches & useful & ~boulders), key=functools.partial(_rank, walks, board)
    )
    tried, groups = set[tuple[int, int]](), clusters(whole) if bare else []
    for switch in bare[:_NEAREST_SWITCHES]:
        for wanted in (*[-1] * covers, *together, switch | boulders, switch):
            for room in (room for room in groups if room & switch & wanted):
                loose, targets = room & boulders, room & switches & wanted
                if loose.bit_count() >= targets.bit_count() and (loose, targets) not in tried:
                    tried.add((loose, targets))
                    open_floor = floor & ~boulders | loose
                    yield Puzzle(board, open_floor, player, loose, targets, targets.bit_count())
    sights = scene.cells(*(kind for kind in DEFINITIONS if kind not in ("boulder", "wire")))
    for each in blockages(whole, board.bits(near for cell in sights for near in around(cell))):
        yield each._replace(floor=floor & ~boulders | each.boulders)


def _rank(walks: Walks, board: Board, bit: int) -> int:
    cell = board.cell(bit)
    return len(walks.route(cell)) if cell in walks else len(walks)
