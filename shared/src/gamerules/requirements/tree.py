"""The immutable tree, and the leaf that a game subclasses."""

import abc
from collections.abc import Callable, Iterable
from typing import Generic, TypeAlias, TypeVar

import attrs

from gamerules.errors import LimitError

S = TypeVar("S")

MAX_DEPTH = 100
MAX_SIZE = 200_000


class _Abstract(abc.ABCMeta):
    # Evaluation matches on classes at every step, and the abstract check is five times slower.
    __instancecheck__ = type.__instancecheck__


class Requirement(Generic[S], metaclass=_Abstract):
    """Something that a state `S` may meet, perhaps at a cost. Combine with `&`, `|` and `~`."""

    __slots__ = ()

    @property
    @abc.abstractmethod
    def free(self) -> bool:
        """Whether meeting it always leaves the state as it was."""

    def __and__(self, other: "Requirement[S]") -> "AllOf[S]":
        return AllOf(_joined(AllOf, self, other))

    def __or__(self, other: "Requirement[S]") -> "AnyOf[S]":
        return AnyOf(_joined(AnyOf, self, other))

    def __invert__(self) -> "Not[S]":
        return Not(self)

    def __bool__(self) -> bool:
        raise TypeError("a requirement is neither true nor false: use &, | and ~, or evaluate it")


class Leaf(Requirement[S]):
    """A game's own kind of requirement. Subclass it as a frozen attrs class."""

    __slots__ = ()

    @property
    def free(self) -> bool:
        return False

    @abc.abstractmethod
    def outcomes(self, state: S) -> Iterable[S]:
        """Return the states that can follow, the preferred first; none if it is not met."""

    def lacking(self, state: S) -> Requirement[S]:
        """Return what `unmet` should report when the state fails this leaf."""
        return self


class Condition(Leaf[S]):
    """A leaf that only looks at the state."""

    __slots__ = ()

    @property
    def free(self) -> bool:
        return True

    @abc.abstractmethod
    def holds(self, state: S) -> bool:
        """Return whether the state meets it."""

    def outcomes(self, state: S) -> Iterable[S]:
        return (state,) if self.holds(state) else ()


@attrs.define(eq=False)
class Summary(Generic[S]):
    """What is known of a branch without walking it, and its predicate once compiled."""

    free: bool
    depth: int
    size: int
    compiled: Callable[[S], bool] | None = None

    def __reduce__(self) -> tuple[type, tuple[bool, int, int]]:
        # A compiled predicate is a closure, which does not pickle.
        return Summary, (self.free, self.depth, self.size)


@attrs.frozen
class Branch(Requirement[S]):
    """A requirement made of others. Its limits are checked as it is built."""

    summary: Summary[S] = attrs.field(init=False, eq=False, repr=False)

    @property
    def free(self) -> bool:
        return self.summary.free

    def _summarise(self, *parts: Requirement[S], free: bool = False) -> None:
        depth, size, all_free = 1, 1, True
        for part in parts:
            if isinstance(part, Branch):
                below = part.summary
                # A shared part counts each time it is used, since each use may be evaluated.
                depth, size = max(depth, below.depth + 1), size + below.size
                all_free = all_free and below.free
            else:
                size, all_free = size + 1, all_free and part.free
        if depth > MAX_DEPTH:
            raise LimitError(f"a requirement is nested past the limit of {MAX_DEPTH} levels")
        if size > MAX_SIZE:
            raise LimitError(f"a requirement expands past the limit of {MAX_SIZE:,} parts")
        summary: Summary[S] = Summary(free or all_free, depth, size)
        object.__setattr__(self, "summary", summary)


def _as_parts(parts: Iterable[Requirement[S]]) -> tuple[Requirement[S], ...]:
    return tuple(parts)


@attrs.frozen(cache_hash=True)
class AllOf(Branch[S]):
    """Each part in turn, paid from what the last one left. With no parts it is always met."""

    parts: tuple[Requirement[S], ...] = attrs.field(default=(), converter=_as_parts)

    def __attrs_post_init__(self) -> None:
        self._summarise(*self.parts)


@attrs.frozen(cache_hash=True)
class AnyOf(Branch[S]):
    """Any one part, the earlier preferred. With no parts it is never met."""

    parts: tuple[Requirement[S], ...] = attrs.field(default=(), converter=_as_parts)

    def __attrs_post_init__(self) -> None:
        self._summarise(*self.parts)


@attrs.frozen(cache_hash=True)
class Not(Branch[S]):
    """Met when its part is not. It spends nothing."""

    part: Requirement[S]

    def __attrs_post_init__(self) -> None:
        self._summarise(self.part, free=True)


@attrs.frozen(cache_hash=True)
class Named(Branch[S]):
    """Its part, under a name that `unmet` keeps."""

    name: str
    part: Requirement[S]

    def __attrs_post_init__(self) -> None:
        self._summarise(self.part)


Node: TypeAlias = AllOf[S] | AnyOf[S] | Not[S] | Named[S] | Leaf[S]


def node(requirement: Requirement[S]) -> Node[S]:
    """Return the requirement as a closed union, so that a `match` is checked for every case."""
    return requirement  # type: ignore[return-value]


def _joined(group: type, *sides: Requirement[S]) -> list[Requirement[S]]:
    parts: list[Requirement[S]] = []
    for side in sides:
        if not isinstance(side, Requirement):
            raise TypeError(f"a requirement cannot be combined with {side!r}")
        same = isinstance(side, AllOf | AnyOf) and isinstance(side, group)
        parts.extend(side.parts if same else [side])  # type: ignore[attr-defined]
    return parts
