"""How hard a level is: by the thought that its boulders take, and never by its walking."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Set
from typing import NamedTuple

from dungeon import events
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Choice, Status
from dungeon.model.grid import Cell
from dungeon.rules.bitboards import Board
from dungeon.solver.toolkit import (
    Line,
    Puzzle,
    Stop,
    is_walking,
    puzzle_around,
    quick_win,
    retrace,
    rooms,
    search_pushes,
    stops_of,
)
from gamerules.plumbing.budget import Budget

_STEPS_TO_SOLVE = 60_000
_MOST_POSITIONS = 30_000
_MEMORY = 200 * 2**20
_POINTS_A_DOUBLING = 7
_POINTS_A_LOCK = 7
_LEAST_MEDIUM = 28
_LEAST_HARD = 50


class Difficulty(Choice):
    """A band of scores: easy is below 28, medium below 50, and hard is the rest."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Study(NamedTuple):
    """The fewest pushes that solve a room, and the positions that A* searched to find them."""

    pushes: tuple[Stop, ...]
    effort: int


class Rating(NamedTuple):
    """A score, a win with few `pushes`, and the `effort` of all its rooms together."""

    score: int
    pushes: int
    effort: int
    actions: tuple[Action, ...]


class _Deed(NamedTuple):
    """An action of a win that is more than walking."""

    before: Game
    stop: Stop
    pushed: events.Pushed | None
    after: Game
    # What it overcomes, each as its kind and something that tells it from others of the kind.
    obstacles: set[tuple[type, object]]


def band_of(score: int) -> Difficulty:
    if score < _LEAST_MEDIUM:
        return Difficulty.EASY
    return Difficulty.MEDIUM if score < _LEAST_HARD else Difficulty.HARD


def room_score(pushes: int, effort: int) -> int:
    """Score the positions searched that lay off the way. Pushes with no choice are only walking."""
    return round(_POINTS_A_DOUBLING * math.log2(max(1, effort - pushes)))


def study(
    floor: Set[Cell],
    boulders: Iterable[Cell],
    switches: Collection[Cell],
    player: Cell,
    budget: Budget,
    finish: Collection[Cell] = (),
) -> Study | None:
    """Cover every switch and be free to walk to a cell of `finish`, unless that cannot be done."""
    board = Board(floor)
    start, loose, targets, end = map(board.bits, ([player], boulders, switches, finish or floor))
    puzzle = Puzzle(board, board.floor, start, loose, targets, len(switches), end)
    return study_puzzle(puzzle, budget)


def study_puzzle(puzzle: Puzzle, budget: Budget, patience: float = math.inf) -> Study | None:
    """Return None if it is impossible. A search that is cut short gives no pushes."""
    search = search_pushes(puzzle, budget, _MEMORY, patience, fewest=True)
    try:
        while True:
            next(search)
    except StopIteration as end:
        pushes, positions, is_impossible = end.value
    return None if is_impossible else Study(tuple(puzzle.stops(pushes or ())), positions)


def rate(game: Game, known: tuple[Action, ...] = ()) -> Rating | None:
    """Rate a game by the win of the solver's quick first try, or else by a `known` one.

    So the generator and a review, which both ask here, give a level the same score.
    """
    actions = quick_win(Line(game, Budget(_STEPS_TO_SOLVE))) or known
    if not actions and game.status is not Status.WON:
        return None
    deeds = list(_deeds(game, actions))
    stops: list[Stop] = []
    studies: list[Study] = []
    # The floor stays as it is until an obstacle is overcome.
    ends = [number for number, deed in enumerate(deeds, start=1) if _opens_floor(deed)]
    for first, last in itertools.pairwise([0, *ends, len(deeds)]):
        stops += _with_fewest_pushes(deeds[first:last], studies)
    actions = retrace(Line(game, Budget()), stops) or actions
    kinds = Counter(kind for kind, _ in set().union(*(deed.obstacles for deed in deeds)))
    locks = min(_LEAST_MEDIUM, _POINTS_A_LOCK * max(kinds.values(), default=0))
    hardest = max([locks, *(room_score(len(each.pushes), each.effort) for each in studies)])
    effort = sum(each.effort for each in studies)
    return Rating(hardest + kinds.total(), pushes_in(game, actions), effort, actions)


def pushes_in(game: Game, actions: Iterable[Action]) -> int:
    return sum(isinstance(event, events.Pushed) for event in game.copy().play(actions))


def _opens_floor(deed: _Deed) -> bool:
    return any(kind not in (events.Killed, events.Built) for kind, _ in deed.obstacles)


def _deeds(game: Game, actions: tuple[Action, ...]) -> Iterator[_Deed]:
    stops, obstacles = iter(stops_of(Line(game, Budget()), actions)), set[tuple[type, object]]()
    for action in actions:
        before, game = game, game.copy()
        happened = game.apply(action)
        obstacles |= set(_obstacles(happened, len(game.map.entities)))
        if not is_walking(happened):
            pushed = next((each for each in happened if isinstance(each, events.Pushed)), None)
            yield _Deed(before, next(stops), pushed, game, obstacles)
            obstacles = set()


def _obstacles(happened: Iterable[events.Event], placed: int) -> Iterator[tuple[type, object]]:
    for event in happened:
        match event:
            case events.Moved():
                entered = event.cell
            case events.Teleported():
                yield events.Teleported, frozenset([entered, event.cell])
            case events.Switched(type=EntityType.SWITCH_DOOR, on=True):
                yield events.Switched, event.cell
            case (
                events.DoorOpened()
                | events.Exploded()
                | events.SpawnerDestroyed()
                | events.Cleared()
            ):
                yield type(event), event.cell
            case events.Built():
                yield events.Built, event.type
            # What spawns on a long walk is no obstacle of the level's.
            case events.Killed() | events.Bribed() | events.Controlled() if event.id < placed:
                yield events.Killed, event.id


def _with_fewest_pushes(deeds: list[_Deed], studies: list[Study]) -> list[Stop]:
    """Return the deeds' stops with each room solved anew, and add those rooms to `studies`."""
    stops = {number: [deed.stop] for number, deed in enumerate(deeds)}
    if any(deed.pushed for deed in deeds):
        for own, found in _Pushing(deeds).study_rooms():
            found = Study(found.pushes or tuple(deeds[n].stop for n in own), found.effort)
            studies.append(found)
            stops |= {number: [] for number in own} | {own[-1]: list(found.pushes)}
    return [stop for group in stops.values() for stop in group]


class _Pushing:
    """What a win does with the boulders, on a floor that stays as it is. Cells are bits."""

    def __init__(self, deeds: list[_Deed]) -> None:
        pushes = {number: (deed, deed.pushed) for number, deed in enumerate(deeds) if deed.pushed}
        self._is_won = deeds[max(pushes)].after.status is Status.WON
        whole = puzzle_around(Line(deeds[min(pushes)].before, Budget()))
        bits, covered, first_cells = whole.board.bits, whole.boulders, dict[int, int]()
        # For each push, where its boulder first lay, and where the player then stands.
        self._moved: dict[int, tuple[int, int]] = {}
        trails = 0
        for number, (deed, pushed) in pushes.items():
            (x, y), (far_x, far_y) = deed.stop.cell, pushed.cell
            start, end = bits([((x + far_x) // 2, (y + far_y) // 2)]), bits([pushed.cell])
            first_cells[end] = first_cells.pop(start, start)
            self._moved[number] = first_cells[end], start
            covered, trails = covered & ~start | end, trails | start | end
        self._whole = whole._replace(switches=whole.switches & covered)
        self._areas = list(whole.board.areas(whole.board.widened(trails) & whole.floor))

    def study_rooms(self) -> Iterator[tuple[list[int], Study]]:
        """Yield the numbers of each room's pushes, with its study.

        Searched as one, easy rooms that merely share a doorway would multiply into a hard one. So
        boulders whose trails lie apart are tried apart first.
        """
        for room in rooms(self._whole):
            parts = [room & area for area in self._areas]
            yield from self._in_turn(room, parts) or self._in_turn(room, [room])

    def _in_turn(self, room: int, parts: list[int]) -> list[tuple[list[int], Study]]:
        """Solve each part while the room's other boulders stay put, or return no studies."""
        whole, moved, studies = self._whole, self._moved, []
        turns = [(own, part) for part in parts if (own := [n for n in moved if moved[n][0] & part])]
        turns.sort(key=lambda turn: turn[0][-1])
        standing, player = room & whole.boulders, whole.player
        for own, part in turns:
            standing, finish = standing & ~part, moved[own[-1]][1]
            puzzle = whole.covering(part & whole.switches, part & whole.boulders)._replace(
                floor=whole.floor & ~standing,
                player=player,
                finish=whole.floor if self._is_won and part == turns[-1][1] else finish,
            )
            if not (found := study_puzzle(puzzle, Budget(), _MOST_POSITIONS)):
                return []
            studies.append((own, found))
            standing, player = standing | puzzle.switches, finish
        return studies
