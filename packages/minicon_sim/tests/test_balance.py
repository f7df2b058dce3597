"""`balance` and `compare`, their samples, and their charts."""

import csv
import io
import pickle
import statistics
from xml.etree import ElementTree

import attrs
import pytest
from minicon_builders import con

from gamerules import GameRulesError, Rng
from minicon_sim import Match, Player, Roster, builtin_roster, load_roster, play
from minicon_sim.analysis import balance, compare
from minicon_sim.charts import chart, save_chart

ROSTER = builtin_roster()
POINTS = {"attacker": 100, "draw": 50, "defender": 0}
# Who strikes first decides this one: the second start perk finds its target gone.
TOUCHY = Roster(
    [
        con(3, 1, "start damage 3 0", name="Quick"),
        con(3, 1, "start attack_buff 2 0,1", name="Keen"),
        con(4, 1, "hurt damage 3 0", name="Thorn"),
        con(2, 2, "dead damage 2 0", "kill heal 2 1", name="Bomb"),
    ]
)


def drawn(roster, seed, matches, size=5):
    for rng in map(Rng(seed).child, range(matches)):
        yield Match(rng.sample(roster.minicons, size), rng.sample(roster.minicons, size))


def reversed_priority(match):
    return Match(Player(match.attacker.lineup, 1), match.defender)


@pytest.fixture(scope="module")
def report():
    return balance(matches=20_000, seed=1)


@pytest.mark.parametrize("fast", [True, False])
def test_every_figure_equals_a_plain_count(fast):
    report = balance(matches=300, seed=-5, fast=fast, chunk_size=47)
    points = [(match, POINTS[play(match).winner]) for match in drawn(ROSTER, -5, 300)]
    seen = [
        (minicon, slot, score)
        for match, won in points
        for player, score in ((match.attacker, won), (match.defender, 100 - won))
        for slot, minicon in enumerate(player.lineup)
    ]

    def check(standing, scores):
        assert standing.appearances == len(scores)
        assert standing.score.estimate == pytest.approx(statistics.mean(scores))

    for minicon in ROSTER:
        own = [(slot, score) for who, slot, score in seen if who is minicon]
        check(report[minicon.name], [score for _, score in own])
        for index, standing in enumerate(report[minicon.name].slots):
            check(standing, [score for slot, score in own if slot == index])
    for standing in report.types:
        check(standing, [score for who, _, score in seen if who.type == standing.name])
    assert report.draw_rate.estimate == sum(won == 50 for _, won in points) / 300


def test_the_worth_of_priority_comes_from_playing_every_tenth_match_both_ways():
    report = balance(TOUCHY, matches=1000, seed=2, size=2, chunk_size=33)
    gains = [
        POINTS[play(match).winner] - POINTS[play(reversed_priority(match)).winner]
        for match in list(drawn(TOUCHY, 2, 1000, size=2))[::10]
    ]
    assert any(gains)
    assert report.priority.estimate == pytest.approx(statistics.mean(gains))
    assert report.priority_decides.estimate == sum(map(bool, gains)) / 100
    sample = report.sample("priority")
    assert play(sample).winner != play(reversed_priority(sample)).winner


@pytest.mark.slow
def test_intervals_cover_the_truth_about_95_times_in_100():
    truth = balance(matches=300_000, seed=0)
    covered = [
        small.score.low <= large.score.estimate <= small.score.high
        for run in (balance(matches=1000, seed=seed) for seed in range(1, 41))
        for small, large in zip(run.minicons + run.types, truth.minicons + truth.types, strict=True)
    ]
    assert 0.92 < statistics.mean(covered) < 0.98
    assert all(47 < each.score.low < each.score.high < 53 for each in truth.minicons)


def test_the_original_roster_has_its_known_figures(reference):
    report = balance(
        load_roster(reference / "minicon" / "arcadia-roster.json"), matches=200_000, seed=1
    )
    worst, *_, best = sorted(report.minicons, key=lambda each: each.score.estimate)
    assert (best.name, best.score.estimate) == ("Shockwave", pytest.approx(60.0, abs=0.4))
    assert (worst.name, worst.score.estimate) == ("Glaucus", pytest.approx(41.5, abs=0.4))
    assert report.draw_rate.estimate == pytest.approx(0.276, abs=0.004)


def test_one_match_claims_almost_nothing():
    report = balance(matches=1, seed=1)
    assert all(each.score.high - each.score.low > 60 for each in report.minicons)
    assert "-" in str(report)


def test_a_drawn_seed_is_reported_and_the_report_pickles():
    report = balance(matches=50)
    assert pickle.loads(pickle.dumps(report)) == balance(matches=50, seed=report.seed)


@pytest.mark.parametrize("verdict", ["win", "draw", "loss"])
def test_a_sample_is_one_of_the_matches_and_shows_the_figure(report, verdict):
    match = report.sample("kiln", slot=2, verdict=verdict)
    [side] = [s for s in ("attacker", "defender") if getattr(match, s).lineup[1].name == "Kiln"]
    assert {side: "win", "draw": "draw"}.get(play(match).winner, "loss") == verdict
    assert match in drawn(ROSTER, 1, 20_000)


def test_samples_of_types_and_draws(report):
    assert play(report.sample("draws")).winner == "draw"
    match = report.sample("Fire type", verdict="win")
    assert "fire" in [each.type for each in getattr(match, play(match).winner).lineup]
    assert report.sample("Puddle", slot=5) == report.sample("Puddle", slot=5, verdict="loss")


@pytest.mark.parametrize(
    ("figure", "options", "message"),
    [
        ("Kilm", {}, 'did you mean "Kiln"'),
        ("Kiln", {"slot": 6}, "at most 5"),
        ("fire", {"slot": 1}, "only a minicon"),
        ("draws", {"verdict": "win"}, "none of the matches"),
    ],
)
def test_impossible_samples_are_refused(report, figure, options, message):
    with pytest.raises(GameRulesError, match=message):
        report.sample(figure, **options)


def buffed(roster, name):
    return Roster(attrs.evolve(m, health=m.health + 15) if m.name == name else m for m in roster)


def test_a_comparison_uses_the_same_pairings_whatever_the_order(report):
    changed = buffed(ROSTER, "Kiln")
    comparison = compare(ROSTER, Roster(changed.minicons[::-1]), matches=20_000, seed=1)
    assert comparison.before == report
    assert comparison.after == balance(changed, matches=20_000, seed=1)
    for old, new, change in zip(
        report.minicons, comparison.after.minicons, comparison.changes, strict=True
    ):
        assert change.estimate == pytest.approx(new.score.estimate - old.score.estimate)
        assert change.high - change.low < (old.score.high - old.score.low) / 2
        assert (change.low > 0.5) == (old.name == "Kiln")
    assert str(comparison).splitlines()[3].startswith("Kiln")


NAMES = ["=1+1", "<script>&", "\x1b[31m", r"$\bad$"]
AWKWARD = Roster(attrs.evolve(each, name=name) for each, name in zip(TOUCHY, NAMES, strict=True))


def test_names_stay_text_in_tables_spreadsheets_and_charts(tmp_path):
    options = {"matches": 50, "seed": 1, "size": 2}
    for result in balance(AWKWARD, **options), compare(AWKWARD, AWKWARD, **options):
        assert "\x1b" not in str(result)
        names = [row["minicon"] for row in csv.DictReader(io.StringIO(result.to_csv()))]
        assert names == ["'=1+1", "<script>&", r"\x1b[31m", r"$\bad$"]
        save_chart(result, tmp_path / "chart.svg")
        tags = {element.tag for element in ElementTree.parse(tmp_path / "chart.svg").iter()}
        assert not any("script" in tag for tag in tags)


def test_the_chart_ranks_the_minicons(report):
    labels = [label.get_text() for label in chart(report).axes[0].get_yticklabels()]
    assert labels == sorted(labels, key=lambda name: report[name].score.estimate)
    assert len(labels) == 20
