"""Moves as a search runs them: compiled for some facts, and kept for all others that agree."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from boss_scenarios.model.loadout import Settings
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.compiler import Compiler, Memo, in_parts
from boss_scenarios.requirements.facts import CHARGE, GENEROUS, SUITS, Facts
from boss_scenarios.requirements.prices import FREE, Payment, Price, pay
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import is_permanent
from boss_scenarios.routes.farms import farmed
from boss_scenarios.routes.graph import Graph, Move, Vertex
from boss_scenarios.routes.meaning import Meanings
from boss_scenarios.routes.purposes import Passage, PurposeTable
from boss_scenarios.routes.situation import RouteBits

_STATES_IN_ALL, _FEWEST_STATES = 10_000, 8
_MOST_NODES_OF_A_SMALL_WORLD = 200


class Edge(NamedTuple):
    """One way to take a move. It leaves the facts `facts & keep | sets`."""

    target: Vertex
    keep: Facts
    sets: Facts
    price: Price
    gives: bool
    """Whether it may leave her with more of something."""
    reads: Facts
    move: Move


Edges: TypeAlias = tuple[Facts, tuple[Edge, ...]]
"""The facts that were read, and the edges that they leave."""
Onward: TypeAlias = tuple[Facts, tuple[Edge, ...], list[Move]]
"""The same for a vertex, and the refills that she may make there."""


class Rules:
    """A world as one player finds it, whatever the loadout.

    Nothing in it refers back to it, so that its memory is freed as soon as it is dropped.
    """

    def __init__(
        self, graph: Graph, settings: Settings, skill: Skill, most_states: int | None = None
    ) -> None:
        self.graph, self.bits = graph, RouteBits(graph)
        self.meanings = meanings = Meanings(graph, self.bits, settings, skill)
        self._compiler = Compiler(graph.linked, settings, skill, self.bits)
        self._purposes = PurposeTable(graph, self.bits)
        self._at_vertex = defaultdict[Vertex, Memo[Onward]](Memo)
        self._of_move = defaultdict[Move, Memo[Edges]](Memo)
        # A farm is long and reads every weapon, so each pickup would compile all of it again.
        self._farms = functools.cache(lambda move: in_parts(meanings.whole(move)))
        self._away = functools.lru_cache(maxsize=512)(
            functools.partial(_away, _rooms_before(graph))
        )

        nodes, bits = len(graph.world.nodes), self.bits
        self.small = nodes <= _MOST_NODES_OF_A_SMALL_WORLD
        """Whether a search can afford to tell states apart by the doors of other rooms."""
        self.most_states = most_states or max(_FEWEST_STATES, _STATES_IN_ALL // max(1, nodes))
        """How many states a vertex takes before it keeps only the best at something."""
        everywhere = SUITS | (bits.lasting if self.small else bits.lasting & ~sum(bits.unlocks))
        self.matters = {
            room: everywhere | bits.unlocks_in[room] | cleared
            for room, cleared in bits.harmless.items()
        }
        """For each room, the gains that make one state there better than another."""
        self.exact = {room: bits.exact & ~cleared for room, cleared in bits.harmless.items()}
        """For each room, the facts in which one state must equal another to beat it."""

    def edges(self, vertex: Vertex, facts: Facts) -> Onward:
        """Return the edges from a vertex that can be of use, with its refills kept apart."""
        memo = self._at_vertex[vertex]
        if (found := memo.find(facts)) is not None:
            return found
        reads, onward, refills = self._purposes.at(vertex, facts)
        reads, edges = reads | SUITS, list[Edge]()
        # Most strats only cost, and so need not be compiled once a free one does the same.
        for_free = {Passage(vertex)}
        for move, passage in onward:
            if passage in for_free:
                continue
            more, ways = self.ways(move, facts)
            reads |= more
            for way in ways:
                edges.append(way)
                if way.price is FREE and passage and not facts & SUITS:
                    for_free.add(passage)
        edges = self._of_use(vertex, edges, SUITS & ~facts)
        if vertex.leaving is None:
            more, edges = self._leading_on(edges, facts)
            reads |= more
        return memo.keep(reads, facts, (reads, tuple(edges), refills))

    def ways(self, move: Move, facts: Facts) -> Edges:
        """Return the edges of one move."""
        memo = self._of_move[move]
        if (found := memo.find(facts)) is None:
            found = self._compile(move, facts)
            memo.keep(found[0], facts, found)
        return found

    def rooms_away(self, targets: Iterable[int]) -> dict[int, int]:
        """Return the fewest doors between each room and any of the targets."""
        return self._away(frozenset(targets))

    def _compile(self, move: Move, facts: Facts) -> Edges:
        meanings = self.meanings
        tree = self._farms(move) if move.farm else meanings.whole(move)
        meaning = functools.partial(meanings.of, move)
        begin = meanings.setting_out(move)
        start = facts & ~begin.lose | begin.gain
        reads, ways = self._compiler.rule(tree, start, meaning)
        if not ways:
            return reads, ()
        end = meanings.arriving(move, facts)
        reads |= GENEROUS if move.flags else 0
        # Of the ways round a farm that cost the same, only the quickest is of use.
        cycles: dict[tuple[Facts, Facts, Price], int] = {}
        for flipped, price in ways.items():
            paid = start ^ flipped
            keep = ~(begin.lose | flipped | end.lose)
            key = keep, paid & flipped & ~end.lose | end.gain, price
            times = 0
            if move.farm:
                second = (paid & ~end.lose | end.gain) & ~begin.lose | begin.gain
                again = ways
                if (second ^ start) & reads:
                    more, again = self._compiler.rule(tree, second, meaning)
                    reads |= more
                times = meanings.cycles(paid, again=bool(again))
            cycles[key] = max(times, cycles.get(key, 0))
        edges = []
        for (keep, sets, price), times in cycles.items():
            if move.farm and times:
                price = Payment((functools.partial(_farm, price, move.farm, times),), gives=True)
            gives = isinstance(price, Payment) and price.gives
            edges.append(Edge(move.target, keep, sets, price, gives, reads, move))
        return reads, tuple(edges)

    def _of_use(self, vertex: Vertex, edges: list[Edge], lacking: Facts) -> list[Edge]:
        """Drop the edges that only cost, or that do what a free one does."""

        def effect(edge: Edge) -> tuple[Vertex, Facts, Facts]:
            return edge.target, edge.keep | lacking, edge.sets

        free = {effect(edge): edge for edge in reversed(edges) if edge.price is FREE}
        obstacles = self.bits.obstacles
        return [
            edge
            for edge in edges
            if edge.gives
            or (
                free.get(effect(edge), edge) is edge
                and (edge.target is not vertex or edge.sets or obstacles & ~edge.keep)
            )
        ]

    def _leading_on(self, edges: list[Edge], facts: Facts) -> tuple[Facts, list[Edge]]:
        """Drop the ways out of a room that get her no further than walking out for free does."""
        reads, kept, walked = 0, [], set[tuple[Vertex, Facts]]()
        for edge in edges:
            if edge.target.leaving and not edge.sets & ~CHARGE:
                more, onward, _ = self.edges(edge.target, facts & edge.keep | edge.sets)
                reads |= more
                ends = {(each.target, each.sets) for each in onward}
                better = edge.gives or facts & SUITS or any(each.gives for each in onward)
                if not onward or (ends <= walked and not better):
                    continue
                if edge.price is FREE:
                    walked.update((e.target, e.sets) for e in onward if e.price is FREE)
            kept.append(edge)
        return reads, kept


def _rooms_before(graph: Graph) -> dict[int, list[int]]:
    """Return for each room those that have a door into it."""
    world = graph.world
    before: dict[int, list[int]] = {room.id or 0: [] for room in world.rooms}
    for near, far in world.leads_to.items():
        if not any(is_permanent(lock) and not lock.lock for lock in world.nodes[near].locks):
            before[far.room].append(near.room)
    return before


def _away(before: dict[int, list[int]], targets: frozenset[int]) -> dict[int, int]:
    away = dict.fromkeys(targets, 0)
    for room in (queue := list(away)):
        for other in before.get(room, ()):
            if other not in away:
                away[other] = away[room] + 1
                queue.append(other)
    return dict.fromkeys(before, len(away)) | away


def _farm(price: Price, gives: Resources, cycles: int, samus: Samus) -> Sequence[Samus]:
    has, capacity = samus.resources, samus.context.capacity
    ends = (samus,) if price is FREE else pay(price, samus)
    return [end.having(farmed(has, end.resources, gives, cycles, capacity)) for end in ends]


def paid(edge: Edge, samus: Samus) -> Iterator[Resources]:
    """Yield what taking an edge can leave."""
    return (end.resources for end in pay(edge.price, samus))
