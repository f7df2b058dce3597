"""The editor's draft: a map as plain data, which the page holds and sends with each request."""

import tempfile
from pathlib import Path
from typing import Any

import attrs

from dungeon.errors import BadFileError
from dungeon.files.lines import COMMENT
from dungeon.files.maps import MapFormat, format_map, load_map
from dungeon.files.rules_files import parse_rules
from dungeon.model.catalogue import DETAILS, EntityType
from dungeon.model.figures import changes_in
from dungeon.model.goals import as_goal, format_goal
from dungeon.model.maps import Map, Placement
from dungeon.server.library import hint_in
from gamerules import GameRulesError
from gamerules.plumbing.documents import make_converter, parse_json, structure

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
        level = Map(self.width, self.height, map(_placement, self.entities), name=self.name)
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

    def as_file(self, format: MapFormat) -> str:
        """Return its file. Only the text form has a place for the hint."""
        text = format_map(self.to_map(), format)
        hint = " ".join(self.hint.split())
        return f"{COMMENT} {hint}\n{text}" if hint and format == "text" else text


def read_draft(body: bytes) -> Draft:
    return structure(_CONVERTER, parse_json(body).data, Draft)


def draft_of(level: Map, hint: str) -> dict[str, Any]:
    """Return a map as the page holds it, and the warnings that reading its file gave."""
    draft = {
        "name": level.name,
        "hint": hint,
        "width": level.width,
        "height": level.height,
        "goal": "" if level.goal is None else format_goal(level.goal),
        "rules": changes_in(level.rules) if level.rules else {},
        "entities": list(map(_piece, level.entities)),
    }
    return {"draft": draft, "warnings": list(map(str, level.warnings))}


def draft_in(content: bytes, file_name: str) -> dict[str, Any]:
    """Return the draft in an uploaded file, read exactly as the commands would read it."""
    named = Path(file_name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.json" if named.suffix.lower() == ".json" else "map.txt")
        path.write_bytes(content)
        try:
            return draft_of(attrs.evolve(load_map(path), name=named.stem), hint_in(path))
        except BadFileError as error:
            raise BadFileError(error.faults, file_name) from None


def _placement(piece: _Piece) -> Placement:
    kind = EntityType(piece.type)
    detail = {DETAILS[kind]: piece.detail} if kind in DETAILS else {}
    return Placement(kind, (piece.x, piece.y), **detail)


def _piece(placement: Placement) -> dict[str, Any]:
    name = DETAILS.get(placement.type)
    x, y = placement.cell
    piece = {"type": str(placement.type), "x": x, "y": y}
    return piece if name is None else {**piece, "detail": getattr(placement, name)}
