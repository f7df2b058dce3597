"""From a path or URL to an engine, with messages that never hold a password."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, TypeAlias

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.text import printable, show
from minicon_sim.database.sqlite import patient_options

Database: TypeAlias = str | os.PathLike[str] | sa.URL | sa.Engine | sa.Connection

_POSTGRES = ("postgresql", "psycopg", "postgres")
_MYSQL = ("mysql", "pymysql", "mysql")
# For each scheme: the dialect, the driver that we ship, and the extra that holds it.
_SERVERS = {"postgresql": _POSTGRES, "postgres": _POSTGRES, "mysql": _MYSQL, "mariadb": _MYSQL}
# After waiting for a lock, we must see what its holder wrote.
ISOLATION: Final = "READ COMMITTED"
# Marks an engine that has that isolation already, since setting it costs MySQL four statements.
OURS = "minicon_sim"
_CONNECT_SECONDS = 10
_SQLITE_LOCK_SECONDS = 60
# A mistyped URL must not pass for a file's name, which messages repeat.
_MEANT_AS_URL = re.compile(r"://|..:.*@|^(postgres|mysql|mariadb|sqlite)[\w+]*:|password=")
_BAD_URL = (
    "the database URL is not like postgresql://user:password@host:port/name or "
    "mysql://user:password@host:port/name (write an @ in a name or password as %40)"
)


class DatabaseError(GameRulesError):
    """The database was out of reach, or refused. `__cause__` is SQLAlchemy's error, if any."""


@contextmanager
def engine_for(database: object, *, create: bool) -> Iterator[sa.Engine]:
    """Yield the caller's engine, or one that lasts for the block. Only `create` makes a file."""
    if isinstance(database, sa.Engine):
        yield database
        return
    url = _url(database)
    try:
        sqlite = url.get_backend_name() == "sqlite"
        engine = _sqlite_engine(url, create) if sqlite else _server_engine(url)
    except GameRulesError:
        raise
    except (sa.exc.SQLAlchemyError, ImportError, OSError, ValueError) as error:
        raise DatabaseError(f"{describe(url)}: {printable(str(error))}") from error
    try:
        yield engine
    finally:
        engine.dispose()


def describe(url: sa.URL) -> str:
    """Name a database for a message: no password, nor the options, which may hold one."""
    if url.get_backend_name() == "sqlite":
        return printable(url.database or ":memory:")
    return printable(url.set(drivername=url.get_backend_name(), query={}).render_as_string())


def sqlite_file(database: str) -> str | None:
    """Return the file that a path or URL names, or None for a server."""
    url = _url(database)
    return url.database if url.get_backend_name() == "sqlite" else None


def _url(database: object) -> sa.URL:
    if isinstance(database, sa.URL):
        return database
    if not isinstance(database, str | os.PathLike):
        raise DatabaseError(
            "expected a path, a URL, an Engine or a Connection (of a Session, its connection()), "
            f"not {type(database).__name__}"
        )
    text = os.fspath(database)
    if not _MEANT_AS_URL.search(text):
        return sa.URL.create("sqlite", database=text)
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise DatabaseError(_BAD_URL) from None
    # With a second @, part of the password would be taken for the host and shown.
    if url.host and "@" in text.partition("@")[2]:
        raise DatabaseError(_BAD_URL)
    return url.set(drivername=url.drivername.lower())


def _sqlite_engine(url: sa.URL, create: bool) -> sa.Engine:
    if url.database in (None, "", ":memory:"):
        raise DatabaseError("name a database file: one in memory lasts only as long as an Engine")
    if not (create or "uri" in url.query or Path(str(url.database)).exists()):
        raise DatabaseError(f"{describe(url)}: no such file; `minicon db init` creates it")
    seconds = float(str(url.query.get("timeout", _SQLITE_LOCK_SECONDS)))
    return sa.create_engine(url, connect_args=patient_options(seconds))


def _server_engine(url: sa.URL) -> sa.Engine:
    scheme, _, chosen = url.drivername.partition("+")
    if scheme not in _SERVERS:
        raise DatabaseError(
            f"unknown kind of database {show(scheme)}; use sqlite, postgresql, mysql or mariadb"
        )
    dialect, driver, extra = _SERVERS[scheme]
    url = url.set(
        drivername=f"{dialect}+{chosen or driver}",
        query={"connect_timeout": str(_CONNECT_SECONDS), **url.query},
    )
    if url.get_dialect().is_async:
        raise DatabaseError(f"the driver {show(chosen)} is asynchronous; use {scheme}://")
    if chosen in ("", driver):
        with needs_extra("gamerules-minicon-sim", extra, f"a {scheme}:// database"):
            url.get_dialect().import_dbapi()
    # A server drops a connection that `batch` has left idle for long.
    return sa.create_engine(
        url, isolation_level=ISOLATION, pool_pre_ping=True, execution_options={OURS: True}
    )
