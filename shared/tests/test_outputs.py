import os

import pytest

from gamerules import GameRulesError
from gamerules.plumbing.outputs import CHART, JSON, SVG, check_outputs, write_unnamed


@pytest.mark.parametrize(
    ("outputs", "reason"),
    [
        (["missing/out.json"], "its folder does not exist"),
        (["."], "it is a folder"),
        (["input.json"], "the command reads it"),
        (["link.json"], "the command reads it"),
        (["out.json", "./out.json"], "another output goes there too"),
        (["game.db"], "JSON goes in a .json file"),
        (["out.json.csv"], "JSON goes in a .json file"),
        (["json"], "JSON goes in a .json file"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(tmp_path, monkeypatch, outputs, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "input.json").write_text("old")
    (tmp_path / "link.json").symlink_to("input.json")
    with pytest.raises(GameRulesError, match=f"cannot write: {reason}"):
        check_outputs((None, SVG), *((path, JSON) for path in outputs), inputs=["input.json", None])
    check_outputs(("out.JSON", JSON), ("out.svg", SVG), (os.devnull, SVG), (os.devnull, JSON))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["input.json", "link.json"]


def test_a_chart_needs_a_suffix_even_on_a_device():
    with pytest.raises(GameRulesError, match=r"a chart goes in a \.png, \.svg or \.pdf file"):
        check_outputs((os.devnull, CHART))


def test_a_file_that_the_user_did_not_name_is_replaced_only_by_force(tmp_path):
    level = tmp_path / "level.txt"
    write_unnamed(level, "made", force=False)
    write_unnamed(level, "made", force=False)
    level.write_text("edited")
    with pytest.raises(GameRulesError, match="give --force"):
        write_unnamed(level, "made", force=False)
    assert level.read_text() == "edited"
    write_unnamed(level, "made", force=True)
    assert level.read_text() == "made"
