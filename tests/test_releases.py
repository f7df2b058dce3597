"""A program written against a release keeps working: no name, argument or flag has gone."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ["ae6f786"]


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    archive = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks the release {request.param}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    return tmp_path


def plant(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def test_nothing_released_is_lost(release):
    # Two losses are planted, so that a comparison that sees nothing fails too.
    plant(release / "shared/src/gamerules/errors.py", "= ()\n", "= ()\n    x: int = 0\n")
    plant(release / "packages/dungeon/src/dungeon/cli/playtest.py", "games:", "planted:")
    script = ROOT / "tests/support/breakages.py"
    run = subprocess.run([sys.executable, script, release], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    lost = run.stdout.splitlines()
    assert {line.partition(":")[0] for line in lost} == {
        "dungeon playtest --planted",
        "gamerules.errors.Fault.__init__",
        "gamerules.errors.Fault.x",
    }, run.stdout
