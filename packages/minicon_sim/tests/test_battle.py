"""Playing round by round, events, narration, and following a log."""

import copy
import pickle

import pytest
from minicon_builders import con, duel

from gamerules import GameRulesError, LimitError
from minicon_sim import (
    Action,
    Battle,
    Death,
    Ending,
    Match,
    Minicon,
    Perk,
    Player,
    Position,
    Profile,
    Roster,
    Settings,
    Side,
    Trigger,
    builtin_roster,
    narrate,
    parse_log,
    play,
    rebuild,
)
from minicon_sim.model.minicons import ARCADIA_EFFECTS
from minicon_sim.narration import moments

A1, D1 = Position(Side.ATTACKER, 1), Position(Side.DEFENDER, 1)
ASH = con(9, 5, "kill heal 1 0", "hurt attack_buff 1 0", type="fire", name="Ash")
BOLT = con(4, 3, "dead damage 1 0", type="thunder", name="Bolt")
CORAL = con(3, 2, "start attack_debuff 1 0", type="water", name="Coral")
MATCH = Match([ASH], [BOLT, CORAL])


def test_events_are_typed_and_end_with_the_ending():
    result = play(duel([con(9, 5, "kill heal 1 0", type="fire")], [con(5, 2)]))
    assert result.events == (
        Action("damage", None, A1, "fire", D1, -5),
        Death(victim=D1, killer=A1),
        Action("damage", None, D1, "normal", A1, -2),
        Action("heal", "kill", A1, "fire", A1, 1),
        Ending("attacker", "wipeout"),
    )
    assert [event.is_strike for event in result.events if isinstance(event, Action)] == [1, 1, 0]


def test_a_battle_shows_its_state_between_rounds():
    battle = Battle(MATCH)
    assert (battle.match, battle.history, battle.over, battle.priority) == (
        MATCH,
        (),
        False,
        "attacker",
    )
    first = battle.play_round()
    assert (first.number, first.ending, battle.history) == (1, None, (first,))
    assert battle.figures == (((7, 5),), ((0, 3), (3, 2)))
    assert battle.priority == "defender"
    assert repr(battle) == "<Battle after round 1: 1 against 1>"
    assert [each.number for each in battle] == [2]
    assert battle.finish() == play(MATCH)


@pytest.mark.parametrize("match", [MATCH, duel([con(9, 1)], [con(9, 1)], rounds=2)])
def test_a_finished_battle_refuses_another_round_and_stays_as_it_was(match):
    battle = Battle(match)
    result = battle.finish()
    with pytest.raises(GameRulesError, match=r"^the match is over$"):
        battle.play_round()
    assert battle.finish() == result


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_of_a_battle_plays_on_alone(clone):
    battle = Battle(MATCH)
    battle.play_round()
    before = battle.figures
    assert clone(battle).finish() == play(MATCH)
    assert (battle.figures, len(battle.history)) == (before, 1)


def test_a_battle_stops_exactly_at_the_limit_on_work():
    idler = con(10**9, 1, "kill heal 1 " + ",".join("0" * 99))
    battle = Battle(duel([idler] * 4, [idler] * 4, rounds=501))
    with pytest.raises(LimitError, match=r"^the battle needs .* limit of 400,000 steps$"):
        battle.finish()
    assert len(battle.history) == 500


def test_narration():
    assert narrate(play(MATCH)).splitlines() == [
        "Attacker",
        "  1. Ash (fire, health 9, attack 5); kill: heal 1 [0]; hurt: attack_buff 1 [0]",
        "Defender",
        "  1. Bolt (thunder, health 4, attack 3); dead: damage 1 [0]",
        "  2. Coral (water, health 3, attack 2); start: attack_debuff 1 [0]",
        "",
        "Round 1",
        "  start   Coral weakens Ash by 1 (attack 4).",
        "  attack  Ash strikes Bolt for 4 (health 0).",
        "          Bolt dies.",
        "          Bolt strikes Ash for 2 (weak; health 7).",
        "          Bolt, dying, damages Ash for 1 (health 6).",
        "          Ash, after its kill, heals itself by 1 (health 7).",
        "  hurt    Ash, hurt, strengthens itself by 1 (attack 5).",
        "",
        "Round 2",
        "  start   Coral weakens Ash by 1 (attack 4).",
        "  attack  Coral strikes Ash for 2 (health 5).",
        "          Ash strikes Coral for 3 (weak; health 0).",
        "          Coral dies.",
        "          Ash, after its kill, heals itself by 1 (health 6).",
        "  hurt    Ash, hurt, strengthens itself by 1 (attack 5).",
        "",
        "The attacker wins 1-0 after 2 rounds.",
    ]


def test_a_moment_says_whom_it_befell_and_their_figures_after():
    first_four = [(each.group, each.subject, each.figures) for each in moments(play(MATCH))][:4]
    assert first_four == [(0, A1, (9, 4)), (1, D1, (0, 3)), (1, D1, (0, 3)), (1, A1, (7, 4))]


def test_a_moment_has_its_change_in_brief():
    changes = [each.change.replace("\N{MINUS SIGN}", "-") for each in moments(play(MATCH))]
    assert changes[:7] == ["-1 attack", "-4", "dies", "-2", "-1", "+1", "+1 attack"]


def test_narration_tells_namesakes_apart_and_keeps_escapes_as_text():
    twin = con(1, 1, name="\x1b[2J{0}")
    text = narrate(play(Match([twin], [twin])))
    assert r"\x1b[2J{0} [A1] strikes \x1b[2J{0} [D1] for 1" in text
    assert "\x1b" not in text


def log_of(*actions):
    rows = [action.split() for action in actions]
    return parse_log([{"StartStage": [rows], "AttackStage": None, "HurtStage": None}])


def test_the_servers_positive_debuff_delta_means_attack_one():
    lineups = [Profile("A", "normal", 5, 5)], [Profile("D", "normal", 5, 9)]
    for delta, left in [(1, 1), (8, 1), (0, 9), (-1, 8)]:
        result = rebuild(log_of(f"ATKDEBUFF NORMAL START 1 -1 {delta}"), *lineups)
        assert result.final.defender[0].attack == left


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (["DMG FIRE START 1 -3 -1"], "the defender has no slot 3"),
        (["DMG FIRE START -2 1 -1"], '"Coral" is water, not fire'),
        (["DMG FIRE START 1 -2 -4"] * 2, '"Coral" is already dead'),
    ],
)
def test_a_log_of_other_lineups_is_refused(actions, cause):
    with pytest.raises(GameRulesError) as refusal:
        rebuild(log_of(*actions), [ASH], [BOLT, CORAL])
    assert str(refusal.value) == f"the log does not fit the lineups: in round 1, {cause}"


def test_rebuilding_takes_rounds_that_already_have_their_deaths():
    result = play(MATCH)
    assert rebuild(result.history, *result.lineups) == result


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Perk("hurts", "heal", 1, [0]), 'unknown trigger "hurts"; did you mean "hurt"'),
        (lambda: Perk("hurt", "heal", -1, [0]), "value must be at least 0"),
        (lambda: Perk("hurt", "heal", 1, []), "targets must not be empty"),
        (lambda: Perk("hurt", "heal", 1, 0), "targets must be a list"),
        (lambda: Perk("hurt", "heal", 1, [True]), "a target must be a whole number"),
        (lambda: con(0, 1), "health must be at least 1"),
        (lambda: con(1, 1.5), "attack must be a whole number"),
        (lambda: con(1, 1, name=None), "name must be text"),
        (lambda: Minicon("M", "fire", 1, 1, ASH.perks[:1] * 9), "at most 8 perks, not 9"),
        (lambda: duel([con(1, 1, type="fier")], [ASH]), 'unknown type "fier"; did you mean "fire"'),
        (lambda: Player([]), "lineup must not be empty"),
        (lambda: Player(["Cinder"]), "only Minicon objects"),
        (lambda: Player([ASH] * 101), "past the limit of 100"),
        (lambda: Settings(type_multiplier=0), "must be above 0"),
        (lambda: Settings(round_limit=0), "at least 1"),
        (lambda: Roster([ASH, con(1, 1, name="ash")]), 'two minicons are named "ash"'),
        (lambda: Roster([con(1, 1, name=" ")]), "needs a name"),
        (lambda: rebuild([], [ASH], [ASH]), "^the log has no rounds$"),
        (lambda: rebuild([{}], [ASH], [ASH]), "^rounds must hold only Round objects"),
        (lambda: rebuild([], [], [ASH]), "^lineup must not be empty"),
        (lambda: rebuild([], [ASH], ["Ash"]), "^lineup must hold only Profile objects"),
    ],
)
def test_invalid_objects_cannot_be_built(build, message):
    with pytest.raises(GameRulesError, match=message):
        build()


def test_the_builtin_roster_covers_arcadias_rules():
    roster = builtin_roster()
    perks = [perk for minicon in roster for perk in minicon.perks]
    assert len(roster) == 20
    assert len({minicon.type for minicon in roster}) == 4
    assert {perk.trigger for perk in perks} == set(Trigger)
    assert {perk.effect for perk in perks} == set(ARCADIA_EFFECTS)
    assert roster.lineup(" cinder ,KILN,") == (roster["Cinder"], roster["Kiln"])
    with pytest.raises(GameRulesError, match='did you mean "Cinder"'):
        roster["Cindr"]


def test_events_are_typed_however_a_round_is_reached():
    battle = Battle(duel([con(2, 1)], [con(9, 1)], rounds=5))
    stepped = list(battle)
    result = battle.finish()
    assert repr(tuple(stepped)) == repr(battle.history) == repr(result.history)
    assert repr(pickle.loads(pickle.dumps(result)).history) == repr(result.history)
    assert [type(event) for event in result.events] == [Action] * 3 + [Death, Action, Ending]
