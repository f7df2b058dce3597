"""`minicon db start`, `run`, `list` and `show`."""

from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import HTML, check_outputs
from minicon_sim import database, narrate
from minicon_sim.cli.db.common import (
    FILE,
    Switch,
    Url,
    after_storing,
    print_all,
    print_result,
    print_stored,
)
from minicon_sim.cli.options import Json, Page
from minicon_sim.database.connections import sqlite_file
from minicon_sim.database.history import heading
from minicon_sim.database.naming import typed_player
from minicon_sim.database.requests import MatchRequest
from minicon_sim.model.results import Sides
from minicon_sim.replay import replay_html

Settle: TypeAlias = Annotated[
    bool,
    Parameter(
        negative="",
        help="Also store the result and give out trophies, XP and levels, once. "
        "The game server's Redis leaderboard is yours to refresh.",
    ),
]
Ranks: TypeAlias = Annotated[
    str | None,
    Parameter(help="The attacker's and the defender's rank, as in 3,7. Otherwise trophies decide."),
]


def start(
    attacker: str,
    defender: str,
    *,
    run: Switch = False,
    settle: Settle = False,
    ranks: Ranks = None,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Start a match between two players, and print its id.

    Args:
        attacker: The name or id of the player who asks for the match.
        defender: The name or id of the opponent.
        run: Also run it, in the same transaction.
    """
    given = _ranks(ranks, settle)
    if settle and not run:
        raise GameRulesError("--settle needs --run")
    players = Sides(typed_player(url, attacker), typed_player(url, defender))
    print_stored(MatchRequest(players, run, settle, given).carry_out(url), json)


def run(
    match_id: Whole,
    *,
    settle: Settle = False,
    ranks: Ranks = None,
    html: Page = None,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Play a started match and store it. One that is already stored is not played again.

    Args:
        match_id: The id that `start` printed.
    """
    request = MatchRequest(match_id, run=True, settle=settle, ranks=_ranks(ranks, settle))
    check_outputs((html, HTML), inputs=[sqlite_file(url)])
    receipt = request.carry_out(url)
    with after_storing(receipt):
        _write_replay(url, receipt.record, html)
        print_result(receipt, json)


def list_(
    *, player: str | None = None, limit: WholeOrNone = None, url: Url = FILE, json: Json = False
) -> None:
    """List matches, newest first.

    Args:
        player: A name or id: only this player's matches, in either role.
        limit: At most this many.
    """
    only = None if player is None else typed_player(url, player)
    print_all(database.list_matches(url, player=only, limit=limit), "matches", json)


def show(match_id: Whole, *, html: Page = None, url: Url = FILE, json: Json = False) -> None:
    """Narrate a stored match.

    Args:
        match_id: The id that `start` printed.
    """
    check_outputs((html, HTML), inputs=[sqlite_file(url)])
    record = database.find_match(url, match_id)
    _write_replay(url, record, html)
    if record.survivors is None:
        print_result(record, json)
    elif json:
        print_json(record.to_json() | database.read_result(url, match_id).to_json())
    else:
        print(record, narrate(database.read_result(url, match_id)), sep="\n\n")


def _write_replay(url: str, record: database.StoredMatch, path: Path | None) -> None:
    if path is not None:
        result, names = database.read_result(url, record.id), (record.attacker, record.defender)
        write_file(path, replay_html(result, title=heading(record), players=names))


def _ranks(text: str | None, settle: bool) -> list[int] | None:
    if text is None:
        return None
    if not settle:
        raise GameRulesError("--ranks needs --settle")
    if text.count(",") != 1:
        raise GameRulesError("--ranks takes the attacker's and the defender's, as in 3,7")
    return list(map(as_int, text.split(",")))
