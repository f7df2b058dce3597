"""Counts of frames, hits and ammo: integers, named numerics, and sums and products of them."""

import operator
import re

from boss_scenarios.limits import MAX_FIGURE, MAX_REQUIREMENT_NESTING
from boss_scenarios.model.dataset import Numeric
from boss_scenarios.requirements.reading.written import Glossary, Notes, Undefined, Written
from gamerules import DocumentError, Fault, LimitError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import printable, show

_OPERATIONS = Names("operation", {"add": (operator.add, 0), "mul": (operator.mul, 1)})
_NUMBER = re.compile(r"\s*[-+.\d]")


class Numerics:
    """A data set's numerics, each worked out and held to its bounds as this is built."""

    def __init__(self, numerics: tuple[Numeric, ...], notes: Notes) -> None:
        self._numerics = numerics
        self._notes = notes
        self._indices = Glossary("numeric", {n.name: index for index, n in enumerate(numerics)})
        self._values: dict[int, int | None] = {}
        self._open: list[int] = []
        for index in range(len(numerics)):
            self._define(index, 0)

    def count(self, written: Written) -> int:
        """Return a count, which cannot be negative."""
        if (number := self._number(written, 0)) < 0:
            raise written.fault(f"a count must be at least 0, not {number}")
        return number

    def _number(self, written: Written, depth: int) -> int:
        if depth > MAX_REQUIREMENT_NESTING:
            raise written.fault(f"nested past the limit of {MAX_REQUIREMENT_NESTING} levels")
        if isinstance(written.value, dict):
            key, terms = written.only_entry()
            combine, total = written.read(lambda _: _OPERATIONS.find(key))
            for term in terms.items():
                total = _limited(combine(total, self._number(term, depth + 1)), written)
            return total
        if not isinstance(written.value, str) or _NUMBER.match(written.value):
            return _limited(written.read(as_int), written)
        index = self._indices.look_up(written)
        if index in self._open:
            ring = (*self._open[self._open.index(index) :], index)
            names = " -> ".join(self._numerics[each].name for each in ring)
            raise written.fault(f"a cycle: {printable(names)}")
        if (value := self._define(index, depth + 1)) is None:
            raise Undefined(f"a value for the numeric {show(written.value)}")
        return value

    def _define(self, index: int, depth: int) -> int | None:
        if index not in self._values:
            numeric = self._numerics[index]
            written = Written(numeric.value, ("numerics", index, "value"), self._notes)
            self._values[index] = None
            self._open.append(index)
            try:
                self._values[index] = _bounded(self._number(written, depth), numeric, written)
            except Undefined:
                pass
            except DocumentError as error:
                self._notes.errors.update(dict.fromkeys(error.faults))
            except LimitError as error:
                self._notes.errors[Fault(str(error), written.path)] = None
            self._open.pop()
        return self._values[index]


def _limited(number: int, written: Written) -> int:
    if abs(number) > MAX_FIGURE:
        raise written.fault(f"{show(number)} is past the limit of {MAX_FIGURE:,} for a count")
    return number


def _bounded(value: int, numeric: Numeric, written: Written) -> int:
    name = printable(numeric.name)
    if numeric.minimum is not None and value < numeric.minimum:
        raise written.fault(f"{name} must be at least {numeric.minimum}, not {value}")
    if numeric.maximum is not None and value > numeric.maximum:
        raise written.fault(f"{name} must be at most {numeric.maximum}, not {value}")
    return value
