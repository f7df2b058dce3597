"""The `hypothesis` entry point."""

from boss_scenarios import Dataset, Drops, Enemy, Loadout, Scenario, Settings, State, Weapon, World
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
        World: "worlds",
    }
    register_strategies("boss_scenarios.strategies", functions)
