"""Coloured doors and locks, and what a route gains by opening them."""

from typing import NamedTuple

from boss_scenarios.model.fields import Requires, as_requires
from boss_scenarios.model.room import Lock, Node, Strat
from boss_scenarios.model.world import Place, World
from gamerules.plumbing.names import suggestion
from gamerules.plumbing.text import show

_OPENED_BY = {
    "red": ("missiles", "super"),
    "green": ("super",),
    "yellow": ("powerbomb",),
    "eye": ("gadoraMissiles", "gadoraSuper"),
}
BEAMS = {beam.lower(): beam for beam in ("Charge", "Ice", "Wave", "Spazer", "Plasma")}
"""The beam that she must hold to pass a door of each of these colours."""
COLOURS = ("blue", "red", "green", "yellow", *BEAMS)
"""Those that a placement can give a door."""
DOOR_KINDS = (
    *("", *COLOURS, "eye", "gray"),
    *("elevator", "doorway", "passage", "vertical", "sandpit", "closedWall"),
)
_ANY_AMMO = ("missiles", "super", "powerbomb")
_USUAL_COST: dict[str, object] = {
    "missiles": {"ammo": {"type": "Missile", "count": 5}},
    "super": {"ammo": {"type": "Super", "count": 1}},
    "powerbomb": "h_usePowerBomb",
    "gadoraMissiles": {"ammo": {"type": "Missile", "count": 3}},
    "gadoraSuper": {"ammo": {"type": "Super", "count": 1}},
}


class Unlock(NamedTuple):
    """The opening of one of a node's locks, or with no `lock` of its coloured shell."""

    place: Place
    lock: int | None = None


def is_unknown_colour(node: Node) -> bool:
    """Return whether a door is of a kind that no rule opens."""
    return node.node_type == "door" and node.node_sub_type not in DOOR_KINDS


def colour_fault(door: Node) -> str:
    """Return what to say of a door whose colour is unknown."""
    hint = suggestion(door.node_sub_type, DOOR_KINDS[1:])
    return f"a door of the unknown colour {show(door.node_sub_type)} is never passed{hint}"


def is_permanent(lock: Lock) -> bool:
    """Return whether nothing opens a lock."""
    return all("never" in strat.requires for strat in lock.unlock_strats)


def is_barred(node: Node) -> bool:
    """Return whether a lock or a colour may keep Samus from leaving by a node."""
    return (
        bool(node.locks)
        or has_shell(node)
        or node.node_sub_type in BEAMS
        or is_unknown_colour(node)
    )


def has_shell(node: Node) -> bool:
    """Return whether a door's colour bars it. A lock of its own may stand in for the colour."""
    return (
        node.node_type == "door"
        and node.node_sub_type in _OPENED_BY
        and all(lock.lock_type != "coloredDoor" for lock in node.locks)
    )


def can_reset(world: World, near: Place, strat: Strat) -> bool:
    """Return whether a strat can step out by a door and come straight back, if both are open."""
    far = world.leads_to.get(near)
    if far is None or world.leads_to.get(far) != near:
        return False
    nodes = world.nodes[near], world.nodes[far]
    plain = all(n.use_implicit_leave_normally and n.use_implicit_come_in_normally for n in nodes)
    # Only a farm's requirement is known to include the way to the door and back.
    return plain and bool(strat.farm_cycle_drops or (strat.link and strat.link[0] == near.node))


def usual_price(door: Node) -> Requires:
    """Return the ammo that opens a door of its colour."""
    return as_requires({"or": [_USUAL_COST[k] for k in _OPENED_BY.get(door.node_sub_type, ())]})


def unlocking(strat: Strat, door: Node) -> Requires | None:
    """Return what it takes to open a door's shell during a strat, or None if it cannot."""
    end = strat.link and strat.link[1]
    ways = [
        {"and": [*way.requires, *([_USUAL_COST[kind]] if way.use_implicit_requires else [])]}
        for way in strat.unlocks_doors
        if door.id == (end if way.node_id is None else way.node_id)
        for kind in _OPENED_BY[door.node_sub_type]
        if kind in way.types or ("ammo" in way.types and kind in _ANY_AMMO)
    ]
    return as_requires({"or": ways}) if ways else None
