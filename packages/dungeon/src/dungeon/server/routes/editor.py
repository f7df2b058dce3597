"""The editor's routes. The server keeps no draft: each request brings its own as the body."""

import functools
from typing import Any

import attrs

from dungeon.files.advice import warnings_of
from dungeon.files.maps import FORMAT_NAMES, format_map, suffixes_of
from dungeon.files.sokoban import NO_SPAWNING
from dungeon.game import Game
from dungeon.limits import MAX_AREA
from dungeon.model.choices import Logic
from dungeon.model.figures import changes_in
from dungeon.model.goals import objectives
from dungeon.model.maps import Map
from dungeon.pictures import render_svg
from dungeon.pictures.elements import SIZE
from dungeon.pictures.looks import PORTAL_COLOURS
from dungeon.plays.play import Play
from dungeon.review import review
from dungeon.server import guide
from dungeon.server.calls import Call, Later, Routes
from dungeon.server.drafts import draft_in, draft_of, read_draft, toggled
from dungeon.server.routes import play
from dungeon.server.routes.levels import generated, named_map
from dungeon.solver import solve

# How the page asks for each detail that an entity can have.
_DETAILS = {
    "key": {"label": "Key number", "first": 1},
    "movement_factor": {"label": "Movement factor", "first": 2, "least": 1},
    "colour": {"label": "Colour", "first": PORTAL_COLOURS[0], "suggestions": PORTAL_COLOURS},
    "logic": {"label": "Logic", "first": None, "choices": list(map(str, Logic))},
}


def _kit(call: Call) -> object:
    return {
        "palette": guide.palette(call.site.rules_for(None)),
        "details": _DETAILS,
        "objectives": objectives(),
        "rules": guide.rule_fields(),
        "maxArea": MAX_AREA,
        "writable": call.site.library.writable,
    }


def _game(call: Call, level: Map) -> Game:
    """The solver, the review and the trial share a seed, so that the drawn route can be played."""
    return call.new_game(level, call.site.seed or 0)


def _file(call: Call, name: str) -> dict[str, str] | None:
    file = call.site.library.file(name)
    return file._asdict() if file else None


def _open(call: Call) -> object:
    name, level = named_map(call)
    return {**draft_of(attrs.evolve(level, name=name)), "file": _file(call, name)}


def _open_file(call: Call) -> object:
    level = call.number("level") if "level" in call.query else None
    return draft_in(call.body, call.text("name"), level)


def _check(call: Call) -> object:
    call.visit.stop_job()
    level, faults = read_draft(call.body).salvage()
    warnings = [{"text": each.message, "cells": each.cells} for each in warnings_of(level)]
    game = _game(call, level)
    own = changes_in(level.rules) if level.rules else {}
    if overruled := [name for name, value in own.items() if getattr(game.rules, name) != value]:
        text = f"this server's --rules take the place of the level's {', '.join(overruled)}"
        warnings.append({"text": text, "cells": ()})
    return {"picture": render_svg(game, cell_size=SIZE), "faults": faults, "warnings": warnings}


def _solved(game: Game, seconds: float) -> dict[str, Any]:
    solution = solve(game, seconds=seconds)
    picture = render_svg(game, route=solution.actions, cell_size=SIZE) if solution.actions else None
    return {**solution.to_json(), "picture": picture}


def _solve(call: Call) -> Later:
    game = _game(call, read_draft(call.body).to_map())
    return Later(functools.partial(_solved, game, call.site.search_seconds))


def _reviewed(game: Game) -> dict[str, str]:
    found = review(game.map, mode=game.mode, rules=game.rules, seed=game.seed)
    # The picture has the route. As a list of actions it would push the findings out of sight.
    actions = ",".join(map(str, found.solution.actions))
    text = str(found).replace(f": {actions}\n", "\n", 1) if actions else str(found)
    return {"text": text, "picture": found.to_svg()}


def _review(call: Call) -> Later:
    game = _game(call, read_draft(call.body).to_map())
    return Later(functools.partial(_reviewed, game))


def _try(call: Call) -> object:
    return play.begin(call, Play(_game(call, read_draft(call.body).to_map())))


def _as_file(call: Call) -> tuple[Map, str, str, str]:
    """Return the level, its file's suffix and text, and a sentence on what the file cannot hold."""
    level, format = read_draft(call.body).to_map(), FORMAT_NAMES.find(call.text("format"))
    is_lossy = format == "xsb" and level.rules not in (None, NO_SPAWNING)
    loss = "A Sokoban file has no place for the level's rules." if is_lossy else ""
    return level, suffixes_of(format)[0], format_map(level, format), loss


def _download(call: Call) -> object:
    level, suffix, text, loss = _as_file(call)
    return {"name": f"{level.name or 'map'}{suffix}", "text": text, "loss": loss}


def _write(call: Call) -> object:
    level, suffix, text, _ = _as_file(call)
    seen, replace = call.query.get("seen", ""), call.flag("replace")
    question = call.site.library.write(level.name, suffix, text, seen=seen, replace=replace)
    return {"question": question, "file": _file(call, level.name)}


ROUTES: Routes = {
    "GET /api/editor/kit/": _kit,
    "GET /api/editor/map/": _open,
    "GET /api/editor/game/": lambda call: draft_of(play.current(call).game.map),
    "GET /api/editor/goal/": lambda call: toggled(call.text("goal"), call.text("toggle")),
    "POST /api/editor/file/": _open_file,
    "POST /api/editor/generate/": lambda call: generated(call, draft_of),
    "POST /api/editor/check/": _check,
    "POST /api/editor/solve/": _solve,
    "POST /api/editor/review/": _review,
    "POST /api/editor/try/": _try,
    "POST /api/editor/download/": _download,
    "POST /api/editor/write/": _write,
}
