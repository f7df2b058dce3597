"""Naming a database, and what is said when it cannot be used."""

import signal
import socket
import sqlite3
import sys
import threading
import traceback
from contextlib import closing

import pytest
import sqlalchemy as sa

from gamerules import GameRulesError, MissingExtraError
from minicon_sim import database

SECRET = "s3cret"


@pytest.fixture
def closed_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def refusal(url, call=database.list_matches):
    with pytest.raises(GameRulesError) as raised:
        call(url)
    assert SECRET not in "".join(traceback.format_exception(raised.value))
    assert "\n" not in str(raised.value)
    return raised.value


def test_a_database_without_the_tables_says_how_to_make_them(backend, empty_url):
    sa.create_engine(empty_url, poolclass=sa.NullPool).connect().close()
    assert "`minicon db init` creates the tables" in str(refusal(empty_url))
    database.create_schema(empty_url)
    error = refusal(empty_url, lambda url: database.add_player(url, "ada", "Ash"))
    assert "`minicon db import` adds a roster" in str(error)


@pytest.mark.parametrize(
    ("backend", "schemes"),
    [("postgres", ["postgresql", "postgres", "PostgreSQL"]), ("mariadb", ["mysql", "mariadb"])],
    indirect=["backend"],
)
def test_a_url_needs_no_drivers_name(url, schemes):
    for scheme in schemes:
        assert len(database.list_players(f"{scheme}://{url.partition('://')[2]}")) == 2


@pytest.mark.parametrize("backend", ["postgres", "mariadb"], indirect=True)
def test_a_refused_login_is_reported_without_the_password(engine):
    message = str(refusal(engine.url.set(username="nobody", password=SECRET)))
    assert "nobody:***@" in message
    assert "cannot connect" in message


@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
@pytest.mark.parametrize(
    "rest", ["me:{secret}@127.0.0.1:{port}/game", "me@127.0.0.1:{port}/game?password={secret}"]
)
def test_a_server_out_of_reach_is_named_without_the_password(scheme, rest, closed_port):
    error = refusal(f"{scheme}://{rest.format(secret=SECRET, port=closed_port)}")
    assert isinstance(error, database.DatabaseError)
    assert f"127.0.0.1:{closed_port}/game: cannot connect" in str(error)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("mysql://me:x@{secret}@127.0.0.1:{port}/game", "as %40"),
        ("mysql://me:{secret}/game", "is not like"),
        ("postgresql:/me:{secret}@127.0.0.1:{port}/game", "is not like"),
        ("postgresql//me:{secret}@127.0.0.1:{port}/game", "is not like"),
        ("me:{secret}@tcp(127.0.0.1:{port})/game", "is not like"),
        ("host=127.0.0.1 password={secret}", "is not like"),
        ("oracle://me:{secret}@127.0.0.1:{port}/game", 'unknown kind of database "oracle"'),
        ("mysql+nothing://me:{secret}@127.0.0.1:{port}/game", "mysql.nothing"),
        ("mysql+aiomysql://me:{secret}@127.0.0.1:{port}/game", "is asynchronous"),
        ("mysql://me:{secret}@127.0.0.1:{port}/game?parseTime=True", "parseTime"),
        ("sqlite://", "name a database file"),
        ("", "name a database file"),
    ],
)
def test_a_bad_url_is_explained_and_makes_no_file(url, message, closed_port, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = url.format(secret=SECRET, port=closed_port)
    assert message in str(refusal(url, database.create_schema))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("scheme", "module", "extra"),
    [("postgresql", "psycopg", "postgres"), ("mariadb", "pymysql", "mysql")],
)
def test_a_missing_driver_names_its_extra(scheme, module, extra, closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    error = refusal(f"{scheme}://me:{SECRET}@127.0.0.1:{closed_port}/game")
    assert isinstance(error, MissingExtraError)
    assert f"gamerules-minicon-sim[{extra}]" in str(error)


def test_only_create_schema_makes_a_file(tmp_path):
    path = tmp_path / "Zoë's 100% game?#@1.db"
    assert "no such file; `minicon db init` creates it" in str(refusal(path))
    assert list(tmp_path.iterdir()) == []
    database.create_schema(str(path))
    assert (list(tmp_path.iterdir()), database.list_matches(path)) == ([path], ())


def test_a_path_that_is_no_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database, but worth keeping.")
    assert "notes.txt: file is not a database" in str(refusal(notes, database.create_schema))
    assert notes.read_text() == "Not a database, but worth keeping."
    for path in (tmp_path, tmp_path / "nowhere" / "game.db"):
        assert "unable to open database file" in str(refusal(path, database.create_schema))


def test_an_engine_may_keep_its_database_in_memory():
    engine = sa.create_engine("sqlite://")
    database.create_schema(engine)
    assert database.list_players(engine) == ()
    assert database.add_player(engine, "ada") == database.list_players(engine)[0]
    engine.dispose()


@pytest.mark.parametrize(
    ("holding", "call"),
    [
        ("BEGIN EXCLUSIVE", database.list_players),
        ("BEGIN IMMEDIATE", lambda url: database.add_player(url, "ada")),
        ("BEGIN; SELECT * FROM users", lambda url: database.add_player(url, "ada")),
    ],
    ids=["a read", "a write", "a commit"],
)
def test_a_wait_for_sqlites_lock_ends_with_ctrl_c_a_timeout_or_the_lock(tmp_path, holding, call):
    path = tmp_path / "game.db"
    database.create_schema(path)
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as rival:
        for statement in holding.split(";"):
            rival.execute(statement)
        assert "database is locked" in str(refusal(f"sqlite:///{path}?timeout=0.2", call))
        # A wait that is deaf to Ctrl-C would last a day.
        patient = f"sqlite:///{path}?timeout=86400"
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
            call(patient)
        freed = threading.Timer(0.3, rival.rollback)
        freed.start()
        call(patient)
        freed.join()
