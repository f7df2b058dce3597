"""What effects do to a fighter."""

from typing import Any

from minicon_sim.engines.jit import called, inlined
from minicon_sim.engines.kernel.notes import note
from minicon_sim.engines.kernel.records import (
    ATTACK_BUFF,
    ATTACK_DEBUFF,
    DAMAGE,
    HEAL,
    HURT,
    SHIELD,
    at,
)
from minicon_sim.engines.kernel.teams import fall


@inlined
def apply(battle: Any, log: Any, effect: int, sender: int, target: int, value: int) -> None:
    if effect == DAMAGE:
        damage(battle, log, sender, target, value)
    elif effect == HEAL:
        gain = min(value, battle.base_health[target] - battle.health[target])
        battle.health[target] += gain
        note(battle, log, HEAL, sender, target, gain)
    elif effect == ATTACK_BUFF:
        battle.attack[target] += value
        note(battle, log, ATTACK_BUFF, sender, target, value)
    elif effect == ATTACK_DEBUFF:
        loss = min(value, battle.attack[target] - 1)
        battle.attack[target] -= loss
        note(battle, log, ATTACK_DEBUFF, sender, target, -loss)
    else:
        battle.shield[target] += value
        note(battle, log, SHIELD, sender, target, value)


@inlined
def damage(battle: Any, log: Any, sender: int, target: int, value: int) -> None:
    # The dead have no shield left.
    if battle.shield[target]:
        absorbed = min(value, battle.shield[target])
        battle.shield[target] -= absorbed
        note(battle, log, SHIELD, sender, target, -absorbed)
        value -= absorbed
    health = battle.health[target]
    if health == 0 or value == 0:
        return
    battle.health[target] = max(0, health - value)
    note(battle, log, DAMAGE, sender, target, -value)
    # Written first and counted only if it is new and has a perk to cast, since a branch here
    # is hard to predict.
    battle.hurt_queue[at(battle.hurt_count)] = target
    is_new = battle.last_hurt[target] != battle.clock
    battle.hurt_count += is_new & (battle.ready[target, HURT] != 0)
    battle.last_hurt[target] = battle.clock
    if value >= health:
        _die(battle, sender, target)


@called
def _die(battle: Any, sender: int, target: int) -> None:
    fall(battle, target)
    battle.dead[at(battle.dead_count)] = target
    battle.dead_count += 1
    for place in range(battle.first_pending_killer, battle.killer_count):
        if battle.killers[at(place)] == sender:
            return
    battle.killers[at(battle.killer_count)] = sender
    battle.killer_count += 1
