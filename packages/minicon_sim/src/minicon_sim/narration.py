"""A match in words."""

import itertools
from collections import Counter
from collections.abc import Iterator

import attrs

from gamerules.plumbing.text import printable
from minicon_sim.model.events import Action, Death, Group, Position, Stage
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger
from minicon_sim.model.results import Figures, Result
from minicon_sim.rules.fighters import Fighter
from minicon_sim.rules.rebuilding import Board, everyone_in

DEEDS = {
    Effect.HEAL: "heals {} by {}",
    Effect.ATTACK_BUFF: "strengthens {} by {}",
    Effect.DAMAGE: "damages {} for {}",
    Effect.ATTACK_DEBUFF: "weakens {} by {}",
    Effect.SHIELD: "shields {} by {}",
}
# The stat that an effect changes, where that is not health.
_STATS = {Effect.ATTACK_BUFF: "attack", Effect.ATTACK_DEBUFF: "attack", Effect.SHIELD: "shield"}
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
    shield: int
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
                subject, change = board.apply(event), _change(event)
                if event.trigger is None:
                    text = _strike(event, group, board, labels)
                else:
                    text = _cast(event, event.trigger, subject, labels)
            stats = Figures(subject.health, subject.attack), subject.shield
            yield Moment(number, stage, index, event, subject.position, *stats, text, change)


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
    names = {at: printable(profile.name) for at, profile in everyone_in(result).items()}
    uses = Counter(names.values())
    return {
        at: name if name and uses[name] == 1 else f"{name} [{short_place(at)}]".lstrip()
        for at, name in names.items()
    }


def _change(action: Action) -> str:
    if action.effect is Effect.SUMMON:
        return "summoned"
    sign = "+" if action.effect.friendly and action.delta >= 0 else "\N{MINUS SIGN}"
    return f"{sign}{abs(action.delta)} {_STATS.get(action.effect, '')}".rstrip()


def _strike(action: Action, clash: Group, board: Board, labels: dict[Position, str]) -> str:
    # A log holds no type chart, so the edge is read from the whole blow, shield and all.
    blow = -sum(
        each.delta for each in clash if isinstance(each, Action) and each.sender == action.sender
    )
    attack, struck = board[action.sender].attack, board[action.receiver]
    edge = "strong; " if blow > attack else "weak; " if blow < attack else ""
    target, left = labels[action.receiver], f"health {struck.health}"
    if action.effect is Effect.SHIELD:
        target, left = f"the shield of {target}", f"shield {struck.shield}"
    return f"{labels[action.sender]} strikes {target} for {-action.delta} ({edge}{left})."


def _cast(action: Action, trigger: Trigger, receiver: Fighter, labels: dict[Position, str]) -> str:
    target = "itself" if action.receiver == action.sender else labels[action.receiver]
    if action.effect is Effect.SUMMON:
        deed = f"summons {target} (health {receiver.health}, attack {receiver.attack})"
    else:
        absorbed = action.effect is Effect.SHIELD and action.delta < 0
        words = "hits the shield of {} for {}" if absorbed else DEEDS[action.effect]
        stat = _STATS.get(action.effect, "health")
        deed = f"{words.format(target, abs(action.delta))} ({stat} {getattr(receiver, stat)})"
    return f"{labels[action.sender]}{_CAUSES[trigger]} {deed}."
