"""The game's weapons."""

from collections.abc import Iterator

from boss_scenarios.model.combatants import Weapon
from boss_scenarios.model.resources import Ammo

# Uncharged damage. A charged shot does three times as much.
_BEAMS = {
    "PowerBeam": 20,
    "Ice": 30,
    "Spazer": 40,
    "Wave": 50,
    "Plasma": 150,
    "Ice+Spazer": 60,
    "Ice+Wave": 60,
    "Wave+Spazer": 70,
    "Ice+Wave+Spazer": 100,
    "Ice+Plasma": 200,
    "Wave+Plasma": 250,
    "Ice+Wave+Plasma": 300,
}


def _beams() -> Iterator[Weapon]:
    for name, damage in _BEAMS.items():
        parts = name.split("+")
        plain = [] if "Plasma" in parts else ["BeamNoPlasma"]
        uncharged = ["UnchargedBeam", *(f"Uncharged{label}" for label in plain)]
        uncharged += (f"Uncharged{part}Beam" for part in parts if part in ("Ice", "Spazer"))
        yield Weapon(
            name,
            damage=damage,
            cooldown_frames=12 if name == "Ice+Plasma" else 15,
            use_requires=parts,
            categories=["All", "Beam", *plain, *uncharged],
        )
        yield Weapon(
            f"Charge+{name}".removesuffix("+PowerBeam"),
            damage=3 * damage,
            cooldown_frames=60,
            use_requires=["Charge", *parts],
            categories=["All", "Beam", "ChargedBeam", *plain],
        )


def _weapon(
    name: str,
    damage: int,
    cooldown: int,
    *needs: str,
    ammo: Ammo | None = None,
    situational: bool = False,
    hits_group: bool = False,
    category: str | None = None,
) -> Weapon:
    return Weapon(
        name,
        damage=damage,
        cooldown_frames=cooldown,
        use_requires=needs,
        ammo=ammo,
        situational=situational,
        hits_group=hits_group,
        categories=["All", category] if category else ["All"],
    )


def _blast(name: str, damage: int, *, situational: bool = False) -> Weapon:
    return _weapon(
        *(name, damage, 160, "Morph", "PowerBomb"),
        ammo=Ammo.POWER_BOMB,
        situational=situational,
        hits_group=True,
        category="PowerBombBlast",
    )


def _shield(beam: str, damage: int, cooldown: int) -> Weapon:
    return _weapon(
        *(f"{beam} Shield", damage, cooldown, "canSpecialBeamAttack", beam, "PowerBomb", "Charge"),
        ammo=Ammo.POWER_BOMB,
        situational=beam == "Wave",
        hits_group=beam == "Plasma",
        category="SpecialBeamAttack",
    )


WEAPONS = (
    *_beams(),
    _weapon("Missile", 100, 10, "Missile", ammo=Ammo.MISSILE),
    _weapon("Super", 300, 20, "Super", ammo=Ammo.SUPER),
    _weapon("Bombs", 30, 16, "Morph", "Bombs"),
    _blast("PowerBomb", 400),
    _blast("PowerBombPeriphery", 200, situational=True),
    _weapon("ScrewAttack", 2000, 1, "ScrewAttack"),
    _weapon("PseudoScrew", 200, 60, "canPseudoScrew", "Charge", situational=True),
    _weapon("Shinespark", 300, 1, "SpeedBooster", situational=True),
    _weapon("BlueSuit", 500, 1, "SpeedBooster", situational=True),
    _weapon("SpeedEchoes", 4096, 1, "SpeedBooster", situational=True),
    _weapon("Grapple", 200, 15, "canUseGrapple", "Grapple"),
    _shield("Wave", 1200, 400),
    _shield("Ice", 360, 200),
    _shield("Spazer", 600, 230),
    _shield("Plasma", 600, 400),
)
