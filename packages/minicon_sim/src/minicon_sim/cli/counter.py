"""`minicon counter`."""

import os
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_result, warn
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.text import show
from minicon_sim import Field, Minicon, Opponent, Roster, Settings, Side, analysis, load_field
from minicon_sim.cli.fielding import NO_RULES, GameOptions, Repeatable, Rules, items
from minicon_sim.cli.options import (
    DB_VARIABLE,
    Json,
    Multiplier,
    RosterFile,
    RoundLimit,
    settings_from,
)
from minicon_sim.cli.searching import ALL_CORES, Running, search_options


@Parameter(name="*", group="From a database")
@attrs.frozen(kw_only=True)
class Stored:
    """Opponents and minicons from a database.

    Args:
        db: An SQLite file or a URL. Its roster is used, and by default its players are the field.
            MINICON_DB stands in when the other options need a database.
        players: Play against only these players.
        match: Play against the other side's lineup in this stored match.
        player: Use this player's minicons, levels and trophies, and leave the player out of the
            field.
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
    force: Annotated[bool, Parameter(negative="")] = False,
    json: Json = False,
    stored: Stored = Stored(),
    rules: Rules = NO_RULES,
    running: Running = ALL_CORES,
) -> None:
    """Play every ordered lineup against a lineup or a field, and list the best.

    Args:
        against: A lineup to beat, front first, with commas between. Repeat it for a field.
        field: A file of lineups with weights, such as `minicon meta --json` prints.
        side: The role of the lineups that are tried: attacker or defender.
        owned: Use only these minicons.
        orders_of: Try only the orders of this lineup.
        size: The length of the lineups. The default is the game's, or the longest opponent's.
        top: How many of the best to list.
        force: Play a field's lineups, by name, in another game than the one that it records.
    """
    stored_field = stored.players or stored.match is not None or not (against or field)
    # The variable alone must not swap the roster of a search that asks nothing of a database.
    needs_db = stored_field or stored != Stored()
    db = (stored.db or os.environ.get(DB_VARIABLE)) if needs_db else None
    if needs_db and not db:
        raise GameRulesError(
            "give the opponents with --against, --field or --db"
            if stored == Stored()
            else "--players, --match and --player need --db"
        )
    game = GameOptions(
        roster=roster, db=db, type_multiplier=type_multiplier, round_limit=round_limit
    )
    if field is None:
        (minicons, settings, _), filed = game.studied(), Field(())
    else:
        minicons, settings, filed = _with_field(game, field, force=force)
        size = len(filed[0].lineup) if filed.roster and size is None and not orders_of else size
        if filed.rules and rules.joined() is None:
            warn(f"the field was found under lineup rules that are not given here: {filed.rules}")
    mine, trophies, opponents = None, None, list[Opponent]()
    if db:
        mine, trophies, opponents = _from_database(db, stored, Side(side), bool(stored_field))
    opponents += [*(Opponent(minicons.lineup(names)) for names in against or ()), *filed]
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
            trophies=trophies,
            settings=settings,
            fast=running.fast,
            **options,
        )
    print_result(report, json)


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


def _with_field(game: GameOptions, path: Path, *, force: bool) -> tuple[Roster, Settings, Field]:
    """Return the game and the field. The field's own game is used, and no other unless forced."""
    roster, settings, _ = game.studied()
    is_given = game.roster is not None or game.db is not None
    field = load_field(path, roster=roster if is_given else None, force=force)
    if field.roster is None or field.settings is None:
        return roster, settings, field
    if not is_given:
        roster = field.roster
    if game.db is None and roster.game == field.roster.game:
        settings = settings_from(field.settings, game.type_multiplier, game.round_limit)
    if settings != field.settings and not force:
        raise GameRulesError(
            f"the field was found with the type multiplier {field.settings.type_multiplier} and"
            f" the round limit {field.settings.round_limit}; give --force to play it with others"
        )
    return roster, settings, field


def _from_database(
    db: str, stored: Stored, side: Side, with_field: bool
) -> tuple[Roster | None, int | None, list[Opponent]]:
    """Return the player's minicons and trophies, if there is a player, and the stored field."""
    from minicon_sim import database
    from minicon_sim.database.naming import typed_player

    mine, me, field = None, None, []
    if stored.player is not None:
        me = database.find_player(db, typed_player(db, stored.player))
        mine = database.read_roster(db, player=me.id)
    players = database.read_players(db) if with_field else {}
    if stored.match is not None:
        lineup = database.read_match_lineups(db, stored.match).of(side.other)
        owner = players.get(getattr(database.find_match(db, stored.match), side.other))
        field.append(Opponent(lineup, trophies=owner.trophies if owner else None))
    names = [
        database.find_player(db, typed_player(db, each)).name for each in items(stored.players)
    ]
    if not names and stored.match is None:
        names = [name for name in players if me is None or name != me.name]
    for name in names:
        if name not in players:
            raise GameRulesError(f"{show(name)} has no lineup")
        field.append(Opponent(players[name].lineup, trophies=players[name].trophies))
    if with_field and not field:
        raise GameRulesError("the database has no other player with a lineup")
    return mine, me.trophies if me else None, field
