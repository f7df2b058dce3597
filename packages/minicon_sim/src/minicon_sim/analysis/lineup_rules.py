"""Which lineups are legal, as requirements over the minicons in one."""

import functools
from collections.abc import Iterator
from typing import TypeAlias

import attrs

from gamerules.plumbing.names import fold
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import AllOf, AnyOf, Condition, Named, Not, Requirement
from minicon_sim.limits import MAX_ROSTER
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.types import TypeName, as_type

LineupRule: TypeAlias = Requirement[tuple[Minicon, ...]]
"""Which lineups are legal: `Includes` and `AtMost`, joined with `&`, `|` and `~`."""

# A search asks about the same few names for every combination.
_folded = functools.lru_cache(2 * MAX_ROSTER)(fold)


@attrs.frozen
class Includes(Condition[tuple[Minicon, ...]]):
    """Met by a lineup that fields the named minicon. `~Includes("Cinder")` bans it."""

    name: str = attrs.field(validator=attrs.validators.instance_of(str))

    def holds(self, state: tuple[Minicon, ...]) -> bool:
        return _folded(self.name) in [_folded(minicon.name) for minicon in state]

    def __str__(self) -> str:
        return printable(self.name)


@attrs.frozen
class AtMost(Condition[tuple[Minicon, ...]]):
    """Met by a lineup with no more than `count` minicons of a type: `AtMost(2, "fire")`."""

    count: int = attrs.field(validator=Bounded(0))
    type: TypeName = attrs.field(converter=as_type)

    def holds(self, state: tuple[Minicon, ...]) -> bool:
        return [_folded(minicon.type) for minicon in state].count(_folded(self.type)) <= self.count

    def __str__(self) -> str:
        return f"at most {self.count} {printable(self.type)}"


def conditions_in(rule: LineupRule) -> Iterator[Includes | AtMost]:
    """Yield each part of a rule that names a minicon or a type."""
    match rule:
        case Includes() | AtMost():
            yield rule
        case Not(part=part) | Named(part=part):
            yield from conditions_in(part)
        case AllOf(parts=parts) | AnyOf(parts=parts):
            for part in parts:
                yield from conditions_in(part)
