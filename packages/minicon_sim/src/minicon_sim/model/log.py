"""The log that the Arcadia game server stores and its front end plays."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from minicon_sim.model.events import POSITIONS, Action, Group, Round
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger

Log: TypeAlias = list[dict[str, Any]]
"""The game server's log as plain JSON data: an object for each round, with its three stages."""

STAGE_KEYS = ("StartStage", "AttackStage", "HurtStage")
STRIKE_WORD = "ATTACK"
EFFECT_WORDS = {effect: effect.name for effect in Effect} | {
    Effect.ATTACK_BUFF: "ATKBUFF",
    Effect.DAMAGE: "DMG",
    Effect.ATTACK_DEBUFF: "ATKDEBUFF",
}
TRIGGER_WORDS = {None: STRIKE_WORD} | {trigger: trigger.name for trigger in Trigger}
POSITION_WORDS = {
    position: str(sign * position.slot)
    for side, sign in ((Side.ATTACKER, 1), (Side.DEFENDER, -1))
    for position in POSITIONS[side]
}


def to_log(rounds: Iterable[Round]) -> Log:
    """Return rounds as the game server's log: plain JSON data, which leaves deaths out."""
    first, second, third = STAGE_KEYS
    return [
        {first: _stage(each.start), second: _stage(each.attack), third: _stage(each.hurt)}
        for each in rounds
    ]


def event_word(effect: Effect, trigger: Trigger | None) -> str:
    """Return the first entry of an action."""
    return STRIKE_WORD if trigger is None and effect is Effect.DAMAGE else EFFECT_WORDS[effect]


def _stage(groups: tuple[Group, ...]) -> list[list[list[str]]]:
    return [[_row(event) for event in group if isinstance(event, Action)] for group in groups]


def _row(action: Action) -> list[str]:
    effect, trigger, sender, sender_type, receiver, delta = action
    return [
        event_word(effect, trigger),
        sender_type.upper(),
        TRIGGER_WORDS[trigger],
        POSITION_WORDS[sender],
        POSITION_WORDS[receiver],
        f"{delta}",
    ]
