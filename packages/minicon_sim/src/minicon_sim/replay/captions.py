"""The page's explanations: why a step happened, why the match ended, and what perks do."""

from gamerules.plumbing.text import printable
from minicon_sim.model.events import Action, Position, Reason, Winner
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import (
    Effect,
    Minicon,
    Perk,
    Profile,
    Target,
    Trigger,
    times_in_words,
)
from minicon_sim.model.results import Result
from minicon_sim.narration import DEEDS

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
_WORDS = {
    Target.WEAKEST: "the {} with the least health",
    Target.STRONGEST: "the {} with the most attack",
    Target.LAST: "the last {}",
    Target.ALL: "every {}",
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


def perk_notes(
    result: Result, everyone: dict[Position, Profile]
) -> dict[Position, dict[str, list[str]]]:
    """Return each minicon's perks in short and in sentences.

    A stored match holds no perks, so there they are what the log shows each minicon casting.
    """
    casts: dict[Position, dict[tuple[Trigger, Effect], int]] = {}
    for event in result.events:
        if isinstance(event, Action) and event.trigger is not None:
            absorbed = event.effect is Effect.SHIELD and event.delta < 0
            kind = event.trigger, Effect.DAMAGE if absorbed else event.effect
            most = casts.setdefault(event.sender, {})
            most[kind] = max(most.get(kind, 0), abs(event.delta))
    notes = {}
    for at, each in everyone.items():
        if isinstance(each, Minicon):
            short, long = list(map(_brief, each.perks)), list(map(_sentence, each.perks))
        else:
            seen = casts.get(at, {})
            short = [f"{trigger}: {effect}".replace("_", " ") for trigger, effect in seen]
            long = _seen(seen)
        notes[at] = {"perks": short, "about": long}
    return notes


def _brief(perk: Perk) -> str:
    if perk.minicon:
        return f"{perk.trigger}: summon {printable(perk.minicon.name)}{times_in_words(perk.times)}"
    return str(perk).replace("_", " ")


def _sentence(perk: Perk) -> str:
    if perk.minicon:
        deed = f"summons {Profile.__str__(perk.minicon)}"
    else:
        *others, last = (_target(index, perk.effect) for index in perk.targets)
        targets = f"{', '.join(others)} and {last}" if others else last
        deed = DEEDS[perk.effect].format(targets, perk.value)
    limit = f",{times_in_words(perk.times)} in a match" if perk.times else ""
    return f"{_WHEN[perk.trigger]}, it {deed}{limit}."


def _target(index: int | Target, effect: Effect) -> str:
    if isinstance(index, Target):
        return _WORDS[index].format("ally" if effect.friendly else "enemy")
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
        deed = DEEDS[effect].format("its side" if effect.friendly else "enemies", f"up to {most}")
        sentences.append(f"{_WHEN[trigger]}, it {deed}.")
    found = "This is what it cast" if casts else "It cast none"
    return [*sentences, f"The log does not list perks. {found} in this match."]
