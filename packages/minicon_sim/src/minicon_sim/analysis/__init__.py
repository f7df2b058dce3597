"""Exact answers at scale: many matches, the best counter to a lineup, and a roster's balance.

Every function takes the same four options, none of which changes its result:

- `fast`: use the Numba kernel. Without the extra `fast`, the readable engine runs, with a warning.
- `executor`: any `concurrent.futures` executor. Without one, the kernel runs on every core.
- `chunk_size`: the most matches in one piece of work.
- `progress`: called with the work done and the total, after each piece.
"""

from minicon_sim.analysis.balance_report import BalanceReport, Comparison, Standing
from minicon_sim.analysis.balancing import balance, compare
from minicon_sim.analysis.bulk import play_many
from minicon_sim.analysis.countering import Candidate, CounterReport, counter
from minicon_sim.analysis.engines.running import Progress
from minicon_sim.analysis.lineup_rules import AtMost, Includes, LineupRule
from minicon_sim.analysis.verdicts import Verdict

__all__ = [
    "AtMost",
    "BalanceReport",
    "Candidate",
    "Comparison",
    "CounterReport",
    "Includes",
    "LineupRule",
    "Progress",
    "Standing",
    "Verdict",
    "balance",
    "compare",
    "counter",
    "play_many",
]
