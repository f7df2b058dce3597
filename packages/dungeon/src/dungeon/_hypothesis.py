"""The `hypothesis` entry point."""

from dungeon import Game, Map, Rules
from gamerules.plumbing.registration import register_strategies


def register() -> None:
    register_strategies("dungeon.strategies", {Game: "games", Map: "maps", Rules: "rule_sets"})
