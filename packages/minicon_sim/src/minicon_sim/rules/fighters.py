"""A minicon during a battle, and what effects do to it."""

from collections.abc import Callable, Iterable

from minicon_sim.model.events import Position
from minicon_sim.model.minicons import Effect, Profile
from minicon_sim.model.results import Figures


class Fighter:
    """The stats that a battle changes, and the profile that they began as."""

    __slots__ = ("attack", "health", "position", "profile", "shield", "type")

    def __init__(self, profile: Profile, position: Position) -> None:
        self.profile = profile
        self.position = position
        self.type = profile.type
        self.health = profile.health
        self.attack = profile.attack
        self.shield = 0


def figures_of(fighters: Iterable[Fighter]) -> tuple[Figures, ...]:
    """Return the fighters' stats as they are now."""
    return tuple([Figures._make((fighter.health, fighter.attack)) for fighter in fighters])


def _heal(target: Fighter, value: int) -> int:
    missing = target.profile.health - target.health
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


def _shield(target: Fighter, value: int) -> int:
    target.shield += value
    return value


# Each changes a living target and returns the delta to log. A summon has no target.
EFFECTS: dict[Effect, Callable[[Fighter, int], int]] = {
    Effect.HEAL: _heal,
    Effect.ATTACK_BUFF: _buff,
    Effect.DAMAGE: _damage,
    Effect.ATTACK_DEBUFF: _debuff,
    Effect.SHIELD: _shield,
}
