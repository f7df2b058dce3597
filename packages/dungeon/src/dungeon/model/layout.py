"""What every game on a map needs of it, worked out once and kept apart from the frozen map."""

import functools
import weakref

from dungeon.model.catalogue import CREATURES, TIME_MACHINES, EntityType
from dungeon.model.choices import Logic
from dungeon.model.entities import Entity
from dungeon.model.goals import added_in
from dungeon.model.grid import Cell
from dungeon.model.maps import Map, Placement
from dungeon.model.scenery import Scenery, lay_out
from dungeon.model.terrain import Walls


class Layout:
    """A map's entities, sorted for play. An entity's id is its index."""

    def __init__(self, level: Map) -> None:
        self._placements = level.entities
        wall = EntityType.WALL
        others = {n: each for n, each in enumerate(level.entities) if each.type is not wall}
        partners = pair_portals(others)
        fixed: list[Entity] = []
        self.creatures: list[tuple[int, Placement]] = []
        for number, each in others.items():
            if each.type is EntityType.PLAYER:
                self.player_id, self.entry = number, each.cell
            elif each.type in CREATURES:
                self.creatures.append((number, each))
            else:
                fixed.append(_entity(number, each, partners.get(number)))
        built = frozenset([each.cell for each in level.entities if each.type is wall])
        self.scenery: Scenery = lay_out(Walls(level.width, level.height, built), fixed)
        self.types = frozenset([each.type for each in others.values()])
        self.has_time_travel = not self.types.isdisjoint(TIME_MACHINES)
        self.has_co_and = any(entity.logic is Logic.CO_AND for entity in fixed)
        self.added_goals = added_in(level.goal)
        # Kept here by the rules: the scenery once loaded, and the goal's verdict on each of the
        # ways that its facts have fallen.
        self.loaded: Scenery | None = None
        self.verdicts: dict[tuple[bool, ...], bool] = {}
        self.goal_strings: dict[tuple[bool, ...], str] = {}

    @functools.cached_property
    def walls(self) -> tuple[Entity, ...]:
        wall = EntityType.WALL
        return tuple(
            Entity(number, wall, each.cell)
            for number, each in enumerate(self._placements)
            if each.type is wall
        )

    @functools.cached_property
    def walls_by_cell(self) -> dict[Cell, list[Entity]]:
        stacks: dict[Cell, list[Entity]] = {}
        for wall in self.walls:
            stacks.setdefault(wall.cell, []).append(wall)
        return stacks


# By the map's identity, since hashing a map costs as much as a walk over it.
_LAYOUTS: dict[int, Layout] = {}


def layout_of(level: Map) -> Layout:
    """Return the layout that all games on a map share. It lives as long as the map does."""
    if (layout := _LAYOUTS.get(id(level))) is None:
        layout = _LAYOUTS[id(level)] = Layout(level)
        weakref.finalize(level, _LAYOUTS.pop, id(level), None)
    return layout


def pair_portals(placements: dict[int, Placement]) -> dict[int, int]:
    """Return each paired portal's partner: first with second of a colour, third with fourth."""
    partners: dict[int, int] = {}
    waiting: dict[str | None, int] = {}
    for number, each in placements.items():
        if each.type is EntityType.PORTAL:
            colour = _folded(each.colour)
            if colour in waiting:
                other = waiting.pop(colour)
                partners[number], partners[other] = other, number
            else:
                waiting[colour] = number
    return partners


def _folded(colour: str | None) -> str | None:
    return None if colour is None else colour.casefold()


def _entity(number: int, each: Placement, partner: int | None) -> Entity:
    return Entity(
        number,
        each.type,
        each.cell,
        key=each.key,
        colour=_folded(each.colour),
        movement_factor=each.movement_factor,
        logic=each.logic,
        partner=partner,
    )
