"""The leaves that rest on Samus's situation: a route decides them, or a skill, or a judge."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from boss_scenarios.requirements.leaves import Element, Fact, Shortfall
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree
from gamerules.plumbing.text import show

SHINECHARGE_FRAMES = 180

_WIDEST_ARGUMENT = 200
_NEVER_GIVE = frozenset(
    {"notable", "obstaclesCleared", "obstaclesNotCleared", "haveBlueSuit", "noBlueSuit"}
    | {"noFlashSuit", "getBlueSpeed", "speedBall", "itemCollectedAtNode", "itemNotCollectedAtNode"}
)


class Alone(NamedTuple):
    """Samus's situation within a requirement that is judged on its own."""

    unmodelled: tuple[str, ...] = ()
    """The bosses that have died with no scenario."""
    shinecharge: int | None = None
    """The frames left on a shinecharge that this requirement gained, by the skill's runway."""


@attrs.frozen
class Open(Element):
    """An element that a loadout does not decide. It fails unless the skill or a search does."""

    kind: str
    argument: Any
    room: int | None = None
    """The id of the room in which it is written. A helper is in none."""

    @property
    def gives(self) -> bool:
        return self.kind not in _NEVER_GIVE

    def known(self, context: Context) -> bool | None:
        """Return whether it is met, if the context says so."""
        return None

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return (state,) if self.known(state.context) else ()

    def __str__(self) -> str:
        return f"{self.kind} {_spelt(self.argument)[:_WIDEST_ARGUMENT]}".rstrip()


class Effect(Open):
    """An element that is always met, and changes only what a route keeps track of."""

    __slots__ = ()

    @property
    def free(self) -> bool:
        return True

    def known(self, context: Context) -> bool:
        return True


@attrs.frozen
class NotableTrick(Open):
    """The player can do one of the room's notables."""

    id: int | None = None

    def known(self, context: Context) -> bool | None:
        skill = context.skill
        return None if skill is None else skill.allows_notable(self.room, self.id, self.argument)


@attrs.frozen
class Runway(Open):
    """The player can get blue speed, or a speedball, in a runway of some effective length."""

    tiles: Fraction = Fraction(0)
    heated: bool = False

    def names(self, linked: Linked) -> frozenset[str]:
        return linked.damage_names if self.heated else frozenset()

    def known(self, context: Context) -> bool | None:
        needed = self._needed(context)
        return None if needed is None else self.tiles >= needed

    def lacking(self, state: Samus) -> Tree:
        if (needed := self._needed(state.context)) is None or self.tiles >= needed:
            return self
        has, needs = (f"{float(tiles):.4g}" for tiles in (self.tiles, needed))
        return Shortfall(f"the skill for {self.kind} in {has} tiles (needs {needs})")

    def _needed(self, context: Context) -> Fraction | None:
        if (skill := context.skill) is None:
            return None
        if self.kind == "speedBall":
            return skill.speed_ball_tiles
        if self.heated and not context.meets("h_heatProof"):
            return skill.heated_shinespark_tiles
        return skill.shinespark_tiles


class ShinechargeFrames(Open):
    """Some frames of a shinecharge are spent, and the skill's spare frames must be left."""

    __slots__ = ()

    def known(self, context: Context) -> bool | None:
        return False if self.left(SHINECHARGE_FRAMES, context) is None else None

    def left(self, frames: int, context: Context) -> int | None:
        """Return what is left of a shinecharge, or None if the player needs more to spare."""
        left: int = frames - self.argument
        return left if left >= self._spare(context) else None

    def lacking(self, state: Samus) -> Tree:
        charge = state.situation.shinecharge if isinstance(state.situation, Alone) else None
        if charge is None and self.known(state.context) is None:
            return self
        needed = self.argument + self._spare(state.context)
        has = SHINECHARGE_FRAMES if charge is None else charge
        return Shortfall(f"{needed} frames of a shinecharge (has {has} at most)")

    def _spare(self, context: Context) -> int:
        return context.skill.shinecharge_leniency_frames if context.skill else 0


@attrs.frozen
class Skilled(Fact):
    """The skill allows an open element. If it does not say, the element is met if `hoped`."""

    leaf: Open
    hoped: bool

    def names(self, linked: Linked) -> frozenset[str]:
        return self.leaf.names(linked)

    def settle(self, context: Context) -> bool:
        known = self.leaf.known(context)
        return self.hoped if known is None else known


@attrs.frozen
class Unless(Element):
    """A `not` of something with open elements, which a search must take the other way."""

    part: Tree

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return ()

    def __str__(self) -> str:
        return f"not {getattr(self.part, 'name', 'that')}"


def _spelt(argument: object) -> str:
    match argument:
        case dict():
            pairs = ", ".join(f"{key} {_spelt(value)}" for key, value in argument.items())
            return pairs and f"({pairs})"
        case tuple():
            return "/".join(map(_spelt, argument))
        case _:
            return show(argument)
