"""Fixtures for the whole suite."""

import copy
import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import strategies as st
from zoo import ZOO

from dungeon import extensions
from dungeon.cli import main

# The tests expect the built-in types alone, whatever is installed.
for name in extensions.registered():
    extensions.unregister(name)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the `dungeon` command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["dungeon", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        )
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def mutated():
    """A strategy for a JSON document with one part, at any depth, replaced or removed."""
    junk = st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
        max_leaves=3,
    )

    def places(value, path=()):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield (*path, key)
                yield from places(value[key], (*path, key))

    @st.composite
    def mutate(draw, document):
        parent = document = copy.deepcopy(document)
        *path, last = draw(st.sampled_from(list(places(document))))
        for key in path:
            parent = parent[key]
        if draw(st.booleans()):
            parent[last] = draw(st.integers(-2, 30) | junk)
        else:
            del parent[last]
        return document

    return mutate


@pytest.fixture(scope="module")
def zoo():
    """The extension in `zoo.py`, registered for one module's tests."""
    extensions.register("zoo", *ZOO)
    yield
    extensions.unregister("zoo")
