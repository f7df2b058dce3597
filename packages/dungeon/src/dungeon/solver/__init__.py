"""Whether a game can be won, and how.

>>> print(solve(Game(parse_map("goal: exit\\nmap: @.E"), seed=0)))
solved in 2 actions: right,right
"""

from dungeon.solver.solving import Solution, Verdict, solve

__all__ = ["Solution", "Verdict", "solve"]
