"""Databases for the tests: an SQLite file, and databases of their own on real servers."""

import os

import pytest
import sqlalchemy as sa
from minicon_arcadia import WORLD, load_schema
from minicon_databases import (
    ATTACKERS,
    DEFENDERS,
    ROSTER,
    VARIABLES,
    new_database,
    run_script,
    tables_of,
)

from minicon_sim import database, load_roster
from minicon_sim.replay import replay_html


@pytest.fixture(scope="session", params=["sqlite", "postgres", "mariadb"])
def backend(request):
    variable = VARIABLES.get(request.param)
    if variable and not os.environ.get(variable):
        pytest.skip(f"no {request.param} server: set {variable}, or use .ci/with-databases")
    return request.param


@pytest.fixture
def empty_url(backend, tmp_path):
    """A database with no tables."""
    with new_database(backend, tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def shared_engine(backend, tmp_path_factory):
    """Making tables is slow on a server, so most tests share them."""
    with new_database(backend, tmp_path_factory.mktemp(backend)) as url:
        engine = sa.create_engine(url)
        database.create_schema(engine)
        yield engine, tables_of(engine)
        engine.dispose()


@pytest.fixture
def engine(shared_engine):
    """A database with the test roster, the players ada and bo, and no match."""
    engine = emptied(*shared_engine)
    with engine.begin() as connection:
        database.import_roster(connection, ROSTER)
        database.add_player(connection, "ada", ATTACKERS, trophies=1200)
        database.add_player(connection, "bo", DEFENDERS, trophies=900)
    return engine


@pytest.fixture
def url(engine):
    return engine.url.render_as_string(hide_password=False)


@pytest.fixture
def match_id(engine):
    """A match in which ada attacks bo, started and not yet run."""
    return database.start_match(engine, "ada", "bo")


@pytest.fixture(scope="session")
def arcadia(reference):
    return load_roster(reference / "minicon" / "arcadia-roster.json")


@pytest.fixture(scope="session")
def real_tables(backend, reference, tmp_path_factory):
    with new_database(backend, tmp_path_factory.mktemp("arcadia")) as url:
        engine = sa.create_engine(url)
        load_schema(engine, backend, reference)
        yield engine, tables_of(engine)
        engine.dispose()


@pytest.fixture
def server(real_tables, arcadia):
    """The game server's tables and roster. ada and bo field five each; eve has only registered."""
    engine = emptied(*real_tables)
    with pytest.warns(UserWarning, match="no lootbox unlocks|restart"):
        database.import_roster(engine, arcadia)
    run_script(engine, WORLD)
    names = [minicon.name for minicon in arcadia]
    database.add_player(engine, "ada", names[:5])
    database.add_player(engine, "bo", names[3:8])
    return engine


def emptied(engine, tables):
    with engine.begin() as connection:
        for table in reversed(tables):
            connection.execute(table.delete())
    database.create_schema(engine)
    return engine


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's replay page, and fails if the page complains or loads anything."""
    context = browser.new_context(offline=True, reduced_motion="reduce", has_touch=True)
    page, complaints, requests = context.new_page(), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    path = tmp_path / "replay.html"

    def opened(result, screen=(1280, 720), **options):
        page.set_viewport_size({"width": screen[0], "height": screen[1]})
        path.write_text(replay_html(result, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert (complaints, set(requests)) == ([], {path.as_uri()})
