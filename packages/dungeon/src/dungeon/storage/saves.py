"""A whole game as versioned JSON: map, rules, generator, timers and history."""

import hashlib
import json
import math
import os
import re
from decimal import Decimal
from typing import Any

import attrs

from dungeon.errors import reading
from dungeon.files.maps import parse_map
from dungeon.game import Game, assemble, parts_of
from dungeon.limits import MAX_SAVE_BYTES
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.world import Setup
from dungeon.storage.records import PlayRecord, from_record, to_record
from dungeon.storage.soundness import check_sound
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import (
    Faults,
    as_object,
    check_version,
    make_converter,
    parse_json,
    read_text,
    structure,
)
from gamerules.plumbing.text import show

_FORMAT = "dungeon-save"
_VERSION = 1


@attrs.frozen
class _Save:
    format: str
    version: int
    name: Any
    map_name: Any
    mode: Mode
    seed: str
    rules: Rules
    map: Any
    play: PlayRecord


def _any_float(value: object, _: object) -> float:
    # Health is never rounded, so it may be smaller or larger than a figure that anyone types.
    if type(value) in (int, float, Decimal) and math.isfinite(number := float(str(value))):
        return number
    raise GameRulesError(f"expected a number, got {show(value)}")


_CONVERTER = make_converter()
_CONVERTER.omit_if_default = True
_CONVERTER.register_structure_hook(float, _any_float)
# Every figure is written, so that a later change to a default leaves saved games as they were.
_CONVERTER.register_unstructure_hook(Rules, attrs.asdict)


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game to a file. A failure or a kill leaves any old file whole."""
    write_file(path, format_game(game))


def load_game(path: str | os.PathLike[str]) -> Game:
    """Return a saved game, which plays on exactly as the one that was saved would have."""
    with reading(os.fspath(path)):
        return parse_game(read_text(path, max_bytes=MAX_SAVE_BYTES))


def format_game(game: Game) -> str:
    """Return the text of a save, for those who keep it somewhere other than a file."""
    return format_named(game, None)


def format_named(game: Game, name: str | None) -> str:
    save = _Save(
        _FORMAT,
        _VERSION,
        name,
        # A name from an undecodable file name holds surrogates, which are not JSON.
        game.map.name.encode(errors="replace").decode(),
        game.mode,
        str(game.seed),
        game.rules,
        game.map.to_json(),
        to_record(*parts_of(game)),
    )
    content = _CONVERTER.unstructure(save)
    text = json.dumps({**content, "checksum": _checksum(content)}, separators=(",", ":")) + "\n"
    if len(text) > MAX_SAVE_BYTES:
        raise LimitError(f"the game is past the limit of {MAX_SAVE_BYTES:,} bytes for a save")
    return text


def parse_game(data: str | dict[str, Any]) -> Game:
    """Return the game in a save's text, or in its parsed JSON."""
    with reading(""):
        content = dict(as_object(parse_json(data).data if isinstance(data, str) else data))
        if content.get("format") != _FORMAT:
            raise GameRulesError(f'this is no saved game: its "format" is not "{_FORMAT}"')
        faults = Faults()
        with faults.at("version"):
            check_version(content.get("version"), _VERSION)
        faults.raise_any()
        if content.pop("checksum", None) != _checksum(content):
            raise GameRulesError("the save is damaged: its content does not match its checksum")
        return _restore(structure(_CONVERTER, content, _Save))


def _restore(save: _Save) -> Game:
    faults = Faults()
    with faults.at("map"):
        level = parse_map(save.map, name=str(save.map_name))
    if not re.fullmatch("-?[0-9]{1,4000}", save.seed):
        faults.add(f"expected a whole number, got {show(save.seed)}", "seed")
    faults.raise_any()
    check_sound(level, save.play)
    return assemble(*from_record(Setup(level, save.rules, save.mode), save.play), int(save.seed))


def _checksum(content: dict[str, Any]) -> str:
    """Return a digest that the order of keys, spacing, and `10` for `10.0` do not change."""
    try:
        uniform = json.loads(json.dumps(content, default=float), parse_int=float)
    except (TypeError, ValueError, RecursionError):
        raise GameRulesError("the save is damaged: it is not plain JSON") from None
    return hashlib.sha256(json.dumps(uniform, sort_keys=True).encode()).hexdigest()
