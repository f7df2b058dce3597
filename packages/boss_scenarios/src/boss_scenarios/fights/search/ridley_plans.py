"""The mixes of weapons that kill Ridley in a given time, in whole numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from boss_scenarios.model.resources import Ammo, Resources
from gamerules.plumbing.budget import Budget

ENDLESS = 10**18


class Firing(NamedTuple):
    """The damage, time and ammo of one attack with a weapon, and how many she can make."""

    damage: int = 1
    time: int = 0
    price: int = 0
    shots: int = 0


Weapons: TypeAlias = dict[Ammo | None, Firing]
"""Her weapon for each ammo type, and under None her beam."""


def quickest(health: int, weapons: Weapons, work: Budget) -> int:
    """Return the least time in which he can be killed, or `ENDLESS`."""
    return min((time for time, _ in plans(health, weapons, ENDLESS, work)), default=ENDLESS)


def plans(
    health: int,
    weapons: Weapons,
    limit: int,
    work: Budget,
    *,
    timeless: bool = False,
    rough: bool = False,
) -> Iterator[tuple[int, Resources]]:
    """Yield the time and the ammo of plans that kill within a time limit.

    If it is `timeless`, a quicker plan is no better, so only the fewest Missiles are sought. If it
    is `rough`, only none, the fewest and the most of the Power Bombs and Supers are tried.
    """
    bomb, super_missile, missile, beam = (weapons[ammo] for ammo in (*reversed(Ammo), None))
    for bombs in _counts(bomb, health, (super_missile, missile), rough):
        after_bombs = health - bombs * bomb.damage
        for supers in _counts(super_missile, after_bombs, (missile,), rough):
            work.spend(2)
            left = max(0, after_bombs - supers * super_missile.damage)
            spent = bombs * bomb.time + supers * super_missile.time
            finishes = _finishes(left, missile, beam, limit - spent, work)
            for time, missiles in [*finishes][-1:] if rough and not timeless else finishes:
                ammo = Resources(
                    missiles=missiles * missile.price,
                    supers=supers * super_missile.price,
                    power_bombs=bombs * bomb.price,
                )
                yield spent + time, ammo
                if timeless:
                    break


def _counts(weapon: Firing, health: int, others: Iterable[Firing], rough: bool) -> Iterable[int]:
    most = _useful(weapon, health)
    if not rough:
        return range(most + 1)
    fewest = _useful(weapon, health - sum(other.damage * other.shots for other in others))
    return sorted({0, fewest, most})


def _finishes(
    health: int, missile: Firing, beam: Firing, limit: int, work: Budget
) -> Iterator[tuple[int, int]]:
    """Yield the time and Missiles of each finish that is quicker than all with fewer Missiles."""
    enough = -(-health // missile.damage)
    if not beam.shots:
        if enough <= missile.shots and enough * missile.time <= limit:
            yield enough * missile.time, enough
        return
    # Were beam shots divisible, a finish would overrun the limit by `overrun - missiles * saving`,
    # in units of time / beam.damage. Whole shots are no quicker, so this bounds the search.
    saving = missile.damage * beam.time - missile.time * beam.damage
    overrun = health * beam.time - limit * beam.damage
    fewest = max(0, min(enough, -(-overrun // saving))) if saving > 0 else 0
    for missiles in range(fewest, _useful(missile, health) + 1):
        work.spend(1)
        shots = max(0, -((missiles * missile.damage - health) // beam.damage))
        if (time := missiles * missile.time + shots * beam.time) <= limit:
            yield time, missiles
            limit = time - 1
        elif saving <= 0 and health * beam.time - limit * beam.damage > missiles * saving:
            return


def _useful(weapon: Firing, health: int) -> int:
    """Return the most attacks that are both held and of use."""
    return max(0, min(weapon.shots, -(-health // weapon.damage)))
