"""A quick first try at a win: make the nearest trip that gets somewhere, and back up if stuck.

It has no feel for timing or luck, so when it fails that proves nothing.
"""

from dungeon.game import Game
from dungeon.model.catalogue import GEAR, EntityType
from dungeon.solver.moves.lines import Attempt, Line, enemies_of
from dungeon.solver.moves.trips import Trips
from gamerules.plumbing.budget import Budget

# The positions for one boulder puzzle, and the steps for a whole try for each of those.
_PATIENCE = 3000
_STEPS_A_POSITION = 10


def greedy(game: Game, budget: Budget, memory: int, patience: int = _PATIENCE) -> Attempt:
    hunts, start = ":enemies" in game.goals, Line(game, budget)
    tried, seen = [Trips(start, patience, memory)], set[tuple[int, int]]()
    stack, spent = [(tried[0].direct(), _progress(start, hunts))], 0.0
    while stack and spent < _STEPS_A_POSITION * patience:
        (trips, least), before = stack[-1], budget.spent
        if (line := next(trips, start)) is start:
            stack.pop()
        elif (
            line and (got := _progress(line, hunts)) >= least and (line.scene.key, got) not in seen
        ):
            seen.add((line.scene.key, got))
            tried.append(Trips(line, patience, memory))
            # A trip that gains nothing, as past a boulder, must lead to one that does.
            stack.append((tried[-1].direct(), got + (got == least)))
        spent += budget.spent - before
        yield
    if any(trips.gave_up for trips in tried):
        yield from greedy(game, budget, memory, 8 * patience)
    return None


def _progress(line: Line, hunts: bool) -> int:
    """Return a score that rises as things are gathered, and further as they are put to use."""
    game, scene, terrain = line.game, line.scene, line.scene.terrain
    held = sum([9 if item.type in GEAR else 2 for item in game.inventory])
    pressed = len(terrain.boulders & scene.cells(EntityType.SWITCH))
    laid = sum([bomb.placed for bomb in scene.of(EntityType.BOMB)])
    left = len(terrain.obstacles - terrain.boulders) + (hunts and len(enemies_of(game)))
    return held + pressed + 3 * laid + 5 * (len(game.razed_walls) - left)
