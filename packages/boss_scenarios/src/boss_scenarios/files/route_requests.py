"""The requests of the `batch` command that need rooms."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import attrs

from boss_scenarios.fights.start import Keywords
from boss_scenarios.files.connections import parse_connections, read_where
from boss_scenarios.files.placements import parse_placement, read_placement
from boss_scenarios.files.world import load_world, rooms_folder
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout, State
from boss_scenarios.model.world import Connection, World
from boss_scenarios.routes.query import defeat, reach, route
from boss_scenarios.seeds.fill import place
from boss_scenarios.seeds.placement import Placement
from boss_scenarios.seeds.query import playthrough
from gamerules.plumbing.documents import Faults, as_bool, as_int, as_object, as_text, match_keys
from gamerules.plumbing.names import fold

Ask: TypeAlias = Callable[[Path | None, Loadout, State | None, Keywords], dict[str, Any]]

_READERS: dict[str, Callable[[Any], object]] = {
    "to": read_where,
    "from": read_where,
    "and_back": as_bool,
    "unlock": as_bool,
    "explain": as_bool,
    "connections": lambda value: parse_connections({"connections": value}),
    "placement": parse_placement,
    "seed": as_int,
}
_TAKES = {
    "defeat": ("explain",),
    "reach": ("from", "connections", "placement"),
    "route": ("to", "from", "and_back", "unlock", "explain", "connections", "placement"),
    "playthrough": ("to", "explain"),
    "place": ("seed", "to"),
}
_OF_SEEDS: dict[str, Callable[..., Any]] = {"playthrough": playthrough, "place": place}
_OF_LOADOUTS: dict[str, Callable[..., Any]] = {"defeat": defeat, "reach": reach, "route": route}

ROUTE_QUESTIONS = tuple(_TAKES)
ROUTE_KEYS = tuple(_READERS)
"""The keys that may stand inside a question's object, or beside it."""


def read_route_question(given: dict[str, Any], faults: Faults) -> Ask:
    """Return the call that answers a request, which is of use only if no fault was noted."""
    kind = next(kind for kind in ROUTE_QUESTIONS if kind in given)
    options = _read_options({k: given[k] for k in ROUTE_KEYS if k in given}, kind, faults)
    with faults.at(kind):
        options |= _read_question(kind, given[kind], options)
    if kind in _OF_SEEDS and "state" in given:
        faults.add("a seed starts full, so it takes no state", "state")
    if "loadout" not in given and "placement" not in options and not faults.found:
        faults.add('the key "loadout" is missing')
    if kind == "route":
        # Explaining takes some twenty more searches, which a program seldom wants.
        options.setdefault("explain", False)
    if "from" in options:
        options["start"] = options.pop("from")
    connections, placement = options.pop("connections", ()), options.pop("placement", None)

    def ask(folder: Path | None, loadout: Loadout, state: State | None, keywords: Keywords) -> Any:
        world = _world(rooms_folder(folder), keywords["data"], connections)
        player = {"settings": keywords["settings"], "skill": keywords["skill"]}
        if kind in _OF_SEEDS:
            seed = attrs.evolve(placement, loadout=placement.loadout.plus(loadout))
            return _OF_SEEDS[kind](world, seed, **player, **options).to_json()
        world = placement.apply(world) if placement else world
        return _OF_LOADOUTS[kind](world, loadout, state=state, **player, **options).to_json()

    return ask


def _read_question(kind: str, value: object, beside: dict[str, Any]) -> dict[str, Any]:
    if kind == "defeat":
        return {"boss": as_text(value)}
    if kind == "playthrough" and isinstance(value, str):
        return {"placement": parse_placement(value)}
    faults, inside, options = Faults(), as_object(value), dict[str, Placement]()
    if kind in _OF_SEEDS:
        own = {key: inside[key] for key in inside if fold(key) in _TAKES[kind]}
        with faults.at():
            options["placement"] = read_placement({k: inside[k] for k in inside if k not in own})
        inside = own
    read = options | _read_options(inside, kind, faults)
    if kind == "route" and "to" not in read | beside and not faults.found:
        faults.add('the key "to" is missing')
    faults.raise_any()
    return read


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
