"""What the database's commands do alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from gamerules.plumbing.commands import print_json, warn
from gamerules.plumbing.plain import plain
from minicon_sim.cli.options import DB_VARIABLE

FILE = "minicon.db"
Url: TypeAlias = Annotated[
    str,
    Parameter(
        name="--db",
        env_var=DB_VARIABLE,
        help="An SQLite file, or a `postgresql://` or `mysql://` URL.",
    ),
]
Switch: TypeAlias = Annotated[bool, Parameter(negative="")]


@contextmanager
def after_storing(change: object) -> Iterator[None]:
    """If the output of a committed change fails, say so, lest the command be run again."""
    try:
        yield
    except BaseException:
        tell_stored(change)
        raise


def tell_stored(change: object) -> None:
    """Say on standard error what a failing command has committed."""
    warn(f"the change was stored, though the command then failed:\n{change}")


def print_result(result: object, json: bool) -> None:
    """Print a result, now: a failure must not wait for the command's end."""
    if json:
        print_json(plain(result))
    else:
        print(result, flush=True)


def print_stored(change: object, json: bool) -> None:
    """Print a change that has been committed."""
    with after_storing(change):
        print_result(change, json)


def print_all(results: Sequence[object], noun: str, json: bool) -> None:
    """Print results, a line each."""
    if json:
        print_json(plain(results))
    else:
        print("\n".join(map(str, results)) or f"No {noun}.")
