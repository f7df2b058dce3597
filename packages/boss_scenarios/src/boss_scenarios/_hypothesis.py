"""The `hypothesis` entry point."""

from boss_scenarios import Dataset, Drops, Enemy, Loadout, Scenario, Settings, State, Weapon
from gamerules.plumbing.registration import register_strategies


def register() -> None:
    functions = {
        Dataset: "datasets",
        Drops: "drop_tables",
        Enemy: "bosses",
        Loadout: "loadouts",
        Scenario: "scenarios",
        Settings: "fight_settings",
        State: "states",
        Weapon: "weapons",
    }
    register_strategies("boss_scenarios.strategies", functions)
