"""Holding a roster against the stored one, before anything is written."""

from collections import Counter

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import show
from minicon_sim.database.constants import demanded_size, stored_constants
from minicon_sim.database.import_report import StatChange
from minicon_sim.database.minicons import Row, base_minicons, ids_by_name, minicon_from
from minicon_sim.database.origins import stats_of
from minicon_sim.database.owned import copies_by_level, edited_stats, figure_at
from minicon_sim.database.rows import STORED_FIGURE, about, storable_name
from minicon_sim.database.schema import minicon_types
from minicon_sim.model.features import beyond_arcadia
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster
from minicon_sim.rules.progress import STORED_LEVEL, Progress


@attrs.frozen(kw_only=True)
class Allowed:
    """What the operator lets an import do."""

    patch: bool
    replace: bool
    force: bool
    dry_run: bool = False

    def __attrs_post_init__(self) -> None:
        if self.replace and self.patch:
            raise GameRulesError("choose one of --patch, which keeps levels, and --replace")

    @property
    def changes(self) -> bool:
        """Whether stored minicons may change."""
        return self.patch or self.replace


@attrs.frozen
class Entry:
    """A roster's minicon, and what the database has of it.

    `key` is None for a new one. `stored` is None for that, and for one whose rows are faulty.
    `edited` are the stats in which its copies do not follow from it.
    """

    minicon: Minicon
    type_id: int
    key: int | None
    stored: Minicon | None
    copies_by_level: Counter[int]
    edited: set[str]

    @property
    def changes(self) -> list[StatChange]:
        """Each stat in which the roster differs."""
        old, new = stats_of(self.stored) if self.stored else {}, stats_of(self.minicon)
        return [
            StatChange(self.minicon.name, stat, old.get(stat), new.get(stat))
            for stat in new | old
            if old.get(stat) != new.get(stat)
        ]


@attrs.frozen
class Plan:
    """The `entries` of a roster that are to be written, and the names of the stored minicons."""

    roster: Roster
    entries: list[Entry]
    stored_names: list[str]
    progress: Progress

    @property
    def changed(self) -> list[Entry]:
        """The entries that are stored already."""
        return [entry for entry in self.entries if entry.key is not None]


def plan_import(connection: sa.Connection, roster: Roster, allowed: Allowed) -> Plan:
    """Return what is to be written, having checked that the database can hold it."""
    _check_rules(connection, roster)
    types = Names("stored type", ids_by_name(connection, minicon_types))
    progress, levels = stored_constants(connection).progress, copies_by_level(connection)
    stored: dict[str, list[Row]] = {}
    for rows in base_minicons(connection):
        name = rows[0].name or ""
        if stored.setdefault(fold(name), rows) is not rows and name in roster:
            raise GameRulesError(f"two stored minicons are named {show(name)}; rename one")
    entries, edited = [], edited_stats(connection, progress)
    for minicon in roster:
        rows = stored.get(fold(minicon.name), [])
        key = rows[0].id if rows else None
        type_id = types.find(minicon.type.upper())
        entry = Entry(minicon, type_id, key, _readable(rows), levels[key], edited.get(key, set()))
        if entry.changes:
            _check_storable(minicon, [] if allowed.replace else list(levels[key]), progress)
            entries.append(entry)
    return Plan(roster, entries, [rows[0].name or "" for rows in stored.values()], progress)


def _check_rules(connection: sa.Connection, roster: Roster) -> None:
    if features := beyond_arcadia(roster):
        listed = "\n  ".join(features)
        raise GameRulesError(f"the database holds Arcadia's rules alone, but:\n  {listed}")
    size = roster.game.size
    if size is not None and (demanded := demanded_size(connection)) not in (None, size):
        raise GameRulesError(
            f"this roster is for lineups of {size}, and minicons_in_lineup is {demanded}"
        )


def _readable(rows: list[Row]) -> Minicon | None:
    try:
        return minicon_from(rows) if rows else None
    except GameRulesError:
        return None


def _check_storable(minicon: Minicon, levels: list[int], progress: Progress) -> None:
    storable_name(minicon.name)
    for level in sorted({1, *levels}):
        with about(f"minicon {show(minicon.name)}" + (f" at level {level}" if level != 1 else "")):
            STORED_LEVEL.check("level", level)
            for name, stat in stats_of(minicon).items():
                if isinstance(stat, int):
                    figure_at(name, stat, level, progress)
                elif isinstance(stat, list):
                    STORED_FIGURE.check("a target", max(stat, key=abs))
