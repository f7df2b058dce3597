"""One loadout's searches of one world: what it reaches, and a short way to a goal."""

import collections
import contextlib
from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs

from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.skill import DEFAULT_SKILL, Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.rules.routes.doors import Gain, Unlock
from boss_scenarios.rules.routes.goals import Goal
from boss_scenarios.rules.routes.graph import graph_of
from boss_scenarios.rules.routes.rounds import Rounds
from boss_scenarios.rules.routes.search import Search, Trail, Trip
from boss_scenarios.rules.routes.situation import Situation
from boss_scenarios.rules.routes.walker import SuitGained, Walker
from boss_scenarios.rules.start import enter
from boss_scenarios.rules.work import OutOfStepsError

T = TypeVar("T")

_STEPS_A_ROOM = 3


@attrs.frozen
class Question:
    """Who sets out, and on what trip. With no `start`, any door of the goal's room is one."""

    world: World
    loadout: Loadout
    settings: Settings
    skill: Skill | str | None
    state: State | None
    start: Place | None
    goal: Goal | None = None
    and_back: bool = False


@attrs.frozen
class Found:
    """A finished search, and the trail that completed its trip if one did."""

    rounds: Rounds
    end: Trail | None
    walker: Walker
    held: frozenset[Gain]
    """What had been gained by then."""


def search(question: Question) -> Found:
    """Search in rounds until the goal is met, or else until nothing more is gained.

    Inside one room, every way is tried and the one that leaves the most is taken.
    """

    def run(walker: Walker, trip: Trip) -> Found:
        rounds, best = Rounds(walker, trip), None
        for end in rounds.arrivals():
            if best is None or best.end is None or _rank(end) > _rank(best.end):
                best = Found(rounds, end, walker, frozenset(walker.held))
            if not trip.indoors:
                break
        return best or Found(rounds, None, walker, frozenset(walker.held))

    return _walking(question, run)


def shortest(question: Question, found: Found) -> Found:
    """Return a short trail for a trip that is known to be possible.

    It opens the coloured doors on its way if it can pay for them, so that it stands on its own.
    """
    assert found.end
    first = found.end
    shells = {gain for gain in found.held if isinstance(gain, Unlock) and gain.lock is None}
    own = question.goal.unlocks if question.goal else frozenset()

    def run(walker: Walker, trip: Trip) -> Found:
        for held in dict.fromkeys((found.held - shells - own, found.held - own)):
            walker.held = set(held)
            with contextlib.suppress(OutOfStepsError):
                for end in Search(walker, trip, _distance(question)).arrivals():
                    if not trip.indoors or _rank(end) >= _rank(first):
                        return Found(found.rounds, end, walker, held)
        return attrs.evolve(found, held=found.held - own)

    return _walking(question, run, found.walker)


def _rank(trail: Trail) -> tuple[int, ...]:
    return trail.samus.resources.rank


def _walking(
    question: Question, run: Callable[[Walker, Trip], T], walker: Walker | None = None
) -> T:
    """Run a search, and again with glitched suits tracked if Samus turns out to get one."""
    world, indoors = question.world, question.start is None
    skill = DEFAULT_SKILL if question.skill is None else question.skill
    samus = enter(world.data, question.loadout, question.settings, question.state, skill)
    if walker:
        samus = samus._replace(context=walker.context)
    context = samus.context
    graph = graph_of(world, context.linked, context.skill or DEFAULT_SKILL)
    if question.start is None:
        assert question.goal
        doors = (at for at in world.nodes if at.room in question.goal.rooms)
        starts = tuple(map(graph.plain_entry, doors))
    else:
        starts = (graph.at(question.start),)
    back_to = question.start if question.and_back else None
    trip = Trip(starts, samus._replace(situation=Situation()), question.goal, back_to, indoors)
    try:
        return run(walker or Walker(graph, context, suits=False, indoors=indoors), trip)
    except SuitGained:
        return run(Walker(graph, context, suits=True, indoors=indoors), trip)


def _distance(question: Question) -> Callable[[Trail], int]:
    """Return a guess at the steps from a trail to the end of the trip, by the rooms between."""
    assert question.goal
    world = question.world
    there = _rooms_away(world, question.goal.rooms)
    back = _rooms_away(world, [question.start.room]) if question.start and question.and_back else {}
    return_trip = min((back[room] for room in question.goal.rooms if room in back), default=0)
    unknown = len(world.rooms)

    def distance(trail: Trail) -> int:
        room = trail.vertex.place.room
        if trail.samus.situation.returning:
            return _STEPS_A_ROOM * back.get(room, unknown)
        return _STEPS_A_ROOM * (there.get(room, unknown) + return_trip)

    return distance


def _rooms_away(world: World, targets: Iterable[int]) -> dict[int, int]:
    """Return the fewest doors between each room and any of the targets."""
    before = collections.defaultdict(list)
    for near, far in world.leads_to.items():
        before[far.room].append(near.room)
    away = dict.fromkeys(targets, 0)
    for room in (queue := list(away)):
        for other in before[room]:
            if other not in away:
                away[other] = away[room] + 1
                queue.append(other)
    return away
