"""Telling the user which extra a feature needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamerules.errors import MissingExtraError


@contextmanager
def needs_extra(distribution: str, extra: str, feature: str) -> Iterator[None]:
    """Wrap the imports of an optional dependency, so that its absence says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{feature} needs {error.name}: install the "{extra}" extra, {distribution}[{extra}]'
        ) from error
