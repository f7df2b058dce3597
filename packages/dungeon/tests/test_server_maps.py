"""The maps that the server offers, and those that its editor reads and writes."""

import json

import pytest
from pages import Refused, Tab
from starlette.testclient import TestClient

from dungeon import IllegalArgumentError, builtin_map, builtin_maps, load_map, parse_map
from dungeon.server import create_app

BOARD = "#####\n#@$.#\n#####\n\n"


@pytest.fixture
def maps(tmp_path_factory):
    file = tmp_path_factory.mktemp("maps") / "hall.txt"
    file.write_text("goal: exit\nmap: @..E")
    return file.parent


@pytest.fixture
def serve(tmp_path, maps):
    return lambda maps=maps, **more: TestClient(create_app(maps=maps, saves=tmp_path, **more))


@pytest.fixture
def tab(serve):
    return Tab(serve(maps=None))


def test_a_map_that_changes_on_disk_is_read_again(serve, maps):
    tab = Tab(serve())
    tab.post("play/new", name="hall")
    assert tab.get("levels")["levels"][0]["size"] == [4, 1]
    (maps / "hall.txt").write_text("; Two\n; lines.\nmap: .@")
    assert tab.post("play/new", name="hall")["cell"] == [1, 0]
    assert tab.get("levels")["levels"][0]["hint"] == "Two\nlines."


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_map_comes_back_from_the_editor_unchanged(tab, format):
    for name in builtin_maps():
        draft = tab.get("editor/map", name=name)["draft"]
        assert parse_map(tab.post("editor/download", draft, format=format)["text"]) == builtin_map(
            name
        )


@pytest.mark.slow
def test_every_real_map_comes_back_from_the_editor_unchanged(tab, reference):
    folder = reference / "dungeon" / "maps"
    for row in json.loads((folder / "index.json").read_text()):
        file = folder / row["path"]
        if row["expect"] == "loads":
            draft = tab.draft(file.read_bytes(), file.name)
            assert parse_map(tab.post("editor/download", draft, format="text")["text"]) == load_map(
                file
            )
        else:
            with pytest.raises(Refused, match=rf"^{file.stem}"):
                tab.draft(file.read_bytes(), file.name)


def test_an_upload_may_be_saved_as_windows_does(tab):
    text = "; Caf\u00e9.\ngoal: exit\nmap:\n  @E\n"
    assert tab.draft(text.replace("\n", "\r\n").encode("utf-16")) == tab.draft(text)


def test_maps_are_written_only_with_the_flag_and_only_inside_the_folder(serve, maps, tmp_path):
    tab = Tab(serve())
    draft = tab.draft("map: @.")
    with pytest.raises(Refused, match="--write-maps"):
        tab.post("editor/write", draft, format="text")
    with pytest.raises(IllegalArgumentError, match="needs a folder"):
        serve(maps=None, write_maps=True)

    tab = Tab(serve(write_maps=True))
    (outside := tmp_path / "outside.txt").write_text("mine")
    (maps / "link.txt").symlink_to(outside)
    for name in ("../outside", str(tmp_path / "outside"), "link", ".hidden", "", "a<b", "a\0"):
        with pytest.raises(Refused, match=r"cannot name a file|not a plain file"):
            tab.post("editor/write", {**draft, "name": name}, format="text", replace="true")
    with pytest.raises(Refused, match="would hide the other"):
        tab.post("editor/write", {**draft, "name": "hall"}, format="json", replace="true")
    assert tab.post("editor/write", {**draft, "name": "hall"}, format="text")["question"]
    assert tab.post("editor/write", draft, format="text")["question"] is None
    assert (outside.read_text(), load_map(maps / "hall.txt").width) == ("mine", 4)
    assert sorted(path.name for path in maps.iterdir()) == ["hall.txt", "level.txt", "link.txt"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 10**6}, "past the limit"),
        ({"entities": []}, "exactly one player"),
        ({"entities": [{"type": "axe", "x": 0, "y": 0}]}, "unknown entity type"),
        ({"goal": "exit AND"}, "Goal: expected goals"),
        ({"rules": {"assassin_chance": 2}}, "at most 1"),
    ],
)
def test_a_draft_that_is_no_map_is_refused_with_the_cause(tab, change, cause):
    with pytest.raises(Refused, match=cause):
        tab.post("editor/download", {**tab.draft("map: @."), **change}, format="text")


@pytest.mark.parametrize(
    ("goal", "toggle", "expected"),
    [
        ("", "exit", "exit"),
        ("exit", "exit", ""),
        ("exit", "treasure", "exit AND treasure"),
        (
            "exit OR (treasure AND enemies)",
            "boulders",
            "exit OR (treasure AND enemies) OR boulders",
        ),
        ("exit OR (treasure AND enemies)", "enemies", "exit OR treasure"),
        ("(exit AND treasure) OR (exit AND enemies)", "exit", "treasure OR enemies"),
    ],
)
def test_an_objective_comes_and_goes_without_changing_the_goals_shape(tab, goal, toggle, expected):
    assert tab.get("editor/goal", goal=goal, toggle=toggle) == expected


def test_a_collection_in_a_folder_may_be_named_as_text(serve, maps):
    (maps / "000.txt").write_text(f"; 0\n{BOARD}; 1\n{BOARD}")
    (maps / "one.txt").write_text(BOARD)
    assert Tab(serve()).get("dungeons") == ["000-1", "000-2", "hall", "one"]


def test_a_collection_is_offered_in_order_alone_or_in_a_folder(serve, maps):
    (file := maps / "set.xsb").write_text(BOARD * 8 + BOARD.replace("@", " ") + BOARD)
    names = [f"set-{number:02}" for number in range(1, 11)]
    assert Tab(serve()).get("dungeons") == ["hall", *names]
    tab = Tab(serve(maps=file, level=8))
    assert tab.get("levels/choices")["firstLevel"] == "set-08"
    tab.post("play/new", name="set-08")
    assert tab.post("play/act", action="right")["following"] == {"path": "next"}
    state = tab.post("play/next")
    [fault] = state["faults"]
    assert (state["name"], "set.xsb: level 9, line 33" in fault) == ("set-10", True)
    assert tab.post("play/act", action="right")["following"] is None

    file.write_text(BOARD * 9 + "######\n#@ $.#\n######")
    assert tab.post("play/restart")["size"] == [6, 3]
    with pytest.raises(IllegalArgumentError, match="the levels are 1 to 10"):
        serve(maps=file, level=11)
    file.write_text("")
    assert tab.post("play/restart")["size"] == [6, 3]
    assert tab.get("levels")["leftOut"][0].startswith("These are the levels as they were. set.xsb")


def test_the_next_level_is_found_when_files_have_gone_or_broken(serve, maps):
    (maps / "last.txt").write_text("no map")
    tab = Tab(serve())
    tab.post("play/new", name="hall")
    (maps / "hall.txt").unlink()
    assert tab.post("play/restart")["name"] == "hall"
    reply = tab.post("play/next")
    assert (reply["view"], reply["faults"][0][:22]) == ("levels", "Skipped last. last.txt")


@pytest.mark.parametrize(("file", "format"), [("set.xsb", "xsb"), ("set.txt", "text")])
def test_one_level_never_replaces_a_collection(serve, maps, file, format):
    (maps / file).write_text(BOARD * 2)
    tab = Tab(serve(write_maps=True))
    draft = tab.draft(BOARD, "set.xsb")
    with pytest.raises(Refused, match="is a collection of 2 levels"):
        tab.post("editor/write", draft, format=format, replace="true")


def test_what_a_file_holds_and_a_draft_cannot_is_named_before_it_is_lost(serve, maps):
    content = {"mode": "hard", "entities": [{"type": "player", "x": 0, "y": 0}], "by": "me"}
    (maps / "old.json").write_text(json.dumps(content))
    tab = Tab(serve(write_maps=True))
    opened = tab.get("editor/map", name="old")
    assert opened["warnings"] == [
        'by: the key "by" is ignored',
        'The draft does not keep the key "mode".',
    ]
    question = tab.post("editor/write", opened["draft"], format="json")["question"]
    assert question.splitlines() == [
        "The folder already has old.json. Replace it?",
        'That drops the key "mode".',
        'It is written as it was read, with this warning: by: the key "by" is ignored.',
    ]
