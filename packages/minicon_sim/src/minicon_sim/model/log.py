"""The log that the Arcadia game server stores and its front end plays."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from minicon_sim.model.events import POSITIONS, NotedRound, NotedStage
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger, Type

Log: TypeAlias = list[dict[str, Any]]

STAGE_KEYS = ("StartStage", "AttackStage", "HurtStage")
STRIKE_WORD = "ATTACK"
EFFECT_WORDS = {effect: effect.name for effect in Effect} | {
    Effect.ATTACK_BUFF: "ATKBUFF",
    Effect.DAMAGE: "DMG",
    Effect.ATTACK_DEBUFF: "ATKDEBUFF",
}
TYPE_WORDS = {kind: kind.name for kind in Type}
TRIGGER_WORDS = {None: STRIKE_WORD} | {trigger: trigger.name for trigger in Trigger}
POSITION_WORDS = {
    position: str(sign * position.slot)
    for side, sign in ((Side.ATTACKER, 1), (Side.DEFENDER, -1))
    for position in POSITIONS[side]
}


def to_log(rounds: Iterable[NotedRound]) -> Log:
    """Return rounds as the game server's log: plain JSON data, which leaves deaths out."""
    first, second, third = STAGE_KEYS
    return [
        {first: _stage(start), second: _stage(attack), third: _stage(hurt)}
        for start, attack, hurt in rounds
    ]


def _stage(groups: NotedStage) -> list[list[list[str]]]:
    stage = []
    for group in groups:
        # Plain loops: nested comprehensions cost a call for each group on Python 3.11.
        rows = []
        for event in group:
            if len(event) == 6:  # An action, not a death.
                effect, trigger, sender, sender_type, receiver, delta = event
                rows.append(
                    [
                        STRIKE_WORD if trigger is None else EFFECT_WORDS[effect],
                        TYPE_WORDS[sender_type],
                        TRIGGER_WORDS[trigger],
                        POSITION_WORDS[sender],
                        POSITION_WORDS[receiver],
                        f"{delta}",
                    ]
                )
        stage.append(rows)
    return stage
