import datetime
import enum
from fractions import Fraction
from typing import NamedTuple

import attrs

from gamerules import Interval
from gamerules.plumbing.plain import Plain


class Suit(enum.StrEnum):
    VARIA = "Varia"


class Cell(NamedTuple):
    x: int
    y: int


@attrs.frozen
class Own:
    def to_json(self):
        return "own"


@attrs.frozen
class Report(Plain):
    _json_with = ("ok",)
    _json_without = ("game",)

    value: object
    game: object = object()
    _cache: object = object()

    @property
    def ok(self):
        return True


def test_every_kind_of_value_becomes_plain():
    value = {
        Suit.VARIA: (Suit.VARIA, Cell(1, 2), Fraction(6, 5), None, 1.5),
        3: [frozenset("ba"), Interval(1, 0, 2), Own(), datetime.datetime(2020, 1, 2)],
    }
    inner = {
        "Varia": ["Varia", [1, 2], "6/5", None, 1.5],
        "3": [["a", "b"], {"estimate": 1, "low": 0, "high": 2}, "own", "2020-01-02T00:00:00"],
    }
    expected = {"value": {"value": inner, "ok": True}, "ok": True}
    assert repr(Report(Report(value)).to_json()) == repr(expected)
