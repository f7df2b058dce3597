"""Writing a file whole or not at all, and knowing beforehand that it can be written."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from gamerules.errors import GameRulesError
from gamerules.plumbing.documents import FilePath
from gamerules.plumbing.text import printable

_DRAFT_DIGITS = 16
_DRAFTS = f".{'[0-9a-f]' * _DRAFT_DIGITS}.tmp"


def write_file(path: FilePath, content: str | bytes) -> None:
    """Replace the file in one step: a failure or a kill leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    with refusing(path):
        if is_stream(Path(path)):
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)


@contextlib.contextmanager
def refusing(path: FilePath) -> Iterator[None]:
    """Turn what goes wrong in the block into a refusal to write the path."""
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise GameRulesError(f"{printable(str(path))}: cannot write: {reason}") from error


def is_stream(target: Path) -> bool:
    """Say whether it is a pipe or a device, which is written to and never replaced."""
    return target.exists() and not target.is_file() and not target.is_dir()


def check_writable(target: Path) -> None:
    """Raise the reason why the file cannot be replaced, if there is one."""
    if target.is_dir():
        raise ValueError("it is a folder")
    if not target.parent.is_dir():
        raise ValueError("its folder does not exist")
    if not os.access(target.parent, os.W_OK | os.X_OK):
        raise ValueError("its folder is read-only")
    # A rename would replace a read-only file, and root may write to any.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise ValueError("it is read-only")


def _replace(target: Path, data: bytes) -> None:
    check_writable(target)
    draft = target.with_name(f".{secrets.token_hex(_DRAFT_DIGITS // 2)}.tmp")
    with _drafting_in(target.parent):
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _drafting_in(folder: Path) -> Iterator[None]:
    """Clear away the drafts of writers that were killed, and keep others from clearing ours.

    Each writer shares a lock on the folder, so whoever holds it alone sees only stale drafts.
    """
    with contextlib.ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            # Where the folder cannot be locked, the write goes ahead and nothing is cleared.
            with contextlib.suppress(OSError):
                lock = os.open(folder, os.O_RDONLY)
                held.callback(os.close, lock)
                with contextlib.suppress(OSError):
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    for stale in folder.glob(_DRAFTS):
                        stale.unlink()
                fcntl.flock(lock, fcntl.LOCK_SH)
        yield
