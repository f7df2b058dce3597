"""Databases that this release did not make: the game server's, and our earlier ones."""

import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
import sqlalchemy as sa
from minicon_arcadia import as_the_server_reads, rows_of
from minicon_databases import MATCH, ROSTER, SAMPLES, contents, run_script, sql

from gamerules import GameRulesError
from minicon_sim import Perk, Player, database, play

MODEL = (
    "id bigint unsigned AUTO_INCREMENT PRIMARY KEY, "
    "created_at datetime(3), updated_at datetime(3), deleted_at datetime(3)"
)
PORTABLE = {" unsigned": "", "longtext": "text", r"enum\(.*?\)": "text"}
SPELLINGS = {
    "mariadb": {},
    "sqlite": PORTABLE | {"bigint AUTO_INCREMENT": "INTEGER"},
    "postgres": PORTABLE
    | {"bigint AUTO_INCREMENT": "bigserial", "datetime": "timestamptz", " json": " jsonb"},
}


@pytest.fixture
def game_server(backend, empty_url):
    script = (SAMPLES / "database-game-server.sql").read_text().replace("<model>", MODEL)
    for pattern, spelling in SPELLINGS[backend].items():
        script = re.sub(pattern, spelling, script)
    engine = sa.create_engine(empty_url)
    run_script(engine, script)
    yield engine
    engine.dispose()


def test_a_match_runs_on_the_game_servers_tables_and_touches_little(game_server):
    before, statements = contents(game_server), []
    copies = "SELECT attacker_line_up, defender_line_up FROM matchmaking_details ORDER BY id"
    copies_before = sql(game_server, copies)
    with game_server.begin() as connection:
        sa.event.listen(connection, "before_cursor_execute", lambda *a: statements.append(a[2]))
        assert database.run_match(connection, 2) == (0, 1)
    after = contents(game_server)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"matchmaking_details", "simulation_details"}
    assert sql(game_server, copies) == copies_before
    unneeded = r"xp|level|description|perk_name|base_\w+|character\w+|user_reg\w+|battle_results"
    assert re.findall(rf"\b({unneeded})\b", " ".join(statements)) == []
    [[strikes, debuff, _]] = [
        each["AttackStage"] for each in database.read_result(game_server, 2).log
    ]
    assert [action[3:] for action in strikes + debuff] == [
        ["-1", "1", "-12"],
        ["1", "-1", "-6"],
        ["1", "-1", "-7"],
    ]


def test_the_game_servers_own_matches_are_shown_and_never_run_again(game_server):
    before = contents(game_server)
    assert database.run_match(game_server, 1) == (0, 1)
    assert contents(game_server) == before
    assert database.read_result(game_server, 1).final == (((0, 9),), ((8, 1),))
    sql(game_server, "INSERT INTO simulation_details (match_id, attacker_survivors) VALUES (1, 5)")
    third, _, first = database.list_matches(game_server)
    assert (first.survivors, third.survivors, third.started) == ((0, 1), None, None)
    assert first.started.date() == dt.date(2023, 3, 4)


def test_the_other_jobs_work_on_the_game_servers_tables(game_server):
    assert database.run_match(game_server, 3) == database.read_result(game_server, 3).survivors
    database.import_roster(game_server, ROSTER)
    database.add_player(game_server, "cy", "Ash, Tide")
    database.set_lineup(game_server, "ada", "Ember, Bay")
    key = database.start_match(game_server, "cy", "ada")
    expected = play(database.read_match(game_server, key)).survivors
    assert database.run_match(game_server, key) == expected
    assert [(each.trophies, each.lineup) for each in database.list_players(game_server)] == [
        (1000, ("Ember", "Bay")),
        (0, ("Tide",)),
        (1000, ("Ash", "Tide")),
    ]


def test_nulls_that_leave_no_match_are_named(game_server):
    for table, column, message in [
        ("owned_minicons", "health", '"Ember": health must be a whole number, not null'),
        ("owned_perks", "perk_value", "value must be a whole number, not null"),
        ("perks", "effect", "effect, got null"),
        ("perks", "perk_trigger", "trigger, got null"),
        ("minicons", "type_id", "its type is missing"),
        ("lineups", "position_no", "position_no are null"),
        ("constants", "value", "numerator must be a whole number, not null"),
        ("matchmaking_details", "defender_id", "the defender, player null, is missing"),
    ]:
        with game_server.connect() as connection:
            connection.exec_driver_sql(f"UPDATE {table} SET {column} = NULL")
            with pytest.raises(GameRulesError, match=message):
                database.run_match(connection, 2)
    sql(game_server, "UPDATE users SET username = 'twin'")
    with pytest.raises(GameRulesError, match='players 1 and 2 are both named "twin"'):
        database.set_lineup(game_server, "Twin", "Ember")


def test_a_database_from_the_first_release_still_opens(tmp_path):
    path = tmp_path / "old.db"
    engine = sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool)
    run_script(engine, (SAMPLES / "database-0.1.sql").read_text())
    assert list(map(str, database.list_matches(path))) == [
        "Match 2, bo attacks ada: not run yet",
        "Match 1, ada attacks bo: ada wins 1-0",
    ]
    assert database.read_match(path, 1) == MATCH
    assert database.read_result(path, 1).history == play(MATCH).history
    assert database.run_match(path, 2) == (0, 1)
    assert database.import_roster(path, ROSTER) == ()
    assert database.add_player(path, "cy", "Dun").id == 3
    assert database.settle_match(path, 1).trophies == (25, -22)
    assert database.set_lineup(path, "ada", "Bay@2, Ash").levels == (2, 1)


def test_a_database_with_results_and_marked_rows_opens_and_is_purged(tmp_path):
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'old.db'}", poolclass=sa.NullPool)
    run_script(engine, (SAMPLES / "database-4545d0d.sql").read_text())
    ash = attrs.evolve(ROSTER["Ash"], perks=[Perk("start", "damage", 2, [1])])
    bay = attrs.evolve(ROSTER["Bay"], perks=ROSTER["Bay"].perks[:1])
    lineup, before = (ash.at_level(2), bay, ROSTER["Coil"]), contents(engine)
    assert database.read_players(engine)["ada"] == Player(lineup, 1225)
    assert database.read_result(engine, 1).lineups.attacker[0].health == 44
    assert str(database.settle_match(engine, 1)).startswith("Already settled: attacker +25")
    assert contents(engine) == before
    assert as_the_server_reads(engine, "ada") != rows_of(lineup)
    with pytest.warns(UserWarning, match="removed 5 rows"):
        database.create_schema(engine)
    assert as_the_server_reads(engine, "ada") == rows_of(lineup)
    unmarked = {name: [row for row in rows if row[3] is None] for name, rows in before.items()}
    assert contents(engine) == unmarked
    assert not database.settle_match(engine, 2).already_settled


def test_the_first_settlements_add_the_table_that_the_first_release_lacked(backend, empty_url):
    database.create_schema(empty_url)
    engine = sa.create_engine(empty_url, poolclass=sa.NullPool)
    sql(engine, "DROP TABLE battle_results")
    database.import_roster(engine, ROSTER)
    keys = [database.add_player(engine, name, "Ash").id for name in ("ada", "bo")]
    matches = [database.start_match(engine, *keys) for _ in range(3)]
    if backend == "mariadb":
        with engine.begin() as connection, pytest.raises(GameRulesError, match="db init` adds it"):
            database.settle_match(connection, matches[0])
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda key: database.settle_match(engine, key), matches))
    assert len(contents(engine)["battle_results"]) == 3
