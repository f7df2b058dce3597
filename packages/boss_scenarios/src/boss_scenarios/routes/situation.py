"""The facts that a route keeps track of in one world, and which of them can close a way."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boss_scenarios.model.fields import FrozenObject
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import CHARGE, GENEROUS, SUITS, Bits, Facts
from boss_scenarios.requirements.leaves import Holds, parts_of
from boss_scenarios.requirements.reading.rooms import every_strat
from boss_scenarios.requirements.situation import Open
from boss_scenarios.routes.doors import Unlock
from boss_scenarios.routes.graph import Graph
from gamerules.plumbing.names import fold

_fold = functools.lru_cache(maxsize=1024)(fold)
_NEGATING = ("not", "obstaclesnotcleared", "itemnotcollectedatnode", "itemcollectedatnode")


class _Obstacle(NamedTuple):
    room: int
    name: str


class RouteBits(Bits):
    """The bits of a world's flags, doors, locks, obstacles and items."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph.linked)
        world = graph.world
        strats = [(room, each.strat) for room in world.rooms for each in every_strat(room)]
        self.heated = self.bit(("heated",))
        """The strat that is being paid is in a heated room."""
        self.pickups_known = self.bit(("pickups known",))
        """It is known which items she has taken."""
        self.returning = self.bit(("returning",))
        """She has been to the goal of a round trip."""
        self.obstacles = self.cleared(name for _, s in strats for name in s.clears_obstacles)
        """Those that she has cleared since she came into the room."""

        unlocks = [Unlock(door) for door in sorted(graph.shells)]
        unlocks += (Unlock(at, n) for at, locks in graph.locks.items() for n in range(len(locks)))
        self.unlocks = {self.bit(unlock): unlock for unlock in unlocks}
        self.unlocks_in = defaultdict[int, Facts](int)
        for bit, unlock in self.unlocks.items():
            self.unlocks_in[unlock.place.room] |= bit
        flags = set(graph.linked.flags)
        for node in world.nodes.values():
            flags.update(node.yields, *(lock.yields for lock in node.locks))
        flags.update(flag for _, strat in strats for flag in strat.sets_flags)
        self.flags = {self.bit(flag): flag for flag in sorted(flags)}
        self.at_hand = {self.bit(("at hand", place)): place for place in world.items}
        """For each item node, that the last move let her take its item."""
        self.all_flags, self.all_at_hand = sum(self.flags), sum(self.at_hand)

        self.harmless = {room.id or 0: self.obstacles for room in world.rooms}
        """For each room, the obstacles that it never hurts to have cleared."""
        negated = []
        for each in _negated(graph):
            if isinstance(each, _Obstacle):
                self.harmless[each.room] &= ~self.cleared([each.name])
            else:
                negated.append(each)
        self._optional = {self.bit(each): self.bit(("optional", each)) for each in negated}
        self.closing = self.of(negated)
        """The names, and the items taken, that some way needs her to lack."""
        optional_flags = sum(self._optional.get(bit, 0) for bit in self.flags)
        self.lasting = self.all_flags | optional_flags | sum(self.unlocks)
        """What moves gain and nothing takes away."""
        self.exact = self.obstacles | CHARGE | self.returning | self.all_at_hand
        """The facts of the moment, of which more is not always better."""
        self.changing |= self.obstacles | sum(self.unlocks) | SUITS

    def cleared(self, obstacles: Iterable[str]) -> Facts:
        """Return the bits of some obstacles of any room."""
        return self.of(("obstacle", name) for name in obstacles)

    def taken(self, places: Iterable[Place]) -> Facts:
        """Return the bits of having taken some items, for those that any strat asks about."""
        return sum(self._bits.get(place, 0) for place in places)

    def gaining(self, facts: Facts, gains: Facts) -> Facts:
        """Return the bits that some gains set. In a generous search, they close no way."""
        if facts & GENEROUS:
            for bit in each_bit(gains & self.closing):
                gains ^= bit | self._optional[bit]
        return gains

    def either_way(self, bit: Facts) -> Facts:
        """Return a bit, and the one that stands for it in a generous search."""
        return bit | self._optional.get(bit, 0)


def each_bit(facts: Facts) -> Iterator[Facts]:
    """Yield each of some facts alone."""
    while facts:
        yield (bit := facts & -facts)
        facts ^= bit


def _negated(graph: Graph) -> Iterator[str | Place | _Obstacle]:
    """Yield the names, items taken and obstacles that some way needs her to be without."""
    data = graph.linked.data
    shared = [*(h.requires for h in data.helpers), *(t.other_requires for t in data.techs)]
    everywhere = [entry for entry in _entries([*shared]) if entry[0] in _NEGATING]
    for room in graph.world.rooms:
        assert room.id is not None
        written: list[object] = []
        for strat, *_ in every_strat(room):
            written += (strat.requires, *(way.requires for way in strat.unlocks_doors))
            if strat.entrance_condition:
                written.append(strat.entrance_condition.argument.get("platforms"))
        conditions = [lock.lock for node in room.nodes for lock in node.locks]
        denied: dict[object, None] = {}
        for kind, argument in (*everywhere, *_entries([*written, *conditions])):
            if kind == "not":
                denied[argument] = None
            elif kind == "obstaclesnotcleared":
                denied[FrozenObject(obstaclesCleared=argument)] = None
            elif kind in _NEGATING:
                yield from (at for at in graph.world.items if at == (room.id, argument))
        for requires in (tuple(denied), *conditions):
            for part in parts_of(graph.tree(room.id, requires)):
                if isinstance(part, Holds):
                    yield part.name
                elif isinstance(part, Open) and part.kind == "obstaclesCleared":
                    yield from (_Obstacle(room.id, name) for name in part.argument)


def _entries(waiting: list[object]) -> Iterator[tuple[str, object]]:
    """Yield the key and value of each entry of each object in some requirements as written."""
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif isinstance(value, dict):
            for key, inner in value.items():
                waiting.append(inner)
                yield _fold(key), inner
