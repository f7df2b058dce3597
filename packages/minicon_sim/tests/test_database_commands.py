"""`minicon db`."""

import json
import sys

import attrs
import pytest
from minicon_databases import ATTACKERS, DEFENDERS, MATCH, ROSTER, count

from minicon_sim import Roster, load_roster, narrate, play, save_roster
from minicon_sim.cli import main


@pytest.fixture
def db(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MINICON_DB", raising=False)

    def run(*arguments, status=0, warns=False):
        monkeypatch.setattr(sys, "argv", ["minicon", "db", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        out, err = capsys.readouterr()
        assert (exited.value.code, out if status else bool(err)) == (
            status,
            "" if status else warns,
        )
        return err if status or warns else out

    return run


def test_from_an_empty_database_to_a_replay(db, empty_url, tmp_path, monkeypatch):
    save_roster(ROSTER, "roster.json")
    db("init", "--db", empty_url)
    monkeypatch.setenv("MINICON_DB", empty_url)
    assert db("import", "roster.json") == "Minicons: 4 imported, 0 unchanged.\n"
    again = db("import", "--roster", "roster.json", "--replace", "--json")
    assert json.loads(again) == {"imported": [], "unchanged": 4}
    assert (
        db("add-player", "ada", "--trophies", 1200) == "Player 1, ada, 1200 trophies: no lineup\n"
    )
    db("set-lineup", "Ada", ATTACKERS)
    db("add-player", "bo", "--lineup", DEFENDERS, "--trophies", 900)
    bo = {"id": 2, "name": "bo", "trophies": 900, "lineup": ["Coil", "Dun", "Ash"]}
    assert json.loads(db("players", "--json"))[1] == bo
    assert db("list") == "No matches.\n"
    assert db("start", "ada", "bo") == db("show", 1) == "Match 1, ada attacks bo: not run yet\n"
    assert "not been run" in db("show", 1, "--html", "early.html", status=2)
    assert db("run", 1, "--html", "run.html") == "Match 1, ada attacks bo: ada wins 1-0\n"
    assert json.loads(db("start", "bo", "ada", "--run", "--json"))["survivors"] == [0, 1]
    assert db("list", "--player", "bo", "--limit", 1) == "Match 2, bo attacks ada: ada wins 1-0\n"
    assert json.loads(db("show", 1, "--json")).items() >= play(MATCH).to_json().items()
    shown = db("show", 1, "--html", "show.html")
    assert shown.partition("Round 1")[2] == narrate(play(MATCH)).partition("Round 1")[2] + "\n"
    page = (tmp_path / "show.html").read_bytes()
    assert b"<title>Match 1, ada attacks bo</title>" in page
    assert b'"ada"' in page and b'"bo"' in page
    assert page == (tmp_path / "run.html").read_bytes()
    assert not (tmp_path / "minicon.db").exists()


def test_the_default_is_a_file_here_and_the_builtin_roster(db, tmp_path):
    assert db("list", status=2) == "error: minicon.db: no such file; `minicon db init` creates it\n"
    db("init")
    assert len(json.loads(db("import", "--json"))["imported"]) == 20
    assert (tmp_path / "minicon.db").is_file()
    assert db("run", 7, status=2) == "error: there is no match 7\n"


def test_names_are_neither_markup_nor_escapes_in_the_terminal(db):
    name = "[bold]x[/]\x1b[2J\nMatch 9"
    db("init"), db("import"), db("add-player", "bo", "Kiln")
    for command in [("add-player", name, "Brine"), ("start", name, "bo", "--run"), ("show", 1)]:
        assert r"[bold]x[/]\x1b[2J\nMatch 9" in db(*command)
    assert "\x1b" not in db("list") + db("players") + db("add-player", name, status=2)


def test_a_start_whose_run_fails_leaves_no_match(db, engine, url, monkeypatch):
    monkeypatch.setattr("minicon_sim.database.matches.play", lambda _: sys.exit(3))
    db("start", "ada", "bo", "--run", "--db", url, status=3)
    assert count(engine, "matchmaking_details") == 0


def test_settling(db, url, monkeypatch):
    monkeypatch.setenv("MINICON_DB", url)
    assert "--settle needs --run" in db("start", "ada", "bo", "--settle", status=2)
    assert "--ranks needs --settle" in db("start", "ada", "bo", "--run", "--ranks", "1,2", status=2)
    assert "as in 3,7" in db("run", 1, "--settle", "--ranks", "1", status=2)
    assert db("list") == "No matches.\n"
    first = json.loads(db("start", "ada", "bo", "--run", "--settle", "--ranks", "1,9", "--json"))
    settlement = {"trophies": [29, -26], "level_ups": [[], []], "already_settled": False}
    assert first["settlement"] == settlement
    assert "\nAlready settled: attacker +29" in db("run", first["id"], "--settle")
    second = json.loads(db("start", "bo", "ada", "--json"))["id"]
    assert "\nSettled: attacker -22 trophies; defender +25" in db("run", second, "--settle")


def test_export_and_patch(db, url, monkeypatch):
    monkeypatch.setenv("MINICON_DB", url)
    assert db("export", "-o", "all.json") == "Minicons: 4 exported.\n"
    assert load_roster("all.json") == ROSTER
    assert json.loads(db("export")) == ROSTER.to_json()
    db("add-player", "cy", "Dun@3")
    dun = attrs.evolve(ROSTER["Dun"], health=200)
    save_roster(Roster([dun]), "patch.json")
    assert "--patch" in db("import", "patch.json", status=2)
    assert db("import", "patch.json", "--patch") == "Minicons: 1 imported, 0 unchanged.\n"
    db("export", "--player", "CY", "-o", "cy.json")
    assert load_roster("cy.json") == Roster([dun.at_level(3)])
    assert "20 built-in minicons were stored beside the database's own 4" in db(
        "import", warns=True
    )


def test_bad_outputs_are_refused_before_the_work(db, tmp_path):
    assert "nowhere" in db("export", "-o", "nowhere/roster.json", status=2)
    db("init"), db("import"), db("add-player", "ada", "Kiln"), db("add-player", "bo", "Brine")
    db("start", "ada", "bo")
    before = (tmp_path / "minicon.db").read_bytes()
    assert "nowhere" in db("run", 1, "--settle", "--html", "nowhere/replay.html", status=2)
    for command in (["export", "-o"], ["run", 1, "--html"], ["show", 1, "--html"]):
        for url in ("minicon.db", "sqlite:///minicon.db"):
            assert "the command reads it" in db(*command, "minicon.db", "--db", url, status=2)
    assert (tmp_path / "minicon.db").read_bytes() == before
