"""Reading the two kinds of element that kill something."""

import contextlib

from boss_scenarios.fights.enemy_kill import EnemyKill
from boss_scenarios.fights.ridley_kill import PATIENCE, Corner, RidleyKill
from boss_scenarios.model.combatants import Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.requirements.reading.kinds import heat_ready
from boss_scenarios.requirements.reading.scope import Kind, Scope
from boss_scenarios.requirements.reading.written import Trait, Undefined, Written
from boss_scenarios.requirements.samus import Tree
from gamerules.plumbing.documents import as_bool


def _enemy_kill(scope: Scope, argument: Written) -> Tree:
    listed, explicit, excluded, farmable = argument.fields(
        "enemies", explicitWeapons=None, excludedWeapons=(), farmableAmmo=()
    )
    if explicit.value is None:
        weapons = [weapon for weapon in scope.weapons.table.values() if not weapon.situational]
    else:
        weapons = _weapon_list(scope, explicit)
    barred = set(_weapon_list(scope, excluded))
    ammo = frozenset(kind.read(Ammo) for kind in farmable.items())
    groups = tuple(tuple(map(scope.enemies.look_up, group.items())) for group in listed.items())
    bosses = frozenset(enemy for group in groups for enemy in group if enemy in scope.bosses)
    argument.notes.traits |= Trait.KILL | Trait.BOSS_KILL if bosses else Trait.KILL
    return EnemyKill(groups, tuple(w for w in weapons if w not in barred), ammo, bosses)


def _weapon_list(scope: Scope, argument: Written) -> list[Weapon]:
    weapons: dict[Weapon, None] = {}
    for name in argument.items():
        with contextlib.suppress(Undefined):
            weapons[scope.weapons.look_up(name)] = None
    return list(weapons)


def _ridley_kill(scope: Scope, argument: Written) -> Tree:
    power_bombs, g_mode, stuck = argument.fields(powerBombs=True, gMode=False, stuck=None)
    kill = RidleyKill(
        power_bombs=power_bombs.read(as_bool),
        g_mode=g_mode.read(as_bool),
        stuck=None if stuck.value is None else stuck.read(Corner),
        ridley=scope.enemies.look_up(Written("Ridley", argument.path, argument.notes)),
        patience=tuple(scope.implied(tech, argument) for tech in PATIENCE),
    )
    argument.notes.traits |= Trait.KILL | Trait.BOSS_KILL
    return kill if kill.g_mode else heat_ready(scope, argument) & kill


KILL_KINDS: dict[str, Kind] = {"enemyKill": _enemy_kill, "ridleyKill": _ridley_kill}
