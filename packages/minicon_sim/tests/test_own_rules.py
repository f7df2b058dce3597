"""The rules that a game of one's own adds: types, perks, target words, shields and summons."""

import copy
import pickle

import pytest
from minicon_builders import con, duel, stage, summon

from gamerules import GameRulesError
from minicon_sim import (
    Battle,
    Match,
    Minicon,
    Perk,
    Profile,
    Settings,
    narrate,
    parse_log,
    play,
    rebuild,
)

TYPES = {"steel": {"moss": "3/2"}, "moss": {}}
CHICK = Minicon("Chick", "moss", 7, 4)
HEN = con(4, 3, "start shield 2 0 1", summon("dead", CHICK), type="moss", name="Hen")
OWL, SAW = Minicon("Owl", "moss", 5, 1), Minicon("Saw", "steel", 7, 4)
MATCH = Match([HEN, OWL], [SAW], settings=Settings(types=TYPES))
WALL, TOKEN = con(99, 1), con(5, 1)


def test_a_match_with_a_chart_a_shield_and_a_summon():
    result = play(MATCH)
    groups = [
        [" ".join(action) for action in group]
        for each in result.log
        for groups in each.values()
        for group in groups
    ]
    assert groups == [
        ["SHIELD MOSS START 1 1 2"],
        [
            "ATTACK MOSS ATTACK 1 -1 -3",
            "SHIELD STEEL ATTACK -1 1 -2",
            "ATTACK STEEL ATTACK -1 1 -4",
        ],
        ["SUMMON MOSS DEAD 1 3 2"],
        ["ATTACK STEEL ATTACK -1 3 -6", "ATTACK MOSS ATTACK 3 -1 -4"],
    ]
    assert result.final == (((0, 3), (5, 1), (1, 4)), ((0, 4),))
    assert narrate(result).splitlines()[1:] == [
        "  1. Hen (moss, health 4, attack 3); start: shield 2 [0] once;"
        " dead: summon (Chick (moss, health 7, attack 4))",
        "  2. Owl (moss, health 5, attack 1)",
        "Defender",
        "  1. Saw (steel, health 7, attack 4)",
        "",
        "Round 1",
        "  start   Hen shields itself by 2 (shield 2).",
        "  attack  Hen strikes Saw for 3 (health 4).",
        "          Saw strikes the shield of Hen for 2 (strong; shield 0).",
        "          Saw strikes Hen for 4 (strong; health 0).",
        "          Hen dies.",
        "          Hen, dying, summons Chick (health 7, attack 4).",
        "",
        "Round 2",
        "  attack  Saw strikes Chick for 6 (strong; health 1).",
        "          Chick strikes Saw for 4 (health 0).",
        "          Saw dies.",
        "",
        "The attacker wins 2-0 after 2 rounds.",
    ]


@pytest.mark.parametrize(
    ("row", "clash"),
    [
        ({"water": 0}, "ATTACK -1>1 -7"),
        ({"water": "2/3"}, "ATTACK 1>-1 -4, ATTACK -1>1 -7"),
        ({"fire": 9}, "ATTACK 1>-1 -7, ATTACK -1>1 -7"),
    ],
)
def test_a_chart_replaces_arcadias_even_where_it_has_the_same_names(row, clash):
    settings = Settings(types={"Fire": row, "WATER": {}}, round_limit=1)
    match = Match([con(99, 7, type="fire")], [con(99, 7, type="water")], settings=settings)
    assert stage(match, "Attack") == [clash]


def test_perks_of_one_trigger_are_one_group_and_each_finds_its_own_targets():
    caster = con(9, 1, "start damage 5 0", "hurt heal 1 0", "start damage 2 0")
    assert stage(duel([caster], [TOKEN, WALL]), "Start") == ["DMG 1>-1 -5, DMG 1>-2 -2"]


def test_a_cast_that_changes_nothing_is_spent_all_the_same():
    match = duel([con(99, 1, "start heal 5 0 2")], [WALL], rounds=3)
    assert [stage(match, "Start", number) for number in (1, 2, 3)] == [[], ["HEAL 1>1 1"], []]


def test_a_spent_perk_flips_no_priority():
    lineups = [con(99, 1, "start heal 0 0 1")], [con(99, 1, "start heal 0 0")]
    battle = Battle(duel(*lineups, rounds=3))
    assert [battle.priority for _ in battle] == ["attacker", "defender", "attacker"]


@pytest.mark.parametrize(
    ("targets", "slots"),
    [
        ("weakest", [2]),
        ("strongest", [3]),
        ("last", [4]),
        ("all", [1, 2, 3, 4]),
        ("last,0,all", [4, 1, 1, 2, 3, 4]),
    ],
)
def test_a_word_picks_among_the_living_and_a_tie_goes_to_the_front(targets, slots):
    row = [con(9, 1), con(5, 2), con(5, 3), con(7, 3)]
    match = duel([con(9, 1, f"start damage 1 {targets}")], row)
    assert stage(match, "Start") == [", ".join(f"DMG 1>-{slot} -1" for slot in slots)]


def test_a_word_reaches_a_living_caster_and_not_a_dead_one():
    match = duel([con(1, 1, "start attack_buff 1 all", "dead attack_buff 1 weakest"), WALL], [WALL])
    assert stage(match, "Start") == ["ATKBUFF 1>1 1, ATKBUFF 1>2 1"]
    assert stage(match, "Attack")[1:] == ["ATKBUFF 1>2 1"]


def test_a_shield_builds_up_and_a_hit_that_it_absorbs_hurts_nobody():
    guard = con(9, 1, "start shield 3 0", "hurt attack_buff 1 0")
    match = duel([guard], [con(99, 1, "hurt attack_debuff 1 0", "start damage 1 0")], rounds=2)
    battle = Battle(match)
    assert [battle.shields for _ in battle] == [((1,), (0,)), ((2,), (0,))]
    assert battle.figures.attacker == ((9, 1),)


def test_a_newcomer_stands_directly_behind_its_summoner():
    summoner = con(99, 1, summon("start", TOKEN), summon("start", TOKEN), "start shield 1 1,2,3")
    assert stage(duel([summoner, WALL], [WALL]), "Start") == [
        "SUMMON 1>3 1, SUMMON 1>4 2, SHIELD 1>4 1, SHIELD 1>3 1, SHIELD 1>2 1"
    ]


def test_a_side_that_had_run_out_offers_a_newcomer_in_the_same_start_stage():
    mother = con(1, 1, summon("dead", con(5, 1, "start shield 4 0")))
    match = duel([mother], [WALL, WALL, con(9, 1, "start damage 1 0")])
    assert stage(match, "Start") == ["DMG -3>1 -1", "SUMMON 1>2 1", "SHIELD 2>2 4"]


@pytest.mark.parametrize(("size", "slots"), [(1, 32), (31, 32), (32, 32), (40, 40)])
def test_a_summon_does_nothing_once_32_slots_are_used(size, slots):
    summoner = con(99, 1, *[summon("start", TOKEN)] * 8)
    result = play(duel([summoner, *[TOKEN] * (size - 1)], [WALL], rounds=5))
    assert len(result.final.attacker) == result.survivors.attacker == slots


def test_a_level_raises_what_a_minicon_summons():
    mother = con(10, 10, summon("dead", con(100, 10, "start shield 20 0"))).at_level(2)
    assert mother == con(11, 11, summon("dead", con(110, 11, "start shield 22 0")))


@pytest.mark.parametrize("clone", [copy.copy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_battle_has_its_own_newcomers_and_casts(clone):
    battle = Battle(MATCH)
    assert clone(battle).finish() == battle.finish() == play(MATCH)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("SUMMON MOSS DEAD 1 3 1", '"Hen" has no dead summon as its perk 1'),
        ("SUMMON MOSS KILL 1 3 2", '"Hen" has no kill summon as its perk 2'),
        ("SUMMON MOSS DEAD 1 4 2", '"Hen" can summon only to its side\'s slot 3'),
        ("SHIELD STEEL ATTACK -1 1 -2", '"Hen" has a shield of only 0'),
        ("SHIELD STEEL ATTACK -1 1 2", "cannot have the delta 2"),
        ("DMG STEAL START -1 1 -2", '"Saw" is steel, not steal'),
    ],
)
def test_a_log_that_does_not_fit_is_refused(action, cause):
    log = [{"StartStage": [[action.split()]], "AttackStage": [], "HurtStage": []}]
    with pytest.raises(GameRulesError, match=cause):
        rebuild(parse_log(log), [HEN, OWL], [SAW])


def test_following_a_summon_takes_the_summoners_perks():
    with pytest.raises(GameRulesError, match='"Hen" summons, so its perks must be given'):
        rebuild(play(MATCH).history, [Profile("Hen", "moss", 4, 3), OWL], [SAW])


def nested(depth, each=1):
    return con(1, 1, *[summon("dead", nested(depth - 1, each))] * each) if depth else TOKEN


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Perk("dead", "summon"), "a summon needs a minicon"),
        (lambda: Perk("dead", "summon", 1, minicon=OWL), "in place of a value and targets"),
        (lambda: Perk("dead", "heal", 1, [0], minicon=OWL), "only a summon has a minicon"),
        (lambda: Perk("dead", "heal", 1, ["wekest"]), 'did you mean "weakest"'),
        (lambda: Perk("dead", "heal", 1, [0], times=0), "times must be at least 1"),
        (lambda: con(1, 1, cost=-1), "cost must be at least 0"),
        (lambda: con(1, 1, type=" "), "a type needs a name"),
        (lambda: con(1, 1, summon("dead", nested(8))), "nested past the limit of 8 levels"),
        (lambda: nested(3, each=5), "more summons than the limit of 100"),
        (lambda: Settings(types={}), "must not be empty"),
        (lambda: Settings(types={"moss": {}, "Moss": {}}), "given twice"),
        (lambda: Settings(types={"moss": {"mos": 2}}), 'did you mean "moss"'),
        (lambda: Settings(types={"moss": {"moss": -1}}), "at least 0"),
        (lambda: Settings(types={f"t{n}": {} for n in range(65)}), "limit of 64"),
        (lambda: Match([HEN], [SAW]), '"Hen" has the unknown type "moss"'),
        (lambda: duel([con(1, 1, summon("dead", SAW))], [WALL]), '"Saw" has the unknown type'),
    ],
)
def test_invalid_objects_cannot_be_built(build, message):
    assert nested(8).perks
    with pytest.raises(GameRulesError, match=message):
        build()
