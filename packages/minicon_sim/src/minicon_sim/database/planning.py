"""What an import would change, worked out before anything is written."""

import functools
from collections import Counter
from collections.abc import Iterable

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable, show
from minicon_sim.database.constants import demanded_size, stored_constants
from minicon_sim.database.minicons import Row, base_minicons, ids_by_name, minicon_from
from minicon_sim.database.origins import Stat, stats_of
from minicon_sim.database.owned import copies_by_level, edited_stats, figure_at
from minicon_sim.database.rows import STORED_FIGURE, about, storable_name
from minicon_sim.database.schema import minicon_types
from minicon_sim.model.features import beyond_arcadia
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster
from minicon_sim.rules.progress import STORED_LEVEL


@attrs.frozen
class StatChange(Plain):
    """One changed stat, such as `health` or `hurt targets`. A perk that is not there has None."""

    minicon: str
    stat: str
    before: Stat | None
    after: Stat | None

    def __str__(self) -> str:
        return f"{self.stat} {in_words(self.before)} -> {in_words(self.after)}"


def in_words(stat: Stat | None) -> str:
    """Return a stat as a message or a report shows it."""
    return "none" if stat is None else printable(str(stat))


@attrs.frozen(kw_only=True)
class ImportReport(Plain):
    """The minicons that an import adds or changes, and how many players' `copies` each has.

    `copies` holds the changed minicons alone. They keep their levels, unless `resets_levels`.
    Those in `unchecked` have no record of an export, so their file may be older than a hotfix.
    """

    imported: tuple[str, ...]
    unchanged: int
    changes: tuple[StatChange, ...]
    copies: dict[str, int]
    unchecked: tuple[str, ...]
    resets_levels: bool
    dry_run: bool

    def __str__(self) -> str:
        done = "to import" if self.dry_run else "imported"
        lines = [f"Minicons: {len(self.imported)} {done}, {self.unchanged} unchanged."]
        for name, count in self.copies.items():
            changes = ", ".join(str(each) for each in self.changes if each.minicon == name)
            lines.append(f"{name}: {changes} ({count:,} {'copy' if count == 1 else 'copies'})")
        added = [name for name in self.imported if name not in self.copies]
        if added and (self.copies or self.unchanged or self.dry_run):
            lines.append(f"New: {', '.join(added)}")
        if self.copies:
            levels = "back at level 1" if self.resets_levels else "at their levels"
            lines.append(f"Players' copies: {sum(self.copies.values()):,}, {levels}.")
        if self.unchecked:
            lines.append(f"Taken at their word, with no origin: {', '.join(self.unchecked)}")
        if self.dry_run:
            lines.append("This was a dry run: nothing was stored.")
        return "\n".join(map(printable, lines))


@attrs.frozen
class Entry:
    """A roster's minicon, and the `rows` that the database has of it, if any.

    `edited` are the stats in which its copies do not follow from it.
    """

    minicon: Minicon
    rows: list[Row]
    copies_by_level: Counter[int]
    edited: set[str]

    @functools.cached_property
    def stored(self) -> Minicon | None:
        """The minicon in its rows, unless they are missing or faulty."""
        try:
            return minicon_from(self.rows) if self.rows else None
        except GameRulesError:
            return None

    @functools.cached_property
    def changes(self) -> list[StatChange]:
        """Each stat in which the roster differs."""
        old, new = stats_of(self.stored) if self.stored else {}, stats_of(self.minicon)
        return [
            StatChange(self.minicon.name, stat, old.get(stat), new.get(stat))
            for stat in new | old
            if old.get(stat) != new.get(stat)
        ]


class Plan:
    """The `entries` of a roster that differ, of which the `changed` are stored already.

    A roster that the database cannot hold is refused, at each copy's level unless that is `reset`.
    """

    def __init__(self, connection: sa.Connection, roster: Roster, *, reset: bool) -> None:
        _check_rules(connection, roster)
        self.roster, self.progress = roster, stored_constants(connection).progress
        self.types = Names("stored type", ids_by_name(connection, minicon_types))
        stored: dict[str, list[Row]] = {}
        for rows in base_minicons(connection):
            name = rows[0].name or ""
            if stored.setdefault(fold(name), rows) is not rows and name in roster:
                raise GameRulesError(f"two stored minicons are named {show(name)}; rename one")
        self.stored_names = [rows[0].name or "" for rows in stored.values()]
        levels, edited = copies_by_level(connection), edited_stats(connection, self.progress)
        self.entries: list[Entry] = []
        for minicon in roster:
            rows = stored.get(fold(minicon.name), [])
            key = rows[0].id if rows else None
            if (entry := Entry(minicon, rows, levels[key], edited[key])).changes:
                self._check_storable(minicon, () if reset else levels[key])
                self.entries.append(entry)
        self.changed = [entry for entry in self.entries if entry.rows]

    def _check_storable(self, minicon: Minicon, levels: Iterable[int]) -> None:
        subject = f"minicon {show(storable_name(minicon.name))}"
        self.types.find(minicon.type.upper())
        for level in sorted({1, *levels}):
            with about(subject if level == 1 else f"{subject} at level {level}"):
                STORED_LEVEL.check("level", level)
                for name, stat in stats_of(minicon).items():
                    if isinstance(stat, int):
                        figure_at(name, stat, level, self.progress)
                    elif isinstance(stat, list):
                        STORED_FIGURE.check("a target", max(stat, key=abs))


def _check_rules(connection: sa.Connection, roster: Roster) -> None:
    if features := beyond_arcadia(roster):
        listed = "\n  ".join(features)
        raise GameRulesError(f"the database holds Arcadia's rules alone, but:\n  {listed}")
    size = roster.game.size
    if size is not None and (demanded := demanded_size(connection)) not in (None, size):
        raise GameRulesError(
            f"this roster is for lineups of {size}, and minicons_in_lineup is {demanded}"
        )
