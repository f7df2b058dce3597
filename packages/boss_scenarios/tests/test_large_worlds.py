"""What a search of a large world puts off, it goes back to when that would get her further."""

import pytest
from two_rooms import DATA, ITEM, SPIKES, enlarged, gets, missiles, pair, room, strat

from boss_scenarios import Connection, Loadout, Tracker, World, reach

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
