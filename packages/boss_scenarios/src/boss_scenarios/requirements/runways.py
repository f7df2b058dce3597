"""The effective length of a runway, on which slopes slow Samus and so give her more room."""

from collections.abc import Mapping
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
    return _weighed(geometry, TILE_WORTH) - _OPEN_END


def shortcharge_length(geometry: Mapping[str, Any]) -> Fraction:
    """Return the effective length of the part of a runway on which a shortcharge can be made."""
    return effective_length(geometry) - _weighed(geometry, STUTTER_LOSS)


def _weighed(geometry: Mapping[str, Any], worths: Mapping[str, Fraction]) -> Fraction:
    terms = (as_fraction(geometry[key]) * each for key, each in worths.items() if geometry.get(key))
    return sum(terms, Fraction(0))
