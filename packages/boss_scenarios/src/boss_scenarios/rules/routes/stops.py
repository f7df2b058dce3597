"""Why there is no route: where the search stopped, and which item would open the way."""

from collections.abc import Iterator
from typing import Any

import attrs

from boss_scenarios.model.loadout import EXPANSIONS, Loadout
from boss_scenarios.model.routes import Stop
from boss_scenarios.model.skill import ALL, DEFAULT_SKILL
from boss_scenarios.model.world import Place
from boss_scenarios.rules.routes.asking import Found, Question, search, shortest
from boss_scenarios.rules.routes.doors import Gain, Unlock
from boss_scenarios.rules.routes.goals import Goal, flag_goals, unlock_goal
from boss_scenarios.rules.routes.graph import Move, Vertex
from boss_scenarios.rules.routes.search import Trail

_PACK = 5
_PLENTY = {"missiles": 230, "supers": 50, "power_bombs": 50, "energy_tanks": 14, "reserve_tanks": 4}
_MOST_STRATS = 4
_MOST_CAUSES = 6


def explained(question: Question, failed: Found) -> tuple[tuple[Stop, ...], tuple[str, ...]]:
    """Return where a search stopped, and each item that would let it through.

    A Samus with every item is sent the same way, and the stop is the last step of hers that the
    search could have begun. If it waits on a flag or a lock, the way to that is looked at next.
    """
    # The search's own loadout has its names spelt as the data spells them, and its skill's techs.
    loadout, data = failed.walker.context.loadout, question.world.data
    counts: dict[str, Any] = {key: max(n, getattr(loadout, key)) for key, n in _PLENTY.items()}
    rich = attrs.evolve(loadout, items=loadout.items | set(data.items), **counts)
    guide = attrs.evolve(question, loadout=rich, state=None)
    helps = (found := search(guide)).end is not None
    if not helps:
        skill = attrs.evolve(failed.walker.context.skill or DEFAULT_SKILL, techs=ALL, notables=ALL)
        found = search(guide := attrs.evolve(guide, skill=skill))
    stops = tuple(_stops(guide, found, failed))
    return stops, tuple(_opening_items(question, loadout)) if helps else ()


def _opening_items(question: Question, loadout: Loadout) -> Iterator[str]:
    for item in question.world.data.items:
        more = attrs.evolve(loadout, items=loadout.items | {item})
        if item not in loadout.held and search(attrs.evolve(question, loadout=more)).end:
            yield item
    for item, key in EXPANSIONS.items():
        gain = 1 if key.endswith("tanks") else _PACK
        if getattr(loadout, key) < _PLENTY[key]:
            more = attrs.evolve(loadout, **{key: getattr(loadout, key) + gain})
            if search(attrs.evolve(question, loadout=more)).end:
                yield item


def _stops(guide: Question, found: Found, failed: Found) -> Iterator[Stop]:
    asked: set[Gain] = set()
    while found.end and guide.goal and len(asked) < _MOST_CAUSES:
        way = shortest(guide, found)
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
    for move in walker.graph.moves(mine.vertex):
        if move is taken or _alike(move, taken):
            walker.missed.clear()
            stop = _stop(failed, move, mine, goal)
            tried.append((move is not taken, stop, [*walker.missed]))
    tried = sorted((each for each in tried if each[1].lacking), key=lambda e: (e[0], _size(e[1])))
    # A coloured door is explained on the spot, in ammo.
    waits = (gain for _, _, missed in tried[:1] for gain in missed)
    causes = [gain for gain in waits if not isinstance(gain, Unlock) or gain.lock is not None]
    return [stop for _, stop, _ in tried[:_MOST_STRATS]], causes


def _alike(move: Move, taken: Move) -> bool:
    return (move.target, move.flags, move.unlock) == (taken.target, taken.flags, taken.unlock) and (
        bool(taken.flags or taken.unlock) or move.target.place.node != move.strat.link[0]  # type: ignore[index]
    )


def _size(stop: Stop) -> tuple[int, int]:
    return len(stop.lacking), sum(map(len, stop.lacking))


def _fullest(failed: Found, vertex: Vertex, like: Trail) -> Trail | None:
    """Return the search's fullest trail at a vertex, on the same leg of the trip as another."""
    returning = like.samus.situation.returning
    trails = [
        t for t in failed.rounds.trails_at(vertex) if t.samus.situation.returning == returning
    ]
    # The same obstacles must be gone, or the step that cleared them is the one that stopped her.
    ready = (t for t in trails if t.samus.situation.cleared >= like.samus.situation.cleared)
    return max(ready, key=lambda trail: trail.worth, default=None)


def _stop(failed: Found, move: Move, trail: Trail, goal: Goal) -> Stop:
    walker, world = failed.walker, failed.walker.graph.world
    assert move.strat.link
    place = Place(move.target.place.room, move.strat.link[0])
    walker.take(move, walker.rule(move), trail.samus)
    missed = [*walker.missed]
    lacking = walker.lacking(move, trail.samus)
    walker.missed[:] = missed
    return Stop(
        place=place,
        where=world.describe(place),
        strat=move.strat.name,
        has=trail.samus.state,
        lacking=lacking,
        toward=goal.words,
    )
