"""A program written against a release keeps working, unless the changelog names the break."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ["ae6f786", "4545d0d"]


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    archive = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks the release {request.param}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    return tmp_path


def plant(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def announced():
    """Return the words in code type under the changelog's headings on upgrading."""
    text = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    steps = "".join(re.findall(r"^#+ Upgrading.*?(?=^## |\Z)", text, re.MULTILINE | re.DOTALL))
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]+)`", steps))))


def test_the_changelog_names_every_break(release):
    # Two losses are planted, so that a comparison that sees nothing fails too.
    plant(release / "shared/src/gamerules/rng.py", "def new_seed()", "def new_seed(planted)")
    plant(release / "packages/dungeon/src/dungeon/cli/playtest.py", "games:", "planted:")
    script = ROOT / "tests/support/breakages.py"
    run = subprocess.run([sys.executable, script, release], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    lost, named = {line.partition(":")[0] for line in run.stdout.splitlines()}, announced()
    assert {name for name in lost if re.split(r"[. ]", name)[-1] not in named} == {
        "dungeon playtest --planted",
        "gamerules.rng.new_seed",
    }, run.stdout
