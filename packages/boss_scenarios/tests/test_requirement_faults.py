"""Faulty requirements and definitions, undefined names, and limits."""

import contextlib
import json

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import Loadout, Numeric, Settings, Tech, builtin_data, evaluate, states_left
from gamerules import DocumentError, GameRulesError, LimitError
from gamerules.plumbing.text import printable

WALL = "Yellow Space Pirate (wall)"
DATA = attrs.evolve(
    builtin_data(),
    bosses_only=False,
    numerics=(
        Numeric("n_tries", {"add": ["n_slips", 1]}, maximum=10),
        Numeric("n_slips", 2, minimum=0),
    ),
)
NOTHING = Loadout()


def ammo(kind, count):
    return {"ammo": {"type": kind, "count": count}}


def judged(requires, loadout=NOTHING, data=DATA, **options):
    return evaluate(requires, loadout, data=data, **options)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"numerics": {"n_slips": -1}}, r"numerics\[1\].value: n_slips must be at least 0, not -1"),
        ({"numerics": {"n_slips": 10}}, "n_tries must be at most 10, not 11"),
        ({"numerics": {"n_slips": "n_tries"}}, "a cycle: n_tries -> n_slips -> n_tries"),
        ({"numerics": {"n_slips": {"add": [0] * 10_001}}}, "limit of 10,000 elements"),
        ({"helpers": {"a": "b", "b": {"or": ["c"]}, "c": "b"}}, "a cycle: b -> c -> b"),
        ({"techs": [Tech("a", tech_requires=[{"tech": "a"}])]}, "a cycle: a -> a"),
        (
            {"helpers": {"h_heatProof": {"heatFrames": 1}}},
            r"requires\[0\].heatFrames: a cycle: h_heat",
        ),
        (
            {"techs": [Tech("canHeatRun", tech_requires=[1])]},
            r"techs\[\d+\].techRequires\[0\]: exp",
        ),
        (
            {"techs": [Tech("canHeatRun", other_requires=[1])]},
            r"techs\[\d+\].otherRequires\[0\]: exp",
        ),
        (
            {"helpers": {"h0": "Morph"} | {f"h{n + 1}": [f"h{n}"] * 2 for n in range(60)}},
            "limit of 200,000 parts",
        ),
        ({"helpers": {f"h{n}": f"h{n + 1}" for n in range(900)}}, "limit of 64 levels"),
        ({"helpers": {f"h{n + 1}": f"h{n}" for n in range(900)}}, "limit of 100 levels"),
    ],
)
def test_faulty_definitions_are_refused(changes, message):
    with pytest.raises(DocumentError, match=message):
        judged([], data=DATA.with_changes(**changes))


def test_a_tech_may_ask_that_it_be_enabled_itself():
    data = DATA.with_changes(techs=[Tech("a", other_requires=[{"tech": "a"}])])
    assert judged("a", Loadout(techs="a"), data).verdict == "met"


@pytest.mark.parametrize(
    ("element", "warning"),
    [
        ("Morf", 'requires[0]: unknown name "Morf"; did you mean "Morph"?'),
        ({"tech": "Morph"}, 'requires[0].tech: unknown tech "Morph"'),
        ({"spikeHits": "n_trys"}, 'requires[0].spikeHits: unknown numeric "n_trys"; did you'),
        (
            {"enemyKill": {"enemies": [["Sova"]]}},
            "requires[0].enemyKill.enemies[0][0]: unknown enemy",
        ),
        (
            {"enemyKill": {"enemies": [[WALL]], "explicitWeapons": ["Beam"]}},
            'requires[0].enemyKill.explicitWeapons[0]: unknown weapon "Beam"',
        ),
        (
            {"enemyDamage": {"enemy": WALL, "type": "lazer", "hits": 0}},
            'requires[0].enemyDamage.type: unknown attack "lazer"; did you mean "laser"?',
        ),
    ],
)
def test_an_undefined_name_is_never_met_and_the_built_in_data_asks_for_more(element, warning):
    result = judged(element, Loadout("Morph,Charge"))
    assert result.verdict == "not_met"
    assert [each[: len(warning)] for each in result.warnings] == [warning]
    assert judged([]).warnings == ()
    with pytest.raises(GameRulesError, match="--data"):
        evaluate(element, NOTHING)


def test_an_implied_tech_that_the_data_lacks_is_a_warning():
    result = judged({"shinespark": {"frames": 1}}, data=attrs.evolve(DATA, techs=()))
    assert result.lacking == ('the undefined name "canShinespark"',)
    assert result.warnings[0].startswith('requires[0].shinespark: unknown name "canShinespark"')


def test_a_numeric_that_rests_on_an_undefined_one_is_never_met():
    data = DATA.with_changes(numerics={"n_slips": "n_gone"})
    assert judged({"spikeHits": "n_tries"}, data=data).lacking == (
        'a value for the numeric "n_tries"',
    )


def test_a_misspelt_key_is_a_warning_and_a_note_is_not():
    result = judged({"shinespark": {"frames": 9, "excesFrames": 9, "devNote": "", "note": ""}})
    assert result.warnings == (
        'requires[0].shinespark: unknown key "excesFrames"; did you mean "excessFrames"?',
    )


def test_any_spelling_that_loses_nothing_gives_the_same_answer():
    loadout = Loadout("Morph", missiles=20)
    typed = [" MORPH ", {"Ammo": {"Type": "missile", "COUNT": " 12"}}, {"thorn_hits": 2.0}]
    assert judged(typed, loadout) == judged(
        ["Morph", ammo("Missile", 12), {"thornHits": 2}], loadout
    )


def nested(wrap, core, depth):
    for _ in range(depth):
        core = wrap(core)
    return core


@pytest.mark.parametrize(
    ("requires", "message"),
    [
        (7, "requires: expected a list, got 7"),
        ([None], "requires[0]: expected a name or an object, got null"),
        ([{}], "requires[0]: an element must have exactly one key, not 0"),
        ([{"and": [], "or": []}], "requires[0]: an element must have exactly one key, not 2"),
        ({"or": "Morph"}, 'requires[0].or: expected a list, got "Morph"'),
        ({"not": ["Morph"]}, "requires[0].not: expected text, got a list"),
        ({"disableEquipment": 1}, "requires[0].disableEquipment: expected text, got 1"),
        ({"cycleFrames": []}, "requires[0].cycleFrames: expected a whole number, got a list"),
        ({"noBlueSuit": 1}, "requires[0].noBlueSuit: expected an object, got 1"),
        ({"ammo": {"type": "Super"}}, 'requires[0].ammo: the key "count" is missing'),
        ({"ammo": {"type": 1, "Type": 1}}, 'requires[0].ammo: the key "type" is given twice'),
        (ammo("Energy", 1), 'requires[0].ammo.type: unknown ammo "Energy"'),
        (ammo("Super", -1), "requires[0].ammo.count: a count must be at least 0, not -1"),
        (ammo("Super", 1.5), "requires[0].ammo.count: expected a whole number, got 1.5"),
        (ammo("Super", {"sub": []}), 'requires[0].ammo.count: unknown operation "sub"'),
        (ammo("Super", {"mul": [10**5] * 2}), "past the limit of 1,000,000,000 for a count"),
        (ammo("Super", 10**9 + 1), "ammo.count: 1000000001 is past the limit"),
        ({"ridleyKill": {"stuck": "left"}}, 'requires[0].ridleyKill.stuck: unknown corner "left"'),
        (["free"] * 10_001, "longer than the limit of 10,000 elements"),
        (nested(lambda e: {"and": [e]}, "free", 64), "nested past the limit of 64 levels"),
        (
            ammo("Super", nested(lambda n: {"add": [n]}, 1, 65)),
            "nested past the limit of 64 levels",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_requirement_is_refused_with_its_place(requires, message):
    with pytest.raises(DocumentError) as refusal:
        judged(requires)
    assert message in str(refusal.value)
    with pytest.raises(DocumentError) as same:
        states_left(requires, NOTHING, data=DATA)
    assert str(same.value) == str(refusal.value)


def test_requirements_at_the_limits_are_judged():
    assert judged(["free"] * 10_000).verdict == "met"
    assert judged(nested(lambda e: {"and": [e]}, "free", 63)).verdict == "met"
    assert judged({"cycleFrames": nested(lambda n: {"add": [n]}, 10**9, 64)}).verdict == "met"


def test_every_fault_is_reported_together():
    with pytest.raises(DocumentError) as refusal:
        judged([1, "Morph", {"or": [2]}])
    assert [fault.place for fault in refusal.value.faults] == ["requires[0]", "requires[2].or[0]"]


@pytest.mark.slow
def test_too_many_ways_give_the_first_that_works_or_a_refusal():
    loadout = Loadout(missiles=100_000, supers=100_000, power_bombs=100_000)
    kinds = ("Missile", "Super", "PowerBomb")
    choices = [{"or": [ammo(kind, 2**bit) for kind in kinds]} for bit in range(16)]
    result = judged(choices, loadout)
    assert (result.verdict, result.cost.missiles) == ("met", 2**16 - 1)
    assert "the first that works" in result.warnings[0]
    with pytest.raises(LimitError, match="more work than the limit"):
        judged([*choices, "never"], loadout)


def test_the_search_within_a_kill_is_limited():
    loadout = Loadout("Morph,Varia", missiles=100_000, supers=100_000, power_bombs=100_000)
    with pytest.raises(LimitError, match="limit of 600,000 steps"):
        states_left({"ridleyKill": {}}, loadout, settings=Settings(accuracy=0.001))


VALID = [
    {"obstaclesCleared": ["A"]},
    {"doorUnlockedAtNode": 1},
    {"resetRoom": {"nodes": [1, 2]}},
    {"autoReserveTrigger": {"maxReserveEnergy": 9, "implicitHeatFrames": "no"}},
    {"or": ["Morph", {"not": "Ice"}, {"tech": "canHeatRun"}, {"and": [{"refill": ["Energy"]}]}]},
    ammo("Missile", {"add": ["n_tries", {"mul": [1, 2]}]}),
    {"resourceAtMost": [{"type": "Energy", "count": 5}]},
    {"partialRefill": {"type": "Energy", "limit": 5}},
    {"enemyDamage": {"enemy": WALL, "type": "laser", "hits": 1}},
    {"shinespark": {"frames": 3, "excessFrames": 1}},
    {"lavaFramesWithEnergyDrops": {"frames": 3, "drops": [{"enemy": WALL, "count": 1}]}},
    {"ridleyKill": {"powerBombs": False, "gMode": True, "stuck": "top"}},
    {
        "enemyKill": {
            "enemies": [[WALL, "Botwoon 1"]],
            "explicitWeapons": ["Missile"],
            "excludedWeapons": ["Super"],
            "farmableAmmo": ["Missile"],
        }
    },
]
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def damaged(draw, value):
    """Return a value with one part, at any depth, removed or replaced."""
    if not isinstance(value, dict | list | tuple) or not value or draw(st.integers(0, 7)) == 7:
        return draw(junk)
    copy = dict(value) if isinstance(value, dict) else list(value)
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 7)) == 7:
        del copy[key]
    else:
        copy[key] = damaged(draw, copy[key])
    return copy


@examples(150)
@given(st.sampled_from(VALID[::-1]), st.data())
def test_a_damaged_requirement_gets_a_verdict_or_our_error(valid, data):
    requires = damaged(data.draw, [valid])
    with contextlib.suppress(GameRulesError):
        result = judged(requires, Loadout(missiles=60, energy_tanks=5))
        assert (result.left is not None) == (
            json.loads(json.dumps(result.to_json()))["verdict"] == "met"
        )
        assert str(result) == printable(str(result))
