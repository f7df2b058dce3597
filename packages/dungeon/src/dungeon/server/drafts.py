"""The editor's draft: a map as plain data, which the page holds and sends with each request."""

import tempfile
from pathlib import Path
from typing import Any

import attrs

from dungeon.errors import BadFileError
from dungeon.files.maps import MAP_SUFFIXES, choose_level, load_maps
from dungeon.files.rules_files import parse_rules
from dungeon.model.catalogue import DETAILS, EntityType
from dungeon.model.figures import changes_in
from dungeon.model.goals import Goal, as_goal, format_goal, goal_name, walk
from dungeon.model.maps import Map, Placement
from dungeon.model.notes import Comment, Notes
from gamerules import GameRulesError
from gamerules.plumbing.documents import make_converter, parse_json, structure
from gamerules.requirements import AllOf, AnyOf, Has

_CONVERTER = make_converter()


@attrs.frozen
class _Piece:
    type: str
    x: int
    y: int
    detail: Any = None


@attrs.frozen
class Draft:
    """`goal` is text as it was typed, and `rules` holds only what the level changes."""

    name: str
    hint: str
    comments: tuple[Comment, ...]
    symbols: tuple[tuple[str, str], ...]
    width: int
    height: int
    goal: str
    rules: dict[str, Any]
    entities: list[_Piece]

    def to_map(self) -> Map:
        """Return the level, or refuse with all that is wrong."""
        level, faults = self.salvage()
        if faults:
            raise GameRulesError("\n".join(faults))
        return level

    def salvage(self) -> tuple[Map, list[str]]:
        """Return the level without a goal or rules that cannot be read, and what was wrong."""
        entities = map(_placement, self.entities)
        notes = Notes(self.hint, self.comments, self.symbols)
        level = Map(self.width, self.height, entities, name=self.name, notes=notes)
        faults = []
        try:
            level = attrs.evolve(level, goal=as_goal(self.goal or None))
        except GameRulesError as error:
            faults.append(f"Goal: {error}")
        try:
            level = attrs.evolve(level, rules=parse_rules(self.rules))
        except GameRulesError as error:
            faults.append(f"Rules: {error}")
        return level, faults


def read_draft(body: bytes) -> Draft:
    return structure(_CONVERTER, parse_json(body).data, Draft)


def draft_of(level: Map) -> dict[str, Any]:
    """Return a map as the page holds it, with its file's warnings and what it does not keep."""
    draft = {
        "name": level.name,
        **level.notes.to_json(),
        "width": level.width,
        "height": level.height,
        "goal": _written(level.goal),
        "rules": changes_in(level.rules) if level.rules else {},
        "entities": list(map(_piece, level.entities)),
    }
    lost = [f"The draft does not keep {part}." for part in level.ignored]
    return {"draft": draft, "warnings": [*map(str, level.warnings), *lost]}


def draft_in(content: bytes, file_name: str, level: int | None) -> dict[str, Any]:
    """Return the draft in an uploaded file, read exactly as the commands would read it.

    For a collection with no level chosen, return only how many `levels` it has.
    """
    named = Path(file_name)
    with tempfile.TemporaryDirectory() as folder:
        suffix = named.suffix.lower()
        path = Path(folder, f"map{suffix if suffix in MAP_SUFFIXES else ''}")
        path.write_bytes(content)
        try:
            maps = load_maps(path)
            if len(maps) > 1 and level is None:
                return {"levels": len(maps)}
            found = choose_level(maps, level)
        except BadFileError as error:
            raise BadFileError(error.faults, file_name) from None
    return draft_of(attrs.evolve(found, name=named.stem + found.name.removeprefix(path.stem)))


def toggled(text: str, objective: str) -> str:
    """Return a goal without an objective that it has, or else with it in its outermost group."""
    goal = as_goal(text or None)
    leaf: Goal = Has(goal_name(objective))
    if goal is None:
        return _written(leaf)
    if leaf in walk(goal):
        return _written(_without(goal, leaf))
    if isinstance(goal, AllOf | AnyOf):
        return _written(type(goal)((*goal.parts, leaf)))
    return _written(AllOf((goal, leaf)))


def _without(goal: Goal, leaf: Goal) -> Goal | None:
    if not isinstance(goal, AllOf | AnyOf):
        return None if goal == leaf else goal
    parts = [rest for part in goal.parts if (rest := _without(part, leaf)) is not None]
    return type(goal)(parts) if len(parts) > 1 else next(iter(parts), None)


def _written(goal: Goal | None) -> str:
    return "" if goal is None else format_goal(goal)


def _placement(piece: _Piece) -> Placement:
    kind = EntityType(piece.type)
    detail = {DETAILS[kind]: piece.detail} if kind in DETAILS else {}
    return Placement(kind, (piece.x, piece.y), **detail)


def _piece(placement: Placement) -> dict[str, Any]:
    name = DETAILS.get(placement.type)
    x, y = placement.cell
    piece = {"type": str(placement.type), "x": x, "y": y}
    return piece if name is None else {**piece, "detail": getattr(placement, name)}
