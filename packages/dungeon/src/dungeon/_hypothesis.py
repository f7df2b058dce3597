"""The `hypothesis` entry point."""

from dungeon import EntityType, Game, Map, Rules
from gamerules.plumbing.registration import register_strategies


def register() -> None:
    drawn_by = {Game: "games", Map: "maps", Rules: "rule_sets", EntityType: "_entity_types"}
    register_strategies("dungeon.strategies", drawn_by)
