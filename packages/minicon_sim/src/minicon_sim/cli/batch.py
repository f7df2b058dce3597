"""`minicon batch`."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.batch import Answer, attempt, serve_groups
from gamerules.plumbing.documents import Faults, dumps, match_keys
from minicon_sim import Match, Outcome, Roster, play
from minicon_sim.analysis import LoggedOutcome, play_logged
from minicon_sim.cli.options import RosterFile, roster_from
from minicon_sim.engines.running import engine_for
from minicon_sim.files.matches import read_match, read_settings

# A recorded case carries the last two, and may be sent as it is.
_KEYS = ("match", "settings", "expect", "source")
# Loading the kernel takes as long as this many matches do without it.
_WORTH_LOADING = 2_000
_WORTH_A_CALL = 8


def batch(
    *,
    roster: RosterFile = None,
    db: Annotated[
        list[str] | None, Parameter(consume_multiple=(0, 1), allow_repeating=False, negative="")
    ] = None,
) -> None:
    """Answer one JSON request a line.

    A request has `match`, and may have `settings` and an `id`, which its answer repeats.

    Args:
        db: Serve the matches of this SQLite file or URL instead; with no value, of MINICON_DB.
            A request has `attacker` and `defender`, or `match_id`, and may have `run`, `settle`
            and `ranks`.
    """
    if db is None:
        serve_groups(_Server(roster_from(roster)).answer)
    elif roster is not None:
        raise GameRulesError("stored matches use the database's roster, so leave out --roster")
    else:
        # Only this needs SQLAlchemy, which is slow to load.
        from minicon_sim.cli.batch_db import serve_stored

        serve_stored(*db)


@attrs.define
class _Server:
    roster: Roster
    answered: int = 0

    def answer(self, requests: list[dict[str, Any]]) -> Iterator[Answer]:
        """Answer the requests that arrived together, in the kernel where that is quicker."""
        read = [attempt(self._match, request) for request in requests]
        matches = [each for each in read if isinstance(each, Match)]
        answers: Iterator[Answer] = (attempt(_played, match) for match in matches)
        self.answered += len(matches)
        pays = self.answered > _WORTH_LOADING and len(matches) >= _WORTH_A_CALL
        if pays and engine_for(fast=True).threads:
            # The readable engine then plays what the kernel cannot, or says which is past a limit.
            with contextlib.suppress(LimitError):
                answers = map(_written, play_logged(matches))
        return (each if isinstance(each, GameRulesError) else next(answers) for each in read)

    def _match(self, request: dict[str, Any]) -> Match:
        faults = Faults()
        entries = match_keys(request, _KEYS, faults, required=["match"])
        settings = None
        if entries.get("settings") is not None:
            with faults.at("settings"):
                settings = read_settings(entries["settings"], self.roster)
        if "match" in entries:
            with faults.at("match"):
                match = read_match(entries["match"], self.roster, settings)
        faults.raise_any()
        return match


def _written(outcome: LoggedOutcome) -> str:
    return f'{dumps(Outcome.to_json(outcome))[:-1]},"log":{outcome.log_json}}}'


def _played(match: Match) -> dict[str, Any]:
    return play(match).to_json()
