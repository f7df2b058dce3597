"""Playing a drafted level as its plan intends, which gives the stored solution."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from dungeon.game import Game
from dungeon.levels.plans import Unfit
from dungeon.model.actions import Action
from dungeon.model.grid import Cell
from dungeon.solver.moves.lines import WAIT, Line, Win, enemies_of
from dungeon.solver.moves.walks import Stop, Walks, make_stop
from gamerules.plumbing.budget import Budget

_LONGEST_WAIT = 20


class Visit(NamedTuple):
    """Walk to each of the cells, nearest first."""

    cells: tuple[Cell, ...]


class Await(NamedTuple):
    """Stand still until no more than so many enemies are left."""

    enemies: int


Task: TypeAlias = Visit | Await | Action


def walk_through(game: Game, tasks: Iterable[Task]) -> tuple[Action, ...]:
    """Return the actions that carry out the tasks, if the engine agrees that they win."""
    line = Line(game, Budget())
    try:
        for task in tasks:
            line = _carry_out(line, task)
    except Win as win:
        return win.actions
    raise Unfit


def _carry_out(line: Line, task: Task) -> Line:
    if isinstance(task, Visit):
        left = list(task.cells)
        while left:
            nearest = left[0]
            if len(left) > 1:
                nearest = next(filter(left.__contains__, Walks(line)), nearest)
            left.remove(nearest)
            line = _or_unfit(make_stop(line, Stop(nearest)))
    elif isinstance(task, Await):
        for _ in range(_LONGEST_WAIT):
            if len(enemies_of(line.game)) > task.enemies:
                line = _or_unfit(line.then(WAIT))
    else:
        line = _or_unfit(line.then(task))
    return line


def _or_unfit(line: Line | None) -> Line:
    if line is None:
        raise Unfit
    return line
