"""Starts a command so that Ctrl-C ends it cleanly from its first moment.

A script's entry point is `_gamerules_launcher:PACKAGE`, which runs `PACKAGE.cli.main`. This module
stands outside every package, because importing a package is most of a command's start-up.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable

INTERRUPTED = 130
# How long an interrupted command waits for threads that are still at work.
_GRACE_SECONDS = 0.3


def __getattr__(package: str) -> Callable[[], None]:
    if package.startswith("_"):
        raise AttributeError(package)
    return lambda: _launch(package)


def _launch(package: str) -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt)
    sys.unraisablehook = _on_unraisable
    # Imports and a game's data build many objects that last. Collecting among them as they come,
    # and again at exit, would be a quarter of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        __import__(f"{package}.cli").cli.main()
    except BaseException as ending:
        # An import or a compiler may turn the interrupt into an error of its own.
        if signal.getsignal(signal.SIGINT) is not _leave:
            raise
        import threading

        timer = threading.Timer(_GRACE_SECONDS, _leave)
        timer.daemon = True
        timer.start()
        if isinstance(ending, SystemExit):
            raise
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, _leave)


def _interrupt(*_: object) -> None:
    """Let the command tidy up after the first Ctrl-C. A second ends it at once."""
    signal.signal(signal.SIGINT, _leave)
    raise KeyboardInterrupt


def _on_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    # An interrupt inside a finaliser or a callback from C would be printed and then lost.
    if unraisable.exc_type is KeyboardInterrupt:
        _leave()
    sys.__unraisablehook__(unraisable)


def _leave(*_: object) -> None:
    os._exit(INTERRUPTED)
