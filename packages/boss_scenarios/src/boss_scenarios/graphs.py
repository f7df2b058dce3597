"""The rooms that are reached, or those of a route, as an SVG graph grouped by area."""

from boss_scenarios.pictures.rooms import room_graph, save_room_graph

__all__ = ["room_graph", "save_room_graph"]
