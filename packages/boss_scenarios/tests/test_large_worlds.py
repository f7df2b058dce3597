"""What a search of a large world puts off, it goes back to when that would get her further."""

import pytest
from two_rooms import DATA, ITEM, SPIKES, enlarged, gets, missiles, pair, room, strat

from boss_scenarios import Connection, Loadout, Tracker, World, parse_room, reach

PLENTY = Loadout(missiles=50, energy_tanks=2)
ALL_OF_THEM = missiles(50)
LEVER = {"setsFlags": ["f_Lever"]}
CLEARS = {"clearsObstacles": ["A"]}
CLEARED = {"obstaclesCleared": ["A"]}
BEYOND = {
    "a node": [strat(1, 3, ALL_OF_THEM)],
    "an obstacle": [strat(1, 1, ALL_OF_THEM, **CLEARS), strat(1, 3, CLEARED)],
    "a second cost": [strat(1, 4, missiles(25)), strat(4, 3, missiles(25))],
}


def crossing(*beyond, others=()):
    """Return a world whose first room she can cross for one Missile or, less well, for energy."""
    ways = [strat(1, 2, missiles(1)), strat(1, 2, SPIKES), strat(2, 1), *others]
    return enlarged(pair(ways, list(beyond)))


@pytest.mark.parametrize("beyond", BEYOND.values(), ids=BEYOND)
def test_a_small_trade_off_is_followed_if_something_lies_beyond(beyond):
    assert ITEM in reach(crossing(*beyond), PLENTY, start=(1, 1)).items


@pytest.mark.parametrize("leaving", [{}, {"exitCondition": {"leaveNormally": {}}}])
def test_it_is_followed_for_a_flag_alone(leaving):
    world = crossing(strat(1, 1, ALL_OF_THEM, **LEVER, **leaving))
    assert reach(world, PLENTY, start=(1, 1)).flags == ("f_Lever",)


def test_it_is_followed_once_a_later_flag_makes_it_of_use():
    # The lever closes a way, and so is pulled only when nothing else is left to try.
    others = [strat(1, 1, {"not": "f_Lever"}, **LEVER)]
    world = crossing(
        strat(1, 1, ALL_OF_THEM, **CLEARS), strat(1, 3, CLEARED, "f_Lever"), others=others
    )
    assert ITEM in reach(world, PLENTY, start=(1, 1)).items


def test_no_trade_off_pays_for_more_than_she_can_hold():
    world = crossing(strat(1, 4, missiles(25)), strat(4, 3, missiles(26)))
    found = reach(world, PLENTY, start=(1, 1))
    assert (2, 4) in found.nodes
    assert ITEM not in found.items


def test_a_wall_that_only_spares_energy_is_broken_for_a_need_far_beyond():
    hurt, last = {"spikeHits": 3}, 11
    station = [strat(1, 4, missiles(25)), strat(4, 4, {"refill": ["Missile"]}), strat(4, 2)]
    wall = [strat(1, 2, hurt), strat(1, 1, missiles(30), **CLEARS), strat(1, 2, CLEARED)]
    strats = [station, wall, *([strat(1, 2)] for _ in range(3, last)), [strat(1, 3, hurt)]]
    rooms = [room(number, each) for number, each in enumerate(strats, start=1)]
    doors = [Connection((number, 2), (number + 1, 1)) for number in range(1, last)]
    assert (last, 3) in reach(enlarged(World(DATA, rooms, doors, start=(1, 1))), PLENTY).items


UNLESS_PULLED = {"not": "f_Lever"}
SEALED = {
    "she pulls it": [strat(1, 4, UNLESS_PULLED, **LEVER), strat(4, 3), strat(3, 1)],
    "her way back does": [
        strat(1, 4, UNLESS_PULLED, setsFlags=["f_DefeatedGuard"]),
        strat(4, 3),
        strat(3, 1, **LEVER),
    ],
    "only her way back leads there": [
        strat(1, 4, setsFlags=["f_DefeatedGuard"]),
        strat(4, 3, UNLESS_PULLED, **LEVER),
        strat(3, 1),
    ],
}


@pytest.mark.parametrize("beyond", SEALED.values(), ids=SEALED)
def test_she_goes_on_behind_a_way_that_a_lever_closes_for_good(beyond):
    assert gets(enlarged(pair([], beyond)))


def test_a_strat_for_one_who_is_full_is_taken_if_the_other_way_is_too_dear():
    full = {"resourceMissingAtMost": [{"type": "Missile", "count": 0}]}
    assert gets(enlarged(pair([], [strat(1, 3, missiles(51)), strat(1, 3, full)])), PLENTY)


def test_the_way_of_paying_for_a_flag_that_spares_her_supers_is_kept():
    def supers(count):
        return {"ammo": {"type": "Super", "count": count}}

    # There is no way back, so the flag counts only onward. The trades crowd its node.
    trades = [strat(1, 4, {"spikeHits": n}, missiles(20 - 2 * n)) for n in range(10)]
    levers = [strat(4, 4, supers(1), **LEVER), strat(4, 4, missiles(30), **LEVER)]
    world = pair([], [*trades, *levers, strat(4, 3, "f_Lever", supers(10))])
    assert gets(enlarged(world, 2_000), Loadout(missiles=50, supers=10, energy_tanks=6))


def test_a_tracker_sees_what_more_ammo_opens_only_before_a_lever_is_pulled():
    ways = [strat(1, 1, **LEVER), strat(1, 4, UNLESS_PULLED), strat(4, 3, missiles(10))]
    tracker = Tracker(enlarged(pair([], ways)), Loadout(missiles=5), start=(2, 1))
    assert (tracker.items, tracker.collect("Missile").items) == ((), (ITEM,))


TEN = missiles(10)
SAFE_WITH_TEN = {
    "an obstacle": [strat(1, 3), strat(1, 1, TEN, **CLEARS), strat(3, 1, CLEARED)],
    "a way round a lever": [
        *(strat(1, 4, **LEVER), strat(1, 4, TEN), strat(4, 3), strat(3, 1, UNLESS_PULLED)),
    ],
    "a way between two flags": [
        *(strat(1, 3), strat(3, 1, "f_DefeatedGuard", UNLESS_PULLED, TEN)),
        *(strat(1, 4, SPIKES), strat(4, 1), strat(4, 4, setsFlags=["f_DefeatedGuard"])),
        *(strat(4, 2, "f_DefeatedGuard", **LEVER), strat(2, 1)),
    ],
}


@pytest.mark.parametrize("ways", SAFE_WITH_TEN.values(), ids=SAFE_WITH_TEN)
def test_a_tracker_sees_that_a_pack_makes_an_item_safe(ways):
    tracker = Tracker(enlarged(pair([], ways)), Loadout(missiles=5), start=(2, 1))
    assert (tracker.safe, tracker.collect("Missile").safe) == ((), (ITEM,))


EMPTY = {"ammoDrain": {"type": "Missile", "count": 999}}
LONG_WAYS_HOME = {
    "with a lever unpulled": ([strat(1, 2, **LEVER), strat(1, 2, SPIKES)], "free", UNLESS_PULLED),
    "with no ammo": ([strat(1, 2)], EMPTY, {"not": "h_armed"}),
}


@pytest.mark.parametrize(("ways", "toll", "last"), LONG_WAYS_HOME.values(), ids=LONG_WAYS_HOME)
def test_a_long_way_back_is_found_though_it_is_only_for_one_who_has_less(ways, toll, last):
    nodes = [{"id": n, "name": f"Node {n}", "nodeType": "junction"} for n in range(1, 211)]
    nodes[2] |= {"nodeType": "item", "nodeItem": "Varia"}
    strats = [*ways, *(strat(n, n + 1, toll) for n in range(2, 210)), strat(210, 1, last)]
    armed = {"resourceAvailable": [{"type": "Missile", "count": 1}]}
    loop = parse_room({"id": 1, "name": "Loop", "nodes": nodes, "strats": strats})
    world = World(DATA.with_changes(helpers={"h_armed": [armed]}), [loop], [], start=(1, 1))
    assert reach(world, Loadout(missiles=5)).safe == ((1, 3),)


def test_she_goes_on_with_a_flag_whose_round_trip_is_not_the_one_chosen():
    guard = {"setsFlags": ["f_DefeatedGuard"]}
    last = [strat(1, 3), strat(3, 3, **guard), strat(3, 4, UNLESS_PULLED, **CLEARS)]
    last += [strat(4, 4, CLEARED, setsFlags=["f_Other"]), strat(4, 1, missiles(5), **LEVER)]
    middle = [strat(1, 4, UNLESS_PULLED), strat(4, 2), strat(2, 1, **CLEARS)]
    rooms = [room(1, [strat(2, 4, "f_DefeatedGuard", **guard)]), room(2, middle), room(3, last)]
    doors = [Connection((1, 2), (2, 1)), Connection((2, 2), (3, 1))]
    world = World(DATA.with_changes(flags=[*DATA.flags, "f_Other"]), rooms, doors, start=(1, 2))
    assert (1, 4) in reach(enlarged(world), Loadout(missiles=15, energy_tanks=1)).nodes
