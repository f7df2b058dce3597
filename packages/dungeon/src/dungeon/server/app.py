"""The web application: which request goes where."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount

from dungeon.errors import IllegalArgumentError
from dungeon.limits import MAX_IDLE_SECONDS, MAX_SERVED_GAMES
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.server.api import Api
from dungeon.server.client import Client
from dungeon.server.guard import Guard
from dungeon.server.visits import Visits
from dungeon.session import Session


def create_app(
    *,
    maps: Mapping[str, Map] | str | os.PathLike[str] | None = None,
    saves: str | os.PathLike[str] | None = None,
    client: str | os.PathLike[str] | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    hosts: Iterable[str] = (),
    max_games: int = MAX_SERVED_GAMES,
    idle_seconds: float = MAX_IDLE_SECONDS,
) -> Starlette:
    """Return the ASGI application. `maps`, `saves`, `rules` and `seed` are as for `Session`.

    `client` is the folder of a course client, whose `dungeons` folder gives the default maps.
    `hosts` are the names to answer to, besides `localhost` and the server's own address.
    Games are held in memory, so run it in one process.
    """
    if max_games < 1 or not idle_seconds > 0:
        raise IllegalArgumentError("the number of games and the idle time must be above 0")
    front = Client(None if client is None else Path(client))
    maps = front.maps() if maps is None else maps
    new_session = functools.partial(Session, maps=maps, saves=saves, rules=rules, seed=seed)
    if not new_session().map_names() and not isinstance(maps, Mapping | None):
        raise IllegalArgumentError(f"{maps}: the folder holds no .json or .txt maps")
    visits = Visits(new_session, max_games, idle_seconds)
    api = Api(visits, rules or Rules(), escapes=client is None)
    return Starlette(
        routes=[Mount("/api", api), *front.routes()],
        middleware=[Middleware(Guard, hosts=[hosts] if isinstance(hosts, str) else hosts)],
    )
