"""Preload, Update and End, and looking matches up."""

import datetime as dt
import json
import pickle
from fractions import Fraction

import attrs
import pytest
import sqlalchemy as sa
from minicon_databases import DELETED, MATCH, ROSTER, contents, count, sql

from gamerules import GameRulesError, LimitError, UnknownNameError
from minicon_sim import Perk, Roster, Side, database, parse_match, play

ADA = "(SELECT id FROM users WHERE username = 'ada')"
BAY = "(SELECT id FROM minicons WHERE name = 'Bay')"
BAY_HURT = "(SELECT id FROM perks WHERE perk_trigger = 'HURT')"


def stored_json(engine, table, column):
    with engine.connect() as connection:
        return connection.scalar(sa.select(sa.table(table, sa.column(column, sa.JSON))))


def test_a_run_stores_the_log_and_returns_the_survivors(engine, match_id):
    played = play(MATCH)
    assert database.read_match(engine, match_id) == MATCH
    assert database.run_match(engine, match_id) == played.survivors == (1, 0)
    columns = "match_id, attacker_survivors, defender_survivors"
    assert sql(engine, f"SELECT {columns} FROM simulation_details") == [(match_id, 1, 0)]
    assert stored_json(engine, "simulation_details", "simulation_log") == played.log
    result = database.read_result(engine, match_id)
    assert (result.history, result.final) == (played.history, played.final)


def test_the_copies_of_the_lineups_have_the_game_servers_shape(engine):
    sql(engine, "UPDATE minicons SET image_link = 'a.png' WHERE name = 'Ash'")
    database.start_match(engine, "ada", "bo")
    first, *_ = stored_json(engine, "matchmaking_details", "attacker_line_up")
    assert first == {"Name": "Ash", "Health": 40, "Attack": 12, "Type": "FIRE", "ImageURL": "a.png"}


def test_a_second_run_changes_nothing_even_if_the_lineups_have(engine, match_id):
    first = database.run_match(engine, match_id)
    database.set_lineup(engine, "ada", "Dun")
    before = contents(engine)
    assert database.run_match(engine, match_id) == first
    assert contents(engine) == before
    assert database.read_result(engine, match_id).log == play(MATCH).log


def test_a_lineup_changed_after_the_start_is_the_one_played_and_replayed(engine, match_id):
    database.set_lineup(engine, "ada", "Dun")
    database.run_match(engine, match_id)
    result = database.read_result(engine, match_id)
    assert [each.name for each in result.lineups.attacker] == ["Dun"]
    assert result.final == play(database.read_match(engine, match_id)).final


def test_figures_come_from_the_owned_rows_and_the_constants(engine, match_id):
    sql(engine, f"UPDATE owned_minicons SET health = 55, attack = 10 WHERE minicon_id = {BAY}")
    sql(engine, f"UPDATE owned_perks SET perk_value = 4 WHERE perk_id = {BAY_HURT}")
    sql(engine, "UPDATE constants SET value = 175 WHERE name = 'type_multiplier_numerator'")
    sql(engine, "UPDATE users SET trophies = 5 WHERE username = 'ada'")
    match = database.read_match(engine, match_id)
    bay = match.attacker.lineup[1]
    assert (bay.health, bay.attack, bay.perks[0].value) == (55, 10, 4)
    assert (match.settings.type_multiplier, match.priority) == (Fraction(7, 4), Side.ATTACKER)
    database.run_match(engine, match_id)
    assert database.read_result(engine, match_id).log == play(match).log


def test_slots_follow_position_no_and_close_up(engine, match_id):
    sql(engine, "UPDATE lineups SET position_no = 40 - 10 * position_no")
    assert database.read_match(engine, match_id).attacker.lineup == MATCH.attacker.lineup[::-1]


WITHOUT_BAY = ROSTER.lineup("Ash, Coil")
BAY_WITH_ONE_PERK = attrs.evolve(ROSTER["Bay"], perks=ROSTER["Bay"].perks[1:])
ASH_WITH_ONE_TARGET = attrs.evolve(ROSTER["Ash"], perks=[Perk("start", "damage", 2, [0])])


@pytest.mark.parametrize(
    ("table", "where", "lineup"),
    [
        ("lineups", "position_no = 2", WITHOUT_BAY),
        ("owned_minicons", f"minicon_id = {BAY}", WITHOUT_BAY),
        ("minicons", "name = 'Bay'", WITHOUT_BAY),
        ("owned_perks", f"perk_id = {BAY_HURT}", ROSTER.lineup(["Ash", BAY_WITH_ONE_PERK, "Coil"])),
        ("perks", "perk_trigger = 'HURT'", ROSTER.lineup(["Ash", BAY_WITH_ONE_PERK, "Coil"])),
    ],
)
def test_deleted_rows_take_no_part(engine, match_id, table, where, lineup):
    sql(engine, f"UPDATE {table} SET {DELETED} WHERE {where}")
    assert database.read_match(engine, match_id).attacker.lineup == lineup


def test_a_deleted_target_is_not_aimed_at(engine, match_id):
    sql(engine, f"UPDATE targets SET {DELETED} WHERE target_val = 1")
    assert database.read_match(engine, match_id).attacker.lineup[0] == ASH_WITH_ONE_TARGET


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (f"matchmaking_details SET {DELETED}", "there is no match"),
        (f"users SET {DELETED} WHERE username = 'bo'", r"defender, player \d+, is missing or del"),
        (f"lineups SET {DELETED} WHERE creator_id = {ADA}", 'the attacker "ada" has no lineup'),
        (f"minicon_types SET {DELETED} WHERE name = 'WATER'", '"Bay": its type is missing or del'),
        (f"owned_perks SET {DELETED}", '"ada": minicon "Ash": "Ash" has 0 perks'),
        (f"targets SET {DELETED}", 'its "START" perk: targets must not be empty'),
        (f"constants SET {DELETED}", "type_multiplier_numerator is missing or deleted"),
        ("constants SET value = 0", "type_multiplier_numerator must be at least 1, not 0"),
        ("lineups SET position_no = 1", "no clear order: its position_no are 1, 1, 1"),
        ("owned_minicons SET health = 0", '"Ash": health must be at least 1, not 0'),
        ("perks SET perk_trigger = 'DEAD'", '"Bay": "Bay" has perks that share the trigger "dead"'),
        ("perks SET effect = 'DMGG'", 'unknown effect "DMGG"; did you mean "DMG"'),
    ],
)
def test_rows_that_make_no_match_are_refused_by_name(engine, match_id, change, message):
    sql(engine, f"UPDATE {change}")
    before = contents(engine)
    with pytest.raises(GameRulesError, match=message):
        database.run_match(engine, match_id)
    assert contents(engine) == before


def test_a_deleted_result_lets_the_match_run_again(engine, match_id):
    database.run_match(engine, match_id)
    sql(engine, f"UPDATE simulation_details SET {DELETED}, defender_survivors = 9")
    assert database.find_match(engine, match_id).survivors is None
    with pytest.raises(GameRulesError, match="has not been run yet"):
        database.read_result(engine, match_id)
    assert database.run_match(engine, match_id) == (1, 0)
    assert [each.survivors for each in database.list_matches(engine)] == [(1, 0)]


def test_bad_ids_and_pairings_are_refused(engine):
    database.add_player(engine, "cy")
    for read in (database.run_match, database.read_match, database.find_match):
        with pytest.raises(UnknownNameError, match="there is no match 9223372036854775807"):
            read(engine, 2**63 - 1)
        with pytest.raises(LimitError, match="past the limit"):
            read(engine, 2**63)
        with pytest.raises(GameRulesError, match="must be a whole number"):
            read(engine, "1 OR 1=1")
    with pytest.raises(GameRulesError, match="two different players"):
        database.start_match(engine, "ada", "ADA")
    with pytest.raises(GameRulesError, match='the defender "cy" has no lineup'):
        database.start_match(engine, "ada", "cy")
    with pytest.raises(UnknownNameError, match='did you mean "ada"'):
        database.start_match(engine, "adda", "bo")
    with pytest.raises(UnknownNameError, match="there is no player 0"):
        database.start_match(engine, 0, "bo")
    assert count(engine, "matchmaking_details") == 0


def test_matches_are_listed_newest_first(engine, match_id):
    cy = database.add_player(engine, "cy", "Dun")
    second = database.start_match(engine, "bo", cy.id)
    third = database.start_match(engine, "cy", "ada")
    database.run_match(engine, match_id)

    def listed(**options):
        return [each.id for each in database.list_matches(engine, **options)]

    assert listed() == [third, second, match_id]
    assert listed(limit=2) == listed(player="CY", limit=2**40) == [third, second]
    sql(engine, f"UPDATE matchmaking_details SET {DELETED} WHERE id = {third}")
    sql(engine, f"UPDATE users SET {DELETED} WHERE username = 'bo'")
    assert list(map(str, database.list_matches(engine))) == [
        f"Match {second}, (deleted) attacks cy: not run yet",
        f"Match {match_id}, ada attacks (deleted): ada wins 1-0",
    ]


def test_a_record_is_plain_data_with_a_time_in_utc(engine, match_id):
    database.run_match(engine, match_id)
    record = database.find_match(engine, match_id)
    assert abs(dt.datetime.now(dt.UTC) - record.started) < dt.timedelta(minutes=10)
    assert pickle.loads(pickle.dumps(record)) == record
    assert json.loads(json.dumps(record.to_json())) == {
        "id": match_id,
        "attacker": "ada",
        "defender": "bo",
        "started": record.started.isoformat(),
        "winner": "attacker",
        "survivors": [1, 0],
    }


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("written", "started"),
    [("2024-05-06 07:08:09+02:00", "2024-05-06T05:08:09+00:00"), ("soon", None), (0, None)],
)
def test_times_that_other_programs_wrote_stop_nothing(engine, match_id, written, started):
    sql(engine, "UPDATE matchmaking_details SET created_at = :t, updated_at = :t", t=written)
    assert database.run_match(engine, match_id) == (1, 0)
    assert database.find_match(engine, match_id).to_json()["started"] == started


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("simulation_details SET simulation_log = '[{}]'", 'simulation_log: .*\n.*"StartStage"'),
        ("simulation_details SET defender_survivors = 3", r"leaves \[1, 0\] .* \[1, 3\] are"),
        ("matchmaking_details SET attacker_line_up = NULL", "attacker_line_up: expected a list"),
        ("matchmaking_details SET defender_line_up = '[{}]'", 'defender_line_up: .*\n.*"name"'),
        ("matchmaking_details SET attacker_line_up = defender_line_up", "does not fit the lineups"),
    ],
)
def test_a_damaged_stored_match_is_refused(engine, match_id, change, message):
    database.run_match(engine, match_id)
    sql(engine, f"UPDATE {change}")
    with pytest.raises(GameRulesError, match=f"match {match_id}: .*{message}"):
        database.read_result(engine, match_id)


def test_reference_cases_give_their_logs_through_the_database(engine, reference):
    lines = (reference / "minicon" / "cases.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines[::-40]]
    for number, case in enumerate(cases):
        match = parse_match(case["match"])
        with engine.begin() as connection:
            for side, player in zip(Side, (match.attacker, match.defender), strict=True):
                name = f"{side} {number}"
                own = [attrs.evolve(m, name=f"{name}.{i}") for i, m in enumerate(player.lineup)]
                database.import_roster(connection, Roster(own))
                names = [minicon.name for minicon in own]
                database.add_player(connection, name, names, trophies=player.trophies)
            key = database.start_match(connection, f"attacker {number}", f"defender {number}")
            assert list(database.run_match(connection, key)) == case["expect"]["survivors"]
        assert database.read_result(engine, key).log == case["expect"]["log"], case["id"]
    assert count(engine, "simulation_details") == 15
