"""The answer of `sweep`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import attrs

from boss_scenarios.model.fight import FightVerdict, Lack
from boss_scenarios.model.loadout import GAME_CAPACITIES, Loadout
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.words import counted, decimal, seconds, with_ratios
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import csv_table, text_table
from gamerules.plumbing.text import printable
from gamerules.requirements import Counts

T = TypeVar("T")

COUNT_TITLES = {
    "energy_tanks": "Tanks",
    "reserve_tanks": "Reserves",
    "missiles": "Missiles",
    "supers": "Supers",
    "power_bombs": "Power Bombs",
}

_MOST_SHOWN = 40
_MOST_NAMED = 3


@attrs.frozen(kw_only=True)
class SweepRow:
    """One combination, and the cost of its best plan whether or not she has the energy for it.

    A cost is None if there is no plan: no scenario applies, or her ammo is too little.
    """

    items: tuple[str, ...]
    """Those of the varied items that are held."""
    counts: Mapping[str, int] = attrs.field(hash=False)
    """The varied capacities."""
    verdict: FightVerdict
    """The verdict of the fight with this combination."""
    energy: int | None = None
    """The energy that the plan costs."""
    tanks_needed: int | None = None
    """The fewest energy tanks that survive it."""
    ammo: Counts | None = None
    """If the verdict is `unmodelled`, the ammo that kills the boss."""
    frames: Fraction | None = None
    """How long it takes."""
    weapons: Counts | None = None
    """The attacks of each weapon."""

    def to_json(self) -> dict[str, Any]:
        """Return the row as plain JSON data."""
        return with_ratios(self, *attrs.fields_dict(SweepRow))


@attrs.frozen(kw_only=True)
class Saving(Plain):
    """What an item saves, over the pairs of rows that differ in that item alone.

    The amounts come from the pairs in which both rows have a plan, and are None if none has.
    """

    item: str
    """The item's name."""
    pairs: int
    """How many such pairs there are."""
    enables: int
    """The pairs in which there is a plan only with the item."""
    wins: int
    """The pairs that are won only with the item."""
    least_energy: int | None
    """The least energy that it saves."""
    mean_energy: float | None
    """The mean energy that it saves."""
    most_energy: int | None
    """The most energy that it saves."""
    mean_ammo: Mapping[str, float] = attrs.field(hash=False)
    """For each ammo type whose use changes. Below 0 if she uses more."""


@attrs.frozen(kw_only=True)
class Sweep(Plain):
    """A boss's cost over every combination of some items and capacities."""

    boss: str
    """The boss's name."""
    loadout: Loadout
    """What is held in every row."""
    items: tuple[str, ...]
    """The items that are varied."""
    counts: Mapping[str, tuple[int, ...]] = attrs.field(hash=False)
    """The values tried for each varied capacity."""
    rows: tuple[SweepRow, ...] = attrs.field(repr=False)
    """One for each combination."""
    savings: tuple[Saving, ...] = attrs.field(repr=False)
    """One for each varied item, the most useful first."""
    lacking: tuple[Lack, ...] = attrs.field(repr=False)
    """If every row is `unmodelled`, what the scenarios lack in the last."""
    notes: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What else to know, such as that `defeat` prices this boss or that reserves are capped."""
    warnings: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What the skill names and the data lacks."""

    def to_csv(self) -> str:
        """Return the rows as CSV, with a column of 0 and 1 for each item."""
        costs = ("verdict", "energy", "tanks_needed", "missiles_used", "supers_used")
        headings = [*self.items, *self.counts, *costs, "power_bombs_used", "frames", "weapons"]
        lines = (
            [
                *(int(item in row.items) for item in self.items),
                *row.counts.values(),
                *(row.verdict.value, row.energy, row.tanks_needed),
                *(None if row.ammo is None else row.ammo[kind] for kind in Ammo),
                None if row.frames is None else decimal(row.frames),
                None if row.weapons is None else counted(row.weapons),
            ]
            for row in self.rows
        )
        return csv_table(headings, lines)

    def to_text(self, *, full: bool = False) -> str:
        """Return the tables for people. Unless `full`, a long one is cut down to a sample."""
        won = sum(row.verdict is FightVerdict.WIN for row in self.rows)
        tanks = "" if "energy_tanks" in self.counts else f" at {self.loadout.energy_tanks} ETank"
        headline = f"{self.boss}: {won:,} of {len(self.rows):,} combinations win{tanks}."
        if all(row.verdict is FightVerdict.UNMODELLED for row in self.rows):
            headline = f"{self.boss}: unmodelled in every combination: the energy cost is unknown."
        blocks = [[f"{headline} Held in all: {summary(self.loadout)}."]]
        killing = [row for row in self.rows if row.ammo is not None]
        priced = [row for row in killing if row.energy is not None] or killing
        few = priced if len(priced) <= _MOST_SHOWN else sample(priced, _MOST_SHOWN)
        shown = self.rows if full else few
        if shown:
            header = ["Items"] * bool(self.items) + [f">{COUNT_TITLES[key]}" for key in self.counts]
            header += ["Verdict", ">Energy", ">Tanks needed", ">Time", "Ammo"]
            blocks.append(text_table(header, map(self._cells, shown)))
        if len(shown) < len(self.rows):
            cost = "an energy cost" if priced and priced[0].energy is not None else "a way to kill"
            some = f", and these {len(shown)} are a sample" if len(shown) < len(priced) else ""
            blocks.append([f"Rows with {cost}: {len(priced):,}{some}. --full lists every row."])
        if any(row.energy is not None for row in self.rows) and self.savings:
            header = ["Item", ">Energy saved", ">Least", ">Most", ">Enables", ">Wins", "Ammo saved"]
            blocks.append(text_table(header, map(_saving_cells, self.savings)))
        if self.lacking or self.notes:
            blocks.append([*map(str, self.lacking), *self.notes])
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks)

    def _cells(self, row: SweepRow) -> list[object]:
        unknown = "?" if row.verdict is FightVerdict.UNMODELLED else "-"
        time = None if row.frames is None else seconds(row.frames)
        return [
            *[" ".join(row.items) or "none"] * bool(self.items),
            *row.counts.values(),
            row.verdict.value,
            *(unknown if cell is None else cell for cell in (row.energy, row.tanks_needed, time)),
            "cannot kill it" if row.ammo is None else counted(row.ammo, empty="none"),
        ]

    def __str__(self) -> str:
        return self.to_text()


def summary(loadout: Loadout) -> str:
    """Return a loadout in words, with only the number of its techs and flags if they are many."""
    if len(loadout.techs) + len(loadout.flags) <= _MOST_NAMED:
        return str(loadout)
    counts = {"techs": len(loadout.techs), "flags": len(loadout.flags)}
    rest = attrs.evolve(loadout, techs=(), flags=())
    many = counted({kind: count for kind, count in counts.items() if count})
    return f"{rest}, {many}" if rest.held else many


def sample(rows: Sequence[SweepRow], most: int) -> list[SweepRow]:
    """Return at most this many rows, spread evenly from cheapest to dearest.

    Of the rows that cost the same, only the one with the fewest items is a candidate. If rows
    must be left out, so are those that need more tanks than the game has.
    """
    if len(rows) > most:
        tanks = GAME_CAPACITIES["energy_tanks"]
        rows = [row for row in rows if (row.tanks_needed or 0) <= tanks] or rows
    distinct: dict[object, SweepRow] = {}
    for row in sorted(rows, key=lambda row: (row.energy or 0, len(row.items))):
        distinct.setdefault((row.energy, row.ammo, row.verdict), row)
    return spread(list(distinct.values()), most)


def spread(things: Sequence[T], most: int) -> list[T]:
    """Return at most this many things, evenly spaced from the first to the last."""
    count = min(len(things), most)
    return [things[at * (len(things) - 1) // max(1, count - 1)] for at in range(count)]


def _saving_cells(saving: Saving) -> list[object]:
    energies = (saving.mean_energy, saving.least_energy, saving.most_energy)
    return [
        saving.item,
        *("-" if energy is None else round(energy) for energy in energies),
        f"{saving.enables} of {saving.pairs}",
        f"{saving.wins} of {saving.pairs}",
        ", ".join(f"{n:.1f} {kind}" for kind, n in saving.mean_ammo.items() if round(n, 1)),
    ]
