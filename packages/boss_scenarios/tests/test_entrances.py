"""Each kind of entrance works with an exit that fits it, and with nothing less."""

import attrs
import pytest
from two_rooms import CHARGE, comes, gets, leaves, pair

from boss_scenarios import Loadout, Skill

ALL = Loadout("all", techs="all", supers=5, power_bombs=5, energy_tanks=1, reserve_tanks=1)
SKILL = Skill(shinespark_tiles=20, speed_ball_tiles=25)


def tiles(length):
    return {"length": length, "openEnd": 1}


def runway(length):
    return leaves("leaveWithRunway", **tiles(length))


def afar(kind, length, **more):
    return leaves(kind, remoteRunway=tiles(length), **more)


def bounce(length, movement):
    return afar("leaveWithSpringBallBounce", length, landingRunway=tiles(3), movementType=movement)


def mockball(landing):
    return afar("leaveWithMockball", 9, landingRunway=tiles(landing))


def platform(height):
    return leaves("leaveWithPlatformBelow", height=height, leftPosition=-2, rightPosition=2)


def side(height):
    return leaves("leaveWithSidePlatform", height=height, runway=tiles(9), obstruction=[1, 0])


def blocks(x):
    return [{"position": [x, 2]}]


CHARGED, SETUP = leaves("leaveShinecharged", CHARGE), leaves("leaveWithGModeSetup")
FRAME, SINK = leaves("leaveWithDoorFrameBelow", height=2), leaves("leaveWithSuperSink")
ROLL = {"speedBooster": "any", "remoteAndLandingMinTiles": [[8, 3]]}
SIDE = {"minTiles": 8, "minHeight": 2, "maxHeight": 2, "obstructions": [[1, 0]]}

# The entrance, its properties, an exit that fits, one that does not, and a name that it needs.
CASES = [
    ("Running", {"minTiles": 5, "speedBooster": "yes"}, runway(5), runway(4), "SpeedBooster"),
    ("Jumping", {"minTiles": 5, "speedBooster": "any"}, runway(5), runway(4), "canDash"),
    (
        "SpaceJumping",
        {"minTiles": 5, "speedBooster": "any"},
        afar("leaveSpaceJumping", 5),
        afar("leaveSpaceJumping", 30, blue="yes"),
        "SpaceJump",
    ),
    (
        "BlueSpaceJumping",
        {},
        afar("leaveSpaceJumping", 20),
        afar("leaveSpaceJumping", 19),
        "canBlueSpaceJump",
    ),
    ("Shinecharging", tiles(5), runway(15), runway(14), "SpeedBooster"),
    (
        "GettingBlueSpeed",
        {**tiles(5), "minExtraRunSpeed": "$5.9"},
        runway(25),
        runway(20),
        "SpeedBooster",
    ),
    ("Shinecharged", {}, CHARGED, runway(19), "canShinechargeMovement"),
    ("ShinechargedJumping", {}, runway(20), runway(19), "SpeedBooster"),
    (
        "WithSpark",
        {"position": "top"},
        leaves("leaveWithSpark"),
        leaves("leaveWithSpark", position="bottom"),
        "canHorizontalMidairShinespark",
    ),
    ("StutterShinecharging", {"minTiles": 2}, runway(2), runway(1), "canStutterWaterShineCharge"),
    ("StutterGettingBlueSpeed", {"minTiles": 2}, runway(2), runway(1), "SpeedBooster"),
    ("WithBombBoost", {}, runway(1), FRAME, "Morph"),
    ("WithDoorStuckSetup", {}, runway(1), FRAME, "canStationarySpinJump"),
    ("Speedballing", {"runway": tiles(5)}, runway(20), runway(19), "canSpeedball"),
    (
        "WithTemporaryBlue",
        {"direction": "left"},
        leaves("leaveWithTemporaryBlue", direction="any"),
        leaves("leaveWithTemporaryBlue", direction="right"),
        "canTemporaryBlue",
    ),
    (
        "Spinning",
        {"speedBooster": "any", "unusableTiles": 2, "minExtraRunSpeed": "$2.9"},
        runway(12),
        runway(10),
        "SpeedBooster",
    ),
    ("BlueSpinning", {"unusableTiles": 2}, runway(22), runway(21), "SpeedBooster"),
    ("WithMockball", ROLL, mockball(3), mockball(2), "Morph"),
    (
        "WithSpringBallBounce",
        {**ROLL, "movementType": "uncontrolled"},
        bounce(8, "uncontrolled"),
        mockball(3),
        "SpringBall",
    ),
    (
        "WithBlueSpringBallBounce",
        {"movementType": "controlled"},
        bounce(20, "any"),
        bounce(20, "uncontrolled"),
        "canSpeedball",
    ),
    (
        "WithStoredFallSpeed",
        {"fallSpeedInTiles": 2},
        leaves("leaveWithStoredFallSpeed", fallSpeedInTiles=2),
        leaves("leaveWithStoredFallSpeed", fallSpeedInTiles=1),
        "canMoonfall",
    ),
    ("WithRMode", {}, SETUP, runway(9), "XRayScope"),
    (
        "WithGMode",
        {"mode": "direct", "morphed": False},
        SETUP,
        leaves("leaveWithGModeSetup", knockback=False),
        "XRayScope",
    ),
    (
        "WithWallJumpBelow",
        {"minHeight": 2},
        FRAME,
        leaves("leaveWithDoorFrameBelow", height=1),
        "canWallJump",
    ),
    ("WithSpaceJumpBelow", {}, FRAME, platform(6), "SpaceJump"),
    ("WithPlatformBelow", {"maxHeight": 6}, platform(6), platform(7), None),
    ("WithSidePlatform", {"platforms": [SIDE]}, side(2), side(3), "canSidePlatformCrossRoomJump"),
    (
        "WithGrappleSwing",
        {"blocks": blocks(1)},
        leaves("leaveWithGrappleSwing", blocks=blocks(1)),
        leaves("leaveWithGrappleSwing", blocks=blocks(2)),
        "Grapple",
    ),
    (
        "WithGrappleJump",
        {"position": "left"},
        leaves("leaveWithGrappleJump", position="any"),
        leaves("leaveWithGrappleJump", position="right"),
        "Grapple",
    ),
    (
        "WithGrappleTeleport",
        {"blockPositions": [[1, 2]]},
        leaves("leaveWithGrappleTeleport", blockPositions=[[1, 2], [3, 4]]),
        leaves("leaveWithGrappleTeleport", blockPositions=[[3, 4]]),
        "Grapple",
    ),
    (
        "WithSamusEaterTeleport",
        {"floorPositions": [[1, 2]]},
        leaves("leaveWithSamusEaterTeleport", floorPositions=[[1, 2]]),
        leaves("leaveWithSamusEaterTeleport", ceilingPositions=[[1, 2]]),
        "canSamusEaterTeleport",
    ),
    ("WithSuperSink", {}, SINK, FRAME, "canSuperSink"),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_an_entrance_needs_its_exit_and_its_means(real_data, case):
    kind, properties, fits, misfits, needed = case

    def world(leaving):
        return attrs.evolve(pair([leaving], [comes(f"comeIn{kind}", **properties)]), data=real_data)

    assert gets(world(fits), ALL, skill=SKILL)
    assert not gets(world(misfits), ALL, skill=SKILL)
    techs = {tech.name for tech in real_data.techs}
    without = attrs.evolve(ALL, items=set(real_data.items) - {needed}, techs=techs - {needed})
    assert gets(world(fits), without, skill=SKILL) == (needed is None)
