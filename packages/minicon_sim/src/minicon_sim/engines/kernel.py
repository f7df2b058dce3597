"""The rules again, compiled by Numba, over flat arrays.

It follows `rules/battle.py` stage by stage, and tests hold the two equal. Numba's cache
watches only this file, so every constant that compiled code reads is defined here.
Where `log` is None, Numba compiles the logging away.
"""

import functools
from typing import Any

import numba
import numpy as np

from minicon_sim.engines.jit import compiled

NORMAL, FIRE, WATER, THUNDER = range(4)
_BEATS = np.array([-1, THUNDER, FIRE, WATER])
START, HURT, KILL, DEAD, STRIKE = range(5)
# The low bit is set for an effect on the opposing lineup.
HEAL, DAMAGE, ATTACK_BUFF, ATTACK_DEBUFF = range(4)

# A fighter's number is its slot, counted from 0, plus DEFENDER on that side.
DEFENDER = 128
_EVERYONE = 2 * DEFENDER

CARD = np.dtype([(name, np.int64) for name in ("type", "health", "attack", "steps")])
# A trigger with no perk has a count of 0.
PERK = np.dtype(
    [("value", np.int64), ("effect", np.int8), ("count", np.int8), ("targets", np.int8, DEFENDER)],
    align=True,
)
_ACTION_FIELDS = ("stage", "group", "effect", "trigger", "sender", "type", "receiver", "delta")
ACTION = np.dtype([(name, np.int64) for name in _ACTION_FIELDS])
# One record holds a whole battle: it is passed as a pointer, with no reference counting.
BATTLE = np.dtype(
    [
        *((name, np.int64, _EVERYONE) for name in ("health", "base_health", "attack")),
        # `living` lists each side's living fighters from its first number on.
        # `ahead` counts the living allies in front of each fighter.
        *((name, np.uint32, _EVERYONE) for name in ("card", "type", "living", "ahead")),
        ("starts", np.uint8, _EVERYONE),
        # `clock` counts the rounds of the whole batch, so `last_hurt` never needs clearing.
        ("last_hurt", np.int64, _EVERYONE),
        ("clock", np.int64),
        *((name, np.uint32, _EVERYONE) for name in ("hurt_queue", "dead", "killers", "aimed")),
        ("size", np.int64, 2),
        ("alive", np.int64, 2),
        *((name, np.int64) for name in ("hurt_count", "dead_count", "killer_count")),
        *((name, np.int64) for name in ("first_pending_dead", "first_pending_killer")),
        *((name, np.int64) for name in ("attacker_first", "numerator", "denominator")),
        # Stages and groups are numbered through the whole batch.
        *((name, np.int64) for name in ("stage", "group", "trigger", "logged")),
    ],
    align=True,
)

_entry = functools.partial(compiled, error_model="numpy")
_inlined = numba.njit(forceinline=True, error_model="numpy")
_called = numba.njit(error_model="numpy")


@_inlined
def _at(index: int) -> Any:
    """Return an index as unsigned, which spares the check for a negative one at each use."""
    return np.uint64(index)


@_inlined
def _begin_group(battle: Any, log: Any, trigger: int) -> None:
    if log is not None:
        battle.group += 1
        battle.trigger = trigger


@_inlined
def _begin_stage(battle: Any, log: Any) -> None:
    if log is not None:
        battle.stage += 1


@_inlined
def _note(battle: Any, log: Any, effect: int, sender: int, target: int, delta: int) -> None:
    """Log an action. Past the log's end it is only counted, so the caller can make room."""
    if log is not None:  # noqa: SIM102 (Numba prunes only a bare test for None)
        if delta:
            if battle.logged < len(log):
                action = log[battle.logged]
                action.stage, action.group = battle.stage, battle.group
                action.effect, action.trigger, action.delta = effect, battle.trigger, delta
                action.sender, action.type, action.receiver = sender, battle.type[sender], target
            battle.logged += 1


@_called
def _die(battle: Any, sender: int, target: int) -> None:
    side = target // DEFENDER
    front = side * DEFENDER
    battle.alive[side] -= 1
    for place in range(front + battle.ahead[target], front + battle.alive[side]):
        battle.living[_at(place)] = battle.living[_at(place + 1)]
    for behind in range(target + 1, front + battle.size[side]):
        battle.ahead[_at(behind)] -= 1
    battle.dead[battle.dead_count] = target
    battle.dead_count += 1
    for place in range(battle.first_pending_killer, battle.killer_count):
        if battle.killers[place] == sender:
            return
    battle.killers[battle.killer_count] = sender
    battle.killer_count += 1


@_inlined
def _damage(battle: Any, log: Any, sender: int, target: int, value: int) -> None:
    health = battle.health[target]
    if health == 0 or value == 0:
        return
    battle.health[target] = max(0, health - value)
    _note(battle, log, DAMAGE, sender, target, -value)
    # Written first and counted only if new, since a branch here is hard to predict.
    battle.hurt_queue[_at(battle.hurt_count)] = target
    battle.hurt_count += battle.last_hurt[target] != battle.clock
    battle.last_hurt[target] = battle.clock
    if value >= health:
        _die(battle, sender, target)


@_inlined
def _aim(battle: Any, perk: Any, caster: int) -> int:
    """Put the perk's living targets in `aimed`, and return how many there are."""
    hostile = perk.effect & 1
    side = _at(caster >= DEFENDER) ^ _at(hostile)
    front, alive = np.int64(side) * DEFENDER, _at(battle.alive[side])
    ahead = np.int64(battle.ahead[caster]) * (1 - hostile)
    anchor_is_gone = (hostile == 0) & (battle.health[caster] == 0)
    found = 0
    for entry in range(perk.count):
        index = perk.targets[_at(entry)]
        place = ahead + index - (anchor_is_gone & (index > 0))
        battle.aimed[_at(found)] = battle.living[_at((front + place) % _EVERYONE)]
        found += (_at(place) < alive) & ~(anchor_is_gone & (index == 0))
    return found


@_inlined
def _cast(battle: Any, log: Any, perk: Any, caster: int) -> None:
    effect, value = perk.effect, perk.value
    for entry in range(_aim(battle, perk, caster)):
        target = battle.aimed[_at(entry)]
        if effect == DAMAGE:
            _damage(battle, log, caster, target, value)
        elif effect == HEAL:
            gain = min(value, battle.base_health[target] - battle.health[target])
            battle.health[target] += gain
            _note(battle, log, HEAL, caster, target, gain)
        elif effect == ATTACK_BUFF:
            battle.attack[target] += value
            _note(battle, log, ATTACK_BUFF, caster, target, value)
        elif effect == ATTACK_DEBUFF:
            loss = min(value, battle.attack[target] - 1)
            battle.attack[target] -= loss
            _note(battle, log, ATTACK_DEBUFF, caster, target, -loss)


@_called
def _run_chain(battle: Any, log: Any, perks: Any) -> None:
    # Each minicon dies once, so the two lists only grow and a wave is a stretch of each.
    while battle.first_pending_dead < battle.dead_count:
        dead = range(battle.first_pending_dead, battle.dead_count)
        killers = range(battle.first_pending_killer, battle.killer_count)
        battle.first_pending_dead = battle.dead_count
        battle.first_pending_killer = battle.killer_count
        for place in dead:
            caster = battle.dead[place]
            _begin_group(battle, log, DEAD)
            _cast(battle, log, perks[battle.card[caster], DEAD], caster)
        for place in killers:
            caster = battle.killers[place]
            _begin_group(battle, log, KILL)
            _cast(battle, log, perks[battle.card[caster], KILL], caster)


@_inlined
def _settle(battle: Any, log: Any, perks: Any) -> None:
    if battle.first_pending_dead < battle.dead_count:
        _run_chain(battle, log, perks)


@_inlined
def _use_priority(battle: Any, attacker: int, defender: int) -> tuple[int, int]:
    battle.attacker_first ^= 1
    return (defender, attacker) if battle.attacker_first else (attacker, defender)


@_inlined
def _place_behind(battle: Any, fighter: int) -> Any:
    """Return the place, among its side's living, of the next one behind a fighter."""
    return np.int64(battle.ahead[fighter]) + (battle.health[fighter] > 0)


@_inlined
def _start_stage(battle: Any, log: Any, perks: Any) -> None:
    left = right = 0
    while (left < battle.alive[0]) | (right < battle.alive[1]):
        attacker, defender = battle.living[_at(left)], battle.living[_at(DEFENDER + right)]
        has_attacker, has_defender = left < battle.alive[0], right < battle.alive[1]
        attacker_casts = has_attacker & battle.starts[attacker]
        defender_casts = has_defender & battle.starts[defender]
        left, right = left + 1, right + 1
        if attacker_casts | defender_casts:
            _begin_group(battle, log, START)
            caster = attacker if attacker_casts else defender
            if attacker_casts & defender_casts:
                first, caster = _use_priority(battle, attacker, defender)
                _cast(battle, log, perks[battle.card[first], START], first)
            _cast(battle, log, perks[battle.card[caster], START], caster)
            if battle.first_pending_dead < battle.dead_count:
                _run_chain(battle, log, perks)
                left = _place_behind(battle, attacker) if has_attacker else left
                right = _place_behind(battle, defender) if has_defender else right


@_inlined
def _strike(battle: Any, log: Any, striker: int, struck: int) -> None:
    damage, own, other = battle.attack[striker], battle.type[striker], battle.type[struck]
    if _BEATS[own] == other:
        damage = damage * battle.numerator // battle.denominator
    elif _BEATS[other] == own:
        damage = damage * battle.denominator // battle.numerator
    _damage(battle, log, striker, struck, damage)


@_inlined
def _attack_stage(battle: Any, log: Any, perks: Any) -> None:
    if battle.alive[0] and battle.alive[1]:
        first, second = _use_priority(battle, battle.living[0], battle.living[DEFENDER])
        _begin_group(battle, log, STRIKE)
        _strike(battle, log, first, second)
        _strike(battle, log, second, first)
        _settle(battle, log, perks)


@_inlined
def _hurt_stage(battle: Any, log: Any, perks: Any) -> None:
    place = 0
    while place < battle.hurt_count:
        caster = battle.hurt_queue[_at(place)]
        perk = perks[battle.card[caster], HURT]
        if (perk.count > 0) & (battle.health[caster] > 0):
            _begin_group(battle, log, HURT)
            _cast(battle, log, perk, caster)
            _settle(battle, log, perks)
        place += 1
    battle.hurt_count = 0


@_inlined
def _enlist(battle: Any, cards: Any, perks: Any, picks: Any, entry: int) -> int:
    """Set up the match whose picks begin at `entry`, and return its steps a round."""
    steps = 0
    for side in range(2):
        battle.alive[side] = battle.size[side]
        for slot in range(battle.size[side]):
            fighter, card = side * DEFENDER + slot, cards[picks[entry]]
            battle.card[fighter] = picks[entry]
            battle.health[fighter] = battle.base_health[fighter] = card.health
            battle.attack[fighter], battle.type[fighter] = card.attack, card.type
            battle.starts[fighter] = perks[picks[entry], START].count > 0
            battle.living[fighter] = fighter
            battle.ahead[fighter] = slot
            steps += card.steps
            entry += 1
    battle.dead_count = battle.first_pending_dead = 0
    battle.killer_count = battle.first_pending_killer = 0
    return steps


@_entry
def play_all(
    battles: Any,
    cards: Any,
    perks: Any,
    picks: Any,
    attacker_first: bool,
    round_limit: int,
    most_steps: int,
    played: Any,
    log: Any,
) -> bool:
    """Fill `played` with each match's rounds and final stats. False means too much work."""
    battle = battles[0]
    rounds, healths, attacks = played
    entry = 0
    for match in range(len(rounds)):
        steps = _enlist(battle, cards, perks, picks, entry)
        battle.attacker_first = attacker_first
        number = 0
        while battle.alive[0] and battle.alive[1] and number < round_limit:
            number += 1
            battle.clock += 1
            if number * steps > most_steps:
                return False
            _begin_stage(battle, log)
            _start_stage(battle, log, perks)
            _begin_stage(battle, log)
            _attack_stage(battle, log, perks)
            _begin_stage(battle, log)
            _hurt_stage(battle, log, perks)
        rounds[match] = number
        for side in range(2):
            for fighter in range(side * DEFENDER, side * DEFENDER + battle.size[side]):
                healths[entry], attacks[entry] = battle.health[fighter], battle.attack[fighter]
                entry += 1
    return True


_GAMMA = np.uint64(0x9E3779B97F4A7C15)


@_inlined
def _mix(z: Any) -> Any:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@_entry
def draw_all(seed: Any, first: int, step: int, choices: int, size: int, picks: Any) -> None:
    """Fill `picks` with what `Rng(seed).child(number)` samples, twice, for each match number."""
    pool, moved = np.arange(choices), np.empty(size, np.int64)
    for match in range(len(picks) // (2 * size)):
        key = np.uint64(first + match * step) * _GAMMA + np.uint64(0xD1B54A32D192ED03)
        state = _mix(seed ^ _mix(key))
        for lineup in range(2 * match, 2 * match + 2):
            slot = 0
            while slot < size:
                state += _GAMMA
                draw, bound = _mix(state), np.uint64(choices - slot)
                offset = draw % bound
                # A draw in the last, partial run of values is thrown away.
                if draw - offset <= np.uint64(0) - bound:
                    other = slot + np.int64(offset)
                    picks[lineup * size + slot], pool[other] = pool[other], pool[slot]
                    moved[slot] = other
                    slot += 1
            for other in moved:
                pool[other] = other
