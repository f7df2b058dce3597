"""An attrs validator for the bounds of a number."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import attrs

from gamerules.errors import GameRulesError, LimitError
from gamerules.plumbing.text import show


@attrs.frozen
class Bounded:
    """Checks a number. `least` and `most` are rules of the game; `limit` is a limit of ours.

    A document reader reports its faults at the field's own place, beside all other faults.
    """

    least: int | Fraction
    most: int | Fraction | None = None
    limit: int | None = attrs.field(default=None, kw_only=True)
    whole: bool = attrs.field(default=True, kw_only=True)

    def __call__(self, instance: object, field: "attrs.Attribute[Any]", value: object) -> None:
        self.check(field.name, value)

    def check(self, name: str, value: object) -> None:
        """Raise unless the value, which messages call `name`, is within the bounds."""
        if (
            not isinstance(value, int | float | Fraction | Decimal)
            or isinstance(value, bool)
            or (self.whole and not isinstance(value, int))
            or value != value
        ):
            wanted = "a whole number" if self.whole else "a number"
            raise GameRulesError(f"{name} must be {wanted}, not {show(value)}")
        if value < self.least:
            raise GameRulesError(f"{name} must be at least {self.least}, not {show(value)}")
        if self.most is not None and value > self.most:
            raise GameRulesError(f"{name} must be at most {self.most}, not {show(value)}")
        if self.limit is not None and value > self.limit:
            raise LimitError(f"{name} is {show(value)}, past the limit of {self.limit:,}")
