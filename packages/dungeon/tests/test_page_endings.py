"""Wins, deaths and dead ends on our page: each is told truly, and each has a way on."""

import pytest
from pages import DESKTOP, PHONE, Devices, serving

from dungeon import SaveFolder

pytestmark = pytest.mark.slow

JAM = ["", "..B.S", ".@", ".P" + "." * 66 + "P"]
TALL = "\n".join(["@" + "." * 10, *["." * 11] * 20, "." * 10 + "E"])
MAPS = {
    "a-hall": "goal: exit\nmap: @..E",
    "b-broken": "goal: exit\nmap: @?E",
    "c-far": "goal: exit\nmap: @P" + "." * 100 + "P.A#E",
    "d-jam": "goal: boulders\nmap:\n" + "\n".join(row.ljust(70, ".") for row in JAM),
    "e-pit": "goal: exit\nlegend:\n  @ = floor\n  % = player\nmap:\n" + TALL.replace(".E", "%E"),
}
PAIR = "; Title: One push\n#####\n#@$.#\n#####\n\n; Title: Two\n######\n#@ $.#\n######\n"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return tmp_path_factory.mktemp("maps"), tmp_path_factory.mktemp("saves")


@pytest.fixture(scope="module")
def devices(browser, folders):
    with serving(maps=folders[0], saves=folders[1], seed=1, write_maps=True) as address:
        yield Devices(browser, address)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def player(request, devices, folders):
    for name, text in MAPS.items():
        (folders[0] / f"{name}.txt").write_text(text)
    with devices.newcomer(request.param) as person:
        yield person


def won(player):
    player.go("Levels")
    return player.page.locator("#cards .won").count()


def test_the_solvers_win_is_never_the_players(player):
    player.start("a-hall")
    player.click("Hint")
    assert player.reads("news") == "Go right. This way wins in 3 actions."
    assert player.page.locator("#board .route").count() == 1
    player.press("d")
    player.click("Show me the solution")
    player.reload()
    assert player.reads("ending-title") == "That is one way"
    player.press("z d")
    assert player.reads("ending-title") == "That is one way"
    player.save_as(name := f"shown {player.touch}")
    player.click("Take it back")
    assert player.sees("player") == ["player at 1,0, health 10"]
    player.load(name)
    player.click("Leave it")
    assert player.reads("ending-title") == "That is one way"
    player.start("a-hall")
    player.click("Show me the solution")
    player.press("z")
    player.save_as(name := f"half shown {player.touch}")
    player.load(name)
    player.press("d")
    assert player.reads("ending-title") == "That is one way"
    assert player.offered() == ["Next level", "Play again"]
    assert won(player) == 0
    player.start("a-hall")
    player.press("d d d")
    assert player.reads("ending-title") == "You win!"
    player.save_as(name := f"own {player.touch}")
    player.load(name)
    assert (player.reads("ending-title"), won(player)) == ("This game is already won", 1)


def test_a_win_replaces_a_save_from_mid_game_only_after_a_yes(player, folders):
    player.start("a-hall")
    player.press("d")
    player.save_as(name := f"midway {player.touch}")
    player.press("d d")
    player.save_as()
    assert player.asked() == f'Replace the save "{name}" with a game that is won?'
    player.click("Cancel")
    assert SaveFolder(folders[1]).load(name).cell == (1, 0)


def test_a_restart_reads_the_file_again_and_a_broken_one_stops_nobody(player, folders):
    player.start("a-hall")
    (file := folders[0] / "a-hall.txt").write_text("goal: exit\nmap: .@E")
    player.click("Restart")
    assert player.sees("exit") == ["exit at 2,0"]
    file.write_text("goal: exit\nmap: E")
    player.click("Restart")
    assert player.reads("notice-text").startswith("Restarted the map as it was. a-hall.txt: ")
    player.press("d")
    player.click("Next level")
    assert player.reads("name") == "c-far"
    assert player.reads("notice-text").startswith("Skipped b-broken. b-broken.txt: line 2")
    assert player.can_see("#pad [data-move=down]")


def test_a_loaded_death_is_as_it_was(player):
    def scene():
        return player.reads("ending-text"), player.page.get_attribute("#board svg", "viewBox")

    player.start("c-far", "hard")
    player.press("d d")
    at_the_death = scene()
    assert at_the_death[0] == "The assassin kills you."
    player.save_as(name := f"dead {player.touch}")
    player.start("a-hall")
    player.load(name)
    assert (scene(), player.offered()) == (at_the_death, ["Try again"])
    assert player.can_see("#board [data-type=assassin]")


def test_a_dead_end_marks_its_cell_and_undo_goes_back_to_where_it_could_be_won(player):
    player.start("d-jam")
    player.press("d w")
    assert (player.reads("news"), player.marked("named")) == (
        "You push the boulder to 2,0.",
        [(2, 0)],
    )
    player.press("s s a w")
    assert player.sees("boulder") == []
    player.click("Hint")
    assert player.reads("ending-title") == "A dead end"
    assert "the switch at 4,1" in player.reads("ending-text")
    assert player.marked("named") == [(4, 1)]
    assert player.can_see("#board .named")
    assert player.can_see("#board [data-type=player]")
    player.click("Undo")
    assert player.reads("news") == "Went back 5 actions, to the last position that can be won."
    assert (player.sees("boulder"), player.offered()) == (["boulder at 2,1"], [])

    # A save holds no past to go back to.
    player.press("w")
    player.save_as(name := f"jammed {player.touch}")
    player.load(name)
    player.click("Hint")
    assert player.offered() == ["Try again", "Play on"]
    player.click("Try again")
    assert player.sees("boulder") == ["boulder at 2,1"]


def test_a_banner_leaves_the_player_in_sight(player):
    player.start("e-pit")
    player.press("d")
    assert player.reads("ending-title") == "You win!"
    assert player.offered() == ["Choose a level", "Play again"]
    assert player.can_see("#board [data-type=player]")
    assert player.can_see("#ending-buttons")


@pytest.mark.parametrize("player", [DESKTOP], ids=["desktop"], indirect=True)
def test_an_open_tab_keeps_its_game_from_going_idle(player):
    other = player.page.context.new_page()
    other.add_init_script("setInterval = (beat) => (window.beat = beat)")
    other.goto(player.address)
    other.wait_for_selector("#cards li")
    with other.expect_request("**/api/gamemode/*") as beat:
        other.evaluate("beat()")
    assert beat.value.headers["dungeon-tab"] == other.evaluate("JSON.parse(sessionStorage.tab)")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_collection_is_played_in_order_from_the_level_given(browser, tmp_path, device):
    (file := tmp_path / "set.xsb").write_text(f"{PAIR}\n{PAIR}")
    with serving(maps=file, saves=tmp_path, level=3) as address:
        with Devices(browser, address).newcomer(device) as player:
            assert (player.reads("name"), player.reads("news")) == ("set-3", "One push")
            player.click("Right", "Next level")
            player.reload()
            assert player.reads("name") == "set-4"
            player.go("Levels")
            names = player.page.locator("#cards b").all_text_contents()
            assert names == ["set-1", "set-2", "set-3won", "set-4"]
        player.page.context.close()
