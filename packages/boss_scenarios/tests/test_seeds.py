"""Placements, playthroughs, the fill and the tracker, on small worlds."""

import gc
import json
import pickle
import shutil
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest
from route_checks import replay
from two_rooms import DATA, ITEM, SPIKES, pair, strat

from boss_scenarios import (
    Loadout,
    Placement,
    Tracker,
    World,
    load_placement,
    load_world,
    parse_placement,
    parse_room,
    place,
    playthrough,
    reach,
)
from gamerules import GameRulesError, LimitError

OUTPOST = Path(__file__).resolve().parents[3] / "examples" / "outpost"
SAMPLE = Path(__file__).with_name("samples") / "placement-v1.json"
NEAR = (1, 3)


@pytest.fixture(scope="module")
def outpost():
    return load_world(OUTPOST)


def play(world, near, to=ITEM, **more):
    """Play two rooms with an item in the first, and check the route if there is one."""
    placement = Placement({NEAR: near, ITEM: "Nothing"}, **more)
    answer = playthrough(world, placement, to=to)
    if answer:
        replay(placement.apply(world), placement.loadout, answer)
    return answer


def detour(*beyond, **options):
    return pair([strat(2, 3), strat(3, 2)], beyond, **options)


def test_a_stored_placement_opens_and_is_written_back(outpost):
    placement = load_placement(SAMPLE)
    assert placement.apply(outpost).contents == {
        (1, 2): "Missile",
        (1, 3): "Morph",
        (2, 3): "ETank",
        (3, 2): "Varia",
    }
    assert parse_placement(json.dumps(placement.to_json())) == placement
    answer = playthrough(outpost, placement)
    assert [each.item for each in answer.pickups] == ["Missile", "ETank"]
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_a_pack_comes_full_a_tank_fills_and_a_reserve_comes_empty():
    world = pair(
        [strat(2, 3, SPIKES), strat(3, 2)], [strat(1, 3, {"or": ["Super", "ETank", "ReserveTank"]})]
    )
    left = {item: str(play(world, item).left) for item in ("Super", "ETank", "ReserveTank")}
    assert left == {
        "Super": "39 energy, 5 Super",
        "ETank": "199 energy",
        "ReserveTank": "39 energy",
    }


@pytest.mark.parametrize("closed_by", [{"not": "Morph"}, {"itemNotCollectedAtNode": 3}])
def test_a_pickup_that_closes_a_way_is_put_off(closed_by):
    lever = strat(2, 4, closed_by, setsFlags=["f_Lever"])
    world = pair([strat(2, 3), strat(3, 2), lever, strat(4, 2)], [strat(1, 3, "Morph", "f_Lever")])
    steps = play(world, "Morph").steps
    assert [step.flags or step.item for step in steps if step.flags or hasattr(step, "item")] == [
        ("f_Lever",),
        "Morph",
    ]


def test_a_trip_with_no_way_back_is_fine_if_the_goal_is_beyond_it():
    out = strat(3, 2, "Morph", exitCondition={"leaveNormally": {}})
    assert play(pair([strat(2, 3), out], [strat(1, 3, "Morph")]), "Morph").verdict == "met"


def test_she_comes_back_to_a_trap_once_she_has_what_gets_her_out():
    pit = [strat(2, 3), strat(3, 2, "HiJump")]
    world = pair(pit, [strat(1, 4), strat(4, 3), strat(3, 1), strat(1, 2, "Morph")])
    placement = Placement({NEAR: "Morph", ITEM: "HiJump"})
    answer = playthrough(world, placement, to=(2, 2))
    assert [each.item for each in answer.pickups] == ["HiJump", "Morph"]
    assert replay(placement.apply(world), Loadout(), answer) == (2, 2)


def test_a_key_in_a_trap_is_undecided_and_the_answer_says_where_she_is_stranded():
    answer = play(pair([strat(2, 3), strat(3, 2, "HiJump")], [strat(1, 3, "Morph")]), "Morph")
    assert (answer.verdict, answer.stranded, answer.lacking) == ("undecided", NEAR, ("HiJump",))
    assert answer.spheres == ((NEAR,), (ITEM,))
    assert not answer.steps


def test_a_no_says_where_she_is_stuck_and_what_would_free_her():
    world = pair([strat(2, 3, "Morph"), strat(3, 2)], [strat(1, 3, "Morph")])
    answer = play(world, "Morph")
    assert (answer.verdict, answer.missed, answer.lacking) == ("not_met", (NEAR, ITEM), ("Morph",))
    assert "Morph, which lies at Room 1: Item (1:3), would let her finish." in str(answer)


def test_the_sweep_goes_on_from_a_node_that_yields_a_flag():
    world = pair([strat(2, 3, "f_Lever")], [], right={"yields": ["f_Lever"]})
    assert playthrough(world, Placement("vanilla"), to=NEAR).spheres == ((NEAR,),)


def test_an_item_is_collected_from_afar_where_she_stands():
    [pickup] = play(pair([strat(2, 2, collectsItems=[3])], [strat(1, 3, "Morph")]), "Morph").pickups
    assert (pickup.link, pickup.node) == ((2, 2), NEAR)


@pytest.mark.parametrize(
    ("colour", "key"), [("green", "Super"), ("ice", "Ice"), ("PLASMA", "Plasma")]
)
def test_a_door_colour_replaces_the_doors_own_colour_and_locks(colour, key):
    sealed = {"nodeSubType": "yellow", "locks": [{"unlockStrats": []}]}
    world, doors = detour(strat(1, 3), right=sealed), {"1:2": colour}
    assert play(world, key, doors=doors)
    assert key in play(world, "Morph", doors=doors).lacking[0]


def test_a_spoiler_log_and_an_address_name_locations():
    world = pair([], [], item={"nodeAddress": "0x786DE"})
    text = "\ufeff# Seed 1\r\n-----\r\nCrateria:\r\n  0x0786de : x-ray scope\r\n2:3: Reserve\r\n"
    assert parse_placement(text).apply(world).contents == {NEAR: "XRayScope", ITEM: "ReserveTank"}


def test_a_whole_log_gives_its_locations_and_says_what_it_leaves_out(outpost):
    locations = "Locations:\n\n- 1:2: Morph Ball\nKraid: Kraid\n"
    log = f"Seed: 7\nDoor Colors: On\n\n{locations}\nPlaythrough:\n1: {{\n  1:2: Morph Ball\n}}\n"
    with pytest.warns(UserWarning, match="first 3 lines are not applied"):
        assert parse_placement(log).items == {"1:2": "Morph Ball"}
    assert parse_placement("Seed: 7\n1:2: Morph").items == {"1:2": "Morph"}


@pytest.mark.parametrize(
    ("beyond", "missiles", "safe"),
    [("Missile", 0, True), ("Super", 0, False), ("Missile", 5, False)],
)
def test_her_first_pack_of_ammo_counts_on_the_way_back(beyond, missiles, safe):
    # With 5 Missiles she may have taken that pack already, so it does not count again.
    toll = {"ammo": {"type": "Missile", "count": missiles + 5}}
    world = pair([strat(2, 3), strat(3, 4), strat(4, 2, toll)], [])
    [first, second] = world.rooms
    nodes = (attrs.evolve(n, node_type="item") if n.id == 4 else n for n in first.nodes)
    world = attrs.evolve(world, rooms=[attrs.evolve(first, nodes=tuple(nodes)), second])
    seed = Placement({NEAR: "Morph", (1, 4): beyond, ITEM: "Nothing"}).apply(world)
    assert (NEAR in reach(seed, Loadout(missiles=missiles)).safe) == safe


def test_locations_that_are_left_out_are_empty_with_one_warning(outpost):
    answer = playthrough(outpost, Placement({"1:2": "Morph"}))
    assert answer.warnings == (
        "the placement leaves out Cellar: Tunnel (1:3) and 3 more: taken as empty",
    )


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (
            {"items": {"Celar": "Morph"}},
            'items.Celar: unknown location "Celar"; did you mean "Cellar"',
        ),
        ({"items": {"1:2": "Morf"}}, 'items.1:2: unknown item "Morf"; did you mean "Morph"'),
        ({"items": {"1:2": "Morph", "Cellar:Shelf": "Varia"}}, 'given twice, first as "1:2"'),
        ("1:2: Morph\n1:2: Varia", "line 2: the location"),
        ("1:2: Morph\nVaria", 'line 2: expected "Location: Item"'),
        ("", "no .Location: Item. line"),
        ({"items": {"Cellar": "Morph"}}, "could be 1:2 or 1:3"),
        ({"items": {"1:1": "Morph"}}, "is not an item"),
        ({"doors": {"1:2": "red"}}, "is not a door"),
        ({"doors": {"1:1": "gren"}}, 'did you mean "green"'),
        ({"flags": ["f_DefeatedGard"]}, "flags: unknown flag"),
        ({"itmes": {}}, 'did you mean "items"'),
        ({"version": 2}, "newer release"),
        ({"items": {str(n): "Morph" for n in range(1001)}}, "limit of 1,000 locations"),
    ],
)
def test_a_bad_placement_is_refused_with_its_place_and_cause(outpost, written, message):
    with pytest.raises(GameRulesError, match=message):
        parse_placement(written).apply(outpost)


def test_place_gives_varied_seeds_that_hold_the_datas_items_and_replay(outpost):
    loadout = Loadout(techs="canHeatRun")
    given = Placement({"1:4": "Varia"}, loadout=loadout)
    made = [place(outpost, given, seed=seed) for seed in range(12)]
    assert len({each.placement for each in made}) >= 3
    assert place(outpost, given, seed=3) == made[3]
    for each in made:
        assert each.placement.items["1:4"] == "Varia"
        assert sorted(each.placement.items.values()) == sorted(outpost.contents.values())
        replay(each.placement.apply(outpost), loadout, playthrough(outpost, each.placement))


def test_place_says_when_no_placement_can_be_finished(outpost):
    with pytest.raises(GameRulesError, match="no placement can be finished") as refusal:
        place(outpost, Placement({"3:2": "Varia"}), seed=1)
    assert not isinstance(refusal.value, LimitError)
    with pytest.raises(GameRulesError, match="gets to no location"):
        place(outpost, Placement(doors={"8:1": "green"}), seed=1)


def test_a_no_says_what_keeps_her_from_a_key_item_in_a_room_that_she_gets_into():
    world = pair([strat(2, 3, "HiJump"), strat(3, 2)], [strat(1, 3, "Morph")])
    answer = play(world, "Morph")
    assert [(stop.toward, stop.lacking) for stop in answer.stops] == [
        ("Morph", ("HiJump",)),
        ("Room 2: Item (2:3)", ("Morph",)),
    ]
    assert answer.lacking == ("Morph",)


def vault(shelves, *keys):
    """Return a room with some open shelves, and every other upgrade behind a gate."""
    upgrades = sorted(DATA.items)
    nodes = [{"id": 0, "name": "Floor", "nodeType": "junction"}]
    strats = []
    for n, item in enumerate(upgrades, start=1):
        nodes.append({"id": n, "name": f"Shelf {n}", "nodeType": "item", "nodeItem": item})
        strats += [strat(0, n, *(keys if n > shelves else ())), strat(n, 0)]
    room = parse_room({"id": 1, "name": "Vault", "nodes": nodes, "strats": strats})
    return World(DATA, [room], [], start=(1, 0)), (1, len(upgrades))


@pytest.mark.parametrize("seed", range(5))
def test_place_finds_keys_that_open_a_way_only_together(seed):
    world, last = vault(3, "Morph", "Gravity", "Ice")
    items = place(world, seed=seed, to=last).placement.items
    assert {items["1:1"], items["1:2"], items["1:3"]} == {"Morph", "Gravity", "Ice"}


def test_place_says_how_far_she_gets_if_the_keys_do_not_fit():
    world, last = vault(2, "Morph", "Gravity", "Ice")
    with pytest.raises(LimitError, match="no items led her to more than 2 of the locations"):
        place(world, seed=1, to=last)


def test_seeds_with_other_doors_leave_nothing_for_the_collector(outpost):
    def play_with(colour):
        playthrough(outpost, Placement("vanilla", doors={"8:1": colour}), skill="regular")

    def moves():
        return sum(type(each).__name__ == "Move" for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        for colour in ("blue", "red", "green", "yellow", "ice", "wave"):
            play_with(colour)
        before = moves()
        gc.collect()
        assert moves() == before > 0
    finally:
        gc.enable()


def test_a_tech_counts_though_an_earlier_question_lacked_it():
    world = pair([], [strat(1, 3, "canMockball")])
    loadouts = [Loadout("Morph"), Loadout("Morph", techs="canMockball"), Loadout("Morph")]
    assert [ITEM in reach(world, each).items for each in loadouts] == [False, True, False]


def test_a_tracker_marks_what_is_safe_and_a_refusal_changes_nothing(outpost):
    tracker = Tracker(outpost)
    tracker.collect("Morphing Ball")
    assert (tracker.items, tracker.safe) == (((1, 2), (1, 3), (1, 4)), ((1, 2), (1, 3)))
    with pytest.raises(GameRulesError, match='did you mean "Missile"'):
        tracker.collect("Misile")
    assert tracker.undo() == reach(outpost, Loadout())
    with pytest.raises(GameRulesError, match="nothing to undo"):
        tracker.undo()


def test_the_commands_make_a_seed_prove_it_and_draw_it(cli, tmp_path):
    seed, picture, game = tmp_path / "seed.json", tmp_path / "seed.svg", ["--data", OUTPOST]
    assert cli("place", "--seed", 1, "-o", seed, "--techs", "canHeatRun", *game)[0] == 0
    status, output, _ = cli("playthrough", seed, "--steps", "--svg", picture, *game)
    assert (status, "can be finished" in output, "Missile Fight" in output) == (0, True, True)
    assert "Sphere 1" in [each.text for each in ElementTree.parse(picture).findall(".//{*}text")]
    assert json.loads(cli("reach", "--placement", SAMPLE, "--json", *game)[1])["safe"] == [
        [1, 2],
        [2, 3],
    ]
    assert cli("place", "--placement", seed, "-o", seed, *game)[0] == 2
    assert cli("place", "-o", tmp_path / "seed.csv", *game)[0] == 2


@pytest.mark.parametrize("file", ["items.json", "region/Cellar.json", "connection/doors.json"])
def test_place_never_writes_over_the_data_that_it_reads(cli, tmp_path, file):
    game = shutil.copytree(OUTPOST, tmp_path / "game")
    assert cli("place", "--data", game, "--techs", "canHeatRun", "-o", game / file)[0] == 2
    assert (game / file).read_bytes() == (OUTPOST / file).read_bytes()


def test_batch_places_proves_and_routes_a_seed(cli):
    def ask(request):
        line = json.dumps(request | {"skill": "regular"})
        return json.loads(cli("batch", "--data", OUTPOST, stdin=line)[1])

    placement = ask({"place": {"seed": 5, "items": {"1:2": "Morph"}}})["placement"]
    answer = ask({"playthrough": placement})
    pickup = next(step for step in answer["steps"] if "item" in step)
    assert (answer["verdict"], answer["spheres"][0], pickup["link"]) == ("met", [[1, 2]], [2, 2])
    assert ask({"playthrough": placement, "to": "Morph"})["steps"][-1]["link"][1] == 2
    way = ask({"route": {"to": placement["items"]["1:2"]}, "placement": placement})
    assert way["steps"][-1]["link"] == [1, 2]
    assert "state" in ask({"playthrough": placement, "state": {"energy": 1}})["error"]
