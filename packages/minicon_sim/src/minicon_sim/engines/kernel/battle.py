"""A round, stage by stage."""

from typing import Any

import numpy as np

from minicon_sim.engines.jit import called, inlined
from minicon_sim.engines.kernel.fighters import apply, damage
from minicon_sim.engines.kernel.notes import begin_group, begin_stage, note
from minicon_sim.engines.kernel.records import (
    DEAD,
    DEFENDER,
    HURT,
    KILL,
    START,
    STRIKE,
    SUMMON,
    at,
)
from minicon_sim.engines.kernel.targets import aim
from minicon_sim.engines.kernel.teams import count_cast, is_spent, place_behind, summon


@inlined
def _cast(battle: Any, log: Any, cards: Any, perks: Any, caster: int, trigger: int) -> None:
    number = battle.ready[caster, trigger]
    while number:
        perk = perks[number]
        number = perk.next
        if perk.times:
            if is_spent(battle, perk, caster):
                continue
            count_cast(battle, perks, perk, caster, trigger)
        effect, value = perk.effect, perk.value
        if effect == SUMMON:
            newcomer = summon(battle, cards[value], caster)
            if newcomer >= 0:
                note(battle, log, SUMMON, caster, newcomer, perk.place + 1)
        else:
            for entry in range(aim(battle, perk, caster)):
                apply(battle, log, effect, caster, np.uint32(battle.aimed[at(entry)]), value)


@called
def _run_chain(battle: Any, log: Any, cards: Any, perks: Any) -> None:
    # Each minicon dies once, so the two lists only grow and a wave is a stretch of each.
    while battle.first_pending_dead < battle.dead_count:
        dead = range(battle.first_pending_dead, battle.dead_count)
        killers = range(battle.first_pending_killer, battle.killer_count)
        battle.first_pending_dead = battle.dead_count
        battle.first_pending_killer = battle.killer_count
        for place in dead:
            begin_group(battle, log, DEAD)
            _cast(battle, log, cards, perks, battle.dead[at(place)], DEAD)
        for place in killers:
            begin_group(battle, log, KILL)
            _cast(battle, log, cards, perks, battle.killers[at(place)], KILL)


@inlined
def _settle(battle: Any, log: Any, cards: Any, perks: Any) -> None:
    if battle.first_pending_dead < battle.dead_count:
        _run_chain(battle, log, cards, perks)


@inlined
def _use_priority(battle: Any, attacker: int, defender: int) -> tuple[int, int]:
    battle.attacker_first ^= 1
    return (defender, attacker) if battle.attacker_first else (attacker, defender)


@inlined
def _start_stage(battle: Any, log: Any, cards: Any, perks: Any) -> None:
    # `attacker` and `defender` are the cursors. `left` and `right` are the places behind them.
    attacker, defender, left, right = battle.living[0], battle.living[DEFENDER], 0, 0
    while (left < battle.alive[0]) | (right < battle.alive[1]):
        has_attacker, has_defender = left < battle.alive[0], right < battle.alive[1]
        next_attacker, next_defender = battle.living[at(left)], battle.living[at(DEFENDER + right)]
        attacker = next_attacker if has_attacker else attacker
        defender = next_defender if has_defender else defender
        attacker_casts = has_attacker & (battle.ready[next_attacker, START] != 0)
        defender_casts = has_defender & (battle.ready[next_defender, START] != 0)
        left, right = left + 1, right + 1
        if attacker_casts | defender_casts:
            begin_group(battle, log, START)
            caster, steps = attacker if attacker_casts else defender, battle.steps
            if attacker_casts & defender_casts:
                first, caster = _use_priority(battle, attacker, defender)
                _cast(battle, log, cards, perks, first, START)
            _cast(battle, log, cards, perks, caster, START)
            # Only a death or a summon, which adds steps, moves anyone's place.
            if (battle.first_pending_dead < battle.dead_count) | (battle.steps != steps):
                _run_chain(battle, log, cards, perks)
                left, right = place_behind(battle, attacker), place_behind(battle, defender)


@inlined
def _strike(battle: Any, log: Any, chart: Any, striker: int, struck: int) -> None:
    own, other = battle.type[striker], battle.type[struck]
    blow, numerator, denominator = (
        battle.attack[striker],
        chart[own, other, 0],
        chart[own, other, 1],
    )
    if numerator != denominator:
        blow = np.int64(at(blow) * numerator // denominator)
    damage(battle, log, striker, struck, blow)


@inlined
def _attack_stage(battle: Any, log: Any, cards: Any, perks: Any, chart: Any) -> None:
    if battle.alive[0] and battle.alive[1]:
        first, second = _use_priority(battle, battle.living[0], battle.living[DEFENDER])
        begin_group(battle, log, STRIKE)
        _strike(battle, log, chart, first, second)
        _strike(battle, log, chart, second, first)
        _settle(battle, log, cards, perks)


@inlined
def _hurt_stage(battle: Any, log: Any, cards: Any, perks: Any) -> None:
    place = 0
    while place < battle.hurt_count:
        caster = battle.hurt_queue[at(place)]
        if battle.health[caster]:
            begin_group(battle, log, HURT)
            _cast(battle, log, cards, perks, caster, HURT)
            _settle(battle, log, cards, perks)
        place += 1
    battle.hurt_count = 0


@inlined
def play_round(battle: Any, log: Any, cards: Any, perks: Any, chart: Any) -> None:
    battle.clock += 1
    begin_stage(battle, log)
    _start_stage(battle, log, cards, perks)
    begin_stage(battle, log)
    _attack_stage(battle, log, cards, perks, chart)
    begin_stage(battle, log)
    _hurt_stage(battle, log, cards, perks)
