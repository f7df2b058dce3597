"""Minicons and their perks."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self, TypeVar

import attrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.plain import Plain, pick
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE, MAX_NAME, MAX_SUMMON_DEPTH, MAX_SUMMONS, MAX_TARGETS
from minicon_sim.model.fields import BoundedOrNone, Length, stated, tuple_of
from minicon_sim.model.types import TypeName, as_type

_INDEX = Bounded(-MAX_FIGURE, limit=MAX_FIGURE)
TARGETS_LENGTH = Length(MAX_TARGETS)
MOST_PERKS = 8
TOP_LEVEL = 5
LEVEL = Bounded(1, TOP_LEVEL)
GROWTH = Fraction(11, 10)


def raised(base: int, level: int, growth: Fraction = GROWTH) -> int:
    """Return a health, attack or perk value at a level. It is rounded down anew at each."""
    for _ in range(level - 1):
        base = base * growth.numerator // growth.denominator
    return base


class Trigger(Choice):
    """When a perk is cast."""

    START = "start"
    HURT = "hurt"
    KILL = "kill"
    DEAD = "dead"


class Effect(Choice):
    """What a perk does."""

    HEAL = "heal"
    ATTACK_BUFF = "attack_buff"
    DAMAGE = "damage"
    ATTACK_DEBUFF = "attack_debuff"
    SHIELD = "shield"
    SUMMON = "summon"

    @property
    def friendly(self) -> bool:
        """Whether it acts on the caster's own lineup instead of the opposing one."""
        return self in FRIENDLY


ARCADIA_EFFECTS = (Effect.HEAL, Effect.ATTACK_BUFF, Effect.DAMAGE, Effect.ATTACK_DEBUFF)
FRIENDLY = frozenset({Effect.HEAL, Effect.ATTACK_BUFF, Effect.SHIELD, Effect.SUMMON})


class Target(Choice):
    """A word that picks among the living. A tie goes to the one nearest the front."""

    WEAKEST = "weakest"
    STRONGEST = "strongest"
    LAST = "last"
    ALL = "all"


def _as_targets(targets: Iterable[int | str]) -> tuple[int | Target, ...]:
    return tuple(map(as_target, tuple_of(object, targets, "targets")))


def as_target(target: Any) -> int | Target:
    """Return an index that is within the limit, or a word."""
    if isinstance(target, str):
        return Target(target)
    _INDEX.check("a target", target)
    return int(target)


@attrs.frozen
class Perk:
    """An effect that a trigger sets off: `Perk("hurt", "heal", 35, [-1, 0, "weakest"])`.

    An index counts living minicons: from the caster for a friendly effect, otherwise from the
    opposing leader. Positive is towards the back. `times` limits the casts in a match. A summon
    has a `minicon` in place of a value and targets: `Perk("dead", "summon", minicon=chick)`.
    """

    trigger: Trigger = attrs.field(converter=Trigger)
    effect: Effect = attrs.field(converter=Effect)
    value: int = attrs.field(default=0, validator=Bounded(0, limit=MAX_FIGURE))
    targets: tuple[int | Target, ...] = attrs.field(default=(), converter=_as_targets)
    times: int | None = attrs.field(
        default=None, kw_only=True, validator=BoundedOrNone(1, limit=MAX_FIGURE)
    )
    minicon: "Minicon | None" = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.effect is not Effect.SUMMON:
            if self.minicon is not None:
                raise GameRulesError(f"only a summon has a minicon, and this is {self.effect}")
            TARGETS_LENGTH.check("targets", len(self.targets))
        elif not isinstance(self.minicon, Minicon):
            raise GameRulesError(f"a summon needs a minicon, not {show(self.minicon)}")
        elif self.value or self.targets:
            raise GameRulesError("a summon has a minicon in place of a value and targets")

    def to_json(self) -> dict[str, Any]:
        """Return the perk as match and roster files hold it."""
        what = ("minicon",) if self.minicon else ("value", "targets")
        return stated(pick(self, "trigger", "effect", *what, "times"))

    def __str__(self) -> str:
        what = f"({self.minicon})" if self.minicon else f"{self.value} {listed(self.targets)}"
        return f"{self.trigger}: {self.effect} {what}{times_in_words(self.times)}"


def listed(targets: Iterable[int | Target]) -> str:
    """Return targets as they are printed, and written in a spreadsheet: `[0, weakest]`."""
    return f"[{', '.join(map(str, targets))}]"


def times_in_words(times: int | None) -> str:
    """Return what follows the description of a perk that is limited to so many casts."""
    return {None: "", 1: " once", 2: " twice"}.get(times, f" {times} times")


def _check_name(instance: object, field: object, name: str) -> None:
    if not isinstance(name, str):
        raise GameRulesError(f"name must be text, not {show(name)}")
    if len(name) > MAX_NAME:
        raise LimitError(f"the name {show(name)} is past the limit of {MAX_NAME} characters")


@attrs.frozen
class Profile(Plain):
    """A minicon without its perks: all that is needed to follow a log in which it summons none."""

    name: str = attrs.field(validator=_check_name)
    type: TypeName = attrs.field(converter=as_type)
    health: int = attrs.field(validator=Bounded(1, limit=MAX_FIGURE))
    attack: int = attrs.field(validator=Bounded(1, limit=MAX_FIGURE))

    def __str__(self) -> str:
        return printable(f"{self.name} ({self.type}, health {self.health}, attack {self.attack})")


def check_perk_count(count: int) -> None:
    """Raise unless a minicon may have that many perks."""
    if count > MOST_PERKS:
        raise GameRulesError(f"a minicon has at most {MOST_PERKS} perks, not {count}")


def nested_too_deep() -> LimitError:
    """Return the error for a summon within too many others."""
    return LimitError(f"summons are nested past the limit of {MAX_SUMMON_DEPTH} levels")


def _as_perks(perks: Iterable[Perk]) -> tuple[Perk, ...]:
    found = tuple_of(Perk, perks, "perks")
    check_perk_count(len(found))
    if summoned := [perk.minicon for perk in found if perk.minicon]:
        if len(family(*summoned)) > MAX_SUMMONS:
            raise LimitError(f"one minicon holds more summons than the limit of {MAX_SUMMONS}")
        if max(map(_depth, summoned)) >= MAX_SUMMON_DEPTH:
            raise nested_too_deep()
    return found


@attrs.frozen
class Minicon(Profile):
    """A minicon as it enters a match, with up to eight perks.

    `cost` counts towards a game's budget. `origin` is a database's note of what an exported
    minicon was, by which it tells what a patch changes. Only roster files keep it.
    """

    perks: tuple[Perk, ...] = attrs.field(default=(), converter=_as_perks)
    cost: int = attrs.field(default=0, kw_only=True, validator=Bounded(0, limit=MAX_FIGURE))
    origin: str = attrs.field(default="", kw_only=True, eq=False, repr=False)

    _json_without = ("origin",)

    def at_level(self, level: int) -> Self:
        """Return this minicon, taken to be of level 1, at a level from 1 to 5.

        Each level raises its health, attack and perk values by a tenth, rounded down. What it
        summons is of the same level.
        """
        LEVEL.check("level", level)
        return grown(self, level)

    def __str__(self) -> str:
        cost = [f"cost {self.cost}"] if self.cost else []
        return "; ".join([super().__str__(), *cost, *map(str, self.perks)])


def family(*minicons: Minicon) -> list[Minicon]:
    """Return the minicons, then those that they summon, and so on."""
    found = list(minicons)
    for minicon in found:
        for perk in minicon.perks:
            if perk.minicon:
                found.append(perk.minicon)
    return found


def _depth(minicon: Minicon) -> int:
    return max((1 + _depth(perk.minicon) for perk in minicon.perks if perk.minicon), default=0)


_Kind = TypeVar("_Kind", bound=Minicon)


def grown(minicon: _Kind, level: int, growth: Fraction = GROWTH) -> _Kind:
    """Return a minicon of level 1 at another level, in a game with any rate of growth."""
    return attrs.evolve(
        minicon,
        health=raised(minicon.health, level, growth),
        attack=raised(minicon.attack, level, growth),
        perks=[
            attrs.evolve(
                perk,
                value=raised(perk.value, level, growth),
                minicon=perk.minicon and grown(perk.minicon, level, growth),
            )
            for perk in minicon.perks
        ],
    )
