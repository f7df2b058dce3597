"""A seed as it is written, and the world that it makes."""

import functools
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any, Literal

import attrs

from boss_scenarios.fights.overrides import Overrides, overridden
from boss_scenarios.limits import MAX_LOCATIONS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import FrozenObject, name_set, text
from boss_scenarios.model.loadout import EXPANSIONS, Loadout
from boss_scenarios.model.room import Room
from boss_scenarios.model.world import Connection, Place, World, as_connections, as_place
from boss_scenarios.routes.doors import COLOURS
from boss_scenarios.routes.goals import Where, find_goal, find_place, location_names, written_node
from gamerules import GameRulesError, LimitError, UnknownNameError
from gamerules.plumbing.documents import Faults
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.plain import plain
from gamerules.plumbing.text import show

FORMAT_VERSION = 1
VANILLA, NOTHING = "vanilla", "Nothing"
_COLOURS = Names("colour", {colour: colour for colour in COLOURS})
_ADDRESS = re.compile(r"(?:0x|\$)([0-9a-f]{1,8})", re.IGNORECASE)
_SPELLINGS = {
    "Morph": ("Morphing Ball", "Morph Ball"),
    "Bombs": ("Bomb",),
    "HiJump": ("Hi-Jump Boots",),
    "XRayScope": ("X-Ray",),
    "Grapple": ("Grapple Beam", "Grappling Beam"),
    **{beam: (f"{beam} Beam",) for beam in ("Charge", "Ice", "Wave", "Spazer", "Plasma")},
    **{suit: (f"{suit} Suit",) for suit in ("Varia", "Gravity")},
    "Missile": ("Missiles",),
    "Super": ("Super Missile", "Super Missiles", "Supers"),
    "PowerBomb": ("Power Bombs",),
    "ETank": ("Energy Tank",),
    "ReserveTank": ("Reserve",),
    NOTHING: ("No Energy",),
}
"""What spoiler logs call the items, beyond letter case and spaces."""


def _as_table(table: Mapping[Where, str]) -> Mapping[str, str]:
    if not isinstance(table, Mapping):
        raise GameRulesError(f"expected an object, got {show(table)}")
    if len(table) > MAX_LOCATIONS:
        raise LimitError(f"past the limit of {MAX_LOCATIONS:,} locations")
    faults, read = Faults(), FrozenObject()
    for where, value in table.items():
        with faults.at(key := where if isinstance(where, str) else str(as_place(where))):
            if key in read:
                raise GameRulesError("this location is given twice")
            read[key] = text(value)
    faults.raise_any()
    return read


def _as_items(items: Mapping[Where, str] | str) -> Mapping[str, str] | Literal["vanilla"]:
    is_vanilla = isinstance(items, str) and fold(items) == VANILLA
    return "vanilla" if is_vanilla else _as_table(items)  # type: ignore[arg-type]


@attrs.frozen
class Placement:
    """A randomizer's seed. Its names are looked up when it meets a world.

    >>> Placement({"Morphing Ball": "Bomb", (19, 2): "Morph"}).items
    {'Morphing Ball': 'Bomb', '19:2': 'Morph'}
    """

    items: Mapping[str, str] | Literal["vanilla"] = attrs.field(factory=dict, converter=_as_items)
    """The item at each location, or "vanilla" for the data's own."""
    doors: Mapping[str, str] = attrs.field(factory=dict, converter=_as_table, kw_only=True)
    """The colour of some doors, in place of that side's own colour and locks."""
    start: Where | None = attrs.field(default=None, kw_only=True)
    """Where Samus begins, in place of the world's start."""
    flags: frozenset[str] = attrs.field(default=(), converter=name_set, kw_only=True)
    """The game flags that are set at the start."""
    loadout: Loadout = attrs.field(default=Loadout(), kw_only=True)
    """What she begins with."""
    connections: tuple[Connection, ...] = attrs.field(
        default=(), converter=as_connections, kw_only=True
    )
    """Connections that replace those of their doors."""
    overrides: Overrides = attrs.field(default=Overrides(), kw_only=True)
    """Helpers and numerics that replace the data's own."""
    source: str = attrs.field(default="", eq=False, repr=False, kw_only=True)
    """The file, for messages."""

    def apply(self, world: World) -> World:
        """Return the world of this seed, for `reach`, `route` or a `Tracker`.

        Locations that are left out are empty, with one Python warning.
        """
        seed, given = seeded(world, self)
        for warning in left_out(world, given):
            warnings.warn(warning, stacklevel=2)
        return seed

    def to_json(self) -> dict[str, Any]:
        """Return the placement as plain JSON data, which `parse_placement` reads back."""
        fields = attrs.asdict(self, recurse=False, filter=lambda field, _: field.eq is True)
        return {"version": FORMAT_VERSION, **plain(fields)}


def seeded(world: World, placement: Placement) -> tuple[World, dict[Place, str]]:
    """Return the world of a seed, and what it gives each location that it names."""
    faults, start, data = Faults(placement.source), world.start, world.data
    given = _items(world, placement, faults)
    colours = _by_place(world, placement.doors, "door", lambda _, c: _COLOURS.find(c), faults)
    if placement.start is not None:
        with faults.at("start"):
            start = find_place(world, placement.start)
    with faults.at("flags"):
        known = Names("flag", {flag: flag for flag in (*data.flags, "all")})
        flags = Loadout(flags=map(known.find, sorted(placement.flags)))
    with faults.at("overrides"):
        data = overridden(data, placement.overrides)
    with faults.at():
        world = _rebuilt(world, data, frozenset(colours.items()), placement.connections)
    faults.raise_any()
    placed = {place: item for place, item in sorted(given.items()) if item != NOTHING}
    loadout = world.starts_with.plus(placement.loadout).plus(flags)
    return attrs.evolve(world, start=start, placed=placed, starts_with=loadout), given


def left_out(world: World, given: Mapping[Place, str]) -> list[str]:
    """Return a warning if a placement leaves out any locations."""
    if not (empty := [place for place in world.items if place not in given]):
        return []
    more = f" and {len(empty) - 1} more" if len(empty) > 1 else ""
    return [f"the placement leaves out {location_words(world)[empty[0]]}{more}: taken as empty"]


def location_words(world: World) -> dict[Place, str]:
    """Return each item node as a spoiler log names it, or else as the data does."""
    named = {place: name for name, place in location_names(world).items()}
    return {place: named.get(place) or world.describe(place) for place in world.items}


@functools.lru_cache(maxsize=4)
def item_names(data: Dataset) -> Names[str]:
    """Return the items that can be picked up, and "Nothing", by every spelling."""
    items = (*data.items, *EXPANSIONS, NOTHING)
    others = {other: item for item in items for other in _SPELLINGS.get(item, ())}
    return Names("item", others | {item: item for item in items})


def _items(world: World, placement: Placement, faults: Faults) -> dict[Place, str]:
    own = {place: world.nodes[place].node_item or NOTHING for place in world.items}
    if placement.items == "vanilla":
        return own

    def read(place: Place, item: str) -> str:
        return own[place] if fold(item) == VANILLA else item_names(world.data).find(item)

    return _by_place(world, placement.items, "item", read, faults)


def _by_place(
    world: World,
    table: Mapping[str, str],
    node_type: str,
    read: Callable[[Place, str], str],
    faults: Faults,
) -> dict[Place, str]:
    """Return a table of items or of doors by node, noting each entry that is wrong."""
    found, spelt = {}, dict[Place, str]()
    names = Names("location", location_names(world) if node_type == "item" else {})
    for written, value in table.items():
        with faults.at(f"{node_type}s", written):
            place = names.get(written) or _node(world, written, node_type)
            if world.nodes[place].node_type != node_type:
                kind = "an item" if node_type == "item" else "a door"
                raise GameRulesError(f"{world.describe(place)} is not {kind}")
            if (first := spelt.setdefault(place, written)) != written:
                raise GameRulesError(f"this location is given twice, first as {show(first)}")
            found[place] = read(place, value)
    return found


def _node(world: World, written: str, node_type: str) -> Place:
    """Return the node at an address, or the only one of its type that a name stands for."""
    nodes = [place for place, node in world.nodes.items() if node.node_type == node_type]
    if (address := _address(written)) is not None:
        nodes = [at for at in nodes if _address(world.nodes[at].node_address or "") == address]
    elif place := written_node(world, written):
        return place
    else:
        goal = find_goal(world, written, "location")
        nodes = [
            at for at in nodes if at in goal.places or (goal.whole_room and at.room in goal.rooms)
        ]
    if not nodes:
        raise UnknownNameError(f"there is no {node_type} at {show(written)}")
    if len(nodes) > 1:
        raise GameRulesError(f"{show(written)} could be {nodes[0]} or {nodes[1]}: name a node")
    return nodes[0]


def _address(written: str) -> int | None:
    found = _ADDRESS.fullmatch(written.strip())
    return int(found[1], 16) if found else None


@functools.lru_cache(maxsize=2)
def _rebuilt(
    world: World,
    data: Dataset,
    colours: frozenset[tuple[Place, str]],
    connections: tuple[Connection, ...],
) -> World:
    """Return one world for all the seeds that differ only in their items and start."""
    changed = {place.room for place, _ in colours}
    rooms = tuple(_painted(r, dict(colours)) if r.id in changed else r for r in world.rooms)
    world = attrs.evolve(world, data=data, rooms=rooms if colours else world.rooms)
    return world.reconnected(connections)


def _painted(room: Room, colours: Mapping[Place, str]) -> Room:
    nodes = (
        attrs.evolve(node, node_sub_type=colour, locks=()) if colour else node
        for node in room.nodes
        for colour in [colours.get(Place(room.id or 0, node.id))]
    )
    return attrs.evolve(room, nodes=tuple(nodes))
