"""The routes of the course's server. Each reads its parameters and calls the visitor's session."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from dungeon.errors import IllegalArgumentError
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.server.calls import Call, Routes
from dungeon.server.library import can_be_listed
from dungeon.server.skin import LANGUAGE, SKIN
from dungeon.session import Session
from dungeon.view import View
from gamerules.plumbing.names import nearest
from gamerules.plumbing.text import show

_ID_PREFIX = "e"
_ID = re.compile(rf"{_ID_PREFIX}([0-9]{{1,30}})")
_NO_SUCH_ID = -1
_LAYERS = {"boulder": 2, "older_player": 50, "player": 100}


def _id(call: Call, name: str) -> int:
    found = _ID.fullmatch(call.text(name))
    return int(found[1]) if found else _NO_SUCH_ID


def _save_names(call: Call) -> list[str]:
    names = call.visit.session.all_games()
    return [name for name in names if call.site.client.is_ours or "<" not in name]


def _generate(session: Session, call: Call) -> View:
    start = call.number("xStart"), call.number("yStart")
    end = call.number("xEnd"), call.number("yEnd")
    return session.generate(start, end, call.text("gameMode"))


def _tick(session: Session, call: Call) -> View:
    for name in call.query:
        if name != "itemUsed" and nearest(name, ["itemUsed"]):
            raise IllegalArgumentError(f'unknown parameter {show(name)}; did you mean "itemUsed"?')
    item = _id(call, "itemUsed") if call.query.get("itemUsed") else None
    return session.tick(item, call.text("movementDirection"))


def _save(session: Session, call: Call) -> View:
    with call.site.saves.room_for(name := call.text("name")):
        return session.save_game(name)


def _viewed(operation: Callable[[Session, Call], View]) -> Callable[[Call], object]:
    def route(call: Call) -> object:
        session, client = call.visit.session, call.site.client
        view = operation(session, call)
        assert session.game
        return {
            "dungeonId": view.id,
            "dungeonName": view.name,
            "entities": [_entity(entity, client.portals) for entity in view.entities],
            "inventory": [
                {"id": f"{_ID_PREFIX}{item.id}", "type": str(item.type)} for item in view.inventory
            ],
            "buildables": list(map(str, view.buildables)),
            "goals": view.goals,
            "animations": _health_bar(view, session.game.full_health),
        }

    return route


def _entity(entity: Entity, portals: Mapping[str, str]) -> dict[str, Any]:
    kind = entity.type
    layer = 25 if kind.is_item else 50 if kind.is_creature else _LAYERS.get(kind, 1)
    return {
        "id": f"{_ID_PREFIX}{entity.id}",
        "type": (entity.colour and portals.get(entity.colour)) or entity.shown_type,
        "position": {"x": entity.cell[0], "y": entity.cell[1], "layer": layer},
        "isInteractable": entity.interactable,
    }


def _health_bar(view: View, full_health: float) -> list[dict[str, Any]]:
    share = view.health / full_health
    # Untinted, the client draws the bar black. This runs from green through yellow to red.
    red, green = (round(255 * min(1, 2 * part)) for part in (max(0, 1 - share), share))
    return [
        {
            "when": "PostTick",
            "entityId": f"{_ID_PREFIX}{entity.id}",
            "queue": [
                f"healthbar set {round(share, 3):g}",
                f"healthbar tint 0x{red:02x}{green:02x}00",
            ],
            "loop": False,
            "duration": -1,
        }
        for entity in view.entities
        if entity.type == "player"
    ]


_OPERATIONS: dict[str, Callable[[Session, Call], View]] = {
    "new": lambda session, call: session.new_game(call.text("dungeonName"), call.text("gameMode")),
    "new/generate": _generate,
    "tick": _tick,
    "build": lambda session, call: session.build(call.text("buildable")),
    "interact": lambda session, call: session.interact(_id(call, "entityId")),
    "save": _save,
    "load": lambda session, call: session.load_game(call.text("name")),
    "rewind": lambda session, call: session.rewind(call.number("ticks")),
}

ROUTES: Routes = {
    "GET /api/localisation/current/": lambda _: LANGUAGE,
    "GET /api/skin/current/": lambda _: SKIN,
    "GET /api/gamemode/": lambda _: list(map(str, Mode)),
    "GET /api/dungeons/": lambda call: list(filter(can_be_listed, call.visit.session.map_names())),
    "GET /api/games/all/": _save_names,
    **{f"POST /api/game/{path}/": _viewed(operation) for path, operation in _OPERATIONS.items()},
}
