import os
import subprocess
import sys

import pytest

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_file(link, "né")
    assert target.read_bytes() == "né".encode()
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [link, target]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    target = tmp_path / "save"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(GameRulesError, match="save: cannot write: No space left"):
        write_file(target, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", [".", "missing/file", "a\0b"])
def test_a_path_that_cannot_be_a_file_is_our_error(tmp_path, name):
    with pytest.raises(GameRulesError, match="cannot write"):
        write_file(tmp_path / name, "text")


def test_a_read_only_file_is_never_replaced(tmp_path):
    target = tmp_path / "kept"
    target.write_text("old")
    target.chmod(0o444)
    with pytest.raises(GameRulesError, match="kept: cannot write: it is read-only"):
        write_file(target, "new")
    assert target.read_text() == "old"


def test_a_later_write_clears_the_draft_of_a_killed_one(tmp_path):
    (tmp_path / ".mine.tmp").write_text("someone else's")
    dying = f"import os, {write_file.__module__} as a; os.fsync = os._exit; a.write_file('x', 'a')"
    subprocess.run([sys.executable, "-c", dying], cwd=tmp_path)
    assert len(list(tmp_path.glob(".*.tmp"))) == 2
    write_file(tmp_path / "x", "b")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mine.tmp", "x"]


def test_a_draft_that_is_still_being_written_is_left_alone(tmp_path, monkeypatch):
    def write_another(_):
        monkeypatch.undo()
        write_file(tmp_path / "second", "b")

    monkeypatch.setattr(os, "fsync", write_another)
    write_file(tmp_path / "first", "a")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "first": "a",
        "second": "b",
    }
