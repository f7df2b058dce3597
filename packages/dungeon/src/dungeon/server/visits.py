"""Whose game is whose: one session for each cookie, for a limited time and in limited number."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable

import attrs

from dungeon.session import Session

_MAX_ONLOOKERS = 10_000


@attrs.define
class Visit:
    session: Session
    token: str = attrs.Factory(secrets.token_urlsafe)
    lock: asyncio.Lock = attrs.Factory(asyncio.Lock)
    seen: float = 0


class Visits:
    """Used from the event loop only. Visitors with no game never push out one who has a game."""

    def __init__(
        self, new_session: Callable[[], Session], max_games: int, idle_seconds: float
    ) -> None:
        self._new_session = new_session
        self._max_games = max_games
        self._idle_seconds = idle_seconds
        # Each has the longest idle first.
        self._players: OrderedDict[str | None, Visit] = OrderedDict()
        self._onlookers: OrderedDict[str | None, Visit] = OrderedDict()

    def find(self, token: str | None) -> Visit:
        """Return the token's visit, or else a new one with a token of our own choosing."""
        self._trim()
        visit = self._players.get(token) or self._onlookers.get(token) or Visit(self._new_session())
        self.keep(visit)
        return visit

    def keep(self, visit: Visit) -> None:
        """Mark the visit as the latest."""
        visit.seen = time.monotonic()
        self._onlookers.pop(visit.token, None)
        table = self._onlookers if visit.session.game is None else self._players
        table[visit.token] = visit
        table.move_to_end(visit.token)
        self._trim()

    def _trim(self) -> None:
        stale = time.monotonic() - self._idle_seconds
        for table, most in ((self._players, self._max_games), (self._onlookers, _MAX_ONLOOKERS)):
            while table and (len(table) > most or next(iter(table.values())).seen < stale):
                table.popitem(last=False)
