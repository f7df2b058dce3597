"""The search that every question runs: a quick one, which looks again where she falls short."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from boss_scenarios.requirements.facts import SUITS, Facts
from boss_scenarios.requirements.prices import pay
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.quick_search import QuickSearch, route_work
from boss_scenarios.routes.trail import Trail

_DOORS_OF_RUN_UP = 7
_DOORS_OF_A_TRIAL = (1, 2)
_MOST_STEPS_OF_A_TRIAL = 400

_State: TypeAlias = tuple[Vertex, Facts]


class Search(QuickSearch):
    """Goes on to what was put off on the way to an edge that she could not pay for."""

    _looked_at = 0
    _looks_again_with: Facts = 0
    _unsettled: Facts = 0
    _dismissed: tuple[int, ...] = ()
    """The rooms where she fell short of nothing new, though perhaps of a cheaper way."""

    def __iter__(self) -> Iterator[Trail]:
        yield from super().__iter__()
        while self._try_harder():
            yield from super().__iter__()

    def bank(self, gains: Facts) -> None:
        if gains & self._looks_again_with & ~self.banked:
            self._looked_at = self._looks_again_with = 0
        super().bank(gains)

    def fell_short(self, room: int) -> None:
        """Follow every trade-off on the way to a room, since one of them may be enough there."""
        for each in (room, *self._dismissed):
            self.be_thorough(self._before(each, _DOORS_OF_RUN_UP))
        self._dismissed = ()

    def may_get_further(self, context: Context, unsettled: Facts) -> bool:
        """Return whether other capacities may pay for a way to something new.

        Coming to one of the `unsettled` gains in another state is new, too.
        """
        other = copy.copy(self)
        other.context, other._work, other._unsettled = context, route_work(), unsettled
        other._thorough = self._thorough if self.rules.small else set()
        return any(other._wanting(0))

    def _try_harder(self) -> bool:
        """Look again before the edges that she could pay for if full, if any leads her further."""
        since, self._looked_at = self._looked_at, len(self._short)
        for room in list(self._wanting(since)):
            self.fell_short(room)
        return bool(self._queue)

    def _wanting(self, since: int) -> Iterator[int]:
        """Yield each room in which being fuller may get her further."""
        full, beyond = Samus(self.context.capacity, self.context), dict[int, dict[_State, None]]()
        for room, edge, after in self.unaffordable(since):
            if pay(edge.price, full):
                beyond.setdefault(room, {})[edge.target, after] = None
        known = defaultdict[Vertex, Facts](int)
        for trail in self.trails() if beyond else ():
            known[trail.vertex] |= trail.facts
        for room, states in beyond.items():
            # Trials save little where the search is thorough already.
            if room in self._thorough:
                yield room
            elif not self._full_gets_further(states, set(), known):
                self._dismissed += (room,)
            elif self._can_be_enough(room, known):
                yield room

    def _can_be_enough(self, room: int, known: Mapping[Vertex, Facts]) -> bool:
        """Return whether she gets further if she is still full a door or two before a room."""
        areas = (self._before(room, doors) for doors in _DOORS_OF_A_TRIAL)
        return all(self._full_gets_further(self._ways_into(area), area, known) for area in areas)

    def _before(self, room: int, doors: int) -> set[int]:
        return {each for each, away in self.rules.rooms_away([room]).items() if away <= doors}

    def _ways_into(self, rooms: set[int]) -> list[_State]:
        doors = self.rules.graph.world.leads_to.items()
        into = {near for near, far in doors if far.room in rooms and near.room not in rooms}
        trails = [t for t in self.trails() if t.vertex.leaving and t.vertex.place in into]
        trails += (each for each in self._starts if each.vertex.room in rooms)
        return [(each.vertex, each.facts) for each in trails]

    def _full_gets_further(
        self, starts: Iterable[_State], rooms: set[int], known: Mapping[Vertex, Facts]
    ) -> bool:
        """Return whether she would get to anything new if she were full at some starts.

        No trade-off on the way can do better than that, and it is far quicker to find out. Outside
        the `rooms`, she stops where she has been before. A trial that is not quick counts as a yes.
        """
        rules, full = self.rules, self.context.capacity
        roots = (Trail(vertex, full, facts | self.banked) for vertex, facts in starts)
        trial = QuickSearch(rules, self.context, roots, work=self._work)
        trial.be_thorough(rules.matters)
        gains = (rules.bits.lasting | rules.bits.all_at_hand | SUITS) & ~self.banked
        for followed, trail in enumerate(trial):
            vertex, gained = trail.vertex, trail.sets if trail.edge else trail.facts
            if gained & gains & ~known.get(vertex, 0) or not (vertex.leaving or vertex in known):
                return True
            if gained & self._unsettled and not self.beats(vertex, 0, trail.facts):
                return True
            if followed > _MOST_STEPS_OF_A_TRIAL:
                return True
            outside = not vertex.leaving and vertex.room not in rooms
            if outside and self.beats(vertex, 0, trail.facts):
                trial.hold()
        for wanted in trial.waiting:
            self._looks_again_with |= wanted
        return False
