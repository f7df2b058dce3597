"""Playing a fight out by chance, in whole numbers so that sums do not depend on their order."""

import bisect
import math
from collections import Counter
from typing import NamedTuple

import attrs

from gamerules import Rng

_HALF = 1 << 32


class Arm(NamedTuple):
    """A weapon that fires up to `burst` attacks in `frames` window frames."""

    damage: int
    burst: int
    frames: int
    slot: int | None
    """The place of its ammo in the stock, if it uses any."""
    price: int
    planned: int
    """The attacks that the plan gives it."""


class Event(NamedTuple):
    """A hit on Samus, or a pickup."""

    rate: float
    """How many come in a window frame, on average."""
    damage: int = 0
    healing: int = 0
    slot: int = 0
    ammo: int = 0


@attrs.frozen(kw_only=True)
class Arena:
    """All that a trial needs. Energy is counted in parts of `1 / scale`."""

    hp: int
    landed: float
    arms: tuple[Arm, ...]
    """The fastest killer first."""
    events: tuple[Event, ...]
    stock: tuple[int, ...]
    room: tuple[int, ...]
    """The capacity for each ammo type."""
    missing: int
    """How far below full her energy is at the start."""
    scale: int

    def draws_at_worst(self) -> float:
        """Return about how many draws a trial takes if only the slowest weapon is used."""
        rate = sum(event.rate for event in self.events)
        return max(
            (self.hp // arm.damage + 1) / self.landed * (1 + rate * arm.frames / arm.burst)
            + rate * arm.frames
            for arm in self.arms
        )


class Trial(NamedTuple):
    """One fight, played to its end whether or not her energy would have lasted."""

    attacks: int
    window_frames: int
    damage: int
    healed: int
    lowest: int | None
    """The furthest that her energy fell below full. None if the ammo ran out first."""


@attrs.define
class Tally:
    """The sums over some trials."""

    lowest: Counter[int | None] = attrs.Factory(Counter)
    sums: Counter[str] = attrs.Factory(Counter)
    squares: Counter[str] = attrs.Factory(Counter)

    def add(self, other: "Tally") -> None:
        """Count in the trials of another tally."""
        self.lowest.update(other.lowest)
        self.sums.update(other.sums)
        self.squares.update(other.squares)


def play_trials(arena: Arena, seed: int, numbers: range) -> Tally:
    """Play some trials, each on a stream of its own. The sums are of those that kill the boss."""
    root = Rng(seed)
    trials = [_play(arena, root.child(number)) for number in numbers]
    tally = Tally(Counter(trial.lowest for trial in trials))
    kills = [trial for trial in trials if trial.lowest is not None]
    for name, figures in zip(Trial._fields[:-1], zip(*kills, strict=True), strict=False):
        tally.sums[name] = sum(figures)
        tally.squares[name] = sum(figure * figure for figure in figures)
    return tally


def _play(arena: Arena, rng: Rng) -> Trial:
    hp, landed, events, draw = arena.hp, arena.landed, arena.events, rng.next64
    stock, fired = list(arena.stock), [0] * len(arena.arms)
    missing = lowest = arena.missing
    now = taken = healed = 0
    rate, ends = 0.0, []
    for event in events:
        ends.append(rate := rate + event.rate)
    ends = [end / rate * _HALF for end in ends[:-1]]
    # Together the events are one Poisson process. A draw's top half says when, its bottom what.
    bits = draw()
    due = -math.log(((bits >> 32) + 0.5) / _HALF) / rate if rate else math.inf
    while hp > 0:
        if (at := _next_arm(arena.arms, fired, stock)) is None:
            return Trial(sum(fired), now, taken, healed, None)
        damage, burst, frames, slot, price, _ = arena.arms[at]
        for _ in range(burst if slot is None else min(burst, stock[slot] // price)):
            fired[at] += 1
            if slot is not None:
                stock[slot] -= price
            if (landed == 1 or rng.random() < landed) and (hp := hp - damage) <= 0:
                break
        now += frames
        while due < now:
            _, harm, healing, kind, ammo = events[bisect.bisect(ends, bits % _HALF)]
            if harm:
                taken += harm
                if (missing := missing + harm) > lowest:
                    lowest = missing
            elif healing:
                healed += healing
                missing = max(0, missing - healing)
            else:
                stock[kind] = min(arena.room[kind], stock[kind] + ammo)
            bits = draw()
            due -= math.log(((bits >> 32) + 0.5) / _HALF) / rate
    return Trial(sum(fired), now, taken, healed, -(-lowest // arena.scale))


def _next_arm(arms: tuple[Arm, ...], fired: list[int], stock: list[int]) -> int | None:
    """Return the fastest loaded weapon that has planned attacks left, or else the fastest."""
    spare = None
    for at, arm in enumerate(arms):
        if arm.slot is None or stock[arm.slot] >= arm.price:
            if fired[at] < arm.planned:
                return at
            if spare is None:
                spare = at
    return spare
