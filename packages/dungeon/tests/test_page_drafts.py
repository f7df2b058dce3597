"""The editor loses no work: not to another map, another tab, a reload or a file's format."""

import json

import pytest
from pages import DESKTOP, PHONE, Devices, serving

from dungeon import format_map, load_map, parse_map

pytestmark = pytest.mark.slow

HINT = "\n".join(f"Line {number} of a hint that goes on and on." for number in range(20))
NOTED = "".join(f"; {line}\n" for line in HINT.splitlines()) + (
    "\n; By a designer.\n\nversion: 1\n; Keep it short.\ngoal: exit\n\nmap:\n  @..>\n"
    "  ; The spare row.\n  ....\n\nlegend:\n  @ = player\n  > = exit\n; The end.\n"
)
PAIR = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n"


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    return tmp_path_factory.mktemp("maps")


@pytest.fixture(scope="module")
def devices(browser, maps, tmp_path_factory):
    with serving(maps=maps, saves=tmp_path_factory.mktemp("saves"), write_maps=True) as address:
        yield Devices(browser, address)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def designer(request, devices, maps):
    (maps / "noted.txt").write_text(NOTED)
    with devices.newcomer(request.param) as person:
        person.go("Editor")
        yield person


on_a_desktop = pytest.mark.parametrize("designer", [DESKTOP], ids=["desktop"], indirect=True)


def paint(designer, kind, x, y):
    designer.click(kind)
    designer.tap(x, y)


def open_map(designer, name):
    designer.page.select_option("#open-map", name)
    designer.settle()


def drafts(designer):
    return designer.page.locator("#drafts li > :first-child").all_inner_texts()


def test_drafts_are_kept_by_name_and_one_is_replaced_only_after_a_yes(designer):
    paint(designer, "sword", 3, 3)
    open_map(designer, "noted")
    designer.reload()
    assert drafts(designer) == ["my-level"]
    paint(designer, "bomb", 1, 1)
    designer.click("Open the draft my-level")
    assert designer.sees("sword") == ["sword at 3,3"]

    designer.enter("Name", "noted")
    assert designer.asked() == "You have another draft of noted. Replace it?"
    designer.click("Cancel")
    designer.enter("Name", "cellar")
    assert drafts(designer) == ["cellar", "noted"]

    open_map(designer, "noted")
    assert designer.asked() == "You have a draft of noted that differs."
    designer.click("Open my draft")
    assert designer.sees("bomb") == ["bomb at 1,1"]
    open_map(designer, "noted")
    designer.click("Replace it")
    assert (designer.sees("bomb"), drafts(designer)) == ([], ["cellar"])
    designer.click("Undo")
    assert (designer.sees("bomb"), drafts(designer)) == (["bomb at 1,1"], ["cellar", "noted"])
    designer.click("Delete the draft cellar", "Delete")
    assert drafts(designer) == ["noted"]


def test_two_tabs_that_edit_one_draft_both_keep_their_work(designer):
    paint(designer, "sword", 3, 3)
    other = designer.new_tab()
    other.go("Editor")
    paint(other, "bomb", 4, 4)
    other.page.close()
    designer.page.wait_for_function("() => localStorage['draft:my-level'].includes('bomb')")
    paint(designer, "arrow", 5, 5)
    assert designer.reads("notice-text").endswith("this one is now my-level 2.")
    designer.click("Undo", "Redo")
    designer.reload()
    assert (designer.sees("arrow"), designer.sees("bomb")) == (["arrow at 5,5"], [])
    designer.click("Open the draft my-level")
    assert (designer.sees("arrow"), designer.sees("bomb")) == ([], ["bomb at 4,4"])


def test_a_map_keeps_its_whole_hint_and_its_comments_in_every_file(designer, maps, tmp_path):
    open_map(designer, "noted")
    paint(designer, "sword", 1, 1)
    designer.click("Save to folder", "Replace")
    expected = NOTED.replace("....", ".s..").replace("> = exit\n", "> = exit\n  s = sword\n")
    assert ((maps / "noted.txt").read_text(), drafts(designer)) == (expected, [])
    notes = load_map(designer.download("json", tmp_path)).notes
    assert (notes.hint, len(notes.comments)) == (HINT, 4)

    comments = designer.page.input_value("#draft-comments")
    designer.enter("Comments", comments.replace("spare row.", "armoury.\nMind it."))
    text = designer.download("text", tmp_path).read_text()
    assert text == expected.replace("spare row.", "armoury.\n  ; Mind it.")


@on_a_desktop
def test_text_that_is_still_being_typed_survives_a_reload_back_and_another_map(designer):
    def back_and_forth():
        designer.page.go_back()
        designer.go("Editor")

    def away_and_back():
        # As when a level that was asked for earlier arrives.
        designer.page.evaluate("import('./editor/files.js').then((it) => it.editMap('noted'))")
        designer.click("Open the draft my-level")

    for leave in (designer.reload, back_and_forth, away_and_back):
        designer.page.fill("#draft-hint", leave.__name__)
        leave()
        assert designer.page.input_value("#draft-hint") == leave.__name__
    assert drafts(designer) == ["my-level"]  # A reload is not taken for another tab.


def test_a_collections_level_is_chosen_and_a_format_says_what_it_cannot_hold(designer, tmp_path):
    (file := tmp_path / "pair.sok").write_text(PAIR)
    designer.page.set_input_files("#file", file)
    designer.settle()
    assert designer.asked() == "Which of the 2 levels?"
    designer.page.get_by_label("Level", exact=True).fill("2")
    designer.click("Open")
    saved = designer.download("xsb", tmp_path)
    assert (saved.name, saved.read_text()) == (
        "pair-2.xsb",
        format_map(parse_map(PAIR, level=2), "xsb"),
    )
    designer.enter("Find a rule", "blast")
    designer.enter("Bomb radius", "3")
    designer.click("Download")
    assert designer.asked() == "A Sokoban file has no place for the level's rules."


@on_a_desktop
def test_the_one_draft_of_the_last_release_is_taken_over(designer):
    pieces = [{"type": "player", "x": 0, "y": 0}, {"type": "exit", "x": 2, "y": 0}]
    old = {"name": "old", "hint": "Go.", "width": 3, "height": 1, "goal": "exit", "rules": {}}
    designer.page.evaluate("d => localStorage.draft = d", json.dumps({**old, "entities": pieces}))
    designer.reload()
    assert (drafts(designer), designer.reads("verdict")) == (["old"], "Can be won in 2 actions.")


def test_a_browser_with_no_room_says_so_and_asks_before_the_draft_is_left(designer):
    designer.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full') } }")
    paint(designer, "sword", 3, 3)
    assert designer.reads("notice-text").startswith("This browser cannot keep the draft")
    open_map(designer, "noted")
    assert designer.asked() == "This browser could not keep my-level. Leave it?"
    designer.click("Cancel")
    asked = []
    designer.page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    designer.reload()
    assert asked == ["beforeunload"]
