"""The report's figures against a plain count, and its page in a real browser."""

import csv
import io
import itertools
import json
import statistics

import attrs
import pytest
from minicon_builders import con, minicon
from minicon_games import FARM

from gamerules import LimitError, Rng
from minicon_sim import Match, Roster, builtin_roster, play, save_roster
from minicon_sim.report import report, report_html

SIX = Roster(builtin_roster().minicons[:6])
PATIENT = {"seed": 1, "seconds": 10**6}
PATCHED = attrs.evolve(
    FARM, minicons=[attrs.evolve(m, health=45) if m.name == "Saw" else m for m in FARM]
)
NAMES = ["</script><b>x", "=1+1", '"><img src=x>', "@match@ $title", "A very " + "long " * 30, "猫"]


@pytest.fixture(scope="module")
def patch():
    return report(PATCHED, before=FARM, matches=5_000, **PATIENT)


def test_matchups_and_pairs_equal_a_plain_count():
    found, sides = report(SIX, size=3, matches=400, **PATIENT), []
    for rng in map(Rng(1).child, range(400)):
        lineups = rng.sample(SIX.minicons, 3), rng.sample(SIX.minicons, 3)
        won = {"attacker": 100, "draw": 50, "defender": 0}[play(Match(*lineups)).winner]
        one, other = ({each.name for each in lineup} for lineup in lineups)
        sides += (one, other, won), (other, one, 100 - won)
    assert found.study.match(399) == Match(*lineups)
    assert (len(found.matchups), len(found.pairs)) == (30, 15)
    for each in found.matchups:
        own = [
            p for us, them, p in sides if each.minicon in us - them and each.against in them - us
        ]
        assert (each.score.estimate, each.matches) == (
            pytest.approx(statistics.mean(own)),
            len(own),
        )
    for each in found.pairs:
        own = [
            p for us, them, p in sides if {*each.minicons} <= us and not {*each.minicons} <= them
        ]
        assert (each.score.estimate, each.matches) == (
            pytest.approx(statistics.mean(own)),
            len(own),
        )


def test_the_best_pair_is_the_one_that_needs_the_other_and_not_the_two_strongest():
    plain = [con(10, attack, name=f"Plain {attack}") for attack in (2, 3, 4)]
    strong = [con(30, 5, name=name) for name in ("Ox", "Yak")]
    duo = [con(60, 1, name="Wall"), con(3, 1, "start attack_buff 9 -1,1", name="Drum")]
    found = report(Roster(plain + strong + duo), size=2, matches=20_000, **PATIENT)
    assert found.pairs[0].minicons == ("Wall", "Drum") and found.pairs[0].synergy.low > 10
    assert next(p for p in found.pairs if p.minicons == ("Ox", "Yak")).synergy.high < 5


def test_the_command_writes_the_page_and_the_matrix(patch, tmp_path):
    old, new, page, matrix = (tmp_path / name for name in ("a.json", "b.json", "r.html", "m.csv"))
    save_roster(FARM, old)
    save_roster(PATCHED, new)
    flags = "--roster", old, "--compare", new, "--matches", 5000, "--seed", 1, "--seconds", 10**6
    run = minicon("report", *flags, "-o", page, "--csv", matrix, "--json")
    assert json.loads(run.stdout) == patch.to_json()
    assert page.read_text(encoding="utf-8") == report_html(patch)
    rows = {row["minicon"]: row for row in csv.DictReader(io.StringIO(matrix.read_text()))}
    for one, two in itertools.permutations(rows, 2):
        assert float(rows[one][two]) + float(rows[two][one]) == pytest.approx(100, abs=0.01)
    assert rows["Saw"]["Saw"] == "" and float(rows["Saw"]["Hen"]) > float(rows["Saw"]["Wisp"])


@pytest.mark.parametrize(
    ("words", "message"), [([], "-o report.html"), (["-o", "report.json"], ".html or .htm")]
)
def test_a_page_needs_a_place(words, message):
    run = minicon("report", *words)
    assert run.returncode == 2 and message in run.stderr


def test_a_roster_too_large_for_a_matrix_is_refused():
    with pytest.raises(LimitError, match="limit of 100"):
        report(Roster(con(1, 1, name=f"M{n}") for n in range(101)))


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(offline=True, reduced_motion="reduce")
    page, complaints, requests = context.new_page(), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "report.html"

    def opened(found, width=1280, **options):
        page.set_viewport_size({"width": width, "height": 700})
        path.write_text(report_html(found, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert (complaints, set(requests)) == ([], {path.as_uri()})


def replay(page, figure):
    """Open a figure, and return the names on each side and the winner. Escape closes it."""
    figure.click()
    frame = page.frame_locator("iframe")
    frame.locator("#last").click()
    sides = {s: frame.locator(f"#{s} .name").all_text_contents() for s in ("attacker", "defender")}
    verdict = frame.locator("#text").text_content()
    page.keyboard.down("Escape")
    page.locator("iframe").wait_for(state="detached")
    page.keyboard.up("Escape")
    return sides, next((side for side in sides if f"{side} wins" in verdict), None)


def test_a_cell_opens_a_match_that_went_its_way(show, patch):
    page = show(patch)
    best = max(patch.matchups, key=lambda each: each.score.estimate)
    for one, two in (best.minicon, best.against), (best.against, best.minicon):
        cell = page.locator(f'.matrix [title^="{one} scores"][title*="against {two},"]')
        sides, winner = replay(page, cell)
        assert best.minicon in sides.pop(winner) and best.against in sides.popitem()[1]


def test_a_patch_shows_its_edit_and_one_match_both_ways(show, patch):
    page = show(patch)
    row = page.locator(".patch tr", has_text="health 70 → 45")
    (sides, before), (_, after) = (replay(page, each) for each in row.locator("button").all())
    [own] = [side for side in sides if "Saw" in sides[side]]
    assert before != after and own != after and before in (own, None)
    with page.expect_download() as saved:
        page.click("text=Save as CSV")
    assert saved.value.path().read_bytes().decode("utf-8-sig") == patch.to_csv()


def test_the_draws_and_the_whole_mix_open_replays(show):
    dear = attrs.evolve(FARM["Saw"], name="Draws", cost=9)
    found = report(attrs.evolve(FARM, minicons=[*FARM, dear]), matches=500, **PATIENT)
    page = show(found)
    assert replay(page, page.locator(".headlines button"))[1] is None
    assert "without a score: Draws" in page.inner_text("#scores")

    found = report(Roster(builtin_roster().minicons[:10]), size=3, matches=500, **PATIENT)
    page, last = show(found), found.best_play.attack[-1]
    page.locator("summary").last.click()
    sides, _ = replay(page, page.locator(".mix button").last)
    assert sides["attacker"] == [each.name for each in last.lineup]


def test_a_patch_may_add_remove_and_rework_minicons(show):
    minicons = [
        attrs.evolve(FARM["Hen"], cost=2),
        *FARM.minicons[1:4],
        attrs.evolve(FARM["Saw"], name="Axe"),
    ]
    after = Roster(minicons, attrs.evolve(FARM.game, budget=6))
    text = show(report(after, before=FARM, matches=500, **PATIENT)).inner_text("#the-patch")
    for words in ("added: Axe", "removed", "now Hen", "cost 2", "budget 6", "different matches"):
        assert words in text


def test_names_stay_text_and_a_phone_scrolls_only_the_matrix(show):
    awkward = Roster(attrs.evolve(each, name=name) for each, name in zip(SIX, NAMES, strict=True))
    found = report(awkward, before=SIX, size=2, matches=2_000, **PATIENT)
    page = show(found, width=360, title=NAMES[0])
    assert page.title() == page.text_content("h1") == NAMES[0]
    assert sorted(page.locator(".matrix tbody th").all_text_contents()) == sorted(NAMES)
    sides, _ = replay(page, page.locator(".scores tr", has_text=NAMES[0]).locator("button"))
    assert NAMES[0] in sides["attacker"] + sides["defender"]
    wide = """[document.documentElement, ...document.querySelectorAll('.scroll')]
        .filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.firstChild.className)"""
    assert page.evaluate(wide) == ["matrix"]
