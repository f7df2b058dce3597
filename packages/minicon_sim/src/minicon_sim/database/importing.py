"""Importing a roster: plan it, guard it, and write it in one transaction."""

import warnings

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.text import printable
from minicon_sim.database.connections import Database
from minicon_sim.database.guards import guard
from minicon_sim.database.origins import origin_of, stats_of
from minicon_sim.database.owned import rework_copies
from minicon_sim.database.planning import ImportReport, Plan
from minicon_sim.database.rosters import lock_roster, write_minicon
from minicon_sim.database.rows import has_table
from minicon_sim.database.schema import lootboxes
from minicon_sim.database.setup import purge_marked_rows
from minicon_sim.database.transactions import reading, writing
from minicon_sim.model.roster import Roster


def import_roster(
    database: Database,
    roster: Roster,
    *,
    replace: bool = False,
    patch: bool = False,
    force: bool = False,
) -> tuple[str, ...]:
    """Store a roster's minicons, and return the names of those that were added or changed.

    A minicon that is stored with other values is refused, unless you choose what becomes of the
    players' copies. `patch` gives each the changed stats at its level, and `replace` puts it back
    to level 1. Descriptions, pictures and perk names are kept.

    Without `force`, a roster is also refused if it would undo a change made since its export, or
    looks like the wrong one for this game. A player's own minicons are always refused.
    """
    return store_roster(database, roster, replace, patch, force, dry_run=False).imported


def preview_import(
    database: Database,
    roster: Roster,
    *,
    replace: bool = False,
    patch: bool = False,
    force: bool = False,
) -> ImportReport:
    """Return what `import_roster` would change, or raise its refusal. This only reads."""
    return store_roster(database, roster, replace, patch, force, dry_run=True)


def store_roster(
    database: Database, roster: Roster, replace: bool, patch: bool, force: bool, *, dry_run: bool
) -> ImportReport:
    """Do the work of an import or of its preview, and return all that it changes."""
    if replace and patch:
        raise GameRulesError("choose one of --patch, which keeps levels, and --replace")
    with reading(database) if dry_run else writing(database) as connection:
        if not dry_run:
            lock_roster(connection, to_change=patch or replace)
        plan = Plan(connection, roster, reset=replace)
        guard(connection, plan, may_change=patch or replace, force=force)
        if has_table(connection, lootboxes):
            _warn_of_the_server(plan)
        if not dry_run:
            _write(connection, plan, reset=replace)
    return ImportReport(
        imported=tuple(entry.minicon.name for entry in plan.entries),
        unchanged=len(roster) - len(plan.entries),
        changes=tuple(change for entry in plan.changed for change in entry.changes),
        copies={entry.minicon.name: entry.copies_by_level.total() for entry in plan.changed},
        unchecked=tuple(e.minicon.name for e in plan.changed if not origin_of(e.minicon).name),
        resets_levels=replace,
        dry_run=dry_run,
    )


def _write(connection: sa.Connection, plan: Plan, *, reset: bool) -> None:
    purge_marked_rows(connection)
    for entry in plan.entries:
        type_id = plan.types.find(entry.minicon.type.upper())
        key = write_minicon(connection, entry.rows, entry.minicon, type_id)
        if entry.rows:
            same = stats_of(entry.minicon).keys() - {change.stat for change in entry.changes}
            rework_copies(connection, key, plan.progress, kept=None if reset else same)


def _warn_of_the_server(plan: Plan) -> None:
    if added := [entry.minicon.name for entry in plan.entries if not entry.rows]:
        warnings.warn(
            f"no lootbox unlocks {printable(', '.join(added))}, so the game server would refuse "
            "them in any lineup as not owned",
            stacklevel=4,
        )
    # It reads the numbers anew for every match.
    reshaped = {
        change.minicon
        for entry in plan.entries
        for change in entry.changes
        if isinstance(change.before or change.after, str | list)
    }
    if reshaped:
        warnings.warn(
            "restart the game server after this import: it reads types, triggers, effects and "
            f"targets only when it starts, and {len(reshaped)} of the minicons have new ones",
            stacklevel=4,
        )
