"""A quick first try at a win: make the nearest trip that gets somewhere, and back up if stuck.

It has no feel for timing or luck, so when it fails that proves nothing.
"""

from dungeon.events import Bribed, Exploded, Pushed, Used
from dungeon.model.catalogue import GEAR, EntityType
from dungeon.solver.moves.lines import Actions, Attempt, Line, Win, enemies_of
from dungeon.solver.moves.trips import Trips
from dungeon.solver.moves.walks import without_detours
from dungeon.solver.proofs.goal_check import GoalCheck
from gamerules.plumbing.budget import Budget, OutOfBudget

# The positions for one boulder puzzle, and the steps for a whole try for each of those.
_PATIENCE = 3000
_STEPS_A_POSITION = 10


def quick_win(start: Line) -> Actions:
    """Return this search's win without its detours, or no actions."""
    try:
        any(greedy(start, 2**28))
    except Win as win:
        plainer = without_detours(Line(start.game, Budget()), win.actions)
        return min([win.actions, *plainer], key=len)
    except OutOfBudget:
        pass
    return ()


def greedy(start: Line, memory: int, patience: int = _PATIENCE) -> Attempt:
    hunts, budget = ":enemies" in start.game.goals, start.budget
    trips, seen, gave_up, spent = Trips(start, patience, memory), set[object](), False, 0.0
    stack = [(trips, trips.direct(), _progress(start, hunts))]
    while stack and spent < _STEPS_A_POSITION * patience:
        (trips, ends, least), before = stack[-1], budget.spent
        line, gave_up = next(ends, start), gave_up or trips.gave_up
        if line is start:
            stack.pop()
        elif line and (got := _progress(line, hunts)) + _leeway(line) > least:
            is_risky = line.saw(Used, Bribed, Exploded)
            is_wasted = is_risky and GoalCheck(line.game, budget).why_impossible()
            key = line.scene.key, got, line.saw(Pushed) and line.cell
            if not is_wasted and key not in seen:
                seen.add(key)
                trips = Trips(line, patience, memory)
                # After a trip that gained nothing, the next has to.
                stack.append((trips, trips.direct(), got + (got == least)))
        spent += budget.spent - before
        yield
    if gave_up:
        yield from greedy(start, memory, 8 * patience)
    return None


def _leeway(line: Line) -> int:
    """A push may gain nothing, to get past a boulder, or bare a switch, to lay a bomb by it."""
    return line.saw(Pushed) * (1 + any(item.type == "bomb" for item in line.game.inventory))


def _progress(line: Line, hunts: bool) -> int:
    """Return a score that rises as things are gathered, and further as they are put to use."""
    game, scene, terrain = line.game, line.scene, line.scene.terrain
    held = sum([9 if item.type in GEAR else 2 for item in game.inventory])
    pressed = len(terrain.boulders & scene.cells(EntityType.SWITCH))
    laid = sum([bomb.placed for bomb in scene.of(EntityType.BOMB)])
    left = len(terrain.obstacles - terrain.boulders) + (hunts and len(enemies_of(game)))
    return held + pressed + 3 * laid + 5 * (len(game.razed_walls) - left)
