"""Replaying a route from the start with the plain evaluator, before it is called a proof."""

import itertools
from collections.abc import Iterable, Iterator

from boss_scenarios.model.loadout import State
from boss_scenarios.model.playthrough import Pickup
from boss_scenarios.model.routes import RouteStep
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import BLUE_SUIT, FLASH_SUIT
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.replay import evaluator_of
from boss_scenarios.routes.steps import steps_of, unmodelled_kills
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start, picking_up, with_item


def first_flaw(start: Start, end: Trail) -> Place | None:
    """Return where a route stops holding up when it is paid again, or None if it all does."""
    bits, graph, evaluator = start.rules.bits, start.rules.graph, evaluator_of(start.rules)
    [vertex], samus = start.vertices, Samus(start.has, start.context, start.facts)
    lying = dict(start.world.contents)
    for trail in itertools.islice(end, 1, None):
        ends: Iterable[Samus] = ()
        if place := trail.took:
            if place in lying and samus.situation & bits.bit(("at hand", place)):
                item = lying.pop(place)
                rich = picking_up(
                    item, samus.resources, samus.context, with_item(samus.context, item)
                )
                facts = samus.situation | bits.bit(item) | bits.taken([place])
                ends = [rich._replace(situation=facts)]
        elif trail.edge is None:
            ends = [samus]
        elif graph.begins_at(vertex, move := trail.edge.move):
            ends, vertex = evaluator.take(move, samus), move.target
        fitting = (e for e in ends if e.situation == trail.facts and e.resources.covers(trail.has))
        if vertex is not trail.vertex or (after := next(fitting, None)) is None:
            return trail.vertex.place
        samus = after.having(trail.has)
    return None


def steps_with_pickups(start: Start, end: Trail) -> Iterator[RouteStep]:
    """Yield the strats and pickups of a route."""
    world = start.world
    for trail, step in steps_of(start, end):
        if step:
            yield step
        elif trail.took:
            room, node = trail.vertex.place
            item = world.contents[trail.took]
            yield Pickup(
                room=room,
                room_name=world.room(room).name,
                link=(node, node),
                strat=f"Take {item}",
                left=State.of(trail.has),
                requires=(),
                flash_suit=bool(trail.facts & FLASH_SUIT),
                blue_suit=bool(trail.facts & BLUE_SUIT),
                item=item,
                node=trail.took,
            )


def unmodelled_kills_on(start: Start, end: Trail) -> Iterator[str]:
    """Yield a warning for each boss that dies on a route with no scenario to price it."""
    context = start.context
    for trail in end:
        if trail.took:
            context = with_item(context, start.world.contents[trail.took])
        elif trail.edge and trail.edge.move.flags:
            yield from unmodelled_kills([trail.edge.move], Samus(context.capacity, context))
