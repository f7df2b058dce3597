"""What a designer should know about a map: how it is won, what can be skipped, and what goes wrong.

>>> from dungeon import parse_map
>>> found = review(parse_map("goal: exit\\nmap: @P#PE"))
>>> print(found.mechanisms[0])
portals: needed (without its portals the level cannot be won)
"""

from dungeon.review.findings import DeadEnd, MechanismCheck, Need
from dungeon.review.going_back import Winnable, last_winnable
from dungeon.review.report import Review
from dungeon.review.reviewing import review

__all__ = ["DeadEnd", "MechanismCheck", "Need", "Review", "Winnable", "last_winnable", "review"]
