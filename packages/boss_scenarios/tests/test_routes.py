"""The rules of a route, each on a world of two or three rooms."""

import attrs
import pytest
from two_rooms import (
    CHARGE,
    DATA,
    ITEM,
    RUNNER,
    SPARK,
    SPIKES,
    comes,
    gets,
    leaves,
    missiles,
    names,
    pair,
    room,
    strat,
)

from boss_scenarios import (
    Connection,
    Loadout,
    Skill,
    World,
    defeat,
    reach,
    route,
)
from gamerules import GameRulesError


def test_resources_are_carried_from_room_to_room():
    world = attrs.evolve(pair([strat(1, 2, SPIKES)], [strat(1, 3, SPIKES)]), start=(1, 1))
    assert not gets(world)
    way = route(world, Loadout(energy_tanks=1), ITEM)
    assert names(way) == ["Go", "Leave Normally", "Come In Normally", "Go"]
    assert [step.left.energy for step in way.steps] == [139, 139, 139, 79]


def test_the_search_keeps_a_dearer_way_that_saves_what_is_needed_later():
    ways = [strat(1, 4, missiles(1)), strat(1, 4, SPIKES, name="Hurt"), strat(4, 3, missiles(5))]
    assert names(route(pair([], ways), Loadout(missiles=5), ITEM))[-2:] == ["Hurt", "Go"]


def test_a_small_world_keeps_a_trade_off_that_is_best_at_nothing():
    either = {"or": [{"thornHits": 1}, missiles(1)]}
    toll = [missiles(10), {"resourceAvailable": [{"type": "Energy", "count": 239}]}]
    world = pair([], [strat(1, 4, *[either] * 20), strat(4, 3, *toll)])
    assert gets(world, Loadout(missiles=20, energy_tanks=3))
    assert not gets(world, Loadout(missiles=19, energy_tanks=3))


def test_a_round_trip_pays_for_both_ways():
    world = pair([], [strat(1, 3, SPIKES), strat(3, 1, SPIKES)])
    assert gets(world)
    assert not route(world, Loadout(), ITEM, and_back=True)
    assert route(world, Loadout(energy_tanks=1), ITEM, and_back=True).left.energy == 79


def test_a_flag_that_the_goal_sets_holds_on_the_way_back():
    kill = strat(1, 4, {"not": "f_DefeatedGuard"}, setsFlags=["f_DefeatedGuard"])
    way = route(pair([], [kill, strat(4, 1, "f_DefeatedGuard")]), Loadout(), "Guard", and_back=True)
    assert (way.verdict, way.flags) == ("met", ())


def test_obstacles_come_back_when_she_leaves_the_room():
    clear, cleared = strat(1, 4, clearsObstacles=["A"]), {"obstaclesCleared": ["A"]}
    assert gets(pair([], [clear, strat(4, 3, cleared)]))
    out = strat(4, 1, exitCondition={"leaveNormally": {}})
    assert not gets(pair([], [clear, out, strat(1, 3, cleared)]))


@pytest.mark.parametrize(
    ("colour", "enough", "too_little"),
    [
        ("red", {"missiles": 5}, {"missiles": 4, "power_bombs": 9}),
        ("red", {"supers": 1}, {}),
        ("green", {"supers": 1}, {"missiles": 99}),
        ("eye", {"missiles": 3}, {"missiles": 2}),
    ],
)
def test_a_coloured_door_takes_its_ammo(colour, enough, too_little):
    world = pair([], [strat(1, 3)], right={"nodeSubType": colour})
    assert not gets(world, Loadout(**too_little))
    way = route(world, Loadout(**enough), ITEM)
    assert (names(way)[0], way.doors, way.left) == ("Unlock Door", (), Loadout().state())


def test_a_door_stays_open_for_a_later_round_and_has_a_route_of_its_own():
    world = pair([], [strat(1, 3, missiles(5))], right={"nodeSubType": "red"})
    way = route(world, Loadout(missiles=5), ITEM)
    assert way.doors == ((1, 2),)
    assert names(route(world, Loadout(missiles=5), (1, 2), unlock=True)) == ["Unlock Door"]


def test_slipping_past_a_door_needs_the_tech_and_no_ammo():
    world = pair(
        [strat(2, 2, bypassesDoorShell="yes")], [strat(1, 3)], right={"nodeSubType": "red"}
    )
    assert not gets(world)
    assert gets(world, Loadout(techs="canSkipDoorLock"))


def test_a_lock_opens_by_a_flag_from_an_earlier_trip():
    lock = {"locks": [{"unlockStrats": [{"name": "Open", "requires": ["f_Lever"]}]}]}
    lever = strat(2, 4, "Morph", setsFlags=["f_Lever"])
    assert not gets(pair([lever], [strat(1, 3)], right=lock), Loadout("Morph"))
    world = pair([lever, strat(4, 2)], [strat(1, 3)], right=lock)
    assert not gets(world)
    assert gets(world, Loadout(flags="f_Lever"))
    assert route(world, Loadout("Morph"), ITEM).doors == ((1, 2),)
    stops = route(world, Loadout(), ITEM).stops
    assert (stops[-1].toward, stops[-1].lacking) == ("f_Lever", ("Morph",))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("condition", "is_open"),
    [("Morph", True), ("Morf", False), ({"itemNotCollectedAtNode": 3}, False)],
)
def test_a_lock_is_active_unless_it_is_known_not_to_be(condition, is_open):
    lock = {"lock": [condition], "unlockStrats": [{"name": "Open", "requires": ["Varia"]}]}
    assert gets(pair([], [strat(1, 3)], right={"locks": [lock]})) == is_open


@pytest.mark.parametrize(
    ("element", "passes"), [({"haveBlueSuit": {}}, True), ({"itemNotCollectedAtNode": 3}, False)]
)
def test_the_opposite_of_what_is_not_modelled_is_not_assumed(element, passes):
    data = DATA.with_changes(helpers={"h_so": [element]})
    assert gets(attrs.evolve(pair([], [strat(1, 3, {"not": "h_so"})]), data=data)) == passes


def test_a_room_is_reset_only_by_a_door_that_samus_has_got_to():
    def arrives(door):
        rooms = [room(1, [strat(1, 2, {"resetRoom": {"nodes": [door]}})]), room(2, []), room(3, [])]
        doors = [Connection((1, 1), (3, 2)), Connection((1, 2), (2, 1))]
        return (1, 2) in reach(World(DATA, rooms, doors, start=(1, 1)), Loadout()).nodes

    assert arrives(1)
    assert not arrives(2)


def test_a_way_cannot_use_a_flag_as_both_set_and_not_set():
    lever, unset = strat(2, 4, setsFlags=["f_Lever"]), strat(1, 4, {"not": "f_Lever"})
    world = pair([lever], [unset, strat(4, 3, "f_Lever")])
    assert (2, 4) in reach(world, Loadout()).nodes
    assert not gets(world)


def test_a_farm_gives_no_more_than_its_time_limit_allows(real_data):
    farm = strat(1, 1, {"cycleFrames": 120}, farmCycleDrops=[{"enemy": "Zeb", "count": 1}])
    world = attrs.evolve(pair([], [farm, strat(1, 3, missiles(5))]), data=real_data)
    loadout = Loadout(missiles=10)
    empty = loadout.state(missiles=0)
    assert gets(world, loadout, state=empty)
    assert not gets(world, loadout, state=empty, skill=Skill(farm_time_limit=10))


@pytest.mark.parametrize(("length", "met"), [(9, False), (10, True)])
def test_a_run_up_needs_a_long_enough_runway(length, met):
    running = comes("comeInRunning", minTiles=10, speedBooster="any")
    world = pair([leaves("leaveWithRunway", length=length, openEnd=1)], [running])
    assert gets(world, Loadout(techs="canDash")) == met
    assert not gets(world)


def test_a_run_up_in_the_heat_is_paid_there_and_back():
    running = comes("comeInRunning", minTiles=5, speedBooster="any")
    world = pair([leaves("leaveWithRunway", length=9, openEnd=1)], [running], heated=True)
    # Twice 9 + 4 * 5 frames, and 20 to turn and get into position.
    assert route(world, RUNNER, ITEM).left.energy == 99 - 20


def test_a_run_up_under_water_needs_gravity():
    running = comes("comeInRunning", minTiles=5, speedBooster="any")
    water = {"doorEnvironments": [{"physics": "water"}]}
    world = pair([leaves("leaveWithRunway", length=9, openEnd=1)], [running], right=water)
    assert not gets(world, RUNNER)
    assert gets(world, Loadout("Gravity", techs="canDash"))


def test_a_shinecharge_joins_the_runways_of_two_rooms():
    charging = comes("comeInShinecharging", SPARK, length=10, openEnd=1)
    world = pair([leaves("leaveWithRunway", length=20, openEnd=1)], [charging])
    assert gets(world, RUNNER, skill=Skill(shinespark_tiles=30))
    assert not gets(world, RUNNER, skill=Skill(shinespark_tiles=31))


@pytest.mark.parametrize(("spare", "met"), [(30, True), (31, False)])
def test_a_shinecharge_runs_down_across_a_door(spare, met):
    out = leaves("leaveShinecharged", CHARGE, {"shineChargeFrames": 100})
    world = pair([out], [comes("comeInShinecharged", {"shineChargeFrames": 50}, SPARK)])
    assert gets(world, RUNNER, skill=Skill(shinecharge_leniency_frames=spare)) == met


@pytest.mark.parametrize("ends_charged", [False, True])
def test_a_shinecharge_passes_only_between_strats_that_say_so(ends_charged):
    first = strat(1, 4, CHARGE, endsWithShineCharge=ends_charged)
    world = pair([], [first, strat(4, 3, SPARK, startsWithShineCharge=True)])
    assert gets(world, RUNNER) == ends_charged


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize(
    ("suit", "use"), [("flashSuit", "useFlashSuit"), ("blueSuit", "haveBlueSuit")]
)
def test_a_glitched_suit_survives_only_checked_strats(suit, use, checked):
    gain = strat(2, 2, {f"gain{suit[0].upper()}{suit[1:]}": {}}, **{f"{suit}Checked": True})
    world = pair([gain], [strat(1, 4, **{f"{suit}Checked": checked}), strat(4, 3, {use: {}})])
    assert gets(world) == checked


def test_a_flash_suit_is_used_once():
    gain, use = strat(2, 2, {"gainFlashSuit": {}}, flashSuitChecked=True), {"useFlashSuit": {}}
    assert not gets(pair([gain], [strat(1, 4, use, flashSuitChecked=True), strat(4, 3, use)]))


@pytest.mark.filterwarnings("ignore")
def test_what_is_not_modelled_is_never_used_and_is_listed():
    unknown = [comes("comeInSideways"), strat(1, 3, {"itemNotCollectedAtNode": 3})]
    world = pair([leaves("leaveWithRunway", length=45, openEnd=1)], unknown)
    assert not gets(world, Loadout("all", techs="all"))
    assert reach(world, Loadout()).unused == {"comeInSideways": 1, "itemNotCollectedAtNode": 1}


def test_a_condition_with_a_property_that_is_not_modelled_is_never_used():
    late = comes("comeInShinecharged", SPARK, framesRequired=170)
    world = pair([leaves("leaveShinecharged", CHARGE, {"shineChargeFrames": 100})], [late])
    assert not gets(world, RUNNER)
    assert reach(world, RUNNER).unused == {"framesRequired": 1}


def test_an_item_is_collected_from_afar_only_if_she_cannot_go_to_it():
    afar = strat(1, 1, name="Afar", collectsItems=[3])
    world = pair([], [afar, strat(1, 4), strat(4, 3, "Morph")])
    assert names(route(world, Loadout(), ITEM))[-1] == "Afar"
    assert route(world, Loadout("Morph"), ITEM).steps[-1].link == (4, 3)


def test_a_randomizer_gives_its_own_connections_and_start():
    rooms = [room(1, []), room(2, [strat(1, 3)]), room(3, [])]
    world = World(DATA, rooms, [Connection((1, 2), (3, 1))], start=(1, 2))
    assert not gets(world)
    assert gets(world, start=(2, 1))
    assert reach(world.reconnected([Connection((1, 2), (2, 1))]), Loadout()).rooms == (1, 2)
    assert not gets(world.reconnected([Connection((2, 1), (1, 2), one_way=True)]))


def test_connections_that_cannot_be_are_refused():
    rooms = [room(1, []), room(2, [])]
    with pytest.raises(GameRulesError, match="has no node 9"):
        World(DATA, rooms, [Connection((1, 9), (2, 1))])
    with pytest.raises(GameRulesError, match="1:2 leads to both 2:1 and 2:2"):
        World(DATA, rooms, [Connection((1, 2), (2, 1)), Connection((1, 2), (2, 2))])


def test_with_no_route_it_says_where_what_and_which_item():
    world = pair([], [strat(1, 3, "Morph")], right={"nodeSubType": "green"})
    shut = route(world, Loadout("Morph"), ITEM)
    assert shut.stops[0].place == (1, 2)
    assert shut.lacking == ("1 Super (has 0) to open the green door at 1:2",)
    assert shut.opened_by == ("Super",)
    assert route(world, Loadout(), ITEM).opened_by == ()


@pytest.mark.parametrize("name", ["2:3", "2,3", "[2, 3]", "room 2:item", "Room 2:3"])
def test_a_node_has_several_spellings(name):
    assert route(pair([], [strat(1, 3)]), Loadout(), name).steps[-1].link == (1, 3)


def test_a_defeat_takes_the_strat_that_leaves_the_most():
    dead = {"setsFlags": ["f_DefeatedGuard"]}
    kills = [
        strat(1, 1, SPIKES, name="Brawl", **dead),
        strat(2, 2, missiles(4), name="Snipe", **dead),
    ]
    world = pair([], kills)
    assert defeat(world, Loadout(missiles=3), "guard").strat == "Brawl"
    best = defeat(world, Loadout(missiles=4), "Guard")
    assert (best.strat, best.room, str(best.cost)) == ("Snipe", 2, "costs 4 Missile")
    lost = defeat(world, Loadout(missiles=3), "Guard", state=Loadout(missiles=3).state(energy=60))
    assert {stop.lacking for stop in lost.stops} == {
        ("4 Missile (has 3)",),
        ("61 energy for 1 spikeHits (has 60)",),
    }


def test_a_defeat_is_paid_in_one_visit_if_it_can_be():
    dead = {"setsFlags": ["f_DefeatedGuard"]}
    glass = strat(1, 1, missiles(5), setsFlags=["f_Lever"])
    kill = strat(1, 1, {"or": ["f_Lever", missiles(5)]}, missiles(5), **dead)
    world = pair([], [glass, kill])
    whole, split = (defeat(world, Loadout(missiles=count), "Guard") for count in (10, 5))
    assert (whole.cost.missiles, whole.flags) == (10, ())
    assert (split.cost.missiles, split.flags) == (5, ("f_Lever",))


def test_a_flag_with_no_way_back_counts_only_onward():
    lever = strat(1, 4, setsFlags=["f_Lever"])
    assert gets(pair([], [lever, strat(4, 3, "f_Lever")]))
    trap = pair([], [lever, strat(1, 3, "f_Lever"), strat(4, 1, "Morph")])
    assert not gets(trap)
    stop = route(trap, Loadout(), ITEM).stops[-1]
    assert (stop.toward, stop.lacking) == ("the start from f_Lever", ("Morph",))
    way = route(trap, Loadout("Morph"), ITEM)
    assert way.flags == ("f_Lever",)
    assert route(trap, Loadout("Morph"), "f_Lever", and_back=True)


def test_two_flags_that_rule_each_other_out_never_count_together():
    first = strat(1, 1, {"not": "f_Lever"}, setsFlags=["f_DefeatedGuard"])
    second = strat(1, 1, {"not": "f_DefeatedGuard"}, setsFlags=["f_Lever"])
    world = pair([], [first, second, strat(1, 3, "f_Lever", "f_DefeatedGuard")])
    assert len(reach(world, Loadout()).flags) == 2
    assert not gets(world)


@pytest.mark.parametrize(("needed", "safe"), [("Varia", True), ("Morph", False)])
def test_an_item_is_safe_if_she_can_get_back_with_it_in_hand(needed, safe):
    found = reach(pair([], [strat(1, 3), strat(3, 1, needed)]), Loadout())
    assert (found.items, found.safe) == ((ITEM,), (ITEM,) * safe)


def test_a_door_of_an_unknown_colour_is_never_passed_and_is_reported():
    world, rich = pair([], [strat(1, 3)], right={"nodeSubType": "gren"}), Loadout("all", supers=9)
    assert not gets(world, rich)
    [warning] = reach(world, rich).warnings
    assert warning.endswith(
        '(1:2): a door of the unknown colour "gren" is never passed; did you mean "green"?'
    )


def test_a_connection_must_join_two_doors():
    with pytest.raises(GameRulesError, match=r"connections\[0\].*\(2:3\) is not a door.*1, 2"):
        World(DATA, [room(1, []), room(2, [])], [Connection((1, 2), (2, 3))])


@pytest.mark.parametrize(("once", "met"), [([], True), ([{"obstaclesNotCleared": ["A"]}], False)])
def test_a_farm_that_cannot_be_gone_round_again_gives_one_cycle(real_data, once, met):
    drops = [{"enemy": "Zeb", "count": 1}]
    farm = strat(1, 1, *once, {"cycleFrames": 120}, farmCycleDrops=drops, clearsObstacles=["A"])
    world = attrs.evolve(pair([], [farm, strat(1, 3, missiles(5))]), data=real_data)
    loadout = Loadout(missiles=10)
    assert gets(world, loadout, state=loadout.state(missiles=0)) == met
