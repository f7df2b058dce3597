"""The one error family that every package raises for bad input."""

from collections.abc import Iterable

import attrs

from gamerules.plumbing.text import printable


class GameRulesError(ValueError):
    """Bad input of any kind. Its message is written to be shown to a person."""


class LimitError(GameRulesError):
    """The input is past a documented limit, which the message names."""


class UnknownNameError(GameRulesError):
    """No boss, minicon, mode or the like has that name. The message suggests the nearest."""


class MissingExtraError(GameRulesError, ImportError):
    """A feature needs an optional dependency. The message says which extra to install."""


@attrs.frozen
class Fault:
    """One thing wrong with a document, and the keys and indices that lead to it."""

    message: str
    path: tuple[str | int, ...] = ()

    @property
    def place(self) -> str:
        """The path as people write it, such as `entities[7].type`."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return printable("".join(steps).removeprefix("."))

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.path else self.message


class DocumentError(GameRulesError):
    """A file or request could not be read. `faults` holds everything found wrong with it."""

    def __init__(self, faults: Iterable[Fault], source: str = "") -> None:
        self.faults = tuple(faults)
        self.source = source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        prefix = f"{printable(self.source)}: " if self.source else ""
        if len(self.faults) == 1:
            return f"{prefix}{self.faults[0]}"
        return f"{prefix}{len(self.faults)} faults" + "".join(f"\n  {f}" for f in self.faults)
