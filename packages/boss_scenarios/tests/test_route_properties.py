"""On small worlds: routes can be paid again, the search misses nothing, and more never hurts."""

import attrs
from exhaustive import Exhaustive
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples
from route_checks import replay
from two_rooms import enlarged

from boss_scenarios import Loadout, Skill, Tracker, playthrough, reach, route
from boss_scenarios.strategies import loadouts, placements, worlds

LOADOUTS = loadouts(
    items=["Morph", "HiJump", "Varia"],
    techs=["canDash", "canWallJump", "canHeatRun"],
    flags=(),
    max_missiles=12,
    max_supers=3,
    max_power_bombs=2,
    max_energy_tanks=2,
    max_reserve_tanks=0,
)
SKILLS = st.sampled_from([Skill(), Skill(notables="all"), Skill(leniency=2)])


WORLDS = worlds(max_rooms=3, max_strats=5)


@examples(12)
@given(WORLDS, LOADOUTS, SKILLS)
def test_reach_equals_an_exhaustive_search(world, loadout, skill):
    found, search = reach(world, loadout, skill=skill), Exhaustive(world, skill)
    moments = search.trips(loadout)
    assert found.nodes == {each.place for each in moments if each.runway is None}
    assert set(found.items) == {each.place for each in moments if search.at_item(each)}
    assert set(found.flags) == {flag for each in moments for flag in each.loadout.flags}
    for item in found.items:
        assert (item in found.safe) == bool(
            route(world, loadout, item, and_back=True, skill=skill, explain=False)
        )


@examples(12)
@given(WORLDS, LOADOUTS, SKILLS, st.booleans())
def test_every_route_can_be_paid_again(world, loadout, skill, and_back):
    found = reach(world, loadout, skill=skill)
    for item in world.items:
        way = route(world, loadout, item, and_back=and_back, skill=skill, explain=False)
        assert bool(way) <= (item in found.items)
        assert and_back or bool(way) == (item in found.items)
        if way:
            assert replay(world, loadout, way, skill=skill) == (world.start if and_back else item)
            for flag in way.flags:
                assert route(world, loadout, flag, and_back=True, skill=skill, explain=False)
            for door in way.doors:
                assert route(
                    world, loadout, door, unlock=True, and_back=True, skill=skill, explain=False
                )


@examples(12)
@given(WORLDS, LOADOUTS, LOADOUTS, SKILLS)
def test_more_never_loses_a_location(world, loadout, more, skill):
    counts = ("missiles", "supers", "power_bombs", "energy_tanks")
    richer = attrs.evolve(
        loadout,
        items=loadout.items | more.items,
        techs=loadout.techs | more.techs,
        **{key: getattr(loadout, key) + getattr(more, key) for key in counts},
    )
    found = reach(world, loadout, skill=skill)
    for better in (reach(world, richer, skill=skill), reach(world, loadout, skill="expert")):
        assert better.nodes >= found.nodes
        assert set(better.items) >= set(found.items)


@examples(12)
@given(WORLDS, LOADOUTS)
def test_each_item_that_is_said_to_open_the_way_does(world, loadout):
    way = route(world, loadout, world.items[-1])
    for item in set(way.opened_by or ()).intersection(world.data.items):
        richer = attrs.evolve(loadout, items={*loadout.items, item})
        assert world.items[-1] in reach(world, richer).items
    assert bool(way) == (way.opened_by is None)


@examples(20)
@given(worlds(max_rooms=3, max_strats=8), LOADOUTS, SKILLS)
def test_what_a_large_world_puts_off_loses_nothing_nearby(world, loadout, skill):
    small, large = (reach(each, loadout, skill=skill) for each in (world, enlarged(world)))
    assert (large.nodes, large.items, large.flags) == (small.nodes, small.items, small.flags)


ITEMS = ["Nothing", "Morph", "HiJump", "Missile", "Super", "ETank", "Varia"]


@examples(20)
@given(worlds(max_rooms=3, max_strats=3), st.data())
def test_a_playthrough_replays_and_agrees_with_an_exhaustive_search(world, data):
    loadout = Loadout(techs=["canDash", "canHeatRun"])
    placement = attrs.evolve(data.draw(placements(world, items=ITEMS)), loadout=loadout)
    seed = placement.apply(world)
    search = Exhaustive(seed, Skill(), picks_up=True)
    reached = {each.place for each in search.after(search.first(loadout)) if search.at_item(each)}
    for goal in world.items:
        answer = playthrough(world, placement, to=goal, explain=False)
        assert bool(answer) == (goal in reached)
        if answer:
            assert replay(seed, loadout, answer) == goal


@examples(12)
@given(WORLDS, st.lists(st.sampled_from([*ITEMS, "undo", "Missile"]), max_size=8), st.data())
def test_a_tracker_equals_a_fresh_reach(world, actions, data):
    seed = data.draw(placements(world, items=ITEMS)).apply(world)
    tracker, held = Tracker(seed, skill="regular"), [Loadout()]
    for action in actions:
        if action != "undo":
            tracker.collect(action)
            held.append(held[-1] if action == "Nothing" else held[-1].with_item(action))
        elif len(held) > 1:
            tracker.undo()
            held.pop()
        assert tracker.loadout == held[-1]
        assert tracker.reach == reach(seed, held[-1], skill="regular")
