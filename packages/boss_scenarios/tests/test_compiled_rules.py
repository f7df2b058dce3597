"""A room's strats are judged by compiled rules, which must agree with `evaluate`."""

import pytest
import two_rooms
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import (
    Loadout,
    Place,
    Room,
    Settings,
    Skill,
    Strat,
    World,
    builtin_data,
    check_data,
    evaluate,
    evaluate_room,
    load_data,
    load_rooms,
    usable_strats,
)
from boss_scenarios.requirements.facts import SUITS
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.edges import paid
from boss_scenarios.routes.replay import Evaluator
from boss_scenarios.routes.trip import set_out

PIRATE = "Yellow Space Pirate (wall)"
DATA = builtin_data().with_changes(flags=["f_Lit"], helpers={"h_trick": [{"notable": "Dive"}]})
ITEMS = ["Gravity", "Varia", "SpeedBooster", "Morph", "Charge"]
TECHS = ["canDisableEquipment", "canHeatRun", "canShinespark", "canDash", "canManageReserves"]
LEAVES = [
    *("Morph", "Gravity", "f_Lit", "h_heatProof", "never", {"not": "Varia"}, {"not": "h_trick"}),
    *({"disableEquipment": item} for item in ITEMS[:3]),
    *({"heatFrames": 200}, {"spikeHits": 1}, {"lavaFrames": 90}, {"refill": ["Energy"]}),
    *({"ammo": {"type": kind, "count": 2}} for kind in ("Missile", "Super")),
    {"ammoDrain": {"type": "Missile", "count": 3}},
    {"resourceAvailable": [{"type": "Energy", "count": 120}]},
    {"resourceCapacity": [{"type": "Super", "count": 2}]},
    {"shinespark": {"frames": 80, "excessFrames": 20}},
    {"enemyDamage": {"enemy": "Ridley", "type": "contact", "hits": 1}},
    {"enemyKill": {"enemies": [[PIRATE]]}},
    {"enemyKill": {"enemies": [[PIRATE]], "farmableAmmo": ["Super"]}},
    *({"notable": "Dive"}, {"obstaclesCleared": ["A"]}, {"shineChargeFrames": 100}),
    {"canShineCharge": {"usedTiles": 33, "openEnd": 1}},
]
elements = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.dictionaries(
        st.sampled_from(["or", "and"]),
        st.lists(inner, min_size=1, max_size=3),
        min_size=1,
        max_size=1,
    ),
    max_leaves=6,
)
loadouts = st.builds(
    Loadout,
    st.sets(st.sampled_from(ITEMS)),
    techs=st.sets(st.sampled_from(TECHS)).map(set(TECHS).difference),
    flags=st.sampled_from([[], ["f_Lit"]]),
    missiles=st.sampled_from([10, 3, 0]),
    supers=st.sampled_from([4, 2, 0]),
    energy_tanks=st.integers(0, 2),
    reserve_tanks=st.integers(0, 2),
)


@examples(60)
@given(
    st.lists(st.lists(elements, max_size=4), min_size=1, max_size=5),
    loadouts,
    st.sampled_from([None, Skill(notables="all")]),
)
def test_a_room_agrees_with_its_requirements_one_by_one(requirements, loadout, skill):
    room = Room("Hall", tuple(Strat("Run", requires) for requires in requirements))
    options = {"data": DATA, "skill": skill}
    singly = [evaluate(requires, loadout, **options) for requires in requirements]
    assert [each.evaluation for each in evaluate_room(room, loadout, **options).strats] == singly
    met = [strat for strat, one in zip(room.strats, singly, strict=True) if one.verdict == "met"]
    assert list(usable_strats(room, loadout, **options)) == met


@pytest.fixture(scope="module")
def game(reference):
    folder = reference / "boss" / "whole-game"
    return folder, load_data(folder), load_rooms(folder)


@pytest.mark.slow
def test_the_whole_game_has_no_faults_but_one_repeated_id(game):
    folder, _, rooms = game
    assert sum(len(room.strats) for room in rooms) == 14_180
    report = check_data(folder)
    assert (report.errors, len(report.warnings)) == ((), 1)


@pytest.mark.slow
def test_with_no_items_and_no_techs_no_special_strat_is_met(game):
    _, data, rooms = game
    met = [strat for room in rooms for strat in usable_strats(room, Loadout(), data=data)]
    assert len(met) > 1_000
    for strat in met:
        assert strat.entrance_condition is None or strat.entrance_condition.kind == "comeInNormally"
        assert strat.bypasses_door_shell != "yes"
        assert not strat.starts_with_shine_charge
    [climb] = [room for room in rooms if room.name == "Climb"]
    reports = evaluate_room(climb, Loadout(techs="all"), data=data).strats
    blue = [each for each in reports if each.strat.name == "Come in Getting Blue Speed"]
    assert {each.evaluation.lacking for each in blue} == {("SpeedBooster",)}


@pytest.mark.slow
@pytest.mark.parametrize("skill", [None, Skill(notables="all", shinespark_tiles=16)])
def test_real_strats_agree_with_the_search_that_a_judge_gets(game, skill):
    _, data, rooms = game
    items = "Morph,Bombs,Gravity,SpeedBooster,HiJump,XRayScope"
    counts = {"missiles": 25, "supers": 6, "power_bombs": 5, "energy_tanks": 2, "reserve_tanks": 2}
    loadout, options = Loadout(items, techs="all", **counts), {"data": data, "skill": skill}
    for room in rooms[bool(skill) :: 10]:
        quick = evaluate_room(room, loadout, **options)
        assert quick == evaluate_room(
            room, loadout, judge_for=lambda *_: lambda *_: None, **options
        )
        met = tuple(each.strat for each in quick.strats if each.evaluation.verdict == "met")
        assert usable_strats(room, loadout, **options) == met


ON_A_ROUTE = [
    *(leaf for leaf in LEAVES if "h_trick" not in str(leaf)),
    *({kind: {}} for kind in ("gainFlashSuit", "useFlashSuit", "gainBlueSuit", "noBlueSuit")),
    *({"obstaclesNotCleared": ["A"]}, {"doorUnlockedAtNode": 2}, {"autoReserveTrigger": {}}),
]
route_elements = st.recursive(
    st.sampled_from(ON_A_ROUTE),
    lambda inner: st.builds(
        lambda k, parts: {k: parts}, st.sampled_from(["or", "and"]), st.lists(inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.mark.filterwarnings("ignore")
@examples(60)
@given(
    st.lists(route_elements, max_size=4), st.lists(loadouts, min_size=1, max_size=4), st.booleans()
)
def test_the_compiler_equals_the_cores_evaluator(requires, several, suited):
    # No public call runs one move both ways. The loadouts share the compiler's memory.
    go = two_rooms.strat(
        1, 4, *requires, flashSuitChecked=True, unlocksDoors=[{"types": ["ammo"], "nodeId": 2}]
    )
    world = World(DATA, [two_rooms.room(1, [go], heated=suited, right={"nodeSubType": "red"})], [])
    for loadout in several:
        start = set_out(world, loadout, Settings(), Skill(), None, Place(1, 1))
        facts, samus = start.facts | SUITS * suited, Samus(start.has, start.context)
        [move] = (m for m in start.rules.graph.moves(start.vertices[0]) if m.strat.name == "Go")
        edges = start.rules.ways(move, facts)[1]
        compiled = {(facts & e.keep | e.sets, has) for e in edges for has in paid(e, samus)}
        ends = Evaluator(start.rules).take(move, samus._replace(situation=facts))
        plain = {(end.situation, end.resources) for end in ends}
        assert all(any(f == g and a.covers(b) for f, a in plain) for g, b in compiled)
        assert all(
            any(f in (g, g | f & SUITS) and a.covers(b) for f, a in compiled) for g, b in plain
        )
