"""The level editor, in Chromium with a mouse and with a finger."""

import attrs
import pytest
from pages import DESKTOP, IS_CLEAR, PHONE, Devices, serving

from dungeon import Rules, builtin_map, load_map, save_map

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
on_a_phone = pytest.mark.parametrize("designer", [PHONE], ids=["phone"], indirect=True)


def test_a_level_is_painted_checked_tried_downloaded_and_opened_again(designer, tmp_path):
    assert designer.reads("verdict") == "Can be won in 16 actions."
    designer.drag((4, 1), (4, 7), hold=0.5)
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
    designer.enter("Find a rule", "player health")
    designer.enter("Player health", "3")
    designer.reload()
    assert designer.sees("key") == ["key 3 at 2,1"]

    designer.click("Try it") if designer.touch else designer.press("p")
    designer.press("d d d")
    assert designer.sees("player") == ["player at 4,1, health 3"]
    designer.click("Back to editor") if designer.touch else designer.press("p")
    assert designer.sees("player") == ["player at 1,1, health 3"]

    file = designer.download("text", tmp_path)
    text = file.read_text()
    assert text.startswith("; Take the key.\n")
    assert "#@k.D" in text
    assert "order:" not in text
    assert load_map(file).rules.player_health == 3
    designer.click("Nothing")
    assert designer.sees("key") == []
    designer.page.set_input_files("#file", file)
    designer.settle()
    designer.click("Replace it")
    assert designer.download("text", tmp_path).read_text() == text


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
    designer.click("Cut them")
    designer.enter("Height", "4")
    designer.click("Cut them")
    level = load_map(designer.download("json", tmp_path))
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
        level = load_map(designer.download("json", tmp_path))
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
    designer.click("Save to folder")
    assert designer.asked() == "The folder already has switchboard.json. Replace it?"
    designer.click("Cancel")
    assert file.read_text() == before
    designer.click("Save to folder", "Replace")
    assert load_map(file).entities == builtin_map("switchboard").entities
    assert str(load_map(file).goal) == "treasure"

    designer.click("Save to folder")
    assert designer.asked() == "The folder already has switchboard.json. Replace it?"
    designer.click("Cancel")
    file.write_text(before)
    designer.reload()
    designer.click("Save to folder")
    assert designer.asked() == "switchboard.json has been changed since you opened it. Replace it?"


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


@pytest.mark.parametrize(
    ("goal", "presses"),
    [
        ("exit OR treasure", {"enemies": "exit OR treasure OR enemies"}),
        ("exit AND (treasure OR enemies)", {"exit": "treasure OR enemies", "enemies": "treasure"}),
    ],
)
def test_a_goal_keeps_its_shape_when_a_button_is_pressed(designer, goal, presses):
    designer.enter("Goal", goal)
    for _ in range(2):
        designer.push(designer.page.locator("#objectives [value=treasure]"))
    assert designer.page.input_value("#draft-goal") == goal
    for name, expected in presses.items():
        designer.push(designer.page.locator(f"#objectives [value={name}]"))
        assert designer.page.input_value("#draft-goal") == expected


def test_a_smaller_size_says_what_it_would_cut_and_asks(designer):
    designer.enter("Width", "14")
    assert not designer.asked()
    designer.enter("Height", "5")
    assert designer.asked() == "A map of 14 by 5 would cut these"
    assert designer.reads("dialog-body") == "The exit at 11,7"
    designer.click("Cancel")
    assert designer.sees("exit") == ["exit at 11,7"]
    assert designer.page.input_value("#draft-height") == "9"
    designer.tap(4, 4)
    designer.enter("Height", "8")
    assert designer.reads("dialog-body") == "14 walls"
    designer.click("Cut them")
    assert designer.page.input_value("#draft-height") == "8"


def test_rules_are_grouped_explained_and_found_and_keep_the_focus(designer, tmp_path):
    def focused():
        return designer.page.evaluate("document.activeElement.closest('label')?.firstChild.data")

    groups = designer.page.locator("#rules summary")
    assert {"Player", "Spawning", "Gear"} <= set(groups.all_text_contents())
    assert designer.page.locator("#rules li").count() == len(attrs.fields(Rules))
    designer.enter("Find a rule", "blast")
    [row] = designer.page.locator("#rules li:visible").all_inner_texts()
    assert row.endswith("How many cells a blast reaches in each direction. Default: 2.")

    designer.enter("Find a rule", "shield")
    designer.page.get_by_label("Shield damage", exact=True).fill("4")
    designer.press("Tab")
    assert focused() == "Shield defence"
    designer.page.keyboard.type("5")
    designer.push(designer.page.get_by_label("Shield durability", exact=True))
    assert focused() == "Shield durability"
    assert "Gear: 2 changed" in groups.all_text_contents()
    designer.click("Reset Shield damage")
    assert load_map(designer.download("text", tmp_path)).rules == Rules(shield_defence=5)


def test_a_cells_fields_keep_the_focus_too(designer):
    designer.page.check("#stack")
    for kind in ("key", "door"):
        designer.click(kind)
        designer.tap(3, 3)
    designer.click("Select")
    designer.tap(3, 3)
    first, second = designer.page.get_by_label("Key number").all()
    first.fill("7")
    designer.push(second)
    assert second.evaluate("field => field === document.activeElement")
    second.fill("8")
    designer.press("Tab")
    assert designer.sees("key") + designer.sees("door") == ["key 7 at 3,3", "door 8 at 3,3"]


@on_a_phone
def test_a_pinch_zooms_and_a_swipe_pans_and_neither_paints(designer):
    width, (x, y) = designer.box("#canvas")["width"], designer.point(6.5, 4.5)
    designer.gesture(*([(x - apart, y), (x + apart, y)] for apart in (30, 45, 60)))
    assert designer.box("#canvas")["width"] == pytest.approx(2 * width, rel=0.01)
    assert designer.point(6.5, 4.5) == pytest.approx((x, y), abs=12)
    x, y = designer.point(6.5, 4.5)
    designer.gesture([(x, y)], [(x - 40, y - 20)], [(x - 80, y - 40)])
    assert designer.point(6.5, 4.5) == pytest.approx((x - 80, y - 40), abs=2)
    assert designer.button("Undo").is_disabled()
    designer.click("sword")
    designer.tap(7, 4)
    designer.drag((7, 5), (8, 5), hold=0.5)
    assert designer.sees("sword") == ["sword at 7,4", "sword at 7,5", "sword at 8,5"]


def test_warnings_and_findings_are_in_sight_and_lead_to_their_cells(designer):
    designer.enter("Width", "60")
    designer.click("door")
    designer.tap(9, 4)
    assert designer.can_see("#problems button")
    designer.page.locator("#find-rule").scroll_into_view_if_needed()
    assert designer.can_see("#verdict")
    assert designer.can_see("#problems button")
    designer.push(designer.page.locator("#problems button"))
    assert designer.marked("selected") == [(9, 4)]
    assert designer.can_see(".selected")
    assert designer.box(".selected")["width"] > 24

    designer.click("Nothing", "door")
    designer.tap(5, 5)
    designer.click("Review")
    assert designer.can_see("#dialog-body pre")
    designer.click("5,5")
    assert (designer.asked(), designer.marked("selected")) == (False, [(5, 5)])
    assert designer.can_see(".selected")


def test_no_notice_covers_a_control(designer, tmp_path):
    def check():
        assert designer.can_see("#notice-text")
        notice, main = designer.box("#notice"), designer.box("#edit-view")
        assert main["y"] + main["height"] <= notice["y"] + 0.5
        designer.point(0, 0)
        for control in designer.page.locator(":is(header, #toolbar) button:visible, #review").all():
            assert control.evaluate(IS_CLEAR)

    before = designer.box("#canvas")
    designer.click("Nothing")
    assert designer.box("#canvas") == before
    designer.enter("Width", "99999999")
    check()
    (file := tmp_path / "worst.txt").write_text("map:\n@\n" + "..\n" * 40)
    designer.page.set_input_files("#file", file)
    designer.settle()
    assert designer.reads("notice-text").startswith("worst.txt: 40 faults")
    check()
