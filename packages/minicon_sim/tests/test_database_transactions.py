"""A match is stored whole and once, whatever fails and whoever else is running it."""

import itertools
import signal
from concurrent.futures import ThreadPoolExecutor, wait

import attrs
import pytest
import sqlalchemy as sa
from minicon_databases import (
    ROSTER,
    before_step,
    contents,
    count,
    processes,
    run_in_step,
    run_until_killed,
    sql,
)
from sqlalchemy.orm import Session

from minicon_sim import Roster, database


class Failure(Exception):
    pass


def fail():
    raise Failure


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_the_caller_decides_whether_to_commit(engine, match_id, ending):
    with engine.connect() as connection:
        assert database.run_match(connection, match_id) == (1, 0)
        assert database.find_match(connection, match_id).survivors == (1, 0)
        assert count(engine, "simulation_details") == 0
        getattr(connection, ending)()
    assert count(engine, "simulation_details") == (ending == "commit")


def test_a_run_sees_the_uncommitted_work_of_a_session(engine):
    before = contents(engine)
    with Session(engine) as session:
        session.execute(sa.text("UPDATE owned_minicons SET health = 1, attack = 9"))
        key = database.start_match(session.connection(), "ada", "bo")
        database.run_match(session.connection(), key)
        assert database.read_result(session.connection(), key).lineups.attacker[0].health == 1
        with pytest.raises(database.DatabaseError, match=r"its connection\(\)\), not Session"):
            database.run_match(session, key)
    assert contents(engine) == before


def test_a_connection_with_no_transaction_to_join_is_refused(engine, match_id):
    with engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        with pytest.raises(database.DatabaseError, match="autocommit"):
            database.run_match(connection, match_id)
    assert count(engine, "simulation_details") == 0


TOUGHER = Roster([attrs.evolve(ROSTER["Dun"], health=99)])
WRITES = {
    "run": lambda db, key: database.run_match(db, key),
    "settle": lambda db, key: database.settle_match(db, key),
    "patch": lambda db, key: database.import_roster(db, TOUGHER, patch=True),
    "start": lambda db, key: database.start_match(db, "bo", "ada"),
    "add": lambda db, key: database.add_player(db, "cy", "Ash"),
    "lineup": lambda db, key: database.set_lineup(db, "ada", "Dun"),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
@pytest.mark.slow
def test_a_failure_at_any_step_leaves_nothing(engine, match_id, write):
    before = contents(engine)
    for step in itertools.count(1):
        stop = before_step(engine, step, fail)
        try:
            write(engine, match_id)
            break
        except Failure:
            pass
        finally:
            stop()
        assert contents(engine) == before
    assert step > 5
    assert contents(engine) != before


def test_a_refused_statement_spares_the_callers_earlier_work(engine, match_id):
    def spoil(connection, cursor, statement, values, *_):
        return statement.replace("INTO simulation_details", "INTO nowhere"), values

    database.set_lineup(engine, "ada", "Dun")
    before = contents(engine)
    with engine.begin() as connection:
        sa.event.listen(connection, "before_cursor_execute", spoil, retval=True)
        connection.execute(sa.text("UPDATE users SET xp = 77"))
        with pytest.raises(database.DatabaseError, match="nowhere") as raised:
            database.run_match(connection, match_id)
    assert isinstance(raised.value.__cause__, sa.exc.DBAPIError)
    assert sql(engine, "SELECT xp FROM users") == [(77,), (77,)]
    assert contents(engine) | {"users": None} == before | {"users": None}


def test_a_kill_at_any_step_leaves_nothing(engine, url, match_id):
    database.set_lineup(engine, "bo", "Dun")
    before = contents(engine)
    for step in itertools.count(1):
        process = processes().Process(
            target=run_until_killed, args=(url, match_id, step), daemon=True
        )
        process.start()
        process.join(120)
        if process.exitcode != -signal.SIGKILL:
            break
        assert contents(engine) == before
    assert (process.exitcode, step > 8) == (0, True)
    assert database.read_result(engine, match_id).survivors == (3, 0)


def test_processes_that_race_store_each_match_once(engine, url):
    keys = [database.start_match(engine, "ada", "bo") for _ in range(8)]
    context = processes()
    barrier, answers = context.Barrier(3), context.Queue()
    arguments = (url, keys, barrier, answers)
    rivals = [context.Process(target=run_in_step, args=arguments, daemon=True) for _ in range(3)]
    for rival in rivals:
        rival.start()
    assert [answers.get(timeout=60) for _ in range(24)] == [(1, 0)] * 24
    for rival in rivals:
        rival.join(120)
    stored = sql(engine, "SELECT match_id FROM simulation_details ORDER BY match_id")
    assert stored == [(key,) for key in keys]


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_a_rival_that_has_already_read_waits_and_stores_only_if_needed(engine, match_id, ending):
    def rival():
        with engine.begin() as connection:
            # This read fixes MariaDB's snapshot at a time when nothing is stored.
            assert database.find_match(connection, match_id).survivors is None
            return database.run_match(connection, match_id)

    with ThreadPoolExecutor() as pool, engine.connect() as first:
        database.run_match(first, match_id)
        waiting = pool.submit(rival)
        assert not wait([waiting], timeout=0.3).done
        getattr(first, ending)()
        assert waiting.result() == (1, 0)
    assert count(engine, "simulation_details") == 1


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_an_sqlite_engine_that_says_begin_itself_waits_its_turn(engine, url, match_id):
    explicit = sa.create_engine(url, connect_args={"isolation_level": None}, poolclass=sa.NullPool)
    sa.event.listen(explicit, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    with ThreadPoolExecutor() as pool, explicit.connect() as first:
        database.run_match(first, match_id)
        waiting = pool.submit(database.run_match, explicit, match_id)
        assert not wait([waiting], timeout=0.3).done
        first.commit()
        assert waiting.result() == (1, 0)
    assert count(engine, "simulation_details") == 1


@pytest.mark.parametrize("started", ["before the snapshot", "after it"])
def test_an_old_snapshot_never_stores_a_match_again(engine, backend, match_id, started):
    level = "SERIALIZABLE" if backend == "sqlite" else "REPEATABLE READ"
    with engine.connect().execution_options(isolation_level=level) as old:
        database.list_matches(old)
        key = database.start_match(engine, "ada", "bo") if started == "after it" else match_id
        database.run_match(engine, key)
        if backend == "postgres":
            with pytest.raises(ValueError, match=r"could not serialize|there is no match"):
                database.run_match(old, key)
        else:
            assert database.run_match(old, key) == (1, 0)
        old.commit()
    assert count(engine, "simulation_details") == 1


@pytest.mark.parametrize("backend", ["postgres", "mariadb"], indirect=True)
def test_matches_of_different_players_do_not_wait_for_each_other(engine):
    for name in ("cy", "di"):
        database.add_player(engine, name, "Ash, Dun")
    with engine.begin() as first, engine.begin() as second:
        players = {first: ("ada", "bo"), second: ("cy", "di")}
        for connection in (first, second, second, first):
            database.settle_match(
                connection, database.start_match(connection, *players[connection])
            )
    assert count(engine, "simulation_details") == 4


@pytest.mark.parametrize("backend", ["postgres", "mariadb"], indirect=True)
@pytest.mark.parametrize("step", [database.run_match, database.settle_match])
def test_a_match_holds_its_players_and_itself_until_the_transaction_ends(engine, match_id, step):
    cy = database.add_player(engine, "cy", "Ash")
    sql(engine, "UPDATE owned_minicons SET xp = 1999")

    def free(table):
        return sql(engine, f"SELECT id FROM {table} ORDER BY id FOR UPDATE SKIP LOCKED")

    with engine.begin() as connection:
        step(connection, match_id)
        assert (free("users"), free("matchmaking_details")) == ([(cy.id,)], [])
        for table in ("owned_minicons", "owned_perks"):
            assert sql(engine, f"SELECT MAX(id) FROM {table}")[0] in free(table)


def test_lineups_set_at_once_do_not_mix(engine):
    choices = [tuple(order) for order in itertools.permutations(["Ash", "Bay", "Dun"])]
    with ThreadPoolExecutor(3) as pool:
        players = pool.map(lambda names: database.set_lineup(engine, "ada", names), choices)
        assert [player.lineup for player in players] == choices
    assert database.list_players(engine)[0].lineup in choices


def test_imports_at_once_add_each_minicon_once(empty_url):
    database.create_schema(empty_url)
    with ThreadPoolExecutor(3) as pool:
        written = pool.map(lambda _: database.import_roster(empty_url, ROSTER), range(3))
        assert sorted(map(len, written)) == [0, 0, 4]
