"""The replay page, in a real browser."""

import attrs
import pytest
from minicon_builders import con, duel

from gamerules import GameRulesError
from minicon_sim import (
    Match,
    Minicon,
    Perk,
    Profile,
    Settings,
    builtin_roster,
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
ROSTER = builtin_roster()
FIVE = Match(
    ROSTER.lineup("Cinder,Mossback,Drizzle,Voltmoth,Pipit"),
    ROSTER.lineup("Gravel,Kelpie,Flicker,Rumble,Squall"),
)
LONG_NAMES = [
    "Thunderous Guardian of the North I",
    "Thunderous Guardian of the North II",
    "Thunderous Guardian of the South",
    "Supercalifragilistic_variant_01_of_many_more",
    "Supercalifragilistic_variant_02_of_many_more",
]
LONG = Match(
    [
        attrs.evolve(each, name=name, health=each.health + 500)
        for each, name in zip(FIVE.attacker.lineup, LONG_NAMES, strict=True)
    ],
    FIVE.defender.lineup,
)
PLAYERS = ("xX_the_mighty_dragon_2004_Xx", "Maximiliana von Hohenzollern")
SCREENS = [(360, 667), (375, 667), (390, 667), (844, 390), (667, 375), (1366, 650)]
# The elements that are not whole on the screen, or that a scrolling box around them cuts.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const frame = (each.closest('#arena') ?? document.body).getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > Math.min(frame.right, innerWidth) + 1
        || box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1;
}).map((each) => each.id || each.textContent)"""
CUT = """(selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1
).map((each) => each.textContent)"""


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(offline=True, reduced_motion="reduce", has_touch=True)
    page, complaints, requests = context.new_page(), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    path = tmp_path / "replay.html"

    def opened(result, screen=(1280, 720), **options):
        page.set_viewport_size({"width": screen[0], "height": screen[1]})
        path.write_text(replay_html(result, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert (complaints, set(requests)) == ([], {path.as_uri()})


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


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS, ids=str)
@pytest.mark.parametrize(
    "match", [pytest.param(FIVE, marks=pytest.mark.slow), LONG], ids=["short names", "long names"]
)
def test_five_a_side_fits_from_the_lineups_to_the_result(show, match, screen):
    title = "Match 12, {} attacks {}".format(*PLAYERS)
    page = show(play(match), screen, title=title, players=PLAYERS)
    for key in ["Home", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "End"]:
        page.keyboard.press(key)
        assert page.evaluate(HIDDEN, ".card, .player, #caption, footer :is(button, select)") == []
        assert page.evaluate(CUT, "html, #arena, #caption, .player") == []
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    widths = {round(box["width"]) for box in page.eval_on_selector_all(".card", boxes)}
    assert len(widths) == 1
    assert widths.pop() > 150
    controls = page.locator("button:visible, select, input").evaluate_all(boxes)
    assert min(min(box["width"], box["height"]) for box in controls) >= 44


def test_names_that_begin_alike_show_where_they_differ(show):
    names = [*LONG_NAMES, "Charmander", "Charmeleon"]
    page = show(play(duel([con(9, 1, name=name) for name in names], [COIL])), (360, 667))
    shown = page.eval_on_selector_all(
        "#attacker .name",
        """(names) => names.map((name) => [...name.children].map((part) => {
            const [text, range] = [part.firstChild, new Range()];
            const cut = part.scrollWidth > part.clientWidth;
            // An ellipsis covers the last 13 pixels.
            const edge = part.getBoundingClientRect().right - (cut ? 13 : -1);
            range.selectNodeContents(text);
            while (range.getBoundingClientRect().right > edge)
                range.setEnd(text, range.endOffset - 1);
            return range + (cut ? '~' : '');
        }).join(''))""",
    )
    for text, telling in zip(shown, ["~I", "~II", "South", "_01", "_02"], strict=False):
        assert telling in text
    assert len(set(shown)) == len(names)
    assert shown[5:] == names[5:]


def test_a_long_lineup_shows_its_first_survivor_at_the_result(show):
    page = show(play(duel([con(1, 1)] * 20 + [con(99, 99)], [con(50, 1)], rounds=30)), (360, 667))
    assert page.evaluate(HIDDEN, ".card:not(.dead)") != []
    page.keyboard.press("End")
    assert page.locator(".card:not(.dead)").count() == 1
    assert page.evaluate(HIDDEN, ".card:not(.dead), #caption, footer") == []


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
    assert state(show(play(FIVE)))[0] == "Ready"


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
