"""A batch of matches, one after another in the same record."""

from typing import Any

from minicon_sim.engines.jit import inlined, kernel_entry
from minicon_sim.engines.kernel.battle import play_round
from minicon_sim.engines.kernel.records import DEFENDER, at
from minicon_sim.engines.kernel.teams import enlist, stand


@inlined
def _set_up(battle: Any, cards: Any, picks: Any, match: int) -> None:
    entry = match * (battle.picks[0] + battle.picks[1])
    battle.steps = 0
    for side in range(2):
        battle.alive[side] = battle.slots[side] = battle.picks[side]
        for slot in range(battle.picks[side]):
            fighter = side * DEFENDER + slot
            enlist(battle, cards[at(picks[at(entry)])], at(fighter))
            stand(battle, at(fighter), fighter, slot)
            entry += 1
    battle.dead_count = battle.first_pending_dead = 0
    battle.killer_count = battle.first_pending_killer = 0


@kernel_entry
def play_all(
    battles: Any,
    cards: Any,
    perks: Any,
    chart: Any,
    picks: Any,
    attacker_first: bool,
    round_limit: int,
    most_steps: int,
    played: Any,
    log: Any,
) -> tuple[int, int]:
    """Fill the arrays of a `Played`, and stop at a match that needs more than `most_steps`.

    Return the slots filled, and the steps of the last match.
    """
    battle = battles[0]
    rounds, survivors, health_left, slots, healths, attacks = played
    filled = steps = 0
    for match in range(len(rounds)):
        _set_up(battle, cards, picks, match)
        battle.attacker_first = attacker_first
        number = steps = 0
        while battle.alive[0] and battle.alive[1] and number < round_limit:
            number += 1
            steps += battle.steps
            if steps > most_steps:
                return filled, steps
            play_round(battle, log, cards, perks, chart)
        rounds[match] = number
        for side in range(2):
            entry, health = at(2 * match + side), 0
            for fighter in range(side * DEFENDER, side * DEFENDER + battle.slots[side]):
                healths[at(filled)] = battle.health[at(fighter)]
                attacks[at(filled)] = battle.attack[at(fighter)]
                health += battle.health[at(fighter)]
                filled += 1
            survivors[entry], slots[entry] = battle.alive[side], battle.slots[side]
            health_left[entry] = health
    return filled, steps
