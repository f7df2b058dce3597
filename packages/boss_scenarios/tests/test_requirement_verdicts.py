"""Judges, open kinds, routes, numerics and what is lacking."""

import json
import pickle

import attrs
import pytest

from boss_scenarios import (
    Loadout,
    Numeric,
    Room,
    Skill,
    Strat,
    Tech,
    builtin_data,
    evaluate,
    evaluate_room,
    states_left,
)
from gamerules import GameRulesError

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
RUNNER = Loadout("SpeedBooster", techs="canDash", energy_tanks=1, reserve_tanks=1)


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
    "useFlashSuit": {},
    "haveBlueSuit": {},
    "blueSuitShinecharge": {},
}


@pytest.mark.parametrize(("kind", "argument"), [*OPEN.items(), ("quicksandFrames", 160)])
def test_an_open_kind_is_undecided_unless_a_judge_decides_it(kind, argument):
    result = judged({kind: argument}, RUNNER)
    assert (result.verdict, result.undecided, result.left) == ("undecided", (kind,), None)
    assert bool(result.warnings) == (kind not in OPEN)
    asked = []
    assert (
        judged({kind: argument}, RUNNER, judge=lambda *call: not asked.append(call)).verdict
        == "met"
    )
    assert asked == [(kind, argument, RUNNER.state())]
    assert judged({kind: argument}, RUNNER, judge=lambda *_: False).verdict == "not_met"


@pytest.mark.parametrize(
    ("kind", "lacking"),
    [
        ("canShineCharge", ("SpeedBooster", "canDash")),
        ("getBlueSpeed", ("SpeedBooster", "canDash")),
        ("speedBall", ("SpeedBooster", "canDash", "canSpeedball")),
        ("autoReserveTrigger", ("5 ReserveEnergy in hand (has 0)",)),
    ],
)
def test_what_a_kind_implies_is_judged_before_a_judge_is_asked(kind, lacking):
    data = DATA.with_changes(techs=[Tech("canSpeedball")])
    for judge in (None, lambda *_: True):
        result = judged({kind: OPEN[kind]}, data=data, judge=judge)
        assert (result.verdict, result.lacking) == ("not_met", lacking)


@pytest.mark.parametrize("kind", ["gainFlashSuit", "gainBlueSuit", "noFlashSuit", "noBlueSuit"])
def test_gaining_or_losing_a_glitched_suit_is_always_met(kind):
    assert judged({kind: {}}, judge=lambda *_: False).verdict == "met"


def test_a_not_of_something_open_is_open():
    data = DATA.with_changes(helpers={"h_trick": [NOTABLE], "h_hard": ["Morph", NOTABLE]})
    assert judged({"not": "h_trick"}, data=data).undecided == ("notable",)
    assert judged({"not": "h_hard"}, data=data).verdict == "met"
    assert judged({"not": "h_trick"}, data=data, judge=lambda *_: True).verdict == "not_met"
    assert judged({"not": "h_trick"}, data=data, judge=lambda *_: False).verdict == "met"


def charge(tiles, **others):
    return {"canShineCharge": {"usedTiles": tiles, "openEnd": 1, **others}}


def frames(count):
    return {"shineChargeFrames": count}


@pytest.mark.parametrize(
    ("requires", "verdict"),
    [
        (charge(20), "met"),
        (charge(19.9), "not_met"),
        (charge(20, openEnd=0), "not_met"),
        (charge(19.5, openEnd=2), "met"),
        (charge(19, steepUpTiles=3), "met"),
        (charge(19, steepDownTiles=6), "not_met"),
        (charge(19, gentleUpTiles=6), "met"),
        (charge(19, gentleDownTiles=12), "met"),
        (charge(20, steepDownTiles=7, startingSteepDownTiles=1), "not_met"),
        ({"getBlueSpeed": {"usedTiles": 20, "openEnd": 1}}, "met"),
        ({"speedBall": {"length": 29, "openEnd": 1}}, "not_met"),
        ({"speedBall": {"length": 30, "openEnd": 1}}, "met"),
        ([charge(20), frames(100), frames(40)], "met"),
        ([charge(20), frames(100), frames(41)], "not_met"),
        ([charge(20), frames(140), charge(20), frames(140)], "met"),
        ([charge(20), {"or": [frames(100), {"thornHits": 1}]}, frames(100)], "met"),
        (frames(140), "undecided"),
        (frames(141), "not_met"),
        (NOTABLE, "met"),
        ({"notable": "Other"}, "not_met"),
        (CLEARED, "undecided"),
    ],
)
def test_a_skill_decides_runways_shinecharges_and_notables(requires, verdict):
    skill = Skill(
        notables="trick", shinespark_tiles=20, speed_ball_tiles=30, shinecharge_leniency_frames=40
    )
    assert judged(requires, RUNNER, skill=skill).verdict == verdict
    room = Room("Hall", (Strat("Run", requires),))
    [report] = evaluate_room(room, RUNNER, skill=skill, data=DATA).strats
    assert str(report.evaluation) == str(judged(requires, RUNNER, skill=skill))


def test_a_runway_that_is_too_short_is_given_in_numbers():
    assert judged(charge(17, openEnd=0), RUNNER, skill=Skill()).lacking == (
        "the skill for canShineCharge in 16.44 tiles (needs 33)",
    )


def test_a_judge_gets_defaults_and_numerics_filled_in():
    asked = []
    requires = [{"autoReserveTrigger": {}}, {"shineChargeFrames": "n_tries"}]
    judged(requires, RUNNER, judge=lambda kind, argument, state: not asked.append(argument))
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
        judged(trigger, Loadout(techs="canManageReserves", reserve_tanks=1), judge=judge)
    with pytest.raises(TypeError, match="a judge returns"):
        judged(trigger, loadout, judge=lambda *_: "yes")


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
            {"enemyDamage": {"enemy": WALL, "type": "laser", "hits": 2}},
            [f"401 energy for 2 laser from {WALL} (has 199)"],
        ),
        (
            {"shinespark": {"frames": 190, "excessFrames": 5}},
            ["canShinespark", "214 RegularEnergy for a shinespark of 190 frames (has 99)"],
        ),
        (resource("resourceAvailable", "Missile", 6), ["6 Missile in hand (has 5)"]),
        (resource("resourceCapacity", "Super", 1), ["Super capacity of 1 (has 0)"]),
        (
            resource("resourceMaxCapacity", "Missile", 4),
            ["Missile capacity of at most 4 (has 5)", "canRiskPermanentLossOfAccess"],
        ),
        (resource("resourceConsumed", "Energy", 199), ["200 Energy to spend 199 (has 199)"]),
        (
            [ammo("Missile", 2), resource("resourceMissingAtMost", "Missile", 1)],
            ["Missile within 1 of full (has 3)"],
        ),
        (
            {"enemyKill": {"enemies": [[WALL], [WALL, "Kraid"]]}},
            [
                f"28 Missile to kill 2 {WALL}, Kraid (has 5) "
                f"or 8 Super to kill 2 {WALL}, Kraid (has 0)"
            ],
        ),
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
    loadout = Loadout(techs="canManageReserves", missiles=5, reserve_tanks=1)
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
