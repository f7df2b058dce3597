"""Trophies, XP and levels, and patches that keep them."""

import attrs
import pytest
from minicon_databases import DELETED, ROSTER, contents, count, sql

from gamerules import GameRulesError, LimitError
from minicon_sim import Perk, Roster, database

RESULTS = "SELECT result, winner_trophies, loser_trophies FROM battle_results ORDER BY id"
PLAYERS = "SELECT trophies, xp FROM users ORDER BY id"


def stored(engine, survivors, pair=("ada", "bo")):
    key = database.start_match(engine, *pair)
    database.run_match(engine, key)
    columns = "attacker_survivors = {}, defender_survivors = {}".format(*survivors)
    sql(engine, f"UPDATE simulation_details SET {columns} WHERE match_id = {key}")
    return key


def progress(engine, player="ada"):
    rows = sql(
        engine,
        "SELECT m.name, o.level, o.xp FROM owned_minicons o JOIN minicons m ON m.id = minicon_id "
        "JOIN users u ON u.id = owner_id WHERE username = :player",
        player=player,
    )
    return {name: (level, xp) for name, level, xp in rows}


def test_a_match_is_run_and_settled_once(engine, match_id):
    first = database.settle_match(engine, match_id)
    assert str(first) == "Settled: attacker +25 trophies; defender -22 trophies"
    assert sql(engine, RESULTS) == [(1, 25, -22)]
    assert sql(engine, PLAYERS) == [(1225, 76 + 3 * 38), (878, 76 + 3 * 38)]
    assert set(progress(engine).values()) == set(progress(engine, "bo").values()) == {(1, 1038)}
    before = contents(engine)
    assert database.settle_match(engine, match_id) == attrs.evolve(first, already_settled=True)
    assert contents(engine) == before


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("gaps", "gains"),
    [
        ((-19, -8), [29, 30, 30, 30, 30]),
        ((-7, -4), [27, 28, 29, 30, 30]),
        ((-3, 3), [25, 26, 27, 28, 29]),
        ((4, 7), [23, 24, 25, 26, 27]),
        ((8, 50), [21, 22, 23, 24, 25]),
    ],
)
def test_the_rulebooks_table_of_trophies(engine, gaps, gains):
    for margin, gain in enumerate(gains, start=1):
        won = database.settle_match(engine, stored(engine, (margin, 0)), ranks=(20 + gaps[0], 20))
        key = stored(engine, (1, 1 + margin))
        lost = database.settle_match(engine, key, ranks=(20, 20 + gaps[1]))
        assert won.trophies == lost.trophies[::-1] == (gain, 3 - gain)
        assert database.settle_match(engine, key).trophies == lost.trophies


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("constants", "gains"),
    [
        ({"trophy_gain_range": 20}, {0: 30, -4: 34, -8: 38, 7: 26, 8: 22}),
        # Fractions add up before they are dropped: 7.5 + 0.8 is 8.
        ({"trophy_gain_range": 15}, {0: 28, -4: 31, 8: 22}),
        # Gaps of 7 and of 15 ranks fall between the bands.
        ({"matchmaking_rank_range": 20}, {-6: 25, 7: 20, -7: 20, 8: 23, -14: 27, 15: 20, -16: 29}),
        ({"matchmaking_rank_range": 0}, {0: 25, 1: 21, -1: 29}),
    ],
)
def test_the_bands_scale_with_the_constants(engine, constants, gains):
    for name, value in constants.items():
        sql(engine, "INSERT INTO constants (name, value) VALUES (:n, :v)", n=name, v=value)
    for gap, gain in gains.items():
        won = database.settle_match(engine, stored(engine, (1, 0)), ranks=(20 + gap, 20))
        assert won.trophies == (gain, 3 - gain)


def test_a_draw_gives_only_xp_and_a_loser_stops_at_no_trophies(engine):
    sql(engine, "UPDATE users SET trophies = 5")
    database.settle_match(engine, stored(engine, (2, 2)))
    assert sql(engine, PLAYERS) == [(5, 190), (5, 190)]
    database.settle_match(engine, stored(engine, (0, 1)))
    assert sql(engine, PLAYERS) == [(0, 380), (30, 380)]
    assert sql(engine, RESULTS) == [(0, 0, 0), (-1, 25, -22)]


def test_ranks_count_the_living_players_who_have_a_lineup(engine):
    for name, lineup in {"c": "Ash", "d": "Ash", "e": "", "f": "Ash"}.items():
        database.add_player(engine, name, lineup, trophies=1000)
    sql(engine, f"UPDATE users SET {DELETED} WHERE username = 'f'")
    assert database.settle_match(engine, stored(engine, (1, 0))).trophies.attacker == 25
    database.set_lineup(engine, "e", "Ash")
    assert database.settle_match(engine, stored(engine, (1, 0))).trophies.attacker == 27
    assert database.settle_match(engine, stored(engine, (0, 1))).trophies.defender == 23


def test_minicons_rise_at_their_thresholds_and_stop_at_the_top(engine):
    database.set_lineup(engine, "ada", "Ash@2, Bay@4, Coil@5, Dun")
    sql(engine, "UPDATE owned_minicons SET xp = 2 * xp - 38 WHERE level IN (2, 4)")
    sql(engine, "UPDATE owned_minicons SET xp = 1961 WHERE level = 1")
    settled = database.settle_match(engine, database.start_match(engine, "ada", "bo"))
    assert settled.level_ups == (("Ash@3", "Bay@5"), ())
    expected = {"Ash": (3, 4000), "Bay": (5, 16000), "Coil": (5, 16000), "Dun": (1, 1999)}
    assert progress(engine) == expected
    assert database.read_lineups(engine)["ada"] == ROSTER.lineup("Ash@3, Bay@5, Coil@5, Dun")


def test_the_games_own_constants_are_used(engine, match_id):
    for name, value in {
        "min_trophy_gain": 40,
        "trophy_diff_loser": 5,
        "incr_xp_minicon": 1000,
        "incr_xp_user": 200,
        "level_up_stat_multiplier_numerator": 150,
        "level_up_stat_multiplier_denominator": 100,
    }.items():
        sql(engine, "INSERT INTO constants (name, value) VALUES (:n, :v)", n=name, v=value)
    assert database.settle_match(engine, match_id).trophies == (45, -40)
    assert sql(engine, PLAYERS)[0] == (1245, 3200)
    bay = database.read_roster(engine, "ada")["Bay"]
    assert (bay.health, bay.attack, [perk.value for perk in bay.perks]) == (75, 13, [4, 10])


def test_xp_goes_to_those_who_fought(engine, match_id):
    database.run_match(engine, match_id)
    database.set_lineup(engine, "ada", "Dun")
    database.settle_match(engine, match_id)
    assert {name: xp for name, (_, xp) in progress(engine).items() if xp == 1000} == {"Dun": 1000}


def test_a_refused_settlement_changes_nothing(engine, match_id):
    sql(engine, f"UPDATE users SET xp = {2**63 - 1} WHERE username = 'bo'")
    before = contents(engine)
    for ranks, message in [((0, 1), "at least 1"), ((1,), "two ranks"), (None, "xp is .* limit")]:
        with pytest.raises(GameRulesError, match=message):
            database.settle_match(engine, match_id, ranks=ranks)
    assert contents(engine) == before


@pytest.mark.parametrize("backend", ["mariadb"], indirect=True)
@pytest.mark.parametrize("rival", [database.run_match, database.settle_match])
def test_an_old_snapshot_neither_runs_nor_settles_again(engine, match_id, rival):
    with engine.begin() as old:
        database.list_matches(old)
        rival(engine, match_id)
        for _ in range(2):
            assert database.settle_match(old, match_id).trophies == (25, -22)
    assert count(engine, "simulation_details") == count(engine, "battle_results") == 1


def test_a_level_in_a_name_sets_the_players_copy(engine):
    player = database.set_lineup(engine, "ada", "ash@3, Dun @ 2, Bay")
    assert str(player).endswith(": Ash@3, Dun@2, Bay")
    assert player.to_json()["levels"] == [3, 2, 1]
    assert player != attrs.evolve(player, levels=(1, 1, 1))
    sql(engine, "UPDATE owned_minicons SET xp = xp + 1")
    database.set_lineup(engine, "ada", "Ash@3, Dun")
    assert database.read_lineups(engine)["ada"] == ROSTER.lineup("Ash@3, Dun@2")
    assert progress(engine)["Ash"] == (3, 4001)
    for lineup, message in [("Ash@6", "level"), ("Ash@x", "number"), ("Ash@1,Ash@2", "one level")]:
        with pytest.raises(GameRulesError, match=message):
            database.set_lineup(engine, "ada", lineup)


PERKS = {
    "values": [Perk("hurt", "heal", 30, [0]), Perk("dead", "damage", 70, [0, 1])],
    "targets": [Perk("hurt", "heal", 3, [1, -1, 0]), Perk("dead", "damage", 7, [1])],
    "trigger": [Perk("start", "heal", 30, [0]), Perk("dead", "damage", 70, [0, 1])],
    "fewer": [Perk("dead", "damage", 70, [0, 1])],
}


@pytest.mark.parametrize("perks", PERKS.values(), ids=PERKS)
def test_a_patch_works_every_copy_out_again_at_its_level(engine, perks):
    database.set_lineup(engine, "bo", "Bay@4")
    database.set_lineup(engine, "bo", "Dun")
    sql(engine, "UPDATE owned_minicons SET xp = xp + 77")
    before = progress(engine), progress(engine, "bo")
    for bay in (attrs.evolve(ROSTER["Bay"], health=99, attack=19, perks=perks), ROSTER["Bay"]):
        bay = attrs.evolve(bay, origin=database.read_roster(engine)["Bay"].origin)
        assert database.import_roster(engine, Roster([bay, ROSTER["Ash"]]), patch=True) == ("Bay",)
        for player, level in ((None, 1), ("ada", 1), ("bo", 4)):
            found, expected = database.read_roster(engine, player)["Bay"], bay.at_level(level)
            assert (found.health, found.attack) == (expected.health, expected.attack)
            assert set(found.perks) == set(expected.perks)
        assert (progress(engine), progress(engine, "bo")) == before


def test_a_replacement_resets_levels_and_a_refused_patch_changes_nothing(engine):
    database.set_lineup(engine, "ada", "Ash@3")
    giant, before = Roster([attrs.evolve(ROSTER["Ash"], health=2**63 - 1)]), contents(engine)
    with pytest.raises(LimitError, match='"Ash" at level 3: health'):
        database.import_roster(engine, giant, patch=True)
    with pytest.raises(GameRulesError, match="choose one"):
        database.import_roster(engine, giant, patch=True, replace=True)
    assert contents(engine) == before
    database.import_roster(engine, giant, replace=True)
    assert progress(engine)["Ash"] == (1, 1000)
