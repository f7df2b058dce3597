import io
import sys

import pytest

from boss_scenarios import load_data, load_world
from boss_scenarios.cli import main


@pytest.fixture(scope="session")
def data_folder(reference):
    return reference / "boss" / "sm-json-data"


@pytest.fixture(scope="session")
def real_data(data_folder):
    return load_data(data_folder)


@pytest.fixture(scope="session")
def zebes(reference):
    return load_world(reference / "boss" / "whole-game")


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run the command in this process, and return its status, output and error output."""

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "argv", ["boss-scenarios", *map(str, args)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        )
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run
