"""Paying a route again with the single-strat evaluator, which knows nothing of the search."""

# Each closure is called within the turn of the loop that makes it.
# ruff: noqa: B023

import attrs

from boss_scenarios import Pickup, Playthrough, Skill, evaluate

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


RESOURCES = ("RegularEnergy", "ReserveEnergy", "Missile", "Super", "PowerBomb")
BEAMS = ("charge", "ice", "wave", "spazer", "plasma")
PACKS = {"Missile": "missiles", "Super": "supers", "PowerBomb": "power_bombs"}


def picked_up(item, loadout, has):
    if field := PACKS.get(item):
        return tuple(attrs.evolve(x, **{field: getattr(x, field) + 5}) for x in (loadout, has))
    if item == "ETank":
        loadout = attrs.evolve(loadout, energy_tanks=loadout.energy_tanks + 1)
        return loadout, attrs.evolve(has, energy=loadout.capacity.energy)
    if item == "ReserveTank":
        return attrs.evolve(loadout, reserve_tanks=loadout.reserve_tanks + 1), has
    return attrs.evolve(loadout, items={*loadout.items, item}), has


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
    unbroken = isinstance(route, Playthrough)
    loadout = attrs.evolve(loadout, flags={*loadout.flags, *(() if unbroken else route.flags)})
    taken, unlocked, at_hand = set(), set(), set()
    at, has, last = start or world.start, route.start, None
    cleared, opened, leaving = set(), set(() if unbroken else route.doors), False
    earlier, left_charged = set(opened), False
    for step in route.steps:
        room, full = world.room(step.room), loadout.capacity.energy

        def locked(node):
            shut = (lock for lock in node.locks if (room.id, node.id, lock.name) not in unlocked)
            active = (
                evaluate(lock.lock, loadout, data=world.data).verdict != "not_met" for lock in shut
            )
            return (room.id, node.id) not in earlier and any(active)

        if isinstance(step, Pickup):
            assert (step.room, *step.link) == (*at, at[1]), step
            stands = step.node == at and not leaving and not locked(world.node(at))
            assert stands or step.node in at_hand, step
            assert step.node not in taken, step
            assert world.contents[step.node] == step.item
            taken.add(step.node)
            loadout, has = picked_up(step.item, loadout, has)
            assert step.left == has, step
            continue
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

        for lock in room.node(at[1]).locks if strat and not strat.link else ():
            if strat in lock.unlock_strats and within(lock.lock, step.requires):
                unlocked.add((*at, lock.name))
                strat = attrs.evolve(strat, sets_flags=(*strat.sets_flags, *lock.yields))

        def judge(kind, argument, state):
            if kind in ("itemCollectedAtNode", "itemNotCollectedAtNode"):
                return unbroken and ((room.id, argument) in taken) == (
                    kind == "itemCollectedAtNode"
                )
            if kind == "obstaclesCleared":
                return cleared >= set(argument)
            if kind == "obstaclesNotCleared":
                return cleared.isdisjoint(argument)
            if kind == "doorUnlockedAtNode":
                door = room.node(argument)
                coloured = door.node_sub_type in DOOR_PRICES
                coloured &= all(lock.lock_type != "coloredDoor" for lock in door.locks)
                if door.node_sub_type in BEAMS:
                    return door.node_sub_type.title() in loadout.items
                return not locked(door) and (not coloured or (room.id, argument) in opened)
            if kind == "autoReserveTrigger":
                refilled = min(state.reserve_energy, argument["maxReserveEnergy"], full)
                return attrs.evolve(state, energy=refilled, reserve_energy=0)
            if kind in GLITCHED:
                return bool(last and getattr(last, GLITCHED[kind])) or "gain" in str(step.requires)
            if kind == "shineChargeFrames":
                stored = last and (last.shinecharge_frames or last.flash_suit or last.blue_suit)
                # A charge may come through a door with all of its 180 frames spent.
                return bool(stored) or (left_charged and argument == 0)
            return kind == "resetRoom"

        question = {"state": has, "skill": skill or Skill(), "data": world.data, "judge": judge}
        if not (strat and strat.farm_cycle_drops):
            amounts = zip(RESOURCES, step.left.resources, strict=True)
            requires.append({"resourceAvailable": [{"type": t, "count": n} for t, n in amounts]})
        if step.requires or step.left != has:
            paid = evaluate(requires, loadout, **question)
            assert paid.left, (step, paid.lacking)
        if strat:
            leaving = bool(strat.exit_condition) or strat.bypasses_door_shell != "no"
            cleared = (cleared | set(strat.clears_obstacles)) - set(strat.resets_obstacles)
        else:
            leaving = step.strat.startswith(("Leave", "Carry"))
        left_by = strat and strat.exit_condition
        left_charged = bool(left_by) and left_by.kind == "leaveShinecharged"
        cleared, has, last = set() if leaving else cleared, step.left, step
        at_hand = {(room.id, node) for node in (strat.collects_items if strat else ())}
        if strat and not loadout.flags.issuperset(strat.sets_flags):
            loadout = attrs.evolve(loadout, flags={*loadout.flags, *strat.sets_flags})
    return at
