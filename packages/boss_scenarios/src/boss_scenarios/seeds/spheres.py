"""The generous sweep, whose layers are the spheres.

Samus takes every item and flag that she can get to, whether or not she can get back, and starts
again full. Nothing that she gains closes a way.
"""

import copy
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from boss_scenarios.model.playthrough import KeyItem
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import GENEROUS, Facts
from boss_scenarios.routes.goals import Arrival
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start

_LAST_FEW = 4


class Errand(NamedTuple):
    """An item or a flag that the sweep used on its way to the goal."""

    gain: Facts
    room: int
    after: Facts
    """The items and flags that it used on its way to this one."""


class Spheres:
    """One sweep of a seed."""

    def __init__(self, start: Start, arrival: Arrival) -> None:
        self.start = attrs.evolve(start, facts=start.facts | GENEROUS)
        """The start with all that she has gained."""
        self.layers: list[tuple[Place, ...]] = []
        self.end: Trail | None = None
        """The first trail that got to the goal."""
        self._arrival, self._left = arrival, set(start.world.items)
        self._first: dict[Facts, Trail] = {}
        self._sweep()

    @property
    def missed(self) -> tuple[Place, ...]:
        """The item nodes that she never gets to."""
        return tuple(sorted(self._left))

    def errands(self) -> list[Errand]:
        """Return what the way to the goal rests on, to steer a search for an unbroken route."""
        bits, gains = self.start.rules.bits, sum(self._first)
        real = {bits.either_way(bit) ^ bit: bit for bit in each_bit(bits.closing)}
        read: dict[Trail | None, Facts] = {None: 0}

        def used(end: Trail) -> Facts:
            trails, trail = [], end
            while trail not in read and trail.before:
                trails.append(trail)
                trail = trail.before
            facts = read.get(trail, 0)
            for each in reversed(trails):
                assert each.edge
                facts = read[each] = facts | each.edge.reads & each.facts & gains
            return facts

        # In the order of the sweep, so that what a gain rests on is known before it.
        rests_on: dict[Facts, Facts] = {}
        for gain, trail in (*self._first.items(), *([(0, self.end)] if self.end else [])):
            rests_on[gain] = 0
            for bit in each_bit(used(trail) & ~gain):
                if bit in rests_on:
                    rests_on[gain] |= rests_on[bit] | (
                        0 if bit in bits.unlocks else real.get(bit, bit)
                    )
        return [
            Errand(real.get(gain, gain), trail.vertex.place.room, rests_on[gain])
            for gain, trail in self._first.items()
            if real.get(gain, gain) & rests_on.get(0, 0)
        ]

    def key_items(self) -> list[KeyItem]:
        """Return the items out of reach with which she would finish, or else get any further."""
        keys = list(self._keys())
        return [key for key in keys if key.finishes] or keys

    def _keys(self) -> Iterator[KeyItem]:
        contents = self.start.world.contents
        for item in dict.fromkeys(contents[place] for place in self.missed if place in contents):
            nodes = tuple(place for place in self.missed if contents.get(place) == item)
            other = copy.copy(self)
            other.layers, other._left, other._first = [], self._left - {nodes[0]}, {}
            other.start = self.start.with_items([item])
            other._sweep(whole=False)
            if other.end or other.layers:
                yield KeyItem(item, nodes, other.end is not None)

    def _sweep(self, *, whole: bool = True) -> None:
        bits, contents = self.start.rules.bits, self.start.world.contents
        while found := self._layer(whole=whole):
            self.layers.append(tuple(sorted(found)))
            taken = {place: contents[place] for place in found if place in contents}
            for place, item in taken.items():
                if not (gain := bits.gaining(GENEROUS, bits.bit(item))) & self.start.facts:
                    self._first.setdefault(gain, found[place])
            more = bits.gaining(GENEROUS, bits.taken(taken))
            start = attrs.evolve(self.start, facts=self.start.facts | more)
            self.start = start.with_items(taken.values())
            if self.end and not (whole and self._left):
                return

    def _order(self) -> Callable[[Trail], float] | None:
        """Return an order that heads for the last few items, if nothing else is left to find."""
        if self.end is None or len(self._left) > _LAST_FEW:
            return None
        away = self.start.rules.rooms_away(place.room for place in self._left)
        return lambda trail: away[trail.vertex.place.room] - trail.worth

    def _layer(self, *, whole: bool) -> dict[Place, Trail]:
        """Search with what she has, and return the item nodes that are new."""
        start, bits, found = self.start, self.start.rules.bits, dict[Place, Trail]()
        self.search = search = Search(
            start.rules, start.context, start.trails(), order=self._order()
        )
        search.bank(start.facts & bits.lasting)
        notable = bits.lasting | bits.all_at_hand

        def trails() -> Iterator[Trail]:
            yield from search
            if whole and not (found or self.end):
                # This would be a no, which is worth every trade-off.
                search.be_thorough(start.rules.matters)
                yield from search

        for trail in trails():
            if self.end is None and self._arrival.by(trail):
                self.end = trail
            if (edge := trail.edge) and edge.sets & notable:
                if gains := edge.sets & bits.lasting & ~search.banked:
                    self._first |= dict.fromkeys(each_bit(gains), trail)
                    search.bank(gains)
                for bit in each_bit(edge.sets & bits.all_at_hand):
                    if (place := bits.at_hand[bit]) in self._left:
                        self._left.remove(place)
                        found[place] = trail
            if self.end and not (whole and self._left):
                break
        self.start = attrs.evolve(start, facts=start.facts | search.banked)
        return found
