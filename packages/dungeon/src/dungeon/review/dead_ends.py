"""The moves that make a level unwinnable, among those that are one mistake off its solution."""

import contextlib
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from dungeon import events
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.grid import Cell
from dungeon.review.findings import DeadEnd
from dungeon.solver import Verdict
from dungeon.solver.toolkit import Line, Stop, Trips, is_walking, retrace, settle, stops_of
from gamerules.plumbing.budget import Budget, OutOfBudget

# Every move gets a quick look before any gets a long one.
_STEPS_A_MOVE = (600, 5_000, 40_000)


class Survey(NamedTuple):
    """`is_whole` is false if the budget ended before all the moves were even listed."""

    dead_ends: tuple[DeadEnd, ...]
    tried: int
    unsettled: int
    is_whole: bool


class _Move(NamedTuple):
    line: Line
    cell: Cell
    words: str
    # What the solution would still have done.
    rest: list[Stop]


def find_dead_ends(game: Game, solution: tuple[Action, ...], budget: Budget) -> Survey:
    moves: list[_Move] = []
    is_whole = False
    with contextlib.suppress(OutOfBudget):
        for move in _moves(Line(game, budget), solution):
            moves.append(move)
        is_whole = True
    dead_ends, open_moves = [], list(moves)
    with contextlib.suppress(OutOfBudget):
        for steps in _STEPS_A_MOVE:
            for move in list(open_moves):
                with budget.part(steps) as part:
                    answer = settle(move.line.game, part, hurried=True)
                if answer.verdict is Verdict.IMPOSSIBLE:
                    dead_ends.append(_dead_end(move, str(answer.reason)))
                if answer.verdict is not Verdict.OUT_OF_BUDGET or _recovers(move, steps):
                    open_moves.remove(move)
                budget.spend(0)
    dead_ends.sort(key=lambda each: len(each.actions))
    return Survey(tuple(dead_ends), len(moves), len(open_moves), is_whole)


def _recovers(move: _Move, steps: int) -> bool:
    """Return whether the rest of the solution still wins, which is worth asking only once."""
    return steps == _STEPS_A_MOVE[0] and retrace(move.line, move.rest) is not None


def _dead_end(move: _Move, reason: str) -> DeadEnd:
    return DeadEnd(cell=move.cell, move=move.words, reason=reason, actions=move.line.actions)


def _moves(start: Line, solution: tuple[Action, ...]) -> Iterator[_Move]:
    """Yield each move that is open at some stage of the solution, and is not part of it."""
    stops = stops_of(start, solution)
    stages, line = [start], start
    for action in solution[:-1]:
        after = line.then(action)
        assert after is not None
        if not is_walking((line := after).happened):
            stages.append(line)
    scenes = {stage.scene.key for stage in stages}
    seen: set[Hashable] = set()
    for number, stage in enumerate(stages):
        for after in filter(None, Trips(stage).choices()):
            if (named := _name(after)) and named not in seen and after.scene.key not in scenes:
                seen.add(named)
                yield _Move(after, *named, stops[number:])


def _name(line: Line) -> tuple[Cell, str] | None:
    """Return the place and the words for a line's last action, if that could be regretted."""
    x, y = line.cell
    for event in line.happened:
        match event:
            case events.Pushed():
                way = next(e.direction for e in line.happened if isinstance(e, events.Moved))
                return event.cell, f"pushing the boulder at {x},{y} {way}"
            case events.DoorOpened():
                return line.cell, f"opening the door at {x},{y} with the {event.opener.words}"
            case events.PickedUp(type=EntityType.KEY | EntityType.BOMB):
                return line.cell, f"picking up the {event.type.words} at {x},{y}"
            case events.Used():
                return line.cell, f"using the {event.type.words} at {x},{y}"
            case events.Built():
                spent = " and ".join(dict.fromkeys(kind.words for kind in event.spent))
                return line.cell, f"building the {event.type.words} from {spent}"
            case events.Bribed():
                return line.cell, f"bribing the {event.type.words} from {x},{y}"
            case events.Cleared() | events.Carried():
                return line.cell, f"stepping to {x},{y}"
    return None
