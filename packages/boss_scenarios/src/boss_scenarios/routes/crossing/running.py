"""The entrances that need ordinary momentum: running, jumping, spinning and rolling in."""

from fractions import Fraction

from boss_scenarios.requirements.implied import NO_BOOSTER
from boss_scenarios.requirements.runways import effective_length
from boss_scenarios.routes.crossing.doorway import Argument, Doorway, Matcher, Needs, agree
from boss_scenarios.routes.crossing.speeds import (
    TOP_SPEED,
    TOP_SPEED_UNBOOSTED,
    TURN_AND_POSITION_FRAMES,
    Speeds,
    run_frames,
    run_speed,
    tiles_for,
)
from gamerules.plumbing.documents import as_fraction
from gamerules.plumbing.names import fold

_A_LONG_RUNWAY = {"usedTiles": 45, "openEnd": 1}
_SETUP_FRAMES = 100
_RETRY_FRAMES = 50
# Older versions write true and false.
_BOOSTER: dict[object, Needs] = {
    **{word: ["SpeedBooster"] for word in ("yes", True)},
    **{word: [NO_BOOSTER] for word in ("no", False)},
}


def _at_speed(
    doorway: Doorway, wants: Argument, has: Fraction, least: Fraction = Fraction(0)
) -> tuple[Needs, Fraction] | None:
    """Return what a run of `least` tiles or more takes, out of the tiles that she has.

    The tiles that she then runs come with it. None means that no speed suits both conditions.
    """
    most = min(has, as_fraction(wants.get("maxTiles", has)))
    speeds = Speeds(0, TOP_SPEED).within(wants, doorway.exit.argument)
    boosted = speeds.least > TOP_SPEED_UNBOOSTED
    fastest = run_speed(most, to_door=doorway.exit.kind == "leaveWithRunway")
    if least > most or not speeds.possible or speeds.least > fastest:
        return None
    if (least > 0 and run_speed(least + 1, to_door=False) > speeds.most) or (
        boosted and wants.get("speedBooster") == "no"
    ):
        return None
    needs = ["canDash"] if speeds.least else []
    tiles = min(most, max(least, tiles_for(speeds.least)))
    return [*needs, "SpeedBooster"] if boosted else needs, tiles


def _run_up(
    doorway: Doorway, wants: Argument, least: Fraction, unusable: Fraction = Fraction(0)
) -> Needs | None:
    """Return what it takes to gain speed on a runway that ends at the door."""
    if doorway.exit.kind != "leaveWithRunway":
        return None
    length = effective_length(doorway.exit.argument)
    if (run := _at_speed(doorway, wants, max(length - unusable, Fraction(0)), least)) is None:
        return None
    needs, tiles = run
    boosted = wants.get("speedBooster") == "yes"
    if doorway.from_door:
        frames = 2 * run_frames(tiles + unusable, boosted=boosted) + TURN_AND_POSITION_FRAMES
    elif (most := as_fraction(wants.get("maxTiles", length))) < length:
        runs = (run_frames(part, boosted=boosted) for part in (length - most, most))
        frames = sum(runs) + TURN_AND_POSITION_FRAMES
    else:
        frames = run_frames(length, boosted=boosted)
    return [*needs, *doorway.footing, *doorway.heat(frames)]


def _from_afar(doorway: Doorway, wants: Argument, least: Fraction = Fraction(0)) -> Needs | None:
    """Return what it takes to gain speed, without turning blue, on a runway away from the door."""
    leaves = doorway.exit.argument
    run = _at_speed(doorway, wants, effective_length(leaves["remoteRunway"]), least)
    return None if run is None or leaves.get("blue") == "yes" else run[0]


def _with(needs: Needs | None, *more: object) -> Needs | None:
    return None if needs is None else [*needs, *more]


def _running(doorway: Doorway, wants: Argument) -> Needs | None:
    return _run_up(doorway, wants, as_fraction(wants["minTiles"]))


def _stuttering(doorway: Doorway, wants: Argument) -> Needs | None:
    return _running(doorway, {**wants, "speedBooster": "yes"}) if doorway.near.in_air else None


def _stutter_shinecharging(doorway: Doorway, wants: Argument) -> Needs | None:
    # The stutter stands in for a long runway, so the charge asks for no shortcharging skill.
    return _with(_stuttering(doorway, wants), {"canShineCharge": _A_LONG_RUNWAY})


def _space_jumping(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind != "leaveSpaceJumping":
        return None
    return _from_afar(doorway, wants, as_fraction(wants["minTiles"]))


def _spinning(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind == "leaveSpinning":
        return _from_afar(doorway, wants)
    return _run_up(doorway, wants, Fraction(0), as_fraction(wants.get("unusableTiles", 0)))


def _landing(doorway: Doorway, wants: Argument) -> Needs | None:
    """Return what it takes to jump from a remote runway and land, morphed, before the door."""
    landing = effective_length(doorway.exit.argument["landingRunway"])
    pairs = wants.get("remoteAndLandingMinTiles", ())
    remotes = [as_fraction(remote) for remote, least in pairs if as_fraction(least) <= landing]
    return _from_afar(doorway, wants, min(remotes)) if remotes else None


def _mockball(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind == "leaveWithMockball":
        return _landing(doorway, wants)
    if "adjacentMinTiles" not in wants:
        return None
    return _run_up(doorway, wants, as_fraction(wants["adjacentMinTiles"]))


def _bouncing(doorway: Doorway, wants: Argument) -> Needs | None:
    movement = wants.get("movementType")
    if doorway.exit.kind == "leaveWithSpringBallBounce":
        if not agree(movement, given := doorway.exit.argument.get("movementType")):
            return None
        controlled = ["canMockball"] if "controlled" in (movement, given) else []
        return _with(_landing(doorway, wants), *controlled)
    if doorway.exit.kind == "leaveWithMockball" and movement == "uncontrolled":
        return None
    return _with(_mockball(doorway, wants), "canMockball")


def _side_platform(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind != "leaveWithSidePlatform":
        return None
    leaves = doorway.exit.argument
    tiles, physics = effective_length(leaves["runway"]), "air" if doorway.near.in_air else "water"
    ways = [
        {"and": [*_BOOSTER.get(each.get("speedBooster"), ()), *each.get("requires", ())]}
        for each in wants["platforms"]
        if tiles >= as_fraction(each["minTiles"])
        and each["minHeight"] <= leaves["height"] <= each["maxHeight"]
        and leaves["obstruction"] in each["obstructions"]
        and agree(each.get("environment"), physics)
    ]
    return [{"or": ways}] if ways else None


def _stands_at_door(doorway: Doorway) -> bool:
    leaves = doorway.exit
    return leaves.kind == "leaveWithRunway" and "minExtraRunSpeed" not in leaves.argument


def _bomb_boost(doorway: Doorway, _: Argument) -> Needs | None:
    if not (_stands_at_door(doorway) and doorway.near.in_air):
        return None
    return doorway.heat(_SETUP_FRAMES)


def _door_stuck(doorway: Doorway, _: Argument) -> Needs | None:
    if not _stands_at_door(doorway) or doorway.far.node.is_door_immediately_closed:
        return None
    needs = doorway.heat(_SETUP_FRAMES)
    retries = {fold(trick): n for trick, n in doorway.skill.retries.items()}.get("doorstuck")
    if retries and doorway.far.heated:
        needs.append({"heatFrames": retries * _RETRY_FRAMES})
    if doorway.far.node.door_orientation != "right":
        return needs
    dashes: Needs = ["canDash"]
    if not doorway.near.in_air:
        wading = [{"disableEquipment": "Gravity"}, "canRightSideDoorStuckFromWater"]
        dashes = [{"and": ["Gravity", "canDash"]}, {"and": wading}]
    if doorway.near.heated:
        needs.append({"or": ["canDash", "h_heatProof"]})
    return [*needs, {"or": [*dashes, "canRightSideDashlessDoorStuck"]}]


MATCHERS: dict[str, Matcher] = {
    "comeInRunning": _running,
    "comeInJumping": _running,
    "comeInStutterShinecharging": _stutter_shinecharging,
    "comeInStutterGettingBlueSpeed": _stuttering,
    "comeInSpaceJumping": _space_jumping,
    "comeInSpinning": _spinning,
    "comeInWithMockball": _mockball,
    "comeInWithSpringBallBounce": _bouncing,
    "comeInWithSidePlatform": _side_platform,
    "comeInWithBombBoost": _bomb_boost,
    "comeInWithDoorStuckSetup": _door_stuck,
}
