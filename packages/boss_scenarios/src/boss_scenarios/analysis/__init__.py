"""The questions that logic authors ask: what is enough, how risky is it, and what helps.

>>> from boss_scenarios import Loadout
>>> print(minimum("Ridley", Loadout("Varia,Gravity,Morph"), packs=True).sets[0])
4 ETank, 30 Super
"""

from boss_scenarios.analysis.minimums import Capacities, Minimum, minimum
from boss_scenarios.analysis.risk_report import Risk
from boss_scenarios.analysis.risks import risk
from boss_scenarios.analysis.sweep_report import Saving, Sweep, SweepRow
from boss_scenarios.analysis.sweeps import sweep

__all__ = [
    "Capacities",
    "Minimum",
    "Risk",
    "Saving",
    "Sweep",
    "SweepRow",
    "minimum",
    "risk",
    "sweep",
]
