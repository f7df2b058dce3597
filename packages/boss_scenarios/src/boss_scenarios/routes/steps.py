"""Putting a trail into steps, with what it takes from earlier trips and what it leaves unsure."""

import itertools
from collections.abc import Iterable, Iterator

import attrs

from boss_scenarios.model.loadout import State
from boss_scenarios.model.routes import RouteStep
from boss_scenarios.requirements.facts import BLUE_SUIT, CHARGE, FLASH_SUIT, SUITS, Facts
from boss_scenarios.requirements.kills import Kill
from boss_scenarios.requirements.leaves import parts_of
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.edges import paid
from boss_scenarios.routes.graph import Move
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start
from gamerules.plumbing.text import printable


def steps_of(start: Start, trails: Iterable[Trail]) -> Iterator[tuple[Trail, RouteStep | None]]:
    """Yield each trail of a way with its strat, if it is one."""
    states, flags = {}, start.rules.bits.flags
    known = start.facts
    for trail in trails:
        if trail.edge is None or (move := trail.edge.move).in_place:
            yield trail, None
            continue
        if trail.has not in states:
            states[trail.has] = State.of(trail.has)
        new = trail.edge.sets & start.rules.bits.all_flags & ~known
        known |= new
        assert move.strat.link
        step = RouteStep(
            room=trail.vertex.room,
            room_name=move.room.name,
            link=move.strat.link,
            strat=move.strat.name,
            left=states[trail.has],
            requires=move.requires,
            shinecharge_frames=max(0, (trail.facts & CHARGE) - 1),
            flash_suit=bool(trail.facts & FLASH_SUIT),
            blue_suit=bool(trail.facts & BLUE_SUIT),
            flags=tuple(flags[bit] for bit in each_bit(new)) if new else (),
        )
        yield trail, step


def relied_on(start: Start, end: Trail, banked: Facts) -> Facts:
    """Return the gains of earlier trips without which a step of a trail could not be taken."""
    trails, bits = list(end), start.rules.bits
    read = 0
    for trail in trails:
        read |= trail.edge.reads if trail.edge else 0
    needed, known = banked & read & ~start.facts, None
    # Doing without a flag may switch off a lock, so it goes round until it settles.
    while needed != known:
        known = needed
        for bit in sorted(each_bit(needed), key=lambda bit: bit not in bits.flags):
            if _can_walk(attrs.evolve(start, facts=start.facts | needed & ~bit), trails):
                needed &= ~bit
    return needed


def _can_walk(start: Start, trails: list[Trail]) -> bool:
    rules, facts = start.rules, start.facts
    exact = rules.bits.exact & ~rules.bits.returning
    for before, after in itertools.pairwise(trails):
        assert after.edge
        samus, wanted = Samus(before.has, start.context), after.facts & (exact | SUITS)
        for edge in rules.ways(after.edge.move, facts)[1]:
            left = facts & edge.keep | edge.sets
            fits = left & (exact | wanted) == wanted and not after.edge.sets & ~left
            if fits and any(has.covers(after.has) for has in paid(edge, samus)):
                facts = left
                break
        else:
            return False
    return True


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
