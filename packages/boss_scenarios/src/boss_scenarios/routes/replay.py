"""Paying moves with the core's plain evaluator: to check a route, and to say what one lacks.

It shares the rules with the search, but not the compiler, its memory or the search itself.
"""

import functools
from collections.abc import Iterable, Iterator

import attrs

from boss_scenarios.requirements.facts import CYCLE, Facts, FactStep
from boss_scenarios.requirements.kills import Kill
from boss_scenarios.requirements.lacking import lacking_words
from boss_scenarios.requirements.leaves import Element, Flag
from boss_scenarios.requirements.samus import Samus, Tree, dominates
from boss_scenarios.requirements.situation import Open, Unless
from boss_scenarios.routes.edges import Rules
from boss_scenarios.routes.farms import farmed
from boss_scenarios.routes.graph import Move
from gamerules.requirements import (
    AllOf,
    AnyOf,
    Leaf,
    Named,
    Not,
    first_outcome,
    outcomes,
    predicate,
    unmet,
)
from gamerules.requirements.tree import Branch


@attrs.frozen(eq=False)
class _Decided(Element):
    """A leaf that a route decides, paid as the tree that it stands for but worded as itself."""

    leaf: Element
    tree: Tree

    def outcomes(self, state: Samus) -> tuple[Samus, ...]:
        if isinstance(self.tree, Element):
            return tuple(self.tree.outcomes(state))
        return _outcomes(self.tree, state)

    def lacking(self, state: Samus) -> Tree:
        return self.leaf.lacking(state)


@attrs.frozen(eq=False)
class _Set(Flag):
    """A flag that is set along the route."""

    bits: Facts

    def holds(self, state: Samus) -> bool:
        return bool(state.situation & self.bits)


class Evaluator:
    """Takes moves for a Samus whose `situation` is the facts."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._meanings = rules, rules.meanings
        self._helpers: dict[str, Tree] = {}
        self._paid: dict[Move, tuple[FactStep, Tree]] = {}

    def take(self, move: Move, samus: Samus) -> Iterator[Samus]:
        """Yield the states in which a move can leave her."""
        begin, tree = self._to_pay(move)
        arrive = self._meanings.arriving(move, samus.situation)
        for end in _outcomes(tree, *begin.outcomes(samus)):
            [left] = arrive.outcomes(end)
            if move.farm:
                capacity = samus.context.capacity
                again = first_outcome(tree, *begin.outcomes(left.having(capacity)), pay=_pay)
                cycles = self._meanings.cycles(end.situation, again=again is not None)
                left = left.having(
                    farmed(samus.resources, end.resources, move.farm, cycles, capacity)
                )
            yield left

    def lacking(self, move: Move, samus: Samus, tree: Tree | None = None) -> tuple[str, ...]:
        """Return in words what she lacks for a move, or for some other tree during it."""
        [begun] = self._meanings.setting_out(move).outcomes(samus)
        decided = self._decided(move, move.tree if tree is None else tree)
        lack = unmet(decided, begun, dominates=_dominates, pay=_pay)
        return () if lack is None else lacking_words(lack)

    def _to_pay(self, move: Move) -> tuple[FactStep, Tree]:
        if move not in self._paid:
            tree = self._decided(move, self._meanings.whole(move))
            self._paid[move] = self._meanings.setting_out(move), tree
        return self._paid[move]

    def _decided(self, move: Move, tree: Tree) -> Tree:
        """Return a tree in which each leaf that rests on the route has its meaning."""
        match tree:
            case Flag():
                return _Set(tree.name, self._rules.bits.bit(tree.name))
            case Open() | Unless():
                return _Decided(tree, self._decided(move, self._meanings.of(move, tree)))
            case AllOf() | AnyOf():
                parts = [self._decided(move, part) for part in tree.parts]
                return type(tree)(parts) if any(map(_differs, parts, tree.parts)) else tree
            case Not():
                return Not(self._decided(move, tree.part))
            case Named():
                if tree.name not in self._helpers:
                    self._helpers[tree.name] = Named(tree.name, self._decided(move, tree.part))
                return self._helpers[tree.name]
        return tree


@functools.lru_cache(maxsize=2)
def evaluator_of(rules: Rules) -> Evaluator:
    """Return the evaluator of a world and a player."""
    return Evaluator(rules)


def _differs(one: Tree, other: Tree) -> bool:
    return one is not other


def _outcomes(tree: Tree, samus: Samus) -> tuple[Samus, ...]:
    if isinstance(tree, Branch) and tree.free:
        return (samus,) if predicate(tree)(samus) else ()
    return outcomes(tree, samus, dominates=_dominates, pay=_pay)


def _pay(leaf: Leaf[Samus], samus: Samus) -> Iterable[Samus]:
    return leaf.some_ends(samus) if isinstance(leaf, Kill) else leaf.outcomes(samus)


def _dominates(a: Samus, b: Samus) -> bool:
    """Return whether one state is as good as another. A quicker way round a farm is better."""
    if a.situation == b.situation:
        return dominates(a, b)
    alike = not (a.situation ^ b.situation) & ~CYCLE
    return alike and 0 < a.situation & CYCLE < b.situation & CYCLE and dominates(a, b)
