"""The data as a setting or a helper changes it."""

import functools

import attrs

from boss_scenarios.model.combatants import Multiplier
from boss_scenarios.model.dataset import Dataset

_PROGRESSIVE_SUITS = {
    "h_heatProof": ["Varia"],
    "h_lavaProof": ["Varia", "Gravity"],
    "h_fullEnemyDamageReduction": ["Varia", "Gravity"],
}


@functools.lru_cache(maxsize=16)
def with_progressive_suits(data: Dataset) -> Dataset:
    """Return the data in which each suit halves damage."""
    return data.with_changes(helpers=_PROGRESSIVE_SUITS)


@functools.lru_cache(maxsize=16)
def with_doubled_supers(data: Dataset) -> Dataset:
    """Return the data in which Supers deal double damage to every phase of Mother Brain."""
    doubled = Multiplier("Super", 2)
    return data.with_changes(
        bosses=(
            attrs.evolve(boss, damage_multipliers=(*boss.damage_multipliers, doubled))
            for boss in data.bosses
            if boss.name.startswith("Mother Brain")
        )
    )
