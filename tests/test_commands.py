"""What the three commands have in common."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "boss-scenarios risk Ridley --seed 3.7",
        "minicon balance --matches 10 --seed 3.7",
        "dungeon run first-steps --seed 3.7",
        "dungeon playtest first-steps --games 3.7",
    ],
)
def test_a_fraction_is_never_rounded_to_a_whole_option(line):
    run = subprocess.run(line.split(), capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (2, "")
    assert 'expected a whole number, got "3.7"' in run.stderr


@pytest.mark.parametrize("line", ["boss-scenarios list", "minicon roster", "dungeon run marsh"])
def test_a_full_disk_gives_one_message(line):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(line.split(), stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.stderr == "error: input or output failed: No space left on device\n"
    assert run.returncode == 2


def test_a_closed_output_is_refused_before_any_change(tmp_path):
    run = subprocess.run(["bash", "-c", "minicon db init >&-"], cwd=tmp_path, capture_output=True)
    assert (run.returncode, run.stderr) == (2, b"error: standard output is closed\n")
    assert list(tmp_path.iterdir()) == []
