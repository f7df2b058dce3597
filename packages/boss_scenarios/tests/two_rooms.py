"""Worlds of two rooms, for the tests of routes."""

import attrs

from boss_scenarios import Connection, Loadout, Tech, World, builtin_data, parse_room, reach, route

TECHS = ["canDash", "canShinechargeMovement", "canShinespark", "canSkipDoorLock", "canHeatRun"]
DATA = builtin_data().with_changes(
    flags=["f_Lever", "f_DefeatedGuard"],
    techs=[*map(Tech, TECHS), Tech("canMockball", other_requires=["Morph"])],
)
NOTHING = Loadout()
ITEM = (2, 3)
SPIKES = {"spikeHits": 1}
SPARK = {"shinespark": {"frames": 10}}
CHARGE = {"canShineCharge": {"usedTiles": 40, "openEnd": 1}}
RUNNER = Loadout("SpeedBooster", techs=TECHS)


def missiles(count):
    return {"ammo": {"type": "Missile", "count": count}}


def strat(start, end, *requires, name="Go", **more):
    return {"link": [start, end], "name": name, "requires": list(requires), **more}


def room(room_id, strats, *, heated=False, right=None, item=None):
    """Return a room with doors 1 and 2, item 3 and junction 4."""
    door = {"nodeType": "door", "nodeSubType": "blue"}
    nodes = [
        {"id": 1, "name": "Left", **door, "doorOrientation": "left"},
        {"id": 2, "name": "Right", **door, "doorOrientation": "right", **(right or {})},
        {"id": 3, "name": "Item", "nodeType": "item", "nodeItem": "Varia", **(item or {})},
        {"id": 4, "name": "Junction", "nodeType": "junction"},
    ]
    head = {"id": room_id, "name": f"Room {room_id}", "roomEnvironments": [{"heated": heated}]}
    return parse_room({**head, "nodes": nodes, "obstacles": [{"id": "A"}], "strats": strats})


def pair(first, second, **options):
    """Return two rooms side by side, with Samus at the door between them."""
    rooms = [room(1, first, **options), room(2, second)]
    return World(DATA, rooms, [Connection((1, 2), (2, 1))], start=(1, 2))


def enlarged(world, size=201):
    """Return a world with so many nodes out of reach that a search puts off small trade-offs."""
    nodes = [{"id": n, "name": f"Node {n}", "nodeType": "junction"} for n in range(1, size + 1)]
    afar = parse_room({"id": 99, "name": "Afar", "nodes": nodes, "strats": []})
    return attrs.evolve(world, rooms=[*world.rooms, afar])


def gets(world, loadout=NOTHING, **options):
    found = ITEM in reach(world, loadout, **options).items
    assert found == bool(route(world, loadout, ITEM, explain=False, **options))
    return found


def names(way):
    return [step.strat for step in way.steps]


def leaves(kind, *requires, start=2, **argument):
    return strat(start, 2, *requires, exitCondition={kind: argument})


def comes(kind, *requires, **argument):
    return strat(1, 3, *requires, entranceCondition={kind: argument})
