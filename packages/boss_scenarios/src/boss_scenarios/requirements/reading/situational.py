"""Reading the kinds of element that need the room, or more of Samus than a loadout holds."""

from collections.abc import Callable
from functools import partial

from boss_scenarios.model.fields import FrozenObject, frozen_json
from boss_scenarios.requirements.reading.scope import Kind, Scope
from boss_scenarios.requirements.reading.written import Glossary, Trait, Undefined, Written
from boss_scenarios.requirements.resources import Available, Resource
from boss_scenarios.requirements.runways import STUTTER_LOSS, TILE_WORTH, shortcharge_length
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import (
    Effect,
    NotableTrick,
    Open,
    Runway,
    ShinechargeFrames,
)
from gamerules import Fault
from gamerules.plumbing.documents import as_fraction, as_int, as_object, as_text
from gamerules.plumbing.names import Names
from gamerules.requirements import AllOf

_HEAT_CHOICES = Names("choice", {word: word for word in ("yes", "no", "suitless")})
_RUNWAY_KEYS = dict.fromkeys((*TILE_WORTH, *STUTTER_LOSS), 0)

_Read = Callable[[Scope, Written], object]


def open_element(kind: str, read: _Read, scope: Scope, argument: Written) -> Tree:
    """Return an element that is left to a route or a judge, with its argument as `read` has it."""
    return Open(kind, frozen_json(read(scope, argument)), _room_id(scope, argument))


def _room_id(scope: Scope, argument: Written) -> int | None:
    argument.notes.traits |= Trait.OPEN | Trait.ROOM
    return scope.room.id if scope.room else None


def _effect(kind: str, read: _Read, scope: Scope, argument: Written) -> Tree:
    return Effect(kind, frozen_json(read(scope, argument)))


def _a_count(scope: Scope, argument: Written) -> int:
    return scope.count(argument)


def _an_object(scope: Scope, argument: Written) -> object:
    return argument.read(as_object)


def _a_node(scope: Scope, argument: Written) -> int:
    node_id = argument.read(as_int)
    if scope.whole_room and all(node.id != node_id for node in scope.whole_room.nodes):
        argument.notes.warnings[Fault(f"the room has no node {node_id}", argument.path)] = None
        raise Undefined(f"the undefined node {node_id}")
    return node_id


def _nodes(scope: Scope, argument: Written) -> object:
    table = argument.read(as_object)
    for node in argument.child("nodes", table.get("nodes", ())).items():
        _a_node(scope, node)
    return table


def _obstacles(scope: Scope, argument: Written) -> list[str]:
    if scope.whole_room is None:
        return [item.read(as_text) for item in argument.items()]
    known = Glossary("obstacle", {name: name for name in scope.whole_room.obstacles})
    return [known.look_up(item) for item in argument.items()]


def _notable(scope: Scope, argument: Written) -> Tree:
    room_id, name = _room_id(scope, argument), argument.read(as_text)
    known = Glossary("notable", {n.name: n for n in (scope.room.notables if scope.room else ())})
    notable = known.look_up(argument) if scope.whole_room else known.get(name)
    return NotableTrick("notable", name, room_id, notable.id if notable else None)


def _runway(kind: str, scope: Scope, argument: Written) -> Tree:
    counts = (each.read(as_fraction) for each in argument.fields(**_RUNWAY_KEYS))
    tiles = shortcharge_length(dict(zip(_RUNWAY_KEYS, counts, strict=True)))
    heated = scope.room is not None and scope.room.heated
    runway = Runway(kind, frozen_json(argument.value), _room_id(scope, argument), tiles, heated)
    needs = ("SpeedBooster", "canDash", *(["canSpeedball"] if kind == "speedBall" else []))
    return AllOf([*(scope.implied_if_defined(name, argument) for name in needs), runway])


def _shinecharge_frames(scope: Scope, argument: Written) -> Tree:
    return ShinechargeFrames("shineChargeFrames", scope.count(argument), _room_id(scope, argument))


def _auto_reserves(scope: Scope, argument: Written) -> Tree:
    least, most, heat = argument.fields(
        minReserveEnergy=1, maxReserveEnergy=400, implicitHeatFrames="yes"
    )
    bounds = FrozenObject(
        minReserveEnergy=scope.count(least),
        maxReserveEnergy=scope.count(most),
        implicitHeatFrames=heat.read(_HEAT_CHOICES.find),
    )
    some = Available(Resource.RESERVE_ENERGY, max(1, bounds["minReserveEnergy"]))
    return some & Open("autoReserveTrigger", bounds, _room_id(scope, argument))


_OPEN: dict[str, _Read] = {
    "obstaclesCleared": _obstacles,
    "obstaclesNotCleared": _obstacles,
    "doorUnlockedAtNode": _a_node,
    "itemCollectedAtNode": _a_node,
    "itemNotCollectedAtNode": _a_node,
    "resetRoom": _nodes,
    "useFlashSuit": _an_object,
    "haveBlueSuit": _an_object,
    "blueSuitShinecharge": _an_object,
}
_EFFECTS: dict[str, _Read] = {
    "cycleFrames": _a_count,
    "simpleCycleFrames": _a_count,
    "gainFlashSuit": _an_object,
    "noFlashSuit": _an_object,
    "gainBlueSuit": _an_object,
    "noBlueSuit": _an_object,
}

SITUATIONAL_KINDS: dict[str, Kind] = {
    "notable": _notable,
    "shineChargeFrames": _shinecharge_frames,
    "autoReserveTrigger": _auto_reserves,
    **{kind: partial(_runway, kind) for kind in ("canShineCharge", "getBlueSpeed", "speedBall")},
    **{kind: partial(open_element, kind, read) for kind, read in _OPEN.items()},
    **{kind: partial(_effect, kind, read) for kind, read in _EFFECTS.items()},
}
