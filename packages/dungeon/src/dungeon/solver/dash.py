"""A quick first try at a win: do the nearest thing that gets somewhere, and back up if stuck.

It wins most levels of locks and keys at a small part of the cost of the full search. It has no
feel for timing or luck, so when it fails that proves nothing.
"""

from collections.abc import Generator, Hashable, Iterator

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import GEAR, EntityType
from dungeon.model.grid import around
from dungeon.solver.board import Board
from dungeon.solver.errands import Errands
from dungeon.solver.itineraries import without_detours
from dungeon.solver.lines import Line, Win
from dungeon.solver.scene import enemies_of
from gamerules.plumbing.budget import Budget

_PATIENCE = 12_000


def quick_win(game: Game, budget: Budget) -> tuple[Action, ...]:
    """Return the dash's win without its detours, or no actions if it finds none."""
    attempt = dash(game, Board(game, budget), budget)
    try:
        while True:
            next(attempt)
    except StopIteration as end:
        found: tuple[Action, ...] = end.value
    return found and min([found, *without_detours(Line(game, budget), found)], key=len)


def dash(game: Game, board: Board, budget: Budget) -> Generator[None, None, tuple[Action, ...]]:
    """Return the actions of a win, or none. It yields after each errand to let others work."""
    hunts, covers = ":enemies" in game.goals, ":boulders" in game.goals
    errands = Errands(board, budget, hunts=hunts)
    seen: set[Hashable] = set()

    def onward(line: Line, progress: int) -> Iterator[tuple[Line, int] | None]:
        for after in errands.direct_from(line, covers=covers):
            if after is None:
                yield None
                continue
            enemies = len(enemies_of(after.game)) if hunts else 0
            reached = _progress(after, covers=covers) - 5 * enemies
            is_new = reached > progress and (after.scene.key, enemies) not in seen
            if is_new:
                seen.add((after.scene.key, enemies))
            yield (after, reached) if is_new else None

    start = Line(game, budget)
    stack = [onward(start, _progress(start, covers=covers) - 5 * hunts * len(enemies_of(game)))]
    spent = 0.0
    while stack and spent < _PATIENCE:
        before = budget.spent
        try:
            if further := next(stack[-1]):
                stack.append(onward(*further))
        except StopIteration:
            stack.pop()
        except Win as win:
            return win.actions
        spent += budget.spent - before
        yield
    return ()


def _progress(line: Line, *, covers: bool) -> int:
    """Return a score that rises as things are gathered, and further as they are put to use."""
    game, scene = line.game, line.scene
    held = sum([9 if item.type in GEAR else 2 for item in game.inventory])
    shut = len(scene.blocked) - len(scene.boulders)
    # A switch that works nothing is best left for a bomb, unless the goal wants it covered.
    wired = set(scene.cells(EntityType.WIRE, EntityType.SWITCH_DOOR))
    pressed = [each.cell for each in scene.of(EntityType.SWITCH) if each.on]
    useful = sum([covers or not wired.isdisjoint(around(cell)) for cell in pressed])
    laid = sum([bomb.placed for bomb in scene.of(EntityType.BOMB)])
    return held + useful + 3 * laid + 5 * (len(game.razed_walls) - shut)
