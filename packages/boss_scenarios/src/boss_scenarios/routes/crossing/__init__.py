"""Matching the way that Samus leaves one room to the ways of coming into the next.

What a condition always implies is in `requirements.implied`. This adds what depends on the match.
"""

from boss_scenarios.model.fields import Requires, as_requires
from boss_scenarios.model.room import CONDITION_KEYS, DoorCondition, Strat
from boss_scenarios.requirements.implied import CONDITION_KINDS
from boss_scenarios.routes.crossing import blue, poses, running
from boss_scenarios.routes.crossing.doorway import Argument, Doorway, Matcher, Needs

MATCHERS: dict[str, Matcher] = poses.MATCHERS | running.MATCHERS | blue.MATCHERS
"""By the kind of entrance."""

_KNOWN_KEYS = frozenset((*CONDITION_KEYS, "note", "devNote"))
_FACING = {"left": "right", "right": "left", "up": "down", "down": "up"}


def unknown_condition(strat: Strat) -> str | None:
    """Return the kind of a strat's entrance or exit, or a property of it, that is not modelled."""
    for condition, kinds in (
        (strat.entrance_condition, MATCHERS),
        (strat.exit_condition, CONDITION_KINDS),
    ):
        if condition and condition.kind not in kinds:
            return condition.kind
        for key in condition.argument if condition else ():
            if key not in _KNOWN_KEYS:
                return key
    return None


def crossing(doorway: Doorway, entrance: DoorCondition) -> Requires | None:
    """Return what it takes to come in by an entrance, or None if the exit does not match it."""
    if not _fits(doorway, entrance):
        return None
    needs = _matched(doorway, entrance)
    if needs is None or (entrance.comes_in_heated == "yes" and not doorway.near.always_heated):
        return None
    if entrance.comes_in_heated == "no" and doorway.near.heated:
        needs = ["h_heatProof", *needs]
    return as_requires(needs)


def _matched(doorway: Doorway, entrance: DoorCondition) -> Needs | None:
    """Return what the match takes. Heat calls for a longer runway only of one who feels it."""
    matcher, wants = MATCHERS[entrance.kind], _in_words(entrance.argument)
    needs = matcher(doorway, wants)
    if entrance.kind not in blue.MATCHERS or not (doorway.near.heated or doorway.far.heated):
        return needs
    if (proof := matcher(doorway._replace(heat_proof=True), wants)) is None or needs is not None:
        return needs
    return ["h_heatProof", *proof]


def _in_words(argument: Argument) -> Argument:
    """Return an entrance's properties with the true or false of older versions as yes or no."""
    booster = argument.get("speedBooster")
    if isinstance(booster, bool):
        return {**argument, "speedBooster": "yes" if booster else "no"}
    return argument


def _fits(doorway: Doorway, entrance: DoorCondition) -> bool:
    """Return whether the two doors are joined in a way that lets the entrance work."""
    if (entrance.comes_through_toilet or "no") == ("no" if doorway.through_toilet else "yes"):
        return False
    if entrance.kind == "comeInNormally":
        return True
    near, far = doorway.near.node.door_orientation, doorway.far.node.door_orientation
    # A randomizer may join two doors that do not face each other, and no momentum survives that.
    return near is None or far is None or _FACING.get(near) == far
