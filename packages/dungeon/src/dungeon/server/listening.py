"""Running the application on a port."""

import errno
import socket

import uvicorn
from starlette.applications import Starlette

from gamerules import GameRulesError
from gamerules.plumbing.text import show


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, so that a failure is ours to word and port 0 can be reported."""
    if not 0 <= port < 2**16:
        raise GameRulesError(f"a port is from 0 to 65535, not {show(port)}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise GameRulesError(
                f"port {port} is already in use: choose another with --port, or 0 for any free one"
            ) from None
        raise GameRulesError(f"cannot listen on {show(host)}, port {port}: {error}") from None
    # Connections inherit this. Without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_keep_alive=75, timeout_graceful_shutdown=5
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # Open requests are waited for, and one may be waiting for a search.
            app.state.workers.stop()
            await super().shutdown(sockets)

    Server(config).run([listener])
