"""`minicon play` and `minicon replay`."""

from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

import minicon_sim
from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import HTML, JSON, check_outputs
from minicon_sim import Match, Player, Result, Roster
from minicon_sim.cli.options import (
    Json,
    Multiplier,
    Page,
    RosterFile,
    RoundLimit,
    roster_from,
    settings_from,
)
from minicon_sim.replay import replay_html


def play(
    file: Path | None = None,
    /,
    *,
    attacker: str | None = None,
    defender: str | None = None,
    attacker_trophies: WholeOrNone = None,
    defender_trophies: WholeOrNone = None,
    roster: RosterFile = None,
    type_multiplier: Multiplier = None,
    round_limit: RoundLimit = None,
    force: Annotated[bool, Parameter(negative="")] = False,
    log: Path | None = None,
    html: Page = None,
    json: Json = False,
) -> None:
    """Play one match and narrate it.

    Args:
        file: A match file. Without one, give both lineups.
        attacker: The attacker's minicons, front first, with commas between.
        defender: The defender's minicons.
        attacker_trophies: The player with fewer trophies begins with priority, and on a tie the
            attacker.
        defender_trophies: The defender's trophies.
        force: Play a lineup that is past the game's budget.
        log: Write the game server's log to this file.
    """
    check_outputs((log, JSON), (html, HTML), inputs=[file, roster])
    minicons = roster_from(roster)
    match = _match(file, attacker, defender, _with_no_budget(minicons) if force else minicons)
    match = Match(
        _with_trophies(match.attacker, attacker_trophies),
        _with_trophies(match.defender, defender_trophies),
        settings=settings_from(match.settings, type_multiplier, round_limit),
    )
    result = minicon_sim.play(match)
    if log is not None:
        minicon_sim.save_log(result.history, log)
    _show(result, html, json)


def replay(
    log: Path,
    /,
    *,
    match: Path | None = None,
    attacker: str | None = None,
    defender: str | None = None,
    roster: RosterFile = None,
    round_limit: WholeOrNone = None,
    html: Page = None,
    json: Json = False,
) -> None:
    """Narrate a match from its log, without playing it again.

    Args:
        log: A log, or the game server's replay response, which holds the lineups too.
        match: The match file that a bare log came from.
        attacker: Or the attacker's minicons, front first, with commas between.
        defender: And the defender's.
        round_limit: The limit that it was played with: the match file's, the game's or 100. A log
            that stops in another round with both sides standing ends early.
    """
    check_outputs((html, HTML), inputs=[log, match, roster])
    # Costs may have changed since the match was played.
    minicons = _with_no_budget(roster_from(roster))
    if match is None and attacker is None and defender is None:
        limit = settings_from(minicons.settings, None, round_limit).round_limit
        result = minicon_sim.load_replay(log, round_limit=limit)
    else:
        played = _match(match, attacker, defender, minicons)
        lineups = played.attacker.lineup, played.defender.lineup
        limit = settings_from(played.settings, None, round_limit).round_limit
        result = minicon_sim.rebuild(minicon_sim.load_log(log), *lineups, round_limit=limit)
    _show(result, html, json)


def _match(file: Path | None, attacker: str | None, defender: str | None, roster: Roster) -> Match:
    if file is not None and attacker is None and defender is None:
        return minicon_sim.load_match(file, roster=roster)
    if file is None and attacker is not None and defender is not None:
        return roster.match(attacker, defender)
    raise GameRulesError("give either a match file, or both --attacker and --defender")


def _with_no_budget(roster: Roster) -> Roster:
    return attrs.evolve(roster, game=attrs.evolve(roster.game, budget=None))


def _with_trophies(player: Player, trophies: int | None) -> Player:
    return player if trophies is None else attrs.evolve(player, trophies=trophies)


def _show(result: Result, html: Path | None, json: bool) -> None:
    if html is not None:
        write_file(html, replay_html(result))
    print_result(result if json else minicon_sim.narrate(result), json)
