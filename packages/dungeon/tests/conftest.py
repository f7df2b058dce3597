"""Fixtures for the whole suite."""

import io
import sys
from typing import NamedTuple

import pytest

from dungeon.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the `dungeon` command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["dungeon", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
