"""Every kind of element that is an object, and how its argument becomes a tree."""

import contextlib
import math
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.fields import frozen_json
from boss_scenarios.model.resources import Ammo
from boss_scenarios.rules.language import resources
from boss_scenarios.rules.language.enemy_kill import EnemyKill
from boss_scenarios.rules.language.hazards import (
    HAZARDS,
    EnemyDamage,
    Exposure,
    Harmless,
    Hazard,
    Shinespark,
)
from boss_scenarios.rules.language.leaves import ALWAYS, Open, SpendAmmo, deciding_names
from boss_scenarios.rules.language.reading.written import Glossary, Undefined, Written
from boss_scenarios.rules.language.resources import Resource
from boss_scenarios.rules.language.ridley import PATIENCE, Corner, RidleyKill
from boss_scenarios.rules.samus import Tree
from gamerules.plumbing.documents import as_bool, as_int, as_object, as_text
from gamerules.plumbing.names import Names
from gamerules.requirements import AllOf, AnyOf, Not


class Scope(Protocol):
    """What a kind may ask of the data set that it is read against."""

    enemies: Glossary[Enemy]
    bosses: frozenset[Enemy]
    weapons: Glossary[Weapon]

    def element(self, written: Written) -> Tree:
        """Return the tree of any element."""

    def implied(self, name: str, by: Written) -> Tree:
        """Return the tree of a tech or helper that a kind needs without naming it."""

    def enabled(self, tech: Written) -> Tree:
        """Return the tree that asks only that a tech and those under it be enabled."""

    def count(self, written: Written) -> int:
        """Return a count of frames, hits or ammo."""


Kind: TypeAlias = Callable[[Scope, Written], Tree]

_HEAT_CHOICES = Names("choice", {word: word for word in ("yes", "no", "suitless")})


def _and(scope: Scope, argument: Written) -> Tree:
    return AllOf([scope.element(item) for item in argument.items()])


def _or(scope: Scope, argument: Written) -> Tree:
    return AnyOf([scope.element(item) for item in argument.items()])


def _not(scope: Scope, argument: Written) -> Tree:
    argument.read(as_text)
    tree = Not(scope.element(argument))
    if not argument.notes.more_may_hurt and deciding_names(tree) is None:
        argument.notes.more_may_hurt = True
    return tree


def _tech(scope: Scope, argument: Written) -> Tree:
    return scope.enabled(argument)


def _disable_equipment(scope: Scope, argument: Written) -> Tree:
    argument.read(as_text)
    return scope.implied("canDisableEquipment", argument)


def _ammo(scope: Scope, argument: Written) -> Tree:
    kind, count = argument.fields("type", "count")
    return SpendAmmo(kind.read(Ammo), scope.count(count))


def _ammo_drain(scope: Scope, argument: Written) -> Tree:
    kind, count = argument.fields("type", "count")
    return resources.Drain(Resource(kind.read(Ammo)), scope.count(count))


def _refill(scope: Scope, argument: Written) -> Tree:
    return AllOf([resources.Refill(kind.read(Resource)) for kind in argument.items()])


def _partial_refill(scope: Scope, argument: Written) -> Tree:
    kind, limit = argument.fields("type", "limit")
    return resources.Refill(kind.read(Resource), scope.count(limit))


def _each_resource(leaf: Callable[[Resource, int], Tree], scope: Scope, argument: Written) -> Tree:
    pairs = (item.fields("type", "count") for item in argument.items())
    return AllOf([leaf(kind.read(Resource), scope.count(count)) for kind, count in pairs])


def _hazard(hazard: Hazard, scope: Scope, argument: Written) -> Tree:
    return _braved(Exposure(hazard, scope.count(argument)), scope, argument)


def _hazard_with_drops(hazard: Hazard, scope: Scope, argument: Written) -> Tree:
    frames, drops = argument.fields("frames", "drops")
    pairs = (drop.fields("enemy", "count") for drop in drops.items())
    healing = sum(scope.count(n) * scope.enemies.look_up(who).drops.mean_energy for who, n in pairs)
    return _braved(Exposure(hazard, scope.count(frames), math.floor(healing)), scope, argument)


def _braved(exposure: Exposure, scope: Scope, argument: Written) -> Tree:
    """Return an exposure, after the tech that heat calls for."""
    match exposure.hazard.kind:
        case "heatFrames" | "simpleHeatFrames":
            return _heat_ready(scope, argument) & exposure
        case "gravitylessHeatFrames" | "suitlessHeatFrames":
            return (Harmless(exposure) | scope.implied("canHeatRun", argument)) & exposure
        case _:
            return exposure


def _heat_ready(scope: Scope, argument: Written) -> Tree:
    return AnyOf([scope.implied(name, argument) for name in ("h_heatProof", "canHeatRun")])


def _enemy_damage(scope: Scope, argument: Written) -> Tree:
    name, kind, hits = argument.fields("enemy", "type", "hits")
    count, enemy = scope.count(hits), scope.enemies.look_up(name)
    attacks = Glossary("attack", {attack.name: attack for attack in enemy.attacks})
    return EnemyDamage(enemy.name, attacks.look_up(kind), count)


def _shinespark(scope: Scope, argument: Written) -> Tree:
    frames, excess = map(scope.count, argument.fields("frames", excessFrames=0))
    return scope.implied("canShinespark", argument) & Shinespark(frames, excess)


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
    return kill if kill.g_mode else _heat_ready(scope, argument) & kill


def _free(check: Callable[[Scope, Written], object], scope: Scope, argument: Written) -> Tree:
    check(scope, argument)
    return ALWAYS


def _open(
    kind: str, read: Callable[[Scope, Written], object], scope: Scope, argument: Written
) -> Tree:
    return Open(kind, frozen_json(read(scope, argument)))


def _a_count(scope: Scope, argument: Written) -> int:
    return scope.count(argument)


def _an_object(scope: Scope, argument: Written) -> dict[str, Any]:
    return argument.read(as_object)


def _a_node(scope: Scope, argument: Written) -> int:
    return argument.read(as_int)


def _a_name(scope: Scope, argument: Written) -> str:
    return argument.read(as_text)


def _names(scope: Scope, argument: Written) -> list[str]:
    return [item.read(as_text) for item in argument.items()]


def _reserve_bounds(scope: Scope, argument: Written) -> dict[str, Any]:
    least, most, heat = argument.fields(
        minReserveEnergy=1, maxReserveEnergy=400, implicitHeatFrames="yes"
    )
    return {
        "minReserveEnergy": scope.count(least),
        "maxReserveEnergy": scope.count(most),
        "implicitHeatFrames": heat.read(_HEAT_CHOICES.find),
    }


# The kinds that need the room, or more of Samus than a loadout holds. They go to the judge.
_OPEN_KINDS: dict[str, Callable[[Scope, Written], object]] = {
    "obstaclesCleared": _names,
    "obstaclesNotCleared": _names,
    "doorUnlockedAtNode": _a_node,
    "itemCollectedAtNode": _a_node,
    "itemNotCollectedAtNode": _a_node,
    "resetRoom": _an_object,
    "notable": _a_name,
    "autoReserveTrigger": _reserve_bounds,
    "shineChargeFrames": _a_count,
    "canShineCharge": _an_object,
    "getBlueSpeed": _an_object,
    "speedBall": _an_object,
    "gainFlashSuit": _an_object,
    "useFlashSuit": _an_object,
    "gainBlueSuit": _an_object,
    "haveBlueSuit": _an_object,
    "blueSuitShinecharge": _an_object,
}

KINDS: Glossary[Kind] = Glossary(
    "kind",
    {
        "and": _and,
        "or": _or,
        "not": _not,
        "tech": _tech,
        "disableEquipment": _disable_equipment,
        "ammo": _ammo,
        "ammoDrain": _ammo_drain,
        "refill": _refill,
        "partialRefill": _partial_refill,
        "resourceCapacity": partial(_each_resource, resources.Capacity),
        "resourceMaxCapacity": partial(_each_resource, resources.MaxCapacity),
        "resourceAvailable": partial(_each_resource, resources.Available),
        "resourceMissingAtMost": partial(_each_resource, resources.MissingAtMost),
        "resourceConsumed": partial(_each_resource, resources.Consume),
        "resourceAtMost": partial(_each_resource, resources.AtMost),
        "enemyKill": _enemy_kill,
        "enemyDamage": _enemy_damage,
        "ridleyKill": _ridley_kill,
        "shinespark": _shinespark,
        "heatFramesWithEnergyDrops": partial(_hazard_with_drops, HAZARDS["heatFrames"]),
        "lavaFramesWithEnergyDrops": partial(_hazard_with_drops, HAZARDS["lavaFrames"]),
        "cycleFrames": partial(_free, _a_count),
        "simpleCycleFrames": partial(_free, _a_count),
        "noFlashSuit": partial(_free, _an_object),
        "noBlueSuit": partial(_free, _an_object),
        **{kind: partial(_hazard, hazard) for kind, hazard in HAZARDS.items()},
        **{kind: partial(_open, kind, read) for kind, read in _OPEN_KINDS.items()},
    },
)
