"""All that one loadout gets to, and which items she can get back from."""

import functools
from collections.abc import Iterable, Iterator

from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.routes import Reach
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import FRAGILE, Facts
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.coverage import unknown_colours, unused_strats
from boss_scenarios.routes.fixpoint import Fixpoint
from boss_scenarios.routes.garbage import collection_paused
from boss_scenarios.routes.goals import boss_of
from boss_scenarios.routes.graph import Move, Vertex
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.steps import unmodelled_kills
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start, picking_up, with_item
from boss_scenarios.routes.way_back import WayBack

_PACKS = frozenset(ammo.value for ammo in Ammo)


class Survey:
    """One search of everywhere. A `way_back` from an earlier one makes it quicker."""

    @collection_paused()
    def __init__(self, start: Start, way_back: WayBack | None = None) -> None:
        self._start, bits = start, start.rules.bits
        self.items: set[Place] = set()
        self.safe: set[Place] = set()
        self._gained = start.facts
        self.fragile = False
        """Whether a greater capacity may close a way."""
        self._setters: list[Move] = []
        self._with_item = functools.cache(with_item)
        self._way_back = way_back or WayBack(start.rules, start.homes)
        fixpoint, notable = Fixpoint(start, self._way_back), bits.lasting | bits.all_at_hand
        for trail in fixpoint:
            if (edge := trail.edge) and edge.reads & FRAGILE:
                self.fragile |= trail.before is not None and trail.before.vertex is not edge.target
            if edge and edge.sets & notable:
                if edge.sets & bits.all_flags & ~self._gained:
                    self._setters.append(edge.move)
                self._gained |= edge.sets
                for bit in each_bit(edge.sets & bits.all_at_hand):
                    self._note(bits.at_hand[bit], trail, fixpoint)
        self._gained |= fixpoint.search.banked
        self._vertices = {vertex for vertex, _ in fixpoint.search.kept}
        search = fixpoint.search
        self._stages = [*fixpoint.stages, search]
        short = (edge for _, edge, _ in search.unaffordable())
        telling = (e for e in short if start.rules.small or e.target not in self._vertices)
        self.fragile |= any(edge.reads & FRAGILE for edge in telling)
        unsafe = bits.of(("at hand", place) for place in self.items - self.safe)
        self._unsettled = unsettled = bits.lasting & ~search.banked | unsafe
        stranded = (trail for trail in fixpoint.stranded_for_want if trail.sets & unsettled)
        self._stranded = {(each.vertex, each.facts, each.sets): each for each in stranded}.values()

    def gets_to(self, vertices: Iterable[Vertex]) -> bool:
        """Return whether she gets to any of some vertices."""
        return not self._vertices.isdisjoint(vertices)

    def holds_for(self, other: Context) -> bool:
        """Return whether other capacities get her no further, even in trials where she is full."""
        own = self._start.context
        if self.fragile or other.loadout.held != own.loadout.held:
            return False
        if own.loadout.capacity.covers(other.loadout.capacity):
            return True
        if any(stage.may_get_further(other, self._unsettled) for stage in self._stages):
            return False
        return not any(self._may_get_back(trail, other) for trail in self._stranded)

    def _may_get_back(self, trail: Trail, context: Context) -> bool:
        """Return whether she gets back from a trail if she is full, with what she takes there."""
        bits, contents = self._start.rules.bits, self._start.world.contents
        places = (bits.at_hand[bit] for bit in each_bit(trail.sets & bits.all_at_hand))
        items = [contents[place] for place in places if place in contents]
        context = functools.reduce(self._with_item, items, context)
        if not context.capacity.ammo_counts:
            return True
        facts, full = trail.facts | bits.of(items), Samus(context.capacity, context)
        banked = (stage.banked for stage in self._stages)
        return any(self._way_back.find(trail, facts | each, full) for each in (0, *banked))

    def reach(self) -> Reach:
        """Return the answer for a user."""
        start, world, bits = self._start, self._start.world, self._start.rules.bits
        flags = [flag for bit, flag in bits.flags.items() if self._gained & bit]
        unlocked = {unlock.place for bit, unlock in bits.unlocks.items() if self._gained & bit}
        unsure = unmodelled_kills(self._setters, Samus(start.has, start.context))
        return Reach(
            start=start.vertices[0].place,
            items=tuple(sorted(self.items)),
            safe=tuple(sorted(self.safe)),
            bosses=tuple(filter(None, map(boss_of, flags))),
            flags=tuple(flags),
            doors=tuple(sorted(at for at in unlocked if world.nodes[at].node_type == "door")),
            rooms=tuple(sorted({vertex.room for vertex in self._vertices})),
            nodes=frozenset(vertex.place for vertex in self._vertices if not vertex.leaving),
            item_names={place: world.describe(place) for place in world.items},
            unused=unused_strats(start.rules.graph),
            warnings=(*start.context.warnings, *unknown_colours(start.rules.graph), *unsure),
        )

    def _note(self, place: Place, trail: Trail, fixpoint: Fixpoint) -> None:
        self.items.add(place)
        if place in self.safe:
            return
        samus, held = Samus(trail.has, self._start.context), 0
        if item := self._start.world.contents.get(place):
            samus = picking_up(item, trail.has, samus.context, self._with_item(samus.context, item))
            held = self._start.rules.bits.bit(item)
        banked = fixpoint.search.banked
        if fixpoint.way_back(trail, samus, held) or any(
            self._way_back.find(*armed) for armed in self._first_packs(trail, samus, held | banked)
        ):
            self.safe.add(place)

    def _first_packs(
        self, trail: Trail, samus: Samus, more: Facts
    ) -> Iterator[tuple[Trail, Facts, Samus]]:
        """Yield her with each pack that she can go on to, if she has no ammo and so took none.

        The game's own opening rests on this: the way back from Morph opens only with a Missile.
        """
        bits, contents, context = self._start.rules.bits, self._start.world.contents, samus.context
        if context.capacity.ammo_counts or _PACKS.isdisjoint(contents.values()):
            return
        root = Trail(trail.vertex, samus.resources, trail.facts | more)
        for there in Search(self._start.rules, context, [root]):
            for bit in each_bit(there.sets & bits.all_at_hand):
                if (pack := contents.get(bits.at_hand[bit], "")) in _PACKS:
                    armed = picking_up(pack, there.has, context, self._with_item(context, pack))
                    yield there, there.facts | bits.bit(pack), armed
