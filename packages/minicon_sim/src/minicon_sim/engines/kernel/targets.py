"""Whom a perk reaches."""

from typing import Any

import numpy as np

from minicon_sim.engines.jit import called, inlined
from minicon_sim.engines.kernel.records import (
    ALL,
    DEFENDER,
    EVERYONE,
    LAST,
    STRONGEST,
    WEAKEST,
    at,
)

_HIGHEST = 2**63 - 1


@inlined
def aim(battle: Any, perk: Any, caster: int) -> int:
    """Put the perk's living targets in `aimed`, and return how many there are."""
    hostile = perk.effect & 1
    side = at(caster >= DEFENDER) ^ at(hostile)
    front, alive = np.int64(side) * DEFENDER, battle.alive[side]
    ahead = np.int64(battle.ahead[caster]) * (1 - hostile)
    anchor_is_gone = (hostile == 0) & (battle.health[caster] == 0)
    found = 0
    for entry in range(perk.count):
        index = perk.targets[at(entry)]
        if index >= WEAKEST:
            found = _aim_word(battle, index, front, alive, np.int64(found))
        else:
            # Written first and counted only if it is there, since a branch is hard to predict.
            place = ahead + index - (anchor_is_gone & (index > 0))
            battle.aimed[at(found)] = battle.living[at((front + place) % EVERYONE)]
            found += (at(place) < at(alive)) & ~(anchor_is_gone & (index == 0))
    return found


@called
def _aim_word(battle: Any, word: int, front: int, alive: int, found: int) -> int:
    if word == ALL:
        for place in range(alive):
            battle.aimed[at(found + place)] = battle.living[at(front + place)]
        return found + alive
    if alive == 0:
        return found
    best = front + alive - 1
    if word != LAST:
        # From the back, so that a tie goes to the front.
        most = -_HIGHEST
        for place in range(best, front - 1, -1):
            other = battle.living[at(place)]
            health, attack = battle.health[other], battle.attack[other]
            figure = attack if word == STRONGEST else -health
            best, most = place if figure >= most else best, max(figure, most)
    battle.aimed[at(found)] = battle.living[at(best)]
    return found + 1
