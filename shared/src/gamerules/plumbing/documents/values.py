"""Taking single values from parsed JSON, in any spelling that loses nothing."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from gamerules.errors import GameRulesError, LimitError
from gamerules.plumbing.text import show

MAX_DIGITS = 30

_TOO_LARGE = 10**MAX_DIGITS
_RATIO = re.compile(r"\s*([+-]?[0-9]{1,30})\s*/\s*(0*[1-9][0-9]{0,29})\s*")


def as_fraction(value: object) -> Fraction:
    """Return a number exactly: `16.7`, `"16.7"` and `"167/10"` are the same."""
    return _exact(value, "a number")


def as_int(value: object) -> int:
    """Return a whole number: `12`, `"12"` and `12.0` are the same, and `3.7` is refused."""
    if type(value) is int and -_TOO_LARGE < value < _TOO_LARGE:
        return value
    number = _exact(value, "a whole number")
    if number.denominator != 1:
        raise _unexpected("a whole number", value)
    return number.numerator


def as_float(value: object) -> float:
    """Return the float nearest to a number."""
    return float(as_fraction(value))


def as_bool(value: object) -> bool:
    """Return true or false, which may be written as text in any letter case."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and (word := value.strip().lower()) in ("true", "false"):
        return word == "true"
    raise _unexpected("true or false", value)


def as_text(value: object) -> str:
    """Return text without spaces at its ends, with its accents in composed form."""
    if not isinstance(value, str):
        raise _unexpected("text", value)
    return unicodedata.normalize("NFC", value.strip())


def as_list(value: object) -> list[Any]:
    """Return a JSON array."""
    if not isinstance(value, list | tuple):
        raise _unexpected("a list", value)
    return list(value)


def as_object(value: object) -> dict[str, Any]:
    """Return a JSON object."""
    if not isinstance(value, dict) or not all(isinstance(key, str) for key in value):
        raise _unexpected("an object", value)
    return value


def check_version(value: object, newest: int) -> int:
    """Return a format's version number, unless this release cannot read that version."""
    version = as_int(value)
    if version > newest:
        raise GameRulesError(
            f"version {version} is from a newer release; this one reads up to version {newest}"
        )
    if version < 1:
        raise GameRulesError(f"there is no version {version}")
    return version


def _exact(value: object, wanted: str) -> Fraction:
    if isinstance(value, str) and (ratio := _RATIO.fullmatch(value)):
        return Fraction(int(ratio[1]), int(ratio[2]))
    if isinstance(value, bool) or not isinstance(value, int | Fraction | float | Decimal | str):
        raise _unexpected(wanted, value)
    if isinstance(value, int | Fraction):
        if abs(value) >= _TOO_LARGE:
            raise _too_long(value)
        return Fraction(value)
    try:
        # Through its text, so that the float 0.1 is a tenth.
        number = Decimal(str(value))
    except InvalidOperation:
        raise _unexpected(wanted, value) from None
    if not number.is_finite():
        raise _unexpected(wanted, value)
    if abs(number.adjusted()) >= MAX_DIGITS or len(number.as_tuple().digits) > 2 * MAX_DIGITS:
        raise _too_long(value)
    return Fraction(number)


def _too_long(value: object) -> LimitError:
    return LimitError(f"{show(value)} is past the limit of {MAX_DIGITS} digits for a number")


def _unexpected(wanted: str, value: object) -> GameRulesError:
    return GameRulesError(f"expected {wanted}, got {show(value)}")
