"""A room: its nodes, locks and strats. Fields are named as in sm-json-data, in snake case."""

import functools
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from boss_scenarios.model.fields import FrozenObject, Requires, as_requires, frozen_json
from gamerules import UnknownNameError
from gamerules.plumbing.text import printable

CONDITION_KEYS = (
    *("length", "openEnd", "gentleUpTiles", "gentleDownTiles", "steepUpTiles", "steepDownTiles"),
    *("startingSteepDownTiles", "startingGentleDownTiles", "startingDownTiles", "speedBooster"),
    *("minTiles", "maxTiles", "unusableTiles", "minExtraRunSpeed", "maxExtraRunSpeed", "blue"),
    *("runway", "remoteRunway", "landingRunway", "adjacentMinTiles", "remoteAndLandingMinTiles"),
    *("minLandingTiles", "movementType", "position", "grounded", "direction", "fallSpeedInTiles"),
    *("mode", "morphed", "mobility", "knockback", "height", "minHeight", "maxHeight", "platforms"),
    *("leftPosition", "rightPosition", "maxLeftPosition", "minRightPosition", "obstruction"),
    *("blocks", "blockPositions", "floorPositions", "ceilingPositions", "heated"),
)
"""The properties that entrance and exit conditions may have."""


@attrs.frozen(cache_hash=True)
class DoorCondition:
    """A special way to come in or to leave, which must match one across the door."""

    kind: str
    """Such as `comeInRunning` or `leaveWithRunway`."""
    argument: Mapping[str, Any] = attrs.field(default=FrozenObject(), converter=frozen_json)
    """The object under that key, as it was written."""
    comes_through_toilet: Literal["yes", "no", "any"] | None = attrs.field(
        default=None, kw_only=True
    )
    """Whether the Toilet must lie between the two rooms. If it is not stated, it must not."""
    comes_in_heated: Literal["yes", "no", "any"] = attrs.field(default="any", kw_only=True)
    """Whether Samus must come from a heated room. Heat protection meets "no"."""


@attrs.frozen
class DoorUnlock:
    """A way to unlock a door during a strat."""

    types: tuple[str, ...]
    """The ammo that it is for, such as "missiles", "super", "powerbomb" or "ammo" for all three."""
    requires: Requires = attrs.field(default=(), converter=as_requires)
    """What it needs besides the strat's own requirement."""
    node_id: int | None = attrs.field(default=None, kw_only=True)
    """The door, or None for the node at which the strat ends."""
    use_implicit_requires: bool = attrs.field(default=True, kw_only=True)
    """Whether the door's usual ammo is spent as well."""


@attrs.frozen
class FarmDrop:
    """The drops that one cycle of a farm collects from one kind of enemy."""

    enemy: str
    """The enemy's name."""
    count: int
    """How many drops."""


@attrs.frozen(kw_only=True)
class Strat:
    """One way to get from a node of a room to a node, or to open a lock."""

    name: str = attrs.field(kw_only=False)
    """Its name, which need not be unique."""
    requires: Requires = attrs.field(converter=as_requires, kw_only=False)
    """Its requirement as written, without what its other fields imply."""
    id: int | None = None
    """Its number within the room."""
    link: tuple[int, int] | None = None
    """The ids of the nodes at which it starts and ends. A lock's strats have none."""
    entrance_condition: DoorCondition | None = None
    """How Samus must come in, if it starts across a door."""
    exit_condition: DoorCondition | None = None
    """How Samus leaves, if it ends across a door."""
    bypasses_door_shell: Literal["no", "yes", "free"] = "no"
    """Whether it leaves without opening the door. "yes" needs `canSkipDoorLock`."""
    unlocks_doors: tuple[DoorUnlock, ...] = ()
    """The ways in which it can unlock doors."""
    clears_obstacles: tuple[str, ...] = ()
    """The ids of the obstacles that it clears."""
    resets_obstacles: tuple[str, ...] = ()
    """The ids of the obstacles that it brings back."""
    sets_flags: tuple[str, ...] = ()
    """The game flags that it sets."""
    collects_items: tuple[int, ...] = ()
    """The ids of the item nodes that it collects on the way."""
    farm_cycle_drops: tuple[FarmDrop, ...] = ()
    """What one cycle collects, if it is a farm."""
    g_mode_regain_mobility: bool = False
    """Whether it frees a Samus who came in immobile in G-mode."""
    starts_with_shine_charge: bool = False
    """Whether it needs a shinecharge from the strat before."""
    ends_with_shine_charge: bool = False
    """Whether it leaves a shinecharge for the next strat."""
    flash_suit_checked: bool = False
    """Whether its requirement can be trusted to say if a flash suit is kept."""
    blue_suit_checked: bool = False
    """Whether its requirement can be trusted to say if a blue suit is kept."""
    wall_jump_avoid: bool = False
    """Whether it is of use only where wall jumps are impossible."""
    notable: bool = False
    """Whether it is itself a notable, which is how the data of June 2024 marks one."""


@attrs.frozen(kw_only=True)
class Lock:
    """Something that bars the use of a node until one of its strats opens it."""

    name: str = ""
    """Its name, which is unique in the game."""
    lock_type: str = ""
    """Such as "killEnemies", "gameFlag" or "permanent"."""
    lock: Requires = attrs.field(default=(), converter=as_requires)
    """What makes it active. If this is empty, it is active from the start."""
    unlock_strats: tuple[Strat, ...] = ()
    """The strats that open it."""
    yields: tuple[str, ...] = ()
    """The game flags that opening it sets."""


@attrs.frozen(kw_only=True)
class Environment:
    """The conditions in a room or at a door."""

    heated: bool = False
    """Whether the room is heated."""
    physics: str = "air"
    """What is at the door: "air", "water", "lava", "acid" or "previousRoom"."""
    entrance_nodes: tuple[int, ...] | None = None
    """The nodes by which Samus must have come in for it to apply, or None for any."""


@attrs.frozen(kw_only=True)
class Node:
    """A place in a room: a door, an item, a station or a junction."""

    id: int
    """Its number within the room."""
    name: str = ""
    """Its name within the room."""
    node_type: str = "junction"
    """One of "door", "entrance", "exit", "item", "junction" and "utility"."""
    node_sub_type: str = ""
    """Such as a door's colour."""
    node_item: str | None = None
    """The item that the unmodified game has here."""
    node_address: str | None = None
    """Its address in the game's memory, such as "0x786DE"."""
    door_orientation: str | None = None
    """The way that a door leads: "left", "right", "up" or "down"."""
    door_environments: tuple[Environment, ...] = ()
    """The physics at a door."""
    utility: tuple[str, ...] = ()
    """What a station does, such as "energy", "missile" or "save"."""
    yields: tuple[str, ...] = ()
    """The game flags that using it sets."""
    locks: tuple[Lock, ...] = ()
    """What must be opened before it can be used."""
    is_door_immediately_closed: bool = False
    """Whether the door is shut as soon as Samus has come in."""
    use_implicit_door_unlocks: bool = True
    """Whether the door can be unlocked in the usual way."""
    use_implicit_leave_normally: bool = True
    """Whether Samus can simply leave here."""
    use_implicit_come_in_normally: bool = True
    """Whether Samus can simply come in here."""
    use_implicit_come_in_with_mockball: bool = True
    """Whether Samus can roll in here and stop."""
    use_implicit_come_in_with_grapple_jump: bool = True
    """Whether Samus can grapple jump in here and stop."""
    use_implicit_carry_g_mode_back_through: bool | None = None
    """Whether Samus can walk back out in G-mode. None leaves it to the kind of door."""
    use_implicit_carry_g_mode_morph_back_through: bool | None = None
    """Whether Samus can roll back out in G-mode. None leaves it to the kind of door."""

    @property
    def is_passage(self) -> bool:
        """Whether a connection may join it. The story leads from Ceres to the ship."""
        return self.node_type in ("door", "entrance", "exit") or self.node_sub_type == "ship"


@attrs.frozen(kw_only=True)
class Notable:
    """A trick of one room, which a skill may allow."""

    name: str
    """The name by which requirements ask for it."""
    id: int | None = None
    """Its number within the room."""


@attrs.frozen(kw_only=True)
class Room:
    """One room. `load_room` reads one, and `load_rooms` all those of a folder."""

    name: str = attrs.field(kw_only=False)
    """Its name."""
    strats: tuple[Strat, ...] = attrs.field(kw_only=False)
    """The strats between its nodes. Those that open locks are in `nodes`."""
    id: int | None = None
    """Its number in the game."""
    area: str = ""
    """Such as "Crateria"."""
    subarea: str = ""
    """The part of the area, such as "West"."""
    nodes: tuple[Node, ...] = ()
    """Its doors, items, stations and junctions."""
    obstacles: tuple[str, ...] = ()
    """The ids of its obstacles."""
    notables: tuple[Notable, ...] = ()
    """The tricks that its strats may ask for."""
    environments: tuple[Environment, ...] = ()
    """Whether it is heated, which may depend on the way in."""
    source: str = attrs.field(default="", eq=False, repr=False)
    """The file, for messages."""

    @functools.cached_property
    def heated(self) -> bool:
        """Whether it is heated, at least when entered by some nodes."""
        return any(environment.heated for environment in self.environments)

    def node(self, node_id: int) -> Node:
        """Return the node that has an id."""
        for node in self.nodes:
            if node.id == node_id:
                return node
        raise UnknownNameError(f"{printable(self.name)} has no node {node_id}")
