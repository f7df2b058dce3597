"""From a spreadsheet's tables to a roster, with each fault at its cell."""

import warnings
from collections.abc import Callable, Collection
from typing import Any

import attrs

from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.documents import Faults, located
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import printable, show
from minicon_sim.files.sheets import cells
from minicon_sim.files.sheets.game import read_chart, read_settings
from minicon_sim.files.sheets.grids import Row, Sheets
from minicon_sim.files.sheets.strays import strays
from minicon_sim.files.sheets.tables import (
    NEEDED,
    OF_A_PERK,
    STRIKER,
    Kind,
    Table,
    minicon_columns,
    tables_of,
)
from minicon_sim.limits import MAX_ROSTER, MAX_SUMMON_DEPTH
from minicon_sim.model.fields import Length
from minicon_sim.model.game import Game
from minicon_sim.model.minicons import Effect, Minicon, Perk, Trigger, family, nested_too_deep
from minicon_sim.model.roster import Roster
from minicon_sim.model.types import Type, TypeName, as_type

_SUMMONS_SHEETS = ("summons", "tokens")
_SUMS = ("total", "totals", "sum", "average", "mean")


def roster_of(sheets: Sheets) -> Roster:
    """Return the roster in a spreadsheet, or raise a `DocumentError` with every fault."""
    faults = Faults()
    found = list(tables_of(sheets, faults))
    tables = {kind: [each for each in found if each.kind is kind] for kind in Kind}
    for extra in (*tables[Kind.GAME][1:], *tables[Kind.TYPES][1:]):
        faults.add("a roster has only one such table", extra.header.place(min(extra.header.cells)))
    numbers = read_settings(tables[Kind.GAME][0], faults) if tables[Kind.GAME] else {}
    chart = read_chart(tables[Kind.TYPES][0], faults) if tables[Kind.TYPES] else None
    game = Game(types=chart, **{name: number for name, (number, _) in numbers.items()})
    lines = _lines(_minicon_tables(tables[Kind.MINICONS], faults), faults)
    if not faults.found:
        _check_the_rest(sheets, tables, lines, faults)
    # A faulty chart is reported with the rest, and the minicons may then have any type.
    find_type = chart.find if chart else as_type if faults.found else _arcadian
    fielded = [line for line in lines if not line.is_summoned_only()]
    if fielded or not faults.found:
        Length(MAX_ROSTER).check("the roster", len(fielded))
    minicons = _Minicons(lines, find_type, faults).of(fielded)
    faults.raise_any()
    with located(*numbers.get("budget", ())[1:]):
        if game.budget is not None:
            _check_costs(fielded)
        return Roster(minicons, game)


def _arcadian(name: str) -> Type:
    try:
        return Type(name)
    except UnknownNameError as error:
        chart = f'a game with its own types has a table with "{STRIKER}" in its corner'
        raise UnknownNameError(f"{error} ({chart})") from error


def _check_the_rest(
    sheets: Sheets, tables: dict[Kind, list[Table]], lines: list["_Line"], faults: Faults
) -> None:
    """Object to what would change a match if it were read, and point out unread minicons."""
    read: dict[Row, Collection[int]] = {line.row: set(line.columns.values()) for line in lines}
    read |= {row: row.cells for table in tables[Kind.GAME] for row in table.rows}
    names, types = (
        {fold(str(line.row.cells[line.columns[title, 0]])) for line in lines if line.has(title)}
        for title in ("Name", "Type")
    )
    for message, place in strays(sheets, read, () if tables[Kind.TYPES] else {*types, *Type}):
        faults.add(message, place)
    for table in tables[Kind.MINICONS]:
        unread = (row for row in table.rows if row not in read and len(row.cells) >= len(NEEDED))
        if not read.keys() & table.rows and any(
            names.isdisjoint(fold(str(cell)) for cell in row.cells.values()) for row in unread
        ):
            sheet = show(table.header.sheet)
            warnings.warn(f"the sheet {sheet} has other minicons, which are left out", stacklevel=1)


def _check_costs(lines: list["_Line"]) -> None:
    """Point out a cost that was left out, or that a merged cell gives to its first row alone."""
    for line in lines:
        if ("Cost", 0) not in line.columns:
            raise GameRulesError('there is a budget, but no column "Cost"')
        if not line.has("Cost"):
            line.warn("Cost", "the cell is empty, so the cost is 0")


def _minicon_tables(tables: list[Table], faults: Faults) -> list[Table]:
    """Leave out other sheets of minicons, such as old copies, beside one titled as ours is."""
    titles = {fold(table.header.sheet): table.header.sheet for table in tables}
    own = [title for title in titles if title not in _SUMMONS_SHEETS]
    if fold(Kind.MINICONS.value) in own:
        own = [fold(Kind.MINICONS.value)]
    if not own:
        faults.add(f"no header row has the columns {', '.join(NEEDED)}")
    elif len(own) > 1:
        both = " and ".join(show(titles[title]) for title in own[:2])
        faults.add(f'the sheets {both} both have minicons; title the one to read "Minicons"')
    return [table for table in tables if fold(table.header.sheet) in (*own[:1], *_SUMMONS_SHEETS)]


@attrs.frozen(eq=False)
class _Line:
    """A minicon's row. A cell is found by its title and by its perk's number, or else 0."""

    row: Row
    columns: dict[tuple[str, int], int]
    faults: Faults

    def has(self, title: str, perk: int = 0) -> bool:
        return self.columns.get((title, perk)) in self.row.cells

    def place(self, title: str, perk: int = 0) -> str:
        column = self.columns.get((title, perk), min(self.row.cells))
        return f"{self.row.place(column)} ({title}{f' {perk}' if perk else ''})"

    def read(self, title: str, perk: int, parse: Callable[[Any], Any]) -> Any:
        """Return what `parse` makes of a cell that must be filled, or None after a fault."""
        with self.faults.at(self.place(title, perk)):
            if (title, perk) not in self.columns:
                raise GameRulesError("there is no such column")
            return parse(self.row.value(self.columns[title, perk]))
        return None

    def optional(self, title: str, parse: Callable[[Any], Any]) -> Any:
        return self.read(title, 0, parse) if self.has(title) else None

    def is_summoned_only(self) -> bool:
        return (
            self.optional("Summoned only", cells.yes_or_no)
            or fold(self.row.sheet) in _SUMMONS_SHEETS
        )

    def warn(self, title: str, message: str) -> None:
        warnings.warn(f"{printable(self.place(title))}: {message}", stacklevel=1)

    def number(self, kind: type, title: str, perk: int = 0) -> Any:
        """Return a whole number that the model's field of that name allows."""

        def parse(value: object) -> int:
            field, number = attrs.fields_dict(kind)[title.lower()], cells.whole(value, delimiter)
            field.validator(None, field, number)  # type: ignore[misc]
            return number

        delimiter = self.row.delimiter
        return self.read(title, perk, parse)


def _lines(tables: list[Table], faults: Faults) -> list[_Line]:
    lines = []
    for table in tables:
        before = len(faults.found)
        columns, above = minicon_columns(table, faults), table.header
        for row in table.rows if len(faults.found) == before else ():
            line = _Line(row, columns, faults)
            if not _is_remark(line, above):
                lines.append(line)
            above = row
    return lines


def _is_remark(line: _Line, above: Row) -> bool:
    """Say whether a row is a note, a heading or a sum, and so no minicon."""
    filled = line.row.cells
    first = str(filled[min(filled)])
    stands_alone = line.row.number > above.number + 1 and len(filled) == 1
    if stands_alone or not filled.keys() & line.columns.values():
        return True
    return not line.has("Type") and (first.startswith("#") or fold(first) in _SUMS)


class _Minicons:
    """Builds each row's minicon once, after those that it summons."""

    def __init__(
        self, lines: list[_Line], find_type: Callable[[str], TypeName], faults: Faults
    ) -> None:
        self._lines, self._find_type, self._faults = lines, find_type, faults
        self._built: dict[_Line, Minicon | None] = {}
        keys: dict[str, tuple[str, _Line]] = {}
        for line in lines:
            title = "Summoned as" if line.has("Summoned as") else "Name"
            key = line.read(title, 0, cells.text)
            if key is not None and keys.setdefault(fold(key), (key, line))[1] is not line:
                faults.add(f"two minicons are named {show(key)}", line.place(title))
        self._names = Names("minicon", dict(keys.values()))

    def of(self, fielded: list[_Line]) -> list[Minicon]:
        """Return the minicons of some rows, having checked those of all."""
        built = {line: each for line in self._lines if (each := self._minicon(line, ()))}
        minicons = [built[line] for line in fielded if line in built]
        used = set(map(id, family(*minicons)))
        for line, minicon in built.items():
            if id(minicon) not in used and not self._faults.found:
                line.warn("Name", f"nobody summons {show(minicon.name)}, so it is left out")
        return minicons

    def _minicon(self, line: _Line, summoners: tuple[_Line, ...]) -> Minicon | None:
        if line in summoners:
            raise GameRulesError("a minicon cannot summon itself, even through others")
        if len(summoners) > MAX_SUMMON_DEPTH:
            raise nested_too_deep()
        if line not in self._built:
            self._built[line] = self._build(line, summoners)
        return self._built[line]

    def _build(self, line: _Line, summoners: tuple[_Line, ...]) -> Minicon | None:
        numbers = sorted({perk for title, perk in line.columns if perk and line.has(title, perk)})
        fields = (
            line.optional("Name", cells.text) or "",
            line.read("Type", 0, lambda value: self._find_type(cells.text(value))),
            line.number(Minicon, "Health"),
            line.number(Minicon, "Attack"),
        )
        cost = line.number(Minicon, "Cost") if line.has("Cost") else 0
        perks: list[Any] = [self._perk(line, number, (*summoners, line)) for number in numbers]
        origin = line.optional("Origin", cells.text) or ""
        if None not in (*fields, cost, *perks):
            with self._faults.at(line.place("Name")):
                return Minicon(*fields, perks, cost=cost, origin=origin)
        return None

    def _perk(self, line: _Line, number: int, summoners: tuple[_Line, ...]) -> Perk | None:
        def summoned(value: object) -> Minicon | None:
            return self._minicon(self._names.find(cells.text(value)), summoners)

        fields = {
            "trigger": line.read("Trigger", number, lambda value: Trigger(cells.text(value))),
            "effect": line.read("Effect", number, lambda value: Effect(cells.text(value))),
        }
        titles = {title for title in OF_A_PERK if line.has(title, number)}
        if fields["effect"] is Effect.SUMMON:
            # The newcomer's name may stand in place of a value.
            title = "Value" if "Value" in titles and "Summons" not in titles else "Summons"
            fields["minicon"] = line.read(title, number, summoned)
            unused = titles & {"Value", "Targets"} - {title}
        elif fields["effect"] is not None:
            fields["value"] = line.number(Perk, "Value", number)
            fields["targets"] = line.read("Targets", number, cells.targets)
            unused = titles & {"Summons"}
        else:
            return None
        for title in sorted(unused):
            self._faults.add(f"must be empty for {fields['effect']}", line.place(title, number))
        if "Times" in titles:
            fields["times"] = line.number(Perk, "Times", number)
        return None if None in fields.values() else Perk(**fields)
