"""Filling the page's template with a match."""

import base64
import hashlib
import html
import string
from importlib import resources
from typing import Any

from gamerules.plumbing.documents import dumps
from gamerules.plumbing.text import printable
from minicon_sim.model.events import Death, Position
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Minicon, Profile
from minicon_sim.model.results import Result
from minicon_sim.narration import Moment, moments


def replay_html(result: Result, *, title: str = "Minicon replay") -> str:
    """Return a whole HTML page that replays the match. It loads nothing from anywhere."""
    script = _asset("replay.js")
    return string.Template(_asset("replay.html")).substitute(
        title=html.escape(printable(title)),
        style=_asset("replay.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without a "<", no name can close the script element or open a comment in it.
        match=dumps(_match(result)).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return resources.files("minicon_sim.replay").joinpath(name).read_text(encoding="utf-8")


def _match(result: Result) -> dict[str, Any]:
    # Figures go as text, since JavaScript's numbers lose digits past 2**53.
    cards = {
        Position(side, slot): _card(side, slot, profile)
        for side in Side
        for slot, profile in enumerate(result.lineups.of(side), start=1)
    }
    index = {position: number for number, position in enumerate(cards)}
    return {
        "cards": list(cards.values()),
        "steps": [_step(moment, index) for moment in moments(result)],
        "rounds": result.rounds,
        "winner": result.winner.value,
        "verdict": str(result),
    }


def _card(side: Side, slot: int, profile: Profile) -> dict[str, Any]:
    perks = profile.perks if isinstance(profile, Minicon) else ()
    return {
        "side": side.value,
        "slot": slot,
        "name": printable(profile.name) or f"{side.title()} {slot}",
        "type": profile.type.value,
        "health": str(profile.health),
        "attack": str(profile.attack),
        "perks": [str(perk).replace("_", " ") for perk in perks],
    }


def _step(moment: Moment, index: dict[Position, int]) -> dict[str, Any]:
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
    }
