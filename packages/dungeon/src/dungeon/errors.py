"""The two ways in which an operation is refused. Neither changes the game."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamerules import DocumentError, Fault, GameRulesError, UnknownNameError


class IllegalArgumentError(GameRulesError):
    """The request makes no sense: an unknown direction, say, or building a wall."""


class InvalidActionError(GameRulesError):
    """The request makes sense, but cannot be done now: the wood is lacking, or the game is over."""


class BadFileError(DocumentError, IllegalArgumentError):
    """A map, rules file or save cannot be read. `faults` gives each place and cause."""


class UnknownChoiceError(IllegalArgumentError, UnknownNameError):
    """No map, save, mode, direction or type of entity has that name."""


class ExtensionError(GameRulesError):
    """An extension's definition, or what its behaviour asks for, is not allowed."""


@contextmanager
def finding() -> Iterator[None]:
    """Make an unknown name an illegal argument as well."""
    try:
        yield
    except UnknownNameError as error:
        raise UnknownChoiceError(str(error)) from None


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Turn whatever is found wrong with a document into one `BadFileError` that names it."""
    try:
        yield
    except DocumentError as error:
        raise BadFileError(error.faults, source) from None
    except GameRulesError as error:
        raise BadFileError([Fault(str(error))], source) from None
