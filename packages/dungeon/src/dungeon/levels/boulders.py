"""Boulder rooms: carved at random, solved from the start, pulled apart, and kept for insight."""

from collections.abc import Set
from typing import NamedTuple

from dungeon.levels.difficulty import Difficulty, band_of, room_score, study
from dungeon.levels.floors import is_connected
from dungeon.levels.plans import Puzzle, Unfit
from dungeon.levels.pulling import Start, pull_back
from dungeon.model.grid import Cell, around
from gamerules import Rng
from gamerules.plumbing.budget import Budget, OutOfBudget

_MOST_TRIES = 150
# A room that so many changes have not made harder is given up for a new one.
_PATIENCE = 25
_POSITIONS_PULLED = 3000
_STUDY_STEPS = 10_000
_LEAST_DETOUR = {Difficulty.EASY: 1, Difficulty.MEDIUM: 4, Difficulty.HARD: 4}
# What a level's other obstacles may add to the score of its room, which must stay in its band.
_HEADROOM = 11
_RANK = list(Difficulty).index


class Shell(NamedTuple):
    """The `cells` that a room may use, and its `entrance`.

    Switches go on `seats`, and the cells that are `kept` stay floor.
    """

    cells: Set[Cell]
    entrance: Cell
    seats: Set[Cell]
    kept: Set[Cell]


class BoulderRoom(NamedTuple):
    floor: Set[Cell]
    switches: list[Cell]
    start: Start


def make_room(shell: Shell, puzzle: Puzzle, rng: Rng) -> BoulderRoom:
    """Return a room of the puzzle's band, in which some boulder must first make a detour.

    Once a room works at all, one wall or switch moves at a time, so long as it gets harder.
    """
    if not shell.kept <= shell.cells or not is_connected(shell.cells):
        raise Unfit
    least, best, merit, since = _LEAST_DETOUR[puzzle.band], None, (0, 0), 0
    for attempt in range(_MOST_TRIES):
        if attempt - since > _PATIENCE:
            best = None
        floor, switches = _vary(shell, puzzle, best, rng)
        start = pull_back(floor, switches, shell.entrance, _POSITIONS_PULLED)
        if start is None or (best and start == best.start):
            continue
        room = BoulderRoom(floor, switches, start)
        has_detour = start.detour >= least
        score = _score(shell, room) if has_detour else 0
        if score is None or _RANK(band_of(score + _HEADROOM)) > _RANK(puzzle.band):
            continue
        if has_detour and band_of(score) is puzzle.band:
            return room
        if best is None or (score, start.detour) > merit:
            best, merit, since = room, (score, start.detour), attempt
    raise Unfit


def _score(shell: Shell, room: BoulderRoom) -> int | None:
    """Return None for a room that takes the solver too long."""
    boulders, budget = room.start.boulders, Budget(_STUDY_STEPS)
    try:
        found = study(room.floor, boulders, room.switches, shell.entrance, budget)
    except OutOfBudget:
        return None
    assert found is not None, "the pulls, taken backwards, solve it"
    return room_score(len(found.pushes), found.effort)


def _vary(
    shell: Shell, puzzle: Puzzle, room: BoulderRoom | None, rng: Rng
) -> tuple[Set[Cell], list[Cell]]:
    """Return the floor and switches of a new room, or of this one with a wall or a switch moved."""
    floor, switches = shell.cells, list[Cell]()
    if room and (walls := sorted(shell.cells - room.floor)) and rng.chance(0.5):
        floor, switches = room.floor | {rng.choice(walls)}, room.switches
    elif room:
        floor, switches = room.floor, rng.sample(room.switches, puzzle.boulders - 1)
    floor = _carve(floor, {*shell.kept, *switches}, puzzle.floor, rng)
    seats, lacking = sorted((floor & shell.seats) - {*switches}), puzzle.boulders - len(switches)
    if len(seats) < lacking:
        raise Unfit
    return floor, sorted([*switches, *rng.sample(seats, lacking)])


def _carve(cells: Set[Cell], kept: Set[Cell], size: int, rng: Rng) -> set[Cell]:
    """Wall up cells at random until few are left, without cutting any off or into a blind alley."""
    floor = set(cells)
    for cell in rng.sample(sorted(floor - kept), len(floor - kept)):
        if len(floor) <= size:
            break
        floor.remove(cell)
        beside = floor.intersection(around(cell)) - kept
        if any(len(floor.intersection(around(n))) < 2 for n in beside) or not is_connected(floor):
            floor.add(cell)
    return floor
