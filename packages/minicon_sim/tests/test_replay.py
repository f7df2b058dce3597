"""The replay page, in a real browser."""

import attrs
import pytest
from minicon_builders import con, duel, summon

from gamerules import GameRulesError
from minicon_sim import (
    Match,
    Minicon,
    Perk,
    Profile,
    Settings,
    parse_log,
    play,
    rebuild,
)
from minicon_sim.replay import replay_html

ASH = Minicon(
    "Ash", "fire", 20, 12, [Perk("start", "damage", 2, [0]), Perk("kill", "heal", 3, [0])]
)
COIL = Minicon(
    "Coil",
    "thunder",
    30,
    6,
    [Perk("hurt", "attack_buff", 4, [0]), Perk("dead", "attack_debuff", 5, [0])],
)
RESULT = play(Match([ASH], [COIL]))
# After each step: its cause, then both health figures and both attack figures.
STEPS = [
    ("Start perk", "20 28", "12 6"),
    ("Strike", "20 14", "12 6"),
    ("Strike", "15 14", "12 6"),
    ("Hurt perk", "15 14", "12 10"),
    ("Start perk", "15 12", "12 10"),
    ("Strike", "7 12", "12 10"),
    ("Strike", "7 0", "12 10"),
    ("Death", "7 0", "12 10"),
    ("Dead perk", "7 0", "7 10"),
    ("Kill perk", "10 0", "7 10"),
]
READY, OVER = ("Ready", "20 30", "12 6"), ("Result", "10 0", "7 10")


def state(page):
    texts = "(part) => [...document.querySelectorAll(part)].map((e) => e.textContent).join(' ')"
    return tuple(page.evaluate(f"['#cause', '.health', '.attack'].map({texts})"))


def after(page, key):
    page.keyboard.press(key)
    return state(page)


def test_the_keys_step_through_every_action_and_back(show):
    page = show(RESULT)
    assert state(page) == after(page, "ArrowLeft") == READY
    assert [after(page, "ArrowRight") for _ in range(12)] == [*STEPS, OVER, OVER]
    assert page.text_content("#text") == "The attacker wins 1-0 after 2 rounds."
    assert [after(page, "ArrowLeft") for _ in range(11)] == [*reversed(STEPS), READY]
    assert [after(page, "ArrowDown") for _ in range(4)] == [STEPS[0], STEPS[4], OVER, OVER]
    assert [after(page, "ArrowUp") for _ in range(4)] == [STEPS[4], STEPS[0], READY, READY]
    assert [after(page, "End"), after(page, "Home")] == [OVER, READY]


def test_the_buttons_the_slider_and_the_log_move_too(show):
    page = show(RESULT)
    for name, expected in [
        ("Step forward", STEPS[0]),
        ("Next round", STEPS[4]),
        ("Step back", STEPS[3]),
        ("Result", OVER),
        ("Previous round", STEPS[4]),
        ("Coil dies.", STEPS[7]),
        ("First step", READY),
    ]:
        page.get_by_role("button", name=name).click()
        assert state(page) == expected
    page.get_by_role("slider").fill("9")
    assert state(page) == STEPS[8]


def test_it_plays_pauses_and_stops_at_the_end(show):
    page = show(RESULT)
    page.click("#play")
    page.clock.run_for(2300)
    assert (state(page), page.text_content("#play")) == (STEPS[2], "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert state(page) == STEPS[2]
    page.keyboard.press("Space")
    page.select_option("#speed", "4")
    page.clock.run_for(2000)
    assert (state(page), page.text_content("#play")) == (OVER, "Play")
    assert after(page, "Space") == READY


def test_an_action_shows_its_cause_its_parties_and_the_health_left(show):
    page = show(RESULT)
    page.fill("#seek", "9")
    assert page.text_content("#why") == "Coil died."
    assert page.text_content("#round") == "Round 2 of 2"
    assert page.text_content("#stages [aria-current=true]") == "attack"
    assert page.text_content(".sender.dead .name") == "Coil"
    assert page.text_content(".receiver .change") == "\N{MINUS SIGN}5 attack"
    bar, fill = (page.locator(f"#attacker .{part}").bounding_box() for part in ("bar", "fill"))
    assert fill["width"] / bar["width"] == pytest.approx(7 / 20, abs=0.01)
    arrow, giver = (page.locator(part).bounding_box() for part in ("#shaft", ".sender"))
    assert arrow["x"] > bar["x"] + bar["width"]
    assert arrow["x"] + arrow["width"] == pytest.approx(giver["x"], abs=15)


def test_a_stored_log_replays_without_its_perks(show):
    profiles = ([Profile(m.name, m.type, m.health, m.attack)] for m in (ASH, COIL))
    page = show(rebuild(parse_log(RESULT.log), *profiles))
    assert [after(page, "ArrowRight") for _ in STEPS] == STEPS


def test_names_stay_text(show):
    names = ['</script><img src=x onerror="alert(1)">', "<!--<script> &amp; $title ${x} Zoë 🦊"]
    ash, coil = (attrs.evolve(m, name=name) for m, name in zip((ASH, COIL), names, strict=True))
    title = "</title></h1><img src=y> $script"
    page = show(play(Match([ash], [coil])), title=title, players=tuple(names))
    assert after(page, "ArrowRight") == STEPS[0]
    assert page.locator(".name").all_text_contents() == names
    assert page.title() == page.text_content("h1") == title
    assert names[0] in page.text_content("#text")
    assert page.locator(".player").all_text_contents() == names
    page.click("#attacker .card")
    assert page.text_content("#details-title") == names[0]
    assert page.locator("img").count() == 0


def test_huge_figures_keep_every_digit_and_long_lineups_fit_a_phone(show):
    giant = attrs.evolve(ASH, name="W" * 200, health=10**24 - 1)
    result = play(Match([giant] * 100, [COIL] * 100, settings=Settings(round_limit=1)))
    page = show(result)
    page.set_viewport_size({"width": 375, "height": 700})
    page.keyboard.press("End")
    assert page.locator(".health").first.text_content() == str(result.final.attacker[0].health)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_match_in_which_nothing_happens_still_has_an_ending(show):
    log = [{"StartStage": None, "AttackStage": None, "HurtStage": None}]
    page = show(rebuild(parse_log(log), [ASH], [COIL]))
    assert after(page, "ArrowDown") == ("Result", "20 30", "12 6")
    assert page.text_content("#text") == "A draw, 1-1 after 1 round, at the round limit."
    assert after(page, "ArrowUp") == READY


def details(page):
    return page.locator("#details :is(h2, p):visible").all_text_contents()


def test_a_tap_on_a_card_pauses_and_shows_its_name_and_perks(show):
    page = show(RESULT, (360, 667), players=("ada", "bo"))
    page.tap("#play")
    page.clock.run_for(3400)
    page.tap("#defender .card")
    assert details(page) == [
        "Coil",
        "D1 · thunder · bo",
        "Health 14 of 30, attack 10 (6 at the start).",
        "When hurt, it strengthens itself by 4.",
        "When it dies, it weakens the enemy leader by 5.",
    ]
    page.clock.run_for(5000)
    assert after(page, "ArrowRight") == STEPS[3]
    page.tap("#details h2")
    assert details(page) != []
    page.touchscreen.tap(5, 5)
    assert details(page) == []
    page.tap("#title")
    assert details(page) == ["Minicon replay", "ada fields Ash.", "bo fields Coil."]
    page.get_by_role("button", name="Close").tap()
    assert details(page) == []


def test_perks_name_their_targets(show):
    page = show(play(duel([con(9, 1, "start heal 2 -1,0,2", "kill damage 3 -1,2,11")], [COIL])))
    page.click("#attacker .card")
    assert details(page)[3:] == [
        "At the start of each round, it heals the 1st ally in front, itself"
        " and the 2nd ally behind by 2.",
        "After a kill, it damages nobody, the 3rd enemy and the 12th enemy for 3.",
    ]


def test_without_perks_a_card_shows_what_the_log_saw_it_cast(show):
    profiles = ([Profile(m.name, m.type, m.health, m.attack)] for m in (ASH, COIL))
    page = show(rebuild(parse_log(RESULT.log), *profiles))
    page.click("#attacker .card")
    assert details(page)[3:] == [
        "At the start of each round, it damages enemies for up to 2.",
        "After a kill, it heals its side by up to 3.",
        "The log does not list perks. This is what it cast in this match.",
    ]


def test_a_mirror_match_says_which_twin_did_it(show):
    page, notes = show(play(Match([ASH], [ASH]))), {}
    while after(page, "ArrowRight")[0] != "Result":
        text, why = page.locator("#text, #why").all_text_contents()
        notes[text] = why
    assert notes["Ash [A1] dies."] == "Killed by Ash [D1]."
    assert all(note.count("Ash") == note.count("Ash [") for note in notes.values())
    assert page.locator(".slot").all_text_contents() == ["A1", "D1"]


@pytest.mark.parametrize(
    ("result", "why"),
    [
        (RESULT, "The defender has nobody left."),
        (play(Match([COIL], [ASH])), "The attacker has nobody left."),
        (play(duel([con(1, 1)], [con(1, 1)])), "Both sides were wiped out."),
        (play(duel([con(9, 1)], [con(9, 1)])), "Neither side has more survivors."),
        (play(duel([con(9, 1)] * 2, [con(9, 1)])), "The side with more survivors wins."),
        (
            rebuild(RESULT.history[:1], [ASH, ASH], [COIL], round_limit=100),
            "The rest of the match is missing, so the winner is not known.",
        ),
    ],
)
def test_each_ending_has_its_own_caption(show, result, why):
    page = show(result)
    page.keyboard.press("End")
    assert (page.text_content("#text"), page.text_content("#why")) == (str(result), why)
    assert page.locator(".won").count() == (result.winner in ("attacker", "defender"))


def test_the_keys_still_move_after_choosing_a_speed(show):
    page = show(RESULT)
    page.focus("#speed")
    assert after(page, "ArrowDown") == STEPS[0]
    assert page.input_value("#speed") == "1"
    page.select_option("#speed", "2")
    assert [after(page, "ArrowDown"), after(page, "ArrowUp")] == [STEPS[4], STEPS[0]]
    assert (after(page, "Space"), page.input_value("#speed")) == (STEPS[1], "2")


def test_space_presses_the_button_that_has_the_focus(show):
    page = show(RESULT)
    for name, expected in [("Result", OVER), ("Coil dies.", STEPS[7]), ("Step back", STEPS[6])]:
        page.get_by_role("button", name=name).focus()
        assert (after(page, "Space"), page.text_content("#play")) == (expected, "Play")
    page.focus("#attacker .card")
    page.keyboard.press("Space")
    assert details(page)[0] == "Ash"


def test_reload_and_back_keep_the_place_but_another_match_starts_afresh(show):
    page = show(RESULT)
    page.select_option("#speed", "4")
    page.fill("#seek", "7")
    page.reload()
    assert (state(page), page.input_value("#speed")) == (STEPS[6], "4")
    page.keyboard.press("ArrowRight")
    page.goto("about:blank")
    page.go_back()
    assert (state(page), page.input_value("#seek")) == (STEPS[7], "8")
    assert state(show(play(Match([COIL], [ASH]))))[0] == "Ready"


def test_it_works_where_the_browser_allows_no_storage(show):
    page = show(RESULT)
    page.goto("about:blank")
    page.set_content(replay_html(RESULT))
    assert page.evaluate("try { sessionStorage } catch (error) { error.name }") == "SecurityError"
    assert after(page, "ArrowRight") == STEPS[0]


@pytest.mark.parametrize("players", ["ab", ("ada",)])
def test_players_are_two_names(players):
    with pytest.raises(GameRulesError, match="players must be two names"):
        replay_html(RESULT, players=players)


CHICK = con(7, 4, type="moss", name="Chick")
HEN = con(4, 3, "start shield 2 0 1", summon("dead", CHICK), type="moss", name="Hen")
OWL = con(5, 1, "hurt damage 1 weakest,strongest,last,all 3", type="moss", name="Owl")
SAW = con(7, 4, type="steel", name="Saw")
OWN_GAME = Match([HEN, OWL], [SAW], settings=Settings(types={"steel": {"moss": 1.5}, "moss": {}}))


def test_a_summon_appears_behind_its_summoner_and_goes_when_stepping_back(show):
    page = show(play(OWN_GAME))

    def attackers(step):
        page.fill("#seek", str(step))
        names = page.locator("#attacker .name:visible").all_text_contents()
        return names, page.text_content("#attacker .alive")

    assert attackers(5) == (["Hen", "Owl"], "1 alive")
    assert attackers(6) == (["Hen", "Chick", "Owl"], "2 alive")
    assert page.locator(".receiver :is(.slot, .change)").all_text_contents() == ["A3", "summoned"]
    assert attackers(0) == (["Hen", "Owl"], "2 alive")


def test_a_shield_shows_until_it_is_used_up(show):
    page, shields = show(play(OWN_GAME)), []
    for _ in range(4):
        shields.append(page.locator(".shield:visible").all_text_contents())
        page.keyboard.press("ArrowRight")
    assert shields == [[], ["2"], ["2"], []]


def test_own_types_have_a_look_each_and_own_perks_are_explained(show):
    page = show(play(OWN_GAME))
    looks = page.locator(".body").evaluate_all(
        "(all) => all.map((it) => [getComputedStyle(it).fill, it.getAttribute('href')].join())"
    )
    assert looks[0] == looks[1] == looks[2] != looks[3]
    assert all(page.locator(look.rpartition(",")[2]).count() == 1 for look in looks)
    told = []
    for name in ("Hen", "Owl"):
        page.locator(".card", has=page.get_by_text(name, exact=True)).click()
        told += details(page)[3:]
        page.keyboard.press("Escape")
    assert told == [
        "At the start of each round, it shields itself by 2, once in a match.",
        "When it dies, it summons Chick (moss, health 7, attack 4).",
        "When hurt, it damages the enemy with the least health, the enemy with the most attack,"
        " the last enemy and every enemy for 1, 3 times in a match.",
    ]


def test_a_types_name_stays_text(show):
    kind = '"><img src=x>'
    lineup = [con(1, 1, type=kind)]
    page = show(play(Match(lineup, lineup, settings=Settings(types={kind: {}}))))
    assert page.locator(".type").all_text_contents() == [kind, kind]
    assert page.locator("img").count() == 0
