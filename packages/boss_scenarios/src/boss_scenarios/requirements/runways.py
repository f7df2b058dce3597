"""The effective length of a runway, on which slopes slow Samus and so give her more room."""

import functools
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from gamerules.plumbing.documents import as_fraction

_OPEN_END = Fraction(9, 16)

TILE_WORTH = {
    "usedTiles": Fraction(1),
    "length": Fraction(1),
    "openEnd": _OPEN_END,
    "steepUpTiles": Fraction(1, 3),
    "steepDownTiles": Fraction(1, 7),
    "gentleUpTiles": Fraction(5, 27),
    "gentleDownTiles": Fraction(5, 59),
}
"""What each unit of a runway's keys adds to its length."""

STUTTER_LOSS = {
    "startingSteepDownTiles": Fraction(8, 7),
    "startingDownTiles": Fraction(8, 7),
    "startingGentleDownTiles": Fraction(0),
}
"""What each takes away from a shortcharge, since Samus cannot stutter down a steep slope."""


def effective_length(geometry: Mapping[str, Any]) -> Fraction:
    """Return the effective length of a runway, in tiles."""
    return _effective(*map(geometry.get, TILE_WORTH))


def shortcharge_length(geometry: Mapping[str, Any]) -> Fraction:
    """Return the effective length of the part of a runway on which a shortcharge can be made."""
    return effective_length(geometry) - _weighed(map(geometry.get, STUTTER_LOSS), STUTTER_LOSS)


# Each runway is matched with every entrance across its door.
@functools.lru_cache(maxsize=4096, typed=True)
def _effective(*counts: Any) -> Fraction:
    return _weighed(counts, TILE_WORTH) - _OPEN_END


def _weighed(counts: Iterable[Any], worths: Mapping[str, Fraction]) -> Fraction:
    pairs = zip(counts, worths.values(), strict=True)
    return sum((as_fraction(count) * worth for count, worth in pairs if count), Fraction(0))
