"""Sokoban collections, and solutions in LURD."""

import json

import pytest

from dungeon import (
    BadFileError,
    Game,
    IllegalArgumentError,
    Session,
    builtin_map,
    format_lurd,
    format_map,
    load_map,
    load_maps,
    parse_actions,
    parse_map,
)

BOARD = "#####\n#@$.#\n#####"
COLLECTION = f"""\
Three small levels
##########

; 1
{BOARD}

; 2
  ####
###  #
#+$ *#
#    #
######

; 3
######
#.$-@#
######
"""


@pytest.fixture
def collection(tmp_path):
    (tmp_path / "set.xsb").write_text(COLLECTION)
    return tmp_path / "set.xsb"


def cells(level, kind):
    return [each.cell for each in level.entities if each.type == kind]


def test_a_board_is_read_with_its_stacks_and_ragged_rows(collection):
    level = load_map(collection, level=2)
    assert (level.name, level.width, level.height, level.warnings) == ("set-2", 6, 5, ())
    assert cells(level, "player") == [(1, 2)]
    assert cells(level, "switch") == [(1, 2), (4, 2)]
    assert cells(level, "boulder") == [(2, 2), (4, 2)]
    assert Game(level).goals == ":boulders"


@pytest.mark.parametrize("mode", ["standard", "hard"])
def test_nothing_spawns(mode):
    game = Game(parse_map(BOARD), mode, seed=1)
    assert game.play(["wait"] * 120) == ()


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{BOARD}\n".replace("\n", "\r\n"),
        f"#1\n{BOARD}\n-----\n",
        f"### Level one ###\n{BOARD}\n* * *",
        f"::::::::\n\nFirst\n{BOARD}\nAuthor: A. N. Other\n\nSolution\nR\n",
        "#####  \n#@$.# ; easy\n#####\t\n",
    ],
)
def test_what_surrounds_a_board_changes_nothing(text):
    assert parse_map(text, level=1) == parse_map(BOARD)
    with pytest.raises(BadFileError, match="no level 2: the only level is 1"):
        parse_map(text, level=2)


def test_a_title_belongs_to_its_board_whether_above_or_below():
    above = f"Title: A\n{BOARD}\nTitle: B\n{BOARD}\n"
    below = f"{BOARD}\nTitle: A\n\n{BOARD}\nTitle: B\n"
    for text in (above, below):
        assert [parse_map(text, level=n).notes.hint for n in (1, 2)] == ["A", "B"]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("# $.#", "level 2, line 5: the board has no player"),
        ("#@$+#", "level 2, line 6, column 4: a second player"),
        ("#@ .#", "level 2, line 5: the board has fewer boulders than switches, 0 for 1"),
        ("#@$ #", "level 2, line 5: the board has no switch"),
        ("#@S.#", 'level 2, line 6, column 3: "S" is no Sokoban symbol'),
        ("#@$.3", 'level 2, line 6, column 5: "3" is no Sokoban symbol'),
        ("#@\t$.#", "level 2, line 6, column 3"),
    ],
)
def test_a_bad_board_is_refused_with_its_level_and_line_and_spoils_no_other(
    cli, tmp_path, row, fault
):
    file = tmp_path / "bad.sok"
    file.write_text(f"{BOARD}\n\n#####\n{row}\n#####\n\n######\n#.$ @#\n######")
    with pytest.raises(BadFileError, match=f"bad.sok: {fault}"):
        load_map(file, level=2)
    assert cells(load_map(file, level=3), "player") == [(4, 1)]
    status, out, _ = cli("check", file)
    assert (status, fault in out) == (1, True)
    assert cli("check", file, "--level", 3).status == 0


def test_a_doubtful_board_has_a_warning():
    assert list(map(str, parse_map("######\n#@$$.\n######").warnings)) == [
        "level 1, line 1: the board has more boulders than switches",
        "level 1, line 2, column 6: the walls leave the board open here",
    ]


def test_levels_are_offered_by_name_and_in_order(collection, tmp_path):
    assert list(load_maps(collection)) == ["set-1", "set-2", "set-3"]
    (tmp_path / "set-2.txt").write_text("map: @E")
    assert [(name, m.width) for name, m in load_maps(tmp_path).items()] == [
        ("set-1", 5),
        ("set-3", 6),
        ("set-2", 2),
    ]
    assert Session(maps=collection, saves=tmp_path).new_game("set-3").width == 6


def test_with_no_level_chosen_the_first_says_that_there_are_more(collection):
    assert "first of 3 levels" in str(load_map(collection).warnings[0])


def test_lurd_is_written_and_read():
    game = Game(parse_map(COLLECTION, level=3))
    assert format_lurd(game, parse_actions("up,left,left")) == "lL"
    assert parse_actions("lL u\nr,wait") == parse_actions("left,left,up,right,wait")
    with pytest.raises(IllegalArgumentError, match="no letter for the action wait"):
        format_lurd(game, parse_actions("wait"))


def test_solve_prints_lurd_and_run_takes_it(cli, collection):
    assert cli("solve", collection, "--level", 3).out.endswith(" 1 of them pushes: lL\n")
    assert json.loads(cli("solve", collection, "--level", 1, "--json").out)["lurd"] == "R"
    assert "You win." in cli("run", collection, "--level", 3, "--actions", "lL").out


@pytest.mark.parametrize("command", ["run", "solve", "render", "play", "convert"])
@pytest.mark.parametrize("number", [0, 4])
def test_a_level_that_is_not_there_is_refused(cli, collection, command, number):
    status, _, err = cli(command, collection, "--level", number)
    assert (status, f"no level {number}: the levels are 1 to 3" in err) == (2, True)


def test_a_collection_is_converted_into_a_folder_that_keeps_edits(cli, collection, tmp_path):
    folder = tmp_path / "out"
    assert cli("convert", collection, folder).status == 0
    assert dict(load_maps(folder)) == dict(load_maps(collection))
    assert "; Three small levels" in (folder / "set-1.txt").read_text()
    (folder / "set-1.txt").unlink()
    (folder / "set-3.txt").write_text("edited")
    status, _, err = cli("convert", collection, folder)
    assert (status, "--force" in err) == (2, True)
    assert (folder / "set-3.txt").read_text() == "edited"
    assert not (folder / "set-1.txt").exists()
    assert cli("convert", collection, folder, "--force").status == 0
    assert dict(load_maps(folder)) == dict(load_maps(collection))


def test_one_level_never_stands_in_for_its_collection(cli, collection, tmp_path):
    assert "holds 3 levels" in cli("convert", collection, tmp_path / "one.txt").err
    assert "the command reads it" in cli("convert", collection, collection, "--level", 2).err
    assert collection.read_text() == COLLECTION


def test_a_map_that_fits_is_written_as_xsb(cli, collection, tmp_path):
    printed = cli("convert", collection, "--level", 2, "--to", "xsb")
    assert printed[1:] == ("; 2\n\n  ####\n###  #\n#+$ *#\n#    #\n######\n", "")
    (tmp_path / "open.txt").write_text("; Go right.\ngoal: boulders\nmap: @BS")
    status, _, err = cli("convert", tmp_path / "open.txt", tmp_path / "open.sok")
    assert (status, "not kept: its rules" in err) == (0, True)
    assert (tmp_path / "open.sok").read_text() == f"; Title: Go right.\n\n{BOARD}\n"


@pytest.mark.parametrize(
    ("level", "why"),
    [
        (builtin_map("quarry"), "no symbol for the exit at 6,6"),
        (parse_map("map: @BS"), 'its only goal is "boulders"'),
        (parse_map("goal: boulders\nmap: @BS\nlegend: S = switch logic=or"), "no logic"),
        (parse_map("goal: boulders\nmap: @BSS"), "fewer boulders"),
    ],
)
def test_a_map_that_does_not_fit_xsb_is_refused(level, why):
    with pytest.raises(IllegalArgumentError, match=why):
        format_map(level, "xsb")


@pytest.mark.parametrize(("name", "count"), [("microban", 155), ("boxoban-medium", 200)])
def test_the_public_collections_load_and_are_written_back(reference, name, count):
    maps = load_maps(reference / "dungeon" / "sokoban" / f"{name}.xsb")
    assert len(maps) == count
    for level in list(maps.values())[::5]:
        assert level.warnings == ()
        assert parse_map(format_map(level, "xsb")) == level
