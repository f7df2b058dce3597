"""The entrances that need Speed Booster's blue speed, a shinecharge or a spark."""

from fractions import Fraction

from boss_scenarios.requirements.runways import effective_length, shortcharge_length
from boss_scenarios.routes.crossing.doorway import Argument, Doorway, Matcher, Needs, agree
from boss_scenarios.routes.crossing.speeds import (
    TURN_AND_POSITION_FRAMES,
    blue_speeds,
    charging_frames,
    hop_tiles,
    run_frames,
)
from gamerules.plumbing.documents import as_fraction

_STORED_SPARK: Argument = {"or": [{"useFlashSuit": {}}, {"blueSuitShinecharge": {}}]}
_MIDAIR = "canHorizontalMidairShinespark"
_LEAVING_CHARGED_FRAMES = 10
_TEMPORARY_BLUE_FRAMES = 200
_NONE = Fraction(0)


def _shortest(doorway: Doorway) -> Fraction:
    """Return the shortest runway on which the player can turn blue at this door."""
    skill = doorway.skill
    if (doorway.near.heated or doorway.far.heated) and not doorway.heat_proof:
        return max(skill.shinespark_tiles, skill.heated_shinespark_tiles)
    return skill.shinespark_tiles


def _turning_blue(doorway: Doorway, wants: Argument, tiles: Fraction, kind: str) -> Needs | None:
    """Return a run on some tiles, or None if it can give no speed that both conditions allow."""
    shortest, conditions, run = _shortest(doorway), (wants, doorway.exit.argument), tiles
    speeds = blue_speeds(tiles, shortest).within(*conditions)
    if speeds.possible and kind == "speedBall":
        # She must be blue, and fast enough, before the hop into the ball.
        hop = max(_NONE, doorway.skill.speed_ball_tiles - doorway.skill.shinespark_tiles)
        run -= hop_tiles(hop, doorway.skill.shinespark_tiles, speeds.least)
        speeds = blue_speeds(run, shortest).within(*conditions)
    if not speeds.possible:
        return None
    # The tech of a speedball is for each kind of entrance to ask for.
    element = "getBlueSpeed" if kind == "speedBall" else kind
    return [{element: {"usedTiles": run, "openEnd": 1}}]


def _run_up(
    doorway: Doorway,
    wants: Argument,
    kind: str,
    *,
    after: Fraction = _NONE,
    unusable: Fraction = _NONE,
    more_frames: int = 0,
) -> Needs | None:
    """Return what it takes to turn blue on the runway at the door and on `after` tiles past it."""
    if doorway.exit.kind != "leaveWithRunway":
        return None
    before = shortcharge_length(doorway.exit.argument)
    if (run := _turning_blue(doorway, wants, before + after - unusable, kind)) is None:
        return None
    frames = 0
    if doorway.near.heated and doorway.from_door:
        # She backs away from the door no further than she must, unless she needs a certain speed.
        if "minExtraRunSpeed" not in {**wants, **doorway.exit.argument}:
            least = doorway.skill.speed_ball_tiles if kind == "speedBall" else _shortest(doorway)
            before = max(_NONE, min(before, least + unusable - after))
        frames = run_frames(before, boosted=True) + TURN_AND_POSITION_FRAMES if before else 0
    near, far = charging_frames(before, after)
    frames += (near + more_frames) * doorway.near.heated + far * doorway.far.heated
    return [*run, *doorway.footing, *([{"heatFrames": frames}] if frames else [])]


def _from_afar(doorway: Doorway, wants: Argument, *more: str) -> Needs | None:
    """Return what it takes to turn blue on a runway away from the door."""
    leaves = doorway.exit.argument
    run = _turning_blue(doorway, wants, shortcharge_length(leaves["remoteRunway"]), "getBlueSpeed")
    return None if run is None or leaves.get("blue") == "no" else [*run, *more]


def _shinecharging(doorway: Doorway, wants: Argument) -> Needs | None:
    return _run_up(doorway, wants, "canShineCharge", after=effective_length(wants))


def _getting_blue_speed(doorway: Doorway, wants: Argument) -> Needs | None:
    return _run_up(doorway, wants, "getBlueSpeed", after=effective_length(wants))


def _shinecharged(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind == "leaveShinecharged":
        return [{"shineChargeFrames": 0}]
    if doorway.exit.kind == "leaveNormally":
        return [_STORED_SPARK]
    run = _run_up(doorway, wants, "canShineCharge", more_frames=_LEAVING_CHARGED_FRAMES)
    return run and [*run, {"shineChargeFrames": _LEAVING_CHARGED_FRAMES}]


def _shinecharged_jumping(doorway: Doorway, wants: Argument) -> Needs | None:
    return _shinecharged(doorway, wants) if doorway.near.in_air else None


def _sparking(doorway: Doorway, wants: Argument) -> Needs | None:
    leaves, position = doorway.exit.argument, wants.get("position")
    midair = position == "top"
    needs: Needs | None
    if doorway.exit.kind == "leaveWithSpark":
        needs = [] if agree(position, leaves.get("position")) else None
        midair = not leaves.get("grounded", "top" not in (position, leaves.get("position")))
    elif doorway.exit.kind == "leaveWithRunway":
        needs = _run_up(doorway, wants, "canShineCharge")
    else:
        needs = _shinecharged(doorway, wants)
    sideways = doorway.far.node.door_orientation in ("left", "right")
    return [*needs, _MIDAIR] if needs is not None and midair and sideways else needs


def _temporary_blue(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind == "leaveWithTemporaryBlue":
        return [] if agree(wants.get("direction"), doorway.exit.argument.get("direction")) else None
    return _run_up(doorway, wants, "canShineCharge", more_frames=_TEMPORARY_BLUE_FRAMES)


def _speedballing(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind in ("leaveSpinning", "leaveWithMockball"):
        return _from_afar(doorway, wants)
    return _run_up(doorway, wants, "speedBall", after=effective_length(wants["runway"]))


def _blue_spinning(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind == "leaveSpinning":
        return _from_afar(doorway, wants)
    unusable = as_fraction(wants.get("unusableTiles", 0))
    return _run_up(doorway, wants, "getBlueSpeed", unusable=unusable)


def _blue_space_jumping(doorway: Doorway, wants: Argument) -> Needs | None:
    if doorway.exit.kind != "leaveSpaceJumping":
        return None
    return _from_afar(doorway, wants, "canBlueSpaceJump")


def _blue_bouncing(doorway: Doorway, wants: Argument) -> Needs | None:
    leaves, movement = doorway.exit.argument, wants.get("movementType")
    landing = as_fraction(wants.get("minLandingTiles", 0))
    match doorway.exit.kind:
        case "leaveWithMockball":
            given = "controlled"
        case "leaveWithSpringBallBounce":
            given = leaves.get("movementType", "any")
        case _:
            return _run_up(doorway, wants, "speedBall", unusable=landing)
    if (
        not agree(movement, given)
        or max(effective_length(leaves["landingRunway"]), _NONE) < landing
    ):
        return None
    speedball = ["canSpeedball"] if "controlled" in (movement, given) else []
    return _from_afar(doorway, wants, *speedball)


MATCHERS: dict[str, Matcher] = {
    "comeInShinecharging": _shinecharging,
    "comeInGettingBlueSpeed": _getting_blue_speed,
    "comeInShinecharged": _shinecharged,
    "comeInShinechargedJumping": _shinecharged_jumping,
    "comeInWithSpark": _sparking,
    "comeInWithTemporaryBlue": _temporary_blue,
    "comeInSpeedballing": _speedballing,
    "comeInBlueSpinning": _blue_spinning,
    "comeInBlueSpaceJumping": _blue_space_jumping,
    "comeInWithBlueSpringBallBounce": _blue_bouncing,
}
