"""The kinds of element that are objects, and how each one's argument becomes a tree."""

import math
from collections.abc import Callable
from functools import partial

from boss_scenarios.model.fields import FrozenObject
from boss_scenarios.model.resources import Ammo
from boss_scenarios.requirements import resources
from boss_scenarios.requirements.hazards import (
    HAZARDS,
    EnemyDamage,
    Exposure,
    Harmless,
    Hazard,
    Shinespark,
)
from boss_scenarios.requirements.leaves import Shortfall, SpendAmmo, SwitchOff, deciding_names
from boss_scenarios.requirements.reading.scope import Kind, Scope
from boss_scenarios.requirements.reading.situational import SITUATIONAL_KINDS
from boss_scenarios.requirements.reading.written import Glossary, Trait, Written
from boss_scenarios.requirements.resources import Resource
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import Effect, Unless
from gamerules.plumbing.documents import as_text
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
            return heat_ready(scope, argument) & exposure
        case "gravitylessHeatFrames" | "suitlessHeatFrames":
            return (Harmless(exposure) | scope.implied("canHeatRun", argument)) & exposure
        case _:
            return exposure


def heat_ready(scope: Scope, argument: Written) -> Tree:
    """Return what it takes to be in the heat at all."""
    return AnyOf([scope.implied(name, argument) for name in ("h_heatProof", "canHeatRun")])


def _enemy_damage(scope: Scope, argument: Written) -> Tree:
    name, kind, hits = argument.fields("enemy", "type", "hits")
    count, enemy = scope.count(hits), scope.enemies.look_up(name)
    attacks = Glossary("attack", {attack.name: attack for attack in enemy.attacks})
    return EnemyDamage(enemy.name, attacks.look_up(kind), count)


def _shinespark(scope: Scope, argument: Written) -> Tree:
    frames, excess = map(scope.count, argument.fields("frames", excessFrames=0))
    return scope.implied("canShinespark", argument) & Shinespark(frames, excess)


KINDS: dict[str, Kind] = {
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
    "enemyDamage": _enemy_damage,
    "shinespark": _shinespark,
    "heatFramesWithEnergyDrops": partial(_hazard_with_drops, HAZARDS["heatFrames"]),
    "lavaFramesWithEnergyDrops": partial(_hazard_with_drops, HAZARDS["lavaFrames"]),
    **{kind: partial(_hazard, hazard) for kind, hazard in HAZARDS.items()},
    **SITUATIONAL_KINDS,
}
