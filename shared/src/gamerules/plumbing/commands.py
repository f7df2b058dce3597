"""What the three commands do alike: exit statuses, messages and JSON output."""

import io
import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn, TextIO

from _gamerules_launcher import INTERRUPTED as INTERRUPTED
from gamerules.errors import GameRulesError
from gamerules.plumbing.documents import dumps
from gamerules.plumbing.plain import plain
from gamerules.plumbing.text import printable

FOUND_ERRORS = 1
BAD_INPUT = 2
_READER_LEFT = 141

# A usage error repeats what was typed, which may be a database URL.
_PASSWORD = re.compile(r"(:/+[^\s:/@]*):\S*@")


def run(app: Callable[..., object], usage_error: type[Exception]) -> NoReturn:
    """Run a cyclopts app and exit: `run(app, cyclopts.CycloptsError)`.

    A command returns None, or an exit status. Bad input gives one message and status 2.
    """
    if sys.stdout is None:
        _tell("error", "standard output is closed")
        sys.exit(BAD_INPUT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            status = app(
                sys.argv[1:], exit_on_error=False, print_error=False, result_action="return_value"
            )
        sys.stdout.flush()
    except (GameRulesError, usage_error) as error:
        _tell("error", str(error))
        status = BAD_INPUT
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        drop_output(sys.stdout)
        status = _READER_LEFT
    except OSError as error:
        drop_output(sys.stdout)
        _tell("error", f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        status = BAD_INPUT
    sys.exit(status if isinstance(status, int) else 0)


def load_summaries(app: Any) -> None:
    """Load a cyclopts app's lazy commands if its overview, which quotes them, is asked for."""
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        for name in app:
            app[name]


def print_json(data: object) -> None:
    """Print plain data as one line of JSON on standard output."""
    print(dumps(data), flush=True)


def print_result(result: object, json: bool) -> None:
    """Print a result in words or as JSON, now: a failure must not wait for the command's end."""
    print(dumps(plain(result)) if json else result, flush=True)


def warn(message: str) -> None:
    """Print a warning on standard error."""
    _tell("warning", message)


def drop_output(stream: TextIO) -> None:
    """Give up on a stream that fails, or else Python's last flush would change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _tell(label: str, message: str) -> None:
    lines = map(printable, _PASSWORD.sub(r"\1:***@", message).split("\n"))
    try:
        print(f"{label}:", "\n".join(lines), file=sys.stderr)
    except OSError:
        drop_output(sys.stderr)
