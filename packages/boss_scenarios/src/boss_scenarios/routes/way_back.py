"""Whether Samus can get back from somewhere.

Each way that is found is walked once in reverse, to note how little it asks at every vertex on
it. A later search ends at the first vertex where she has that much, so most end at once.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.facts import FRAGILE, GENEROUS, Facts
from boss_scenarios.requirements.prices import FREE, Payment, Price
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.edges import Edge, Rules, paid
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.quick_search import QuickSearch
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.trail import Trail, covers, packed
from boss_scenarios.routes.trip import with_item
from gamerules.plumbing.budget import Budget

_ALIVE = Resources(energy=1)
_MOST_KNOWN, _MOST_FAILURES = 8, 24
_STEPS_BEFORE_DOUBT = 150
_STEPS_A_ROOM = 6
_STEPS_TO_BE_FULL = 4
_STEPS_TO_CLOSE_NO_WAY = 100
"""The gains of a trip that closes a way must wait, so a long detour round its flag is worth it."""


class Way(NamedTuple):
    """What is enough to get back from a vertex, and what she gains on the way."""

    need: Facts = 0
    forbid: Facts = 0
    has: Resources = _ALIVE
    key: int = packed(_ALIVE)
    capacity: int = 0
    """The capacity, packed, at which it was found, if it asks for more than fixed costs."""
    gains: Facts = 0


class _Untiring(QuickSearch):
    """A search in which nothing that she can pay leaves her with any less."""

    def _pay(self, price: Price, has: Resources) -> list[Resources]:
        return [has] if super()._pay(price, has) else []


class WayBack:
    """The ways to some vertices. What it has learnt holds for any loadout with the same techs."""

    def __init__(self, rules: Rules, homes: Iterable[Vertex], work: Budget | None = None) -> None:
        self._rules, self._homes, self._work = rules, frozenset(homes), work
        self._away = rules.rooms_away(home.room for home in self._homes)
        self._known = defaultdict[Vertex, list[Way]](list)
        self._failed: list[QuickSearch] = []
        self.waits_for: Facts = 0
        """The gains with which a search that failed might not."""
        self.fell_short = False
        """Whether a search that failed might not with more energy or ammo."""

    def find(self, start: Trail, facts: Facts, samus: Samus) -> Way | None:
        """Return a way back from the end of a trail, for a Samus with some facts."""
        context, key = samus.context, packed(samus.resources)
        if way := self._known_way(start.vertex, facts, key, packed(context.capacity)):
            return way
        root = Trail(start.vertex, samus.resources, facts)
        return self._search(root, context, doubting=not self._rules.small)

    def forget_failures(self) -> None:
        """Forget where there was no way, since she has gained something."""
        self._failed, self.waits_for, self.fell_short = [], 0, False

    def _search(self, root: Trail, context: Context, *, doubting: bool) -> Way | None:
        """Return a way back. If it is slow to come and she is `doubting`, a richer one tries."""
        search = Search(self._rules, context, [root], order=self._order, work=self._work)
        capacity, followed, failed = packed(context.capacity), 0, self._failures_for(context)
        for trail in search:
            if way := self._known_way(trail.vertex, trail.facts, trail.key, capacity):
                return self._learn(trail, way, context)
            if any(each.beats(trail.vertex, trail.key, trail.facts) for each in failed):
                search.hold()
            elif (followed := followed + 1) == _STEPS_BEFORE_DOUBT and doubting:
                # Her failure holds for every pack and tank that may be in hand, which saves many.
                rich = _richer(context)
                full = Trail(root.vertex, rich.capacity, root.facts)
                if self._is_walled_in(full, rich) or not self._search(full, rich, doubting=False):
                    return None
        self._note_failure(search, worth_keeping=followed > 0)
        return None

    def _is_walled_in(self, root: Trail, context: Context) -> bool:
        """Return whether even one who never tires, and keeps every gain, has no way back."""
        bits, capacity = self._rules.bits, packed(context.capacity)
        generous = Trail(root.vertex, root.has, root.facts | GENEROUS)
        search = _Untiring(self._rules, context, [generous], order=self._order, work=self._work)
        search.be_thorough(self._rules.matters)
        search.bank(root.facts & bits.lasting & ~bits.closing)
        for trail in search:
            if self._known_way(trail.vertex, trail.facts, trail.key, capacity):
                return False
            if gains := trail.sets & bits.lasting & ~search.banked:
                search.bank(gains)
        if any(edge.reads & FRAGILE for _, edge, _ in search.unaffordable()):
            # It may be met only by one who has less.
            return False
        # Its failure holds too for one who has set the flags that it could take or leave.
        search.banked |= sum(bit for bit in bits.flags if search.banked & bits.either_way(bit))
        self._note_failure(search)
        return True

    def _note_failure(self, search: QuickSearch, *, worth_keeping: bool = True) -> None:
        if worth_keeping:
            self._failed.append(search)
            self._failed.sort(key=lambda each: -len(each.kept))
            del self._failed[_MOST_FAILURES:]
        for wanted in search.waiting:
            self.waits_for |= wanted
        self.fell_short |= any(search.unaffordable())

    def _failures_for(self, context: Context) -> list[QuickSearch]:
        """Return the searches that failed with her items, and with at least her capacities."""
        if self._rules.small:
            return [each for each in self._failed if each.context is context]
        return [
            each
            for each in self._failed
            if each.context.capacity.covers(context.capacity)
            and each.context.loadout.held == context.loadout.held
        ]

    def _order(self, trail: Trail) -> float:
        away, closed = self._away[trail.vertex.room], trail.facts & self._rules.bits.closing
        steps = trail.steps + _STEPS_A_ROOM * away + _STEPS_TO_CLOSE_NO_WAY * closed.bit_count()
        return steps - _STEPS_TO_BE_FULL * trail.worth

    def _known_way(self, vertex: Vertex, facts: Facts, key: int, capacity: int) -> Way | None:
        if vertex in self._homes:
            return Way()
        for way in self._known.get(vertex, ()):
            fits = facts & (way.need | way.forbid) == way.need
            if fits and covers(key, way.key) and covers(capacity, way.capacity):
                return way
        return None

    def _learn(self, end: Trail, way: Way, context: Context) -> Way:
        bits = self._rules.bits
        for after, before in itertools.pairwise(reversed(list(end))):
            edge = after.edge
            assert edge
            has = way.has if edge.price is FREE else _enough(edge, before, after, way.has, context)
            way = Way(
                way.need & ~edge.sets | edge.reads & (before.facts | FRAGILE),
                way.forbid & edge.keep | edge.reads & ~before.facts & (bits.closing | bits.exact),
                has,
                packed(has),
                packed(context.capacity) if isinstance(edge.price, Payment) else way.capacity,
                way.gains | edge.sets & bits.lasting,
            )
            if not way.need & FRAGILE:
                known = self._known[before.vertex]
                known[:] = [way, *known[: _MOST_KNOWN - 1]]
        return way


def _richer(context: Context) -> Context:
    """Return the context with two more of each kind of pack and tank that she has."""
    packs = [item for item in EXPANSIONS if item in context.loadout.held] * 2
    return functools.reduce(with_item, packs, context)


def _enough(
    edge: Edge, before: Trail, after: Trail, wanted: Resources, context: Context
) -> Resources:
    """Return resources with which an edge leaves what is wanted, as few as are quickly found."""
    spent = Resources(*(max(0, n) for n in before.has.minus(after.has)))
    guess = Resources(*map(min, wanted.plus(spent), before.has))
    refilled = (
        0 if more > had else n for n, had, more in zip(guess, before.has, after.has, strict=True)
    )
    lean = Resources(*map(max, refilled, _ALIVE))
    for has in dict.fromkeys((_ALIVE, lean, guess) if edge.gives else (guess,)):
        if any(left.covers(wanted) for left in paid(edge, Samus(has, context))):
            return has
    return before.has
