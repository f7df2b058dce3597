"""`minicon batch --db`."""

import os
from collections.abc import Callable
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.batch import Request, serve_batch
from gamerules.plumbing.documents import as_bool, as_int, as_list, read_keys
from minicon_sim import database
from minicon_sim.cli.db import tell_stored
from minicon_sim.cli.options import DB_VARIABLE
from minicon_sim.database.connections import engine_for
from minicon_sim.database.requests import Receipt, carry_out
from minicon_sim.database.settling import checked_ranks
from minicon_sim.model.fields import stated
from minicon_sim.model.results import Sides


def _player(value: object) -> str | int:
    # Text is always a name, since a player may be called "7".
    return value if isinstance(value, str) else as_int(value)


_READERS: dict[str, Callable[[Any], Any]] = {
    "attacker": _player,
    "defender": _player,
    "match_id": as_int,
    "run": as_bool,
    "settle": as_bool,
    "ranks": lambda value: checked_ranks(map(as_int, as_list(value))),
}


def serve_stored(url: str | None = None) -> None:
    """Answer requests about stored matches, each in a transaction of its own."""
    latest: Receipt | None = None

    def answer(request: Request) -> dict[str, Any]:
        nonlocal latest
        latest = carry_out(engine, **_arguments(request))
        data = latest.to_json()
        # `id` is the request's own.
        return {"match_id": data.pop("id"), **data}

    if url is None and not (url := os.environ.get(DB_VARIABLE)):
        raise GameRulesError(f"give --db an SQLite file or a URL, or set {DB_VARIABLE}")
    with engine_for(url, create=False) as engine:
        # A wrong URL ends the command at once, instead of failing every request.
        database.read_settings(engine)
        try:
            serve_batch(answer)
        except OSError:
            if latest is not None:
                tell_stored(latest, "its answer may be lost")
            raise


def _arguments(request: Request) -> dict[str, Any]:
    given = read_keys(stated(request), _READERS)
    if "ranks" in given and not given.get("settle"):
        raise GameRulesError('"ranks" needs "settle": true')
    if given.get("settle") and given.get("run") is False:
        raise GameRulesError('"settle" runs the match, so "run" cannot be false')
    steps: dict[str, Any] = {
        key: given.pop(key) for key in ("run", "settle", "ranks") if key in given
    }
    if given.keys() == {"match_id"}:
        return {"match": given["match_id"], **steps}
    if given.keys() == set(Sides._fields):
        return {"match": Sides(**given), **steps}
    raise GameRulesError('give "attacker" and "defender" to start a match, or else "match_id"')
