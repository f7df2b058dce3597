"""Filling the page's template with a match."""

import base64
import hashlib
import html
import string
import zlib
from collections.abc import Iterable
from importlib import resources
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.documents import dumps
from gamerules.plumbing.text import printable, show
from minicon_sim.model.events import Death, Position
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Result
from minicon_sim.model.types import Type, TypeName
from minicon_sim.narration import Moment, labels_of, moments, short_place
from minicon_sim.replay.captions import ending_note, perk_notes, step_note
from minicon_sim.rules.rebuilding import everyone_in

# The shapes and colours that the page has for a game's own types.
_LOOKS = ("gem", "leaf", "ghost", "block", "shell", "horn", "star", "cloud")


def replay_html(
    result: Result,
    *,
    title: str = "Minicon replay",
    players: tuple[str | None, str | None] = (None, None),
) -> str:
    """Return a whole HTML page that replays the match. It loads nothing from anywhere.

    `players` are the attacker's and the defender's names, to show over their lineups.
    """
    return page_around(replay_data(result, players), title)


def replay_data(result: Result, players: tuple[str | None, str | None] = (None, None)) -> str:
    """Return a match as the JSON text that goes in the page."""
    if isinstance(players, str) or len(players) != len(Side):
        raise GameRulesError(f"players must be two names, not {show(players)}")
    # Without a "<", no name can close the script element or open a comment in it.
    return dumps(_match(result, players)).replace("<", "\\u003c")


def page_around(data: str, title: str) -> str:
    """Return the page for what `replay_data` gives."""
    return string.Template(_asset("replay.html")).substitute(
        title=html.escape(printable(title)),
        style=_asset("replay.css"),
        script=_asset("replay.js"),
        script_hash=script_hash(),
        match_hash=digest(data),
        match=data,
    )


def script_hash() -> str:
    """Return the digest by which a security policy allows the page's script."""
    return digest(_asset("replay.js"))


def _asset(name: str) -> str:
    return resources.files("minicon_sim.replay").joinpath(name).read_text(encoding="utf-8")


def digest(text: str) -> str:
    """Return the SHA-256 in base 64."""
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _match(result: Result, players: tuple[str | None, str | None]) -> dict[str, Any]:
    # Numbers go as text, since JavaScript's lose digits past 2**53.
    everyone, labels = everyone_in(result), labels_of(result)
    perks, looks = perk_notes(result, everyone), _looks(each.type for each in everyone.values())
    cards = [
        _card(at, each, looks[each.type], summoned=at.slot > len(result.lineups.of(at.side)))
        | perks[at]
        for at, each in everyone.items()
    ]
    index = {position: number for number, position in enumerate(everyone)}
    return {
        "players": {side: printable(name or "") for side, name in zip(Side, players, strict=True)},
        "cards": cards,
        "steps": [_step(moment, index, labels) for moment in moments(result)],
        "rounds": result.rounds,
        "winner": result.winner.value,
        "verdict": str(result),
        "why": ending_note(result),
    }


def _looks(types: Iterable[TypeName]) -> dict[TypeName, str]:
    """Give each type a look. Its name picks one, which it keeps unless another here has that."""
    looks: dict[TypeName, str] = {}
    for kind in sorted(set(types)):
        first = zlib.crc32(printable(kind).encode()) % len(_LOOKS)
        free = (look for look in _LOOKS[first:] + _LOOKS[:first] if look not in looks.values())
        looks[kind] = kind.value if isinstance(kind, Type) else next(free, _LOOKS[first])
    return looks


def _card(at: Position, profile: Profile, look: str, *, summoned: bool) -> dict[str, Any]:
    return {
        "side": at.side.value,
        "slot": short_place(at),
        "name": printable(profile.name) or f"{at.side.title()} {at.slot}",
        "type": printable(profile.type),
        "look": look,
        "summoned": summoned,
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
        "shield": str(moment.shield),
        "text": moment.text,
        "why": step_note(cause, labels[sender]),
    }
