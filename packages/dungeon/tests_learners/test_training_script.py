"""The manual's walk-through, and the script behind its table."""

import re
import shutil
import subprocess
from pathlib import Path

import gymnasium
import pytest
from sb3_contrib import MaskablePPO

ROOT = Path(__file__).parents[3]


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


def run(command, folder):
    return subprocess.check_output(command, shell=True, cwd=folder, text=True)


def test_the_manuals_walk_through_ends_with_an_agent_and_its_curve(checkout, monkeypatch):
    page = (ROOT / "docs" / "dungeon-environment.md").read_text(encoding="utf-8")
    [command] = re.findall(r"^python examples/learning/.*", page, re.MULTILINE)
    [won] = re.findall(r"\| Key \| \d+% \| (\d+)% \| 100% \|", run(command, checkout))
    assert int(won) > 80
    assert (checkout / "runs" / "curves.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.chdir(checkout)
    for block in re.findall(r"^```py\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        exec(block, scope := {})
    assert scope["env"].action_space.contains(scope["action"])


def test_its_adapter_gives_masks_from_the_kernel(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "learning")
    from ppo import Games

    envs = gymnasium.make_vec("dungeon.environment:DungeonKey-v1", 4, autoreset_mode="SameStep")
    model = MaskablePPO("MultiInputPolicy", Games(envs), n_steps=64, seed=0, device="cpu")
    assert model.learn(256).rollout_buffer.actions.max() == envs.actions.index("wait")
    assert envs.engine == "compiled"


def test_the_script_runs_its_control_and_repeats_no_run(checkout):
    command = "python examples/learning/train.py DoorKey-5x5 --seeds 1 --steps 1"
    table = run(command, checkout)
    [model] = checkout.glob("runs/*.zip")
    model.unlink()
    assert "| DoorKey-5x5 |" in table == run(command, checkout)
    assert not model.exists()
