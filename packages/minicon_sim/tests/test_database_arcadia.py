"""The game server's real tables, from the reference material, with its roster and constants."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
import sqlalchemy as sa
from minicon_databases import DELETED, contents, count, new_database, run_script, sql, tables_of

from gamerules import GameRulesError
from minicon_sim import Perk, Roster, database, load_roster

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

# MariaDB takes the schema as it is. The others get every column and key, in their own words.
PORTABLE = {
    r"  INDEX .*\n": "",
    r",\n\)": "\n)",
    r"UNIQUE INDEX (\S+)": r"CONSTRAINT \1 UNIQUE",
    " unsigned": "",
    "longtext": "text",
    "`": '"',
}
SPELLINGS = {
    "mariadb": {},
    "sqlite": PORTABLE | {"bigint AUTO_INCREMENT": "INTEGER"},
    "postgres": PORTABLE | {"bigint AUTO_INCREMENT": "bigserial", "datetime": "timestamptz"},
}
WORLD = """
INSERT INTO characters (id, name) VALUES (1, 'Scout');
INSERT INTO regions (name, description) VALUES ('Shore', '');
INSERT INTO lootboxes (unlocks_id, region_id) SELECT m.id, r.id FROM minicons m, regions r;
UPDATE minicons SET description = 'About it', image_link = 'it.png';
UPDATE perks SET perk_name = perk_trigger, description = 'What it does';
INSERT INTO user_registrations (email, username) VALUES ('eve@example.org', 'eve');
"""


@pytest.fixture(scope="module")
def roster(reference):
    return load_roster(reference / "minicon" / "arcadia-roster.json")


@pytest.fixture(scope="module")
def names(roster):
    return [minicon.name for minicon in roster]


@pytest.fixture(scope="module")
def real_tables(backend, reference, tmp_path_factory):
    script = (reference / "minicon" / "arcadia-schema.sql").read_text()
    for pattern, spelling in SPELLINGS[backend].items():
        script = re.sub(pattern, spelling, script)
    with new_database(backend, tmp_path_factory.mktemp("arcadia")) as url:
        engine = sa.create_engine(url)
        run_script(engine, script)
        yield engine, tables_of(engine)
        engine.dispose()


@pytest.fixture
def server(real_tables, roster, names):
    """The players ada and bo field five each, and eve has registered but is not yet a player."""
    engine, tables = real_tables
    with engine.begin() as connection:
        for table in reversed(tables):
            connection.execute(table.delete())
    database.create_schema(engine)
    with pytest.warns(UserWarning, match="no lootbox unlocks|restart"):
        database.import_roster(engine, roster)
    run_script(engine, WORLD)
    database.add_player(engine, "ada", names[:5])
    database.add_player(engine, "bo", names[3:8])
    sql(engine, "INSERT INTO constants (name, value) VALUES ('minicons_in_lineup', 5)")
    return engine


def slots(server):
    ada = "SELECT id FROM users WHERE username = 'ada'"
    columns = "id, position_no, deleted_at"
    return sql(server, f"SELECT {columns} FROM lineups WHERE creator_id = ({ada}) ORDER BY 2")


def test_a_lineup_is_updated_in_its_rows(server, names):
    before = slots(server)
    for order in itertools.islice(itertools.permutations(names[:5]), 0, None, 17):
        assert database.set_lineup(server, "ada", order).lineup == order
        assert slots(server) == before


def test_deleted_rows_that_would_block_the_server_are_cleared(server, names):
    [(first, *_), (second, *_), *_] = before = slots(server)
    sql(
        server,
        "INSERT INTO lineups (position_no, creator_id, owned_minicon_id, deleted_at) SELECT 1, "
        f"creator_id, owned_minicon_id, CURRENT_TIMESTAMP FROM lineups WHERE id = {second}",
    )
    [(copy,)] = sql(server, f"SELECT owned_minicon_id FROM lineups WHERE id = {second}")
    servers_update = f"UPDATE lineups SET owned_minicon_id = {copy} WHERE id = {first}"
    with pytest.raises(sa.exc.IntegrityError):
        sql(server, servers_update)
    database.set_lineup(server, "ada", names[:5])
    assert slots(server) == before
    sql(server, servers_update)


def test_a_lineup_that_the_server_would_refuse_is_stored_with_a_warning(server, names):
    a, b, c, d, e, f, g = names[:7]
    for lineup, faults in [
        ([a, b], ["its length is 2, and minicons_in_lineup is 5"]),
        ([a, b, a, d, e], [f"it repeats {a}"]),
        (names[:7], ["its length is 7, and minicons_in_lineup is 5", f"did not own {f}, {g}"]),
        ([a, b, c, d, f"{e}@2"], [f"it changes the level of {e}"]),
    ]:
        with pytest.warns(UserWarning, match="the game server would refuse") as caught:
            assert len(database.set_lineup(server, "ada", lineup).lineup) == len(lineup)
        assert all(str(w.message).endswith(x) for w, x in zip(caught, faults, strict=True))
        assert [row[1:] for row in slots(server)] == [(i + 1, None) for i in range(len(lineup))]


def test_a_new_player_is_signed_up_as_the_server_does_it(server):
    [(box,)] = sql(server, "SELECT MIN(id) FROM lootboxes")
    sql(server, f"UPDATE lootboxes SET {DELETED} WHERE id = {box}")
    sql(server, "INSERT INTO constants (name, value) VALUES ('default_trophy_count', 750)")
    key = database.add_player(server, "cy").id
    columns = "user_registration_id, character_id, trophies, xp"
    assert sql(server, f"SELECT {columns} FROM users WHERE id = {key}") == [(key, 1, 750, 0)]
    registration = f"SELECT username, form_filled FROM user_registrations WHERE id = {key}"
    assert sql(server, registration) == [("cy", True)]
    boxes = f"SELECT is_open FROM generated_lootboxes WHERE user_id = {key}"
    assert sql(server, boxes) == [(False,)] * 19
    before = contents(server)
    with pytest.raises(GameRulesError, match='already registered as "eve"'):
        database.add_player(server, "eve")
    assert contents(server) == before


def test_a_missing_first_character_is_warned_of(server):
    run_script(server, "UPDATE users SET character_id = NULL;\nDELETE FROM characters")
    with pytest.warns(UserWarning, match="character 1, which this database lacks"):
        database.add_player(server, "cy")


@pytest.mark.parametrize("how", ["patch", "replace"])
def test_an_import_keeps_what_a_roster_does_not_hold(server, roster, how):
    def kept():
        return [
            sql(server, f"SELECT id, deleted_at, {columns} FROM {table} ORDER BY id")
            for table, columns in {
                "minicons": "description, image_link",
                "perks": "perk_name, description",
                "targets": "target_val",
                "owned_perks": "perk_id",
            }.items()
        ]

    before = kept()
    tougher = Roster(attrs.evolve(each, health=each.health + 10) for each in roster)
    assert len(database.import_roster(server, tougher, **{how: True})) == 20
    assert (kept(), database.read_roster(server)) == (before, tougher)


def test_an_import_warns_of_what_the_server_will_not_notice(server, roster):
    first = attrs.evolve(roster.minicons[0], perks=[Perk("kill", "heal", 6, [0])])
    with pytest.warns(UserWarning, match="restart the game server.* 1 of the minicons"):
        database.import_roster(server, Roster([first]), patch=True)
    with pytest.warns(UserWarning, match="restart|lootbox") as caught:
        database.import_roster(server, Roster([attrs.evolve(first, name="Elm")]))
    assert "no lootbox unlocks Elm" in str(caught[0].message)


def test_init_changes_none_of_the_servers_tables(server):
    before = contents(server)
    database.create_schema(server)
    assert (contents(server), len(before)) == (before, 18)


def in_threads(work, times):
    pairs = itertools.islice(itertools.cycle([("ada", "bo"), ("bo", "ada")]), times)
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, pairs))


def test_four_threads_that_change_the_same_players_never_deadlock(server):
    def fight(pair):
        with server.begin() as connection:
            database.run_match(connection, database.start_match(connection, *pair))
            for name in pair:
                update = sa.text("UPDATE users SET xp = xp + 10 WHERE username = :name")
                connection.execute(update, {"name": name})

    in_threads(fight, 20)
    assert sql(server, "SELECT xp FROM users") == [(200,), (200,)]


@pytest.mark.slow
def test_four_threads_that_settle_lose_nothing(server, roster):
    def fight(pair):
        with server.begin() as connection:
            return database.settle_match(connection, database.start_match(connection, *pair))

    settled = in_threads(fight, 28)
    assert sql(server, "SELECT xp FROM users") == [(28 * 266,)] * 2
    assert sql(server, "SELECT level, xp FROM owned_minicons") == [(2, 1000 + 28 * 38)] * 10
    assert database.read_lineups(server)["ada"] == tuple(m.at_level(2) for m in roster)[:5]
    total = sum(player.trophies for player in database.list_players(server))
    assert total == 2000 + sum(sum(each.trophies) for each in settled)


def test_four_threads_settle_one_match_once(server):
    key = database.start_match(server, "ada", "bo")

    def settle(_):
        with server.begin() as connection:
            database.list_matches(connection)
            return database.settle_match(connection, key).already_settled

    assert sorted(in_threads(settle, 4)) == [False, True, True, True]
    assert count(server, "battle_results") == count(server, "simulation_details") == 1
    assert sql(server, "SELECT xp FROM users") == [(266,), (266,)]


@pytest.mark.slow
def test_patches_among_matches_and_new_lineups_lose_no_level(server, roster, names):
    sql(server, "UPDATE owned_minicons SET xp = 1900")
    healths = itertools.count(900)

    def work(pair):
        database.settle_match(server, database.start_match(server, *pair))
        database.set_lineup(server, "ada", names[:5][:: 1 if pair[0] == "ada" else -1])
        health = next(healths)
        patch = Roster(attrs.evolve(each, health=health) for each in roster.minicons[:8])
        database.import_roster(server, patch, patch=True)

    in_threads(work, 8)
    base = database.read_roster(server)
    assert database.read_roster(server, "bo").minicons == base.lineup(f"{n}@2" for n in names[3:8])
