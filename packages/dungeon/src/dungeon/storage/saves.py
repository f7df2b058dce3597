"""A whole game as versioned JSON: map, rules, generator, timers and history."""

import hashlib
import json
import math
import os
import re
from decimal import Decimal
from typing import Any, NamedTuple

import attrs

from dungeon.errors import reading
from dungeon.extensions import registered
from dungeon.files.maps import parse_map
from dungeon.game import Game, game_in, history_of, world_of
from dungeon.limits import MAX_SAVE_BYTES
from dungeon.model.actions import Build
from dungeon.model.catalogue import ADDED_BY, GOAL_BY, RECIPE_BY, EntityType
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.world import Setup
from dungeon.storage.records import PlayRecord, from_record, to_record
from dungeon.storage.sharing import shared
from dungeon.storage.soundness import check_sound
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_list,
    as_object,
    load_document,
    make_converter,
    parse_document,
    split_version,
    structure,
)
from gamerules.plumbing.text import show

_FORMAT = "dungeon-save"
_VERSION = 1


class Saved(NamedTuple):
    """A game, which is `assisted` if the solver played some of it for the player."""

    game: Game
    assisted: bool = False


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
    # The extensions that it needs. A save that needs none has no such key.
    extensions: tuple[str, ...] = ()
    assisted: bool = False


def _any_float(value: object, _: object) -> float:
    # Health is never rounded, so it may be smaller or larger than a number that anyone types.
    if type(value) in (int, float, Decimal) and math.isfinite(number := float(str(value))):
        return number
    raise GameRulesError(f"expected a number, got {show(value)}")


_CONVERTER = make_converter()
_CONVERTER.omit_if_default = True
_CONVERTER.register_structure_hook(float, _any_float)
_CONVERTER.register_structure_hook(EntityType, lambda name, _: EntityType(name))
# Every rule is written, so that a later change to a default leaves saved games as they were.
_CONVERTER.register_unstructure_hook(Rules, attrs.asdict)


def save_game(game: Game, path: FilePath) -> None:
    """Write a game to a file. A failure or a kill leaves any old file whole."""
    write_file(path, format_game(game))


def load_game(path: FilePath) -> Game:
    """Return a saved game, which plays on exactly as the one that was saved would have."""
    return load_saved(path).game


def load_saved(path: FilePath) -> Saved:
    with reading(os.fspath(path)):
        return load_document(path, _read, max_bytes=MAX_SAVE_BYTES)


def format_game(game: Game) -> str:
    """Return the text of a save, for those who keep it somewhere other than a file."""
    return format_saved(Saved(game), None)


def format_saved(saved: Saved, name: str | None) -> str:
    game = saved.game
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
        to_record(world_of(game), history_of(game)),
        _extensions_in(game),
        saved.assisted,
    )
    content = _CONVERTER.unstructure(save)
    text = json.dumps({**content, "checksum": _checksum(content)}, separators=(",", ":")) + "\n"
    if len(text) > MAX_SAVE_BYTES:
        raise LimitError(f"the game is past the limit of {MAX_SAVE_BYTES:,} bytes for a save")
    return text


def parse_game(data: JsonInput) -> Game:
    """Return the game in a save's text, or in its parsed JSON."""
    with reading(""):
        return parse_document(data, _read).game


def _extensions_in(game: Game) -> tuple[str, ...]:
    """Return the extensions without which the game, or its past, would not be the same."""
    now, history = world_of(game), history_of(game)
    chapters = (*history.closed, history.current) if history else ()
    kinds = set(now.setup.layout.types)
    for world in (now, *(chapter.start for chapter in chapters)):
        kinds.update(world.scenery.by_type, [item.type for item in world.inventory])
        for each in (*world.creatures, *world.older_players):
            kinds.update([each.type, *each.carries])
    built = {m.action.type for c in chapters for m in c.moments if isinstance(m.action, Build)}
    needed = {*map(ADDED_BY.get, kinds), *map(RECIPE_BY.get, built)}
    needed.update(map(GOAL_BY.get, now.setup.layout.added_goals))
    return tuple(sorted(filter(None, needed)))


def _read(data: object) -> Saved:
    content = dict(as_object(data))
    if content.get("format") != _FORMAT:
        raise GameRulesError(f'this is no saved game: its "format" is not "{_FORMAT}"')
    split_version(content, _VERSION)
    if content.pop("checksum", None) != _checksum(content):
        raise GameRulesError("the save is damaged: its content does not match its checksum")
    for name in as_list(content.get("extensions", ())):
        if str(name) not in registered():
            raise GameRulesError(f"the save needs the extension {show(name)}: install it")
    save = structure(_CONVERTER, content, _Save)
    return Saved(_restore(save), save.assisted)


def _restore(save: _Save) -> Game:
    faults = Faults()
    with faults.at("map"):
        level = shared(parse_map(save.map, name=str(save.map_name)))
    if not re.fullmatch("-?[0-9]{1,4000}", save.seed):
        faults.add(f"expected a whole number, got {show(save.seed)}", "seed")
    faults.raise_any()
    check_sound(level, save.play)
    return game_in(*from_record(Setup(level, save.rules, save.mode), save.play), int(save.seed))


def _checksum(content: dict[str, Any]) -> str:
    """Return a digest that the order of keys, spacing, and `10` for `10.0` do not change."""
    try:
        uniform = json.loads(json.dumps(content, default=float), parse_int=float)
    except (TypeError, ValueError, RecursionError):
        raise GameRulesError("the save is damaged: it is not plain JSON") from None
    return hashlib.sha256(json.dumps(uniform, sort_keys=True).encode()).hexdigest()
