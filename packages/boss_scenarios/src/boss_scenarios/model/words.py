"""Putting numbers into plain text."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from gamerules.plumbing.plain import pick
from gamerules.plumbing.text import printable

FRAMES_A_SECOND = 60


def decimal(number: Fraction, places: int = 2) -> str:
    """Return a number for people, rounded and without trailing zeros."""
    return f"{float(number):.{places}f}".rstrip("0").rstrip(".")


def seconds(frames: Fraction) -> str:
    """Return a duration for people."""
    return f"{float(frames / FRAMES_A_SECOND):.1f} s"


def counted(counts: Mapping[str, int], *, empty: str = "no ammo") -> str:
    """Return counts such as "3 Missile, 10 Super"."""
    return printable(", ".join(f"{count} {name}" for name, count in counts.items())) or empty


def common_name(boss: str) -> str:
    """Return what players call a boss of the data: "Reverse Botwoon 2" is Botwoon."""
    return re.sub(r"^Reverse | \d+$", "", boss)


def with_ratios(result: object, *names: str) -> dict[str, Any]:
    """Return some attributes as plain data, with a fraction as "p/q" even if it is whole."""
    exact = {name: n for name in names if isinstance(n := getattr(result, name), Fraction)}
    return pick(result, *names) | {k: f"{n.numerator}/{n.denominator}" for k, n in exact.items()}
