"""All that the rest of the package may use of the solver, beside what users may."""

# It has no `__all__`, since that would make it public.
# mypy: implicit-reexport
# ruff: noqa: F401
from dungeon.solver.moves.lines import STEPS, Line, Win, enemies_of, spawns
from dungeon.solver.moves.pushes import Puzzle, puzzle_around, rooms
from dungeon.solver.moves.trips import Trips
from dungeon.solver.moves.walks import Stop, Walks, is_walking, retrace, stops_of
from dungeon.solver.proofs.exhaustion import WithoutCreatures, every_line
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.search.best_first import BestFirst
from dungeon.solver.search.boulders import search_pushes
from dungeon.solver.search.greedy import quick_win
from dungeon.solver.solving import budget_for, is_sokoban, settle
