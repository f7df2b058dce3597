"""Each kind of entrance works with an exit that fits it, and with nothing less."""

import attrs
import pytest
from two_rooms import CHARGE, DATA, comes, gets, leaves, pair, room, strat

from boss_scenarios import Connection, Loadout, Skill, Tech, World
from gamerules import GameRulesError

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


def across(data, leaving, entering, **options):
    return attrs.evolve(pair([leaving], [entering], **options), data=data)


@pytest.mark.parametrize(("booster", "met"), [("any", True), ("no", False), (False, False)])
def test_a_speed_that_needs_the_booster_cannot_be_had_without_it(real_data, booster, met):
    spin = comes("comeInSpinning", speedBooster=booster, unusableTiles=0, minExtraRunSpeed="$3.0")
    assert gets(across(real_data, runway(20), spin), ALL) == met


def test_a_misspelt_choice_of_an_entrance_is_an_error():
    with pytest.raises(GameRulesError, match=r'speedBooster.*did you mean "yes"'):
        pair([], [comes("comeInRunning", speedBooster="yess", minTiles=1)])


@pytest.mark.parametrize(("movement", "met"), [("uncontrolled", True), ("controlled", False)])
@pytest.mark.parametrize("remote", [False, True])
def test_only_a_controlled_blue_bounce_asks_for_a_speedball(real_data, movement, met, remote):
    leaving = bounce(30, movement) if remote else runway(30)
    if remote:
        leaving["exitCondition"]["leaveWithSpringBallBounce"]["blue"] = "yes"
    world = across(
        real_data, leaving, comes("comeInWithBlueSpringBallBounce", movementType=movement)
    )
    techs = {tech.name for tech in real_data.techs} - {"canSpeedball"}
    assert gets(world, attrs.evolve(ALL, techs=techs), skill=SKILL) == met


@pytest.mark.parametrize(("stated", "met"), [({}, False), ({"comesThroughToilet": "any"}, True)])
def test_an_entrance_does_not_work_through_the_toilet_unless_it_says_so(stated, met):
    normally = {"comeInNormally": {}, "comesThroughToilet": "any"}
    through = strat(1, 2, entranceCondition=normally, exitCondition={"leaveNormally": {}})
    toilet = attrs.evolve(room(3, [through]), name="Toilet Bowl")
    sink = strat(1, 3, entranceCondition={"comeInWithSuperSink": {}, **stated})
    doors = [Connection((1, 2), (3, 1)), Connection((3, 2), (2, 1))]
    assert gets(World(DATA, [room(1, [SINK]), room(2, [sink]), toilet], doors, start=(1, 2))) == met


@pytest.mark.parametrize(
    ("open_end", "speed", "met"), [(1, "$1.E", True), (1, "$1.F", False), (0, "$1.E", False)]
)
def test_an_open_end_gives_a_little_more_speed(real_data, open_end, speed, met):
    spin = comes("comeInSpinning", speedBooster="any", unusableTiles=0, minExtraRunSpeed=speed)
    leaving = leaves("leaveWithRunway", length=6, openEnd=open_end)
    assert gets(across(real_data, leaving, spin), ALL) == met


@pytest.mark.parametrize(("requires", "works"), [("Morph", True), ("SpeedBooster", False)])
def test_speed_booster_stays_off_for_a_strat_that_comes_in_without_it(requires, works):
    entrance = comes("comeInRunning", requires, speedBooster="no", minTiles=2)
    data = DATA.with_changes(techs=[Tech("canDisableEquipment")])
    world = attrs.evolve(pair([runway(9)], [entrance]), data=data)
    assert gets(world, ALL) == works
