"""The imports that would harm a live game, and so are refused."""

from collections.abc import Iterator

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import fold, suggestion
from gamerules.plumbing.text import printable, show
from minicon_sim.database.history import fielded_in_the_past
from minicon_sim.database.origins import origin_of, stats_of
from minicon_sim.database.planning import Entry, Plan, in_words
from minicon_sim.database.rows import live
from minicon_sim.database.schema import minicons
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.model.minicons import Profile, grown

_FORCE = "--force (force=True)"


def guard(connection: sa.Connection, plan: Plan, *, may_change: bool, force: bool) -> None:
    """Raise unless the plan is safe, or the operator has allowed what it does."""
    for minicon in plan.roster:
        if (player := origin_of(minicon).player) is not None:
            raise GameRulesError(
                f"{show(minicon.name)} was exported from player {printable(player)}'s "
                "levelled copies, and base stats are of level 1; export without --player"
            )
    if not (plan.entries and plan.stored_names):
        return
    if not force and (fault := next(_signs_of_the_wrong_file(plan, may_change), None)):
        raise GameRulesError(f"{fault}; name the right file, or give {_FORCE}")
    if plan.changed and not may_change:
        raise GameRulesError(
            f"{show(plan.changed[0].minicon.name)} is already stored with other stats; --patch "
            "(patch=True) changes it and keeps players' levels, and --replace resets them"
        )
    if force:
        return
    altered = _altered_before(connection, plan) if may_change else set()
    if undone := [change for entry in plan.entries for change in _undone(entry, altered)]:
        raise GameRulesError(
            "this may undo what has changed since the roster was exported or written:\n  "
            + "\n  ".join(undone)
            + f"\nmake the patch from a new export, or give {_FORCE}"
        )


def _signs_of_the_wrong_file(plan: Plan, may_change: bool) -> Iterator[str]:
    """Judge what has no record of its origin."""
    if not any(origin_of(each).name for each in plan.roster) and plan.roster == builtin_roster():
        yield (
            "the built-in roster is for an empty database, and this one has "
            f"{len(plan.stored_names)} minicons"
        )
    if may_change and not any(name in plan.roster for name in plan.stored_names):
        name = plan.entries[0].minicon.name
        hint = suggestion(name, plan.stored_names, or_list=False).removesuffix("?")
        yield f"none of this patch's minicons is stored, such as {show(name)}{hint}"
    for entry in plan.changed:
        if entry.stored and not origin_of(entry.minicon).name:
            for level in entry.copies_by_level:
                levelled = stats_of(grown(entry.stored, level, plan.progress.growth))
                # `tune` may have changed the others since.
                same = [each for each in entry.changes if each.after == levelled.get(each.stat)]
                if len(same) > 1 or levelled == stats_of(entry.minicon):
                    name = show(entry.minicon.name)
                    yield f"{name} has the stats of a player's copy of level {level}"


def _altered_before(connection: sa.Connection, plan: Plan) -> set[str]:
    """Return the entries with no origin that, by some trace, are not as they were first stored.

    Such a file may be older than that change. The traces are a row's `updated_at`, a row that is
    marked as deleted, and other stats in a past match.
    """
    unknown = [entry for entry in plan.entries if not origin_of(entry.minicon).name]
    if not unknown:
        return set()
    removed = connection.scalars(sa.select(minicons.c.name).where(~live(minicons)))
    gone, fielded = {fold(name or "") for name in removed}, fielded_in_the_past(connection)

    def is_altered(entry: Entry) -> bool:
        if entry.stored is None:
            return not entry.rows and fold(entry.minicon.name) in gone
        levels = range(1, plan.progress.max_minicon_level + 1)
        copies = (grown(entry.stored, level, plan.progress.growth) for level in levels)
        today = {Profile(each.name, each.type, each.health, each.attack) for each in copies}
        others = (each for each in fielded - today if each.name == entry.rows[0].name)
        return any(row.rewritten for row in entry.rows) or any(others)

    return {entry.minicon.name for entry in unknown if is_altered(entry)}


def _undone(entry: Entry, altered: set[str]) -> Iterator[str]:
    """Yield each change to the database since the export that writing the entry would lose."""
    name, origin = printable(entry.minicon.name), origin_of(entry.minicon)
    is_its_own = fold(origin.name) == fold(entry.minicon.name)
    if not entry.rows:
        # A row that was copied to make a new minicon brings its origin along, and harms nothing.
        if is_its_own or entry.minicon.name in altered:
            yield f"{name} has been removed or renamed, and would be added again"
        return
    if origin.name and not is_its_own:
        yield f"{name} has the origin of {printable(origin.name)}, so its changes are unknown"
        return
    for change in entry.changes:
        then, now = in_words(origin.stats.get(change.stat)), in_words(change.before)
        fate = f"would become {in_words(change.after)}"
        if origin.name and then != now:
            yield f"{name}: {change.stat} was {then}, is now {now}, and {fate}"
        elif change.stat in entry.edited and change.stat not in origin.edited:
            yield f"{name}: {change.stat} is {now}, but not in players' copies, and both {fate}"
        elif entry.minicon.name in altered:
            yield f"{name} has changed before and has no origin: {change.stat} is {now}, and {fate}"
