"""A minicon during a battle, and what strikes and effects do to it."""

from collections.abc import Callable, Iterable

from minicon_sim.model.events import Position
from minicon_sim.model.minicons import Effect, Profile, Type
from minicon_sim.model.results import Figures

BEATS = {Type.FIRE: Type.THUNDER, Type.THUNDER: Type.WATER, Type.WATER: Type.FIRE}


class Fighter:
    """The stats that a battle changes."""

    __slots__ = ("attack", "base_health", "beats", "health", "position", "type")

    def __init__(self, profile: Profile, position: Position) -> None:
        self.position = position
        self.type = profile.type
        self.beats = BEATS.get(profile.type)
        self.health = self.base_health = profile.health
        self.attack = profile.attack


def figures_of(fighters: Iterable[Fighter]) -> tuple[Figures, ...]:
    """Return the fighters' stats as they are now."""
    return tuple([Figures._make((fighter.health, fighter.attack)) for fighter in fighters])


def strike_damage(striker: Fighter, struck: Fighter, multiplier: tuple[int, int]) -> int:
    """Return the striker's attack, raised or lowered by the two types and rounded down."""
    numerator, denominator = multiplier
    if striker.beats is struck.type:
        return striker.attack * numerator // denominator
    if struck.beats is striker.type:
        return striker.attack * denominator // numerator
    return striker.attack


def _heal(target: Fighter, value: int) -> int:
    missing = target.base_health - target.health
    gain = value if value < missing else missing
    target.health += gain
    return gain


def _buff(target: Fighter, value: int) -> int:
    target.attack += value
    return value


def _damage(target: Fighter, value: int) -> int:
    target.health = target.health - value if value < target.health else 0
    return -value


def _debuff(target: Fighter, value: int) -> int:
    loss = value if value < target.attack else target.attack - 1
    target.attack -= loss
    return -loss


# Each changes a living target and returns the delta to log.
EFFECTS: dict[Effect, Callable[[Fighter, int], int]] = {
    Effect.HEAL: _heal,
    Effect.ATTACK_BUFF: _buff,
    Effect.DAMAGE: _damage,
    Effect.ATTACK_DEBUFF: _debuff,
}
