"""Answering a request under `/api/`: whose it is, in what order, and on which thread."""

import asyncio
import functools
import logging
from collections.abc import Callable
from typing import Any

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.limits import MAX_SAVE_BYTES
from dungeon.server import replies
from dungeon.server.calls import Call, Later, Routes, Site
from dungeon.server.routes import course, editor, hints, levels, play
from dungeon.server.visits import Visit
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.text import show

# Our page names its visit in this header, since all of a browser's tabs share a cookie.
_TAB = "Dungeon-Tab"
_PAGE_ROUTES: Routes = levels.ROUTES | play.ROUTES | hints.ROUTES | editor.ROUTES
_ANGLES = str.maketrans("<>", "\u2039\u203a")

_log = logging.getLogger(__name__)


@attrs.frozen
class Api:
    """Runs each visitor's requests in order, and off the event loop, so none holds up another."""

    site: Site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        # Browsers share cookies between ports, so each server needs a name of its own.
        _, port = scope.get("server") or (None, None)
        cookie = f"dungeon-{port or 'session'}"
        sent = request.headers.get(_TAB, request.cookies.get(cookie))
        visit = self.site.visits.find(sent)
        route = f"{request.method} {scope['path'].removesuffix('/')}/"
        try:
            response = await self._answer(route, request, visit)
        except ClientDisconnect:
            return
        except GameRulesError as error:
            # A message may quote a map file or a name, and a course client shows it as HTML.
            message = str(error) if self.site.client.is_ours else str(error).translate(_ANGLES)
            response = replies.failure(type(error), message)
        except Exception:
            _log.exception("%s failed", route)
            response = replies.failure(
                InvalidActionError, "the server failed: its log has the cause"
            )
        if _TAB in request.headers:
            response.headers[_TAB] = visit.token
        elif visit.token != sent:
            response.set_cookie(cookie, visit.token, httponly=True, samesite="strict")
        await response(scope, receive, send)

    async def _answer(self, route: str, request: Request, visit: Visit) -> Response:
        handler = course.ROUTES.get(route)
        if handler is None and self.site.client.is_ours:
            handler = _PAGE_ROUTES.get(route)
        if handler is None:
            raise IllegalArgumentError(f"there is no route {show(route)}")
        body = await _read_body(request) if route in editor.ROUTES else b""
        answer = await self._in_turn(
            visit, handler, Call(self.site, visit, request.query_params, body)
        )
        while isinstance(answer, Later):
            value = await self._await_worker(answer, request, visit)
            answer = await self._in_turn(visit, answer.then, value)
        return answer

    async def _in_turn(
        self, visit: Visit, step: Callable[[Any], object], argument: object
    ) -> Response | Later:
        async with visit.lock:
            answer = await run_in_threadpool(self._step, visit, functools.partial(step, argument))
            self.site.visits.keep(visit)
        return answer

    def _step(self, visit: Visit, step: Callable[[], object]) -> Response | Later:
        with self.site.visits.within_memory(visit):
            result = step()
        return result if isinstance(result, Response | Later) else replies.success(result)

    async def _await_worker(self, later: Later, request: Request, visit: Visit) -> object:
        """Wait without the visit's lock. Its next job, or its going away, stops this one."""
        visit.stop_job()
        job = visit.job = self.site.workers.submit(later.work)
        watch = asyncio.create_task(_until_gone(request))
        watch.add_done_callback(lambda _: job.stop())
        try:
            return await asyncio.wrap_future(job.outcome)
        finally:
            watch.cancel()


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_SAVE_BYTES:
            raise LimitError(f"the request is past the limit of {MAX_SAVE_BYTES:,} bytes")
    return bytes(body)


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
