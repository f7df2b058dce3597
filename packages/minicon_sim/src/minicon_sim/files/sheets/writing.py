"""From a roster to a spreadsheet's tables."""

import itertools
from collections.abc import Callable
from typing import TypeAlias

from gamerules.plumbing.names import fold
from minicon_sim.files.sheets import cells
from minicon_sim.files.sheets.grids import Grid
from minicon_sim.files.sheets.tables import NEEDED, OF_A_PERK, SETTING, STRIKER, VALUE, Kind
from minicon_sim.model.game import NUMBERS, Game
from minicon_sim.model.minicons import Minicon, family, listed
from minicon_sim.model.roster import ROSTER_VERSION, Roster

_Cells: TypeAlias = dict[str, str | int | None]


def grids_of(roster: Roster, as_name: Callable[[str], str] = str) -> dict[str, Grid]:
    """Return the tables that a roster needs, by title. `as_name` gives a name's cell."""
    game, grids = roster.game, {Kind.MINICONS.value: _minicons(roster, as_name)}
    if game != Game():
        numbers = [
            (name.replace("_", " ").capitalize(), cells.whole_cell(getattr(game, name)))
            for name in NUMBERS
        ]
        grids[Kind.GAME.value] = [(SETTING, VALUE), *numbers, ("Version", ROSTER_VERSION)]
    if chart := game.types:
        rows = (
            [striker, *(cells.multiplier_cell(chart.multiplier(striker, each)) for each in chart)]
            for striker in map(str, chart)
        )
        grids[Kind.TYPES.value] = [(STRIKER, *map(str, chart)), *rows]
    return grids


def _minicons(roster: Roster, as_name: Callable[[str], str]) -> Grid:
    keys, priced = _keys(roster), roster.game.budget is not None
    rows: list[_Cells] = []
    for minicon, key in keys.items():
        fielded = len(rows) < len(roster)
        row: _Cells = {
            "Name": as_name(minicon.name),
            "Type": str(minicon.type),
            "Health": cells.whole_cell(minicon.health),
            "Attack": cells.whole_cell(minicon.attack),
            "Cost": cells.whole_cell(minicon.cost)
            if minicon.cost or (priced and fielded)
            else None,
            "Summoned only": None if fielded else "yes",
            "Summoned as": None if key == minicon.name else as_name(key),
            "Origin": minicon.origin or None,
        }
        for number, perk in enumerate(minicon.perks, start=1):
            parts = (
                str(perk.trigger),
                str(perk.effect),
                None if perk.minicon else cells.whole_cell(perk.value),
                None if perk.minicon else listed(perk.targets),
                cells.whole_cell(perk.times),
                as_name(keys[perk.minicon]) if perk.minicon else None,
            )
            row |= {f"{title} {number}": part for title, part in zip(OF_A_PERK, parts, strict=True)}
        rows.append(row)
    numbers = range(1, 1 + max(len(minicon.perks) for minicon in keys))
    of_perks = (f"{title} {number}" for number in numbers for title in OF_A_PERK)
    optional = "Cost", "Summoned only", "Summoned as", *of_perks, "Origin"
    used = (title for title in optional if any(row.get(title) is not None for row in rows))
    header = [*NEEDED, *used]
    return [header, *([row.get(title) for title in header] for row in rows)]


def _keys(roster: Roster) -> dict[Minicon, str]:
    """Return what perks call each row: its name, unless an earlier row has that or it has none."""
    keys: dict[Minicon, str] = {}
    taken = {""}
    for minicon in dict.fromkeys(family(*roster)):
        numbered = (f"{minicon.name} #{number}".strip() for number in itertools.count(2))
        free = (key for key in itertools.chain([minicon.name], numbered) if fold(key) not in taken)
        keys[minicon] = next(free)
        taken.add(fold(keys[minicon]))
    return keys
