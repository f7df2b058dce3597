"""Whether a seed can be finished."""

import functools
from collections.abc import Iterable, Iterator

import attrs

from boss_scenarios.limits import MAX_PLAYTHROUGH_STEPS
from boss_scenarios.model.evaluation import Verdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.playthrough import KeyItem, Playthrough
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import World
from boss_scenarios.routes.coverage import unknown_colours
from boss_scenarios.routes.garbage import collection_paused
from boss_scenarios.routes.goals import Goal, Where, find_goal, flag_goals, node_goal
from boss_scenarios.routes.query import start_of
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.trip import Start, set_out
from boss_scenarios.routes.why_blocked import stops
from boss_scenarios.seeds.errands import Errands
from boss_scenarios.seeds.placement import Placement, left_out, location_words, seeded
from boss_scenarios.seeds.proof import first_flaw, steps_with_pickups, unmodelled_kills_on
from boss_scenarios.seeds.spheres import Spheres
from boss_scenarios.seeds.walk import Walk
from gamerules import GameRulesError
from gamerules.plumbing.budget import Budget

_WON = "f_BeatSuperMetroid"


def playthrough(
    world: World,
    placement: Placement,
    *,
    to: Where | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    explain: bool = True,
) -> Playthrough:
    """Return one unbroken route that finishes a seed, with its spheres, or why there is none.

    The goal is `f_BeatSuperMetroid` unless `to` names another, as for `route`. If there is no
    route, `explain` finds where she is stuck and which item would free her.
    """
    seed, given = seeded(world, placement)
    found = prove(set_out_on(seed, settings, skill), goal_of(seed, to), explain=explain)
    return attrs.evolve(found, warnings=(*left_out(seed, given), *found.warnings))


def set_out_on(seed: World, settings: Settings, skill: Skill | str | None) -> Start:
    """Return the start of a seed, at which she has taken nothing."""
    start = set_out(seed, Loadout(), settings, skill, None, start_of(seed, None))
    return attrs.evolve(start, facts=start.facts | start.rules.bits.pickups_known)


def goal_of(seed: World, to: Where | None) -> Goal:
    """Return the goal that `to` names, or else that of beating the game."""
    if to is not None:
        return find_goal(seed, to)
    if (goal := flag_goals(seed).get(_WON)) is None:
        raise GameRulesError(f"nothing in this world sets {_WON}: name another goal with --to")
    return attrs.evolve(goal, words="the end of the game")


@collection_paused()
def prove(start: Start, goal: Goal, *, explain: bool) -> Playthrough:
    """Sweep a seed, search it for a route, and replay that."""
    world, spheres = start.world, Spheres(start, goal.test(start))
    answer = functools.partial(
        Playthrough,
        goal=goal.words,
        start=State.of(start.has),
        spheres=tuple(spheres.layers),
        missed=spheres.missed,
        contents=world.contents,
        names=(names := location_words(world)),
        warnings=(warnings := (*start.context.warnings, *unknown_colours(start.rules.graph))),
    )
    # A tank that fills her on the way can beat the sweep, which a small world can afford to try.
    walk = Walk(start, goal, Errands(spheres)) if spheres.end or start.rules.small else None
    end = walk.find(Budget(MAX_PLAYTHROUGH_STEPS)) if walk else None
    flaw = end and first_flaw(start, end)
    if end and not flaw:
        unsure = unmodelled_kills_on(start, end)
        steps = tuple(steps_with_pickups(start, end))
        return answer(verdict=Verdict.MET, steps=steps, warnings=(*warnings, *unsure))
    if spheres.end is None:
        if not explain:
            return answer(verdict=Verdict.NOT_MET)
        keys, last = tuple(spheres.key_items()), spheres.searches[-1]
        goals = (*_in_sight(world, keys, last), goal)
        why = tuple(stop for each in goals for stop in stops(spheres.start, last, each))
        return answer(verdict=Verdict.NOT_MET, stops=why, freed_by=keys)
    where, why = flaw or start.vertices[0].place, ()
    if walk and walk.stranded and not flaw:
        position, search = walk.stranded
        where, stuck = position.trail.vertex.place, start.holding(position.context.loadout)
        why = tuple(stops(stuck, search, goal)) if explain else ()
    names.setdefault(where, world.describe(where))
    return answer(verdict=Verdict.UNDECIDED, stranded=where, stops=why)


def _in_sight(world: World, keys: Iterable[KeyItem], search: Search) -> Iterator[Goal]:
    """Yield the goal of each key item that lies in a room which she gets into."""
    rooms = {vertex.room for vertex, _ in search.kept}
    for key in keys:
        if near := [place for place in key.nodes if place.room in rooms]:
            yield node_goal(world, *near, words=key.item)
