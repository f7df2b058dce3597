"""Gaining flags and unlocking doors, trip after trip, until nothing more is gained.

A gain counts onward from where Samus made it. It is banked, and so counts everywhere, only if she
can get back to the start from there. A flag that closes a way is banked only when nothing else is
left to try, and then the trails that relied on its being unset are dropped.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boss_scenarios.requirements.facts import Facts
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.trail import Trail, covers
from boss_scenarios.routes.trip import Start
from boss_scenarios.routes.way_back import Way, WayBack

_MOST_GOING_ON = 200


class _RoundTrip(NamedTuple):
    gains: Facts
    unset: Facts
    """The flags that it may rely on not being set."""


class Fixpoint:
    """A search that goes on with what it gains. It banks nothing that is `barred`."""

    def __init__(self, start: Start, way_back: WayBack | None = None, *, barred: Facts = 0) -> None:
        self._start, self._bits, self._barred = start, start.rules.bits, barred
        self._way_back = way_back or WayBack(start.rules, start.homes)
        self._way_back.forget_failures()
        self._due: dict[_RoundTrip, None] = {}
        self._secured: Facts = 0
        self._gainers: list[Trail] = []
        """The trails at which the gains that are due were made."""
        self._held: dict[Trail, None] = {}
        self._gone_on = 0
        self._let_go: set[Trail] = set()
        """The trails that were held, but that the chosen round trips would not make again."""
        self.stranded_for_want: set[Trail] = set()
        """The trails from which more energy or ammo might have got her back."""
        self.stages: list[Search] = []
        """The search just before each time that some ways were closed."""
        self.search = Search(start.rules, start.context, start.trails())
        self.search.bank(start.facts & self._bits.lasting)

    def __iter__(self) -> Iterator[Trail]:
        """Yield each trail before it is followed. One may come again when more is banked."""
        search, lasting = self.search, self._bits.lasting
        while True:
            for trail in search:
                yield trail
                if trail.edge and trail.edge.sets & lasting & ~search.banked:
                    self._try_to_bank(trail)
                if trail.facts & self._secured:
                    if self._can_wait(trail, self._secured):
                        # It would only go over the whole world again, as all trails soon will.
                        search.hold()
                        self._held[trail] = None
                    else:
                        self._gone_on += 1
            if not self._due:
                return
            gains = self._choose()
            if lost := [trail for trail in self._held if not self._can_wait(trail, gains)]:
                self._let_go.update(lost)
                self._release(lost)
            else:
                self._close_ways(gains)

    def way_back(self, trail: Trail, samus: Samus | None = None, more: Facts = 0) -> Way | None:
        """Return a way back from a trail. If there is none, it comes again when there may be."""
        search = self.search
        samus = samus or Samus(trail.has, search.context)
        facts = trail.facts | search.banked | more
        if (way := self._way_back.find(trail, facts, samus)) is None:
            if self._way_back.fell_short:
                self.stranded_for_want.add(trail)
                if self._way_back.find(trail, facts, samus.having(samus.context.capacity)):
                    search.fell_short(trail.vertex.room)
            search.waiting[self._way_back.waits_for].append(trail)
        return way

    def _try_to_bank(self, trail: Trail) -> None:
        bits, search = self._bits, self.search
        gains = trail.facts & bits.lasting & ~search.banked
        if gains & ~self._secured:
            if gains & self._barred or (way := self.way_back(trail)) is None:
                return
            gains |= way.gains & ~search.banked
            if gains & self._barred:
                return
            if not gains & bits.closing:
                self._bank(gains)
                return
            self._due[_RoundTrip(gains, (trail.unset | way.forbid) & bits.all_flags)] = None
            self._secured |= gains
        self._gainers.append(trail)

    def _can_wait(self, trail: Trail, gains: Facts) -> bool:
        """Return whether a trail as good will outlast the banking of some gains.

        Once many have gone on, each with its own flags, only the first with a flag does.
        """
        rules, facts = self.search.rules, trail.facts
        if rules.small or trail in self._let_go:
            return False
        room, banked = trail.vertex.room, self.search.banked
        kept = self.search.kept[trail.vertex, facts & rules.exact[room]]
        if self._gone_on > _MOST_GOING_ON and not self._is_first(trail, kept):
            return True
        if not facts & self._secured & self._bits.closing:
            # It is her way back that closes a way, and she may need that way first.
            return False
        needed = facts & rules.matters[room] & ~(gains | banked)
        spoiling = self._bits.closing & ~(facts | banked)
        return any(
            other.facts & (needed | spoiling) == needed
            and not other.unset & gains
            and covers(other.key, trail.key)
            for other in kept
        )

    def _is_first(self, trail: Trail, kept: list[Trail]) -> bool:
        """Return whether she is the first to bring some gain to ground that only gains lead to."""
        new = trail.facts & self._secured
        for other in itertools.takewhile(lambda other: other is not trail, kept):
            new &= ~other.facts if other.facts & self._secured else 0
        return bool(new)

    def _release(self, trails: Iterable[Trail]) -> None:
        for trail in trails:
            self._held.pop(trail, None)
            self.search.enqueue(trail)

    def _bank(self, gains: Facts) -> None:
        if gains & self._way_back.waits_for:
            self._way_back.forget_failures()
        self.search.bank(gains)

    def _choose(self) -> Facts:
        """Return the gains of the round trips that spoil no other, or else that close the least."""
        due = [trip._replace(gains=trip.gains & ~self.search.banked) for trip in self._due]
        chosen = [a for a in due if not any(a.gains & b.unset for b in due if b is not a)]
        if not chosen:
            relying = Counter(trail.unset for trail in self.search.trails())
            chosen = [min(due, key=lambda t: sum(n for f, n in relying.items() if f & t.gains))]
        gains = 0
        for trip in chosen:
            gains |= trip.gains
        return gains

    def _close_ways(self, gains: Facts) -> None:
        self.stages.append(self.search.as_it_stands())
        self._forget(gains)
        self._way_back.forget_failures()
        self.search.bank(gains)
        self._release([*self._gainers, *self._held])
        self._gainers, self._due, self._secured, self._gone_on = [], {}, 0, 0

    def _forget(self, flags: Facts) -> None:
        """Drop the trails that rely on some flags being unset, and find again those they beat."""
        search, emptied = self.search, set()
        for (vertex, _), kept in search.kept.items():
            for trail in kept:
                if trail.unset & flags:
                    trail.dropped = True
                    emptied.add(vertex)
            if vertex in emptied:
                kept[:] = [trail for trail in kept if not trail.dropped]
                kept.admitted = len(kept)
        if not emptied:
            return
        rooms = {vertex.room for vertex in emptied}
        doors = search.rules.graph.world.leads_to.items()
        near = rooms | {near.room for near, far in doors if far.room in rooms}
        for trail in search.trails():
            if trail.vertex.room in near:
                edges = search.rules.edges(trail.vertex, trail.facts | search.banked | flags)[1]
                if any(edge.target in emptied for edge in edges):
                    search.enqueue(trail)
        for trail in self._start.trails():
            search.offer(trail)
