"""Hypothesis strategies for loadouts, scenarios, data sets and small worlds (extra `testing`).

Everything drawn is valid with the built-in data, or with the `data` that is given.
"""

from boss_scenarios.strategies.fights import (
    bosses,
    datasets,
    drop_tables,
    fight_settings,
    loadouts,
    scenarios,
    states,
    weapons,
)
from boss_scenarios.strategies.rooms import placements, worlds

__all__ = [
    "bosses",
    "datasets",
    "drop_tables",
    "fight_settings",
    "loadouts",
    "placements",
    "scenarios",
    "states",
    "weapons",
    "worlds",
]
