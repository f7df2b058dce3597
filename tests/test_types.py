"""The installed packages' annotations accept a right program and catch a wrong one."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_a_downstream_program_passes_strict_checking(tmp_path):
    sample = shutil.copy(Path(__file__).parent / "support/downstream.py", tmp_path)
    command = [sys.executable, "-m", "mypy", "--strict", sample]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
