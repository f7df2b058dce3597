"""Routes and defeats in the real game."""

import json

import attrs
import pytest
from route_checks import replay

from boss_scenarios import (
    Loadout,
    Placement,
    Skill,
    Tracker,
    World,
    builtin_skill,
    defeat,
    parse_connections,
    parse_loadout,
    parse_placement,
    parse_room,
    parse_skill,
    place,
    playthrough,
    reach,
    route,
)
from gamerules import Rng

pytestmark = pytest.mark.slow

PLENTY = Loadout("all", missiles=230, supers=50, power_bombs=50, energy_tanks=14, reserve_tanks=4)
EVERYTHING = attrs.evolve(PLENTY, techs="all")
NOTABLES = Skill(notables="all")
BOSSES = [
    *("Bomb Torizo", "Botwoon", "Ceres Ridley", "Crocomire", "Draygon", "Golden Torizo"),
    *("Kraid", "Mother Brain", "Phantoon", "Ridley", "Spore Spawn"),
]


def test_with_everything_every_item_is_reached_and_mother_brain_dies(zebes):
    found = reach(zebes, EVERYTHING, skill=NOTABLES)
    assert len(found.items) == 100
    assert set(found.bosses) == set(BOSSES) - {"Ceres Ridley"}
    assert sum(found.unused.values()) < 0.01 * sum(len(room.strats) for room in zebes.rooms)
    way = route(zebes, EVERYTHING, "Mother Brain", skill=NOTABLES)
    assert replay(zebes, EVERYTHING, way, skill=NOTABLES) == (238, 4)


def test_a_casual_player_can_kill_mother_brain_and_escape(zebes):
    way = route(zebes, PLENTY, "Mother Brain", and_back=True, skill="casual")
    assert replay(zebes, PLENTY, way, skill=builtin_skill("casual")) == zebes.start
    assert "Tourian Escape Room 4" in {step.room_name for step in way.steps}


@pytest.mark.parametrize("skill", ["casual", "veteran", "expert"])
def test_routes_to_items_can_be_paid_again(zebes, skill):
    skill = builtin_skill(skill)
    loadout = Loadout("Morph,Bombs,SpeedBooster,Ice", missiles=15, supers=5, energy_tanks=3)
    items = reach(zebes, loadout, skill=skill).items[::6]
    assert items
    for item in items:
        way = route(zebes, loadout, item, skill=skill)
        assert replay(zebes, loadout, way, skill=skill)[0] == item.room


def test_with_nothing_only_the_morph_ball_is_reached(zebes):
    assert reach(zebes, Loadout()).items == ((38, 4),)
    assert route(zebes, Loadout(), "Missile").opened_by == ("Morph",)


@pytest.mark.parametrize("boss", BOSSES)
def test_every_boss_can_be_defeated(zebes, boss):
    kill = defeat(zebes, EVERYTHING, boss.lower(), skill=NOTABLES)
    strats = (s for s in zebes.room(kill.room).strats if s.name == kill.strat)
    assert any(f"f_Defeated{boss.replace(' ', '')}" in strat.sets_flags for strat in strats)


def test_a_lost_fight_says_what_is_lacking_in_numbers(zebes):
    lost = defeat(zebes, Loadout("Morph,Gravity", missiles=10, energy_tanks=9), "Phantoon")
    needed = int(lost.lacking[0].split()[0])
    assert lost.lacking == (f"{needed} Missile to kill Phantoon (has 10)",)
    for missiles, met in ((needed - 1, False), (needed, True)):
        loadout = Loadout("Morph,Gravity", missiles=missiles, energy_tanks=9)
        assert bool(defeat(zebes, loadout, "Phantoon")) == met


def test_ridley_is_priced_by_his_room_and_the_scenario_is_named(zebes):
    kill = defeat(zebes, Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4), "Ridley")
    assert (kill.strat, str(kill.cost)) == ("Heat Proof Ridley", "costs 30 Super")
    assert "room's strats" in kill.pricing
    assert "410 energy" in kill.pricing


@pytest.mark.parametrize("boss", sorted(set(BOSSES) - {"Ceres Ridley"}))
def test_a_defeat_with_nothing_says_what_an_ordinary_strat_lacks(zebes, boss):
    lacking = defeat(zebes, Loadout(), boss).lacking
    assert lacking
    assert not any(each.startswith("notable") for each in lacking)


def test_a_boss_that_she_cannot_get_back_from_opens_nothing_elsewhere(zebes):
    others = "f_DefeatedPhantoon,f_DefeatedDraygon,f_DefeatedRidley"
    counts = {"missiles": 100, "supers": 30, "power_bombs": 30, "energy_tanks": 10}
    held = Loadout("Morph,Charge,Varia,Plasma,Wave", flags=others, **counts)
    options = {"skill": "regular", "explain": False}
    assert route(zebes, held, "Kraid", **options)
    assert not route(zebes, held, "Mother Brain", and_back=True, **options)


@pytest.mark.parametrize("skill", ["casual", "regular", "veteran", "expert"])
def test_the_unmodified_game_has_a_playthrough(zebes, skill):
    answer = playthrough(zebes, Placement("vanilla"), skill=skill)
    assert replay(zebes, Loadout(), answer, skill=builtin_skill(skill)) == (8, 6)


@pytest.mark.parametrize("skill", ["casual", "veteran"])
def test_the_rooms_that_the_escape_closes_are_reached(zebes, skill):
    rooms = reach(zebes, PLENTY, skill=skill).rooms
    assert {room.area for room in zebes.rooms if room.id not in rooms} == {"Ceres Station"}
    assert route(zebes, PLENTY, "Rinka Shaft", skill=skill)


def test_she_refills_between_zebetites_to_spare_her_supers_for_mother_brain(zebes):
    items = "Bombs,Grapple,Gravity,HiJump,Morph,SpaceJump,SpeedBooster"
    held = Loadout(items, missiles=90, supers=60, power_bombs=20, energy_tanks=8, reserve_tanks=3)
    way = route(zebes, held, "f_DefeatedMotherBrain", skill="regular", explain=False)
    assert replay(zebes, held, way, skill=builtin_skill("regular")) == (238, 4)


def test_the_first_items_of_the_game_are_safe(zebes):
    tracker = Tracker(zebes, skill="casual")
    assert (tracker.items, tracker.safe) == (((38, 4),), ((38, 4),))
    assert tracker.collect("Morph").safe == ((38, 4), (40, 2))
    assert {(38, 4), (19, 2)} <= {*tracker.collect("Missile").safe}
    # The way back, at the Pit Room's left door, opens only with Morph and a Missile.
    no_missile = Placement({**zebes.contents, (40, 2): "Super", (41, 4): "Super"}).apply(zebes)
    assert reach(no_missile, Loadout(), skill="casual").safe == ()


def test_a_tracker_that_looks_ahead_equals_a_fresh_reach(zebes):
    held = Loadout("Morph,Bombs", missiles=5, supers=5, power_bombs=5, energy_tanks=1)
    tracker = Tracker(zebes, held, skill="regular")
    for item in ("Missile", "Super", "ETank", "Missile", "PowerBomb", "ETank", "ETank", "Varia"):
        assert tracker.collect(item) == reach(zebes, tracker.loadout, skill="regular")


def test_a_seed_of_our_own_replays(zebes):
    made = place(zebes, seed=1, skill="regular")
    seed = made.placement.apply(zebes)
    assert sorted(seed.contents.values()) == sorted(zebes.contents.values())
    assert replay(seed, Loadout(), made.playthrough, skill=builtin_skill("regular")) == (8, 6)


def cases(reference, name):
    lines = (reference / "boss" / name).read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def test_the_seed_cases_agree_and_their_routes_replay(zebes, reference):
    for case in cases(reference, "seed-cases.jsonl"):
        skill = attrs.evolve(builtin_skill(case["skill"]), notables=case["notables"])
        placement = parse_placement(case["playthrough"])
        answer = playthrough(zebes, placement, skill=skill, explain=False)
        if case["id"] == "varia-108":
            # She must pass the Pit Room, whose left door wants a Missile, and none lies beyond it.
            assert (answer.verdict, answer.stranded) == ("undecided", (40, 2))
            placement = attrs.evolve(placement, doors={**placement.doors, "12:1": "blue"})
            answer = playthrough(zebes, placement, skill=skill, explain=False)
        assert answer.verdict == case["expect"], case["id"]
        if answer:
            seed = placement.apply(zebes)
            assert replay(seed, seed.starts_with, answer, skill=skill) == (8, 6)


def test_a_playthrough_does_not_depend_on_what_was_asked_before(zebes, reference):
    # No other test has this skill, so nothing is compiled for it yet.
    skill = attrs.evolve(builtin_skill("veteran"), notables="all", farm_time_limit=91)
    seeds = [c["playthrough"] for c in cases(reference, "seed-cases.jsonl") if c["expect"] == "met"]
    answers = [
        playthrough(zebes, parse_placement(seed), skill=skill) for seed in [*seeds[:6], *seeds[:6]]
    ]
    assert answers[:6] == answers[6:]


def test_shuffled_seeds_that_the_sweep_wins_have_routes_that_replay(zebes, reference):
    # A shuffle is harder than a fill: keys lie in traps, and tanks and packs are out of the way.
    chance, skill = Rng(1), attrs.evolve(builtin_skill("veteran"), notables="all")
    winnable = [case for case in cases(reference, "seed-cases.jsonl") if case["expect"] == "met"]
    verdicts = []
    for case in winnable[:8]:
        written = case["playthrough"]
        places = list(written["items"])[3:]
        items = chance.sample([written["items"][at] for at in places], len(places))
        written["items"].update(zip(places, items, strict=True))
        placement = parse_placement(written)
        seed = placement.apply(zebes)
        answer = playthrough(zebes, placement, skill=skill, explain=False)
        verdicts.append(answer.verdict)
        if answer:
            assert replay(seed, seed.starts_with, answer, skill=skill) == (8, 6)
    assert "undecided" not in verdicts
    assert verdicts.count("met") >= 5


def test_the_small_worlds_agree(zebes, reference):
    for case in cases(reference, "small-worlds.jsonl"):
        doors, request = parse_connections({"connections": case["connections"]}), case["request"]
        world = World(zebes.data, map(parse_room, case["rooms"]), doors)
        skill = parse_skill(s) if isinstance(s := request.get("skill"), dict) else s
        way = route(world, parse_loadout(request["loadout"]), request["route"]["to"], skill=skill)
        assert way.verdict == case["expect"], case["id"]
