"""The least tanks and ammo that win."""

import bisect
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from boss_scenarios.builtin import builtin_data
from boss_scenarios.fights.query import can_win, fight
from boss_scenarios.fights.search.ammo_kills import ammo_only_kills
from boss_scenarios.fights.start import enter
from boss_scenarios.limits import MAX_AMMO, MAX_MINIMUM_GRID, MAX_TANKS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fight import DIES_BY_STRAT, FightVerdict, Lack
from boss_scenarios.model.loadout import (
    DEFAULT_SETTINGS,
    EXPANSIONS,
    GAME_CAPACITIES,
    PACK,
    Loadout,
    Settings,
)
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.words import counted
from gamerules import LimitError
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded

_AMMO = ("missiles", "supers", "power_bombs")
_ITEMS = {field: item for item, field in EXPANSIONS.items()}
_MOST_SHOWN = 60


@attrs.frozen(order=True)
class Capacities(Plain):
    """Energy tanks, and ammo in units."""

    energy_tanks: int
    """Energy tanks."""
    missiles: int
    """Missile capacity."""
    supers: int
    """Super Missile capacity."""
    power_bombs: int
    """Power Bomb capacity."""

    def given_to(self, loadout: Loadout) -> Loadout:
        """Return the loadout with these capacities in place of its own."""
        return attrs.evolve(loadout, **self.to_json())

    def __str__(self) -> str:
        counts = {_ITEMS[field]: count for field, count in self.to_json().items() if count}
        return counted(counts, empty="no tanks or ammo")


@attrs.frozen(kw_only=True)
class Minimum(Plain):
    """The sets of tanks and ammo that win, and from which nothing can be taken away."""

    boss: str
    """The boss's name."""
    verdict: FightVerdict
    """`win` if any set does. Otherwise the verdict of the fight with `most`."""
    packs: bool
    """Whether ammo was tried only in packs of five."""
    most: Capacities
    """The top of the range that was searched."""
    sets: tuple[Capacities, ...] = attrs.field(repr=False)
    """Fewest tanks first."""
    ammo_only: tuple[Capacities, ...] = attrs.field(repr=False)
    """If the verdict is `unmodelled`: the least ammo that kills. The tanks needed are unknown."""
    lacking: tuple[Lack, ...]
    """If no set wins, what is lacking for each scenario that does not apply."""
    dies_by_strat: bool = attrs.field(default=False, repr=False)
    """Whether damage cannot kill this boss at all, so that only a strat of its room does."""
    notes: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What else to know, such as that `defeat` prices this boss or that reserves are capped."""
    warnings: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What the skill names and the data lacks."""

    def to_text(self, *, full: bool = False) -> str:
        """Return the answer for people. Unless `full`, a long list is cut down to its extremes."""
        every = self.sets or self.ammo_only
        shown = every if full or len(every) <= _MOST_SHOWN else _extremes(every)
        blocks = [printable(f"{self.boss}: {self._headline()}")]
        if shown:
            header = (">Tanks", ">Missiles", ">Supers", ">Power Bombs")
            blocks.append("\n".join(text_table(header, map(self._row, shown))))
        if len(shown) < len(every):
            blocks.append(
                f"These {len(shown)} rely most on a single kind of ammo. "
                f"--full lists all {len(every):,}."
            )
        if self.lacking or self.notes:
            blocks.append("\n".join(map(str, (*self.lacking, *self.notes))))
        return "\n\n".join(blocks)

    def _headline(self) -> str:
        if len(self.sets) == 1:
            return "there is one way to win with no tank or ammo to spare."
        if self.sets:
            return f"there are {len(self.sets):,} ways to win with no tank or ammo to spare."
        if self.dies_by_strat:
            return f"{DIES_BY_STRAT}."
        if self.verdict is FightVerdict.LOSE:
            return f"these items lose, even with {self.most}."
        reason = "no scenario applies" if self.lacking else "it has no scenario"
        ammo = "This ammo kills it" if self.ammo_only else f"Even {self.most} cannot kill it"
        return f"unmodelled, since {reason}: the tanks needed are unknown. {ammo}."

    def _row(self, each: Capacities) -> list[object]:
        def ammo(units: int) -> str:
            packs = f"{units // PACK} pack{'s' * (units != PACK)}"
            return f"{units} ({packs})" if self.packs and units else str(units)

        tanks = each.energy_tanks if self.sets else "?"
        return [tanks, *(ammo(getattr(each, field)) for field in _AMMO)]

    def __str__(self) -> str:
        return self.to_text()


def _extremes(sets: Sequence[Capacities]) -> list[Capacities]:
    """For each number of tanks and kind of ammo, return the set that needs least of the others."""
    kept = set()
    for _, alike in itertools.groupby(sets, key=lambda each: each.energy_tanks):
        group = [(attrs.astuple(each)[1:], each) for each in alike]
        for kind in range(len(_AMMO)):
            kept.add(min((sum(ammo) - ammo[kind], each) for ammo, each in group)[1])
    return sorted(kept)


def minimum(
    boss: str,
    loadout: Loadout,
    *,
    packs: bool = False,
    max_energy_tanks: int = GAME_CAPACITIES["energy_tanks"],
    max_missiles: int = GAME_CAPACITIES["missiles"],
    max_supers: int = GAME_CAPACITIES["supers"],
    max_power_bombs: int = GAME_CAPACITIES["power_bombs"],
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    data: Dataset | None = None,
) -> Minimum:
    """Return every winning set of tanks and ammo that no other undercuts in all four counts.

    Each count runs from what the loadout already holds up to its `max_`. With `packs`, ammo
    comes in fives.
    """
    data = data or builtin_data()
    loadout = enter(data, loadout, settings, None, skill).context.loadout
    Bounded(0, limit=MAX_TANKS).check("max_energy_tanks", max_energy_tanks)
    tanks = range(loadout.energy_tanks, max(loadout.energy_tanks, max_energy_tanks) + 1)
    missiles, supers, power_bombs = (
        _ammo_range(field, getattr(loadout, field), most, PACK if packs else 1)
        for field, most in zip(_AMMO, (max_missiles, max_supers, max_power_bombs), strict=True)
    )
    if math.prod(map(len, (tanks, supers, power_bombs))) > MAX_MINIMUM_GRID:
        raise LimitError(
            "the tanks, Supers and Power Bombs can be combined in more ways than the limit of "
            f"{MAX_MINIMUM_GRID:,}: lower a maximum, or count in packs"
        )
    most = Capacities(tanks[-1], missiles[-1], supers[-1], power_bombs[-1])
    at_most = fight(boss, most.given_to(loadout), settings=settings, skill=skill, data=data)
    holding = functools.partial(attrs.evolve, loadout)

    def wins(**counts: Any) -> bool:
        return can_win(boss, holding(**counts), settings=settings, skill=skill, data=data)

    def kills(**counts: Any) -> bool:
        return any(ammo_only_kills(enemy, enter(data, holding(**counts), settings, None, skill)))

    enemy = data.boss(boss)
    sets = sorted(_least(wins, tanks, missiles, supers, power_bombs))
    unmodelled = not sets and at_most.verdict is FightVerdict.UNMODELLED
    ammo_only = _least(kills, tanks[:1], missiles, supers, power_bombs) if unmodelled else ()
    return Minimum(
        boss=enemy.name,
        verdict=FightVerdict.WIN if sets else at_most.verdict,
        packs=packs,
        most=most,
        sets=tuple(sets),
        ammo_only=tuple(sorted(ammo_only)),
        lacking=() if sets else at_most.lacking,
        dies_by_strat=at_most.dies_by_strat,
        notes=at_most.notes,
        warnings=at_most.warnings,
    )


def _ammo_range(field: str, held: int, most: int, step: int) -> range:
    Bounded(0, limit=MAX_AMMO).check(f"max_{field}", most)
    least = -(-held // step) * step
    return range(least, max(least, most) + 1, step)


def _least(
    enough: Callable[..., bool], tanks: range, missiles: range, supers: range, power_bombs: range
) -> Iterator[Capacities]:
    """Yield the undominated capacities that are enough.

    A scenario can ask whether an ammo type is held, so none and some are tried apart. Beyond
    that, more Missiles and Power Bombs are taken never to hurt.
    """
    # For each count of Supers and Power Bombs: the place in `missiles` of the fewest that are
    # enough with no more of either, and no more tanks than have been tried.
    fewest = [[len(missiles)] * len(power_bombs) for _ in supers]
    for tank_count, (row, super_count) in itertools.product(tanks, enumerate(supers)):
        here, above = fewest[row], fewest[max(0, row - 1)]
        fixed = functools.partial(enough, energy_tanks=tank_count, supers=super_count)
        floor = 0
        for column, bombs in enumerate(power_bombs):
            beaten = min(here[column], above[column], here[max(0, column - 1)])
            if column == 1:
                # What all the Power Bombs cannot save is not worth asking of fewer.
                with_all = functools.partial(fixed, power_bombs=power_bombs[-1])
                floor = _first(with_all, missiles, 0, beaten)
            here[column] = beaten
            if floor < beaten:
                with_these = functools.partial(fixed, power_bombs=bombs)
                here[column] = found = _first(with_these, missiles, floor, beaten)
                if found < beaten:
                    yield Capacities(tank_count, missiles[found], super_count, bombs)


def _first(enough: Callable[..., bool], missiles: range, low: int, high: int) -> int:
    """Return the first place from `low` at which the Missiles are enough, or else `high`."""
    if low == 0 < high:
        if enough(missiles=missiles[0]):
            return 0
        low = 1
    # The answer is usually `high` or just below it, so step down in growing strides.
    stride = 1
    while low < high:
        probe = max(low, high - stride)
        if not enough(missiles=missiles[probe]):
            return bisect.bisect_left(
                missiles, True, probe + 1, high, key=lambda n: enough(missiles=n)
            )
        high, stride = probe, 2 * stride
    return high
