"""A match in words."""

import itertools
from collections import Counter
from collections.abc import Iterator

import attrs

from gamerules.plumbing.text import printable
from minicon_sim.model.events import POSITIONS, Action, Death, Position, Stage
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger
from minicon_sim.model.results import Figures, Result
from minicon_sim.rules.fighters import BEATS, Fighter
from minicon_sim.rules.rebuilding import Board

_DEEDS = {
    Effect.HEAL: "heals {target} by {amount} (health {health})",
    Effect.ATTACK_BUFF: "strengthens {target} by {amount} (attack {attack})",
    Effect.DAMAGE: "damages {target} for {amount} (health {health})",
    Effect.ATTACK_DEBUFF: "weakens {target} by {amount} (attack {attack})",
}
_CAUSES = {
    Trigger.START: "",
    Trigger.HURT: ", hurt,",
    Trigger.KILL: ", after its kill,",
    Trigger.DEAD: ", dying,",
}


@attrs.frozen
class Moment:
    """An action or a death, with its sentence and the stats of the minicon that it befell.

    `group` counts the groups of the whole match from 0. `text` is plain text, not markup, and
    `change` is the same in a word or two.
    """

    round: int
    stage: Stage
    group: int
    event: Action | Death
    subject: Position
    figures: Figures
    text: str
    change: str


def moments(result: Result) -> Iterator[Moment]:
    """Yield each action and death of a match, in order."""
    board, labels = Board(result.lineups), labels_of(result)
    groups = (
        (each.number, stage, group)
        for each in result.history
        for stage, groups in each.stages.items()
        for group in groups
    )
    for index, (number, stage, group) in enumerate(groups):
        for event in group:
            if isinstance(event, Death):
                subject, text = board[event.victim], f"{labels[event.victim]} dies."
                change = "dies"
            else:
                attack = board[event.receiver].attack
                subject = board.apply(event)
                sign = "+" if event.effect.friendly else "\N{MINUS SIGN}"
                change = f"{sign}{abs(event.delta)}{'' if subject.attack == attack else ' attack'}"
                text = _sentence(event, subject, labels)
            figures = Figures(subject.health, subject.attack)
            yield Moment(number, stage, index, event, subject.position, figures, text, change)


def narrate(result: Result) -> str:
    """Return the whole match as lines of text: the lineups, each round and the result."""
    lines = []
    for side in Side:
        lines.append(side.title())
        lines += [f"  {slot}. {each}" for slot, each in enumerate(result.lineups.of(side), start=1)]
    for number, in_round in itertools.groupby(moments(result), lambda moment: moment.round):
        lines += ["", f"Round {number}"]
        for stage, in_stage in itertools.groupby(in_round, lambda moment: moment.stage):
            margins = itertools.chain([stage.value], itertools.repeat(""))
            lines += [f"  {next(margins):8}{moment.text}" for moment in in_stage]
    return "\n".join([*lines, "", str(result)])


def short_place(at: Position) -> str:
    """Return a side and slot as narration writes them: "A1" is the attacker's front."""
    return f"{at.side[0].upper()}{at.slot}"


def labels_of(result: Result) -> dict[Position, str]:
    """Name each minicon, adding its side and slot where the name alone would not tell."""
    names = {
        position: printable(profile.name)
        for side in Side
        for profile, position in zip(result.lineups.of(side), POSITIONS[side], strict=False)
    }
    uses = Counter(names.values())
    return {
        at: name if name and uses[name] == 1 else f"{name} [{short_place(at)}]".lstrip()
        for at, name in names.items()
    }


def _sentence(action: Action, receiver: Fighter, labels: dict[Position, str]) -> str:
    sender, amount = labels[action.sender], abs(action.delta)
    target = "itself" if action.receiver == action.sender else labels[action.receiver]
    if action.trigger is None:
        edge = ""
        if BEATS.get(action.sender_type) is receiver.type:
            edge = "strong; "
        elif BEATS.get(receiver.type) is action.sender_type:
            edge = "weak; "
        return f"{sender} strikes {target} for {amount} ({edge}health {receiver.health})."
    deed = _DEEDS[action.effect].format(
        target=target, amount=amount, health=receiver.health, attack=receiver.attack
    )
    return f"{sender}{_CAUSES[action.trigger]} {deed}."
