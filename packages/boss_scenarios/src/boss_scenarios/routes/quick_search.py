"""The search for the states in which Samus can be at each vertex, but for small trade-offs."""

import copy
import heapq
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeAlias

from boss_scenarios.limits import MAX_ROUTE_STEPS
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.facts import FIGHTS, FRAGILE, SUITS, Facts
from boss_scenarios.requirements.prices import FREE, Payment, Price
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.edges import Edge, Rules
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.trail import GUARDS, Trail, champions, covers, packed
from gamerules.plumbing.budget import Budget

_SUIT_WORTH = 0.25
_CLEARED_WORTH = 0.3
_NOTABLY_FULLER = 0.15
_WORTH_A_REFILL = 0.6
_COST_OF_A_FIGHT = 0.5
_UNUSUAL = FIGHTS | FRAGILE

_Group: TypeAlias = tuple[Vertex, Facts]


class _Kept(list[Trail]):
    """The trails at one vertex that agree in the exact facts, and that nothing has beaten."""

    admitted = 1


class QuickSearch:
    """Follows trails from some starts, the fullest first unless there is another `order`.

    Iterating yields each trail just before it is followed, which `hold` prevents.

    Most trade-offs between energy and ammo change nothing. So in a large world, a state that is
    not notably fuller than one at its vertex is put off, until the search is thorough there. So is
    a refill while she is fairly full, a fight for what she has already, and a strat that a greater
    capacity may spoil.
    """

    def __init__(
        self,
        rules: Rules,
        context: Context,
        starts: Iterable[Trail],
        *,
        order: Callable[[Trail], float] | None = None,
        work: Budget | None = None,
    ) -> None:
        self.rules, self.context, self._order = rules, context, order or _fullest_first(rules)
        self.banked: Facts = 0
        """What counts on every trail, whether or not she gained it there."""
        self.kept: dict[_Group, _Kept] = {}
        self.waiting = defaultdict[Facts, list[Trail]](list)
        """The trails that are worth another look if any of some gains is banked."""
        self._work = work or route_work()
        self._queue: list[tuple[float, int, Trail]] = []
        self._count = itertools.count()
        self._held = False
        self._put_off = defaultdict[int, list[Trail]](list)
        """For each room, the trails that led to a state there which was put off."""
        self._thorough = set(rules.matters if rules.small else ())
        """The rooms in which nothing is put off."""
        self._short: list[tuple[Trail, Edge, Facts]] = []
        """The edges that a trail spared or could not pay for, and the facts that they leave."""
        full = context.capacity
        ammo = (1 / max(1, n) for n in (full.missiles, full.supers, full.power_bombs))
        self._weights = (1 / full.total_energy, 1 / full.total_energy, *ammo)
        self._full = packed(full), self._worth(full, 0)
        self._starts: list[Trail] = []
        for start in starts:
            self.offer(start)

    def __iter__(self) -> Iterator[Trail]:
        queue = self._queue
        while queue:
            trail = heapq.heappop(queue)[2]
            trail.queued = self._held = False
            if not trail.dropped:
                yield trail
                if not self._held:
                    self._work.spend()
                    self._follow(trail)

    def hold(self) -> None:
        """Leave the trail that was just yielded unfollowed."""
        self._held = True

    def offer(self, trail: Trail) -> None:
        """Have a trail followed, unless one that is kept beats it."""
        self._starts.append(trail)
        trail.key, trail.worth = packed(trail.has), self._worth(trail.has, trail.facts)
        if not self.beats(trail.vertex, trail.key, trail.facts):
            self._admit(trail, (trail.vertex, trail.facts & self.rules.exact[trail.vertex.room]))

    def enqueue(self, trail: Trail) -> None:
        """Have a trail that is kept followed, or followed again."""
        if not (trail.queued or trail.dropped):
            trail.queued = True
            heapq.heappush(self._queue, (self._order(trail), next(self._count), trail))

    def reorder(self, order: Callable[[Trail], float]) -> None:
        """Follow the trails that are queued, and all that come, in another order."""
        self._order = order
        self._queue[:] = sorted((order(trail), count, trail) for _, count, trail in self._queue)

    def bank(self, gains: Facts) -> None:
        """Make some gains count everywhere, and wake only the trails that were waiting for them."""
        gains &= ~self.banked
        self.banked |= gains
        for wanted in [wanted for wanted in self.waiting if wanted & gains]:
            for trail in self.waiting.pop(wanted):
                self.enqueue(trail)

    def be_thorough(self, rooms: Iterable[int]) -> None:
        """Go on to the states that were put off in some rooms, and put off no more there."""
        for room in rooms:
            self._thorough.add(room)
            for trail in self._put_off.pop(room, ()):
                self.enqueue(trail)

    def beats(self, vertex: Vertex, key: int, facts: Facts) -> bool:
        """Return whether a trail that is kept can do all that some state can."""
        if not (kept := self.kept.get((vertex, facts & self.rules.exact[vertex.room]))):
            return False
        return self._outdone(kept, key, 0, facts, None)

    def unaffordable(self, since: int = 0) -> Iterator[tuple[int, Edge, Facts]]:
        """Yield each edge to somewhere new that she could not pay for, its room and facts."""
        for trail, edge, after in self._short[since:]:
            if not self.beats(edge.target, 0, after):
                yield trail.vertex.room, edge, after

    def as_it_stands(self) -> Self:
        """Return a copy that can be asked about but not run, and that keeps the present trails."""
        other = copy.copy(self)
        other.kept = {group: _Kept(kept) for group, kept in self.kept.items()}
        other._short = list(self._short)
        return other

    def trails(self) -> Iterator[Trail]:
        """Yield the trails that are kept."""
        return itertools.chain.from_iterable(self.kept.values())

    def _outdone(
        self, kept: _Kept, key: int, worth: float, facts: Facts, before: Trail | None
    ) -> bool:
        """Return whether some trails beat a state, or come so near to it that it is put off."""
        near = False
        for other in kept:
            if other.facts == facts or not (
                (other.facts ^ facts)
                & self.rules.matters[other.vertex.room]
                & ~self.banked
                & (facts | self.rules.bits.closing)
            ):
                if other.key == key or (other.key | GUARDS) - key & GUARDS == GUARDS:
                    return True
                near = near or other.worth + _NOTABLY_FULLER > worth
        if near and before and (room := other.vertex.room) not in self._thorough:
            self._put_off[room].append(before)
            return True
        return False

    def _follow(self, trail: Trail) -> None:
        rules, kept_at, outdone = self.rules, self.kept.get, self._outdone
        vertex, has, steps = trail.vertex, trail.has, trail.steps + 1
        facts, exact = trail.facts | self.banked, rules.exact
        reads, edges, refills = rules.edges(vertex, facts)
        if refills and not self._can_wait(trail):
            for move in refills:
                more, ways = rules.ways(move, facts)
                reads, edges = reads | more, edges + ways
        if lacking := reads & rules.bits.lasting & ~facts:
            self.waiting[lacking].append(trail)
        unusual = reads & _UNUSUAL
        for edge in edges:
            target, keep, sets, price, gives, read, _ = edge
            after = facts & keep | sets
            kept = kept_at(group := (target, after & exact[target.room]))
            # Paying is dear, so first see whether the most that it could leave is outdone.
            key, worth = self._full if gives else (trail.key, trail.worth)
            if kept:
                hope = worth - _COST_OF_A_FIGHT if unusual and read & FIGHTS else worth
                if outdone(kept, key, hope, after, trail):
                    continue
            if unusual and read & FRAGILE and self._can_spare(trail, edge, edges):
                self._short.append((trail, edge, after))
                continue
            unset = trail.unset | read & lacking & rules.bits.closing if lacking else trail.unset
            if price is FREE and (after == facts or not (facts ^ after) & SUITS):
                onward = Trail(target, has, after, trail, edge, unset, steps, key, worth)
                if kept is not None:
                    self._admit(onward, group)
                    continue
                self.kept[group] = _Kept((onward,))
                if target.is_plain_exit and not sets and not vertex.leaving:
                    # Nobody waits to see her walk out of a door, so she need not queue for it.
                    self._follow(onward)
                else:
                    self.enqueue(onward)
                continue
            if not (ends := self._pay(price, has)):
                self._short.append((trail, edge, after))
            for left in ends:
                key, worth = packed(left), self._worth(left, after)
                if not ((kept := kept_at(group)) and outdone(kept, key, worth, after, trail)):
                    onward = Trail(target, left, after, trail, edge, unset, steps, key, worth)
                    self._admit(onward, group)

    def _can_wait(self, trail: Trail) -> bool:
        """Put off the refills after a trail if she is fairly full, and return whether she is."""
        room = trail.vertex.room
        if can := room not in self._thorough and trail.worth + _WORTH_A_REFILL > self._full[1]:
            self._put_off[room].append(trail)
        return can

    def _can_spare(self, trail: Trail, edge: Edge, edges: Iterable[Edge]) -> bool:
        """Put off a fragile edge if it gains nothing and another leads there, and say if so."""
        room, bits = trail.vertex.room, self.rules.bits
        if room in self._thorough or edge.sets & (bits.lasting | bits.all_at_hand):
            return False
        if can := any(each.target is edge.target and not each.reads & FRAGILE for each in edges):
            self._put_off[room].append(trail)
        return can

    def _pay(self, price: Price, has: Resources) -> list[Resources]:
        if isinstance(price, Payment):
            return [end.resources for end in price(Samus(has, self.context))]
        return [left for cost in price if (left := has.after(cost))]

    def _admit(self, trail: Trail, group: _Group) -> None:
        rules, facts = self.rules, trail.facts
        if (kept := self.kept.get(group)) is None:
            self.kept[group] = _Kept((trail,))
            self.enqueue(trail)
            return
        matters, closing = rules.matters[trail.vertex.room] & ~self.banked, rules.bits.closing
        rivals = [
            other
            for other in kept
            if not covers(trail.key, other.key)
            or (facts ^ other.facts) & matters & (other.facts | closing)
        ]
        rivals.append(trail)
        # Only trade-offs are limited, and not the obstacles that she may have cleared.
        obstacles = rules.bits.obstacles
        if kept.admitted >= rules.most_states:
            peers = [other for other in rivals if not (other.facts ^ facts) & obstacles]
            if trail not in (best := champions(peers, matters)):
                return
            rivals = [other for other in rivals if other in best or other not in peers]
        alike = False
        for other in kept:
            other.dropped = other not in rivals
            alike = alike or not (other.facts ^ facts) & obstacles
        kept.admitted += alike
        kept[:] = rivals
        self.enqueue(trail)

    def _worth(self, has: Resources, facts: Facts) -> float:
        fullness: float = sum(map(operator.mul, has, self._weights))
        return fullness + _SUIT_WORTH * (facts & SUITS).bit_count()


def route_work() -> Budget:
    """Return the work that one search may do."""
    return Budget(MAX_ROUTE_STEPS, "a route")


def _fullest_first(rules: Rules) -> Callable[[Trail], float]:
    """Return the usual order. One who has cleared more goes early, and so beats more states."""
    obstacles = rules.bits.obstacles
    return lambda trail: -trail.worth - _CLEARED_WORTH * (trail.facts & obstacles).bit_count()
