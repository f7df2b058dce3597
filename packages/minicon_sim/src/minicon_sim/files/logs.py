"""The game server's logs and replay responses."""

import functools
from collections.abc import Iterable
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    as_int,
    as_list,
    load_document,
    make_converter,
    parse_document,
    read_items,
    read_keys,
)
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from minicon_sim.files.documents import json_bytes, limited, save
from minicon_sim.limits import MAX_LINEUP, MAX_ROUNDS
from minicon_sim.model.events import Action, Group, Position, Round
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.log import EFFECT_WORDS, POSITION_WORDS, STAGE_KEYS, STRIKE_WORD, Log, to_log
from minicon_sim.model.match import DEFAULT_SETTINGS
from minicon_sim.model.minicons import FRIENDLY, Effect, Profile, Trigger
from minicon_sim.model.results import Result
from minicon_sim.model.types import TypeName, as_type
from minicon_sim.rules.rebuilding import rebuild

_EVENTS = Names("event", {word: word for word in (STRIKE_WORD, *EFFECT_WORDS.values())})
_TRIGGERS = Names("trigger", {word: word for word in (STRIKE_WORD, *Trigger.__members__)})
_EFFECTS = {STRIKE_WORD: Effect.DAMAGE} | {word: effect for effect, word in EFFECT_WORDS.items()}
_POSITIONS = {word: position for position, word in POSITION_WORDS.items()}
# The server's replay response holds the log under these keys, one inside the other.
_WRAPPERS = ("SimulationLog", "SimulationLogDB")
_LINEUPS = ("AttackerLineUp", "DefenderLineUp")
_THEIRS = make_converter(ignore_unknown_keys=True)
_THEIRS.register_structure_hook(TypeName, lambda name, _: as_type(name))


def parse_log(data: JsonInput) -> tuple[Round, ...]:
    """Return the rounds of a log, bare or as the game server's replay response wraps it.

    A log holds actions only: `rebuild` adds the deaths and the ending.
    """
    return parse_document(data, _read_log)


def _read_log(data: object, wrappers: tuple[str, ...] = _WRAPPERS) -> tuple[Round, ...]:
    if wrappers and isinstance(data, dict):
        inner = functools.partial(_read_log, wrappers=wrappers[1:])
        found = read_keys(data, {wrappers[0]: inner}, ignore_unknown=True)
        return found.get(wrappers[0]) or inner(data)
    rounds = limited(data, MAX_ROUNDS, lambda each: read_keys(each, _STAGES, required=_STAGES))
    return tuple(Round(number, *stages.values()) for number, stages in enumerate(rounds, start=1))


def load_log(path: FilePath) -> tuple[Round, ...]:
    """Read a log file."""
    return load_document(path, _read_log)


def save_log(rounds: Iterable[Round] | Log, path: FilePath) -> None:
    """Write a result's `history` or its `log` as a log file, whole or not at all."""
    given = tuple_of(object, rounds, "rounds")
    typed = [each for each in given if isinstance(each, Round)]
    save(path, json_bytes(to_log(typed if len(typed) == len(given) else _read_log(given))))


def parse_replay(data: JsonInput, *, round_limit: int = DEFAULT_SETTINGS.round_limit) -> Result:
    """Return the match in the game server's replay response, which has the log and the lineups.

    `round_limit` tells a whole log from one that ends early, as in `rebuild`.
    """
    return parse_document(data, functools.partial(_read_replay, round_limit=round_limit))


def _read_replay(data: object, round_limit: int) -> Result:
    if isinstance(data, list):
        raise GameRulesError("this is a bare log, which needs its match's lineups")
    readers: dict[str, Any] = {_WRAPPERS[0]: _read_log, **dict.fromkeys(_LINEUPS, parse_profiles)}
    parts = read_keys(data, readers, required=readers, ignore_unknown=True)
    return rebuild(*parts.values(), round_limit=round_limit)


def load_replay(path: FilePath, *, round_limit: int = DEFAULT_SETTINGS.round_limit) -> Result:
    """Read a file that holds the game server's replay response, as `parse_replay` does."""
    return load_document(path, functools.partial(_read_replay, round_limit=round_limit))


def parse_profiles(data: object) -> tuple[Profile, ...]:
    """Return a lineup as the game server keeps it for replays, without perks."""
    return limited(data, MAX_LINEUP, lambda value: _THEIRS.structure(value, Profile))


def _stage(value: object) -> tuple[Group, ...]:
    # The server writes an empty stage as null.
    groups = () if value is None else read_items(value, lambda group: read_items(group, _action))
    return tuple(group for group in groups if group)


_STAGES = dict.fromkeys(STAGE_KEYS, _stage)


def _action(value: object) -> Action:
    cells = as_list(value)
    if len(cells) != 6:
        raise GameRulesError(f"an action has 6 entries, not {len(cells)}")
    try:
        event, effect, trigger, sender, kind, receiver = _remembered_words(*cells[:5])
    except TypeError:
        # A list or an object cannot be remembered, and is refused.
        event, effect, trigger, sender, kind, receiver = _words(*cells[:5])
    delta = _number(cells[5])
    # A shield is given and taken. A debuff may have either sign too: see `Board.apply`.
    either = trigger is not None and effect in (Effect.SHIELD, Effect.ATTACK_DEBUFF)
    if delta and not either and (delta > 0) != (trigger is not None and effect in FRIENDLY):
        raise GameRulesError(f"the event {event} cannot have the delta {delta}")
    return Action(effect, trigger, sender, kind, receiver, delta)


def _words(*cells: Any) -> tuple[str, Effect, Trigger | None, Position, TypeName, Position]:
    """Read all of an action but its delta."""
    event, kind, cause = _EVENTS.find(cells[0]), as_type(cells[1]), _TRIGGERS.find(cells[2])
    if (event == STRIKE_WORD) != (cause == STRIKE_WORD) and _EFFECTS[event] is not Effect.SHIELD:
        raise GameRulesError(f"the event {event} cannot have the trigger {cause}")
    trigger = None if cause == STRIKE_WORD else Trigger[cause]
    return event, _EFFECTS[event], trigger, _position(cells[3]), kind, _position(cells[4])


# A long log says the same few things again and again. Typed, since true equals 1.
_remembered_words = functools.lru_cache(4096, typed=True)(_words)


def _number(value: object) -> int:
    # `as_int` takes any spelling, but is slow for the plain text that nearly every cell holds.
    if isinstance(value, str) and len(value) < 20 and value.removeprefix("-").isdecimal():
        return int(value)
    return as_int(value)


def _position(value: object) -> Position:
    if position := _POSITIONS.get(str(_number(value))):
        return position
    raise GameRulesError(
        f"expected a slot from 1 to the limit of {MAX_LINEUP}, or its negative, got {show(value)}"
    )
