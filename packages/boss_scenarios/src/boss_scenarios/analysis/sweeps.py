"""A boss's cost over combinations of items, tanks and ammo."""

import itertools
import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

import attrs

from boss_scenarios.analysis.sweep_report import Saving, Sweep, SweepRow
from boss_scenarios.analysis.tanks import tanks_to_survive, with_ample_energy
from boss_scenarios.builtin import builtin_data
from boss_scenarios.fights.notes import notes_on
from boss_scenarios.fights.query import fight
from boss_scenarios.fights.search.approaches import approaches, scenario_applies
from boss_scenarios.fights.search.choices import best_choice
from boss_scenarios.fights.search.plans import plan_work
from boss_scenarios.fights.search.sequences import best_outcome
from boss_scenarios.fights.start import enter
from boss_scenarios.fights.working import write_plan
from boss_scenarios.limits import MAX_SWEEP_ROWS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_set
from boss_scenarios.model.fight import FightVerdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.leaves import deciding_names
from boss_scenarios.requirements.samus import Linked, Samus
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.names import Names
from gamerules.requirements import Counts

# Enough, together, to kill any boss of the game that has a scenario.
_SOME_AMMO = {"missiles": (0, 100), "supers": (0, 30)}


def sweep(
    boss: str,
    loadout: Loadout,
    *,
    items: Iterable[str] | None = None,
    energy_tanks: Iterable[int] | None = None,
    reserve_tanks: Iterable[int] | None = None,
    missiles: Iterable[int] | None = None,
    supers: Iterable[int] | None = None,
    power_bombs: Iterable[int] | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    data: Dataset | None = None,
) -> Sweep:
    """Return the cost with and without each of `items`, at each of the capacities given.

    What is not varied comes from the loadout. If nothing is named, the items varied are those of
    the loadout that bear on this boss (all that do, if it has no items), and a loadout with no
    ammo is also tried with 100 Missiles and with 30 Supers.
    """
    data = data or builtin_data()
    context = enter(data, loadout, settings, None, skill).context
    loadout, name = context.loadout, data.boss(boss).name
    given = {
        "energy_tanks": energy_tanks,
        "reserve_tanks": reserve_tanks,
        "missiles": missiles,
        "supers": supers,
        "power_bombs": power_bombs,
    }
    counts = {key: _values(key, values) for key, values in given.items() if values is not None}
    if items is None and not counts:
        chosen = _bearing_on(name, context.linked) & (loadout.items or context.linked.items)
        counts = {} if loadout.capacity.ammo_counts else dict(_SOME_AMMO)
    else:
        known = Names("item", {item: item for item in data.items})
        chosen = frozenset(map(known.find, sorted(name_set(items or ()), key=str)))
    varied = tuple(item for item in data.items if item in chosen)
    if 2 ** len(varied) * math.prod(map(len, counts.values())) > MAX_SWEEP_ROWS:
        raise _too_many_rows()
    numbers: dict[str, Any] = dict.fromkeys(counts, 0)
    fixed = attrs.evolve(loadout, items=loadout.items - chosen, **numbers)
    rows = []
    for size in range(len(varied) + 1):
        subsets = itertools.combinations(varied, size)
        for held, values in itertools.product(subsets, itertools.product(*counts.values())):
            numbers = dict(zip(counts, values, strict=True))
            last = attrs.evolve(fixed, items=fixed.items.union(held), **numbers)
            rows.append(_row(name, enter(data, last, settings, None, skill), held, numbers))
    savings = sorted(
        (_saving(item, rows) for item in varied),
        key=lambda saving: (-saving.enables, -(saving.mean_energy or 0)),
    )
    unmodelled = all(row.verdict is FightVerdict.UNMODELLED for row in rows)
    return Sweep(
        boss=name,
        loadout=fixed,
        items=varied,
        counts=counts,
        rows=tuple(rows),
        savings=tuple(savings),
        lacking=fight(name, last, settings=settings, skill=skill, data=data).lacking
        if unmodelled
        else (),
        notes=tuple(notes_on(data.boss(boss), context, modelled=False)) if unmodelled else (),
        warnings=context.warnings,
    )


def _too_many_rows() -> LimitError:
    return LimitError(f"the sweep has more combinations than the limit of {MAX_SWEEP_ROWS:,}")


def _values(field: str, given: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(given, Iterable):
        raise GameRulesError(f"{field} takes the values to try, such as range(0, 15)")
    values = list(itertools.islice(given, MAX_SWEEP_ROWS + 1))
    if len(values) > MAX_SWEEP_ROWS:
        raise _too_many_rows()
    if not values:
        raise GameRulesError(f"{field} needs at least one value to try")
    capacity = attrs.fields_dict(Loadout)[field]
    for value in values:
        if capacity.validator:
            capacity.validator(None, capacity, value)
    return tuple(sorted(set(values)))


def _bearing_on(name: str, linked: Linked) -> frozenset[str]:
    """Return the items that can change a fight with this boss."""
    boss, scenarios = linked.bosses.find(name), linked.scenarios.get(name, [])
    listed = [
        (each.scenario.explicit_weapons, each.scenario.excluded_weapons) for each in scenarios
    ]
    trees = [
        tree for each in scenarios for tree in (each.requires, *each.windows, *each.avoidances)
    ]
    trees += (
        tree
        for weapon, tree in linked.weapons.items()
        if boss.damage_from(weapon)
        and any(weapon.is_allowed(*lists) for lists in [(None, ()), *listed])
    )
    found = set(linked.suit_names) if any(each.attacks for each in scenarios) else set()
    for names in map(deciding_names, trees):
        found |= linked.items if names is None else names
    return linked.items & found


def _row(boss: str, samus: Samus, items: tuple[str, ...], counts: dict[str, int]) -> SweepRow:
    enemy = samus.context.linked.bosses.find(boss)
    choice, left = best_outcome(enemy, samus, plan_work()) or (None, None)
    if not scenario_applies(enemy, samus):
        ammo = left and samus.resources.minus(left.resources).ammo_counts
        return SweepRow(items=items, counts=counts, verdict=FightVerdict.UNMODELLED, ammo=ammo)
    verdict = FightVerdict.WIN if choice else FightVerdict.LOSE
    if choice is None:
        samus = with_ample_energy(samus)
        choice = best_choice(approaches(boss, samus), samus.resources, plan_work())
    if choice is None:
        return SweepRow(items=items, counts=counts, verdict=verdict)
    plan = write_plan(choice, samus)
    return SweepRow(
        items=items,
        counts=counts,
        verdict=verdict,
        energy=plan.energy,
        tanks_needed=tanks_to_survive(plan.energy, samus.context),
        ammo=plan.ammo,
        frames=plan.frames,
        weapons=plan.weapons,
    )


def _saving(item: str, rows: Sequence[SweepRow]) -> Saving:
    without = {(row.items, *row.counts.values()): row for row in rows if item not in row.items}
    pairs = [
        (without[tuple(other for other in row.items if other != item), *row.counts.values()], row)
        for row in rows
        if item in row.items
    ]
    energy, ammo = [], {kind.value: 0 for kind in Ammo}
    for before, after in pairs:
        if before.energy is not None and after.energy is not None:
            energy.append(before.energy - after.energy)
            for kind in ammo:
                ammo[kind] += (before.ammo or Counts())[kind] - (after.ammo or Counts())[kind]
    won = FightVerdict.WIN
    return Saving(
        item=item,
        pairs=len(pairs),
        enables=sum(before.energy is None and after.energy is not None for before, after in pairs),
        wins=sum(before.verdict is not won and after.verdict is won for before, after in pairs),
        least_energy=min(energy, default=None),
        mean_energy=fmean(energy) if energy else None,
        most_energy=max(energy, default=None),
        mean_ammo={kind: total / len(energy) for kind, total in ammo.items() if total},
    )
