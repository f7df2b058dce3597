"""The questions that users ask about a world."""

import functools
from collections.abc import Callable
from typing import Any

import attrs

from boss_scenarios.model.evaluation import Verdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.routes import Defeat, Reach, Route
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.coverage import unknown_colours, unused_strats
from boss_scenarios.routes.goals import Goal, Where, boss_goals, find_goal, find_place, unlock_goal
from boss_scenarios.routes.pricing import pricing
from boss_scenarios.routes.shortest import Found, find, find_cheapest, shortest
from boss_scenarios.routes.steps import relied_on, steps_of, unmodelled_kills
from boss_scenarios.routes.survey import Survey
from boss_scenarios.routes.trip import Start, set_out
from boss_scenarios.routes.why_blocked import opening_items, stops, with_everything
from gamerules import GameRulesError
from gamerules.plumbing.names import Names


def reach(
    world: World,
    loadout: Loadout,
    *,
    start: Where | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
) -> Reach:
    """Return the items, bosses, flags and rooms that a loadout gets to.

    Samus starts at the world's start unless `start` names a node, and full unless `state` is
    given. She picks up no items on the way. An item is `safe` if she can get back with it.
    """
    return Survey(set_out(world, loadout, settings, skill, state, start_of(world, start))).reach()


def route(
    world: World,
    loadout: Loadout,
    to: Where,
    *,
    start: Where | None = None,
    and_back: bool = False,
    unlock: bool = False,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    explain: bool = True,
) -> Route:
    """Return a short route to a boss's death, a flag, a room, an item or a node.

    With `and_back` it returns to the start on what is left. With `unlock`, `to` is a door and the
    route ends by unlocking it. If there is no route, `explain` finds where the search stopped and
    which single item would open the way, which takes some twenty more searches.
    """
    goal = unlock_goal(world, find_place(world, to)) if unlock else find_goal(world, to)
    begin = _before(goal, set_out(world, loadout, settings, skill, state, start_of(world, start)))
    search = functools.partial(find, goal=goal, and_back=and_back)
    if (found := search(begin)).end:
        found = shortest(begin, goal, found, and_back=and_back)
    why = _why_not(begin, goal, found, search, state, and_back) if explain else {}
    words = f"{goal.words} and back" if and_back else goal.words
    unused = unused_strats(begin.rules.graph)
    return Route(goal=words, unused=unused, **_answer(begin, found), **why)


def defeat(
    world: World,
    loadout: Loadout,
    boss: str,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    explain: bool = True,
) -> Defeat:
    """Return the way to kill a boss that leaves the most, from a plain entry by any of its doors.

    Energy counts first, and then Power Bombs, Supers and Missiles. If there is no way, `explain`
    finds what is lacking and which single item would be enough.
    """
    goal = Names("boss", boss_goals(world)).find(boss)
    begin = _before(goal, set_out(world, loadout, settings, skill, state, goal.rooms))
    found = find_cheapest(begin, goal)
    search = functools.partial(find, goal=goal)
    room = found.end.vertex.room if found.end else min(goal.rooms)
    return Defeat(
        goal=goal.words,
        room=room,
        room_name=world.room(room).name,
        pricing=pricing(begin, goal.words, found.end),
        **_answer(begin, found),
        **_why_not(begin, goal, found, search, state, False) if explain else {},
    )


def start_of(world: World, start: Where | None) -> Place:
    """Return the node that `start` names, or else the world's own start."""
    if start is None and world.start not in world.nodes:
        raise GameRulesError(
            f"the data lacks the start, node {world.start}: "
            "give a whole checkout of sm-json-data, or another start"
        )
    return find_place(world, world.start if start is None else start)


def _before(goal: Goal, start: Start) -> Start:
    """Return the start with the goal's flag still to be set."""
    return attrs.evolve(start, facts=start.facts & ~goal.test(start).facts)


def _answer(start: Start, found: Found) -> dict[str, Any]:
    """Return the fields that a route and a defeat share."""
    bits, samus = start.rules.bits, Samus(start.has, start.context)
    warnings = (*start.context.warnings, *unknown_colours(start.rules.graph))
    if found.end is None:
        return {"verdict": Verdict.NOT_MET, "start": samus.state, "warnings": warnings}
    earlier = relied_on(start, found.end, found.banked)
    doors = sorted({unlock.place for bit, unlock in bits.unlocks.items() if earlier & bit})
    moves = (trail.edge.move for trail in found.end if trail.edge)
    return {
        "verdict": Verdict.MET,
        "start": samus.state,
        "steps": tuple(step for _, step in steps_of(start, found.end) if step),
        "flags": tuple(flag for bit, flag in bits.flags.items() if earlier & bit),
        "doors": tuple(doors),
        "door_names": tuple(map(start.world.describe, doors)),
        "warnings": (*warnings, *unmodelled_kills(moves, samus)),
    }


def _why_not(
    start: Start,
    goal: Goal,
    found: Found,
    search: Callable[[Start], Found],
    state: State | None,
    and_back: bool,
) -> dict[str, Any]:
    """Return the fields that explain a no."""
    if found.end:
        return {}

    def possible(loadout: Loadout) -> bool:
        richer = start.holding(loadout)
        return search(attrs.evolve(richer, has=start.has) if state else richer).end is not None

    helps = search(with_everything(start)).end is not None
    return {
        "stops": tuple(stops(start, found.search, goal, and_back=and_back)),
        "opened_by": tuple(opening_items(start, possible)) if helps else (),
    }
