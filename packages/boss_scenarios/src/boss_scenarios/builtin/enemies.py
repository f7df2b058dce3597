"""The game's bosses, and two ordinary enemies to try `enemyKill` on."""

from boss_scenarios.model.combatants import Attack, Drops, Enemy

_WEAK_TO_SUPERS = {"Super": 2}


def _immune_but_for(*harmful: str) -> list[str]:
    """Return the immunities that most bosses share, without some."""
    usual = ["UnchargedBeam", "Bombs", "PowerBombBlast", "Grapple", "ScrewAttack", "PseudoScrew"]
    usual += ["Shinespark", "BlueSuit", "SpeedEchoes"]
    return [name for name in usual if name not in harmful]


def _botwoon(name: str, **spit: int) -> Enemy:
    attacks = {"contact": 128, "head": 120, **spit}
    return Enemy(name, hp=1500, attacks=attacks, invul=_immune_but_for())


BOSSES = (
    Enemy(
        "Ceres Ridley",
        hp=18000,
        attacks={"contact": 5, "tail": 15, "fireball": 3},
        invul=_immune_but_for("UnchargedBeam", "Bombs", "PowerBombBlast", "SpeedEchoes"),
        damage_multipliers=_WEAK_TO_SUPERS,
    ),
    Enemy(
        "Bomb Torizo",
        hp=800,
        attacks={"contact": 8, "egg": 8, "laser": 10, "claw": 10},
        invul=_immune_but_for("UnchargedBeam", "SpeedEchoes"),
        damage_multipliers=_WEAK_TO_SUPERS,
        farmable_drops=Drops(no_drop=22, small_energy=46, big_energy=8, missile=26),
    ),
    Enemy(
        "Spore Spawn",
        hp=960,
        attacks={"contact": 12, "spore": 4},
        invul=_immune_but_for(),
        damage_multipliers={"ChargedBeam": 2},
        farmable_drops=Drops(no_drop=10, small_energy=4, big_energy=8, missile=80),
    ),
    Enemy(
        "Kraid",
        hp=1000,
        attacks={"contact": 20, "talon": 10, "claw": 10, "stone": 2},
        invul=_immune_but_for(),
        farmable_drops=Drops(small_energy=4, big_energy=14, missile=80, super=4),
    ),
    Enemy(
        "Crocomire",
        hp=0,
        attacks={"contact": 40, "fireball": 20},
        invul=_immune_but_for(),
        farmable_drops=Drops(no_drop=2, big_energy=48, missile=40, super=8, power_bomb=4),
    ),
    Enemy(
        "Phantoon",
        hp=2500,
        attacks={"contact": 40, "flame": 40},
        invul=_immune_but_for(),
        damage_multipliers=_WEAK_TO_SUPERS,
        farmable_drops=Drops(no_drop=42, small_energy=8, big_energy=8, missile=40, super=4),
    ),
    _botwoon("Botwoon 1", acid=96),
    _botwoon("Botwoon 2"),
    _botwoon("Reverse Botwoon 1", acid=96),
    _botwoon("Reverse Botwoon 2"),
    Enemy(
        "Draygon",
        hp=6000,
        attacks={"contact": 160, "turretProjectile": 128},
        invul=_immune_but_for("Shinespark", "PseudoScrew"),
        farmable_drops=Drops(
            no_drop=40, small_energy=2, big_energy=12, missile=44, super=2, power_bomb=2
        ),
    ),
    Enemy(
        "Golden Torizo",
        hp=13500,
        attacks={
            "contact": 160,
            "egg-explosion": 80,
            "floor-explosion": 8,
            "laser": 120,
            "bird": 100,
            "super": 200,
        },
        invul=[*_immune_but_for("PseudoScrew"), "Missile"],
        damage_multipliers=_WEAK_TO_SUPERS,
        farmable_drops=Drops(no_drop=24, small_energy=12, big_energy=12, missile=20, super=34),
    ),
    Enemy(
        "Ridley",
        hp=18000,
        attacks={"contact": 160, "tail": 120, "fireball": 60},
        invul=_immune_but_for("PowerBombBlast"),
        damage_multipliers=_WEAK_TO_SUPERS,
    ),
    Enemy(
        "Mother Brain 1",
        hp=3000,
        attacks={"contact": 120, "glass": 60, "turret": 20},
        invul=[*_immune_but_for("UnchargedBeam"), "Beam", "SpecialBeamAttack"],
    ),
    Enemy(
        "Mother Brain 2",
        hp=18000,
        attacks=[
            Attack("contact", 120),
            Attack("bomb", 160),
            Attack("bomb-explosion", 80),
            Attack("bomb-explosion-center", 3),
            Attack("ring", 80),
            Attack("laser", 120),
            Attack("redbeam", 400),
            Attack("rainbow", 600, affected_by_gravity=False),
        ],
        invul=_immune_but_for(),
    ),
    Enemy("Mother Brain 3", hp=36000, attacks={"contact": 120}, invul=_immune_but_for()),
)

ENEMIES = tuple(
    Enemy(
        f"Yellow Space Pirate ({pose})",
        hp=900,
        attacks={"contact": 200, "laser": 200},
        invul=["Grapple", "UnchargedBeam"],
    )
    for pose in ("standing", "wall")
)
