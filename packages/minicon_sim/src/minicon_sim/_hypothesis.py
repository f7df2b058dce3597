"""The `hypothesis` entry point."""

from gamerules.plumbing.registration import register_strategies
from minicon_sim import Battle, Match, Minicon, Perk, Player, Roster, Settings


def register() -> None:
    strategies = {
        Battle: "battles",
        Match: "matches",
        Minicon: "minicons",
        Perk: "perks",
        Player: "players",
        Roster: "rosters",
        Settings: "match_settings",
    }
    register_strategies("minicon_sim.strategies", strategies)
