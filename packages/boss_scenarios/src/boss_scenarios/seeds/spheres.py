"""The generous sweep, whose layers are the spheres.

Samus takes every item and flag that she can get to, whether or not she can get back, and starts
again full. Nothing that she gains closes a way.
"""

import copy
from collections.abc import Iterator

import attrs

from boss_scenarios.model.playthrough import KeyItem
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import GENEROUS, Facts
from boss_scenarios.routes.goals import Arrival
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start

_LAST_FEW = 25
_WORTH_OF_A_ROOM = 0.3


class Spheres:
    """One sweep of a seed."""

    def __init__(self, start: Start, arrival: Arrival) -> None:
        self.start = attrs.evolve(start, facts=start.facts | GENEROUS)
        """The start with all that she has gained."""
        self.layers: list[tuple[Place, ...]] = []
        self.end: Trail | None = None
        """The first trail that got to the goal."""
        self.found: dict[Place, Trail] = {}
        """The first trail to each item."""
        self.first: dict[Facts, Trail] = {}
        """The first trail to each flag, door and kind of item, in order."""
        self.searches: list[Search] = []
        self._arrival, self._left = arrival, set(start.world.items)
        self._sweep()
        self.gains = sum(self.first)
        """All that is in `first`."""

    @property
    def missed(self) -> tuple[Place, ...]:
        """The item nodes that she never gets to."""
        return tuple(sorted(self._left))

    def used_for(self, trail: Trail) -> Facts:
        """Return the gains that the last move of one of its trails used."""
        return trail.edge.reads & trail.facts & self.gains if trail.edge else 0

    def key_items(self) -> list[KeyItem]:
        """Return the items out of reach with which she would finish, or else get any further."""
        keys = list(self._keys())
        return [key for key in keys if key.finishes] or keys

    def _keys(self) -> Iterator[KeyItem]:
        contents = self.start.world.contents
        for item in dict.fromkeys(contents[place] for place in self.missed if place in contents):
            nodes = tuple(place for place in self.missed if contents.get(place) == item)
            other = copy.copy(self)
            other.layers, other.found, other.first, other.searches = [], {}, {}, []
            other._left = self._left - {nodes[0]}
            other.start = self.start.with_items([item])
            other._sweep(whole=False)
            if other.end or other.layers:
                yield KeyItem(item, nodes, other.end is not None)

    def _sweep(self, *, whole: bool = True) -> None:
        bits, contents = self.start.rules.bits, self.start.world.contents
        while found := self._layer(whole=whole):
            self.found |= found
            self.layers.append(tuple(sorted(found)))
            taken = {place: contents[place] for place in found if place in contents}
            for place, item in taken.items():
                if not (gain := bits.gaining(GENEROUS, bits.bit(item))) & self.start.facts:
                    self.first.setdefault(gain, found[place])
            more = bits.gaining(GENEROUS, bits.taken(taken))
            start = attrs.evolve(self.start, facts=self.start.facts | more)
            self.start = start.with_items(taken.values())
            if self.end and not (whole and self._left):
                return

    def _layer(self, *, whole: bool) -> dict[Place, Trail]:
        """Search with what she has, and return the item nodes that are new."""
        start, bits, found = self.start, self.start.rules.bits, dict[Place, Trail]()
        search = Search(start.rules, start.context, start.trails())
        search.bank(start.facts & bits.lasting)
        notable = bits.lasting | bits.all_at_hand

        def trails() -> Iterator[Trail]:
            may_be_last = self.searches and len(self._left) <= _LAST_FEW
            yield from self._toward_the_rest(search) if may_be_last else search
            if whole and not (found or self.end):
                # This would be a no, which is worth every trade-off.
                search.be_thorough(start.rules.matters)
                yield from search

        for trail in trails():
            if self.end is None and self._arrival.by(trail):
                self.end = trail
            if (edge := trail.edge) and edge.sets & notable:
                if gains := edge.sets & bits.lasting & ~search.banked:
                    self.first |= dict.fromkeys(each_bit(gains), trail)
                    search.bank(gains)
                for bit in each_bit(edge.sets & bits.all_at_hand):
                    if (place := bits.at_hand[bit]) in self._left:
                        self._left.remove(place)
                        found[place] = trail
                if edge.move.in_place and not edge.sets & bits.lasting:
                    # She is where she was, with what she had.
                    search.hold()
            if self.end and not (whole and self._left):
                break
        self.searches.append(search)
        self.start = attrs.evolve(start, facts=start.facts | search.banked)
        return found

    def _toward_the_rest(self, search: Search) -> Iterator[Trail]:
        """Yield the trails of a search that heads for what is left, and so may end early."""
        seen = {vertex.room for vertex, _ in self.searches[-1].kept}
        new = set() if self.end else search.rules.matters.keys() - seen
        away: dict[int, int] = {}

        def order(trail: Trail) -> float:
            return _WORTH_OF_A_ROOM * away[trail.vertex.room] - trail.worth

        aimed_at = None
        for trail in search:
            yield trail
            new.discard(room := trail.vertex.room)
            left = len(new) + len(self._left)
            # Aiming afresh is dear, so it waits until she has left the rooms aimed at.
            if left != aimed_at and away.get(room) != 0:
                aimed_at = left
                away = search.rules.rooms_away([*new, *(place.room for place in self._left)])
                search.reorder(order)
