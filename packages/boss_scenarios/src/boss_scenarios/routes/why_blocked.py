"""Why there is no route: where the search stopped, and which item would open the way."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from boss_scenarios.model.loadout import EXPANSIONS, Loadout
from boss_scenarios.model.routes import Stop
from boss_scenarios.model.skill import ALL, DEFAULT_SKILL
from boss_scenarios.model.world import Place
from boss_scenarios.routes.doors import Gain, Unlock, usual_price
from boss_scenarios.routes.goals import Goal, flag_goals, unlock_goal
from boss_scenarios.routes.graph import Move, Vertex
from boss_scenarios.routes.search import Trail
from boss_scenarios.routes.situation import NEEDS_SUIT
from boss_scenarios.routes.trip import Found, Question, possible, search, shortest

_DOOR = re.compile(r"doorUnlockedAtNode (\d+)")
_PACK = 5
_PLENTY = {"missiles": 230, "supers": 50, "power_bombs": 50, "energy_tanks": 14, "reserve_tanks": 4}
_MOST_STRATS = 4
_MOST_CAUSES = 6


def explained(question: Question, failed: Found) -> tuple[tuple[Stop, ...], tuple[str, ...]]:
    """Return where a search stopped, and each item that would let it through.

    A Samus with every item is sent by the way that leaves the explored part latest. The stop is
    the last step of hers that the search could have begun. If it waits on a flag or a lock, the
    way to that is looked at next.
    """
    # The search's own loadout has its names spelt as the data spells them, and its skill's techs.
    loadout, data = failed.walker.context.loadout, question.world.data
    counts: dict[str, Any] = {key: max(n, getattr(loadout, key)) for key, n in _PLENTY.items()}
    rich = attrs.evolve(loadout, items=loadout.items | set(data.items), **counts)
    guide = attrs.evolve(question, loadout=rich, state=None, glitched_suits=False)
    helps = (found := search(guide)).end is not None
    if not helps:
        helps = possible(attrs.evolve(guide, glitched_suits=True))
        skill = attrs.evolve(failed.walker.context.skill or DEFAULT_SKILL, techs=ALL, notables=ALL)
        found = search(guide := attrs.evolve(guide, skill=skill))
    stops = tuple(_stops(guide, found, failed))
    return stops, tuple(_opening_items(question, loadout)) if helps else ()


def _opening_items(question: Question, loadout: Loadout) -> Iterator[str]:
    for item in question.world.data.items:
        more = attrs.evolve(loadout, items=loadout.items | {item})
        if item not in loadout.held and possible(attrs.evolve(question, loadout=more)):
            yield item
    for item, key in EXPANSIONS.items():
        gain = 1 if key.endswith("tanks") else _PACK
        if getattr(loadout, key) < _PLENTY[key]:
            more = attrs.evolve(loadout, **{key: getattr(loadout, key) + gain})
            if possible(attrs.evolve(question, loadout=more)):
                yield item


def _stops(guide: Question, found: Found, failed: Found) -> Iterator[Stop]:
    asked: set[Gain] = set()
    while found.end and guide.goal and len(asked) < _MOST_CAUSES:
        way = shortest(guide, found, failed.rounds)
        assert way.end
        stops, waits_on = _last_stop(way.end, guide.goal, failed)
        yield from stops
        causes = [gain for gain in waits_on if gain in found.held and gain not in asked]
        if not causes:
            return
        asked.add(cause := causes[0])
        if isinstance(cause, Unlock):
            goal = unlock_goal(guide.world, cause.place, cause)
        else:
            goal = flag_goals(guide.world)[cause]
        found = search(guide := attrs.evolve(guide, goal=goal, and_back=False))


def _last_stop(end: Trail, goal: Goal, failed: Found) -> tuple[list[Stop], list[Gain]]:
    """Return the stops at the last step that the search got to, and the gains that it waits on."""
    walker = failed.walker
    walker.held = set(failed.held)
    if (mine := _fullest(failed, end.vertex, end)) and end.vertex.place in goal.places:
        # She got to the item, but it was not there.
        walker.missed.clear()
        walker.unlocked(end.vertex.place, mine.samus)
        return [], walker.missed[-1:]
    for trail in reversed(list(end)):
        if (
            trail.before
            and trail.move
            and (mine := _fullest(failed, trail.before.vertex, trail.before))
        ):
            break
    else:
        return [], []
    taken, tried = trail.move, []
    assert taken
    for start, move in _ways(failed, taken, mine):
        stop, missed = _stop(failed, move, start, goal)
        # To say that a glitched suit would also do helps nobody.
        if stop.lacking and (move is taken or NEEDS_SUIT.keys().isdisjoint(stop.lacking)):
            tried.append((move is not taken and not taken.flags, stop, missed))
    tried.sort(key=lambda each: (each[0], _size(each[1])))
    # A coloured door is explained on the spot, in ammo.
    waits = (gain for _, _, missed in tried[:1] for gain in missed)
    causes = [gain for gain in waits if not isinstance(gain, Unlock) or gain.lock is not None]
    best: dict[str, Stop] = {}
    for _, stop, _ in tried:
        best.setdefault(stop.strat, stop)
    return [*best.values()][:_MOST_STRATS], causes


def _ways(failed: Found, taken: Move, mine: Trail) -> Iterator[tuple[Trail, Move]]:
    """Yield a move and those that would do in its place, each with a trail that leads to it."""
    graph, room = failed.walker.graph, taken.target.place.room
    if not taken.flags:
        for move in graph.moves(mine.vertex):
            goes_on = move.strat.link and move.strat.link[0] != move.strat.link[1]
            alike = move.target is taken.target and move.unlock == taken.unlock
            if move is taken or (alike and (goes_on or taken.unlock)):
                yield mine, move
        return
    inside = (v for v in failed.rounds.kept if v.place.room == room and not v.leaving)
    for vertex in dict.fromkeys((mine.vertex, *inside)):
        if trail := _fullest(failed, vertex, mine):
            yield from ((trail, move) for move in graph.moves(vertex) if move.flags == taken.flags)


def _size(stop: Stop) -> tuple[int, ...]:
    """Return how far off a strat is. An ordinary one is nearer than a notable."""
    notable = any(each.startswith("notable ") for each in stop.lacking)
    return notable, len(stop.lacking), sum(map(len, stop.lacking))


def _fullest(failed: Found, vertex: Vertex, like: Trail) -> Trail | None:
    """Return the search's fullest trail at a vertex, on the same leg of the trip as another."""
    returning = like.samus.situation.returning
    trails = [
        t for t in failed.rounds.trails_at(vertex) if t.samus.situation.returning == returning
    ]
    # The same obstacles must be gone, or the step that cleared them is the one that stopped her.
    ready = (t for t in trails if t.samus.situation.cleared >= like.samus.situation.cleared)
    return max(ready, key=lambda trail: trail.worth, default=None)


def _stop(failed: Found, move: Move, trail: Trail, goal: Goal) -> tuple[Stop, list[Gain]]:
    """Return what a move lacks after a trail, and the gains that it looked for in vain."""
    walker, world = failed.walker, failed.walker.graph.world
    assert move.strat.link
    place = Place(move.target.place.room, move.strat.link[0])
    walker.missed.clear()
    walker.take(move, walker.rule(move), trail.samus)
    missed = [*walker.missed]

    def door_words(found: re.Match[str]) -> str:
        door = Place(move.target.place.room, int(found[1]))
        node = world.nodes[door]
        if not walker.unlocked(door, trail.samus):
            return f"the lock at {door} to be open"
        price = walker.graph.tree(door.room, usual_price(node))
        ammo = " and ".join(walker.lacking(move, trail.samus, price)) or "a way"
        return f"{ammo} to open the {node.node_sub_type} door at {door}"

    stop = Stop(
        place=place,
        where=world.describe(place),
        strat=move.strat.name,
        has=trail.samus.state,
        lacking=tuple(_DOOR.sub(door_words, each) for each in walker.lacking(move, trail.samus)),
        toward=goal.words,
    )
    return stop, missed
