"""Who is on each side, and the order in which they stand."""

from typing import Any

import numpy as np

from minicon_sim.engines.jit import called, inlined
from minicon_sim.engines.kernel.records import DEFENDER, PLACES, at


@inlined
def enlist(battle: Any, card: Any, fighter: int) -> None:
    battle.health[fighter] = battle.base_health[fighter] = card.health
    battle.attack[fighter], battle.shield[fighter] = card.attack, 0
    battle.type[fighter] = card.type
    for trigger in range(4):
        battle.ready[fighter, trigger] = card.ready[trigger]
    for place in range(PLACES):
        battle.casts[fighter, place] = 0
    battle.steps += card.steps


@called
def count_cast(battle: Any, perks: Any, perk: Any, caster: int, trigger: int) -> None:
    """Count a cast of a perk that has `times`. `ready` moves on past the spent."""
    battle.casts[caster, at(perk.place)] += 1
    while is_spent(battle, perks[battle.ready[caster, trigger]], caster):
        battle.ready[caster, trigger] = perks[battle.ready[caster, trigger]].next


@inlined
def is_spent(battle: Any, perk: Any, caster: int) -> Any:
    return (perk.times != 0) & (battle.casts[caster, at(perk.place)] == perk.times)


@inlined
def stand(battle: Any, fighter: int, stands: int, ahead: int) -> None:
    battle.row[at(stands)], battle.stands[fighter] = fighter, stands
    battle.living[at((fighter & DEFENDER) + ahead)], battle.ahead[fighter] = fighter, ahead


@inlined
def place_behind(battle: Any, fighter: int) -> Any:
    """Return the place, among its side's living, of the next one behind a fighter."""
    return np.int64(battle.ahead[fighter]) + (battle.health[fighter] > 0)


@called
def summon(battle: Any, card: Any, summoner: int) -> int:
    """Stand a newcomer directly behind its summoner and return it, or -1 if no slot is left."""
    side = np.int64(summoner) // DEFENDER
    front = side * DEFENDER
    if battle.slots[side] >= battle.most_slots:
        return -1
    newcomer, stands = front + battle.slots[side], np.int64(battle.stands[summoner]) + 1
    ahead = place_behind(battle, summoner)
    for place in range(front + battle.alive[side], front + ahead, -1):
        battle.living[at(place)] = battle.living[at(place - 1)]
    for index in range(newcomer, stands, -1):
        moved = battle.row[at(index)] = battle.row[at(index - 1)]
        battle.stands[moved] += 1
        battle.ahead[moved] += 1
    enlist(battle, card, at(newcomer))
    stand(battle, at(newcomer), stands, ahead)
    battle.slots[side] += 1
    battle.alive[side] += 1
    return newcomer  # type: ignore[no-any-return]


@inlined
def fall(battle: Any, fighter: int) -> None:
    """Take a fighter from among the living. It keeps its place in the row."""
    side = np.int64(fighter) // DEFENDER
    front = side * DEFENDER
    battle.alive[side] -= 1
    for index in range(np.int64(battle.stands[fighter]) + 1, front + battle.slots[side]):
        behind = battle.row[at(index)]
        battle.ahead[behind] -= 1
        # A dead one writes to the place of the next living one, who then writes it again.
        battle.living[at(front + battle.ahead[behind])] = behind
