"""What Samus carries along a route besides her resources, and the elements that bear on it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from boss_scenarios.requirements.leaves import Step
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.requirements.situation import SHINECHARGE_FRAMES
from boss_scenarios.routes.doors import Unlock


class Situation(NamedTuple):
    """The state of the room and of Samus. Of the last four, a search keeps only the best."""

    cleared: frozenset[str] = frozenset()
    """The obstacles cleared since she came in."""
    opened: frozenset[Unlock] = frozenset()
    """The doors and locks that she has opened since she came in."""
    returning: bool = False
    """Whether she has been to the goal of a round trip."""
    won: frozenset[str] = frozenset()
    """The flags that she set in meeting that goal, which hold on her way back."""
    charge: int = 0
    """The frames left on a shinecharge."""
    flash_suit: bool = False
    blue_suit: bool = False
    cycle_frames: float = 0
    """The length of a farm's cycle so far."""


def beats(a: Samus, b: Samus) -> bool:
    """Return whether `a` can do all that `b` can."""
    mine, theirs = a.situation, b.situation
    return a.resources.covers(b.resources) and (
        mine == theirs
        or (
            mine.charge >= theirs.charge
            and mine.flash_suit >= theirs.flash_suit
            and mine.blue_suit >= theirs.blue_suit
            and mine.cycle_frames <= theirs.cycle_frames
            and mine.cleared == theirs.cleared
            and mine.opened == theirs.opened
            and mine.returning == theirs.returning
            and mine.won == theirs.won
        )
    )


def unbeaten(states: list[Samus]) -> list[Samus]:
    """Return the states that no other beats."""
    kept: list[Samus] = []
    for samus in states:
        for other in kept:
            if beats(other, samus):
                break
        else:
            kept = [*(other for other in kept if not beats(samus, other)), samus]
    return kept


def changed(samus: Samus, **changes: Any) -> Samus:
    """Return Samus in a situation that differs by some fields."""
    return Samus(samus.resources, samus.context, samus.situation._replace(**changes))


def opening(samus: Samus, unlock: Unlock) -> Samus:
    """Return Samus once she has opened something in this room."""
    return changed(samus, opened=samus.situation.opened | {unlock})


def when(test: Callable[[Situation], object], **changes: Any) -> Step:
    """Return the step that is met in some situations, and then makes some changes."""

    def step(samus: Samus) -> Sequence[Samus]:
        if not test(samus.situation):
            return ()
        return (changed(samus, **changes) if changes else samus,)

    return step


def _always(**changes: Any) -> Step:
    return lambda samus: (changed(samus, **changes),)


def _no_flash_suit(samus: Samus) -> Sequence[Samus]:
    return (changed(samus, flash_suit=False) if samus.situation.flash_suit else samus,)


def _no_blue_suit(samus: Samus) -> Sequence[Samus]:
    return (changed(samus, blue_suit=False) if samus.situation.blue_suit else samus,)


_CHARGED = {"charge": SHINECHARGE_FRAMES, "flash_suit": False, "blue_suit": False}

SHINECHARGE = _always(**_CHARGED)
GAINS_SUIT: dict[str, Step] = {
    "gainFlashSuit": _always(flash_suit=True),
    "gainBlueSuit": _always(blue_suit=True),
}
NEEDS_SUIT: dict[str, Step] = {
    "useFlashSuit": when(lambda now: now.flash_suit, **_CHARGED),
    "blueSuitShinecharge": when(lambda now: now.blue_suit, **_CHARGED),
    "haveBlueSuit": when(lambda now: now.blue_suit),
}
LOSES_SUIT: dict[str, Step] = {
    "noFlashSuit": _no_flash_suit,
    "noBlueSuit": _no_blue_suit,
    "getBlueSpeed": _no_blue_suit,
    "speedBall": _no_blue_suit,
}


def spending_charge(frames: int, spare: int) -> Step:
    """Return the step that spends frames of a shinecharge, and must leave some to spare."""

    def step(samus: Samus) -> Sequence[Samus]:
        charge = samus.situation.charge
        enough = charge > 0 and charge - frames >= spare
        return (changed(samus, charge=charge - frames),) if enough else ()

    return step


def cycling(frames: float) -> Step:
    """Return the step that adds to the length of a farm's cycle."""
    return lambda samus: (changed(samus, cycle_frames=samus.situation.cycle_frames + frames),)
