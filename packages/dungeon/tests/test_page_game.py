"""Playing on our page, in Chromium at the sizes of a desktop and of a phone."""

import pytest
from pages import DESKTOP, PHONE, Devices, Person, serving

from dungeon import SaveFolder

MAPS = {
    "hall": "@s..E",
    "workshop": "@%..X#E\nlegend:\n  % = wood, wood, wood, wood, treasure, treasure, bomb, bomb",
    "bribe": "@$...#M#E\n  ....M####",
    "clock": "@%...E\nlegend:\n  % = time_turner, bomb",
    "doom": "@.A#E",
    "keys": "@k1D.E\nlegend:\n  k = key key=1\n  1 = key key=2\n  D = door key=2",
    "long": "@P" + "." * 200 + "P.E",
    "pantry": "@%....E\nlegend:\n  % = bomb, health_potion, invincibility_potion, "
    "invisibility_potion, time_turner, wood, arrow, arrow, arrow, sword, treasure",
}

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    maps, saves = tmp_path_factory.mktemp("maps"), tmp_path_factory.mktemp("saves")
    for name, rows in MAPS.items():
        (maps / f"{name}.txt").write_text(f"; About {name}.\ngoal: exit\nmap:\n  {rows}\n")
    return maps, saves


@pytest.fixture(scope="module")
def devices(browser, folders):
    with serving(maps=folders[0], saves=folders[1], seed=1) as address:
        yield Devices(browser, address)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def player(request, devices):
    with devices.newcomer(request.param) as person:
        yield person


on_a_desktop = pytest.mark.parametrize("player", [DESKTOP], ids=["desktop"], indirect=True)
on_a_phone = pytest.mark.parametrize("player", [PHONE], ids=["phone"], indirect=True)


@on_a_desktop
def test_a_level_is_chosen_from_its_picture_won_and_followed_by_the_next(player):
    card = player.button("hall")
    assert "About hall." in card.inner_text()
    assert card.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    player.start("hall")
    player.press("ArrowRight d d")
    player.click("Right")
    assert player.reads("ending-title") == "You win!"
    assert player.offered() == ["Next level", "Play again"]
    player.click("Next level")
    assert (player.reads("name"), player.reads("news")) == ("keys", "About keys.")


@slow
def test_no_save_and_no_play_is_lost_without_a_question(player, folders):
    saves, a, b = SaveFolder(folders[1]), f"<b>A {player.touch}", f"B {player.touch}"
    player.start("doom", "hard")
    player.save_as(b)
    player.start("hall")
    player.press("d")
    player.save_as(a)
    assert player.reads("notice-text") == f"Saved as {a}"

    # The name follows the game.
    player.load(b)
    player.click("Save")
    assert player.page.get_by_label("Name of the save").input_value() == b
    player.click("Cancel")
    player.save_as(a)
    assert player.asked().startswith("Another game is saved as")
    player.click("Cancel")
    player.press("d")
    player.save_as()
    assert player.asked().endswith("with a game that is lost?")
    player.click("Cancel")
    assert (saves.load(a).map.name, saves.load(b).status) == ("hall", "playing")

    player.load(a)
    player.press("d")
    player.go("Levels")
    for way_out in ("keys", "Maze", "Easy", "Load"):
        player.click(way_out)
        assert player.asked() == "Leave this game?"
        player.click("Cancel")
    player.go("Play")
    player.save_as()
    assert (player.asked(), saves.load(a).cell) == (False, (2, 0))


@slow
@on_a_desktop
def test_each_tab_keeps_its_own_game_and_its_lists(player, folders):
    player.start("hall", "hard")
    player.press("d")
    second = player.new_tab()
    second.start("keys")
    player.save_as(name := f"tab {player.touch}")
    assert SaveFolder(folders[1]).load(name).map.name == "hall"

    # A window that a tab opens gets a copy of its storage, as a duplicated tab does.
    with player.page.context.expect_page() as opened:
        player.page.evaluate("void open(location.href)")
    twin = Person(opened.value, player.address, touch=player.touch)
    twin.settle()
    twin.press("d")
    player.reload()
    assert twin.sees("player") == ["player at 2,0, health 8"]
    assert player.sees("player") == ["player at 1,0, health 8"]

    player.click("Restart")
    assert (player.reads("name"), player.reads("health")) == ("hall", "8 / 8")
    player.go("Levels")
    assert player.page.input_value("#mode") == "hard"
    assert player.page.inner_text("#cards [aria-current] b") == "hall"

    second.page.goto("about:blank")
    assert player.new_tab().reads("name") == "keys"


@slow
def test_a_double_click_acts_once_and_a_readied_bomb_survives_a_rewind(player):
    def twice(name):
        box = player.button(name).bounding_box()
        where = box["x"] + 20, box["y"] + 20
        player.page.mouse.click(*where)
        # The second click is slow enough to land on whatever button has moved there.
        player.settle()
        player.page.mouse.down(click_count=2)
        player.page.mouse.up(click_count=2)
        player.settle()

    player.start("workshop")
    player.press("d")
    twice("Build shield")
    assert player.button("2 \u00d7 wood").count() == 1
    twice("Use bomb")
    assert player.sees("bomb") == ["bomb at 1,0"]

    player.start("clock")
    player.press("d d")
    player.click("Use bomb on the next step")
    player.page.fill("#ticks", "1")
    player.click("Rewind")
    player.press("d")
    assert player.sees("player") == ["player at 3,0, health 10"]
    assert player.sees("bomb") == ["bomb at 3,0"]


@slow
def test_a_death_names_its_killer_after_a_reload_and_can_be_undone(player):
    player.start("doom", "hard")
    player.press("d")
    player.reload()
    assert player.reads("ending-text") == "The assassin kills you."
    assert player.offered() == ["Undo", "Try again"]
    player.click("Undo")
    assert (player.sees("player"), player.offered()) == (["player at 0,0, health 8"], [])
    player.press("d")
    player.click("Try again")
    assert player.reads("details").startswith("Tick 0, hard")


@slow
def test_the_game_explains_itself(player):
    player.start("bribe")
    player.tap(6, 0, within=0.08)
    assert player.reads("news").startswith("The mercenary is out of range. ")
    assert "treasure" in player.reads("news")
    player.tap(1, 0)
    assert player.reads("news").startswith("Treasure. ")
    assert "Mercenary" in player.reads("legend")
    assert "3 arrows" in player.page.text_content("#recipes")
    player.press("d d")
    [near] = [title for title in player.sees("mercenary") if "6,0" not in title]
    player.tap(*map(int, near.split()[2].strip(",").split(",")), within=0.08)
    assert player.reads("news") == "You bribe the mercenary with treasure."
    [ally] = [title for title in player.sees("mercenary") if "allied" in title]
    player.tap(*map(int, ally.split()[3].strip(",").split(",")))
    assert "Allied mercenary. It follows you, and fights for you" in player.reads("news")
    assert "hunts" not in player.reads("news")
    assert "Ally. It follows you" in player.reads("legend")
    player.start("keys")
    player.press("d d")
    assert "one key at a time" in player.reads("news")


@slow
@on_a_phone
@pytest.mark.parametrize("width", [360, 390])
def test_a_phone_shows_the_board_the_pad_and_the_items_at_once(player, width):
    player.page.set_viewport_size({"width": width, "height": 667})
    player.start("pantry")
    pad = player.box("#pad")
    player.drag((3, 0), (5, 0))
    assert player.page.locator(".usable").count() == 4
    controls = player.page.locator(":is(#pad, #usables, #deeds, #rewind, header) button:visible")
    for box in controls.evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())"):
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= width
        assert box["y"] + box["height"] <= 667
    assert player.box("#board")["height"] > 300
    player.click("Use invisibility potion")
    assert player.reads("effects") == "invisible for 9"
    assert player.box("#pad") == pad
    view = player.page.locator("#play-view")
    assert view.evaluate("view => [view.scrollTop, view.scrollWidth]") == [0, width]


@slow
@on_a_phone
def test_a_large_map_shows_that_it_goes_on_and_the_whole_map_marks_the_player(player):
    def edges():
        return player.page.locator(".beyond").evaluate_all("all => all.map(e => e.classList[1])")

    player.start("long")
    assert (player.sees("exit"), edges()) == ([], ["right"])
    player.press("d")
    assert (player.sees("exit"), edges()) == (["exit at 204,0"], ["left"])
    player.click("Map")
    assert edges() == []
    assert player.box(".you")["width"] > 20


@slow
@on_a_desktop
def test_a_generated_level_is_one_click_away(player):
    player.click("Easy")
    assert player.reads("level-hint").startswith("An easy level that needs")
    player.click("Hint")
    assert "This way wins in" in player.reads("news")


@slow
@on_a_phone
def test_maps_edited_outside_appear_with_their_warnings_and_faults(player, folders):
    maps = folders[0]
    (maps / "twin.txt").write_text("map: @E")
    (maps / "twin.json").write_text('{"entities": [{"type": "player", "x": -1, "y": 0}]}')
    (maps / "a&b.txt").write_text("map: @E")
    (maps / "worst").write_text("map:\n@\n" + "..\n" * 40)
    (maps / "worst").rename(maps / "worst.txt")  # The list must not catch it half written.
    player.page.wait_for_selector("[aria-label=worst]")
    assert "twin.txt is not listed, because it hides behind twin.json" in player.reads("left-out")
    assert '"a&b" is not listed' in player.reads("left-out")
    player.page.locator("#cards li:has([aria-label=twin]) .warning").click()
    assert "-1 is below 0" in player.reads("notice-text")
    player.click("worst")
    assert player.reads("notice-text").startswith("worst.txt: 40 faults")
    box = player.box("#notice")
    assert 0 <= box["y"] < box["y"] + box["height"] <= 844
    assert player.page.locator("#notice-text").evaluate("p => p.scrollHeight > p.clientHeight")
    player.click("Close")
    assert player.reads("notice-text") == ""
