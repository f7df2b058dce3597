"""The strats that every door has without their being written, under the specification's names."""

from collections.abc import Iterator
from typing import Any

from boss_scenarios.model.room import DoorCondition, DoorUnlock, Node, Room, Strat

LEAVE_NORMALLY = DoorCondition("leaveNormally")

_COME_IN_NORMALLY = DoorCondition("comeInNormally", comes_through_toilet="any")
_ANY_MOCKBALL = {"adjacentMinTiles": 0, "remoteAndLandingMinTiles": [[0, 0]], "speedBooster": "any"}
_UNMORPHING_FRAMES = 10
_UNLOCKING_FRAMES = {
    "missiles": 50,
    "super": 0,
    "powerbomb": 110,
    "gadoraMissiles": 300,
    "gadoraSuper": 100,
}


def exit_of(strat: Strat) -> DoorCondition | None:
    """Return how a strat leaves the room. One that slips past a door's shell always does."""
    return strat.exit_condition or (None if strat.bypasses_door_shell == "no" else LEAVE_NORMALLY)


def implicit_strats(room: Room, node: Node) -> Iterator[Strat]:
    """Yield the implicit strats of a node."""

    def strat(name: str, *requires: object, **more: Any) -> Strat:
        link = (node.id, node.id)
        return Strat(
            name, requires, link=link, flash_suit_checked=True, blue_suit_checked=True, **more
        )

    def heat(frames: int) -> list[object]:
        return [{"heatFrames": frames}] if room.heated and frames else []

    if node.node_type in ("door", "exit") and node.use_implicit_leave_normally:
        sinking: list[object] = [{"noBlueSuit": {}}] if node.node_sub_type == "sandpit" else []
        yield strat("Leave Normally", *sinking, exit_condition=LEAVE_NORMALLY)
    if node.is_passage and node.node_type != "exit" and node.use_implicit_come_in_normally:
        yield strat("Come In Normally", entrance_condition=_COME_IN_NORMALLY)
    if node.node_type != "door":
        return
    if node.use_implicit_door_unlocks:
        ways = (DoorUnlock((kind,), heat(frames)) for kind, frames in _UNLOCKING_FRAMES.items())
        yield strat("Unlock Door", unlocks_doors=tuple(ways))
    if node.door_orientation in ("left", "right") and node.use_implicit_come_in_with_mockball:
        rolling = DoorCondition("comeInWithMockball", _ANY_MOCKBALL)
        yield strat("Come In With Mockball", *heat(_UNMORPHING_FRAMES), entrance_condition=rolling)
    if node.door_orientation == "down" and node.use_implicit_come_in_with_grapple_jump:
        jumping = DoorCondition("comeInWithGrappleJump", {"position": "any"})
        yield strat("Come In With Grapple Jump", entrance_condition=jumping)
    stays_open = not node.is_door_immediately_closed
    for name, morphed, stated, usual in (
        ("G-Mode", False, node.use_implicit_carry_g_mode_back_through, stays_open),
        (
            "G-Mode Morph",
            True,
            node.use_implicit_carry_g_mode_morph_back_through,
            stays_open and node.door_orientation != "up",
        ),
    ):
        if usual if stated is None else stated:
            yield strat(
                f"Carry {name} Back Through",
                entrance_condition=DoorCondition(
                    "comeInWithGMode", {"mode": "direct", "morphed": morphed}
                ),
                exit_condition=DoorCondition("leaveWithGMode", {"morphed": morphed}),
            )


def use_of(node: Node) -> Strat:
    """Return the use of a node, as a strat that goes nowhere."""
    return Strat(
        "Use",
        (),
        link=(node.id, node.id),
        collects_items=(node.id,) if node.node_type == "item" else (),
        sets_flags=node.yields,
        flash_suit_checked=True,
        blue_suit_checked=True,
    )
