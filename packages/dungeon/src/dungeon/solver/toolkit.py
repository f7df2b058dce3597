"""All that the rest of the package may use of the solver, beside what users may."""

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

# To play a game on, to search it, and to solve its boulder puzzles.
__all__ = ["STEPS", "Line", "Stop", "Trips", "Walks", "Win", "is_walking", "retrace", "stops_of"]
__all__ += ["BestFirst", "GoalCheck", "WithoutCreatures", "budget_for", "every_line", "settle"]
__all__ += ["enemies_of", "quick_win", "spawns"]
__all__ += ["Puzzle", "is_sokoban", "puzzle_around", "rooms", "search_pushes"]
