"""The course's wrapper. Every reply has status 200, or its client hides our message."""

from starlette.responses import Response

from dungeon.errors import IllegalArgumentError
from gamerules.plumbing.documents import dumps


def as_json(data: object) -> Response:
    return Response(dumps(data), 200, {"Cache-Control": "no-store"}, "application/json")


def success(result: object) -> Response:
    return as_json({"result": result, "isError": False})


def failure(kind: type[Exception], message: str) -> Response:
    illegal = issubclass(kind, IllegalArgumentError)
    title = "IllegalArgumentException" if illegal else "InvalidActionException"
    return as_json({"errorTitle": title, "errorMessage": message, "isError": True})
