"""The search for the states in which Samus can be at each vertex. Every question runs this one."""

import heapq
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from boss_scenarios.limits import MAX_ROUTE_STEPS
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.facts import SUITS, Facts
from boss_scenarios.requirements.prices import FREE, Payment, pay
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.edges import Edge, Rules
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.trail import GUARDS, Trail, champions, covers, packed
from gamerules.plumbing.budget import Budget

_SUIT_WORTH = 0.25
_NOTABLY_FULLER = 0.15
_ROOMS_OF_RUN_UP = 7


class _Kept(list[Trail]):
    """The trails at one vertex that agree in the exact facts, and that nothing has beaten."""

    __slots__ = ("admitted",)
    admitted: int


class Search:
    """Follows trails from some starts, the fullest first unless there is another `order`.

    Iterating yields each trail just before it is followed, which `hold` prevents.

    Most trade-offs between energy and ammo change nothing. So in a large world, a state that is
    not notably fuller than one at its vertex is parked, until she falls short of something nearby.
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
        self.rules, self.context, self._order = rules, context, order
        self.banked: Facts = 0
        """What counts on every trail, whether or not she gained it there."""
        self.kept: dict[tuple[Vertex, Facts], _Kept] = {}
        self.waiting = defaultdict[Facts, list[Trail]](list)
        """The trails that are worth another look if any of some gains is banked."""
        self._looked_at = 0
        self._work = work or Budget(MAX_ROUTE_STEPS, "a route")
        self._queue: list[tuple[float, int, Trail]] = []
        self._count = itertools.count()
        self._held = False
        self._parked = defaultdict[int, list[Trail]](list)
        self._thorough = set(rules.matters if rules.small else ())
        """The rooms in which nothing is parked."""
        self._short: list[tuple[Trail, Edge, Facts]] = []
        """The edges that a trail could not pay for, and the facts that they would have left."""
        full = context.capacity
        ammo = (1 / max(1, n) for n in (full.missiles, full.supers, full.power_bombs))
        self._weights = (1 / full.total_energy, 1 / full.total_energy, *ammo)
        self._full = packed(full)
        for start in starts:
            self.offer(start)

    def __iter__(self) -> Iterator[Trail]:
        queue = self._queue
        while queue or self._try_harder():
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
        trail.key = packed(trail.has)
        if not self.beats(trail.vertex, trail.key, trail.facts):
            trail.worth = self._worth(trail.has, trail.facts)
            self._admit(trail)

    def enqueue(self, trail: Trail) -> None:
        """Have a trail that is kept followed, or followed again."""
        if not (trail.queued or trail.dropped):
            trail.queued = True
            priority = self._order(trail) if self._order else -trail.worth
            heapq.heappush(self._queue, (priority, next(self._count), trail))

    def bank(self, gains: Facts) -> None:
        """Make some gains count everywhere, and wake only the trails that were waiting for them."""
        gains &= ~self.banked
        self.banked |= gains
        for wanted in [wanted for wanted in self.waiting if wanted & gains]:
            for trail in self.waiting.pop(wanted):
                self.enqueue(trail)

    def fell_short(self, room: int) -> None:
        """Follow every trade-off on the way to a room, since one of them may be enough there."""
        away = self.rules.rooms_away([room])
        self.be_thorough(each for each, doors in away.items() if doors <= _ROOMS_OF_RUN_UP)

    def be_thorough(self, rooms: Iterable[int]) -> None:
        """Follow the trails that were parked in some rooms, and park no more there."""
        for room in rooms:
            self._thorough.add(room)
            for trail in self._parked.pop(room, ()):
                if not trail.unset & self.banked:
                    self.offer(trail)

    def beats(self, vertex: Vertex, key: int, facts: Facts) -> bool:
        """Return whether a trail that is kept can do all that some state can."""
        bits = self.rules.bits
        for other in self.kept.get((vertex, facts & bits.exact), ()):
            if (other.key | GUARDS) - key & GUARDS == GUARDS and (
                other.facts == facts
                or not (other.facts ^ facts)
                & (facts | bits.closing)
                & self.rules.matters[vertex.place.room]
                & ~self.banked
            ):
                return True
        return False

    def unaffordable(self, since: int = 0) -> Iterator[tuple[int, Edge]]:
        """Yield each edge to somewhere new that she could not pay for, with its room."""
        for trail, edge, after in self._short[since:]:
            if not self.beats(edge.target, 0, after):
                yield trail.vertex.place.room, edge

    def trails(self) -> Iterator[Trail]:
        """Yield the trails that are kept."""
        return itertools.chain.from_iterable(self.kept.values())

    def _try_harder(self) -> bool:
        """Look again before each edge to somewhere new that she could pay if she were full."""
        full, rooms = Samus(self.context.capacity, self.context), set()
        for room, edge in self.unaffordable(self._looked_at):
            if room not in rooms and pay(edge.price, full):
                rooms.add(room)
                self.fell_short(room)
        self._looked_at = len(self._short)
        return bool(self._queue)

    def _follow(self, trail: Trail) -> None:
        bits, beats = self.rules.bits, self.beats
        facts, has, key = trail.facts | self.banked, trail.has, trail.key
        reads, edges = self.rules.edges(trail.vertex, facts)
        if lacking := reads & bits.lasting & ~facts:
            self.waiting[lacking].append(trail)
        for edge in edges:
            target, keep, sets, price, gives, _, _ = edge
            after = facts & keep | sets
            # Paying is dear, so first see whether the most that it could leave is beaten.
            if beats(target, self._full if gives else key, after):
                continue
            unset = trail.unset | edge.reads & lacking & bits.closing if lacking else trail.unset
            steps = trail.steps + 1
            if price is FREE and not (facts ^ after) & SUITS:
                self._admit(Trail(target, has, after, trail, edge, unset, steps, key, trail.worth))
                continue
            if isinstance(price, Payment):
                ends = [end.resources for end in price(Samus(has, self.context))]
            else:
                ends = [left for cost in price if (left := has.after(cost))]
            if not ends:
                self._short.append((trail, edge, after))
            for left in ends:
                if left != has or after != facts or target is not trail.vertex:
                    self.offer(Trail(target, left, after, trail, edge, unset, steps))

    def _admit(self, trail: Trail) -> None:
        rules, facts = self.rules, trail.facts
        if (kept := self.kept.get(group := (trail.vertex, facts & rules.bits.exact))) is None:
            kept = self.kept[group] = _Kept((trail,))
            kept.admitted = 1
            self.enqueue(trail)
            return
        room = trail.vertex.place.room
        matters, closing = rules.matters[room] & ~self.banked, rules.bits.closing
        for other in () if room in self._thorough else kept:
            as_full = other.worth + _NOTABLY_FULLER > trail.worth
            if as_full and not (facts ^ other.facts) & matters & (facts | closing):
                self._parked[room].append(trail)
                return
        rivals = [
            other
            for other in kept
            if not covers(trail.key, other.key)
            or (facts ^ other.facts) & matters & (other.facts | closing)
        ]
        rivals.append(trail)
        if kept.admitted >= rules.most_states and len(rivals) > 1:
            rivals = champions(rivals, matters)
            if rivals[-1] is not trail:
                return
        kept.admitted += 1
        for other in kept:
            other.dropped = other not in rivals
        kept[:] = rivals
        self.enqueue(trail)

    def _worth(self, has: Resources, facts: Facts) -> float:
        fullness: float = sum(map(operator.mul, has, self._weights))
        return fullness + _SUIT_WORTH * (facts & SUITS).bit_count()
