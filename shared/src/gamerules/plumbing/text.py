"""Keeping other people's text as text, in a terminal or a message."""

import re
import reprlib
from decimal import Decimal
from fractions import Fraction

# Control characters, line separators, direction overrides, and what UTF-8 or XML cannot carry.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SHOWN_LENGTH = 60


def printable(text: str) -> str:
    """Return the text on one line, with terminal escapes and other controls spelt out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def show(value: object) -> str:
    """Return a short, printable form of a value for an error message, as JSON would spell it."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return f'"{_shorten(value)}"'
        case int() | Fraction() if max(abs(value.numerator), value.denominator) > 10**_SHOWN_LENGTH:
            return "a very long number"
        case int() | float() | Decimal() | Fraction():
            return _shorten(str(value))
        case dict():
            return "an object"
        case list() | tuple():
            return "a list"
        case _:
            return _shorten(reprlib.repr(value))


def _shorten(text: str) -> str:
    return printable(text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "...")
