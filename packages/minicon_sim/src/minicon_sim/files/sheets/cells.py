"""Values as cells hold them, and as people and spreadsheet programs spell them."""

import contextlib
import datetime
import re
from fractions import Fraction

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int, as_text
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from minicon_sim.files.minicons import read_target
from minicon_sim.model.minicons import TARGETS_LENGTH, Target
from minicon_sim.model.types import as_multiplier

# A spreadsheet keeps 15 digits of a number.
_EXACT = 10**15
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|march|april|june|july|august)"
# What a spreadsheet may take for a number, a date or a truth value.
_NOT_TEXT = rf"(?i:[.($]?\d[\d.,/:e%+) -]*({_MONTH}[\d -]*)?|{_MONTH}[ -]\d+|true|false)"
# The mark that keeps a formula or a number as text in a CSV file.
_MARKED = re.compile(rf"'(\s*[=+@-].*|{_NOT_TEXT})")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'\u2019\s])\d{3}(\1\d{3})*")
_ROUNDED = re.compile(r"\d[.,]?\d*[eE]\+\d\d")
_DATE = re.compile(r"\d+([/.-])\w+\1\d+.*|\d+[ -][^\W\d]{3,}\.?|[^\W\d]{3,}[ -]\d+")
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_YES_OR_NO = Names(
    "answer",
    dict.fromkeys(("yes", "true", "y", "x", "1"), True)
    | dict.fromkeys(("no", "false", "n", "0"), False),
)


def text(value: object) -> str:
    """Return a name or a word, which a spreadsheet may have taken for a number."""
    _refuse_date(value, "text; put ' before it")
    written = str(value).upper() if isinstance(value, bool) else as_text(str(value))
    return found[1] if (found := _MARKED.fullmatch(written)) else written


def marked(name: str) -> str:
    """Return a name for a CSV file, so that a spreadsheet does not turn `007` into 7."""
    return f"'{name}" if re.fullmatch(_NOT_TEXT, name) else name


def yes_or_no(value: object) -> bool:
    """Return what a word, a tick box or an `x` says."""
    return _YES_OR_NO.find(text(value))


def whole(value: object, delimiter: str) -> int:
    """Return a whole number. Only between commas is it sure that `1,000` is not 1."""
    _refuse_date(value, "a whole number")
    if not isinstance(value, str):
        return as_int(value)
    written = text(value).translate(_DASHES)
    if _ROUNDED.fullmatch(written):
        raise GameRulesError(f"{show(value)} may have lost digits; write the number in full")
    if grouped := _GROUPED.fullmatch(written):
        mark, more = grouped.groups()
        if mark in ".," and not more and mark != delimiter:
            raise GameRulesError(f"{show(value)} is ambiguous; write it with no {show(mark)}")
        return as_int(written.replace(mark, ""))
    return as_int(re.sub(r",0{1,2}$", "", written))


def whole_cell(number: int | None) -> int | str | None:
    """Return a whole number to write: as text, if a spreadsheet would round it."""
    return number if number is None or number < _EXACT else f"'{number}"


def multiplier(value: object) -> Fraction:
    """Return a multiplier, written as `1.5`, `1,5`, `3/2`, `x3/2` or `150%`."""
    wanted = "a multiplier; write 3/2 as 1.5, =3/2 or x3/2"
    _refuse_date(value, wanted)
    written = str(value).strip("xX\N{MULTIPLICATION SIGN}' ").replace(",", ".")
    if _DATE.fullmatch(written):
        raise GameRulesError(f"{show(value)} is a date, and not {wanted}")
    number = as_multiplier(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    # The formula =5/6 leaves a decimal that is a little short, so that attack 6 would deal 4.
    simple = number.limit_denominator(1000)
    return simple if "/" not in written and abs(simple - number) < number / 10**12 else number


def multiplier_cell(number: Fraction) -> int | float | str:
    """Return a multiplier to write: a short decimal, or text that cannot be taken for a date."""
    if 10**6 % number.denominator or number >= 10**6:
        return f"x{number.numerator}/{number.denominator}"
    return int(number) if number.denominator == 1 else float(number)


def is_number(value: object) -> bool:
    """Say whether a cell holds a number, in any of the spellings of a multiplier."""
    with contextlib.suppress(GameRulesError):
        return isinstance(value, int | float) or multiplier(value) >= 0
    return False


def targets(value: object) -> tuple[int | Target, ...]:
    """Return targets, with commas, semicolons or spaces between, and in brackets or not."""
    wanted = "targets; put them in brackets, as in [0, 1]"
    _refuse_date(value, wanted)
    written = text(value).translate(_DASHES)
    if written.startswith("[") and written.endswith("]"):
        written = written[1:-1]
    elif re.fullmatch(r"-?\d+(\.\d*[1-9]|,0\d+)", written):
        raise GameRulesError(f"{show(value)} is a decimal, and not {wanted}")
    items = [each.strip('"') for each in re.split(r"[,;\s]+", written) if each]
    TARGETS_LENGTH.check("the list", len(items))
    return tuple(map(read_target, items))


def _refuse_date(value: object, wanted: str) -> None:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise GameRulesError(f"the spreadsheet made it a date or a time, and not {wanted}")
