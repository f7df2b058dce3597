"""Gaining flags and unlocking doors, round after round, until nothing more is gained.

A round begins again at the start. It is not searched afresh, though: what the last round found
still holds, unless it relied on a flag not being set, so only what was held up is tried again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from boss_scenarios.model.world import Place
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import Gain
from boss_scenarios.routes.graph import Move, Vertex
from boss_scenarios.routes.search import Search, Trail, Trip
from boss_scenarios.routes.situation import changed
from boss_scenarios.routes.walker import Walker

# It locks the doors around the ship, so a player sets it last.
_ESCAPE = "f_ZebesSetAblaze"


class Rounds(Search):
    """A search that goes on with what it gains. It starts with nothing gained."""

    def __init__(self, walker: Walker, trip: Trip) -> None:
        self.places: set[Place] = set()
        """The nodes at which Samus has stood."""
        self.items: set[Place] = set()
        self.rooms: set[int] = set()
        self.setters: dict[str, Move] = {}
        """The move that first set each flag."""
        self._due: dict[frozenset[Gain], None] = {}
        self._waiting: dict[Gain, dict[Vertex, None]] = defaultdict(dict)
        walker.held = set()
        super().__init__(walker, trip)

    def arrivals(self) -> Iterator[Trail]:
        """Search round after round, and yield the arrivals of the first that has any."""
        arrived, more = False, True
        while more:
            for trail in super().arrivals():
                arrived = True
                yield trail
            more = not arrived and self._next_round()
        self._note_rooms()

    def stood(self, trail: Trail) -> None:
        if trail.samus.situation.won:
            return
        place = trail.vertex.place
        self.places.add(place)
        node = self.walker.graph.world.nodes[place]
        if (node.node_type == "item" or node.yields) and self.walker.unlocked(place, trail.samus):
            if node.node_type == "item":
                self.items.add(place)
            self._earn(node.yields)

    def achieved(self, move: Move, samus: Samus) -> Samus:
        if samus.situation.won:
            # What rests on flags that this round does not hold must not help its other trails.
            return super().achieved(move, samus)
        room, opened = move.target.place.room, samus.situation.opened
        self.items.update(Place(room, node) for node in move.strat.collects_items)
        for flag in move.flags:
            self.setters.setdefault(flag, move)
        # An open door closes no other way, so it need not wait for the round to end.
        self._hold(sorted(opened, key=str))
        unlocks = [move.unlock] if move.unlock else []
        if move.flags <= self.walker.held:
            self._hold(unlocks)
        else:
            self._earn([*move.flags, *unlocks])
        return changed(samus, opened=frozenset()) if opened else samus

    def missed(self, vertex: Vertex, gains: list[Gain]) -> None:
        for gain in gains:
            self._waiting[gain][vertex] = None

    def _earn(self, gains: Iterable[Gain]) -> None:
        if not (together := frozenset(gains)) <= self.walker.held:
            self._due[together] = None

    def _hold(self, gains: Iterable[Gain]) -> None:
        for gain in gains:
            self.walker.held.add(gain)
            self._follow_again(self._waiting.pop(gain, ()))

    def _follow_again(self, vertices: Iterable[Vertex]) -> None:
        for vertex in vertices:
            for trail in self.trails_at(vertex):
                self.enqueue(trail)

    def _next_round(self) -> bool:
        """Make what the last round earned hold, and return whether there was anything."""
        due = [each for each in self._due if _ESCAPE not in each] or list(self._due)
        for each in due:
            del self._due[each]
        gains = sorted({gain for each in due for gain in each} - self.walker.held, key=str)
        self._note_rooms()
        if emptied := self.forget(frozenset(gain for gain in gains if isinstance(gain, str))):
            self.begin()
            self._follow_again(
                vertex
                for vertex in list(self.kept)
                if vertex in emptied
                or any(move.target in emptied for move, _ in self.walker.usable(vertex))
            )
        self._hold(gains)
        return bool(due)

    def _note_rooms(self) -> None:
        self.rooms.update(vertex.place.room for vertex in self.kept)
