"""A folder of saves, found by name."""

import contextlib
import hashlib
import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

import platformdirs

from dungeon.errors import BadFileError, IllegalArgumentError, UnknownChoiceError
from dungeon.game import Game
from dungeon.limits import MAX_SAVE_BYTES
from dungeon.storage.saves import Saved, format_saved, load_saved
from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import as_object, as_text, read_json
from gamerules.plumbing.names import suggestion
from gamerules.plumbing.text import printable, show

_FILE_NAME = re.compile(r"(.*)-[0-9a-f]{16}\.json")
_READABLE_LENGTH = 120
_ANY_TEXT = "surrogatepass"


class SaveFolder:
    """Saves by name, in the given folder or else the user's data folder. Any name is safe."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if path is None:
            path = platformdirs.user_data_path("gamerules-dungeon", appauthor=False) / "saves"
        self.path = Path(path)

    def save(self, name: str, game: Game) -> None:
        """Save the game, in place of any save of that name."""
        self._write(name, Saved(game))

    def load(self, name: str) -> Game:
        """Return a saved game. One that cannot be read is refused, and left as it is."""
        return self._read(name).game

    def names(self) -> tuple[str, ...]:
        """Return the names of the saves, sorted."""
        found = (self._name_in(file) for file in self.path.glob("*.json"))
        return tuple(sorted(name for name in found if name is not None))

    def _write(self, name: str, saved: Saved) -> None:
        file = self._file(name)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GameRulesError(
                f"{printable(str(self.path))}: cannot make the folder: {error.strerror}"
            ) from error
        write_file(file, format_saved(saved, quote(name, errors=_ANY_TEXT)))

    def _read(self, name: str) -> Saved:
        file = self._file(name)
        if not os.path.isfile(file):  # noqa: PTH113 (`Path.is_file` raises in a locked folder)
            hint = suggestion(name, self.names())
            raise UnknownChoiceError(f"there is no save named {show(name)}{hint}")
        try:
            return load_saved(file)
        except BadFileError as error:
            raise BadFileError(error.faults, f"save {show(name)}") from None

    def _file(self, name: str) -> Path:
        if not isinstance(name, str):
            raise IllegalArgumentError(f"a save's name is text, not {show(name)}")
        raw = name.encode(errors=_ANY_TEXT)
        readable = quote(raw[:_READABLE_LENGTH], safe="").replace(".", "%2E")[:_READABLE_LENGTH]
        # The digest keeps apart names that differ only in case, or only past the cut.
        return self.path / f"{readable}-{hashlib.sha256(raw).hexdigest()[:16]}.json"

    def _name_in(self, file: Path) -> str | None:
        found = _FILE_NAME.fullmatch(file.name)
        if found is None:
            return None
        name = unquote(found[1])
        if file != self._file(name):
            # A name that was cut short is whole inside the file.
            with contextlib.suppress(GameRulesError, UnicodeError):
                content = as_object(read_json(file, max_bytes=MAX_SAVE_BYTES).data)
                name = unquote(as_text(content.get("name")), errors=_ANY_TEXT)
        return name if file == self._file(name) else None
