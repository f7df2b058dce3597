"""Ordering states, and dropping those that another dominates."""

from boss_scenarios.requirements.samus import Samus
from gamerules.plumbing.budget import Budget

_BITS_A_STEP = 2_000


def rank(samus: Samus) -> tuple[int, ...]:
    """Return a key by which more is better. Ties go to the one with more regular energy."""
    return *samus.resources.rank, samus.resources.energy


def undominated(states: list[Samus], work: Budget) -> list[Samus]:
    """Return the states that no other matches in all five resources, best first."""
    work.spend(4 * len(states))
    if len(states) < 2:
        return states
    if len(contexts := dict.fromkeys(samus.context for samus in states)) > 1:
        # Only states with the same equipment on can be compared.
        groups = ([samus for samus in states if samus.context is each] for each in contexts)
        kept = [samus for group in groups for samus in undominated(group, work)]
        return sorted(kept, key=rank, reverse=True)
    ranked = sorted(states, key=rank, reverse=True)
    columns = zip(*(samus.resources for samus in ranked), strict=True)
    varying = [(column, values) for column in columns if len(values := set(column)) > 1]
    work.spend(len(ranked) * sum(len(values) for _, values in varying) // _BITS_A_STEP)
    tables = [(column, _holders(column, values)) for column, values in varying]
    kept = []
    for index, state in enumerate(ranked):
        # Only a state of higher rank can dominate this one.
        rivals = (1 << index) - 1
        for column, holders in tables:
            rivals &= holders[column[index]]
        if not rivals:
            kept.append(state)
    return kept


def _holders(column: tuple[int, ...], values: set[int]) -> dict[int, int]:
    """Return for each amount the states that hold at least that much, as a bit for each."""
    holders = dict.fromkeys(sorted(values, reverse=True), 0)
    for index, value in enumerate(column):
        holders[value] |= 1 << index
    richer = 0
    for value, exactly in holders.items():
        richer = holders[value] = richer | exactly
    return holders
