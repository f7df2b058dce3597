"""What a strat's entrance and exit imply, whatever they are matched with across the door."""

import functools
from collections.abc import Iterator

from boss_scenarios.model.fields import Requires, as_requires
from boss_scenarios.model.room import DoorCondition
from gamerules.plumbing.names import Names, fold

NO_BOOSTER = {"disableEquipment": "SpeedBooster"}
_BLUE_SPEED = ("SpeedBooster", "canDash")
_SPACE_JUMP = ("SpaceJump", "h_trickyToCarryFlashSuit")
_SIDE_PLATFORM = "canSidePlatformCrossRoomJump"
_SOME_RESERVES = {"resourceAvailable": [{"type": "ReserveEnergy", "count": 1}]}
_X_RAY_SETUP = ("XRayScope", _SOME_RESERVES)

_IMPLIED: dict[str, tuple[object, ...]] = {
    "comeInNormally": (),
    "comeInRunning": ("canDash",),
    "comeInJumping": (),
    "comeInSpaceJumping": (*_SPACE_JUMP, _SIDE_PLATFORM, "canDash"),
    "comeInBlueSpaceJumping": (*_SPACE_JUMP, _SIDE_PLATFORM, *_BLUE_SPEED, "canBlueSpaceJump"),
    "comeInShinecharging": _BLUE_SPEED,
    "comeInGettingBlueSpeed": _BLUE_SPEED,
    "comeInShinecharged": ("canShinechargeMovement",),
    "comeInShinechargedJumping": ("canShinechargeMovement",),
    "comeInWithSpark": (),
    "comeInStutterShinecharging": ("SpeedBooster", "canStutterWaterShineCharge"),
    "comeInStutterGettingBlueSpeed": (*_BLUE_SPEED, {"tech": "canStutterWaterShineCharge"}),
    "comeInWithBombBoost": ("h_bombThings", "canBombHorizontally"),
    "comeInWithDoorStuckSetup": (),
    "comeInSpeedballing": (*_BLUE_SPEED, "canSpeedball"),
    "comeInWithTemporaryBlue": ("canTemporaryBlue",),
    "comeInSpinning": (),
    "comeInBlueSpinning": _BLUE_SPEED,
    "comeInWithMockball": ("canMockball",),
    "comeInWithSpringBallBounce": ("canSpringBallBounce", "canDash"),
    "comeInWithBlueSpringBallBounce": ("canSpringBallBounce", *_BLUE_SPEED),
    "comeInWithStoredFallSpeed": ("canMoonfall",),
    "comeInWithRMode": ("canRMode", *_X_RAY_SETUP),
    "comeInWithGMode": ("canGMode",),
    "comeInWithWallJumpBelow": ("canWallJump",),
    "comeInWithSpaceJumpBelow": ("SpaceJump",),
    "comeInWithPlatformBelow": (),
    "comeInWithSidePlatform": (_SIDE_PLATFORM,),
    "comeInWithGrappleSwing": ("canPreciseGrapple",),
    "comeInWithGrappleJump": ("canGrappleJump",),
    "comeInWithGrappleTeleport": ("canGrappleTeleport",),
    "comeInWithSamusEaterTeleport": ("canSamusEaterTeleport",),
    "comeInWithSuperSink": ("canSuperSink",),
    "leaveNormally": (),
    "leaveWithRunway": (),
    "leaveShinecharged": ("canShinechargeMovement",),
    "leaveWithTemporaryBlue": ("canTemporaryBlue",),
    "leaveWithSpark": (),
    "leaveSpinning": (),
    "leaveWithMockball": ("canMockball",),
    "leaveWithSpringBallBounce": ("canSpringBallBounce",),
    "leaveSpaceJumping": _SPACE_JUMP,
    "leaveWithStoredFallSpeed": (),
    "leaveWithGModeSetup": _X_RAY_SETUP,
    "leaveWithGMode": (),
    "leaveWithDoorFrameBelow": (),
    "leaveWithPlatformBelow": (),
    "leaveWithSidePlatform": (),
    "leaveWithGrappleSwing": ("canPreciseGrapple",),
    "leaveWithGrappleJump": ("canGrappleJump",),
    "leaveWithGrappleTeleport": ("canGrappleTeleport",),
    "leaveWithSamusEaterTeleport": ("canSamusEaterTeleport",),
    "leaveWithSuperSink": ("canSuperSink",),
}

CONDITION_KINDS = tuple(_IMPLIED)
CONDITIONS = Names("condition", {kind: kind for kind in _IMPLIED})


@functools.lru_cache(maxsize=4096)
def implied_by(condition: DoorCondition, orientation: str | None) -> Requires:
    """Return what an entrance or an exit always needs, at a door that leads some way."""
    kind = CONDITIONS.get(condition.kind) or ""
    return as_requires([*_IMPLIED.get(kind, ()), *_particular(kind, condition, orientation)])


def _particular(kind: str, condition: DoorCondition, orientation: str | None) -> Iterator[object]:
    """Yield what follows from a condition's argument, and from the way that its door leads."""

    def given(key: str) -> str:
        value = condition.argument.get(key)
        return ("yes" if value else "no") if isinstance(value, bool) else fold(str(value or ""))

    if given("speedBooster") == "yes":
        yield "SpeedBooster"
    elif given("speedBooster") == "no":
        yield NO_BOOSTER
    if given("blue") == "yes":
        yield from _BLUE_SPEED
        if kind == "leaveSpaceJumping":
            yield "canBlueSpaceJump"
        elif kind == "leaveWithMockball" or given("movementType") == "controlled":
            yield "canSpeedball"
    match kind:
        case "comeInJumping" if given("minTiles"):
            yield "canDash"
        case "comeInSpinning" if given("minExtraRunSpeed").strip("$0."):
            yield "canDash"
        case "comeInWithSpark" | "leaveWithSpark" if orientation in ("left", "right"):
            yield "canHorizontalShinespark"
            grounded = given("grounded")
            # A spark that comes in at the top may have left the ground, if the exit says so.
            midair = kind == "leaveWithSpark" and given("position") == "top" and not grounded
            if midair or grounded == "no":
                yield "canHorizontalMidairShinespark"
        case "comeInWithDoorStuckSetup" if orientation == "left":
            yield "canStationarySpinJump"
        case "comeInWithDoorStuckSetup" if orientation == "right":
            yield "canRightSideDoorStuck"
        case "comeInWithSpringBallBounce" if given("movementType") == "controlled":
            yield "canMockball"
        case "leaveWithSpringBallBounce" if given("movementType") == "controlled":
            yield "canMockball"
        case "comeInWithBlueSpringBallBounce" if given("movementType") == "controlled":
            yield "canSpeedball"
        case "comeInWithGMode":
            if given("mode") == "direct":
                yield from _X_RAY_SETUP
            if given("morphed") == "yes":
                yield {"or": ["Morph", "canArtificialMorph"]}
