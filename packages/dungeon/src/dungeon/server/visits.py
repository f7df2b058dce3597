"""Whose game is whose: a visit for each cookie or tab, within limits of time, number and size."""

import asyncio
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import attrs

from dungeon.model.maps import Map
from dungeon.plays.play import Play
from dungeon.server import sizes
from dungeon.server.workers import Job
from dungeon.session import Session
from gamerules import LimitError

_MAX_ONLOOKERS = 10_000


@attrs.define
class Visit:
    """The course's routes play in `session`. Our page has `plays`: its game, and a draft on trial.

    `held` is each of those games' map and own bytes.
    """

    session: Session
    plays: dict[str, Play] = attrs.Factory(dict)
    held: tuple[tuple[Map, int], ...] = ()
    job: Job | None = None
    token: str = attrs.Factory(secrets.token_urlsafe)
    lock: asyncio.Lock = attrs.Factory(asyncio.Lock)
    seen: float = 0

    def stop_job(self) -> None:
        if self.job:
            self.job.stop()

    def weigh(self) -> tuple[tuple[Map, int], ...]:
        held = [(play.game.map, sizes.play_bytes(play)) for play in self.plays.values()]
        if game := self.session.game:
            held.append((game.map, sizes.moment_bytes(game)))
        return tuple(held)


class Visits:
    """Visitors with no game never push out one who has a game."""

    def __init__(
        self,
        new_session: Callable[[], Session],
        max_games: int,
        idle_seconds: float,
        max_megabytes: int,
    ) -> None:
        self._new_session = new_session
        self._max_games = max_games
        self._idle_seconds = idle_seconds
        self._max_megabytes = max_megabytes
        self._lock = threading.RLock()
        # Each has the longest idle first.
        self._players: OrderedDict[str | None, Visit] = OrderedDict()
        self._onlookers: OrderedDict[str | None, Visit] = OrderedDict()

    def find(self, token: str | None) -> Visit:
        """Return the token's visit, or else a new one with a token of our own choosing."""
        with self._lock:
            self._trim()
            visit = self.player(token) or self._onlookers.get(token) or Visit(self._new_session())
            self.keep(visit)
            return visit

    def player(self, token: str | None) -> Visit | None:
        """Return the token's visit if it has a game."""
        return self._players.get(token)

    def keep(self, visit: Visit) -> None:
        """Mark the visit as the latest."""
        with self._lock:
            visit.seen = time.monotonic()
            self._onlookers.pop(visit.token, None)
            table = self._players if visit.held else self._onlookers
            table[visit.token] = visit
            table.move_to_end(visit.token)
            self._trim()

    @contextmanager
    def within_memory(self, visit: Visit) -> Iterator[None]:
        """Take back any game that is begun inside, and refuse, if there is no room for it."""
        session, plays = visit.session, dict(visit.plays)
        game, events = session.game, session.events
        yield
        if session.game is game and visit.plays == plays:
            return
        held = visit.weigh()
        with self._lock:
            others = [each for v in self._players.values() if v is not visit for each in v.held]
            if sizes.total_bytes([*others, *held]) > self._max_megabytes * 2**20:
                session.game, session.events, visit.plays = game, events, plays
                raise LimitError(
                    f"the server has no room for this game: its games would pass the limit of "
                    f"{self._max_megabytes:,} MB (--max-megabytes). Try a smaller map, or later"
                )
            visit.held = held
            self.keep(visit)

    def _trim(self) -> None:
        stale = time.monotonic() - self._idle_seconds
        for table, most in ((self._players, self._max_games), (self._onlookers, _MAX_ONLOOKERS)):
            while table and (len(table) > most or next(iter(table.values())).seen < stale):
                table.popitem(last=False)
