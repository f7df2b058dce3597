"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from gamerules.errors import GameRulesError
from gamerules.plumbing.text import printable


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file in one step: a failure or a kill leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device must be written to, never replaced.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise GameRulesError(f"{printable(str(path))}: cannot write: {error.strerror}") from error
    except ValueError as error:
        raise GameRulesError(f"{printable(str(path))}: cannot write: {error}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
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
