"""Reading the JSON maps of the course game, as its many implementations write them."""

import difflib
import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sized
from typing import Any, NamedTuple, cast

import attrs

from dungeon.files.advice import Place, Warnings, advise
from dungeon.files.lines import lines_of
from dungeon.files.placements import read_detail, read_type
from dungeon.files.rules_files import read_changes
from dungeon.model.catalogue import DETAILS
from dungeon.model.figures import Rules
from dungeon.model.goals import GROUPS, Goal, check_extent, goal_name
from dungeon.model.grid import Cell
from dungeon.model.maps import DETAIL_NAMES, Map, Placement, check_count, check_size
from dungeon.model.notes import Comment, Notes
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    as_int,
    as_list,
    as_object,
    located,
    match_keys,
    note_unknown,
    parse_json,
)
from gamerules.plumbing.names import fold, nearest
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import Has

_GOAL = "goal-condition"
_KEYS = ("entities", "width", "height", _GOAL, "rules")
_NOTE_KEYS = ("hint", "comment")
_HARMLESS_KEYS = ("map-name", "inventory", "mode", "tickNumber")
_REQUIRED = ("x", "y", "type")
_FIELDS = (*_REQUIRED, *DETAIL_NAMES)
_GOAL_KEYS = ("goal", "subgoals")
_SETTINGS = {"player_health", "bomb_radius", "enemy_goal", "treasure_goal", "spider_spawn_rate"}
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|//([^\r\n]*)|/\*(.*?)\*/', re.DOTALL)
# `color` is this like `colour`, and `files` is less like `rules`.
_ALIKE = 0.75


class _Axis(NamedTuple):
    shift: int
    size: int


def read_json_text(text: str, notes: Warnings) -> Map:
    document = parse_json(text)
    notes.extend(document.warnings)
    found = _STRING_OR_COMMENT.findall(text) if "/" in text else []
    return read_json_map(document.data, notes, [r for r in map("".join, found) if r.strip()])


def read_json_map(data: object, notes: Warnings, remarks: Collection[str] = ()) -> Map:
    faults = Faults()
    document = match_keys(data, (*_KEYS, *_NOTE_KEYS, *_HARMLESS_KEYS), faults, ignore_unknown=True)
    if "entities" not in document:
        raise GameRulesError(f'this is no map: it has no "entities"{_guess(as_object(data))}')
    _refuse_slips(as_object(data), _KEYS, faults)
    note_unknown(data, (*_KEYS, *_NOTE_KEYS, *_HARMLESS_KEYS), notes)
    if document.get("inventory"):
        notes.add("the inventory is ignored: the player starts with nothing", "inventory")
    declared: dict[str, int] = {}
    for name in ("width", "height"):
        if document.get(name) is not None:
            with faults.at(name):
                size = as_int(document[name])
                Bounded(0).check(name, size)
                declared[name] = size
    goal, placements = None, []
    if document.get(_GOAL) not in (None, {}):
        with faults.at(_GOAL):
            goal = _read_goal(document[_GOAL], (_GOAL,), itertools.count(1), notes)
    rules = None
    if isinstance(document.get("rules"), dict):
        with faults.at("rules"):
            rules = Rules(**read_changes(document["rules"]))
    elif document.get("rules") is not None:
        notes.add('the key "rules" is ignored, as it is not an object of rules', "rules")
    with faults.at("entities"):
        placements = _read_entities(as_list(document["entities"]), notes)
    faults.raise_any()

    across = _fit(placements, 0, declared.get("width"), notes)
    down = _fit(placements, 1, declared.get("height"), notes)
    _check_size(placements, across, down, declared)
    if across.shift or down.shift:
        placements = [
            attrs.evolve(each, cell=(each.cell[0] + across.shift, each.cell[1] + down.shift))
            for each in placements
        ]
    shift = across.shift, down.shift
    written = _read_notes(document, remarks, notes)
    level = Map(across.size, down.size, placements, goal, rules=rules, notes=written, shift=shift)
    advise(level, notes, lambda number: ("entities", number), (_GOAL,))
    return level


def _read_notes(document: dict[str, Any], remarks: Collection[str], notes: Warnings) -> Notes:
    texts = {key: document[key] for key in _NOTE_KEYS if isinstance(document.get(key), str)}
    for key in (*_NOTE_KEYS, *_HARMLESS_KEYS):
        if key in document and key not in texts:
            notes.ignore(f"the key {show(key)}")
    comments = filter(None, [texts.get("comment"), *map(str.strip, remarks)])
    lines = (Comment(line) for comment in comments for line in lines_of(comment))
    return Notes(texts.get("hint", ""), tuple(lines))


def _refuse_slips(keys: Iterable[str], wanted: Collection[str], faults: Faults) -> None:
    """Refuse a key that is nearly one which the object lacks: to ignore it changes the game."""
    written = {fold(key)[:40]: key for key in itertools.islice(keys, 100)}
    for meant in wanted:
        if (name := fold(meant)) not in written:
            for typed, key in written.items():
                if key not in (*_KEYS, *_FIELDS) and _is_slip(typed, name):
                    faults.add(f"unknown key {show(key)}; did you mean {show(meant)}?", key)


def _is_slip(typed: str, name: str) -> bool:
    """Return whether it is the name misspelt, cut short as `goal` is, or drawn out as `key_id`."""
    shorter, longer = sorted([typed.removesuffix("s"), name.removesuffix("s")], key=len)
    return (
        sorted(typed) == sorted(name)
        or (len(shorter) > 2 and (longer.startswith(shorter) or longer.endswith(shorter)))
        or difflib.SequenceMatcher(None, typed, name).ratio() >= _ALIKE
    )


def _guess(table: dict[str, Any]) -> str:
    """Return a clause that says what a document without entities may be instead."""
    if _SETTINGS & table.keys():
        return ", and looks like a settings file"
    if "checksum" in table and "map" in table:
        return ", and looks like a saved game"
    for key in itertools.islice(table, 100):
        if nearest(key, ["entities"]):
            return f"; is {show(key)} a slip for it?"
    return ""


def _read_entities(rows: list[Any], notes: Warnings) -> list[Placement]:
    check_count(len(rows))
    faults = Faults()
    placements: list[Placement] = []
    players = []
    for index, row in enumerate(rows):
        with faults.at(index):
            placements.append(_read_entity(row, notes, index))
            if placements[-1].type == "player":
                players.append(index)
    for index in players[1:]:
        faults.add(f"a second player: the first is entities[{players[0]}]", index)
    # An entity that could not be read may have been meant as the player.
    if not players and not faults.found:
        faults.add("there is no player")
    faults.raise_any()
    return placements


def _read_entity(row: object, notes: Warnings, index: int) -> Placement:
    faults = Faults()
    fields = match_keys(row, _FIELDS, faults, required=_REQUIRED, ignore_unknown=True)
    values: dict[str, Any] = {}
    for name in _FIELDS:
        if name in fields:
            with faults.at(name):
                if name in ("x", "y"):
                    values[name] = as_int(fields[name])
                elif name == "type":
                    values[name] = read_type(fields[name], notes, "entities", index, name)
                elif (kind := values.get("type")) and DETAILS.get(kind) == name:
                    values[name] = read_detail(kind, fields[name], notes, "entities", index, name)
    faults.raise_any()
    if len(cast("Sized", row)) > len(values):
        kind = values["type"]
        known = (*_REQUIRED, DETAILS[kind]) if kind in DETAILS else _REQUIRED
        _refuse_slips(as_object(row), known[len(_REQUIRED) :], faults)
        faults.raise_any()
        note_unknown(row, known, notes, "entities", index, noun=f"{kind}'s field")
    return Placement(values.pop("type"), (values.pop("x"), values.pop("y")), **values)


def _read_goal(data: object, place: Place, count: Iterator[int], notes: Warnings) -> Goal:
    faults = Faults()
    table = {"goal": data} if isinstance(data, str) else data
    fields = match_keys(table, _GOAL_KEYS, faults, required=["goal"], ignore_unknown=True)
    _refuse_slips([key for key in as_object(table) if fold(key) != "goal"], ["subgoals"], faults)
    note_unknown(table, _GOAL_KEYS, notes, *place)
    faults.raise_any()
    with located("goal"):
        name = goal_name(fields["goal"])
    if name not in GROUPS:
        if fields.get("subgoals"):
            raise GameRulesError(f'the goal "{name}" cannot have subgoals: only AND and OR do')
        return Has(name)
    if "subgoals" not in fields:
        raise GameRulesError(f'an {name} goal needs "subgoals"')
    parts = []
    with located("subgoals"):
        subgoals = as_list(fields["subgoals"])
    for index, subgoal in enumerate(subgoals):
        # Each level adds two steps to the place.
        check_extent(len(place) // 2 + 1, next(count))
        with faults.at("subgoals", index):
            parts.append(_read_goal(subgoal, (*place, "subgoals", index), count, notes))
    faults.raise_any()
    return GROUPS[name](parts)


def _fit(placements: list[Placement], axis: int, declared: int | None, notes: Warnings) -> _Axis:
    """Return the shift and size that put every entity on the map, along x or y."""
    letter, dimension = (("x", "width"), ("y", "height"))[axis]
    values = [each.cell[axis] for each in placements]
    least, most = min(values), max(values)
    shift = 1 - least if least < 0 else 0
    if shift:
        message = f"{least} is below 0, so {shift} is added to every {letter}"
        notes.add(message, "entities", values.index(least), letter)
    if declared is None:
        return _Axis(shift, most + shift + 2)
    if most >= declared:
        message = f"{most} is outside the {dimension} of {declared}, so the map grows to hold it"
        notes.add(message, "entities", values.index(most), letter)
    return _Axis(shift, max(declared, most + 1) + shift)


def _check_size(
    placements: list[Placement], across: _Axis, down: _Axis, declared: dict[str, int]
) -> None:
    """Refuse a map that is too large, at the number that most makes it so."""
    axis = int(down.size > across.size)
    cells: list[Cell] = [each.cell for each in placements]
    farthest = max(range(len(cells)), key=lambda index: abs(cells[index][axis]))
    dimension = ("width", "height")[axis]
    by_size = declared.get(dimension, 0) > abs(cells[farthest][axis])
    with located(dimension) if by_size else located("entities", farthest, "xy"[axis]):
        check_size(across.size, down.size)
