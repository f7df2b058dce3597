"""The game over HTTP, for our own page or a client written for the course's server."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-dungeon", "server", "the server"):
    from dungeon.server.app import create_app

__all__ = ["create_app"]
