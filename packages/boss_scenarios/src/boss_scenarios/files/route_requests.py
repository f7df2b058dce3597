"""The requests of the `batch` command that need rooms: `defeat`, `reach` and `route`."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import attrs

from boss_scenarios.fights.start import Keywords
from boss_scenarios.files.connections import parse_connections, read_place
from boss_scenarios.files.world import load_world, rooms_folder
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout, State
from boss_scenarios.model.world import Connection, World
from boss_scenarios.routes.goals import Where
from boss_scenarios.routes.query import defeat, reach, route
from gamerules.plumbing.documents import Faults, as_bool, as_object, as_text, match_keys

Ask: TypeAlias = Callable[[Path | None, Loadout, State | None, Keywords], dict[str, Any]]


def _where(value: object) -> Where:
    return value if isinstance(value, str) else read_place(value)


def _connections(value: object) -> tuple[Connection, ...]:
    return parse_connections({"connections": value})


_READERS: dict[str, Callable[[object], object]] = {
    "to": _where,
    "from": _where,
    "and_back": as_bool,
    "unlock": as_bool,
    "explain": as_bool,
    "connections": _connections,
}
_TAKES = {"defeat": ("explain",), "reach": ("from", "connections"), "route": tuple(_READERS)}

ROUTE_QUESTIONS = tuple(_TAKES)
ROUTE_KEYS = tuple(_READERS)
"""The keys that may stand inside a question's object, or beside it."""


def read_route_question(given: dict[str, Any], faults: Faults) -> Ask:
    """Return the call that answers a request, which is of use only if no fault was noted."""
    kind = next(kind for kind in ROUTE_QUESTIONS if kind in given)
    options = _read_options({k: given[k] for k in ROUTE_KEYS if k in given}, kind, faults)
    with faults.at(kind):
        if kind == "defeat":
            options["boss"] = as_text(given[kind])
        else:
            inner = Faults()
            options |= _read_options(as_object(given[kind]), kind, inner)
            if kind == "route" and "to" not in options and not inner.found:
                inner.add('the key "to" is missing')
            inner.raise_any()
    if kind == "route":
        # Explaining takes some twenty more searches, which a program seldom wants.
        options.setdefault("explain", False)
    if "from" in options:
        options["start"] = options.pop("from")
    connections = options.pop("connections", ())
    calls: dict[str, Callable[..., Any]] = {"defeat": defeat, "reach": reach, "route": route}

    def ask(folder: Path | None, loadout: Loadout, state: State | None, keywords: Keywords) -> Any:
        world = _world(rooms_folder(folder), keywords["data"], connections)
        player = {"settings": keywords["settings"], "skill": keywords["skill"], "state": state}
        return calls[kind](world, loadout, **player, **options).to_json()

    return ask


def _read_options(written: dict[str, Any], kind: str, faults: Faults) -> dict[str, Any]:
    options = {}
    stated = {key: value for key, value in written.items() if value is not None}
    for key, value in match_keys(stated, _TAKES[kind], faults).items():
        with faults.at(key):
            options[key] = _READERS[key](value)
    return options


@functools.lru_cache(maxsize=4)
def _world(folder: Path, data: Dataset, connections: tuple[Connection, ...]) -> World:
    return attrs.evolve(_loaded(folder), data=data).reconnected(connections)


@functools.lru_cache(maxsize=1)
def _loaded(folder: Path) -> World:
    """Return the rooms and connections, which each request's own data then joins."""
    return load_world(folder, data=Dataset())
