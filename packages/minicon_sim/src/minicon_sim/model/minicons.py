"""Minicons and their perks."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self, TypeVar

import attrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE, MAX_NAME, MAX_TARGETS
from minicon_sim.model.fields import Length, tuple_of

_INDEX = Bounded(-MAX_FIGURE, limit=MAX_FIGURE)
TOP_LEVEL = 5
LEVEL = Bounded(1, TOP_LEVEL)
GROWTH = Fraction(11, 10)


def raised(base: int, level: int, growth: Fraction = GROWTH) -> int:
    """Return a health, attack or perk value at a level. It is rounded down anew at each."""
    for _ in range(level - 1):
        base = base * growth.numerator // growth.denominator
    return base


class Type(Choice):
    """Fire beats thunder, thunder beats water and water beats fire. Only strikes care."""

    NORMAL = "normal"
    FIRE = "fire"
    WATER = "water"
    THUNDER = "thunder"


class Trigger(Choice):
    """When a perk is cast."""

    START = "start"
    HURT = "hurt"
    KILL = "kill"
    DEAD = "dead"


class Effect(Choice):
    """What a perk does to each of its targets."""

    HEAL = "heal"
    ATTACK_BUFF = "attack_buff"
    DAMAGE = "damage"
    ATTACK_DEBUFF = "attack_debuff"

    @property
    def friendly(self) -> bool:
        """Whether it acts on the caster's own lineup instead of the opposing one."""
        return self in FRIENDLY


FRIENDLY = frozenset({Effect.HEAL, Effect.ATTACK_BUFF})


def _as_targets(targets: Iterable[int]) -> tuple[int, ...]:
    indices = tuple_of(int, targets, "targets")
    for index in indices:
        _INDEX.check("a target", index)
    return indices


@attrs.frozen
class Perk:
    """An effect that a trigger sets off: `Perk("hurt", "heal", 35, [-1, 0, 1])`.

    Targets count living minicons: from the caster for a friendly effect, otherwise from the
    opposing leader. Positive is towards the back.
    """

    trigger: Trigger = attrs.field(converter=Trigger)
    effect: Effect = attrs.field(converter=Effect)
    value: int = attrs.field(validator=Bounded(0, limit=MAX_FIGURE))
    targets: tuple[int, ...] = attrs.field(converter=_as_targets, validator=Length(MAX_TARGETS))

    def to_json(self) -> dict[str, Any]:
        """Return the perk as match and roster files hold it."""
        return {
            "trigger": self.trigger.value,
            "effect": self.effect.value,
            "value": self.value,
            "targets": list(self.targets),
        }

    def __str__(self) -> str:
        return f"{self.trigger}: {self.effect} {self.value} {list(self.targets)}"


def _check_name(instance: object, field: object, name: str) -> None:
    if not isinstance(name, str):
        raise GameRulesError(f"name must be text, not {show(name)}")
    if len(name) > MAX_NAME:
        raise LimitError(f"the name {show(name)} is past the limit of {MAX_NAME} characters")


@attrs.frozen
class Profile:
    """A minicon without its perks: all that is needed to follow a log."""

    name: str = attrs.field(validator=_check_name)
    type: Type = attrs.field(converter=Type)
    health: int = attrs.field(validator=Bounded(1, limit=MAX_FIGURE))
    attack: int = attrs.field(validator=Bounded(1, limit=MAX_FIGURE))

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {
            "name": self.name,
            "type": self.type.value,
            "health": self.health,
            "attack": self.attack,
        }

    def __str__(self) -> str:
        return f"{printable(self.name)} ({self.type}, health {self.health}, attack {self.attack})"


def check_perk_count(count: int) -> None:
    """Raise unless a minicon may have that many perks."""
    if not 1 <= count <= 2:
        raise GameRulesError(f"a minicon has 1 or 2 perks, not {count}")


def _as_perks(perks: Iterable[Perk]) -> tuple[Perk, ...]:
    found = tuple_of(Perk, perks, "perks")
    check_perk_count(len(found))
    if len({perk.trigger for perk in found}) < len(found):
        raise GameRulesError(f"both perks have the trigger {show(found[0].trigger.value)}")
    return found


@attrs.frozen
class Minicon(Profile):
    """A minicon as it enters a match, with one perk, or two whose triggers differ."""

    perks: tuple[Perk, ...] = attrs.field(converter=_as_perks)

    def at_level(self, level: int) -> Self:
        """Return this minicon, taken to be of level 1, at a level from 1 to 5.

        Each level raises its health, attack and perk values by a tenth, rounded down.
        """
        LEVEL.check("level", level)
        return grown(self, level)

    def to_json(self) -> dict[str, Any]:
        """Return the minicon as match and roster files hold it."""
        return {**super().to_json(), "perks": [perk.to_json() for perk in self.perks]}

    def __str__(self) -> str:
        return "; ".join([super().__str__(), *map(str, self.perks)])


_Kind = TypeVar("_Kind", bound=Minicon)


def grown(minicon: _Kind, level: int, growth: Fraction = GROWTH) -> _Kind:
    """Return a minicon of level 1 at another level, in a game with any rate of growth."""
    return attrs.evolve(
        minicon,
        health=raised(minicon.health, level, growth),
        attack=raised(minicon.attack, level, growth),
        perks=[
            attrs.evolve(perk, value=raised(perk.value, level, growth)) for perk in minicon.perks
        ],
    )
