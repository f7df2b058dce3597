"""The kinds of element that are objects, and how each one's argument becomes a tree."""

import contextlib
import math
from collections.abc import Callable
from functools import partial

from boss_scenarios.model.combatants import Weapon
from boss_scenarios.model.fields import FrozenObject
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
from boss_scenarios.rules.language.leaves import Shortfall, SpendAmmo, SwitchOff, deciding_names
from boss_scenarios.rules.language.reading.scope import Kind, Scope
from boss_scenarios.rules.language.reading.situational import SITUATIONAL_KINDS
from boss_scenarios.rules.language.reading.written import Glossary, Trait, Undefined, Written
from boss_scenarios.rules.language.resources import Resource
from boss_scenarios.rules.language.ridley import PATIENCE, Corner, RidleyKill
from boss_scenarios.rules.language.situation import Effect, Unless
from boss_scenarios.rules.samus import Tree
from gamerules.plumbing.documents import as_bool, as_text
from gamerules.requirements import AllOf, AnyOf, Not


def _and(scope: Scope, argument: Written) -> Tree:
    return AllOf([scope.element(item) for item in argument.items()])


def _or(scope: Scope, argument: Written) -> Tree:
    return AnyOf([scope.element(item) for item in argument.items()])


def _not(scope: Scope, argument: Written) -> Tree:
    argument.read(as_text)
    notes = argument.notes
    outer, notes.traits = notes.traits, Trait.NONE
    part = scope.element(argument)
    tree = Unless(part) if Trait.OPEN in notes.traits else Not(part)
    notes.traits |= outer if deciding_names(tree) is not None else outer | Trait.MORE_MAY_HURT
    return tree


def _tech(scope: Scope, argument: Written) -> Tree:
    return scope.enabled(argument)


def _disable_equipment(scope: Scope, argument: Written) -> Tree:
    if (item := scope.items.look_up(argument)) not in scope.upgrades:
        return Shortfall(f"a way to switch off {item}")
    argument.notes.traits |= Trait.SWITCH
    off = scope.implied("canDisableEquipment", argument) & SwitchOff(item)
    return off & Effect("noBlueSuit", FrozenObject()) if item == "SpeedBooster" else off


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


def _max_capacity(scope: Scope, argument: Written) -> Tree:
    most = _each_resource(resources.MaxCapacity, scope, argument)
    return most & scope.implied_if_defined("canRiskPermanentLossOfAccess", argument)


def _energy_at_most(scope: Scope, argument: Written) -> Tree:
    return resources.AtMost(Resource.REGULAR_ENERGY, scope.count(argument))


def _hazard(hazard: Hazard, scope: Scope, argument: Written) -> Tree:
    return _braved(Exposure(hazard, scope.count(argument)), scope, argument)


def _hazard_with_drops(hazard: Hazard, scope: Scope, argument: Written) -> Tree:
    frames, drops = argument.fields("frames", drops=())
    pairs = (drop.fields("enemy", count=1) for drop in drops.items())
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
    return kill if kill.g_mode else _heat_ready(scope, argument) & kill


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
        "resourceMaxCapacity": _max_capacity,
        "energyAtMost": _energy_at_most,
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
        **{kind: partial(_hazard, hazard) for kind, hazard in HAZARDS.items()},
        **SITUATIONAL_KINDS,
    },
)
