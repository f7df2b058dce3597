"""Each rule of a battle, on the smallest match that shows it."""

import pytest
from minicon_builders import con, duel, stage

from minicon_sim import Battle, Match, play

WALL = con(99, 1)


@pytest.mark.parametrize(
    ("striker", "dealt"),
    [
        ("normal", [101, 101, 101, 101]),
        ("fire", [101, 101, 84, 121]),
        ("water", [101, 121, 101, 84]),
        ("thunder", [101, 84, 121, 101]),
    ],
)
def test_types_scale_a_strike_and_round_down(striker, dealt):
    for struck, damage in zip(["normal", "fire", "water", "thunder"], dealt, strict=True):
        result = play(duel([con(999, 101, type=striker)], [con(999, 1, type=struck)]))
        assert result.final.defender[0].health == 999 - damage


def test_the_multiplier_is_a_setting_and_is_exact_for_huge_figures():
    big = 10**20 + 1
    match = duel(
        [con(10**21, big, type="fire")], [con(10**21, big, type="thunder")], multiplier=1.5
    )
    assert stage(match, "Attack") == [
        "ATTACK 1>-1 -150000000000000000001, ATTACK -1>1 -66666666666666666667"
    ]


def test_a_weak_strike_of_one_is_not_logged_and_hurts_nobody():
    match = duel([con(9, 1, type="fire")], [con(9, 1, "hurt attack_buff 1 0", type="water")])
    assert stage(match, "Attack") == ["ATTACK -1>1 -1"]
    assert stage(match, "Hurt") == []


def test_types_do_not_touch_perks():
    match = duel([con(9, 1, "start damage 10 0", type="fire")], [con(99, 1, type="thunder")])
    assert stage(match, "Start") == ["DMG 1>-1 -10"]


@pytest.mark.parametrize(
    ("perk", "logged", "attacker", "defender"),
    [
        ("hurt heal 2 0", ["HEAL 1>1 2"], (17, 3), (17, 5)),
        ("hurt heal 9 0", ["HEAL 1>1 5"], (20, 3), (17, 5)),
        ("hurt attack_buff 4 0", ["ATKBUFF 1>1 4"], (15, 7), (17, 5)),
        ("hurt damage 16 0", ["DMG 1>-1 -16"], (15, 3), (1, 5)),
        ("hurt damage 50 0", ["DMG 1>-1 -50"], (15, 3), (0, 5)),
        ("hurt attack_debuff 3 0", ["ATKDEBUFF 1>-1 -3"], (15, 3), (17, 2)),
        ("hurt attack_debuff 5 0,0", ["ATKDEBUFF 1>-1 -4"], (15, 3), (17, 1)),
        ("hurt damage 0 0", [], (15, 3), (17, 5)),
        ("start heal 5 0", [], (15, 3), (17, 5)),
    ],
)
def test_each_effect_and_the_delta_that_it_logs(perk, logged, attacker, defender):
    match = duel([con(20, 3, perk)], [con(20, 5)])
    assert stage(match, "Start") + stage(match, "Hurt") == logged
    assert play(match).final == ((attacker,), (defender,))


def receivers(groups):
    return [int(action.split(">")[1].split()[0]) for g in groups for action in g.split(", ")]


@pytest.mark.parametrize(
    ("perk", "reached"),
    [
        ("attack_buff 1 0", [3]),
        ("attack_buff 1 1,2", [4, 5]),
        ("attack_buff 1 -2", [1]),
        ("attack_buff 1 -3,3,2,-1", [5, 2]),
        ("attack_buff 1 1,1", [4, 4]),
        ("damage 1 0", [-1]),
        ("damage 1 1,2", [-2, -3]),
        ("damage 1 -1,3,2", [-3]),
    ],
)
def test_indices_count_from_the_anchor_and_miss_one_by_one(perk, reached):
    match = duel([WALL, WALL, con(9, 1, f"start {perk}"), WALL, WALL], [WALL] * 3)
    assert receivers(stage(match, "Start")) == reached


def test_indices_pass_over_the_dead():
    sniper = con(99, 1, "start damage 5 0,2", "hurt attack_debuff 1 0,1")
    weak, booster = con(5, 9), con(99, 9, "hurt attack_buff 1 -1,1")
    match = duel([sniper], [weak, booster, weak, con(99, 9)])
    assert stage(match, "Hurt") == ["ATKBUFF -2>-4 1", "ATKDEBUFF 1>-2 -1, ATKDEBUFF 1>-4 -1"]


def test_a_death_during_a_cast_shifts_no_target_and_the_dead_are_untouched():
    match = duel([con(9, 1, "start damage 5 0,0,1")], [con(5, 1), WALL, WALL])
    assert stage(match, "Start") == ["DMG 1>-1 -5, DMG 1>-2 -5"]


def test_a_dead_caster_counts_from_its_own_slot():
    martyr = con(1, 1, "dead attack_buff 1 0,1,-1,-2,2,3")
    match = duel([con(9, 1, "start damage 1 1")], [WALL, martyr, WALL, WALL])
    assert receivers(stage(match, "Start")[1:]) == [-3, -1, -4]


def test_when_both_leaders_die_the_order_follows_priority():
    leader = con(1, 1, "dead attack_buff 1 1", "kill attack_buff 2 1")
    assert stage(duel([leader, WALL], [leader, WALL]), "Attack") == [
        "ATTACK 1>-1 -1, ATTACK -1>1 -1",
        "ATKBUFF -1>-2 1",
        "ATKBUFF 1>2 1",
        "ATKBUFF 1>2 2",
        "ATKBUFF -1>-2 2",
    ]


def test_a_multi_kill_earns_one_cast_and_a_later_kill_another():
    killer = con(99, 1, "start damage 1 0,1", "kill damage 5 0")
    match = duel([killer], [con(1, 1), con(1, 1), con(5, 1), WALL])
    assert stage(match, "Start") == ["DMG 1>-1 -1, DMG 1>-2 -1", "DMG 1>-3 -5", "DMG 1>-4 -5"]


def test_deaths_in_a_wave_wait_for_the_next_and_are_credited_to_the_dead():
    attackers = [
        con(99, 1, "start damage 1 0", "kill attack_buff 1 0"),
        con(1, 1, "dead damage 2 0"),
    ]
    defenders = [con(1, 1, "dead damage 1 1", "kill attack_buff 3 1"), WALL]
    assert stage(duel(attackers, defenders), "Start") == [
        "DMG 1>-1 -1",
        "DMG -1>2 -1",
        "ATKBUFF 1>1 1",
        "DMG 2>-2 -2",
        "ATKBUFF -1>-2 3",
    ]


def test_a_stashed_start_perk_outlives_its_caster_but_cannot_heal_it():
    assassin = con(9, 1, "start damage 9 0")
    assert stage(duel([assassin], [assassin]), "Start") == ["DMG 1>-1 -9, DMG -1>1 -9"]
    assert stage(duel([assassin], [con(9, 1, "start heal 9 0")]), "Start") == ["DMG 1>-1 -9"]


def test_the_start_stage_pairs_whoever_is_alive_now():
    buff = con(5, 1, "start attack_buff 1 0")
    match = duel([con(9, 1, "start damage 5 1"), buff], [WALL, buff, buff, buff])
    assert stage(match, "Start") == [
        "DMG 1>-2 -5",
        "ATKBUFF 2>2 1, ATKBUFF -3>-3 1",
        "ATKBUFF -4>-4 1",
    ]


def test_a_dead_attacker_casts_no_start_perk():
    match = duel([WALL, con(5, 1, "start attack_buff 1 1"), WALL], [con(9, 1, "start damage 5 1")])
    assert stage(match, "Start") == ["DMG -1>2 -5"]


def test_a_round_runs_on_after_a_wipeout_with_no_clash():
    match = duel(
        [con(9, 1, "start damage 9 0"), WALL, con(9, 1, "start attack_buff 1 0")], [con(9, 1)]
    )
    battle = Battle(match)
    battle.play_round()
    assert stage(match, "Start") == ["DMG 1>-1 -9", "ATKBUFF 3>3 1"]
    assert stage(match, "Attack") == []
    assert battle.priority == "attacker"


@pytest.mark.parametrize(
    ("trophies", "first"), [((0, 0), "1"), ((4, 5), "1"), ((5, 4), "-1"), ((7, 7), "1")]
)
def test_priority_begins_with_fewer_trophies_and_flips_at_each_clash(trophies, first):
    log = play(duel([WALL], [WALL], rounds=3, trophies=trophies)).log
    assert [each["AttackStage"][0][0][3] for each in log] == [first, str(-int(first)), first]


@pytest.mark.parametrize(
    ("attackers", "defenders", "strikes_first"),
    [("S", "S", "-1"), ("S", "-", "1"), ("-", "S", "1"), ("-S", "-", "1"), ("SS", "SS", "1")],
)
def test_only_two_start_perks_flip_priority_even_if_they_do_nothing(
    attackers, defenders, strikes_first
):
    kinds = {"S": con(99, 1, "start heal 1 0"), "-": WALL}
    match = duel([kinds[each] for each in attackers], [kinds[each] for each in defenders])
    assert play(match).log[0]["AttackStage"][0][0][3] == strikes_first


def test_the_hurt_cast_once_a_round_in_the_order_first_hurt():
    thorn = con(99, 1, "hurt damage 1 0,1")
    match = duel([con(99, 1, "start damage 1 1", "hurt heal 1 0"), thorn], [thorn, thorn], rounds=2)
    assert [group.split(">")[0] for group in stage(match, "Hurt")] == [
        "DMG -2",
        "DMG -1",
        "HEAL 1",
        "DMG 2",
    ]
    assert [group.split(">")[0] for group in stage(match, "Hurt", 2)] == [
        "DMG -2",
        "HEAL 1",
        "DMG -1",
        "DMG 2",
    ]


def test_a_debuff_does_not_hurt_and_healing_does_not_undo_being_hurt():
    touchy = con(9, 5, "hurt attack_buff 1 0")
    assert stage(duel([con(99, 1, "start attack_debuff 1 1")], [WALL, touchy]), "Hurt") == []
    match = duel([con(99, 1, "start damage 1 1")], [WALL, touchy, con(9, 1, "start heal 9 -1")])
    assert stage(match, "Hurt") == ["ATKBUFF -2>-2 1"]


def test_a_chain_in_the_hurt_stage():
    attacker = con(9, 1, "hurt attack_buff 5 0", "dead damage 2 1")
    defenders = [
        con(9, 1, "hurt damage 8 0", "kill attack_buff 3 0"),
        con(9, 1, "hurt attack_buff 7 0"),
    ]
    result = play(Match([attacker], defenders))
    hurt = ["DMG HURT -1 1 -8", "DMG DEAD 1 -2 -2", "ATKBUFF KILL -1 -1 3", "ATKBUFF HURT -2 -2 7"]
    clash = ["ATTACK ATTACK 1 -1 -1", "ATTACK ATTACK -1 1 -1"]

    def row(text):
        event, *rest = text.split()
        return [event, "NORMAL", *rest]

    assert result.log == [
        {
            "StartStage": [],
            "AttackStage": [list(map(row, clash))],
            "HurtStage": [[row(each)] for each in hurt],
        }
    ]
    assert str(result) == "The defender wins 2-0 after 1 round."


def test_the_round_limit_counts_survivors_and_not_health():
    giant = con(10**6, 1)
    level = play(Match([giant], [con(101, 1)]))
    assert (level.rounds, level.winner, level.reason) == (100, "draw", "round_limit")
    assert str(level) == "A draw, 1-1 after 100 rounds, at the round limit."
    assert play(Match([giant], [con(101, 1), con(1, 1)])).winner == "defender"
    last = play(Match([giant], [con(100, 1)]))
    assert (last.rounds, last.winner, last.reason) == (100, "attacker", "wipeout")


def test_two_wipeouts_are_a_draw():
    result = play(Match([con(1, 1)], [con(1, 1)]))
    assert (result.winner, result.reason, result.survivors) == ("draw", "wipeout", (0, 0))
