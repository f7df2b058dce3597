"""Judging a tree: what paying it can leave, whether it is met, and what is lacking."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, assert_never

from gamerules.errors import LimitError
from gamerules.requirements.tree import (
    AllOf,
    AnyOf,
    Branch,
    Condition,
    Leaf,
    Named,
    Not,
    Requirement,
    S,
    node,
)

MAX_STEPS = 1_000_000

Dominance = Callable[[S, S], bool]


def outcomes(
    requirement: Requirement[S], state: S, *, dominates: Dominance[S] | None = None
) -> tuple[S, ...]:
    """Return the distinct states that paying can leave, in written order of preference.

    None means that it is not met. `dominates(a, b)` says that `a` is at least as good as `b`
    for whatever comes next; a state that another dominates is dropped. States must be hashable.
    """
    return tuple(_Walk(dominates).every(requirement, [state]))


def first_outcome(
    requirement: Requirement[S], state: S, *, dominates: Dominance[S] | None = None
) -> S | None:
    """Return the state left by the first way of paying that works, without trying the rest."""
    return next(_Walk(dominates).lazily(requirement, state), None)


def predicate(requirement: Requirement[S]) -> Callable[[S], bool]:
    """Return a function that says whether a state meets the requirement.

    It is compiled once for each tree. A cost-free tree becomes plain tests that build no states.
    """
    if not isinstance(requirement, Branch):
        return _compile(requirement)
    summary = requirement.summary
    if summary.compiled is None:
        summary.compiled = _compile(requirement)
    return summary.compiled


def unmet(
    requirement: Requirement[S], state: S, *, dominates: Dominance[S] | None = None
) -> Requirement[S] | None:
    """Return the part that the state fails, with its nesting kept, or None if it is met.

    Each part of an all-of is judged on what the met parts before it leave.
    """
    return _Walk(dominates).unmet(requirement, [state])


def _compile(requirement: Requirement[S]) -> Callable[[S], bool]:
    match this := node(requirement):
        case Condition():
            return this.holds
        case Named(part=part) | AllOf(parts=[part]) | AnyOf(parts=[part]):
            return predicate(part)
        case Not(part=part):
            test = predicate(part)
            return lambda state: not test(state)
        case AnyOf(parts=parts):
            return _any_passes(tuple(map(predicate, parts)))
        case AllOf(parts=parts) if this.free:
            return _all_pass(tuple(map(predicate, parts)))
        case AllOf():
            return lambda state: any(True for _ in _Walk[S](None).lazily(requirement, state))
        case Leaf():
            return lambda state: any(True for _ in this.outcomes(state))
        case _:
            assert_never(this)


# Plain loops: `all` and `any` over a generator take twice as long on this hot path.
def _all_pass(tests: tuple[Callable[[S], bool], ...]) -> Callable[[S], bool]:
    def passes(state: S) -> bool:
        for test in tests:  # noqa: SIM110
            if not test(state):
                return False
        return True

    return passes


def _any_passes(tests: tuple[Callable[[S], bool], ...]) -> Callable[[S], bool]:
    def passes(state: S) -> bool:
        for test in tests:  # noqa: SIM110
            if test(state):
                return True
        return False

    return passes


class _Walk(Generic[S]):
    """One evaluation, with the work that it may still do."""

    def __init__(self, dominates: Dominance[S] | None) -> None:
        self._dominates = dominates
        self._steps_left = MAX_STEPS

    def every(self, requirement: Requirement[S], states: list[S]) -> list[S]:
        """Return what can follow from any of the states."""
        match this := node(requirement):
            case Not() | Condition():
                return [state for state in states if self._passes(this, state)]
            case _ if this.free:
                return [state for state in states if self._passes(this, state)]
            case Named(part=part):
                return self.every(part, states)
            case AllOf(parts=parts):
                for part in parts:
                    if not states:
                        break
                    states = self.every(part, states)
                return states
            case AnyOf(parts=parts):
                return self._pruned(
                    after
                    for state in states
                    for part in parts
                    for after in self.every(part, [state])
                )
            case Leaf():
                return self._pruned(after for state in states for after in self._pay(this, state))
            case _:
                assert_never(this)

    def lazily(self, requirement: Requirement[S], state: S) -> Iterator[S]:
        """Yield what can follow, depth first, so that the caller may stop early."""
        match this := node(requirement):
            case Not():
                return iter(self.every(this, [state]))
            case _ if this.free:
                return iter(self.every(this, [state]))
            case Named(part=part):
                return self.lazily(part, state)
            case AllOf(parts=parts):
                return self._in_turn(parts, state)
            case AnyOf(parts=parts):
                return (after for part in parts for after in self.lazily(part, state))
            case Leaf():
                return self._pay(this, state)
            case _:
                assert_never(this)

    def unmet(self, requirement: Requirement[S], states: list[S]) -> Requirement[S] | None:
        """Return the part that every one of the states fails."""
        match this := node(requirement):
            case Named(name=name, part=part):
                lack = self.unmet(part, states)
                return None if lack is None else Named(name, lack)
            case AllOf(parts=parts):
                lacks = []
                for part in parts:
                    if left := self.every(part, states):
                        states = left
                    elif (lack := self.unmet(part, states)) is not None:
                        lacks.append(lack)
                return AllOf(lacks) if lacks else None
            case AnyOf(parts=parts):
                lacks = []
                for part in parts:
                    if (lack := self.unmet(part, states)) is None:
                        return None
                    lacks.append(lack)
                return AnyOf(lacks)
            case Not():
                return None if self.every(this, states) else this
            case Leaf():
                return None if self.every(this, states) else this.lacking(states[0])
            case _:
                assert_never(this)

    def _in_turn(self, parts: tuple[Requirement[S], ...], state: S) -> Iterator[S]:
        # A stack instead of recursion, since an all-of may have thousands of parts.
        stack = [iter([state])]
        tried: list[dict[S, None]] = [{}]
        while stack:
            paid = len(stack) - 1
            for current in stack[-1]:
                if current in tried[paid] or self._is_beaten(current, tried[paid]):
                    continue
                tried[paid][current] = None
                if paid == len(parts):
                    yield current
                else:
                    stack.append(self.lazily(parts[paid], current))
                    if len(tried) < len(stack):
                        tried.append({})
                    break
            else:
                stack.pop()

    def _passes(self, requirement: Requirement[S], state: S) -> bool:
        self._spend(1 + requirement.summary.size // 16 if isinstance(requirement, Branch) else 1)
        return predicate(requirement)(state)

    def _pay(self, leaf: Leaf[S], state: S) -> Iterator[S]:
        self._spend(4)
        for after in leaf.outcomes(state):
            self._spend(4)
            yield after

    def _pruned(self, states: Iterable[S]) -> list[S]:
        distinct = list(dict.fromkeys(states))
        if self._dominates is None or len(distinct) < 2:
            return distinct
        kept: list[S] = []
        for state in distinct:
            if not self._is_beaten(state, kept):
                kept = [other for other in kept if not self._dominates(state, other)]
                kept.append(state)
        return kept

    def _is_beaten(self, state: S, others: list[S] | dict[S, None]) -> bool:
        if self._dominates is None or not others:
            return False
        self._spend(len(others))
        return any(self._dominates(other, state) for other in others)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise LimitError(f"a requirement needs more work than the limit of {MAX_STEPS:,} steps")
