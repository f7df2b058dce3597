"""The ways to pay for, or decline, a scenario's windows and avoidances."""

import operator
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from boss_scenarios.limits import MAX_VARIANTS
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.loadout import Settings
from boss_scenarios.rules.fights.guns import UNLIMITED
from boss_scenarios.rules.fights.pace import Pace
from boss_scenarios.rules.samus import LinkedScenario, Samus, dominates
from gamerules import LimitError
from gamerules.requirements import outcomes


class Variant(NamedTuple):
    """One set of choices made before a fight."""

    paid: tuple[int, ...]
    """What was spent up front, in the order of `Samus`."""
    windows: tuple[bool, ...]
    avoided: tuple[bool, ...]
    pace: Pace | None
    """None if no window is open, so that Samus can never attack."""

    def budget(self, samus: Samus) -> list[int]:
        """Return the most that the fight itself may cost."""
        energy, reserve, missiles, supers, power_bombs = self.paid
        return [
            samus[0] + samus[1] - energy - reserve - 1,
            samus[4] - power_bombs,
            samus[3] - supers,
            samus[2] - missiles,
            UNLIMITED,
            UNLIMITED,
        ]

    def total(self, cost: list[int]) -> tuple[int, int, int, int]:
        """Return a plan's energy, Power Bombs, Supers and Missiles, with what was paid."""
        energy, reserve, missiles, supers, power_bombs = self.paid
        return (
            cost[0] + energy + reserve,
            cost[1] + power_bombs,
            cost[2] + supers,
            cost[3] + missiles,
        )

    def left(self, samus: Samus, cost: list[int]) -> Samus | None:
        """Return Samus after paying up front and then for a plan, or None if she cannot."""
        ready = Samus._make((*map(operator.sub, samus, self.paid), samus.context))
        return ready.after(cost[0], cost[3], cost[2], cost[1])


def make_variants(
    boss: Enemy, linked: LinkedScenario, settings: Settings, start: Samus, ready: Iterable[Samus]
) -> list[Variant]:
    """Return every variant that can follow from the `ready` states, priced from `start`."""
    choices: list[tuple[Samus, tuple[bool, ...]]] = [(samus, ()) for samus in ready]
    for tree in (*linked.windows, *linked.avoidances):
        following = []
        for samus, met in choices:
            paid = outcomes(tree, samus, dominates=dominates)
            if not any(dominates(after, samus) for after in paid):
                following.append((samus, (*met, False)))
            following += [(after, (*met, True)) for after in paid]
            check_variant_count(len(following))
        choices = list(dict.fromkeys(following))
    split = len(linked.windows)
    paces = {met: _pace(boss, linked, settings, start, met) for met in {met for _, met in choices}}
    return [
        Variant(tuple(map(operator.sub, start[:5], samus)), met[:split], met[split:], paces[met])
        for samus, met in choices
    ]


def check_variant_count(count: int) -> None:
    """Raise `LimitError` if a scenario has too many variants."""
    if count > MAX_VARIANTS:
        raise LimitError(f"a scenario has more variants than the limit of {MAX_VARIANTS:,}")


def _pace(
    boss: Enemy, linked: LinkedScenario, settings: Settings, samus: Samus, met: tuple[bool, ...]
) -> Pace | None:
    scenario, held = linked.scenario, samus.context.loadout.held
    windows = zip(scenario.damage_windows, met, strict=False)
    percent = sum((window.window_percent for window, is_open in windows if is_open), Fraction(0))
    if not percent:
        return None
    avoided = met[len(linked.windows) :]
    hits = (
        (entry.frequency_frames, attack.damage_to(held))
        for entry, attack, skip in zip(
            scenario.incoming_damage, linked.attacks, avoided, strict=True
        )
        if not skip
    )
    return Pace(percent, hits, scenario.particle_frequency_frames, boss.farmable_drops, settings)
