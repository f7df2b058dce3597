"""Paying a route again with the single-strat evaluator, which knows nothing of the search."""

import attrs

from boss_scenarios import Skill, evaluate, states_left

IMPLICIT = {
    *("Leave Normally", "Come In Normally", "Unlock Door", "Come In With Mockball"),
    *("Come In With Grapple Jump", "Carry G-Mode Back Through", "Carry G-Mode Morph Back Through"),
}
DOOR_PRICES = {
    "red": [("Missile", 5), ("Super", 1)],
    "green": [("Super", 1)],
    "yellow": [("PowerBomb", 1)],
    "eye": [("Missile", 3), ("Super", 1)],
}
GLITCHED = {
    "useFlashSuit": "flash_suit",
    "haveBlueSuit": "blue_suit",
    "blueSuitShinecharge": "blue_suit",
}


def door_price(node):
    ways = [{"ammo": {"type": kind, "count": n}} for kind, n in DOOR_PRICES[node.node_sub_type]]
    return [{"or": ways}, *(["Morph"] if node.node_sub_type == "yellow" else [])]


def written_strats(room, step):
    locks = room.node(step.link[0]).locks if step.link[0] == step.link[1] else ()
    strats = [s for s in room.strats if s.link == step.link]
    strats += (strat for lock in locks for strat in lock.unlock_strats)
    return [s for s in strats if s.name == step.strat and within(s.requires, step.requires)]


def within(part, whole):
    return any(whole[at : at + len(part)] == part for at in range(len(whole) + 1))


def replay(world, loadout, route, *, start=None, skill=None):
    """Check that each step is a real strat, follows from the last, and can leave what it says."""
    loadout = attrs.evolve(loadout, flags={*loadout.flags, *route.flags})
    full = loadout.capacity.energy
    at, has, last = start or world.start, route.start, None
    cleared, opened, leaving = set(), set(route.doors), False
    for step in route.steps:
        room = world.room(step.room)
        assert (step.room, step.link[0]) == (world.leads_to[at] if leaving else at), step
        strats = written_strats(room, step)
        assert strats or step.strat in IMPLICIT, step
        strat = max(strats, key=lambda each: len(each.requires), default=None)
        enters = strat.entrance_condition if strat else step.strat.startswith(("Come", "Carry"))
        assert bool(enters) == leaving, step
        at, requires = (step.room, step.link[1]), list(step.requires)
        if step.strat == "Unlock Door" and not strat:
            requires += door_price(world.node(at))
        if not (strat and strat.link) and step.strat != "Leave Normally" and not enters:
            opened.add(at)
        opened.update(
            (room.id, way.node_id or at[1]) for way in (strat.unlocks_doors if strat else ())
        )

        def judge(kind, argument, state, room=room, last=last, step=step, cleared=cleared):
            if kind == "obstaclesCleared":
                return cleared >= set(argument)
            if kind == "obstaclesNotCleared":
                return cleared.isdisjoint(argument)
            if kind == "doorUnlockedAtNode":
                door = room.node(argument)
                coloured = door.node_sub_type in DOOR_PRICES
                coloured &= all(lock.lock_type != "coloredDoor" for lock in door.locks)
                barred = coloured or any(not lock.lock for lock in door.locks)
                return not barred or (room.id, argument) in opened
            if kind == "autoReserveTrigger":
                refilled = min(state.reserve_energy, argument["maxReserveEnergy"], full)
                return attrs.evolve(state, energy=refilled, reserve_energy=0)
            if kind in GLITCHED:
                return bool(last and getattr(last, GLITCHED[kind])) or "gain" in str(step.requires)
            if kind == "shineChargeFrames":
                return bool(last and (last.shinecharge_frames or last.flash_suit or last.blue_suit))
            return kind == "resetRoom"

        question = {"state": has, "skill": skill or Skill(), "data": world.data, "judge": judge}
        best = evaluate(requires, loadout, **question)
        assert best.left, (step, best.lacking)
        if not (strat and strat.farm_cycle_drops) and not covers(best.left, step.left):
            ends = states_left(requires, loadout, **question)
            assert any(covers(end, step.left) for end in ends), step
        if strat:
            leaving = bool(strat.exit_condition) or strat.bypasses_door_shell != "no"
            cleared = (cleared | set(strat.clears_obstacles)) - set(strat.resets_obstacles)
        else:
            leaving = step.strat.startswith(("Leave", "Carry"))
        cleared, has, last = set() if leaving else cleared, step.left, step
        if strat and route.goal.endswith("and back"):
            loadout = attrs.evolve(loadout, flags={*loadout.flags, *strat.sets_flags})
    return at


def covers(state, other):
    return state.resources.covers(other.resources)
