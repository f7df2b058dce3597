"""SVG pictures of the rooms that are reached, of a route, and of a seed."""

from boss_scenarios.pictures.rooms import room_graph, save_room_graph
from boss_scenarios.pictures.seeds import save_seed_graph, seed_graph

__all__ = ["room_graph", "save_room_graph", "save_seed_graph", "seed_graph"]
