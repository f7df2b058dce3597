"""The routes under `/api/`: each reads its parameters and calls the visitor's session."""

import logging
import re
from collections.abc import Callable, Mapping

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.server import replies
from dungeon.server.page_state import page_state
from dungeon.server.skin import LANGUAGE, SKIN
from dungeon.server.visits import Visits
from dungeon.session import Session
from dungeon.view import View
from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.text import show

_ID = re.compile(rf"{replies.ID_PREFIX}([0-9]{{1,30}})")
_NO_SUCH_ID = -1
_ANGLES = str.maketrans("<>", "\u2039\u203a")

_log = logging.getLogger(__name__)


@attrs.frozen
class _Call:
    """One request's session and parameters. `escapes` says whether its page escapes names."""

    session: Session
    query: Mapping[str, str]
    rules: Rules
    escapes: bool

    def text(self, name: str) -> str:
        if name not in self.query:
            raise IllegalArgumentError(f"the parameter {name} is missing")
        return self.query[name]

    def number(self, name: str) -> int:
        text = self.text(name)
        try:
            return as_int(text)
        except GameRulesError as error:
            raise IllegalArgumentError(f"{name}: {error}") from None

    def id(self, name: str) -> int:
        found = _ID.fullmatch(self.text(name))
        return int(found[1]) if found else _NO_SUCH_ID


def _map_names(call: _Call) -> list[str]:
    return [name for name in call.session.map_names() if set(name).isdisjoint("<>&")]


def _save_names(call: _Call) -> list[str]:
    return [name for name in call.session.all_games() if call.escapes or "<" not in name]


def _generate(call: _Call) -> View:
    start = call.number("xStart"), call.number("yStart")
    end = call.number("xEnd"), call.number("yEnd")
    return call.session.generate(start, end, call.text("gameMode"))


def _tick(call: _Call) -> View:
    item = call.id("itemUsed") if call.query.get("itemUsed") else None
    return call.session.tick(item, call.text("movementDirection"))


def _page(call: _Call) -> object:
    return page_state(call.session, call.rules, call.number("columns"), call.number("rows"))


_ROUTES: dict[str, Callable[[_Call], object]] = {
    "GET /api/localisation/current/": lambda _: LANGUAGE,
    "GET /api/skin/current/": lambda _: SKIN,
    "GET /api/gamemode/": lambda _: list(map(str, Mode)),
    "GET /api/dungeons/": _map_names,
    "GET /api/games/all/": _save_names,
    "GET /api/page/": _page,
    "POST /api/game/new/": lambda c: c.session.new_game(c.text("dungeonName"), c.text("gameMode")),
    "POST /api/game/new/generate/": _generate,
    "POST /api/game/tick/": _tick,
    "POST /api/game/build/": lambda call: call.session.build(call.text("buildable")),
    "POST /api/game/interact/": lambda call: call.session.interact(call.id("entityId")),
    "POST /api/game/save/": lambda call: call.session.save_game(call.text("name")),
    "POST /api/game/load/": lambda call: call.session.load_game(call.text("name")),
    "POST /api/game/rewind/": lambda call: call.session.rewind(call.number("ticks")),
}


@attrs.frozen
class Api:
    """Runs each visitor's requests in order, and off the event loop, so none holds up another."""

    visits: Visits
    rules: Rules
    escapes: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        # Browsers share cookies between ports, so each server needs a name of its own.
        _, port = scope.get("server") or (None, None)
        cookie = f"dungeon-{port or 'session'}"
        sent = request.cookies.get(cookie)
        visit = self.visits.find(sent)
        route = f"{request.method} {scope['path'].removesuffix('/')}/"
        async with visit.lock:
            call = _Call(visit.session, request.query_params, self.rules, self.escapes)
            response = await run_in_threadpool(_answer, route, call)
            self.visits.keep(visit)
        if visit.token != sent:
            response.set_cookie(cookie, visit.token, httponly=True, samesite="strict")
        await response(scope, receive, send)


def _answer(route: str, call: _Call) -> Response:
    try:
        if route not in _ROUTES:
            raise IllegalArgumentError(f"there is no route {show(route)}")
        result = _ROUTES[route](call)
        return replies.success(replies.course_view(result) if isinstance(result, View) else result)
    except GameRulesError as error:
        # A message may quote a map file or a name.
        message = str(error) if call.escapes else str(error).translate(_ANGLES)
        return replies.failure(type(error), message)
    except Exception:
        _log.exception("%s failed", route)
        return replies.failure(InvalidActionError, "the server failed: its log has the cause")
