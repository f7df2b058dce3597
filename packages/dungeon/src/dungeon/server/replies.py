"""The course's wrapper and view. Every reply has status 200, or its client hides our message."""

from typing import Any

from starlette.responses import Response

from dungeon.errors import IllegalArgumentError
from dungeon.model.catalogue import EntityType
from dungeon.view import View
from gamerules.plumbing.documents import dumps

ID_PREFIX = "e"

_LAYERS: dict[str, int] = {
    "boulder": 2,
    "older_player": 50,
    "player": 100,
}


def _layer(kind: EntityType) -> int:
    return 25 if kind.is_item else 50 if kind.is_creature else _LAYERS.get(kind, 1)


def as_json(data: object) -> Response:
    return Response(dumps(data), 200, {"Cache-Control": "no-store"}, "application/json")


def success(result: object) -> Response:
    return as_json({"result": result, "isError": False})


def failure(kind: type[Exception], message: str) -> Response:
    illegal = issubclass(kind, IllegalArgumentError)
    title = "IllegalArgumentException" if illegal else "InvalidActionException"
    return as_json({"errorTitle": title, "errorMessage": message, "isError": True})


def course_view(view: View) -> dict[str, Any]:
    return {
        "dungeonId": view.id,
        "dungeonName": view.name,
        "entities": [
            {
                "id": f"{ID_PREFIX}{entity.id}",
                "type": entity.shown_type,
                "position": {
                    "x": entity.cell[0],
                    "y": entity.cell[1],
                    "layer": _layer(entity.type),
                },
                "isInteractable": entity.interactable,
            }
            for entity in view.entities
        ],
        "inventory": [
            {"id": f"{ID_PREFIX}{item.id}", "type": str(item.type)} for item in view.inventory
        ],
        "buildables": list(map(str, view.buildables)),
        "goals": view.goals,
        "animations": [],
    }
