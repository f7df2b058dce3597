"""What is kept track of along one requirement, when there is no route around it."""

from collections.abc import Sequence

from boss_scenarios.requirements.ranking import rank, undominated
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.requirements.situation import (
    SHINECHARGE_FRAMES,
    Open,
    Runway,
    ShinechargeFrames,
)
from gamerules.plumbing.budget import Budget


def bears_on_shinecharge(leaf: Open) -> bool:
    """Return whether an element gains a shinecharge or spends its frames."""
    charges = isinstance(leaf, Runway) and leaf.kind == "canShineCharge"
    return charges or isinstance(leaf, ShinechargeFrames)


def pay_alone(leaf: Open, samus: Samus) -> Sequence[Samus] | None:
    """Return the outcomes of an open element, or None unless the skill decides it."""
    known, charge = leaf.known(samus.context), samus.situation.shinecharge
    if known is False:
        return ()
    if known:
        return (_charged(samus, SHINECHARGE_FRAMES) if bears_on_shinecharge(leaf) else samus,)
    if isinstance(leaf, ShinechargeFrames) and charge is not None:
        left = leaf.left(charge, samus.context)
        return () if left is None else (_charged(samus, left),)
    return None


def pruned_alone(states: list[Samus], work: Budget) -> list[Samus]:
    """Return the states that no other with the same shinecharge beats, the best first."""
    if len(states) < 2:
        return states
    alike: dict[int | None, list[Samus]] = {}
    # Of two states with the same resources, the earlier is kept.
    for samus in sorted(states, key=lambda samus: len(samus.situation.unmodelled)):
        alike.setdefault(samus.situation.shinecharge, []).append(samus)
    kept = [samus for group in alike.values() for samus in undominated(group, work)]
    return kept if len(alike) == 1 else sorted(kept, key=rank, reverse=True)


def _charged(samus: Samus, frames: int) -> Samus:
    return samus._replace(situation=samus.situation._replace(shinecharge=frames))
