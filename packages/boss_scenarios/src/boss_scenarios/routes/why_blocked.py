"""Why there is no route: where the search stopped, and which item would open the way.

A Samus with every item is sent to the goal from the nearest point of the explored part. The stop
is the first step of hers that the real one cannot take. If it waits on a flag or a lock, the way
there and back is looked at next.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from boss_scenarios.model.loadout import EXPANSIONS, GAME_CAPACITIES, Loadout, State
from boss_scenarios.model.routes import Stop
from boss_scenarios.model.skill import ALL, DEFAULT_SKILL
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import CHARGE, GENEROUS, SUITS, Facts
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import (
    BEAMS,
    colour_fault,
    is_permanent,
    is_unknown_colour,
    usual_price,
)
from boss_scenarios.routes.edges import Rules, paid
from boss_scenarios.routes.goals import Goal, flag_goals, node_goal, unlock_goal
from boss_scenarios.routes.graph import Move, Usable
from boss_scenarios.routes.meaning import NEEDS_SUIT
from boss_scenarios.routes.replay import evaluator_of
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.shortest import way_from
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start

_DOOR = re.compile(r"(?:doorUnlockedAtNode|unlocking) (\d+)")
_MOST_STRATS = 4
_MOST_CAUSES = 6


def with_everything(start: Start) -> Start:
    """Return the start with every item, and as much of everything as the game holds."""
    loadout = start.context.loadout
    counts: dict[str, Any] = {k: max(n, getattr(loadout, k)) for k, n in GAME_CAPACITIES.items()}
    items = loadout.items | start.context.linked.items
    return start.holding(attrs.evolve(loadout, items=items, **counts))


def opening_items(start: Start, possible: Callable[[Loadout], bool]) -> Iterator[str]:
    """Yield each item with which a trip is possible."""
    loadout = start.context.loadout
    upgrades = [item for item in start.world.data.items if item not in loadout.held]
    packs = [item for item, k in EXPANSIONS.items() if getattr(loadout, k) < GAME_CAPACITIES[k]]
    return (item for item in (*upgrades, *packs) if possible(loadout.with_item(item)))


def stops(start: Start, failed: Search, goal: Goal, *, and_back: bool = False) -> Iterator[Stop]:
    """Yield where a search stopped on the way to a goal, and on the ways to what that waits on."""
    bits, asked = start.rules.bits, 0
    for _ in range(_MOST_CAUSES):
        explored, target, words = failed, goal, goal.words
        if arrivals := [trail for trail in failed.trails() if goal.test(start).by(trail)]:
            if not (and_back and start.homes):
                return
            roots = [Trail(t.vertex, t.has, t.facts | failed.banked) for t in arrivals]
            explored = Search(start.rules, failed.context, roots)
            for _ in explored:
                pass
            home = start.homes[0].place
            target, words = node_goal(start.world, home), f"the start from {goal.words}"
        found, waits_on = _first_stops(start, explored, target, words)
        yield from found
        # A coloured door is explained on the spot, in ammo.
        causes = [
            bit
            for bit in each_bit(waits_on & ~asked)
            if bit in bits.flags or (bit in bits.unlocks and bits.unlocks[bit].lock is not None)
        ]
        goals = flag_goals(start.world)
        causes = [bit for bit in causes if bit in bits.unlocks or bits.flags[bit] in goals]
        if not causes:
            return
        asked |= (cause := causes[0])
        if unlock := bits.unlocks.get(cause):
            goal = unlock_goal(start.world, unlock.place, unlock)
        else:
            goal = goals[bits.flags[cause]]
        and_back = not start.facts & GENEROUS


def _guides(start: Start, goal: Goal) -> Iterator[Start]:
    """Yield ever more able guides, to whom all flags are optional and all locks are open."""
    rich, bits = (
        with_everything(attrs.evolve(start, facts=start.facts | GENEROUS)),
        start.rules.bits,
    )
    flags = sum(
        bits.gaining(GENEROUS, bit) for bit, name in bits.flags.items() if name != goal.flag
    )
    locks = sum(bit for bit, unlock in bits.unlocks.items() if unlock.lock is not None)
    facts = rich.facts | flags & ~bits.gaining(GENEROUS, start.facts & bits.all_flags)
    never = sum(bit for bit in each_bit(locks) if _is_permanent(start, bit))
    rich = attrs.evolve(rich, facts=facts | locks & ~never & ~goal.test(start).facts)
    yield rich
    context, techs = rich.context, rich.context.linked.techs
    skill = attrs.evolve(context.skill or DEFAULT_SKILL, notables=ALL)
    rules = Rules(start.rules.graph, context.settings, skill, start.rules.most_states)
    able = attrs.evolve(rich, rules=rules, context=attrs.evolve(context, skill=skill))
    yield able.holding(attrs.evolve(context.loadout, techs=techs))


def _is_permanent(start: Start, bit: Facts) -> bool:
    unlock = start.rules.bits.unlocks.get(bit)
    if unlock is None or unlock.lock is None:
        return False
    return is_permanent(start.world.nodes[unlock.place].locks[unlock.lock])


def _with_optional(start: Start, facts: Facts) -> Facts:
    """Return the facts with each optional flag set."""
    bits = start.rules.bits
    return facts | sum(bit for bit in bits.flags if facts & bits.either_way(bit))


def _first_stops(
    start: Start, explored: Search, goal: Goal, words: str
) -> tuple[list[Stop], Facts]:
    """Return the stops at the first step that she cannot take, and the gains that it waits on."""
    carried = start.rules.bits.obstacles | CHARGE | SUITS
    trails = sorted(explored.trails(), key=lambda trail: -trail.worth)
    for guide in _guides(start, goal):
        roots = {Trail(t.vertex, guide.has, guide.facts | t.facts & carried): t for t in trails}
        if end := way_from(guide, roots, goal):
            break
    else:
        return [], 0
    first, *rest = end
    mine = attrs.evolve(roots[first], facts=roots[first].facts | explored.banked)
    for trail in rest:
        assert trail.edge
        taken, samus = trail.edge.move, Samus(mine.has, explored.context)
        ends = [
            Trail(edge.target, has, mine.facts & edge.keep | edge.sets)
            for edge in start.rules.ways(taken, mine.facts)[1]
            for has in paid(edge, samus)
        ]
        if not ends:
            break
        mine = max(ends, key=lambda end: (end.facts.bit_count(), end.has.rank))
    else:
        return [], 0

    tried = []
    for trail, move in _ways(start, explored, taken, mine):
        stop = _stop(start, explored, move, trail, words)
        # To say that a glitched suit would also do helps nobody.
        if stop.lacking and (move is taken or NEEDS_SUIT.isdisjoint(stop.lacking)):
            facts = trail.facts | explored.banked
            missed = start.rules.ways(move, facts)[0] & ~_with_optional(start, facts)
            missed &= ~sum(bit for bit in each_bit(missed) if _is_permanent(start, bit))
            tried.append((move is not taken and not taken.flags, stop, missed))
    tried.sort(key=lambda each: (each[0], _size(each[1])))
    best: dict[str, Stop] = {}
    for _, stop, _ in tried:
        best.setdefault(stop.strat, stop)
    return [*best.values()][:_MOST_STRATS], tried[0][2] if tried else 0


def _ways(start: Start, explored: Search, taken: Move, mine: Trail) -> Iterable[tuple[Trail, Move]]:
    """Yield a move and those that would do in its place, each with a trail that leads to it."""
    graph, room = start.rules.graph, taken.target.room
    if not taken.flags or taken.unlock:
        for move in graph.moves(mine.vertex):
            goes_on = move.strat.link and move.strat.link[0] != move.strat.link[1]
            alike = move.target is taken.target and move.unlock == taken.unlock
            if move is taken or (alike and (goes_on or taken.unlock)):
                yield mine, move
        return
    fullest = {mine.vertex: mine}
    for trail in sorted(explored.trails(), key=lambda trail: -trail.worth):
        if trail.vertex.room == room and not trail.vertex.leaving:
            fullest.setdefault(trail.vertex, trail)
    for vertex, trail in fullest.items():
        yield from ((trail, move) for move in graph.moves(vertex) if move.flags == taken.flags)


def _size(stop: Stop) -> tuple[int, ...]:
    """Return how far off a strat is. An ordinary one is nearer than a notable."""
    notable = any(each.startswith("notable ") for each in stop.lacking)
    return notable, len(stop.lacking), sum(map(len, stop.lacking))


def _stop(start: Start, explored: Search, move: Move, trail: Trail, toward: str) -> Stop:
    """Return what a move lacks after a trail."""
    rules, world, room = start.rules, start.world, move.target.room
    facts = _with_optional(start, trail.facts | explored.banked)
    samus, evaluator = Samus(trail.has, explored.context, facts), evaluator_of(rules)

    def door_words(found: re.Match[str]) -> str:
        door = Place(room, int(found[1]))
        node = world.nodes[door]
        if evaluator.lacking(move, samus, Usable("unlocking", door.node, room)):
            return f"the lock at {door} to be open"
        if is_unknown_colour(node):
            return f"a way through {door}, where {colour_fault(node)}"
        price = rules.graph.tree(room, usual_price(node))
        means = BEAMS.get(node.node_sub_type) or " and ".join(evaluator.lacking(move, samus, price))
        return f"{means or 'a way'} to open the {node.node_sub_type} door at {door}"

    assert move.strat.link
    place = Place(room, move.strat.link[0])
    return Stop(
        place=place,
        where=world.describe(place),
        strat=move.strat.name,
        has=State.of(trail.has),
        lacking=tuple(_DOOR.sub(door_words, each) for each in evaluator.lacking(move, samus)),
        toward=toward,
    )
