"""The boulder puzzles of a dungeon, each as small as it can be made, and the pushes that matter."""

import functools
import operator
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dungeon.limits import MAX_PUZZLE_CELLS
from dungeon.model.actions import Tick
from dungeon.model.catalogue import DEFINITIONS, EntityType
from dungeon.model.grid import around, beyond, direction_between, flood
from dungeon.rules.bitboards import Board, Push, each_bit
from dungeon.solver.moves.lines import Line
from dungeon.solver.moves.walks import Stop, Walks

# Boulders and switches that are farther apart than twice this many steps may be tried apart.
_ELBOW_ROOM = 3
_NEAREST_SWITCHES = 4


class Puzzle(NamedTuple):
    """Cover `need` of the switches, and leave the player free to walk to a cell of `finish`."""

    board: Board
    floor: int
    player: int
    boulders: int
    switches: int
    need: int
    finish: int = -1

    def covering(self, switches: int, boulders: int) -> "Puzzle":
        return self._replace(boulders=boulders, switches=switches, need=switches.bit_count())

    def origins(self, switches: int) -> int:
        """Return the boulders that might be pushed onto any of the switches."""
        return sum(self.board.rolls(switches, self.floor, pulling=True)) & self.boulders

    def stops(self, pushes: Iterable[Push]) -> list[Stop]:
        cells = [(self.board.cell(start), self.board.cell(end)) for start, end in pushes]
        return [Stop(beyond(b, a), Tick(direction_between(a, b))) for a, b in cells]

    def frozen(self, boulders: int, live: int, moved: int) -> int:
        """Return the boulders that can never be pushed within `live`, if any of `moved` is one."""
        before = 0
        while boulders != before and boulders & moved:
            before, free = boulders, self.floor & ~boulders
            for step in (1, self.board.width):
                boulders &= ~(free << step & free >> step & (live << step | live >> step))
        return boulders if boulders & moved else 0

    def corral(self, pocket: int, boulders: int, region: int, floor: int, live: int) -> int:
        """Return an area round the pocket whose boulders can only be pushed inwards, or else 0.

        Each push that could be the first to move one of them can be made now, and gets in the way
        of nothing outside. So if one of them has to move at all, it may as well move at once.
        """
        board, area, free = self.board, 0, floor & ~boulders
        while pocket:
            area |= pocket | board.widened(board.joined(pocket & free, free)) & floor
            fence, outside = area & boulders, floor & ~area
            ends, pocket = live & ~fence, 0
            for step in (1, board.width):
                loose = fence & (outside << step & ends >> step | outside >> step & ends << step)
                if loose & region << step & region >> step:
                    return 0
                pocket |= (loose << step | loose >> step) & outside & ~region
        return area


def _union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


def _surroundings(whole: Puzzle, cells: int, steps: int) -> int:
    for _ in range(steps):
        cells = whole.board.widened(cells) & whole.floor
    return cells


def rooms(whole: Puzzle) -> list[int]:
    """Return groups of boulders and switches, so that no boulder of one comes near another's."""
    found: list[int] = []
    for switch in each_bit(whole.switches):
        room = _surroundings(whole, sum(whole.board.rolls(switch, whole.floor, pulling=True)), 1)
        found = [*(r for r in found if not r & room), room | sum(r for r in found if r & room)]
    return [room & (whole.boulders | whole.switches) for room in found]


def clusters(whole: Puzzle) -> list[int]:
    """Return the parts of each room that lie well apart, and then the room itself."""
    areas = ((r, whole.board.areas(_surroundings(whole, r, _ELBOW_ROOM))) for r in rooms(whole))
    return [*{area & room: None for room, parts in areas for area in (*parts, room)}]


def blockages(whole: Puzzle, wanted: int) -> Iterator[Puzzle]:
    """Yield the puzzles of getting past a few boulders to the wanted cells that they shut off."""
    board, floor, player, boulders, *_ = whole
    region = board.walkable(player, floor & ~boulders)
    for pocket in board.areas(floor & ~boulders & ~region):
        fence = board.widened(board.widened(pocket) & board.widened(region) & boulders) & boulders
        if finish := wanted & floor & ~fence & ~board.walkable(player, floor & ~fence):
            yield Puzzle(board, floor, player, fence, 0, 0, finish)


def puzzle_around(line: Line, walks: Walks | None = None) -> Puzzle:
    """Return the puzzle of covering every switch on the floor that is open to the player now."""
    scene, terrain, walks = line.scene, line.scene.terrain, walks or Walks(line)
    shut = scene.cells(EntityType.TIME_TRAVELLING_PORTAL) | terrain.portals.keys()
    shut |= terrain.obstacles - terrain.boulders
    cells = flood(walks, lambda c: () if c in shut else filter(terrain.walls.is_floor, around(c)))
    line.budget.spend(0.15 * len(cells))
    bits = (board := Board({*[*cells][:MAX_PUZZLE_CELLS]})).bits
    floor, boulders = board.floor & ~bits(shut), bits(terrain.boulders - shut)
    whole = Puzzle(board, floor, bits(walks) & floor & ~boulders, 0, 0, 0)
    return whole.covering(bits(scene.cells(EntityType.SWITCH) - shut), boulders)


def puzzles(line: Line, walks: Walks) -> Iterator[Puzzle]:
    """Yield what is worth doing with the boulders of one room, while the others stay put."""
    scene, whole, covers = line.scene, puzzle_around(line, walks), ":boulders" in line.game.goals
    bits, boulders, free = whole.board.bits, whole.boulders, whole.floor & ~whole.boulders
    devices = scene.of(EntityType.SWITCH_DOOR, EntityType.BOMB)
    devices += [switch for switch in scene.of(EntityType.SWITCH) if switch.logic]
    feeders = {each: bits(e.cell for e in scene.feeders(each)) for each in devices}
    together = [feeders[each] for each in devices if each.logic == "and" and not each.on]
    # A switch that works nothing is best left bare, since a bomb may want it.
    bare = whole.switches & free & (-1 if covers else _union(feeders.values()))
    near = [bits([c]) for c in walks.nearest(map(whole.board.cell, each_bit(bare)), len(walks))]
    groups, found = clusters(whole) if bare else [], dict[Puzzle, None]()
    for switch in [*near, *each_bit(bare & ~sum(near))][:_NEAREST_SWITCHES]:
        for wanted in (*[-1] * covers, *together, switch | boulders, switch):
            # The switches of one door may lie in several rooms.
            for room in (*groups, _union(r for r in groups if r & wanted) * (wanted in together)):
                if room & switch & wanted:
                    found[whole.covering(room & whole.switches & wanted, room & boulders)] = None
    sights = scene.cells(*(kind for kind in DEFINITIONS if kind not in ("boulder", "wire")))
    for each in (*found, *blockages(whole, bits(c for cell in sights for c in around(cell)))):
        # The placed boulders may cut the floor in parts. The largest is likeliest to lead on.
        sides = whole.board.areas((floor := free | each.boulders) & ~each.switches)
        sides = filter(whole.board.widened(each.switches).__and__, sides)
        is_exact = each.need == each.boulders.bit_count()
        for side in sorted(sides, key=int.bit_count, reverse=True) if is_exact else [each.finish]:
            yield each._replace(floor=floor, finish=side)
