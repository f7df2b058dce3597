"""One loadout's searches of one world: what it reaches, and a short way to a goal."""

import contextlib
import itertools

import attrs

from boss_scenarios.fights.start import enter
from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.skill import DEFAULT_SKILL, Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.routes.doors import Gain, Unlock
from boss_scenarios.routes.fixpoint import Rounds
from boss_scenarios.routes.garbage import collection_paused
from boss_scenarios.routes.goals import Goal
from boss_scenarios.routes.graph import Graph, graph_of
from boss_scenarios.routes.lengths import lengths
from boss_scenarios.routes.search import Search, Trail, Trip, rank
from boss_scenarios.routes.situation import Situation
from boss_scenarios.routes.walker import Glitches, SuitGained, Walker
from gamerules.plumbing.budget import OutOfBudget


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
    glitched_suits: bool = True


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

    Inside one room, that round is finished, and the way that leaves the most is taken.
    """
    graph, trip = _set_out(question)

    def run(glitches: Glitches) -> Found:
        walker = Walker(graph, trip.samus.context, glitches, indoors=trip.indoors)
        rounds, best = Rounds(walker, trip), None
        for end in rounds.arrivals():
            if best is None or best.end is None or rank(end) > rank(best.end):
                best = Found(rounds, end, walker, frozenset(walker.held))
            if not trip.indoors:
                break
        return best or Found(rounds, None, walker, frozenset(walker.held))

    # Most players never get a glitched suit, and a search that tracks them is much slower.
    with contextlib.suppress(SuitGained):
        return run(Glitches.AWAITED if question.glitched_suits else Glitches.IGNORED)
    return run(Glitches.TRACKED)


@collection_paused()
def possible(question: Question) -> bool:
    """Return whether the trip can be made."""
    return search(question).end is not None


def shortest(question: Question, found: Found, explored: Search | None = None) -> Found:
    """Return a short trail for a trip that is known to be possible.

    If it can, it goes to an item itself, without glitched suits, and opens the coloured doors on
    its way. The part of it that an `explored` search got through does not count.
    """
    assert found.end
    trip, walker = found.rounds.trip, found.walker
    shells = {gain for gain in found.held if isinstance(gain, Unlock) and gain.lock is None}
    own = question.goal.unlocks if question.goal else frozenset()
    plain = Walker(walker.graph, walker.context, Glitches.IGNORED, indoors=trip.indoors)
    walkers = (plain, walker) if walker.glitches is Glitches.TRACKED else (plain,)
    helds = dict.fromkeys((found.held - shells - own, found.held - own))
    in_person = trip._replace(goal=trip.goal and attrs.evolve(trip.goal, from_afar=False))
    trips = (trip,) if in_person.goal == trip.goal else (in_person, trip)
    for trip, each, held in itertools.product(trips, walkers, helds):
        each.held = set(held)
        with contextlib.suppress(OutOfBudget):
            for end in Search(each, trip, lengths(question.world, trip, explored)).arrivals():
                if not trip.indoors or rank(end) >= rank(found.end):
                    return Found(found.rounds, end, each, held)
    return attrs.evolve(found, held=found.held - own)


def _set_out(question: Question) -> tuple[Graph, Trip]:
    world, indoors = question.world, question.start is None
    skill = DEFAULT_SKILL if question.skill is None else question.skill
    samus = enter(world.data, question.loadout, question.settings, question.state, skill)
    graph = graph_of(world, samus.context.linked, samus.context.skill or DEFAULT_SKILL)
    if question.start is None:
        assert question.goal
        doors = (at for at in world.nodes if at.room in question.goal.rooms)
        starts = tuple(map(graph.plain_entry, doors))
    else:
        starts = (graph.at(question.start),)
    back_to = question.start if question.and_back else None
    samus = samus._replace(situation=Situation())
    return graph, Trip(starts, samus, question.goal, back_to, indoors)
