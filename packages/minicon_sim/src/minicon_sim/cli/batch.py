"""`minicon batch`."""

import functools
from typing import Any

import attrs

from gamerules.plumbing.batch import serve_batch
from gamerules.plumbing.documents import Faults, match_keys
from minicon_sim import Roster, play
from minicon_sim.cli.options import RosterFile, roster_from
from minicon_sim.files.matches import read_match, read_settings

# A recorded case carries the last two, and may be sent as it is.
_KEYS = ("match", "settings", "expect", "source")


def batch(*, roster: RosterFile = None) -> None:
    """Answer one JSON request a line.

    A request has `match`, and may have `settings` and an `id`, which its answer repeats.
    """
    serve_batch(functools.partial(_answer, roster_from(roster)))


def _answer(roster: Roster, request: dict[str, Any]) -> dict[str, Any]:
    faults = Faults()
    entries = match_keys(request, _KEYS, faults, required=["match"])
    if "match" in entries:
        with faults.at("match"):
            match = read_match(entries["match"], roster)
    settings = None
    if entries.get("settings") is not None:
        with faults.at("settings"):
            settings = read_settings(entries["settings"])
    faults.raise_any()
    return play(match if settings is None else attrs.evolve(match, settings=settings)).to_json()
