"""Filling the page's template with a match."""

import base64
import hashlib
import html
import string
from importlib import resources
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.documents import dumps
from gamerules.plumbing.text import printable, show
from minicon_sim.model.events import Death, Position
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Result
from minicon_sim.narration import Moment, labels_of, moments, short_place
from minicon_sim.replay.captions import ending_note, perk_notes, step_note


def replay_html(
    result: Result,
    *,
    title: str = "Minicon replay",
    players: tuple[str | None, str | None] = (None, None),
) -> str:
    """Return a whole HTML page that replays the match. It loads nothing from anywhere.

    `players` are the attacker's and the defender's names, to show over their lineups.
    """
    if isinstance(players, str) or len(players) != len(Side):
        raise GameRulesError(f"players must be two names, not {show(players)}")
    match = dumps(_match(result, players))
    script = _asset("replay.js")
    return string.Template(_asset("replay.html")).substitute(
        title=html.escape(printable(title)),
        style=_asset("replay.css"),
        script=script,
        script_hash=_digest(script),
        match_hash=_digest(match),
        # Without a "<", no name can close the script element or open a comment in it.
        match=match.replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return resources.files("minicon_sim.replay").joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _match(result: Result, players: tuple[str | None, str | None]) -> dict[str, Any]:
    # Numbers go as text, since JavaScript's lose digits past 2**53.
    labels, perks = labels_of(result), perk_notes(result)
    index = {position: number for number, position in enumerate(labels)}
    return {
        "players": {side: printable(name or "") for side, name in zip(Side, players, strict=True)},
        "cards": [_card(at, result.lineups.of(at.side)[at.slot - 1]) | perks[at] for at in index],
        "steps": [_step(moment, index, labels) for moment in moments(result)],
        "rounds": result.rounds,
        "winner": result.winner.value,
        "verdict": str(result),
        "why": ending_note(result),
    }


def _card(at: Position, profile: Profile) -> dict[str, Any]:
    return {
        "side": at.side.value,
        "slot": short_place(at),
        "name": printable(profile.name) or f"{at.side.title()} {at.slot}",
        "type": profile.type.value,
        "health": str(profile.health),
        "attack": str(profile.attack),
    }


def _step(
    moment: Moment, index: dict[Position, int], labels: dict[Position, str]
) -> dict[str, Any]:
    event = moment.event
    if isinstance(event, Death):
        sender, cause, effect = event.killer, "death", "death"
    else:
        cause = "strike" if event.trigger is None else event.trigger.value
        sender, effect = event.sender, event.effect.value
    return {
        "round": moment.round,
        "stage": moment.stage.value,
        "cause": cause,
        "effect": effect,
        "change": moment.change,
        "from": index[sender],
        "to": index[moment.subject],
        "health": str(moment.figures.health),
        "attack": str(moment.figures.attack),
        "text": moment.text,
        "why": step_note(cause, labels[sender]),
    }
