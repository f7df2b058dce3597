"""The strategies for small worlds, and for seeds of any world."""

import functools
from collections.abc import Iterable
from typing import Any

from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_LOCATIONS
from boss_scenarios.model.dataset import Dataset, Tech
from boss_scenarios.model.room import DoorCondition, Lock, Node, Notable, Room, Strat
from boss_scenarios.model.world import Connection, World
from boss_scenarios.routes.doors import COLOURS
from boss_scenarios.seeds.placement import NOTHING, Placement, item_names
from boss_scenarios.strategies.fights import check_range
from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-boss-scenarios", "testing", "boss_scenarios.strategies"):
    from hypothesis import strategies as st

_LEFT, _RIGHT, _ITEM, _JUNCTION = _NODES = (1, 2, 3, 4)
_FLAGS = ("f_SwitchThrown", "f_DefeatedGuard")
_ELEMENTS: tuple[object, ...] = (
    *("Morph", "HiJump", "canWallJump", *_FLAGS),
    {"spikeHits": 1},
    {"heatFrames": 120},
    {"ammo": {"type": "Missile", "count": 3}},
    {"ammo": {"type": "Super", "count": 1}},
    {"refill": ["Energy"]},
    {"refill": ["Missile"]},
    {"notable": "Trick"},
    {"obstaclesCleared": ["A"]},
    {"obstaclesNotCleared": ["A"]},
)


def worlds(*, max_rooms: int = 4, max_strats: int = 8) -> st.SearchStrategy[World]:
    """Draw rings of rooms with coloured doors, locks, flags, obstacles, runways and an item each.

    Draw their loadouts with `loadouts(data=world.data)`. No requirement asks for the lack of an
    item or a flag. They shrink towards one room that is free to cross.
    """
    check_range("max_rooms", max_rooms, 1, 50)
    check_range("max_strats", max_strats, 0, 100)

    @st.composite
    def drawn(draw: st.DrawFn) -> World:
        parts = draw(st.lists(_room_parts(max_strats), min_size=1, max_size=max_rooms))
        rooms = [
            Room(f"Room {n}", strats, id=n, area=f"Area {1 + n // 3}", nodes=nodes, **_CONTENTS)
            for n, (nodes, strats) in enumerate(parts, start=1)
        ]
        connections = [
            Connection((n, _RIGHT), (n % len(rooms) + 1, _LEFT), one_way=draw(_seldom()))
            for n in range(1, len(rooms) + 1)
        ]
        return World(_data(), rooms, connections, start=(1, _LEFT))

    return drawn()


def placements(
    world: World, *, items: Iterable[str] | None = None, max_doors: int = 2
) -> st.SearchStrategy[Placement]:
    """Draw seeds of a world, which need not be finishable, with a few doors recoloured.

    Each location holds one of `items`, or else the data's own items are shuffled. They shrink
    towards the first of `items` everywhere, or the unmodified game.
    """
    check_range("max_doors", max_doors, 0, MAX_LOCATIONS)
    places, own = world.items, [world.nodes[at].node_item or NOTHING for at in world.items]
    contents = st.permutations(own)
    if items is not None:
        names = [item_names(world.data).find(item) for item in items]
        contents = st.lists(st.sampled_from(names), min_size=len(places), max_size=len(places))
    doors = [at for at, node in world.nodes.items() if node.node_type == "door"]
    colours = st.dictionaries(st.sampled_from(doors), st.sampled_from(COLOURS), max_size=max_doors)
    return st.builds(
        Placement,
        contents.map(lambda drawn: dict(zip(places, drawn, strict=True))),
        doors=colours if doors else st.just({}),
    )


_CONTENTS: dict[str, Any] = {"obstacles": ("A",), "notables": (Notable(name="Trick", id=1),)}


@functools.cache
def _data() -> Dataset:
    return builtin_data().with_changes(
        flags=_FLAGS,
        techs=[Tech("canDash"), Tech("canWallJump"), Tech("canMockball", other_requires=["Morph"])],
        helpers={"h_usePowerBomb": ["Morph", {"ammo": {"type": "PowerBomb", "count": 1}}]},
    )


@st.composite
def _room_parts(draw: st.DrawFn, max_strats: int) -> tuple[tuple[Node, ...], tuple[Strat, ...]]:
    colours = st.sampled_from(["blue", "blue", "blue", "red", "green", "yellow"])
    doors = (
        Node(
            id=node,
            name=f"{side.title()} Door",
            node_type="door",
            node_sub_type=draw(colours),
            door_orientation=side,
            locks=draw(_locks()),
        )
        for node, side in ((_LEFT, "left"), (_RIGHT, "right"))
    )
    item = Node(id=_ITEM, name="Item", node_type="item", locks=draw(_locks()))
    nodes = (*doors, item, Node(id=_JUNCTION, name="Junction"))
    # A way through every room keeps most of the world in play.
    fields = [draw(_strat_fields(st.just(link))) for link in ((_LEFT, _RIGHT), (_RIGHT, _ITEM))]
    links = st.tuples(st.sampled_from(_NODES), st.sampled_from(_NODES))
    fields += draw(st.lists(_strat_fields(links, crossing=True), max_size=max_strats))
    return nodes, tuple(Strat(f"Strat {n}", id=n, **each) for n, each in enumerate(fields, start=1))


@st.composite
def _strat_fields(
    draw: st.DrawFn, links: st.SearchStrategy[tuple[int, int]], *, crossing: bool = False
) -> dict[str, Any]:
    start, end = link = draw(links)
    fields: dict[str, Any] = {"link": link, "requires": draw(_requires())}
    if draw(_seldom()):
        fields["clears_obstacles"] = ("A",)
    if draw(_seldom()):
        fields["sets_flags"] = (draw(st.sampled_from(_FLAGS)),)
    tiles = st.sampled_from([3, 6, 12])
    if crossing and start in (_LEFT, _RIGHT) and draw(st.booleans()):
        running = {"minTiles": draw(tiles), "speedBooster": "any"}
        fields["entrance_condition"] = DoorCondition("comeInRunning", running)
    if crossing and end in (_LEFT, _RIGHT) and draw(st.booleans()):
        runway = {"length": draw(tiles), "openEnd": 1}
        fields["exit_condition"] = DoorCondition("leaveWithRunway", runway)
    return fields


@st.composite
def _locks(draw: st.DrawFn) -> tuple[Lock, ...]:
    if not draw(_seldom()):
        return ()
    return (Lock(lock_type="killEnemies", unlock_strats=(Strat("Open", draw(_requires())),)),)


def _requires() -> st.SearchStrategy[list[object]]:
    elements = st.sampled_from(_ELEMENTS)
    either = st.fixed_dictionaries({"or": st.lists(elements, min_size=2, max_size=2)})
    return st.lists(elements | either, max_size=2)


def _seldom() -> st.SearchStrategy[bool]:
    return st.integers(0, 4).map(lambda roll: roll == 4)
