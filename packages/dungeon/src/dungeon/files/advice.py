"""Warnings: what a map may do, but its author probably did not mean."""

from collections.abc import Callable, Iterable

from dungeon.model.catalogue import CREATURES, TREASURES, EntityType
from dungeon.model.goals import Goal, walk
from dungeon.model.layout import pair_portals
from dungeon.model.maps import Map
from gamerules import Fault
from gamerules.plumbing.documents import Faults
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, AnyOf, Has

Place = tuple[str | int, ...]

_MOST_WARNINGS = 100


class Warnings(Faults):
    """Like faults, but too many of them only ends the list."""

    def extend(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if len(self.found) < _MOST_WARNINGS:
                self.found.append(fault)
            elif len(self.found) == _MOST_WARNINGS:
                self.found.append(Fault(f"only the first {_MOST_WARNINGS} warnings are listed"))


def advise(
    level: Map, notes: Warnings, place_of: Callable[[int], Place], goal_place: Place
) -> None:
    """Add the warnings that do not depend on how the map was written down."""
    wall = EntityType.WALL
    walls = {each.cell for each in level.entities if each.type is wall}
    others = {n: each for n, each in enumerate(level.entities) if each.type is not wall}
    paired = pair_portals(others)
    for number, each in others.items():
        if each.cell in walls:
            notes.add(f"the {each.type} shares its cell with a wall", *place_of(number))
        if each.type is EntityType.PORTAL and number not in paired:
            colour = "no colour" if each.colour is None else f"the colour {show(each.colour)}"
            notes.add(f"the portal with {colour} has no partner, so it is floor", *place_of(number))
    if level.goal is not None:
        _advise_on_goal(level.goal, {each.type for each in others.values()}, notes, goal_place)


def _advise_on_goal(goal: Goal, present: set[EntityType], notes: Warnings, place: Place) -> None:
    parts = list(walk(goal))
    vacuous = "so it is met from the start"
    needed: dict[str, tuple[Iterable[str], str]] = {
        "exit": (["exit"], "there is no exit, so it can never be met"),
        "enemies": (
            [*CREATURES, "zombie_toast_spawner"],
            f"there is no creature or spawner, {vacuous}",
        ),
        "boulders": (["switch"], f"there is no switch, {vacuous}"),
        "treasure": (TREASURES, f"there is no treasure, {vacuous}"),
    }
    for name, (types, trouble) in needed.items():
        if Has(name) in parts and present.isdisjoint(types):
            notes.add(f'the goal asks for "{name}", but {trouble}', *place)
    if any(isinstance(part, AllOf | AnyOf) and not part.parts for part in parts):
        notes.add("a group has no subgoals: an empty AND is always met, an empty OR never", *place)
