"""The level editor, in Chromium with a mouse and with a finger."""

import pytest
from pages import DESKTOP, PHONE, Devices, serving

from dungeon import builtin_map, load_map, save_map

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    save_map(builtin_map("switchboard"), folder / "switchboard.json")
    return folder


@pytest.fixture(scope="module")
def devices(browser, maps, tmp_path_factory):
    with serving(maps=maps, saves=tmp_path_factory.mktemp("saves"), write_maps=True) as address:
        yield Devices(browser, address)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def designer(request, devices):
    with devices.newcomer(request.param) as person:
        person.go("Editor")
        yield person


on_a_desktop = pytest.mark.parametrize("designer", [DESKTOP], ids=["desktop"], indirect=True)


def download(designer, format, folder):
    designer.page.select_option("#format", format)
    with designer.page.expect_download() as started:
        designer.click("Download")
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def test_a_level_is_painted_checked_tried_downloaded_and_opened_again(designer, tmp_path):
    assert designer.reads("verdict") == "Can be won in 16 actions."
    designer.drag((4, 1), (4, 7))
    assert designer.reads("verdict").startswith("Cannot be won")
    designer.click("door")
    designer.enter("Key number", "3")
    designer.tap(4, 1)
    assert designer.sees("door") == ["door 3 at 4,1"]
    assert designer.reads("problems").startswith("4,1: ")
    assert designer.page.get_attribute("#canvas .flag", "x") == str(4 * 32 + 1)
    designer.click("key")
    designer.tap(2, 1)
    assert (designer.reads("problems"), designer.page.locator(".route").count()) == ("", 1)

    designer.click("Undo")
    assert designer.sees("key") == []
    designer.click("Redo")
    designer.enter("Hint", "Take the key.")
    designer.page.select_option("#add-rule", "player_health")
    designer.enter("player health", "3")
    designer.reload()
    assert designer.sees("key") == ["key 3 at 2,1"]

    designer.click("Try it") if designer.touch else designer.press("p")
    designer.press("d d d")
    assert designer.sees("player") == ["player at 4,1, health 3"]
    designer.click("Back to editor") if designer.touch else designer.press("p")
    assert designer.sees("player") == ["player at 1,1, health 3"]

    file = download(designer, "text", tmp_path)
    text = file.read_text()
    assert text.startswith("; Take the key.\n")
    assert "#@k.D" in text
    assert "order:" not in text
    assert load_map(file).rules.player_health == 3
    designer.click("Nothing")
    assert designer.sees("key") == []
    designer.page.set_input_files("#file", file)
    designer.settle()
    assert download(designer, "text", tmp_path).read_text() == text


@on_a_desktop
def test_details_layers_the_goal_and_the_size_can_be_changed(designer, tmp_path):
    designer.click("switch", "Fill")
    designer.drag((2, 2), (3, 3))
    designer.click("boulder", "Paint")
    designer.tap(2, 2)
    designer.click("portal")
    designer.enter("Colour", "teal")
    designer.tap(5, 1)
    designer.click("Erase")
    designer.drag((1, 1), (3, 3))
    designer.click("Undo", "Select")
    designer.tap(3, 3)
    designer.page.get_by_label("Logic").select_option("xor")
    designer.click("boulders")
    assert designer.page.input_value("#draft-goal") == "exit AND boulders"
    designer.enter("Goal", "exit OR")
    assert designer.reads("verdict").startswith("Goal: expected goals joined by AND or OR")
    designer.enter("Goal", "exit OR boulders")
    designer.enter("Width", "6")
    designer.enter("Height", "4")
    level = load_map(download(designer, "json", tmp_path))
    assert (level.width, level.height) == (6, 4)
    assert level.to_json()["goal-condition"]["goal"] == "OR"
    assert [[*each.to_json().values()] for each in level.entities if each.type != "wall"] == [
        [1, 1, "player"],
        [5, 1, "portal", "teal"],
        [2, 2, "switch"],
        [2, 2, "boulder"],
        [3, 2, "switch"],
        [2, 3, "switch"],
        [3, 3, "switch", "xor"],
    ]


@on_a_desktop
def test_the_walls_of_a_plain_room_follow_its_size_and_other_walls_stay(designer, tmp_path):
    def walls():
        level = load_map(download(designer, "json", tmp_path))
        return {each.cell for each in level.entities if each.type == "wall"}

    designer.enter("Width", "16")
    frame = {(x, y) for x in range(16) for y in range(9) if x in (0, 15) or y in (0, 8)}
    assert walls() == frame
    designer.tap(4, 4)
    designer.enter("Width", "18")
    assert walls() == {*frame, (4, 4)}


@on_a_desktop
def test_a_map_of_the_folder_is_replaced_only_after_a_yes(designer, maps):
    before = (file := maps / "switchboard.json").read_text()
    designer.go("Levels")
    designer.button("Edit switchboard").click()
    designer.page.wait_for_selector("#canvas [data-type=switch_door]")
    designer.enter("Goal", "treasure")
    designer.page.select_option("#format", "json")
    designer.click("Save to folder")
    assert designer.asked() == "The folder already has switchboard.json. Replace it?"
    designer.click("Cancel")
    assert file.read_text() == before
    designer.click("Save to folder", "Replace")
    assert load_map(file).entities == builtin_map("switchboard").entities
    assert str(load_map(file).goal) == "treasure"


@on_a_desktop
def test_a_generated_level_is_opened_and_a_level_is_reviewed(designer):
    designer.page.select_option("#open-generated", "easy")
    designer.settle()
    assert designer.page.input_value("#draft-hint").startswith("An easy level that needs")
    assert designer.reads("verdict").startswith("Can be won")
    designer.click("Undo", "Review")
    assert designer.asked() == "Review of my-level"
    assert "16 actions" in designer.reads("dialog-body")
    assert designer.page.locator("#dialog-body > svg").count() == 1
