"""The questions that users ask about a world."""

from typing import Any

import attrs

from boss_scenarios.model.evaluation import Verdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.routes import Defeat, Reach, Route
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.routes.coverage import unused_strats
from boss_scenarios.routes.doors import Unlock
from boss_scenarios.routes.garbage import collection_paused
from boss_scenarios.routes.goals import (
    Where,
    boss_goals,
    boss_of,
    find_goal,
    find_place,
    unlock_goal,
)
from boss_scenarios.routes.pricing import pricing
from boss_scenarios.routes.steps import relied_on, steps_of, unmodelled_kills
from boss_scenarios.routes.trip import Found, Question, search, shortest
from boss_scenarios.routes.why_blocked import explained
from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold


@collection_paused()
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
    given. She picks up no items on the way, and it is not asked whether she can get back.
    """
    at = _start(world, start)
    found = search(Question(world, loadout, settings, skill, state, at))
    rounds, context = found.rounds, found.walker.context
    flags = sorted(context.loadout.flags.union(g for g in found.held if isinstance(g, str)))
    unlocked = {gain.place for gain in found.held if isinstance(gain, Unlock)}
    unsure = unmodelled_kills(rounds.setters.values(), rounds.trip.samus)
    return Reach(
        start=at,
        items=tuple(sorted(rounds.items.intersection(world.items))),
        bosses=tuple(filter(None, map(boss_of, flags))),
        flags=tuple(flags),
        doors=tuple(sorted(at for at in unlocked if world.nodes[at].node_type == "door")),
        rooms=tuple(sorted(rounds.rooms)),
        nodes=frozenset(rounds.places),
        item_names={place: world.describe(place) for place in world.items},
        unused=unused_strats(world, context.linked),
        warnings=(*context.warnings, *unsure),
    )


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
    question = Question(
        world, loadout, settings, skill, state, _start(world, start), goal, and_back
    )
    words = f"{goal.words} and back" if and_back else goal.words
    return Route(goal=words, **_answer(question, search(question), explain))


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
    alive = [flag for flag in loadout.flags if fold(flag) != fold(goal.flag or "")]
    question = Question(
        world, attrs.evolve(loadout, flags=alive), settings, skill, state, None, goal
    )
    found = search(question)
    room = found.end.vertex.place.room if found.end else min(goal.rooms)
    return Defeat(
        goal=goal.words,
        room=room,
        room_name=world.room(room).name,
        pricing=pricing(question, found),
        **_answer(question, found, explain),
    )


def _start(world: World, start: Where | None) -> Place:
    if start is None and world.start not in world.nodes:
        raise GameRulesError(
            f"the data lacks the start, node {world.start}: "
            "give a whole checkout of sm-json-data, or another start"
        )
    return find_place(world, world.start if start is None else start)


def _answer(question: Question, found: Found, explain: bool) -> dict[str, Any]:
    """Return the fields of a route, other than its goal."""
    world, samus = question.world, found.rounds.trip.samus
    warnings = samus.context.warnings
    fields: dict[str, Any] = {"start": samus.state, "warnings": warnings}
    if question.start:
        fields["unused"] = unused_strats(world, samus.context.linked)
    if found.end is None:
        stops, items = explained(question, found) if explain else ((), None)
        return fields | {"verdict": Verdict.NOT_MET, "stops": stops, "opened_by": items}
    found = shortest(question, found)
    assert found.end
    gains = relied_on(found)
    doors = sorted({gain.place for gain in gains if isinstance(gain, Unlock)})
    moves = (trail.move for trail in found.end if trail.move)
    return fields | {
        "verdict": Verdict.MET,
        "steps": steps_of(found.end),
        "flags": tuple(sorted(gain for gain in gains if isinstance(gain, str))),
        "doors": tuple(doors),
        "door_names": tuple(map(world.describe, doors)),
        "warnings": (*warnings, *unmodelled_kills(moves, samus)),
    }
