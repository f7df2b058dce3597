"""`minicon db`."""

import errno
import io
import json
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from minicon_builders import COMMAND
from minicon_databases import ATTACKERS, DEFENDERS, MATCH, ROSTER, contents, count

from minicon_sim import Roster, load_roster, narrate, parse_roster, play, save_roster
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
    assert json.loads(again).items() >= {"imported": [], "unchanged": 4}.items()
    assert (
        db("add-player", "ada", "--trophies", 1200) == "Player 1, ada, 1200 trophies: no lineup\n"
    )
    db("set-lineup", "Ada", ATTACKERS)
    db("add-player", "bo", "--lineup", DEFENDERS, "--trophies", 900)
    bo = {"id": 2, "name": "bo", "trophies": 900, "lineup": ["Coil", "Dun", "Ash"]}
    bo["levels"] = [1, 1, 1]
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
    assert db("import") == "Minicons: 0 imported, 20 unchanged.\n"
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


def test_export_and_patch(db, engine, url, tmp_path, monkeypatch):
    monkeypatch.setenv("MINICON_DB", url)
    assert db("export", "-o", "all.json") == "Minicons: 4 exported.\n"
    db("export", "-o", "all.xlsx")
    assert db("import", "all.xlsx") == "Minicons: 0 imported, 4 unchanged.\n"
    assert load_roster("all.json") == parse_roster(db("export")) == ROSTER
    db("add-player", "cy", "Dun@3")
    dun = attrs.evolve(load_roster("all.json")["Dun"], health=200)
    save_roster(Roster([dun]), "patch.json")
    assert "--patch" in db("import", "patch.json", status=2)
    before = contents(engine)
    changes = "Dun: health 45 -> 200 (2 copies)\nPlayers' copies: 2, at their levels.\n"
    assert db("import", "patch.json", "--patch", "--dry-run") == (
        f"Minicons: 1 to import, 0 unchanged.\n{changes}This was a dry run: nothing was stored.\n"
    )
    assert json.loads(db("import", "patch.json", "--replace", "--dry-run", "--json")) == {
        "imported": ["Dun"],
        "unchanged": 0,
        "changes": [{"minicon": "Dun", "stat": "health", "before": 45, "after": 200}],
        "copies": {"Dun": 2},
        "unchecked": [],
        "resets_levels": True,
        "dry_run": True,
    }
    assert contents(engine) == before
    assert db("import", "patch.json", "--patch") == f"Minicons: 1 imported, 0 unchanged.\n{changes}"
    db("export", "--player", "CY", "-o", "cy.json")
    assert load_roster("cy.json") == Roster([dun.at_level(3)])
    assert "Dun: health was 45, is now 200" in db("import", "all.json", "--patch", status=2)
    assert "Dun: health 200 -> 45" in db("import", "all.json", "--patch", "--force")


def test_imports_that_would_wreck_a_live_game_are_refused(db, server):
    url = server.url.render_as_string(hide_password=False)
    db("export", "--player", "ada", "-o", "ada.json", "--db", url)
    before = contents(server)
    for arguments, message in [
        (["ada.json", "--patch"], "levelled copies"),
        (["ada.json", "--replace", "--force"], "levelled copies"),
        ([], "the built-in roster is for an empty database, and this one has 20"),
        (["--dry-run"], "the built-in roster is for an empty database"),
        (["--patch"], "name the roster file"),
        (["--replace"], "name the roster file"),
        (["--force"], "name the roster file"),
    ]:
        assert message in db("import", *arguments, "--db", url, status=2)
    assert "--force" in db("set-lineup", "ada", "Krunk", "--db", url, status=2)
    assert "--force" in db("add-player", "cy", "Krunk", "--db", url, status=2)
    assert contents(server) == before
    assert db("set-lineup", "ada", "Krunk", "--force", "--db", url).endswith(": Krunk\n")
    assert db("add-player", "cy", "Krunk", "--force", "--db", url).endswith(": Krunk\n")


def test_a_player_is_given_by_name_or_by_id(db):
    db("init"), db("import"), db("add-player", "ada", "Kiln"), db("add-player", "bo", "Brine")
    db("add-player", "1", "Pipit"), db("add-player", "2024", "Pipit")
    assert db("start", 2, 2024) == "Match 1, bo attacks 2024: not run yet\n"
    assert db("list", "--player", 4) == db("list")
    assert "write id:1 or id:3" in db("set-lineup", 1, "Cinder", status=2)
    assert db("set-lineup", "id:1", "Cinder") == "Player 1, ada, 1000 trophies: Cinder\n"
    assert [each.name for each in parse_roster(db("export", "--player", 3))] == ["Pipit"]
    assert db("start", 2, 9, status=2) == "error: there is no player 9\n"


class FullDisk(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_command_whose_output_fails_succeeds_and_says_what_it_stored(db, monkeypatch):
    db("init")
    monkeypatch.setattr(sys, "stdout", FullDisk())
    for command, change in [
        (["import"], "Minicons: 20 imported"),
        (["add-player", "ada", "Kiln"], "Player 1, ada"),
        (["add-player", "bo", "--json"], "Player 2, bo"),
        (["set-lineup", "bo", "Brine"], "trophies: Brine"),
        (["start", "ada", "bo"], "Match 1, ada attacks bo: not run yet"),
        (["run", 1, "--settle"], "Settled: "),
    ]:
        said = db(*command, warns=True)
        assert "the change was stored" in said and change in said and "No space left" in said
    for command in (["players"], ["import", "--dry-run"], ["start", "ada", "ada"]):
        assert "stored" not in db(*command, status=2)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_back_end_whose_log_is_full_does_not_repeat_a_match(db):
    db("init"), db("import"), db("add-player", "ada", "Kiln"), db("add-player", "bo", "Brine")
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, "db", "start", "ada", "bo"], stdout=full, stderr=full)
    assert (ran.returncode, db("list")) == (0, "Match 1, ada attacks bo: not run yet\n")


def test_a_run_whose_replay_cannot_be_written_says_that_it_was_stored(db, monkeypatch):
    db("init"), db("import"), db("add-player", "ada", "Kiln"), db("add-player", "bo", "Brine")
    db("start", "ada", "bo")
    monkeypatch.setattr("os.replace", lambda *_: FullDisk().write(""))
    assert "the change was stored" in db("run", 1, "--html", "replay.html", status=2)
    assert "not run yet" not in db("list")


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
