import hashlib
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import (
    BadFileError,
    Game,
    IllegalArgumentError,
    Rules,
    SaveFolder,
    format_game,
    load_game,
    parse_game,
    parse_map,
    save_game,
)
from dungeon.plays.play import Play
from dungeon.storage.saves import load_saved
from gamerules import GameRulesError

SAMPLE = Path(__file__).parent / "data" / "save-v1.json"
CROWDED = parse_map(
    """
    goal: exit AND enemies
    map:
      @1.BSb#..Z.
      .2.D..#~~..
      .O.P.+L..PX
      x..BS3G.M.H
      ..........E
    legend:
      1 = time_turner, sceptre, bomb logic=xor, sword, invisibility_potion
      2 = key key=1, one_ring, wood, wood, treasure, invincibility_potion
      3 = switch logic=or
      D = door key=1
    """,
    name="crowded",
)
BRISK = Rules(spider_spawn_period=7, zombie_spawn_period=9, player_health=60, time_portal_ticks=4)
choices = st.lists(st.integers(0, 99), max_size=90)


def play(game, picks):
    """Take a legal action for each pick, and return the events."""
    return [
        game.apply(legal[pick % len(legal)]) for pick in picks if (legal := game.legal_actions())
    ]


def mid_game():
    game = Game(CROWDED, rules=BRISK, seed=5)
    game.play("right,right,right,rewind:1,down")
    return game


def resealed(content):
    """Return the save with a right checksum, as another program might write it."""
    content = {key: value for key, value in content.items() if key != "checksum"}
    uniform = json.dumps(json.loads(json.dumps(content), parse_int=float), sort_keys=True)
    return {**content, "checksum": hashlib.sha256(uniform.encode()).hexdigest()}


@given(st.sampled_from(["standard", "peaceful", "hard"]), st.integers(), choices, choices)
def test_e11_a_loaded_game_plays_on_exactly_as_the_saved_one(mode, seed, before, after):
    game = Game(CROWDED, mode, rules=BRISK, seed=seed)
    game.apply("right")
    play(game, before)
    loaded = parse_game(format_game(game))
    assert (loaded, loaded.seed, loaded.view()) == (game, seed, game.view())
    assert play(loaded, after) == play(game, after)
    assert format_game(loaded) == format_game(game)


def test_a_save_of_version_1_opens_and_plays_on_as_it_did():
    game = load_game(SAMPLE)
    assert (game.map.name, game.mode, game.seed, game.rules) == ("crowded", "standard", 5, BRISK)
    expected = SAMPLE.with_suffix(".txt").read_text().strip().split("\n\n")
    assert str(game) == expected[0]
    game.play("wait,rewind:3,left,wait,wait,wait,wait")
    assert str(game) == expected[1]


def test_a_save_of_version_1_keeps_its_killer_and_the_solvers_part():
    game, assisted = load_saved(SAMPLE.with_name("save-v1-assisted-death.json"))
    assert (Play(game).now.news, assisted) == (["The assassin kills you."], True)


def journeyed(ticks):
    """Return a game in which an older player has walked half of a path of that many ticks."""
    game = Game(parse_map("map: @t.", name="hall"), "peaceful", seed=1)
    game.play(["right", "left"] * (ticks // 2) + [f"rewind:{ticks}"] + ["wait"] * (ticks // 2))
    return game


def test_a_save_of_version_1_keeps_an_older_player_on_its_path():
    game = load_game(SAMPLE.with_name("save-v1-journey.json"))
    cells = []
    for _ in range(70):
        cells += [older.cell for older in game.entities("older_player")]
        game.apply("wait")
    assert cells == [(0, 0), (1, 0)] * 35
    assert game.entities("older_player") == ()


def test_a_save_grows_only_in_step_with_the_length_of_a_journey():
    short, long = journeyed(1000), journeyed(8000)
    assert len(format_game(long)) < 9 * len(format_game(short))
    assert parse_game(format_game(long)) == long


@pytest.mark.parametrize("change", [{"walked": 140}, {"walked": -1}, {"id": 1}])
def test_an_older_player_off_its_path_is_refused(change):
    content = json.loads(format_game(journeyed(140)))
    content["play"]["now"]["older_players"][0] |= change
    with pytest.raises(BadFileError, match="off its path"):
        parse_game(resealed(content))


def test_figures_too_small_to_type_survive_a_save():
    game = Game(CROWDED, rules=Rules(hydra_regrow_chance=5e-324), seed=2**130)
    assert parse_game(format_game(game)) == game


def test_a_save_survives_other_json_tools(tmp_path):
    text = json.dumps(json.loads(format_game(mid_game())), indent=2, sort_keys=True)
    (tmp_path / "save").write_bytes(text.replace(".0,", ",").replace("\n", "\r\n").encode("utf-16"))
    assert load_game(tmp_path / "save") == mid_game()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "not JSON"),
        (lambda text: "", "not JSON"),
        (lambda text: text.replace('"tick":3', '"tick":4'), "damaged"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer release"),
        (lambda text: json.dumps(CROWDED.to_json()), "no saved game"),
    ],
)
def test_a_bad_save_is_refused_by_name_and_left_untouched(tmp_path, damage, message):
    folder = SaveFolder(tmp_path)
    folder.save("My game", mid_game())
    [file] = tmp_path.iterdir()
    file.write_text(damaged := damage(file.read_text()))
    with pytest.raises(BadFileError, match=f'save "My game": .*{message}'):
        folder.load("My game")
    assert (file.read_text(), folder.names()) == (damaged, ("My game",))


@given(st.data())
def test_any_change_to_a_save_is_refused(mutated, data):
    content = json.loads(format_game(mid_game()))
    changed = data.draw(mutated(content))
    if json.dumps(resealed(changed)) == json.dumps(changed):
        assert parse_game(changed) == mid_game()
    else:
        with pytest.raises(BadFileError):
            parse_game(changed)


@given(st.data(), choices)
def test_a_wrong_save_with_a_right_checksum_raises_only_our_errors(mutated, data, picks):
    content = json.loads(SAMPLE.read_text())
    assert resealed(content) == content
    content["play"] = data.draw(mutated(content["play"]))
    try:
        game = parse_game(resealed(content))
        play(game, picks)
    except GameRulesError as error:
        assert str(error)
    else:
        assert game.view().draw()


def test_a_kill_in_mid_save_leaves_the_old_save_whole(tmp_path):
    SaveFolder(tmp_path).save("slot", mid_game())
    script = (
        "import os, signal, sys, dungeon\n"
        "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)\n"
        "dungeon.SaveFolder(sys.argv[1]).save('slot', dungeon.Game(dungeon.generate_maze()))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -signal.SIGKILL
    assert SaveFolder(tmp_path).load("slot") == mid_game()
    assert SaveFolder(tmp_path).names() == ("slot",)


def test_any_name_is_safe_and_is_its_own_save(tmp_path):
    names = ["../up", "/abs", "a\\b", "..", "", " ", "CON", "con", "nul\0", "é:<b>", "%41", "A"]
    names += ["long" * 500, "long" * 500 + "er", "迷" * 99, "\udcff"]
    folder = SaveFolder(tmp_path / "new" / "saves")
    for seed, name in enumerate(names):
        folder.save(name, Game(CROWDED, seed=seed))
    assert {file.parent for file in tmp_path.rglob("*") if file.is_file()} == {folder.path}
    assert folder.names() == tuple(sorted(names))
    assert [folder.load(name).seed for name in names] == list(range(len(names)))


def test_e8_an_unknown_save_is_an_illegal_argument(tmp_path):
    (tmp_path / "stray.json").write_text("{}")
    assert SaveFolder(tmp_path).names() == SaveFolder(tmp_path / "none").names() == ()
    with pytest.raises(IllegalArgumentError, match='no save named "stray"'):
        SaveFolder(tmp_path).load("stray")
    SaveFolder(tmp_path).save("Marsh", mid_game())
    with pytest.raises(IllegalArgumentError, match='did you mean "Marsh"'):
        SaveFolder(tmp_path).load("marsh")


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is set this way on Linux")
def test_saves_go_in_the_data_folder_by_default(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert SaveFolder().path == tmp_path / "gamerules-dungeon" / "saves"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    save_game(mid_game(), tmp_path / "file")
    with pytest.raises(GameRulesError, match="cannot make the folder"):
        SaveFolder(tmp_path / "file" / "saves").save("slot", mid_game())


@pytest.mark.usefixtures("zoo")
def test_a_released_save_with_extensions_opens_and_plays_on_as_it_did():
    sample = SAMPLE.with_name("save-v1-extensions.json")
    game = load_game(sample)
    shown = [str(game)]
    game.play("right,left,wait,rewind:5,wait")
    assert "\n\n".join([*shown, f"{game}\n"]) == sample.with_suffix(".txt").read_text()
    assert json.loads(sample.read_text())["extensions"] == ["zoo"]
