"""Resolving a data set's names and requirements, and a loadout's names against it."""

import functools
from collections.abc import Iterable, Iterator

import attrs

from boss_scenarios.fights.kinds import KILL_KINDS
from boss_scenarios.limits import MAX_BOSS_SCENARIOS
from boss_scenarios.model.dataset import UPGRADES, Dataset, by_name
from boss_scenarios.model.room import Room
from boss_scenarios.model.scenario import Scenario
from boss_scenarios.requirements.leaves import deciding_names
from boss_scenarios.requirements.reading.damage_rules import damage_rules, suit_names
from boss_scenarios.requirements.reading.reader import Reader
from boss_scenarios.requirements.reading.rooms import RoomReading
from boss_scenarios.requirements.samus import Linked, LinkedScenario
from gamerules import DocumentError, Fault
from gamerules.plumbing.names import fold, suggestion
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, predicate

NEEDS_DATA = "the built-in data covers bosses only: give an sm-json-data folder with --data"

_MOST_SUGGESTIONS = 20
_MOST_ROOMS_KEPT = 1_500

# A reading holds on to its room, so that the id stays that room's.
_room_readings: dict[tuple[Linked, int], RoomReading] = {}


@attrs.frozen
class Linking:
    """A linked data set and what was wrong with it. Paths start with a field and an index."""

    linked: Linked
    reader: Reader
    """Reads more requirements against the data, once it is forked."""
    errors: tuple[Fault, ...]
    warnings: tuple[Fault, ...]


@functools.lru_cache(maxsize=16)
def examine(data: Dataset) -> Linking:
    """Link a data set as far as it can be, noting its faults."""
    reader = Reader(data, KILL_KINDS)
    errors = [
        *_repeats(data, "weapons"),
        *_repeats(data, "enemies", "bosses"),
        *_repeats(data, "scenarios"),
    ]
    bosses = by_name("boss", data.bosses)
    weapons = {
        weapon: reader.read(weapon.use_requires, "weapons", index, "useRequires")
        for index, weapon in enumerate(data.weapons)
    }
    scenarios: dict[str, list[LinkedScenario]] = {}
    for index, scenario in enumerate(data.scenarios):
        place = ("scenarios", index)
        read = _read_scenario(scenario, reader, *place)
        if (boss := bosses.get(scenario.boss)) is None:
            known = (each.name for each in data.bosses)
            errors.append(_unknown("boss", scenario.boss, known, errors, *place, "boss"))
            continue
        table, attacks = by_name("attack", boss.attacks), []
        for at, entry in enumerate(scenario.incoming_damage):
            if attack := table.get(entry.attack):
                attacks.append(attack)
            else:
                known = (each.name for each in boss.attacks)
                path = (*place, "incomingDamage", at, "attack")
                errors.append(_unknown("attack", entry.attack, known, errors, *path))
        scenarios.setdefault(boss.name, []).append(attrs.evolve(read, attacks=tuple(attacks)))
        if len(scenarios[boss.name]) == MAX_BOSS_SCENARIOS + 1:
            errors.append(Fault(f"past the limit of {MAX_BOSS_SCENARIOS} scenarios a boss", place))
    techs = frozenset(tech.name for tech in data.techs)
    items, flags = frozenset(data.items), frozenset(data.flags)
    granted = frozenset(data.implicit_items).intersection(UPGRADES)
    rules, unfit = damage_rules(data, reader)
    linked = Linked(
        *(data, bosses, weapons, scenarios, items, techs, flags, granted),
        damage_rules={name: predicate(tree) for name, tree in rules.items()},
        suit_names=suit_names(rules),
        damage_names=deciding_names(AllOf(rules.values())) or frozenset(),
    )
    redefined = _repeats(data, "helpers", "techs", "numerics")
    warnings = (*redefined, *_undefined_weapons(data), *reader.warnings, *unfit)
    return Linking(linked, reader, (*errors, *reader.errors), warnings)


def link(data: Dataset) -> Linked:
    """Return the data set linked, or raise `DocumentError` with all that is wrong with it."""
    linking = examine(data)
    if linking.errors:
        raise DocumentError(linking.errors, "the data set")
    return linking.linked


def read_room(linked: Linked, room: Room) -> RoomReading:
    """Return a room's trees for some data. Each is read once, however often this is called."""
    if (reading := _room_readings.get(key := (linked, id(room)))) is None:
        if len(_room_readings) >= _MOST_ROOMS_KEPT:
            _room_readings.clear()
        reading = _room_readings[key] = RoomReading(examine(linked.data).reader, room)
    return reading


def _read_scenario(scenario: Scenario, reader: Reader, *place: str | int) -> LinkedScenario:
    return LinkedScenario(
        scenario,
        reader.read(scenario.requires, *place, "requires"),
        tuple(
            reader.read(window.requires, *place, "damageWindows", at, "requires")
            for at, window in enumerate(scenario.damage_windows)
        ),
        tuple(
            reader.read(entry.avoiding_requires, *place, "incomingDamage", at, "avoidingRequires")
            for at, entry in enumerate(scenario.incoming_damage)
        ),
        attacks=(),
    )


def _repeats(data: Dataset, *fields: str) -> Iterator[Fault]:
    seen = set()
    for field in fields:
        for index, thing in enumerate(getattr(data, field)):
            if (name := fold(thing.name)) in seen:
                yield Fault(f"the name {show(thing.name)} is repeated", (field, index, "name"))
            seen.add(name)


def _undefined_weapons(data: Dataset) -> list[Fault]:
    names = [weapon.name for weapon in data.weapons]
    categories = [label for weapon in data.weapons for label in weapon.categories]
    labels = list(dict.fromkeys([*names, *categories, *data.weapon_categories]))
    weapons_known, labels_known = set(map(fold, names)), set(map(fold, labels))
    found: list[Fault] = []

    def look(kind: str, listed: Iterable[str], *place: str | int) -> None:
        known, spellings = (weapons_known, names) if kind == "weapon" else (labels_known, labels)
        for at, name in enumerate(listed):
            if fold(name) not in known:
                found.append(_unknown(kind, name, spellings, found, *place, at))

    for index, scenario in enumerate(data.scenarios):
        look("weapon", scenario.explicit_weapons or (), "scenarios", index, "explicitWeapons")
        look("weapon", scenario.excluded_weapons, "scenarios", index, "excludedWeapons")
    for field in ("enemies", "bosses"):
        for index, enemy in enumerate(getattr(data, field)):
            boosted = (each.weapon for each in enemy.damage_multipliers)
            look("weapon or category", enemy.invul, field, index, "invul")
            look("weapon or category", boosted, field, index, "damageMultipliers")
    return found


def _unknown(
    kind: str, name: str, known: Iterable[str], so_far: list[Fault], *path: str | int
) -> Fault:
    # Finding the nearest name is slow, so a file with thousands of faults goes without.
    hint = suggestion(name, list(known)) if len(so_far) < _MOST_SUGGESTIONS else ""
    return Fault(f"unknown {kind} {show(name)}{hint}", path)
