"""`minicon counter`."""

import os
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.names import Names
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.text import show
from minicon_sim import Minicon, Opponent, Roster, Settings, Side, analysis, load_field
from minicon_sim.cli.fielding import NO_RULES, Repeatable, Rules, items
from minicon_sim.cli.options import (
    DB_VARIABLE,
    Json,
    Multiplier,
    RosterFile,
    RoundLimit,
    roster_from,
    settings_from,
)
from minicon_sim.cli.searching import ALL_CORES, Running, search_options


@Parameter(name="*", group="From a database")
@attrs.frozen(kw_only=True)
class Stored:
    """Opponents and minicons from a database.

    Parameters
    ----------
    db
        An SQLite file or a URL. Its roster is used, and by default its players are the field.
        MINICON_DB stands in when the other options need a database.
    players
        Play against only these players.
    match
        Play against the other side's lineup in this stored match.
    player
        Use this player's minicons, at their levels, and leave the player out of the field.
    """

    db: str | None = None
    players: Repeatable = None
    match: WholeOrNone = None
    player: str | None = None


def counter(
    *,
    against: Repeatable = None,
    field: Path | None = None,
    side: Annotated[str, Parameter(name="--as")] = "attacker",
    roster: RosterFile = None,
    owned: str | None = None,
    orders_of: str | None = None,
    size: WholeOrNone = None,
    top: Whole = 10,
    type_multiplier: Multiplier = None,
    round_limit: RoundLimit = None,
    json: Json = False,
    stored: Stored = Stored(),
    rules: Rules = NO_RULES,
    running: Running = ALL_CORES,
) -> None:
    """Play every ordered lineup against a lineup or a field, with equal trophies; list the best.

    Parameters
    ----------
    against
        A lineup to beat, front first, with commas between. Repeat it for a field.
    field
        A file of lineups with weights, such as `minicon meta --json` prints.
    side
        The role of the lineups that are tried: attacker or defender.
    owned
        Use only these minicons.
    orders_of
        Try only the orders of this lineup.
    size
        The length of the lineups. The default is the longest opponent's.
    top
        How many of the best to list.
    """
    minicons, settings, mine = roster_from(roster), Settings(), None
    opponents: list[Opponent] = []
    stored_field = stored.players or stored.match is not None or not (against or field)
    # The variable alone must not swap the roster of a search that asks nothing of a database.
    if stored_field or stored != Stored():
        if not (db := stored.db or os.environ.get(DB_VARIABLE)):
            raise GameRulesError(
                "give the opponents with --against, --field or --db"
                if stored == Stored()
                else "--players, --match and --player need --db"
            )
        minicons, settings, mine = _stored_game(db, stored.player, minicons if roster else None)
        if stored_field:
            opponents += map(Opponent, _stored_field(db, stored, Side(side)))
    opponents += (Opponent(minicons.lineup(names)) for names in against or ())
    opponents += () if field is None else load_field(field, roster=minicons)
    if orders_of is not None:
        if owned is not None or size is not None:
            raise GameRulesError("--orders-of cannot be combined with --owned or --size")
        owned, size = orders_of, len(items([orders_of]))
    with search_options(running, "Playing lineups") as options:
        report = analysis.counter(
            opponents,
            roster=minicons,
            side=side,
            owned=mine if owned is None else _owned(owned, minicons, mine),
            size=size,
            rules=rules.joined(),
            top=top,
            settings=settings_from(settings, type_multiplier, round_limit),
            fast=running.fast,
            **options,
        )
    if json:
        print_json(report.to_json())
    else:
        print(report)


def _owned(names: str, roster: Roster, mine: Roster | None) -> list[Minicon]:
    """Return the player's own copies, if there is a player. `Cinder@3` is always at level 3."""
    copies: dict[str, Minicon] = {}
    owned = [
        mine[name] if mine and (name in mine or name in roster) else roster[name]
        for name in items([names])
    ]
    for copy in owned:
        if copies.setdefault(copy.name, copy) != copy:
            raise GameRulesError(f"a player has one copy of {show(copy.name)}, so it has one level")
    return owned


def _stored_game(
    db: str, player: str | None, given: Roster | None
) -> tuple[Roster, Settings, Roster | None]:
    """Return the database's roster unless one is given, its settings, and the player's minicons."""
    from minicon_sim import database

    mine = None if player is None else database.read_roster(db, player=player)
    return given or database.read_roster(db), database.read_settings(db), mine


def _stored_field(db: str, stored: Stored, side: Side) -> list[tuple[Minicon, ...]]:
    from minicon_sim import database

    field = []
    if stored.match is not None:
        field.append(database.read_match_lineups(db, stored.match).of(side.other))
    if stored.players or stored.match is None:
        lineups = database.read_lineups(db)
        players = Names("player with a lineup", {name: name for name in lineups})
        names = list(map(players.find, items(stored.players))) or [
            name for name in lineups if name != players.get(stored.player or "")
        ]
        field += (lineups[name] for name in names)
    if not field:
        raise GameRulesError("the database has no other player with a lineup")
    return field
