"""Types for command-line options."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from cyclopts import Parameter, Token

from gamerules.plumbing.documents import as_int


def _whole(_: type, tokens: Sequence[Token]) -> int:
    return as_int(tokens[0].value)


# Left to itself, cyclopts would round 3.7 to 4.
Whole: TypeAlias = Annotated[int, Parameter(converter=_whole)]
WholeOrNone: TypeAlias = Annotated[int | None, Parameter(converter=_whole)]
Workers: TypeAlias = Annotated[
    int | None,
    Parameter(converter=_whole, help="How many cores share the work. The default is all of them."),
]
