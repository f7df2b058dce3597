"""Playing a map many times by one policy, to see how hard it is and what kills the player."""

from dungeon.playtest.planner import Planner
from dungeon.playtest.playing import playtest
from dungeon.playtest.policies import Policy, greedy_policy, random_policy
from dungeon.playtest.report import Death, Report

__all__ = ["Death", "Planner", "Policy", "Report", "greedy_policy", "playtest", "random_policy"]
