"""The three `batch` commands agree with every reference case."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("game", "cases"),
    [
        ("boss", "cases.jsonl"),
        ("boss", "plan-cases.jsonl"),
        ("minicon", "cases.jsonl"),
        ("dungeon", "cases.jsonl"),
    ],
)
def test_every_reference_case_passes(reference, game, cases):
    command = [sys.executable, reference / "conformance.py", game, reference / game / cases]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
