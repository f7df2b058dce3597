"""What holds for every match, and what the strategies reach."""

import json
import pickle
from collections import Counter

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from minicon_builders import con

from minicon_sim import (
    Action,
    Battle,
    Death,
    Ending,
    Game,
    Match,
    Minicon,
    Perk,
    Player,
    Roster,
    Settings,
    builtin_roster,
    parse_log,
    parse_match,
    parse_roster,
    play,
    rebuild,
)
from minicon_sim.model.features import beyond_arcadia
from minicon_sim.strategies import battles, lineups, matches, minicons, perks, rosters

SEARCH = settings(max_examples=300, phases=[Phase.generate])
SHRINK = settings(phases=[Phase.generate, Phase.shrink])
ARCADIAN = matches(vary_settings=True)
ANY_MATCH = ARCADIAN | matches(own_game=True, max_size=3)


@given(ANY_MATCH)
def test_every_match_ends_for_its_stated_reason(match):
    result = play(match)
    assert 1 <= result.rounds == len(result.log) <= match.settings.round_limit
    assert 0 in result.survivors or result.rounds == match.settings.round_limit
    assert [e for e in result.events if isinstance(e, Ending)] == [(result.winner, result.reason)]


@given(ARCADIAN)
def test_the_log_adds_up_to_the_final_figures(match):
    result = play(match)
    figures = {
        str(sign * slot): [minicon.health, minicon.attack]
        for sign, player in ((1, match.attacker), (-1, match.defender))
        for slot, minicon in enumerate(player.lineup, start=1)
    }
    groups = (group for each in result.log for stage in each.values() for group in stage)
    for event, *_, receiver, delta in (action for group in groups for action in group):
        assert figures[receiver][0] > 0 and int(delta) != 0
        which = event in ("ATKBUFF", "ATKDEBUFF")
        figures[receiver][which] = max(0, figures[receiver][which] + int(delta))
    assert list(figures.values()) == [list(each) for side in result.final for each in side]
    deaths = Counter(event.victim for event in result.events if isinstance(event, Death))
    assert list(deaths.values()) == [1] * (len(figures) - sum(result.survivors))


@given(ANY_MATCH)
def test_swapping_sides_with_priority_mirrors_a_match(match):
    leads = match.priority == "attacker"
    attacker, defender = Player(match.defender.lineup, int(leads)), Player(match.attacker.lineup)
    result, mirror = play(match), play(Match(attacker, defender, settings=match.settings))
    log = mirror.log
    for action in (a for each in log for stage in each.values() for group in stage for a in group):
        action[3:5] = [str(-int(slot)) for slot in action[3:5]]
    assert (log, mirror.final[::-1]) == (result.log, result.final)


def through_json(data):
    return json.loads(json.dumps(data))


@given(ANY_MATCH)
def test_matches_logs_and_results_round_trip(match):
    result = play(match)
    assert parse_match(through_json(match.to_json())) == match
    assert rebuild(parse_log(through_json(result.log)), *result.lineups) == result
    assert pickle.loads(pickle.dumps((match, result))) == (match, result)
    assert through_json(result.to_json()) == result.to_json()


@given(rosters() | rosters(own_game=True))
def test_rosters_round_trip(roster):
    assert parse_roster(through_json(roster.to_json())) == roster
    assert pickle.loads(pickle.dumps(roster))[roster.minicons[0].name] == roster.minicons[0]


@given(battles() | battles(own_game=True))
def test_a_battle_finishes_as_if_played_in_one_go(battle):
    assert battle.finish() == play(battle.match)


def deaths_by(trigger, events):
    pairs = zip(events, events[1:], strict=False)  # noqa: RUF007
    return sum(isinstance(b, Death) and a.trigger == trigger for a, b in pairs)


RARE = {
    "a chain of three deaths": lambda r: any(
        deaths_by("dead", each.events) >= 3 for each in r.history
    ),
    "a kill by a hurt perk": lambda r: deaths_by("hurt", r.events),
    "a kill by a kill perk": lambda r: deaths_by("kill", r.events),
    "a kill by a start perk": lambda r: deaths_by("start", r.events),
    "the round limit": lambda r: r.reason == "round_limit" and r.rounds == 100,
    "a win at the round limit": lambda r: r.reason == "round_limit" and r.winner != "draw",
    "a double wipeout": lambda r: r.survivors == (0, 0),
    "a debuff": lambda r: any(
        isinstance(e, Action) and e.effect == "attack_debuff" for e in r.events
    ),
}


@pytest.mark.parametrize("rare", RARE)
@pytest.mark.slow
def test_the_strategies_reach(rare):
    assert RARE[rare](play(find(matches(), lambda match: RARE[rare](play(match)), settings=SEARCH)))


def test_a_match_shrinks_to_one_plain_minicon_a_side():
    plain = con(1, 1, "start heal 0 0", name="Ash")
    assert find(matches(), lambda match: True, settings=SHRINK) == Match([plain], [plain])
    found = find(
        matches(max_size=2), lambda match: play(match).winner == "defender", settings=SHRINK
    )
    assert len(found.attacker.lineup + found.defender.lineup) <= 3


@given(matches(min_size=2, max_size=3, max_health=4, max_attack=2, max_value=1, max_targets=1))
def test_arguments_bound_a_match(match):
    for lineup in (match.attacker.lineup, match.defender.lineup):
        assert len(lineup) in (2, 3)
        assert all(each.health <= 4 and each.attack <= 2 for each in lineup)
        assert all(p.value <= 1 and len(p.targets) == 1 for each in lineup for p in each.perks)


@given(lineups(roster=builtin_roster(), min_size=5))
def test_a_lineup_from_a_roster_has_different_members(lineup):
    assert len(set(lineup) & set(builtin_roster())) == 5


@given(rosters())
def test_the_strategies_keep_to_arcadias_rules_unless_asked(roster):
    assert beyond_arcadia(roster) == ()


@pytest.mark.parametrize("feature", ["a summon", "a shield", '"times"', '"all"', "share the"])
def test_own_games_reach(feature):
    def has_it(minicon):
        return feature in str(beyond_arcadia(minicon))

    assert has_it(find(minicons(own_game=True), has_it, settings=SEARCH))


PRICED = Roster(
    [con(1, 1, type="moss", name=f"M{cost}", cost=cost) for cost in range(6)],
    Game(size=3, budget=4, round_limit=7, types={"moss": {}}),
)


@given(matches(roster=PRICED, min_size=2))
def test_a_rosters_matches_keep_to_its_game(match):
    assert match.settings == PRICED.settings
    for lineup in (match.attacker.lineup, match.defender.lineup):
        assert len(lineup) == len(set(lineup)) in (2, 3)
        assert sum(each.cost for each in lineup) <= 4


@pytest.mark.parametrize("kind", [Battle, Match, Minicon, Perk, Player, Roster, Settings])
def test_from_type_is_registered(kind):
    assert type(find(st.from_type(kind), lambda _: True, settings=SEARCH)) is kind


@pytest.mark.parametrize(
    "make",
    [
        lambda: perks(max_targets=0),
        lambda: minicons(max_health=0),
        lambda: lineups(min_size=3, max_size=2),
        lambda: lineups(min_size=21, roster=builtin_roster()),
        lambda: matches(max_size=101),
        lambda: lineups(min_size=4, roster=PRICED),
    ],
)
def test_impossible_arguments_raise(make):
    with pytest.raises(InvalidArgument):
        make()
