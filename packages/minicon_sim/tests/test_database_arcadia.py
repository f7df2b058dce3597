"""The game server's real tables, from the reference material, with its roster and constants."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
import sqlalchemy as sa
from minicon_builders import minicon
from minicon_databases import DELETED, contents, count, run_script, sql

from gamerules import GameRulesError
from minicon_sim import Perk, Roster, Settings, database

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(scope="module")
def names(arcadia):
    return [each.name for each in arcadia]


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


def test_a_lineup_that_the_server_would_refuse_is_stored_only_by_force(server, names):
    a, b, c, d, e, f, g = names[:7]
    sql(server, "UPDATE owned_minicons SET level = 3, xp = 4321")
    for lineup, faults in [
        ([a, b, a, d, e], f"it repeats {a}"),
        ([a, b, c, d, f"{e}@1"], f"it resets the level and XP of {e}"),
        ([a, b, c], "its length is 3, and minicons_in_lineup is 5"),
        (names[:7], f"its length is 7, .* is 5; the player does not own {f}, {g}"),
    ]:
        before = contents(server)
        with pytest.raises(GameRulesError, match=f"would refuse this lineup: {faults}. --force"):
            database.set_lineup(server, "ada", lineup)
        assert contents(server) == before
        assert len(database.set_lineup(server, "ada", lineup, force=True).lineup) == len(lineup)
        assert [row[1:] for row in slots(server)] == [(i + 1, None) for i in range(len(lineup))]
    assert opened(server, "ada") == set(names[:7])


def test_naming_the_level_that_a_copy_has_keeps_its_xp(server, names):
    sql(server, "UPDATE owned_minicons SET xp = 1777")
    database.set_lineup(server, "ada", [f"{name}@1" for name in names[:5]])
    assert set(sql(server, "SELECT xp FROM owned_minicons")) == {(1777,)}


def opened(server, player):
    rows = sql(
        server,
        "SELECT m.name FROM generated_lootboxes g JOIN lootboxes b ON b.id = g.lootbox_id "
        "JOIN minicons m ON m.id = b.unlocks_id JOIN users u ON u.id = g.user_id "
        "WHERE g.is_open AND u.username = :player",
        player=player,
    )
    return {name for (name,) in rows}


def test_a_new_players_minicons_come_from_opened_lootboxes(server, names):
    assert (opened(server, "ada"), opened(server, "bo")) == (set(names[:5]), set(names[3:8]))
    assert count(server, "generated_lootboxes") == 40
    before = contents(server)
    for lineup, fault in [(names[:3], "its length is 3"), (names[:1] * 5, "it repeats")]:
        with pytest.raises(GameRulesError, match=fault):
            database.add_player(server, "cy", lineup)
    assert contents(server) == before
    sql(server, "INSERT INTO constants (name, value) VALUES ('minicons_in_lineup', 3)")
    database.add_player(server, "cy", names[:3])
    assert (opened(server, "cy"), database.read_game(server).size) == (set(names[:3]), 3)


def test_init_opens_the_lootboxes_that_the_last_release_left_shut(server, names):
    sql(server, "UPDATE generated_lootboxes SET is_open = FALSE")
    with pytest.warns(UserWarning, match="opened 10 lootboxes"):
        database.create_schema(server)
    assert (opened(server, "ada"), opened(server, "bo")) == (set(names[:5]), set(names[3:8]))


def test_the_servers_game_is_of_five_and_pays_by_its_constants(server, arcadia):
    sql(server, "DELETE FROM lineups WHERE position_no > 3")
    assert database.read_game(server) == database.StoredGame(arcadia, 5, Settings())
    sql(server, "INSERT INTO constants (name, value) VALUES ('trophy_gain_range', 20)")
    key = database.start_match(server, "ada", "bo")
    database.run_match(server, key)
    sql(server, "UPDATE simulation_details SET attacker_survivors = 1, defender_survivors = 0")
    database.settle_match(server, key)
    assert sql(server, "SELECT winner_trophies, loser_trophies FROM battle_results") == [(30, -27)]
    assert sql(server, "SELECT trophies FROM users ORDER BY id") == [(1030,), (973,)]


@pytest.mark.parametrize("xp", [1000, 1999], ids=["no level-up", "ten level-ups"])
def test_a_match_is_started_run_and_settled_in_under_25_statements(server, xp):
    sql(server, f"UPDATE owned_minicons SET xp = {xp}")
    url, statements = server.url.render_as_string(hide_password=False), []

    def note(connection, cursor, statement, values, context, many):
        statements.extend([statement] * (len(values) if many else 1))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        ran = minicon("db", "start", "ada", "bo", "--run", "--settle", "--db", url)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert ran.stdout.count("@2") == (10 if xp == 1999 else 0)
    assert count(server, "battle_results") == 1
    assert 0 < len(statements) < 25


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
def test_an_import_keeps_what_a_roster_does_not_hold(server, arcadia, how):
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
    tougher = Roster(attrs.evolve(each, health=each.health + 10) for each in arcadia)
    assert len(database.import_roster(server, tougher, **{how: True})) == 20
    assert (kept(), database.read_roster(server)) == (before, tougher)


def test_an_import_warns_of_what_the_server_will_not_notice(server, arcadia):
    first = attrs.evolve(arcadia.minicons[0], perks=[Perk("kill", "heal", 6, [0])])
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
def test_four_threads_that_settle_lose_nothing(server, arcadia):
    def fight(pair):
        with server.begin() as connection:
            return database.settle_match(connection, database.start_match(connection, *pair))

    settled = in_threads(fight, 28)
    assert sql(server, "SELECT xp FROM users") == [(28 * 266,)] * 2
    assert sql(server, "SELECT level, xp FROM owned_minicons") == [(2, 1000 + 28 * 38)] * 10
    assert database.read_lineups(server)["ada"] == tuple(m.at_level(2) for m in arcadia)[:5]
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
def test_patches_among_matches_and_new_lineups_lose_no_level(server, arcadia, names):
    sql(server, "UPDATE owned_minicons SET xp = 1900")
    healths = itertools.count(900)

    def work(pair):
        database.settle_match(server, database.start_match(server, *pair))
        database.set_lineup(server, "ada", names[:5][:: 1 if pair[0] == "ada" else -1])
        health = next(healths)
        patch = Roster(attrs.evolve(each, health=health) for each in arcadia.minicons[:8])
        database.import_roster(server, patch, patch=True, force=True)

    in_threads(work, 8)
    base = database.read_roster(server)
    assert database.read_roster(server, "bo").minicons == base.lineup(f"{n}@2" for n in names[3:8])
