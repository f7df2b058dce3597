"""Judging a tree: what paying it can leave, whether it is met, and what is lacking."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, assert_never

from gamerules.plumbing.budget import Budget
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
Pruning = Callable[[list[S]], list[S]]
Lacks = dict[tuple[int, tuple[S, ...]], tuple[Requirement[S] | None, Requirement[S]]]
Payment = Callable[[Leaf[S], S], Iterable[S]]


def outcomes(
    requirement: Requirement[S],
    state: S,
    *,
    dominates: Dominance[S] | None = None,
    prune: Pruning[S] | None = None,
    pay: Payment[S] | None = None,
) -> tuple[S, ...]:
    """Return the distinct states that paying can leave, in written order of preference.

    None means that it is not met. `dominates(a, b)` says that `a` is at least as good as `b`
    for whatever comes next; a state that another dominates is dropped. States must be hashable.

    Comparing by pairs is quadratic. A game whose sets run to thousands gives `prune` instead,
    which returns the undominated of a list of distinct states, and so also sets their order.

    `pay(leaf, state)` is called in place of `leaf.outcomes(state)` for each leaf that is not free,
    unless it is under a `Not`. A search can thus steer a leaf without changing the tree or state.
    """
    walk = Walk(dominates, prune, pay)
    return tuple(walk.pruned(walk.every(requirement, [state])))


def best_outcome(
    requirement: Requirement[S],
    state: S,
    *,
    key: Callable[[S], Any],
    dominates: Dominance[S] | None = None,
    prune: Pruning[S] | None = None,
    pay: Payment[S] | None = None,
) -> S | None:
    """Return the outcome with the greatest `key`, or None if the requirement is not met.

    Each leaf must give its greatest outcome first: one that nothing follows is asked for no more.
    """
    ends = Walk(dominates, prune, pay).every(requirement, [state], last=True)
    return max(ends, key=key, default=None)


def first_outcome(
    requirement: Requirement[S],
    state: S,
    *,
    dominates: Dominance[S] | None = None,
    pay: Payment[S] | None = None,
) -> S | None:
    """Return the state left by the first way of paying that works, without trying the rest."""
    return next(Walk(dominates, pay=pay).lazily(requirement, state), None)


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
    requirement: Requirement[S],
    state: S,
    *,
    dominates: Dominance[S] | None = None,
    prune: Pruning[S] | None = None,
    pay: Payment[S] | None = None,
) -> Requirement[S] | None:
    """Return the part that the state fails, with its nesting kept, or None if it is met.

    Each part of an all-of is judged on what the met parts before it leave.
    """
    return Walk(dominates, prune, pay).unmet(requirement, [state], {})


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
            return lambda state: any(True for _ in Walk[S](None).lazily(requirement, state))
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


class Walk(Generic[S]):
    """One evaluation, with the work that it may still do. It is not part of the public API."""

    def __init__(
        self,
        dominates: Dominance[S] | None,
        prune: Pruning[S] | None = None,
        pay: Payment[S] | None = None,
    ) -> None:
        self._payment = pay
        self._dominates = dominates
        self._prune = prune
        self._spend = Budget(MAX_STEPS, "a requirement").spend

    def every(self, requirement: Requirement[S], states: list[S], last: bool = False) -> list[S]:
        """Return what can follow from the states. If it is `last`, a leaf gives its first only."""
        match this := node(requirement):
            case Not() | Condition():
                return [state for state in states if self._passes(this, state)]
            case _ if this.free:
                return [state for state in states if self._passes(this, state)]
            case Named(part=part):
                return self.every(part, states, last)
            case AllOf(parts=parts):
                for count, part in enumerate(parts, start=1):
                    if not states:
                        break
                    states = self.every(part, states, last and count == len(parts))
                return states
            case AnyOf(parts=parts) if self._prune is not None:
                # The game sets the order, so each part may take all the states at once.
                following = (after for part in parts for after in self.every(part, states, last))
            case AnyOf(parts=parts):
                following = (
                    after
                    for state in states
                    for part in parts
                    for after in self.every(part, [state], last)
                )
            case Leaf() if last:
                following = (end for state in states for end in islice(self._pay(this, state), 1))
            case Leaf():
                following = (after for state in states for after in self._pay(this, state))
            case _:
                assert_never(this)
        distinct = list(dict.fromkeys(following))
        # Pruning costs more than most steps, so it waits until the set has grown.
        return self.pruned(distinct) if len(distinct) > len(states) else distinct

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

    def unmet(
        self, requirement: Requirement[S], states: list[S], known: Lacks[S]
    ) -> Requirement[S] | None:
        """Return the part that all the states fail. Walks of one kind may share what is `known`."""
        # A part is often used many times over, on the same states. Its entry holds on to it, so
        # that its id stays its own.
        if (entry := known.get(key := (id(requirement), tuple(states)))) is None:
            entry = known[key] = self._unmet(requirement, states, known), requirement
        return entry[0]

    def _unmet(
        self, requirement: Requirement[S], states: list[S], known: Lacks[S]
    ) -> Requirement[S] | None:
        match this := node(requirement):
            case Named(name=name, part=part):
                return (
                    None if (lack := self.unmet(part, states, known)) is None else Named(name, lack)
                )
            case AllOf(parts=parts):
                lacks = []
                for count, part in enumerate(parts, start=1):
                    lack = known.get((id(part), tuple(states)), (None,))[0]
                    if lack is None and (left := self.every(part, states, count == len(parts))):
                        states = left
                    elif (lack := self.unmet(part, states, known)) is not None:
                        lacks.append(lack)
                return AllOf(lacks) if lacks else None
            case AnyOf(parts=parts):
                lacks = []
                for part in parts:
                    if (lack := self.unmet(part, states, known)) is None:
                        return None
                    lacks.append(lack)
                return AnyOf(lacks)
            case Not():
                return None if self.every(this, states) else this
            case Leaf():
                return None if self.every(this, states, last=True) else this.lacking(states[0])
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
        for after in self._payment(leaf, state) if self._payment else leaf.outcomes(state):
            self._spend(4)
            yield after

    def pruned(self, distinct: list[S]) -> list[S]:
        """Return the states that no other dominates."""
        if self._prune is not None:
            return self._prune(distinct)
        if self._dominates is None:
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
