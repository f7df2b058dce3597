"""Four skills of our own. Each holds all that the one before it does."""

import attrs

from boss_scenarios.model.skill import ALL, Skill
from gamerules.plumbing.names import Names

EVERY_PLAYER = {
    "canDash": 211,
    "canStopOnADime": 23,
    "canTrivialMidAirMorph": 31,
    "canTurnaroundSpinJump": 59,
    "canUseGrapple": 50,
    "canUseEnemies": 101,
    "canTrivialUseFrozenEnemies": 108,
    "canEscapeEnemyGrab": 119,
    "canSpecialBeamAttack": 125,
}
"""The techs that every player has, with their ids."""

_CASUAL = Skill(
    name="casual",
    techs={
        *EVERY_PLAYER,
        *("canAwakenZebes", "canHeatRun", "canMidAirMorph", "canShinespark", "canUseFrozenEnemies"),
        *("canWallJump", "canHorizontalShinespark", "canCrouchJump", "canDownGrab"),
        *("canBePatient", "canPlayInSand"),
    },
    shinecharge_leniency_frames=90,
    leniency=3,
    farm_time_limit=60,
    proficiency=0,
)

_REGULAR = attrs.evolve(
    _CASUAL,
    name="regular",
    techs={
        *_CASUAL.techs,
        *("canCarefulJump", "canSpeedyJump", "canConsecutiveWallJump", "canPreciseWallJump"),
        *(
            "canIBJ",
            "canJumpIntoIBJ",
            "canBombHorizontally",
            "canMockball",
            "canLateralMidAirMorph",
        ),
        *("canSuitlessMaridia", "canDisableEquipment", "canGravityJump", "canSpringBallJumpMidAir"),
        *("canShinechargeMovement", "canMidairShinespark", "canPseudoScrew", "canUseIFrames"),
        *("canDodgeWhileShooting", "canNeutralDamageBoost", "canPreciseGrapple"),
        *("canManageReserves", "canMoonwalk", "canHeroShot", "canMetroidAvoid", "canCrumbleJump"),
    },
    shinespark_tiles=28,
    heated_shinespark_tiles=30,
    speed_ball_tiles=50,
    shinecharge_leniency_frames=45,
    leniency=2,
    farm_time_limit=90,
    proficiency="0.4",
)

_VETERAN = attrs.evolve(
    _REGULAR,
    name="veteran",
    techs={
        *_REGULAR.techs,
        *("canTrickyJump", "canTrickyDashJump", "canTrickyWallJump", "canWallJumpInstantMorph"),
        *("canFastWallJumpClimb", "canLongIBJ", "canDoubleBombJump", "canBombAboveIBJ", "canHBJ"),
        *("canTrickySpringBallJump", "canSpringBallBounce", "canSpringwall", "canSpringFling"),
        *("canSpringBallBombJump", "canSpeedball", "can4HighMidAirMorph", "canPreciseSpaceJump"),
        *("canHorizontalMidairShinespark", "canShinechargeMovementComplex", "canTemporaryBlue"),
        *("canWaterShineCharge", "canCrossRoomJumpIntoWater", "canSuitlessLavaDive", "canKago"),
        *("canSpaceJumpWaterBounce", "canBombJumpWaterEscape", "canTrickyUseFrozenEnemies"),
        *("canTrickyDodgeEnemies", "canFarmWhileShooting", "canHorizontalDamageBoost", "canHitbox"),
        *("canGateGlitch", "canCrystalFlash", "canCeilingClip", "canMoonfall", "canDownBack"),
        *("canGrappleJump", "canFlatleyJump", "canStationarySpinJump", "canResetFallSpeed"),
        *("canXRayTurnaround", "canXRayStandUp", "canTwoTileSqueeze", "canPauseAbuse"),
        *("canPrepareForNextRoom", "canOffScreenMovement", "canCameraManip"),
    },
    shinespark_tiles=20,
    heated_shinespark_tiles=22,
    speed_ball_tiles=35,
    shinecharge_leniency_frames=15,
    leniency="1.4",
    farm_time_limit=120,
    retries={"gate_glitch": 7},
    proficiency="0.75",
)

_EXPERT = Skill(
    name="expert",
    techs=ALL,
    notables=ALL,
    shinespark_tiles=14,
    heated_shinespark_tiles=15,
    speed_ball_tiles=24,
    farm_time_limit=180,
    retries={"gate_glitch": 3},
)

SKILLS = {skill.name: skill for skill in (_CASUAL, _REGULAR, _VETERAN, _EXPERT)}
_NAMES = Names("skill", SKILLS)


def builtin_skill(name: str) -> Skill:
    """Return a skill that ships in the package: casual, regular, veteran or expert.

    >>> builtin_skill("veteran").shinespark_tiles
    Fraction(20, 1)
    """
    return _NAMES.find(name)
