"""The web application: which request goes where."""

import functools
import os
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount

from dungeon.errors import IllegalArgumentError
from dungeon.files.maps import choose_level
from dungeon.limits import (
    MAX_IDLE_SECONDS,
    MAX_PAGE_SEARCH_SECONDS,
    MAX_SERVED_GAMES,
    MAX_SERVED_MEGABYTES,
    MAX_SERVED_SAVES,
)
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.plays.saves import StampedSaves
from dungeon.server.api import Api
from dungeon.server.calls import Site
from dungeon.server.client import Client
from dungeon.server.guard import Guard
from dungeon.server.library import Library
from dungeon.server.visits import Visits
from dungeon.server.workers import Workers
from dungeon.session import Session


def create_app(
    *,
    maps: Mapping[str, Map] | str | os.PathLike[str] | None = None,
    saves: str | os.PathLike[str] | None = None,
    client: str | os.PathLike[str] | None = None,
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int | None = None,
    hosts: Iterable[str] = (),
    max_games: int = MAX_SERVED_GAMES,
    idle_seconds: float = MAX_IDLE_SECONDS,
    max_saves: int = MAX_SERVED_SAVES,
    max_megabytes: int = MAX_SERVED_MEGABYTES,
    write_maps: bool = False,
    level: int | None = None,
) -> Starlette:
    """Return the ASGI application. `maps`, `saves`, `rules` and `seed` are as for `Session`.

    `client` is the folder of a course client, whose `dungeons` folder gives the default maps.
    `hosts` are the names to answer to, besides `localhost` and the server's own address.
    `write_maps` lets the editor write into the `maps` folder. A visitor with no game starts on
    the `level` of that number, from 1, or else at the list.

    Games are held in memory, so run it in one process. Past `max_games`, or after `idle_seconds`,
    the longest idle game is dropped. A new save past `max_saves` is refused, and so is a new game
    that would take the estimated size of all games past `max_megabytes`.
    """
    if max_games < 1 or not idle_seconds > 0:
        raise IllegalArgumentError("the number of games and the idle time must be above 0")
    if max_saves < 0 or max_megabytes < 1:
        raise IllegalArgumentError("the saves must be 0 or more, and the megabytes above 0")
    if write_maps and client is not None:
        raise IllegalArgumentError("a course client has no editor, so it cannot write maps")
    if level is not None and client is not None:
        raise IllegalArgumentError("a course client chooses its own level: leave out --level")
    front = Client(None if client is None else Path(client))
    library = Library(front.maps() if maps is None else maps, writable=write_maps)
    if level is not None:
        choose_level(library, level)  # Refuses a wrong number or a bad board.
    new_session = functools.partial(Session, maps=library, saves=saves, rules=rules, seed=seed)
    site = Site(
        client=front,
        library=library,
        saves=StampedSaves(saves, max_saves),
        visits=Visits(new_session, max_games, idle_seconds, max_megabytes),
        workers=Workers(),
        rules=rules,
        seed=seed,
        search_seconds=MAX_PAGE_SEARCH_SECONDS,
        first_level=None if level is None else list(library)[level - 1],
    )
    site.rules_for(None)  # A wrong rule is refused now, and not at the first game.

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        site.workers.stop()

    app = Starlette(
        routes=[Mount("/api", Api(site)), *front.routes()],
        middleware=[Middleware(Guard, hosts=[hosts] if isinstance(hosts, str) else hosts)],
        lifespan=lifespan,
    )
    app.state.workers = site.workers
    return app
