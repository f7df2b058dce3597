"""What the database tests share."""

import itertools
import multiprocessing
import os
import re
import secrets
import signal
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from minicon_sim import Match, Minicon, Perk, Player, Roster, database

SAMPLES = Path(__file__).parent / "samples"
ROSTER = Roster(
    [
        Minicon("Ash", "fire", 40, 12, [Perk("start", "damage", 2, [1, 0])]),
        Minicon(
            "Bay", "water", 50, 9, [Perk("hurt", "heal", 3, [0]), Perk("dead", "damage", 7, [0, 1])]
        ),
        Minicon("Coil", "thunder", 30, 14, [Perk("kill", "attack_buff", 5, [0, 1])]),
        Minicon("Dun", "normal", 45, 8, [Perk("start", "attack_debuff", 1, [0])]),
    ]
)
ATTACKERS, DEFENDERS = "Ash, Bay, Coil", "Coil, Dun, Ash"
MATCH = Match(Player(ROSTER.lineup(ATTACKERS), 1200), Player(ROSTER.lineup(DEFENDERS), 900))
DELETED = "deleted_at = '2024-05-06 07:08:09'"
VARIABLES = {"postgres": "GAMERULES_POSTGRES_URL", "mariadb": "GAMERULES_MARIADB_URL"}


@contextmanager
def new_database(backend, folder):
    if backend == "sqlite":
        yield f"sqlite:///{folder / 'test.db'}"
        return
    server = sa.make_url(os.environ[VARIABLES[backend]])
    admin = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    name = f"minicon_{secrets.token_hex(6)}"
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        force = " WITH (FORCE)" if backend == "postgres" else ""
        connection.exec_driver_sql(f"DROP DATABASE {name}{force}")


def sql(engine, statement, **values):
    """Run one statement in a transaction of its own, and return any rows."""
    with engine.begin() as connection:
        result = connection.execute(sa.text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def count(engine, table):
    return sql(engine, f"SELECT COUNT(*) FROM {table}")[0][0]


def tables_of(engine):
    metadata = sa.MetaData()
    metadata.reflect(engine)
    return metadata.sorted_tables


def contents(engine):
    """Every row of every table."""
    names = sa.inspect(engine).get_table_names()
    return {name: sql(engine, f"SELECT * FROM {name} ORDER BY id") for name in names}


def run_script(engine, text):
    with engine.begin() as connection:
        for statement in re.sub(r"(?m)^--.*\n", "", text).split(";\n"):
            if statement.strip():
                connection.exec_driver_sql(statement)


def before_step(engine, number, act):
    """Call `act` just before the numbered statement or commit. Return a way to stop that."""
    steps = itertools.count(1)

    def listener(*_):
        if next(steps) == number:
            act()

    events = ("before_cursor_execute", "commit")
    for event in events:
        sa.event.listen(engine, event, listener)
    return lambda: [sa.event.remove(engine, event, listener) for event in events]


def processes():
    """A context whose processes start quickly, and share no connection with this one."""
    context = multiprocessing.get_context("forkserver")
    dialects = [f"sqlalchemy.dialects.{name}" for name in ("sqlite", "postgresql", "mysql")]
    context.set_forkserver_preload(
        ["minicon_sim.database", "psycopg", "pymysql", "pytest", *dialects]
    )
    return context


def run_until_killed(url, match_id, step):
    engine = sa.create_engine(url)
    before_step(engine, step, lambda: os.kill(os.getpid(), signal.SIGKILL))
    database.run_match(engine, match_id)


def run_in_step(url, match_ids, barrier, answers):
    engine = sa.create_engine(url)
    for match_id in match_ids:
        barrier.wait(timeout=60)
        answers.put(database.run_match(engine, match_id))
