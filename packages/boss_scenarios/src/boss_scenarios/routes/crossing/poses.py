"""The entrances that need a pose, a position or a glitched state, and no runway."""

import math
from collections.abc import Callable

from boss_scenarios.routes.crossing.doorway import Argument, Doorway, Matcher, Needs, agree

_SPACE_JUMP_FRAMES = 30
_MOBILE_RESERVES = 4
_KEEPS_BLUE_SUIT = {"or": ["canBlueSuitGModeSetup", {"noBlueSuit": {}}]}
_TRIGGER: object = {"autoReserveTrigger": {}}


def _paired(exit_kind: str, fits: Callable[[Argument, Argument], object] | None = None) -> Matcher:
    """Return the matcher of an entrance that takes nothing more than one kind of exit."""

    def matcher(doorway: Doorway, wants: Argument) -> Needs | None:
        leaves = doorway.exit
        matches = leaves.kind == exit_kind and (fits is None or fits(leaves.argument, wants))
        return [] if matches else None

    return matcher


def _share(*keys: str) -> Callable[[Argument, Argument], bool]:
    return lambda leaves, wants: any(
        position in wants.get(key, ()) for key in keys for position in leaves.get(key, ())
    )


def _same_block(leaves: Argument, wants: Argument) -> bool:
    def blocks(condition: Argument) -> set[object]:
        return {
            (each["position"], each.get("environment", "air"), each.get("obstructions", ()))
            for each in condition.get("blocks", ())
        }

    return not blocks(leaves).isdisjoint(blocks(wants))


def _platform_fits(leaves: Argument, wants: Argument) -> bool:
    return bool(
        wants.get("minHeight", -math.inf) <= leaves["height"] <= wants.get("maxHeight", math.inf)
        and leaves["leftPosition"] <= wants.get("maxLeftPosition", math.inf)
        and leaves["rightPosition"] >= wants.get("minRightPosition", -math.inf)
    )


def _space_jump_below(doorway: Doorway, _: Argument) -> Needs | None:
    below = doorway.exit.kind == "leaveWithDoorFrameBelow"
    return doorway.heat(_SPACE_JUMP_FRAMES) if below else None


def _set_up(doorway: Doorway) -> bool:
    """Return whether Samus is hurt in the transition, and can use X-Ray straight after it."""
    return doorway.exit.kind == "leaveWithGModeSetup" and not doorway.through_toilet


def _r_mode(doorway: Doorway, _: Argument) -> Needs | None:
    return [_KEEPS_BLUE_SUIT, _TRIGGER] if _set_up(doorway) else None


def _g_mode(doorway: Doorway, wants: Argument) -> Needs | None:
    leaves, mode, mobility = doorway.exit.argument, wants.get("mode"), wants.get("mobility")
    if doorway.exit.kind == "leaveWithGMode" and agree(mode, "indirect"):
        morph = ["Morph"] if wants.get("morphed") and not leaves.get("morphed") else []
        return morph if agree(mobility, "mobile") else None
    if not (_set_up(doorway) and agree(mode, "direct")):
        return None
    ways = []
    if agree(mobility, "mobile") and leaves.get("knockback", True):
        drained = {"resourceAtMost": [{"type": "ReserveEnergy", "count": _MOBILE_RESERVES}]}
        ways.append({"and": [drained, _TRIGGER]})
    if agree(mobility, "immobile"):
        room, door, _ = doorway.far
        ways += [
            {"and": ["canGModeImmobile", _TRIGGER, *strat.requires]}
            for strat in room.strats
            if strat.g_mode_regain_mobility and strat.link == (door.id, door.id)
        ]
    heat = ["h_heatedGMode"] if doorway.near.heated or doorway.far.heated else []
    return [*heat, _KEEPS_BLUE_SUIT, {"or": ways}] if ways else None


MATCHERS: dict[str, Matcher] = {
    "comeInNormally": _paired("leaveNormally"),
    "comeInWithRMode": _r_mode,
    "comeInWithGMode": _g_mode,
    "comeInWithSuperSink": _paired("leaveWithSuperSink"),
    "comeInWithSpaceJumpBelow": _space_jump_below,
    "comeInWithPlatformBelow": _paired("leaveWithPlatformBelow", _platform_fits),
    "comeInWithGrappleSwing": _paired("leaveWithGrappleSwing", _same_block),
    "comeInWithGrappleTeleport": _paired("leaveWithGrappleTeleport", _share("blockPositions")),
    "comeInWithSamusEaterTeleport": _paired(
        "leaveWithSamusEaterTeleport", _share("floorPositions", "ceilingPositions")
    ),
    "comeInWithWallJumpBelow": _paired(
        "leaveWithDoorFrameBelow",
        lambda leaves, wants: leaves["height"] >= wants.get("minHeight", 0),
    ),
    "comeInWithGrappleJump": _paired(
        "leaveWithGrappleJump", lambda leaves, wants: agree(leaves["position"], wants["position"])
    ),
    "comeInWithStoredFallSpeed": _paired(
        "leaveWithStoredFallSpeed",
        lambda leaves, wants: leaves["fallSpeedInTiles"] == wants["fallSpeedInTiles"],
    ),
}
