"""Reserves, suits, and the helpers and overrides that damage follows."""

from pathlib import Path

import attrs
import pytest

from boss_scenarios import (
    Loadout,
    Numeric,
    Settings,
    best_plan,
    builtin_data,
    evaluate,
    load_overrides,
    parse_overrides,
)
from gamerules import DocumentError

NONE, MANAGE = "", "canManageReserves"
PAUSE = "canManageReserves,canPauseAbuse,canUseIFrames,canCarefulJump"
PROGRESSIVE = Settings(suits="progressive")


def hit(enemy, attack, hits=1):
    return {"enemyDamage": {"enemy": enemy, "type": attack, "hits": hits}}


def spark(frames, excess=0):
    return {"shinespark": {"frames": frames, "excessFrames": excess}}


RIDLEY, RAINBOW = hit("Ridley", "contact"), hit("Mother Brain 2", "rainbow")


@pytest.mark.parametrize(
    ("requires", "techs", "tanks", "start", "left"),
    [
        ([], NONE, 0, (99, 400), (99, 99)),
        ([], NONE, 1, (199, 400), (199, 199)),
        ([], MANAGE, 0, (99, 400), (99, 400)),
        ({"refill": ["Energy"]}, NONE, 0, (1, 0), (99, 99)),
        ({"acidFrames": 132}, NONE, 0, (99, 400), None),
        ({"acidFrames": 132}, MANAGE, 0, (99, 400), (1, 300)),
        # Ridley's contact takes 160, which is more than she can hold with no tank.
        (RIDLEY, NONE, 0, (99, 100), None),
        (RIDLEY, MANAGE, 0, (99, 100), (1, 0)),
        (RIDLEY, MANAGE, 0, (99, 1), (1, 0)),
        (RIDLEY, MANAGE, 0, (99, 0), None),
        (RIDLEY, PAUSE, 0, (99, 100), (1, 38)),
        (RIDLEY, PAUSE, 0, (99, 1), (1, 0)),
        (hit("Ridley", "contact", 2), MANAGE, 0, (99, 400), None),
        (hit("Ridley", "contact", 2), PAUSE, 0, (99, 400), (1, 178)),
        (hit("Ridley", "contact", 4), PAUSE, 0, (99, 400), (1, 0)),
        (hit("Ridley", "contact", 5), PAUSE, 0, (99, 400), None),
        # With a tank she can refill beforehand, wasting what does not fit.
        (RIDLEY, NONE, 1, (150, 100), (39, 0)),
        (RIDLEY, NONE, 1, (161, 100), (1, 100)),
        (RIDLEY, MANAGE, 1, (150, 100), (1, 89)),
        (hit("Ridley", "contact", 2), NONE, 1, (199, 199), (39, 0)),
        (hit("Ridley", "contact", 2), NONE, 1, (199, 100), None),
        (RAINBOW, PAUSE, 0, (99, 400), None),
        (RAINBOW, PAUSE, 2, (299, 400), (1, 98)),
        (spark(70), NONE, 0, (99, 400), (29, 99)),
        (spark(73), NONE, 0, (99, 400), None),
        (spark(73), PAUSE, 0, (99, 400), (29, 397)),
        (spark(90, 17), MANAGE, 0, (99, 400), (29, 397)),
        (spark(73), MANAGE, 0, (99, 2), None),
        (spark(50), NONE, 0, (40, 90), (49, 0)),
        (spark(120), MANAGE, 0, (99, 400), (29, 350)),
        (spark(121), MANAGE, 0, (99, 400), None),
        (spark(121), PAUSE, 0, (99, 400), (29, 349)),
        (spark(200), MANAGE, 1, (199, 400), (29, 370)),
    ],
)
def test_what_the_reserves_can_pay(requires, techs, tanks, start, left):
    loadout = Loadout(techs=f"canShinespark,{techs}", energy_tanks=tanks, reserve_tanks=4)
    state = loadout.state(energy=start[0], reserve_energy=start[1])
    end = evaluate(requires, loadout, state=state).left
    assert (end and (end.energy, end.reserve_energy)) == left


def test_a_hit_that_only_the_reserves_could_pay_names_the_tech():
    assert evaluate(RIDLEY, Loadout(reserve_tanks=1)).lacking == (
        "161 RegularEnergy for 1 contact from Ridley (has 99) or canManageReserves",
    )


def energy(requires, items, helpers=None, **options):
    data = builtin_data().with_changes(helpers=helpers or {})
    loadout = Loadout(items, techs="canHeatRun,canShinespark", energy_tanks=14)
    return evaluate(requires, loadout, data=data, **options).cost.energy


@pytest.mark.parametrize(
    ("helper", "definition", "requires", "items", "cost"),
    [
        ("h_heatProof", "Varia", {"heatFrames": 2000}, "Gravity", 500),
        ("h_heatProof", "Morph", {"simpleHeatFrames": 2000}, "Morph", 0),
        ("h_heatProof", "free", {"suitlessHeatFrames": 40}, "", 10),
        ("h_lavaProof", "never", {"lavaFrames": 40}, "Gravity", 10),
        ("h_lavaProof", "Varia", {"gravitylessLavaFrames": 40}, "Varia", 0),
        ("h_fullEnemyDamageReduction", "never", {"spikeHits": 1}, "Gravity", 30),
        ("h_fullEnemyDamageReduction", "Morph", RIDLEY, "Morph", 40),
        ("h_partialEnemyDamageReduction", "never", {"acidFrames": 4}, "Varia", 6),
        ("h_partialEnemyDamageReduction", "never", RIDLEY, "Varia", 160),
        ("h_ShinesparksCostEnergy", "never", spark(5000), "", 0),
    ],
)
def test_damage_follows_the_helpers(helper, definition, requires, items, cost):
    assert energy(requires, items, {helper: definition}) == cost


def test_a_suit_that_does_not_affect_an_attack_meets_no_helper_for_it():
    assert [energy(RAINBOW, items) for items in ("Gravity", "Varia,Gravity")] == [600, 300]


def test_data_without_the_helpers_has_vanilla_suits():
    data = attrs.evolve(builtin_data(), helpers=builtin_data().helpers[:3])
    assert evaluate({"spikeHits": 1}, Loadout("Gravity"), data=data).cost.energy == 15


def test_a_helper_that_costs_something_protects_from_nothing():
    assert energy({"spikeHits": 1}, "Gravity", {"h_fullEnemyDamageReduction": RIDLEY}) == 30


def test_progressive_suits_each_halve_damage():
    dive = [{"heatFrames": 550}, {"lavaFrames": 366}, {"spikeHits": 3}, spark(14)]
    costs = [energy(dive, items, settings=PROGRESSIVE) for items in ("Gravity", "Varia,Gravity")]
    assert costs == [334, 45 + 14]


def test_a_fight_follows_the_helpers_too():
    one, both = (
        Loadout(f"Morph,Varia,{more}", supers=30, energy_tanks=9) for more in ("", "Gravity")
    )
    data = builtin_data().with_changes(helpers={"h_fullEnemyDamageReduction": "never"})
    assert best_plan("Ridley", both, data=data).energy == best_plan("Ridley", one).energy


def test_supers_on_mother_brain_follow_their_helper():
    data = builtin_data().with_changes(helpers={"h_SupersDoubleDamageMotherBrain": "Morph"})
    kill = {"enemyKill": {"enemies": [["Mother Brain 1"]]}}
    costs = [evaluate(kill, Loadout(items, supers=20), data=data).cost for items in ("", "Morph")]
    assert [cost.supers for cost in costs] == [10, 5]


DATA = attrs.evolve(builtin_data(), numerics=(Numeric("n_slips", 2, minimum=0),))


def test_a_file_overrides_helpers_and_numerics(tmp_path):
    path = tmp_path / "overrides.json"
    path.write_text(
        '{"helpers": {"H_HEATPROOF": "h_mine", "h_mine": ["Morph"]}, "Numerics": {"n_slips": "3"}}'
    )
    data = load_overrides(path).apply(DATA)
    requires = [{"heatFrames": 400}, {"thornHits": "n_slips"}]
    assert evaluate(requires, Loadout("Morph"), data=data).cost.energy == 48


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"helper": {}}, 'unknown key "helper"; did you mean "helpers"?'),
        ({"helpers": []}, "helpers: expected an object"),
        ({"helpers": {"h_heatPoof": []}}, 'did you mean "h_heatProof"?'),
        ({"helpers": {"h_heatProof": ["Varya"]}}, 'helpers.h_heatProof[0]: unknown name "Varya"'),
        ({"helpers": {"h_heatProof": [{}]}}, "helpers.h_heatProof[0]: an element must have"),
        ({"helpers": {"h_lavaProof": [RIDLEY]}}, "asks for more than items, techs and flags"),
        ({"numerics": {"n_slip": 1}}, 'did you mean "n_slips"?'),
        ({"numerics": {"n_slips": -1}}, "numerics.n_slips: n_slips must be at least 0, not -1"),
        ({"version": 2}, "version"),
    ],
)
def test_faulty_overrides_are_refused_with_their_place(overrides, message):
    with pytest.raises(DocumentError) as refusal:
        parse_overrides(overrides).apply(DATA)
    assert message in str(refusal.value)


def test_an_overrides_file_of_version_1_opens():
    overrides = load_overrides(Path(__file__).parent / "samples" / "overrides-v1.json")
    samus, data = Loadout("Gravity", techs="canHeatRun"), overrides.apply(builtin_data())
    assert evaluate({"heatFrames": 200}, samus, data=data).cost.energy == 50
