"""Judges, open kinds, numerics, what is lacking, faulty requirements and limits."""

import contextlib
import json
import pickle

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boss_scenarios import Loadout, Settings, Tech, builtin_data, evaluate, states_left
from boss_scenarios.model.dataset import Numeric
from gamerules import DocumentError, GameRulesError, LimitError
from gamerules.text import printable

NOTABLE, CLEARED = {"notable": "Trick"}, {"obstaclesCleared": ["A", "B"]}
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


OPEN = {
    "obstaclesCleared": ("A",),
    "obstaclesNotCleared": ("A", "B"),
    "doorUnlockedAtNode": 1,
    "itemCollectedAtNode": 2,
    "itemNotCollectedAtNode": 3,
    "resetRoom": {"nodes": (1, 2)},
    "notable": "Trick",
    "autoReserveTrigger": {
        "minReserveEnergy": 5,
        "maxReserveEnergy": 9,
        "implicitHeatFrames": "no",
    },
    "shineChargeFrames": 40,
    "canShineCharge": {"usedTiles": 12.5, "openEnd": 1},
    "getBlueSpeed": {"usedTiles": 20, "openEnd": 0, "steepUpTiles": 2},
    "speedBall": {"length": 25, "openEnd": 2},
    "gainFlashSuit": {},
    "useFlashSuit": {},
    "gainBlueSuit": {},
    "haveBlueSuit": {},
    "blueSuitShinecharge": {},
}


@pytest.mark.parametrize(("kind", "argument"), [*OPEN.items(), ("samusEaterFrames", 160)])
def test_an_open_kind_is_undecided_unless_a_judge_decides_it(kind, argument):
    result = judged({kind: argument})
    assert (result.verdict, result.undecided, result.left) == ("undecided", (kind,), None)
    assert bool(result.warnings) == (kind not in OPEN)
    asked = []
    assert judged({kind: argument}, judge=lambda *call: not asked.append(call)).verdict == "met"
    assert asked == [(kind, argument, NOTHING.state())]
    assert judged({kind: argument}, judge=lambda *_: False).verdict == "not_met"


def test_a_judge_gets_defaults_and_numerics_filled_in():
    asked = []
    requires = [{"autoReserveTrigger": {}}, {"shineChargeFrames": "n_tries"}]
    judged(requires, judge=lambda kind, argument, state: not asked.append(argument))
    assert asked == [
        {"minReserveEnergy": 1, "maxReserveEnergy": 400, "implicitHeatFrames": "yes"},
        3,
    ]


def test_a_judge_may_change_the_state_or_pass():
    def judge(kind, argument, state):
        if kind == "autoReserveTrigger":
            return attrs.evolve(state, energy=state.reserve_energy, reserve_energy=0)
        return None

    loadout, trigger = Loadout(energy_tanks=1, reserve_tanks=1), {"autoReserveTrigger": {}}
    assert judged([trigger, {"thornHits": 1}], loadout, judge=judge).left.energy == 84
    assert judged([trigger, NOTABLE], loadout, judge=judge).undecided == ("notable",)
    with pytest.raises(GameRulesError, match="holds only 99"):
        judged(trigger, Loadout(reserve_tanks=1), judge=judge)
    with pytest.raises(TypeError, match="a judge returns"):
        judged(trigger, judge=lambda *_: "yes")


def test_open_elements_are_never_guessed():
    dear = judged({"or": [NOTABLE, {"thornHits": 1}]})
    assert (dear.verdict, dear.cost.energy, dear.undecided) == ("met", 16, ())
    hopeless = judged([NOTABLE, "Morph"])
    assert (hopeless.verdict, hopeless.lacking, hopeless.undecided) == ("not_met", ("Morph",), ())
    assert hopeless.cost is None
    assert states_left(NOTABLE, NOTHING) == ()


@pytest.mark.parametrize(
    ("requires", "kinds"),
    [
        ([NOTABLE, CLEARED], ("notable", "obstaclesCleared")),
        ({"or": [CLEARED, NOTABLE]}, ("obstaclesCleared", "notable")),
        ([{"or": ["free", CLEARED]}, NOTABLE], ("notable",)),
        ({"or": [{"and": [CLEARED, "Morph"]}, "h_trick"]}, ("notable",)),
        ([{"or": [NOTABLE, {"spikeHits": 1}]}, {"spikeHits": 1}], ("notable",)),
    ],
)
def test_the_kinds_named_are_those_that_would_settle_it(requires, kinds):
    data = DATA.with_changes(helpers={"h_trick": [NOTABLE]})
    assert judged(requires, data=data).undecided == kinds


def test_an_undecided_result_in_words_and_as_json():
    result = judged([{"or": ["Morph", CLEARED]}, {"thornHits": 1}])
    assert str(result) == "undecided: rests on obstaclesCleared; at best it costs 16 energy"
    assert json.loads(json.dumps(result.to_json())) == {
        "verdict": "undecided",
        "left": None,
        "left_at_best": NOTHING.state(energy=83).to_json(),
        "cost": {"energy": 16, "ammo": {}},
        "lacking": ['Morph or obstaclesCleared "A"/"B"'],
        "undecided": ["obstaclesCleared"],
        "unmodelled": [],
        "warnings": [],
    }
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(TypeError, match="verdict"):
        bool(result)


def test_a_route_is_priced_from_what_each_step_leaves():
    loadout = Loadout(missiles=10, energy_tanks=1)
    first = judged([ammo("Missile", 7), {"spikeHits": 2}], loadout)
    second = judged([{"refill": ["Energy"]}, ammo("Missile", 3)], loadout, state=first.left)
    assert str(first) == "met: costs 120 energy, 7 Missile"
    assert str(second) == "met: costs 3 Missile and gains 120 energy"
    assert str(judged([], loadout, state=second.left)) == "met: costs nothing"
    assert str(judged(ammo("Missile", 1), loadout, state=second.left)) == (
        "not met: lacks 1 Missile (has 0)"
    )


def resource(kind, name, count):
    return {kind: [{"type": name, "count": count}]}


@pytest.mark.parametrize(
    ("requires", "lacking"),
    [
        (["Morph", "Missile", "Ice", "Morph"], ["Morph", "Ice"]),
        ({"or": ["Ice", "never", {"and": ["Wave", "Bombs"]}]}, ["Ice or (Wave and Bombs)"]),
        ({"or": ["Ice", {"and": ["Wave", "Ice"]}]}, ["Ice"]),
        ("h_outer", ["h_outer [Bombs and (Varia or Gravity) and h_off [the impossible]]"]),
        ({"not": "Missile"}, ["not Missile"]),
        ([ammo("Missile", 3), ammo("Missile", 4)], ["4 Missile (has 2)"]),
        ({"acidFrames": 200}, ["301 energy for 200 acidFrames (has 199)"]),
        ({"suitlessHeatFrames": 4}, ["canHeatRun"]),
        (
            {"enemyDamage": {"enemy": WALL, "type": "laser", "hits": 1}},
            [f"201 energy for 1 laser from {WALL} (has 199)"],
        ),
        (
            {"shinespark": {"frames": 90, "excessFrames": 5}},
            ["canShinespark", "114 RegularEnergy for a shinespark of 90 frames (has 99)"],
        ),
        (resource("resourceAvailable", "Missile", 6), ["6 Missile in hand (has 5)"]),
        (resource("resourceCapacity", "Super", 1), ["Super capacity of 1 (has 0)"]),
        (resource("resourceMaxCapacity", "Missile", 4), ["Missile capacity of at most 4 (has 5)"]),
        (resource("resourceConsumed", "Energy", 199), ["200 Energy to spend 199 (has 199)"]),
        (
            [ammo("Missile", 2), resource("resourceMissingAtMost", "Missile", 1)],
            ["Missile within 1 of full (has 3)"],
        ),
        ({"enemyKill": {"enemies": [[WALL], [WALL]]}}, [f"the ammo to kill 2 {WALL}"]),
        (
            {"enemyKill": {"enemies": [[WALL]], "explicitWeapons": ["Super", "Ice", "Charge"]}},
            [f"a weapon to kill {WALL} (Super, Charge)"],
        ),
        ({"enemyKill": {"enemies": [["Crocomire"]]}}, ["a weapon to kill Crocomire (none can)"]),
        ({"resetRoom": {"nodes": [1, 2]}}, ["resetRoom (nodes 1/2)"]),
        ({"haveBlueSuit": {}}, ["haveBlueSuit"]),
    ],
)
def test_what_is_lacking(requires, lacking):
    helpers = {"h_outer": ["Bombs", "h_heatProof", "h_off"], "h_off": ["never"]}
    loadout = Loadout(missiles=5, reserve_tanks=1)
    assert list(judged(requires, loadout, DATA.with_changes(helpers=helpers)).lacking) == lacking


def test_numerics_are_worked_out_and_those_derived_follow_an_override():
    hits = {"thornHits": {"mul": [{"add": ["n_tries", -1]}, "n_slips", {"mul": []}]}}
    loadout = Loadout(energy_tanks=20)
    for slips, energy in ((2, 64), (0, 0), (9, 1296)):
        data = DATA.with_changes(numerics={"N_SLIPS": slips})
        assert judged(hits, loadout, data).cost.energy == energy


def test_a_helper_can_be_replaced_even_where_a_kind_implies_it():
    data = DATA.with_changes(helpers={"h_heatProof": ["Varia"]})
    assert judged({"heatFrames": 9}, Loadout("Gravity"), data).verdict == "not_met"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"numerics": {"n_slips": -1}}, r"numerics\[1\].value: n_slips must be at least 0, not -1"),
        ({"numerics": {"n_slips": 10}}, "n_tries must be at most 10, not 11"),
        ({"numerics": {"n_slips": "n_tries"}}, "a cycle: n_tries -> n_slips -> n_tries"),
        ({"numerics": {"n_slips": {"add": [0] * 10_001}}}, "limit of 10,000 elements"),
        ({"helpers": {"a": "b", "b": {"or": ["c"]}, "c": "b"}}, "a cycle: b -> c -> b"),
        ({"techs": [Tech("a", tech_requires=[{"tech": "a"}])]}, "a cycle: a -> a"),
        ({"helpers": {"h_heatProof": {"heatFrames": 1}}}, "a cycle: h_heatProof -> h_heatProof"),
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
        (ammo("Energy", 1), 'requires[0].ammo.type: unknown ammo type "Energy"'),
        (ammo("Super", -1), "requires[0].ammo.count: a count must be at least 0, not -1"),
        (ammo("Super", 1.5), "requires[0].ammo.count: expected a whole number, got 1.5"),
        (ammo("Super", {"sub": []}), 'requires[0].ammo.count: unknown operation "sub"'),
        (ammo("Super", {"mul": [10**5] * 2}), "past the limit of 1,000,000,000 for a count"),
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


def test_requirements_at_the_limits_are_judged():
    assert judged(["free"] * 10_000).verdict == "met"
    assert judged(nested(lambda e: {"and": [e]}, "free", 63)).verdict == "met"
    assert judged({"cycleFrames": nested(lambda n: {"add": [n]}, 10**9, 64)}).verdict == "met"


def test_every_fault_is_reported_together():
    with pytest.raises(DocumentError) as refusal:
        judged([1, "Morph", {"or": [2]}])
    assert [fault.place for fault in refusal.value.faults] == ["requires[0]", "requires[2].or[0]"]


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
    *({kind: argument} for kind, argument in OPEN.items()),
    {"or": ["Morph", {"not": "Ice"}, {"tech": "canHeatRun"}, {"and": [{"refill": ["Energy"]}]}]},
    ammo("Missile", {"add": ["n_tries", {"mul": [1, 2]}]}),
    resource("resourceAtMost", "Energy", 5),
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


@settings(max_examples=250)
@given(st.sampled_from(VALID[::-1]), st.data())
def test_a_damaged_requirement_gets_a_verdict_or_our_error(valid, data):
    requires = damaged(data.draw, [valid])
    with contextlib.suppress(GameRulesError):
        result = judged(requires, Loadout(missiles=60, energy_tanks=5))
        assert (result.left is not None) == (
            json.loads(json.dumps(result.to_json()))["verdict"] == "met"
        )
        assert str(result) == printable(str(result))
