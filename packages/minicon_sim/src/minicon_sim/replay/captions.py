"""The page's explanations: why a step happened, why the match ended, and what perks do."""

from minicon_sim.model.events import Action, Position, Reason, Winner
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Minicon, Perk, Trigger
from minicon_sim.model.results import Result

_STEPS = {
    "strike": "The leaders strike at once, so even a dying one lands its blow.",
    "start": "The start stage reached {}.",
    "hurt": "{} was hurt this round and still stands.",
    "kill": "{} made a kill.",
    "dead": "{} died.",
    "death": "Killed by {}.",
}
_WHEN = {
    Trigger.START: "At the start of each round",
    Trigger.HURT: "When hurt",
    Trigger.KILL: "After a kill",
    Trigger.DEAD: "When it dies",
}
_DOES = {
    Effect.HEAL: "heals {} by {}",
    Effect.ATTACK_BUFF: "strengthens {} by {}",
    Effect.DAMAGE: "damages {} for {}",
    Effect.ATTACK_DEBUFF: "weakens {} by {}",
}


def step_note(cause: str, sender: str) -> str:
    """Say why a step happened, given its cause and the label of the minicon that acted."""
    return _STEPS[cause].format(sender)


def ending_note(result: Result) -> str:
    """Say why the match came out as it did."""
    if result.reason is Reason.LOG_ENDS_EARLY:
        return "The rest of the match is missing, so the winner is not known."
    if result.winner is Winner.DRAW:
        wiped_out = result.reason is Reason.WIPEOUT
        return "Both sides were wiped out." if wiped_out else "Neither side has more survivors."
    if result.reason is Reason.WIPEOUT:
        return f"The {Side(result.winner.value).other} has nobody left."
    return "The side with more survivors wins."


def perk_notes(result: Result) -> dict[Position, dict[str, list[str]]]:
    """Return each minicon's perks in short and in sentences.

    A stored match holds no perks, so there they are what the log shows each minicon casting.
    """
    casts: dict[Position, dict[tuple[Trigger, Effect], int]] = {}
    for event in result.events:
        if isinstance(event, Action) and event.trigger is not None:
            most, kind = casts.setdefault(event.sender, {}), (event.trigger, event.effect)
            most[kind] = max(most.get(kind, 0), abs(event.delta))
    notes = {}
    for side in Side:
        for slot, each in enumerate(result.lineups.of(side), start=1):
            at = Position(side, slot)
            if isinstance(each, Minicon):
                short, long = [str(perk) for perk in each.perks], list(map(_sentence, each.perks))
            else:
                seen = casts.get(at, {})
                short = [f"{trigger}: {effect}" for trigger, effect in seen]
                long = _seen(seen)
            notes[at] = {"perks": [text.replace("_", " ") for text in short], "about": long}
    return notes


def _sentence(perk: Perk) -> str:
    *others, last = (_target(index, perk.effect) for index in perk.targets)
    targets = f"{', '.join(others)} and {last}" if others else last
    return f"{_WHEN[perk.trigger]}, it {_DOES[perk.effect].format(targets, perk.value)}."


def _target(index: int, effect: Effect) -> str:
    if effect.friendly:
        way = "behind" if index > 0 else "in front"
        return f"the {_ordinal(abs(index))} ally {way}" if index else "itself"
    if index < 0:
        return "nobody"
    return f"the {_ordinal(index + 1)} enemy" if index else "the enemy leader"


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def _seen(casts: dict[tuple[Trigger, Effect], int]) -> list[str]:
    sentences = []
    for (trigger, effect), most in casts.items():
        deed = _DOES[effect].format("its side" if effect.friendly else "enemies", f"up to {most}")
        sentences.append(f"{_WHEN[trigger]}, it {deed}.")
    found = "This is what it cast" if casts else "It cast none"
    return [*sentences, f"The log does not list perks. {found} in this match."]
