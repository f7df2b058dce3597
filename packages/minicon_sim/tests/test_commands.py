"""The `minicon` command."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from minicon_builders import con, duel, minicon

from minicon_sim import (
    Match,
    Player,
    Settings,
    builtin_roster,
    load_match,
    load_roster,
    narrate,
    play,
)
from minicon_sim.analysis import AtMost, Includes, balance, counter
from minicon_sim.cli import main

SAMPLES = Path(__file__).parent / "samples"
ROSTER = builtin_roster()
LINEUPS = ["--attacker", "cinder, Brine", "--defender", "GRAVEL"]
MATCH = Match(ROSTER.lineup("Cinder,Brine"), ROSTER.lineup("Gravel"))


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the command in this process and in a scratch folder. Return its output or its error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["minicon", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert (stop.value.code, out if status else err) == (status, "")
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


def test_play_narrates_lineups_or_a_file(run):
    assert run("play", *LINEUPS) == narrate(play(MATCH)) + "\n"
    sample = SAMPLES / "match-v1.json"
    assert run("play", sample, "--json") == play(load_match(sample)).to_json()


def test_play_takes_trophies_settings_and_a_roster(run):
    roster = load_roster(SAMPLES / "roster-v1.json")
    settings = Settings(type_multiplier="7/5", round_limit=1)
    match = Match(Player(roster.lineup("Pond"), 5), roster.lineup("Éclair"), settings=settings)
    options = "--attacker pond --defender éclair --attacker-trophies 5"
    options += " --type-multiplier 1.4 --round-limit 1"
    assert (
        run("play", *options.split(), "--roster", SAMPLES / "roster-v1.json", "--json")
        == play(match).to_json()
    )


def test_a_written_log_replays(run):
    told = run("play", *LINEUPS, "--log", "log.json", "--html", "played.html")
    assert run("replay", "log.json", *LINEUPS, "--html", "replayed.html") == told
    assert Path("played.html").read_text("utf-8") == Path("replayed.html").read_text("utf-8")
    assert "needs its match's lineups" in run("replay", "log.json", status=2)


def test_a_log_that_was_cut_short_ends_early(run):
    early = "The log ends early, after 3 rounds, with 2 against 1 still standing.\n"
    log = play(MATCH).log[:3]
    lineups = {
        f"{side}LineUp": [each.to_json() for each in player.lineup]
        for side, player in (("Attacker", MATCH.attacker), ("Defender", MATCH.defender))
    }
    files = {"log": log, "match": MATCH.to_json(), "response": {"SimulationLog": log, **lineups}}
    for name, data in files.items():
        Path(name).write_text(json.dumps(data))
    for given in (["log", *LINEUPS], ["log", "--match", "match"], ["response"]):
        assert run("replay", *given).endswith(early)
        answer = run("replay", *given, "--json")
        assert (answer["winner"], answer["reason"]) == ("undecided", "log_ends_early")
        assert run("replay", *given, "--round-limit", 3).endswith(", at the round limit.\n")


@pytest.mark.parametrize("limit", [3, 100])
def test_a_log_that_reaches_its_match_files_limit_is_whole(run, limit):
    stalemate = duel([con(500, 1)], [con(500, 1)], rounds=limit)
    Path("match.json").write_text(json.dumps(stalemate.to_json()))
    told = run("play", "match.json", "--log", "log.json")
    assert told.endswith(f"A draw, 1-1 after {limit} rounds, at the round limit.\n")
    assert run("replay", "log.json", "--match", "match.json") == told


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("play m.json --log m.json", "the command reads it"),
        ("play m.json --log new.json --html ./m.json", "the command reads it"),
        ("play m.json --roster r.json --log r.json", "the command reads it"),
        ("play m.json --log new.json --html new.json", "another output goes there too"),
        ("play m.json --log new.json --html nodir/x.html", "its folder does not exist"),
        ("play m.json --log new.json --html locked", "it is read-only"),
        ("replay l.json --match m.json --html l.json", "the command reads it"),
        ("replay l.json --match m.json --html m.json", "the command reads it"),
        ("replay l.json --match m.json --roster r.json --html r.json", "the command reads it"),
        # A missing input shows that the output is checked first.
        ("replay missing.json --html nodir/x.html", "its folder does not exist"),
        ("roster --roster missing.json -o nodir/r.json", "its folder does not exist"),
        ("roster --roster missing.json -o locked", "it is read-only"),
    ],
)
def test_a_bad_output_is_refused_and_no_file_changes(run, command, reason):
    Path("m.json").write_text(json.dumps(MATCH.to_json()))
    run("play", "m.json", "--log", "l.json")
    run("roster", "-o", "r.json")
    Path("locked").touch(0o444)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert f"cannot write: {reason}" in run(*command.split(), status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_roster_is_listed_and_exported(run):
    assert len(run("roster").splitlines()) == 20
    run("roster", "-o", "mine.json")
    run("roster", "--roster", "mine.json", "-o", "mine.json")
    assert run("roster", "--roster", "mine.json", "--json") == ROSTER.to_json()


def test_counter_options(run):
    rules = ~Includes("Kiln") & ~Includes("Tusker") & Includes("Pipit") & AtMost(1, "normal")
    options = "--as Defender --ban kiln,tusker --include pipit --cap normal=1 --top 3 --json"
    found = run("counter", "--against", "Cinder,Brine", *options.split())
    assert found == counter("Cinder,Brine", side="defender", rules=rules, top=3).to_json()
    assert set(found) == {"lineups", "opponents", "wins", "draws", "losses", "best"}
    assert (
        run("counter", "--against", "Cinder", "--orders-of", "Kiln,Pipit,Static", "--json")[
            "lineups"
        ]
        == 6
    )
    assert "Lineups played: 2 " in run("counter", "--against", "Cinder", "--owned", "Kiln,Pipit")


def test_balance_writes_its_files(run):
    options = "--matches 500 --seed 2 --sample kiln --slot 1 -o sample.json"
    options += " --csv s.csv --chart s.PNG --json"
    report = balance(matches=500, seed=2)
    sample = report.sample("Kiln", slot=1)
    assert run("balance", *options.split()) == report.to_json() | {"sample": sample.to_json()}
    assert load_match("sample.json") == sample
    assert Path("s.csv").read_bytes() == report.to_csv().encode()
    assert Path("s.PNG").read_bytes().startswith(b"\x89PNG")


def test_balance_compares(run):
    run("roster", "-o", "same.json")
    changes = run("balance", "--matches", 50, "--compare", "same.json", "--json")["changes"]
    assert [each["change"]["estimate"] for each in changes] == [0] * 20


@pytest.mark.slow
def test_the_readable_engine_runs_on_processes():
    found = minicon("balance", "--matches", 40, "--seed", 1, "--no-fast", "--workers", 2, "--json")
    assert json.loads(found.stdout) == balance(matches=40, seed=1).to_json()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play", "either a match file, or both"),
        ("play nowhere.json", "nowhere.json: cannot read"),
        ("play --attacker Cindr --defender Kiln", 'did you mean "Cinder"'),
        ("play --attacker , --defender Kiln", "must not be empty"),
        ("play --attacker Kiln --defender Kiln --type-multiplier lots", "expected a number"),
        ("play --attacker [bold]\x1b[2J --defender Kiln", r"[bold]\x1b[2J"),
        ("counter --against Kiln --cap fire", "such as fire=2"),
        ("counter --against Kiln --orders-of Kiln --size 1", "cannot be combined"),
        ("balance --matches 0", "at least 1"),
        ("balance --matches 99999999999", "limit of 10,000,000,000"),
        ("balance --workers 0", "at least 1"),
        ("balance --workers 1 --scheduler x", "not both"),
        ("balance --chart scores.txt", ".png, .svg or .pdf"),
        ("balance --scheduler=", "needs an address"),
        ("balance --slot 1", "need --sample"),
        ("play --attacker Kiln --defender Kiln --round-limit 2.6", "a whole number, got"),
        ("play --attacker Kiln --defender Kiln --attacker-trophies 0.4", "a whole number, got"),
        ("counter --against Kiln --top 1.5", "a whole number, got"),
        ("counter --against Kiln --workers 1.5", "a whole number, got"),
        ("balance --seed 1.5", "a whole number, got"),
        ("db run 1.4", "a whole number, got"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    assert message in run(*arguments.split(), status=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--sample Kilm", 'did you mean "Kiln"'),
        ("--sample Kiln --slot 6", "not 6"),
        ("--sample Kiln --verdict wim", 'did you mean "win"'),
    ],
)
def test_a_bad_sample_is_refused_before_the_search(run, monkeypatch, options, message):
    monkeypatch.setattr("minicon_sim.analysis.balance", lambda *_, **__: pytest.fail("searched"))
    assert message in run("balance", *options.split(), status=2)


def test_a_scheduler_that_does_not_answer_is_bad_input(run, monkeypatch):
    monkeypatch.setattr("minicon_sim.cli.searching._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "no Dask scheduler at" in run("balance", "--scheduler", address, status=2)


def test_batch_answers_each_line_and_goes_on_after_a_bad_one():
    requests = [
        {"id": 1, "match": MATCH.to_json()},
        {"id": 2, "match": MATCH.to_json(), "setings": {}},
        {"id": 3},
        {"id": 4, "match": MATCH.to_json(), "settings": {"round_limit": 2}},
    ]
    answered = minicon("batch", input="\n".join([*map(json.dumps, requests), "{"]))
    first, misspelt, empty, short, broken = map(json.loads, answered.stdout.splitlines())
    assert first == {"id": 1, **play(MATCH).to_json()}
    assert 'did you mean "settings"' in misspelt["error"]
    assert empty == {"id": 3, "error": 'the key "match" is missing'}
    assert (short["rounds"], short["reason"]) == (2, "round_limit")
    assert broken["id"] is None and "not JSON" in broken["error"]


def test_importing_the_package_and_its_searches_loads_nothing_heavy():
    heavy = {"cyclopts", "rich", "sqlalchemy", "numpy", "numba", "hypothesis", "matplotlib"}
    code = "import sys, minicon_sim, minicon_sim.analysis; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not heavy & set(loaded.stdout.split())
