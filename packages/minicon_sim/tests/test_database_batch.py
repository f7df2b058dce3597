"""`minicon batch --db`."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from minicon_builders import COMMAND, minicon
from minicon_databases import contents, count, sql

from minicon_sim import database


def answers(url, *requests):
    ran = minicon("batch", "--db", url, input="\n".join(map(json.dumps, requests)))
    assert (ran.returncode, ran.stderr) == (0, "")
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_matches_are_started_run_and_settled(engine, url, match_id):
    bo = database.find_player(engine, "bo").id
    found, ran, settled, again, started, whole = answers(
        url,
        {"id": "a", "match_id": match_id},
        {"match_id": match_id, "run": True},
        {"match_id": match_id, "settle": True, "ranks": [1, 9]},
        {"match_id": match_id, "settle": True},
        {"attacker": "ADA", "defender": bo, "match_id": None},
        {"id": 7, "attacker": bo, "defender": "ada", "settle": True},
    )
    assert found == {
        "id": "a",
        "match_id": match_id,
        "attacker": "ada",
        "defender": "bo",
        "started": database.find_match(engine, match_id).started.isoformat(),
        "winner": None,
        "survivors": None,
        "settlement": None,
    }
    assert ran == found | {"id": None, "winner": "attacker", "survivors": [1, 0]}
    assert settled["settlement"]["trophies"] == again["settlement"]["trophies"] == [29, -26]
    assert again["settlement"]["already_settled"]
    assert (started["match_id"], started["survivors"]) == (match_id + 1, None)
    assert (whole["id"], whole["settlement"]["trophies"]) == (7, [-22, 25])
    assert sql(engine, "SELECT trophies FROM users ORDER BY id") == [(1254,), (852,)]


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_a_bad_request_changes_nothing(engine, url, match_id):
    sql(engine, f"UPDATE users SET xp = {2**63 - 1}")
    pair, before = {"attacker": "ada", "defender": "bo"}, contents(engine)
    bad = [
        (pair | {"setle": True}, 'did you mean "settle"'),
        (pair | {"settle": True}, "past the limit"),
        (pair | {"match_id": match_id}, 'or else "match_id"'),
        ({"attacker": "ada"}, 'give "attacker" and "defender"'),
        (pair | {"attacker": "1"}, 'unknown player "1"'),
        (pair | {"attacker": True}, "attacker: expected a whole number"),
        (pair | {"ranks": [1, 2]}, '"ranks" needs "settle"'),
        (pair | {"settle": True, "ranks": [1]}, "ranks: give two ranks"),
        (pair | {"settle": True, "run": False}, '"run" cannot be false'),
        ({"match_id": 99, "run": True}, "there is no match 99"),
    ]
    for answer, (_, message) in zip(answers(url, *(each for each, _ in bad)), bad, strict=True):
        assert message in answer["error"]
    assert contents(engine) == before


def test_a_database_that_cannot_be_used_ends_the_command(tmp_path, monkeypatch):
    monkeypatch.delenv("MINICON_DB", raising=False)
    assert "or set MINICON_DB" in minicon("batch", "--db").stderr
    assert "leave out --roster" in minicon("batch", "--db", "--roster", "mine.json").stderr
    monkeypatch.setenv("MINICON_DB", str(tmp_path / "nowhere.db"))
    ran = minicon("batch", "--db")
    assert (ran.returncode, "nowhere.db: no such file" in ran.stderr) == (2, True)


@pytest.mark.parametrize("backend", ["postgres", "mariadb"], indirect=True)
def test_no_lock_is_held_between_requests_and_a_lost_connection_is_made_again(engine, url, backend):
    sessions, end = {
        "postgres": (
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database()",
            "SELECT pg_terminate_backend({}, 60000)",
        ),
        "mariadb": (
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE()",
            "KILL {}",
        ),
    }[backend]
    ours, pipes = set(sql(engine, sessions)), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "batch", "--db", url], text=True, **pipes) as batch:
        for winner in ("attacker", "defender"):
            print(
                '{"attacker": "ada", "defender": "bo", "run": true}', file=batch.stdin, flush=True
            )
            assert json.loads(batch.stdout.readline())["winner"] == winner
            database.set_lineup(engine, "ada", "Dun")
            for (session,) in set(sql(engine, sessions)) - ours:
                sql(engine, end.format(session))


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_a_batch_whose_answer_cannot_be_written_stops_and_says_what_it_stored(engine, url):
    # Standard output is open, but not for writing.
    with Path(os.devnull).open() as unwritable:
        ran = subprocess.run(
            [*COMMAND, "batch", "--db", url],
            input='{"attacker": "ada", "defender": "bo", "settle": true}\n' * 3,
            stdout=unwritable,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert "the change was stored" in ran.stderr and "Match 1, ada attacks bo" in ran.stderr
    assert count(engine, "battle_results") == 1
