"""Putting a trail into steps, with what it takes from earlier rounds and what it leaves unsure."""

import itertools
from collections.abc import Iterable

from boss_scenarios.model.routes import RouteStep
from boss_scenarios.requirements.kills import Kill
from boss_scenarios.requirements.leaves import parts_of
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import Gain
from boss_scenarios.routes.graph import Move
from boss_scenarios.routes.search import Trail
from boss_scenarios.routes.situation import beats, changed
from boss_scenarios.routes.trip import Found
from boss_scenarios.routes.walker import Walker
from gamerules.plumbing.text import printable


def steps_of(end: Trail) -> tuple[RouteStep, ...]:
    """Return the strats of a trail."""
    return tuple(
        RouteStep(
            room=trail.vertex.place.room,
            room_name=move.room.name,
            link=move.strat.link,
            strat=move.strat.name,
            left=trail.samus.state,
            requires=move.requires,
            shinecharge_frames=trail.samus.situation.charge,
            flash_suit=trail.samus.situation.flash_suit,
            blue_suit=trail.samus.situation.blue_suit,
        )
        for trail in end
        if (move := trail.move) and move.strat.link
    )


def relied_on(found: Found) -> set[Gain]:
    """Return the gains of earlier rounds without which a step of the trail could not be taken."""
    assert found.end
    walker, trails = found.walker, list(found.end)
    needed: set[Gain] = set()
    known = None
    # A flag that one step needs may switch on a lock at another, so it goes round until it settles.
    while known != needed:
        known = set(needed)
        for before, after in zip([None, *trails], trails, strict=False):
            needed |= _needed(found, walker, before, after, needed)
    return needed


def _needed(
    found: Found, walker: Walker, before: Trail | None, after: Trail, known: set[Gain]
) -> set[Gain]:
    def works(more: set[Gain]) -> bool:
        walker.held = known | more
        walker.missed.clear()
        return _leads_to(walker, before, after) and _can_use(found, walker, before, after)

    more: set[Gain] = set()
    while not works(more) and (wanted := found.held.intersection(walker.missed)):
        more |= wanted
    for gain in sorted(more, key=str):
        if works(more - {gain}):
            more.remove(gain)
    return more


def _leads_to(walker: Walker, before: Trail | None, after: Trail) -> bool:
    if before is None or after.move is None:
        return True
    now = after.samus.situation
    ends = walker.take(after.move, walker.rule(after.move), before.samus)
    same = {"opened": now.opened, "returning": now.returning, "won": now.won}
    return any(beats(changed(end, **same), after.samus) for end in ends)


def _can_use(found: Found, walker: Walker, before: Trail | None, trail: Trail) -> bool:
    """Return whether the goal is there for Samus, if this is the trail that got to it."""
    goal, returning = found.rounds.trip.goal, trail.samus.situation.returning
    turns = returning and not (before and before.samus.situation.returning)
    if goal is None or not (turns or (trail is found.end and not returning)):
        return True
    if trail.vertex.place not in goal.places or (
        trail.move and goal.done_by(trail.move, trail.samus)
    ):
        return True
    return goal.stands(trail.vertex.place, trail.samus, walker)


def kills_in(move: Move) -> list[Kill]:
    """Return the elements of a move that kill something."""
    return [part for part in parts_of(move.tree) if isinstance(part, Kill)]


def unmodelled_kills(moves: Iterable[Move], samus: Samus) -> list[str]:
    """Return a warning for each boss that dies in some moves with no scenario to price it."""
    kills = itertools.chain.from_iterable(map(kills_in, moves))
    bosses = dict.fromkeys(boss for kill in kills for boss in kill.unmodelled(samus))
    return [
        printable(f"no scenario applies to {boss}: only the damage that its strat lists is counted")
        for boss in bosses
    ]
