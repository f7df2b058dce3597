"""What the three commands have in common."""

import subprocess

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
