"""Warnings: what a map may do, but its author probably did not mean."""

import heapq
from collections.abc import Callable, Iterable, Iterator

from dungeon.model.catalogue import CREATURES, RECIPES, TREASURES, EntityType, until_redefined
from dungeon.model.choices import Logic
from dungeon.model.goals import Goal, walk
from dungeon.model.layout import pair_portals
from dungeon.model.maps import Map, MapWarning, Placement
from dungeon.model.wiring import trace_wires
from gamerules import Fault
from gamerules.plumbing.documents import Faults
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, AnyOf, Counts, Has, outcomes

Place = tuple[str | int, ...]
# The number of an entity and what is wrong with it, in order of number.
_Troubles = Iterator[tuple[int, str]]

_MOST_WARNINGS = 100


class Warnings(Faults):
    """Like faults, but too many of them only ends the list.

    `ignored` has, once each and in order, what the reader passes over without a warning.
    """

    def __init__(self) -> None:
        super().__init__()
        self.ignored: dict[str, None] = {}

    def ignore(self, part: str) -> None:
        if len(self.ignored) < _MOST_WARNINGS:
            self.ignored[part] = None

    def extend(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if len(self.found) < _MOST_WARNINGS:
                self.found.append(fault)
            elif len(self.found) == _MOST_WARNINGS:
                self.found.append(Fault(f"only the first {_MOST_WARNINGS} warnings are listed"))

    def all(self) -> tuple[MapWarning, ...]:
        return tuple(
            each if isinstance(each, MapWarning) else MapWarning(each.message, each.path)
            for each in self.found
        )


def warnings_of(level: Map) -> tuple[MapWarning, ...]:
    """Return the warnings about a map that was not read from a file. They have no place."""
    notes = Warnings()
    advise(level, notes, lambda _: (), ())
    return notes.all()


def advise(
    level: Map, notes: Warnings, place_of: Callable[[int], Place], goal_place: Place
) -> None:
    """Add the warnings that do not depend on how the map was written down."""
    wall = EntityType.WALL
    walls = {each.cell for each in level.entities if each.type is wall}
    others = {n: each for n, each in enumerate(level.entities) if each.type is not wall}
    in_walls = ((n, "shares its cell with a wall") for n, e in others.items() if e.cell in walls)
    troubles = (in_walls, _lone_portals(others), _lone_locks(others), _unfed_devices(others))
    for number, trouble in heapq.merge(*troubles):
        each = others[number]
        notes.extend([MapWarning(f"the {each.type} {trouble}", place_of(number), (each.cell,))])
    if level.goal is not None:
        _advise_on_goal(level.goal, {each.type for each in others.values()}, notes, goal_place)


def _lone_portals(placements: dict[int, Placement]) -> _Troubles:
    paired = pair_portals(placements)
    for number, each in placements.items():
        if each.type is EntityType.PORTAL and number not in paired:
            colour = "no colour" if each.colour is None else f"the colour {show(each.colour)}"
            yield number, f"with {colour} has no partner, so it is floor"


def _lone_locks(placements: dict[int, Placement]) -> _Troubles:
    """Yield the doors that nothing on the map opens, and the keys that are good for nothing."""
    kinds = Counts(each.type for each in placements.values())
    locks = {(each.type, each.key) for each in placements.values() if each.key is not None}
    for number, each in placements.items():
        if each.type is EntityType.DOOR and not kinds["sun_stone"]:
            if each.key is None:
                yield number, 'has no number, so no key opens it: give it one, as in "door key=1"'
            elif (EntityType.KEY, each.key) not in locks:
                yield number, f"numbered {each.key} has no key, so it stays locked"
        elif each.type is EntityType.KEY and (EntityType.DOOR, each.key) not in locks:
            if each.key is not None:
                yield number, f"numbered {each.key} has no door"
            elif not _builds_with_a_key(kinds):
                yield number, 'has no number, so it opens no door: give it one, as in "key key=1"'


@until_redefined
def _builds_with_a_key(items: Counts) -> bool:
    ends = (left for recipe in RECIPES.values() for left in outcomes(recipe, items))
    return any(left["key"] < items["key"] for left in ends)


def _unfed_devices(placements: dict[int, Placement]) -> _Troubles:
    switches = {n: each.cell for n, each in placements.items() if each.type is EntityType.SWITCH}
    wires = {each.cell for each in placements.values() if each.type is EntityType.WIRE}
    wiring = trace_wires(wires, switches)
    for number, each in placements.items():
        is_device = each.logic or each.type in (EntityType.LIGHT_BULB, EntityType.SWITCH_DOOR)
        # A bomb can be carried to a switch, and a lone `not` switch is a source of power.
        is_portable = each.type is EntityType.BOMB and switches
        if not is_device or is_portable or (number in switches and each.logic is Logic.NOT):
            continue
        feeders = len(wiring.some_feeders(each.cell, 3) - {number})
        if not feeders:
            yield number, "has nothing that feeds it: no switch is beside it or wired to it"
        elif feeders == 1 and each.logic in (Logic.AND, Logic.CO_AND) and each.type != "light_bulb":
            yield (
                number,
                f'has the logic "{each.logic}", which needs two switches, but one feeds it',
            )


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
