"""Whether some mix of weapons deals enough damage within a time and a stock of ammo."""

import itertools
import math
from typing import TypeAlias

from boss_scenarios.fights.shots import Attacks, Shot
from boss_scenarios.limits import MAX_WEAPON_MIXES
from boss_scenarios.model.resources import Resources
from gamerules import LimitError
from gamerules.plumbing.budget import Budget

UNLIMITED = 10**100

Mix: TypeAlias = tuple[Shot, ...]
"""At most one weapon for each ammo type and one with none, the fastest killer first."""


class Weapons:
    """The weapons that Samus can use in a scenario, given with the fastest killer first."""

    def __init__(self, hp: int, shots: list[Shot]) -> None:
        self.hp = hp
        self.shots = shots
        self.strongest: list[Shot] = []
        """Those that no other can replace with no more time and no more ammo."""
        for shot in shots:
            if not any(_beats(other, shot) for other in self.strongest):
                self.strongest.append(shot)
        self.step = math.gcd(*(shot.frames for shot in shots)) or 1
        """Every plan's window frames are a multiple of this."""
        slowest = max((shot.window_frames(shot.attacks_to_deal(hp)) for shot in shots), default=0)
        others = len({shot.ammo for shot in shots}) - 1
        self.longest = slowest + others * max((shot.frames for shot in shots), default=0)
        """No minimal plan has more window frames than this."""
        self.mixes = _mixes(self.strongest)

    def deal(self, hp: int, stock: Resources, time: int, work: Budget) -> Attacks | None:
        """Return attacks that deal `hp` in `time` with the ammo in stock, if any do."""
        if time > 0:
            for mix in self.mixes:
                if attacks := _pack(mix, hp, stock, time, work):
                    return attacks
        return None


def _beats(a: Shot, b: Shot) -> bool:
    if a.ammo is None and b.ammo is not None:
        return b.frames // a.frames * a.burst * a.damage >= b.burst * b.damage
    return (
        a.ammo == b.ammo
        and a.damage >= b.damage
        and a.burst >= b.burst
        and a.frames <= b.frames
        and a.price <= b.price
    )


def _mixes(shots: list[Shot]) -> list[Mix]:
    by_ammo: dict[int | None, list[int]] = {}
    for index, shot in enumerate(shots):
        by_ammo.setdefault(shot.ammo, []).append(index)
    if math.prod(map(len, by_ammo.values())) > MAX_WEAPON_MIXES:
        raise LimitError(
            f"the weapons can be combined in more ways than the limit of {MAX_WEAPON_MIXES:,}"
        )
    choices = itertools.product(*by_ammo.values()) if shots else ()
    return [tuple(shots[index] for index in sorted(choice)) for choice in choices]


def _pack(mix: Mix, hp: int, stock: Resources, time: int, work: Budget) -> Attacks | None:
    """Branch and bound: as much of the fastest weapon as fits, then less and less of it."""
    work.spend()
    damage, burst, frames, ammo, price, _ = shot = mix[0]
    count = time // frames * burst
    if ammo is not None and count * price > stock[ammo]:
        count = stock[ammo] // price
    if count * damage >= hp:
        return [(shot, -(-hp // damage))]
    if not (rest := mix[1:]):
        return None
    for bursts in range(-(-count // burst), -1, -1):
        count = min(count, bursts * burst)
        hp_left, time_left = hp - count * damage, time - bursts * frames
        if _within_reach(rest, hp_left, stock, time_left):
            if attacks := _pack(rest, hp_left, stock, time_left, work):
                attacks.append((shot, count))
                return attacks
        elif count == bursts * burst:
            # Giving a full burst's time to slower weapons can only fall further short.
            break
    return None


def _within_reach(mix: Mix, hp: int, stock: Resources, time: int) -> bool:
    """Return whether the weapons could deal `hp` in `time` if attacks came in fractions."""
    for damage, burst, frames, ammo, price, _ in mix:
        if ammo is None or (count := stock[ammo] // price) * frames >= time * burst:
            return time * burst * damage >= hp * frames
        hp -= count * damage
        if hp <= 0:
            return True
        time -= count * frames // burst
    return False
