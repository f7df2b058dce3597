"""The replay page, in a real browser."""

import attrs
import pytest

from minicon_sim import Match, Minicon, Perk, Profile, Settings, parse_log, play, rebuild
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


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(offline=True, reduced_motion="reduce")
    page, complaints, requests = context.new_page(), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    path = tmp_path / "replay.html"

    def opened(result, **options):
        path.write_text(replay_html(result, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert (complaints, requests) == ([], [path.as_uri()])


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
    page = show(play(Match([ash], [coil])), title=title)
    assert after(page, "ArrowRight") == STEPS[0]
    assert page.locator(".name").all_text_contents() == names
    assert page.title() == page.text_content("h1") == title
    assert names[0] in page.text_content("#text")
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
