"""Keeping other sites out: their requests, their frames, and their names for our address."""

import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dungeon.errors import InvalidActionError
from dungeon.server import replies

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PORT = re.compile(r":[0-9]*$")
_HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "SAMEORIGIN"}


class Guard:
    """A request with no `Origin` passes: browsers send one with every POST, and programs do not."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers, to_api = Headers(scope=scope), scope["path"].startswith("/api/")
            if not self._is_our_host(headers, scope):
                why = "the server does not answer to this host name: see --allow-host"
                app = _refusal(why) if to_api else PlainTextResponse(why, 403)
            elif to_api and _is_from_elsewhere(headers):
                app = _refusal("requests from other origins are refused")
        await app(scope, receive, send_with_headers)

    def _is_our_host(self, headers: Headers, scope: Scope) -> bool:
        """Another site can point a name of its own at our address, and so become our origin."""
        name = _PORT.sub("", headers.get("host", "localhost")).strip("[]").lower()
        address, _ = scope.get("server") or (None, None)
        return name in self._hosts or name == address


def _is_from_elsewhere(headers: Headers) -> bool:
    if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return True
    host = headers.get("host", "").lower()
    return headers.get("origin") not in (None, f"http://{host}", f"https://{host}")


def _refusal(why: str) -> ASGIApp:
    return replies.failure(InvalidActionError, why)
