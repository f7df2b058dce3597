"""Loading and checking an sm-json-data folder."""

import contextlib
import itertools
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs

from boss_scenarios.fights.linking import examine
from boss_scenarios.files.connections import connection_files, connections_in
from boss_scenarios.files.rooms import room_files, room_from
from boss_scenarios.files.upstream import CONVERTER, TOO_OLD, entries, note_misspelt_within
from boss_scenarios.limits import MAX_DEFINITIONS, MAX_SCENARIOS, MAX_WEAPONS
from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.dataset import UPGRADES, Dataset, Helper, Numeric, Tech
from boss_scenarios.model.fields import name_list
from boss_scenarios.model.findings import DataReport, Finding
from boss_scenarios.model.room import Room
from boss_scenarios.model.scenario import Scenario
from boss_scenarios.model.world import Connection, World
from boss_scenarios.requirements.reading.references import room_faults
from boss_scenarios.routes.doors import colour_fault, is_unknown_colour
from gamerules import DocumentError, Fault, GameRulesError, LimitError
from gamerules.plumbing.documents import Faults, FilePath, as_list, as_text, read_json
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import printable, show

Place = tuple[str | int, ...]

_ITEMS = "items.json"
_UPGRADES = Names("item", {name: name for name in UPGRADES})


@attrs.frozen
class _Source:
    """Where a field of the data set is kept: under `key`, in each of `groups` if it has them."""

    file: str
    kind: type[Any]
    key: str
    groups: str | None = None
    most: int = MAX_DEFINITIONS


_SOURCES = {
    "weapons": _Source("weapons/main.json", Weapon, "weapons", most=MAX_WEAPONS),
    "enemies": _Source("enemies/main.json", Enemy, "enemies"),
    "bosses": _Source("enemies/bosses/main.json", Enemy, "enemies"),
    "scenarios": _Source(
        "enemies/bosses/scenarios.json", Scenario, "scenarios", most=MAX_SCENARIOS
    ),
    "techs": _Source("tech.json", Tech, "techs", "techCategories"),
    "helpers": _Source("helpers.json", Helper, "helpers", "helperCategories"),
    "numerics": _Source("numerics.json", Numeric, "numerics", "numericCategories"),
}


def load_data(folder: FilePath) -> Dataset:
    """Read an unmodified sm-json-data checkout, of any version from June 2024 on.

    Errors raise one `DocumentError`. What may change an answer, such as a name that is defined
    nowhere, gives a Python warning.
    """
    reading = _Reading(folder)
    if reading.errors:
        first, *others = {error.file for error in reading.errors}
        faults = Faults(str(reading.folder if others else reading.folder / first))
        faults.extend(Fault(str(error)) if others else error.fault for error in reading.errors)
        faults.raise_any()
    if reading.warnings:
        more = len(reading.warnings) - 1
        rest = f" (and {more} more, which `boss-scenarios check` lists)" if more else ""
        warnings.warn(f"{reading.warnings[0]}{rest}", stacklevel=2)
    return reading.data


def check_data(folder: FilePath) -> DataReport:
    """Return every error and warning of an sm-json-data folder, with its rooms and connections."""
    reading = _Reading(folder)
    reading.check_rooms()
    return DataReport(tuple(reading.errors), (*reading.repeated_ids, *reading.warnings))


def folder_files(folder: FilePath) -> list[Path]:
    """Return the files of an sm-json-data folder that are read."""
    tables = (_ITEMS, *(source.file for source in _SOURCES.values()))
    return [
        *(Path(folder, file) for file in tables),
        *room_files(folder),
        *connection_files(folder),
    ]


class _Reading:
    """One pass over a folder, which goes on after a fault so as to find the others."""

    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder)
        if not os.path.isdir(self.folder):  # noqa: PTH112 (Path.is_dir raises on a long name)
            raise GameRulesError(f"{printable(str(folder))}: not a folder")
        self.errors: list[Finding] = []
        self.warnings: list[Finding] = []
        self.repeated_ids: list[Finding] = []
        self._fields: dict[str, Any] = {}
        self._places: dict[str, list[Place]] = defaultdict(list)
        self._unread = {_ITEMS, *(source.file for source in _SOURCES.values())}
        with self._file(_ITEMS):
            self._read_items(self._json(_ITEMS))
        for field, source in _SOURCES.items():
            # Numerics came later than the other files.
            if field == "numerics" and not (self.folder / source.file).exists():
                self._unread.remove(source.file)
                continue
            with self._file(source.file) as notes:
                self._read_records(field, source, self._json(source.file), notes)
        self.data = Dataset(**self._fields, list_notables=_Notables(self.folder.resolve()))
        self._link()

    def check_rooms(self) -> None:
        """Check each room, and all that it refers to."""
        if self._unread:
            return
        reader, paths, rooms = examine(self.data).reader, [*room_files(self.folder)], []
        for path in paths:
            with self._file(file := path.relative_to(self.folder).as_posix()) as misspelt:
                rooms.append(room := room_from(self._json(file), notes=misspelt))
                found = room_faults(room, self.data, reader)
                self.errors += (Finding(file, fault) for fault in found.errors)
                self.warnings += (Finding(file, fault) for fault in found.warnings)
                self.warnings += (
                    Finding(file, Fault(colour_fault(node), ("nodes", at, "nodeSubType")))
                    for at, node in enumerate(room.nodes)
                    if is_unknown_colour(node)
                )
        # A room that could not be read would make each of its doors look like a fault.
        if len(rooms) == len(paths) and (files := connection_files(self.folder)):
            self._check_connections(rooms, files)

    def _check_connections(self, rooms: list[Room], paths: list[Path]) -> None:
        with self._file("connection"):
            world = World(self.data, rooms, ())
            connections: list[Connection] = []
            for path in paths:
                with self._file(file := path.relative_to(self.folder).as_posix()):
                    connections += connections_in(world, self._json(file))
            world.reconnected(connections)

    @contextlib.contextmanager
    def _file(self, file: str) -> Iterator[Faults]:
        """Note the errors that reading a file raises, and the warnings that it adds."""
        notes = Faults()
        try:
            yield notes
        except GameRulesError as error:
            faults = error.faults if isinstance(error, DocumentError) else [Fault(str(error))]
            self.errors += (Finding(file, fault) for fault in faults)
        self.warnings += (Finding(file, fault) for fault in notes.found)

    def _json(self, file: str) -> Any:
        document = read_json(self.folder / file)
        self.warnings += (Finding(file, fault) for fault in document.warnings)
        return document.data

    def _read_items(self, top: object) -> None:
        faults, names = Faults(), defaultdict(list)
        keys = {"implicit_items": "implicitItems", "items": "upgradeItems", "flags": "gameFlags"}
        for field, key in keys.items():
            for place, item in _listed(top, key, (), faults):
                with faults.at(*place):
                    name = as_text(entries(item, "name")["name"] if field == "items" else item)
                    names[field].append(_UPGRADES.get(name) or name)
            self._fields[field] = tuple(names[field])
        faults.raise_any()
        self._unread.remove(_ITEMS)

    def _read_records(self, field: str, source: _Source, top: object, notes: Faults) -> None:
        _refuse_if_too_old(source, top)
        faults, records, seen = Faults(), [], 0
        ids: dict[str, str] = {}
        holders = _listed(top, source.groups, (), faults) if source.groups else [((), top)]
        records_of = (
            _listed(holder, source.key, at, faults, source.most) for at, holder in holders
        )
        waiting = [*itertools.islice(itertools.chain.from_iterable(records_of), source.most + 1)]
        waiting.reverse()
        while waiting:
            if seen + len(waiting) > source.most:
                faults.add(f"past the limit of {source.most:,} {field}")
                break
            place, raw = waiting.pop()
            seen += 1
            with faults.at(*place):
                note_misspelt_within(raw, source.kind, notes, *place)
                extras = entries(raw, optional=("id", "extensionTechs"))
                records.append(record := CONVERTER.structure(raw, source.kind))
                self._places[field].append(place)
                if (key := show(extras.get("id")).strip('"')) in ids and "id" in extras:
                    fault = Fault(f"the id {key} is also that of {ids[key]}", (*place, "id"))
                    self.repeated_ids.append(Finding(source.file, fault))
                ids.setdefault(key, show(record.name))
                if field == "techs" and extras.get("extensionTechs"):
                    waiting += reversed(_listed(raw, "extensionTechs", place, faults))
        self._fields[field] = tuple(records)
        if not waiting and len(records) == seen and (records or not faults.found):
            self._unread.remove(source.file)
        if field == "weapons":
            with faults.at("categories"):
                listed = entries(top, optional=("categories",)).get("categories", ())
                self._fields["weapon_categories"] = name_list(as_list(listed))
        faults.raise_any()

    def _link(self) -> None:
        linking = examine(self.data)
        # A record that could not be read would make every use of its name look like a fault.
        no_bosses = _SOURCES["bosses"].file in self._unread
        self.errors += self._placed(
            fault for fault in linking.errors if not (no_bosses and fault.path[-1] == "boss")
        )
        if self._unread <= {_SOURCES["scenarios"].file}:
            self.warnings += self._placed(linking.warnings)

    def _placed(self, faults: Iterable[Fault]) -> Iterator[Finding]:
        for fault in faults:
            field, index, *rest = fault.path
            place = self._places[str(field)][int(index)]
            yield Finding(_SOURCES[str(field)].file, Fault(fault.message, (*place, *rest)))


@attrs.define
class _Notables:
    """The notables of a folder's rooms, read when they are first wanted."""

    folder: Path
    found: tuple[tuple[int | None, int | None, str], ...] | None = None

    def __call__(self) -> tuple[tuple[int | None, int | None, str], ...]:
        if self.found is None:
            rooms = []
            for path in room_files(self.folder):
                # A faulty room is reported where it is used, and by `check`.
                with contextlib.suppress(GameRulesError):
                    head = entries(read_json(path).data, optional=("id", "notables"))
                    rooms.append(room_from(head | {"strats": []}, notes=Faults()))
            self.found = tuple((room.id, n.id, n.name) for room in rooms for n in room.notables)
        return self.found


def _refuse_if_too_old(source: _Source, top: object) -> None:
    """Raise if a file has a flat list where groups belong, or techs with one requirement."""
    match top:
        case dict() if source.groups and source.groups not in top and source.key in top:
            raise GameRulesError(f"{source.key} is a flat list, not {source.groups}, {TOO_OLD}")
        case {"techCategories": [{"techs": [{"requires": _} as tech, *_]}, *_]}:
            if "techRequires" not in tech:
                raise GameRulesError(f"a tech has requires, not techRequires, {TOO_OLD}")


def _listed(
    holder: object, key: str, at: Place, faults: Faults, most: int = MAX_DEFINITIONS
) -> list[tuple[Place, Any]]:
    """Return each item of the list under a key, with its place."""
    with faults.at(*at):
        value = entries(holder, key)[key]
        with faults.at(*at, key):
            if len(items := as_list(value)) > most:
                raise LimitError(f"past the limit of {most:,} {key}")
            return [((*at, key, index), item) for index, item in enumerate(items)]
    return []
