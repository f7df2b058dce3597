"""Exact answers at scale: many matches, counters, the metagame, balance and patches.

A search takes its `size` and `settings` from the roster's game unless they are given, and keeps to
its budget.

The functions share these options, none of which changes a result:

- `fast`: use the Numba kernel. Without the extra `fast`, the readable engine runs, with a warning.
  `meta` and `tune` always use the kernel.
- `executor`: any `concurrent.futures` executor. Without one, the kernel runs on every core.
- `chunk_size`: the most matches in one piece of work.
- `progress`: called with the work done and the total, after each piece.
"""

from minicon_sim.analysis.balancing.comparison import Comparison
from minicon_sim.analysis.balancing.report import BalanceReport, Standing
from minicon_sim.analysis.balancing.study import balance, compare
from minicon_sim.analysis.bulk import LoggedOutcome, play_logged, play_many
from minicon_sim.analysis.countering.report import Candidate, CounterReport
from minicon_sim.analysis.countering.search import counter
from minicon_sim.analysis.lineup_rules import AtMost, Includes, LineupRule
from minicon_sim.analysis.metagame.report import BestPlay, MetaReport, MetaStatus, Reply, Share
from minicon_sim.analysis.metagame.solving import meta
from minicon_sim.analysis.tuning.goals import Goal, GoalStatus
from minicon_sim.analysis.tuning.levers import Edit, Lever, Stat
from minicon_sim.analysis.tuning.patch import Patch
from minicon_sim.analysis.tuning.proposing import tune
from minicon_sim.analysis.verdicts import Verdict
from minicon_sim.engines.running import Progress

__all__ = [
    "AtMost",
    "BalanceReport",
    "BestPlay",
    "Candidate",
    "Comparison",
    "CounterReport",
    "Edit",
    "Goal",
    "GoalStatus",
    "Includes",
    "Lever",
    "LineupRule",
    "LoggedOutcome",
    "MetaReport",
    "MetaStatus",
    "Patch",
    "Progress",
    "Reply",
    "Share",
    "Standing",
    "Stat",
    "Verdict",
    "balance",
    "compare",
    "counter",
    "meta",
    "play_logged",
    "play_many",
    "tune",
]
