"""`dungeon play`, driven by Textual's pilot and judged by what is on the screen."""

import asyncio
import html
import re

import attrs
import pytest

from dungeon import Game, load_map, parse_map
from dungeon.plays.play import Play
from dungeon.plays.saves import StampedSaves
from dungeon.terminal.app import DungeonApp


def game_on(row, mode="peaceful", goal="exit"):
    return Game(parse_map(f"goal: {goal}\nmap: {row}", name="hall"), mode, seed=0)


@pytest.fixture
def saves(tmp_path):
    return StampedSaves(tmp_path / "saves")


@pytest.fixture
def play(saves):
    """Press each group of keys, and return the app and the screen's text after each group."""

    def run(game, *groups, source=None):
        async def drive():
            screens = []
            async with app.run_test(size=(80, 24)) as pilot:
                for keys in groups:
                    await pilot.press(*keys.split())
                    await pilot.pause()
                    if app.return_code is None:
                        runs = re.findall(
                            r"<text [^>]*>(.*?)</text>", app.export_screenshot(), re.S
                        )
                        screens.append(html.unescape("".join(runs)).replace("\xa0", " "))
            return screens

        app = DungeonApp(game and Play(game), saves=saves, source=source and str(source), seed=0)
        return app, *asyncio.run(drive())

    return run


def test_the_screen_has_map_legend_health_inventory_goals_news_and_keys(play):
    _, screen = play(game_on("@s$.$E", goal="exit AND treasure"), "right d")
    for expected in [
        "\u00b7 \u00b7 @ \u00b7 $ E",
        "$ treasure",
        "10/10",
        "sword, durability 20",
        "collect all treasure, then",
        "You pick up the sword.",
        "z undo",
        "tick 2",
    ]:
        assert expected in screen


def test_a_win_ends_the_game_and_undo_takes_it_back(play):
    app, won, after, undone = play(game_on("@.E"), "d d", "a", "z z z")
    assert "You win!" in won
    assert "The game is over" in after
    assert "There is nothing to undo." in undone
    assert app.game == game_on("@.E")


def test_a_death_is_shown_where_it_happened(play):
    _, screen = play(game_on("." * 100 + "@A", "standard"), "space d d d d d")
    assert "You died." in screen
    assert "The assassin kills you." in screen
    assert "A assassin" in screen


@pytest.mark.parametrize(
    ("row", "keys", "actions"),
    [
        ("@waaa", "d d d d b enter", "right,right,right,right,build:bow"),
        ("@v.", "d u 1", "right,use:invisibility_potion"),
        ("@b..", "d u 2 d d", "right,right+use:bomb,right"),
        ("@b..", "d u escape space", "right,wait"),
        ("@$..M", "d i enter", "right,interact:3,0"),
        ("@sX", "d i 1", "right,interact:2,0"),
        ("@t..", "d d d r 2 enter", "right,right,right,rewind:2"),
        ("@.", "up down left w s a", "up,down,left,up,down,left"),
    ],
)
def test_keys_take_actions(play, row, keys, actions):
    expected = game_on(row)
    expected.play(actions)
    app, _ = play(game_on(row), keys)
    assert app.game == expected


def test_a_refusal_says_why_and_changes_nothing(play):
    app, *screens = play(game_on("@X"), "u", "b", "i", "r", "l")
    causes = ["no potion", "lack the parts", "The spawner takes", "need a time turner", "no saves"]
    assert [cause in screen for cause, screen in zip(causes, screens, strict=True)] == [True] * 5
    assert app.game == game_on("@X")


def test_a_rewind_that_is_no_number_is_refused(play):
    app, screen = play(game_on("@t"), "d r x enter")
    assert "whole number" in screen
    assert app.game.tick == 1


def test_the_view_follows_the_player(play):
    _, before, after = play(game_on("@P$" + "." * 200 + "PE"), "", "d")
    assert "@ P $" in before
    assert "E exit" not in before
    assert "@ E" in after
    assert "E exit" in after
    assert "$ treasure" not in after


def test_a_game_is_saved_and_resumed_from_the_opening_menu(play, saves):
    first, screen = play(game_on("@s.E"), "d S enter")
    assert 'Saved as "hall".' in screen
    second, menu, _ = play(None, "d u", "end enter enter")
    assert "first-steps" in menu
    assert second.game == first.game == saves.load("hall")


def test_another_save_is_replaced_only_when_confirmed(play, saves):
    saves.save("hall", game_on("@E"))
    play(game_on("@.E"), "S enter escape")
    assert saves.load("hall") == game_on("@E")
    play(game_on("@.E"), "S enter enter")
    assert saves.load("hall") == game_on("@.E")


def test_a_damaged_save_is_refused_and_play_goes_on(play, saves):
    saves.save("old", game_on("@E"))
    next(saves.path.iterdir()).write_text("{")
    app, screen = play(game_on("@.E"), "l enter")
    assert 'Save "old"' in screen
    assert app.game == game_on("@.E")


def test_new_games_are_the_same_map_or_a_maze(play):
    assert play(game_on("@.E"), "d n enter enter")[0].game.cell == (0, 0)
    assert play(None, "end enter")[0].game.map.name == "maze-0"


def test_the_same_map_is_read_again_unless_its_file_has_gone(play, tmp_path):
    (file := tmp_path / "hall.txt").write_text("map: @E")
    assert play(game_on("@.E"), "n enter", source=file)[0].game.map.width == 2
    file.unlink()
    assert play(game_on("@.E"), "n enter", source=file)[0].game.map.width == 3


def test_a_game_that_is_not_played_yet_is_left_unasked(play):
    assert play(game_on("@.E"), "q")[1:] == ()


@pytest.mark.parametrize("keys", ["q", "ctrl+q", "n enter", "l enter"])
def test_every_way_out_offers_to_save_what_would_be_lost(play, saves, keys):
    saves.save("other", game_on("@E"))
    app, question, *_ = play(game_on("@.E"), f"d {keys}", "2 enter")
    assert "This game is not saved" in question
    assert saves.load("hall").cell == (1, 0)
    assert app.return_code == 0 if "q" in keys else app.game.tick == 0


def test_a_win_replaces_its_own_save_only_when_confirmed(play, saves):
    _, question, _ = play(game_on("@..E"), "d S enter d S enter d S enter", "escape")
    assert 'Replace the save "hall" with a game' in question
    assert saves.load("hall").cell == (2, 0)


def test_names_stay_text(play, saves):
    name = "[/b][@click=app.quit]x\x1b[2J"
    game = Game(attrs.evolve(parse_map("map: @."), name=name), seed=0)
    saves.save(name, game)
    _, *screens = play(game, "", "l", "escape S")
    assert [screen.count(r"[/b][@click=app.quit]x\x1b[2J") for screen in screens] == [1, 2, 2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["first-steps"], "needs a terminal"),
        (["frist-steps"], "first-steps"),
        (["--load", "nothing"], 'no save named "nothing"'),
        (["first-steps", "--load", "a"], "not both"),
        (["--mode", "easy"], "easy"),
    ],
)
def test_the_command_refuses_bad_input(cli, saves, arguments, cause):
    status, _, err = cli("play", *arguments, "--saves", saves.path)
    assert status == 2
    assert cause in err


def test_a_collection_s_next_level_is_offered_first_once_one_is_won(play, tmp_path):
    file = tmp_path / "set.xsb"
    file.write_text("Title: Go east\n#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####")
    app, start, menu, _ = play(Game(load_map(file, level=1)), "", "right n", "enter", source=file)
    assert "Go east" in start
    assert "1 the next level, set-2" in menu
    assert app.game.map.name == "set-2"
