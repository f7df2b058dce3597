"""The three `batch` commands agree with every reference case."""

import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("game", "cases"),
    [
        ("boss", "cases.jsonl"),
        ("boss", "plan-cases.jsonl"),
        ("minicon", "cases.jsonl"),
        ("minicon", "own-game-cases.jsonl"),
        ("dungeon", "cases.jsonl"),
    ],
)
def test_every_reference_case_passes(reference, game, cases):
    command = [sys.executable, reference / "conformance.py", game, reference / game / cases]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.slow
def test_every_reach_case_holds(reference):
    lines = (reference / "boss" / "reach-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    requests = (json.dumps({"loadout": case["loadout"], "reach": {}}) for case in cases)
    command = ["boss-scenarios", "batch", "--data", reference / "boss" / "whole-game"]
    run = subprocess.run(command, input="\n".join(requests), capture_output=True, text=True)
    assert cases
    for case, answer in zip(cases, run.stdout.splitlines(), strict=True):
        items = json.loads(answer)["items"]
        assert [node for node in case["reaches"] if node not in items] == [], case["id"]
        assert [node for node in case["never"] if node in items] == [], case["id"]
