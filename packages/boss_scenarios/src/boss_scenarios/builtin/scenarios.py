"""The boss scenarios, with the techs and helpers that fights and hazards refer to."""

from boss_scenarios.model.dataset import Helper, Tech
from boss_scenarios.model.scenario import DamageWindow, IncomingDamage, Scenario


def _any(*choices: object) -> dict[str, object]:
    return {"or": choices}


def _ammo(count: int, kind: str) -> dict[str, object]:
    return {"ammo": {"type": kind, "count": count}}


def _base(percent: str) -> list[DamageWindow]:
    return [DamageWindow("Base", percent)]


def _hit(name: str, attack: str, every: int, *avoided_by: object) -> IncomingDamage:
    return IncomingDamage(
        name, attack=attack, frequency_frames=every, avoiding_requires=avoided_by or ["never"]
    )


def _charged(*beams: str) -> list[str]:
    return [f"Charge+{beam}" for beam in beams]


def _flames(base: int, screw: int) -> list[IncomingDamage]:
    return [_hit("BaseFlame", "flame", base), _hit("ScrewFlame", "flame", screw, "ScrewAttack")]


_BIG_CHARGES = _charged("Ice+Wave+Spazer", "Plasma", "Ice+Plasma", "Wave+Plasma", "Ice+Wave+Plasma")

SCENARIOS = (
    Scenario(
        "Botwoon 1",
        boss="Botwoon 1",
        boss_dodge_rate=60,
        attack_opportunity_duration=30,
        damage_windows=_base("16.7"),
        incoming_damage=[
            _hit("BaseAcid", "acid", 4000, "Gravity", "ScrewAttack"),
            _hit("GravityAcid", "acid", 4000, "Gravity"),
            _hit("MorphAcid", "acid", 3000, _any("Morph", {"and": ["Gravity", "ScrewAttack"]})),
        ],
    ),
    Scenario(
        "Botwoon 2",
        boss="Botwoon 2",
        boss_dodge_rate=60,
        attack_opportunity_duration=30,
        damage_windows=_base("16.7"),
    ),
    Scenario(
        "Reverse Botwoon 1",
        boss="Reverse Botwoon 1",
        boss_dodge_rate=10,
        excluded_weapons=_charged(
            "Wave", "Ice+Wave", "Wave+Spazer", "Ice+Wave+Spazer", "Wave+Plasma", "Ice+Wave+Plasma"
        ),
        damage_windows=[
            DamageWindow("Magic Pixel Beam Fight", 15, requires=["Charge"]),
            DamageWindow("Plasma Shield", 80, requires=["canSpecialBeamAttack", "Plasma"]),
            DamageWindow("Peek Supers", "0.25", requires=["Super"]),
        ],
        incoming_damage=[
            _hit("Close Acid", "acid", 3600, "Gravity", "ScrewAttack"),
            _hit("Close Acid Suitless", "acid", 1500, "canCarefulJump", _any("Gravity", "HiJump")),
            _hit("Far Acid", "acid", 4500, _any("Morph", "Gravity", "canCarefulJump")),
        ],
    ),
    Scenario(
        "Reverse Botwoon 2",
        boss="Reverse Botwoon 2",
        boss_dodge_rate=15,
        damage_windows=_base("40"),
    ),
    Scenario(
        "StandardPhantoon",
        boss="Phantoon",
        excluded_weapons=["Super", *_BIG_CHARGES],
        attack_opportunity_duration=20,
        particle_frequency_frames=150,
        damage_windows=_base("3.6"),
        incoming_damage=_flames(1000, 1000),
    ),
    Scenario(
        "BigChargePhantoon",
        boss="Phantoon",
        explicit_weapons=_BIG_CHARGES,
        attack_opportunity_duration=20,
        particle_frequency_frames=150,
        damage_windows=_base("1.2"),
        incoming_damage=_flames(1000, 1000),
    ),
    Scenario(
        "NintendoPowerPhantoon",
        boss="Phantoon",
        explicit_weapons=["Super"],
        attack_opportunity_duration=20,
        particle_frequency_frames=120,
        damage_windows=_base("0.95"),
        incoming_damage=_flames(1440, 392),
    ),
    Scenario(
        "GravityDraygon",
        boss="Draygon",
        requires=["Gravity"],
        attack_opportunity_duration=100,
        particle_frequency_frames=540,
        damage_windows=_base("11.11"),
        incoming_damage=[
            _hit("Base", "contact", 720),
            _hit("Turrets", "turretProjectile", 1080, "h_breakThreeDraygonTurrets"),
        ],
    ),
    Scenario(
        "SuitlessDraygon",
        boss="Draygon",
        requires=["canSuitlessMaridia", "Morph", _any("Super", "Missile")],
        attack_opportunity_duration=100,
        particle_frequency_frames=540,
        damage_windows=_base("5.55"),
        incoming_damage=[_hit("Base", "contact", 720)],
    ),
    Scenario(
        "Regular Ridley",
        boss="Ridley",
        requires=["Varia"],
        damage_windows=_base("25"),
        incoming_damage=[
            _hit("BaseContact", "contact", 500),
            _hit("ScrewContact", "contact", 2000, "ScrewAttack"),
            _hit("BaseTail", "tail", 540),
            _hit("BaseTail", "tail", 810, "Morph"),
            _hit("BaseFire", "fireball", 2000),
            _hit("ScrewFire", "fireball", 2000, "ScrewAttack"),
        ],
    ),
    Scenario(
        "Regular MB2",
        boss="Mother Brain 2",
        damage_windows=_base("90"),
        incoming_damage=[
            _hit("Ring", "ring", 1000),
            _hit("Explosion", "bomb-explosion", 5000),
            _hit("Explosion Center", "bomb-explosion-center", 5000),
            _hit("Eye Beam", "laser", 10000),
            _hit("Red Beam", "redbeam", 10000),
        ],
    ),
)

TECHS = (
    Tech("canBePatient", id=1),
    Tech("canBeVeryPatient", id=2, tech_requires=["canBePatient"]),
    Tech("canBeExtremelyPatient", id=3, tech_requires=["canBeVeryPatient"]),
    Tech("canCarefulJump", id=71),
    Tech("canDash", id=211, other_requires=[{"noBlueSuit": {}}]),
    Tech("canDisableEquipment", id=12),
    Tech("canHeatRun", id=6),
    Tech("canManageReserves", id=18),
    Tech("canPauseAbuse", id=19, tech_requires=["canManageReserves", "canUseIFrames"]),
    Tech("canPseudoScrew", id=123, other_requires=["Charge"]),
    Tech("canRiskPermanentLossOfAccess", id=168),
    Tech("canShinespark", id=132),
    Tech("canSkipDoorLock", id=184),
    Tech(
        "canSpecialBeamAttack",
        id=125,
        other_requires=["Charge", "PowerBomb", _any("Ice", "Wave", "Spazer", "Plasma")],
    ),
    Tech("canSuitlessMaridia", id=7),
    Tech("canUseGrapple", id=50, other_requires=["Grapple"]),
    Tech("canUseIFrames", id=62, tech_requires=["canCarefulJump"]),
)

HELPERS = (
    Helper("h_breakOneDraygonTurret", [_any(_ammo(3, "Missile"), _ammo(1, "Super"))]),
    Helper("h_breakThreeDraygonTurrets", ["h_breakOneDraygonTurret"] * 3),
    Helper("h_heatProof", [_any("Varia", "Gravity")]),
    Helper("h_lavaProof", ["Gravity"]),
    Helper("h_partialEnemyDamageReduction", [_any("Varia", "Gravity")]),
    Helper("h_fullEnemyDamageReduction", ["Gravity"]),
    Helper("h_ShinesparksCostEnergy", []),
    Helper("h_SupersDoubleDamageMotherBrain", ["never"]),
)
