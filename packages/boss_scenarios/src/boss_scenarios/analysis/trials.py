"""Playing a fight out by chance, in whole numbers so that sums do not depend on their order."""

import bisect
import math
from collections import Counter
from typing import NamedTuple

import attrs

from boss_scenarios.fights.shots import Attacks
from boss_scenarios.model.resources import Resources
from gamerules import Rng

_HALF = 1 << 32


class Event(NamedTuple):
    """A hit on Samus, or a pickup."""

    rate: float
    """How many come in a window frame, on average."""
    damage: int = 0
    healing: int = 0
    ammo: int = 0
    """The index in `Resources` of the ammo that it gives."""
    amount: int = 0


@attrs.frozen(kw_only=True)
class Conditions:
    """All that a trial needs. Energy is counted in parts of `1 / scale`."""

    hp: int
    landed: float
    plan: Attacks
    """Every weapon that she may turn to, the fastest killer first, with its planned attacks."""
    events: tuple[Event, ...]
    stock: Resources
    capacity: Resources
    missing: int
    """How far below full her energy is at the start."""
    scale: int

    def draws_at_worst(self) -> float:
        """Return about how many draws a trial takes if only the slowest weapon is used."""
        rate = sum(event.rate for event in self.events)
        return max(
            (self.hp // shot.damage + 1) / self.landed * (1 + rate * shot.frames / shot.burst)
            + rate * shot.frames
            for shot, _ in self.plan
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


def play_trials(fight: Conditions, seed: int, numbers: range) -> Tally:
    """Play some trials, each on a stream of its own. The sums are of those that kill the boss."""
    root = Rng(seed)
    trials = [_play(fight, root.child(number)) for number in numbers]
    tally = Tally(Counter(trial.lowest for trial in trials))
    kills = [trial for trial in trials if trial.lowest is not None]
    for name, values in zip(Trial._fields[:-1], zip(*kills, strict=True), strict=False):
        tally.sums[name] = sum(values)
        tally.squares[name] = sum(value * value for value in values)
    return tally


def _play(fight: Conditions, rng: Rng) -> Trial:
    hp, landed, events, draw = fight.hp, fight.landed, fight.events, rng.next64
    stock, fired = list(fight.stock), [0] * len(fight.plan)
    missing = lowest = fight.missing
    now = taken = healed = 0
    rate, ends = 0.0, []
    for event in events:
        ends.append(rate := rate + event.rate)
    ends = [end / rate * _HALF for end in ends[:-1]]
    # Together the events are one Poisson process. A draw's top half says when, its bottom what.
    bits = draw()
    due = -math.log(((bits >> 32) + 0.5) / _HALF) / rate if rate else math.inf
    while hp > 0:
        if (at := _next_weapon(fight.plan, fired, stock)) is None:
            return Trial(sum(fired), now, taken, healed, None)
        damage, burst, frames, ammo, price, _ = fight.plan[at][0]
        for _ in range(burst if ammo is None else min(burst, stock[ammo] // price)):
            fired[at] += 1
            if ammo is not None:
                stock[ammo] -= price
            if (landed == 1 or rng.random() < landed) and (hp := hp - damage) <= 0:
                break
        now += frames
        while due < now:
            _, harm, healing, kind, amount = events[bisect.bisect(ends, bits % _HALF)]
            if harm:
                taken += harm
                if (missing := missing + harm) > lowest:
                    lowest = missing
            elif healing:
                healed += healing
                missing = max(0, missing - healing)
            else:
                stock[kind] = min(fight.capacity[kind], stock[kind] + amount)
            bits = draw()
            due -= math.log(((bits >> 32) + 0.5) / _HALF) / rate
    return Trial(sum(fired), now, taken, healed, -(-lowest // fight.scale))


def _next_weapon(plan: Attacks, fired: list[int], stock: list[int]) -> int | None:
    """Return the fastest loaded weapon that has planned attacks left, or else the fastest."""
    spare = None
    for at, (shot, planned) in enumerate(plan):
        if shot.ammo is None or stock[shot.ammo] >= shot.price:
            if fired[at] < planned:
                return at
            if spare is None:
                spare = at
    return spare
