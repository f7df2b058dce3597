"""Trees specialised to one loadout, skill and settings, for a search that pays them many times.

Whatever the context decides folds away, fixed costs are added up, and the rest becomes plain
functions. The rules themselves stay in the leaves, which say what they come to with `settle`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, cast

import attrs

from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.hazards import AutoReserves
from boss_scenarios.requirements.kills import Kill
from boss_scenarios.requirements.lacking import lacking_words
from boss_scenarios.requirements.leaves import (
    Element,
    Flag,
    Holds,
    Settled,
    Step,
    SwitchOff,
    SwitchOn,
)
from boss_scenarios.requirements.resources import Refill
from boss_scenarios.requirements.samus import Context, Samus, Tree
from boss_scenarios.requirements.situation import NotableTrick, Open, Unless
from gamerules.requirements import AllOf, AnyOf, Leaf, Named, Not, Requirement, unmet

Rule: TypeAlias = bool | Step
"""Whether something is met for free from every state or from none, or else how it is paid."""

Decide: TypeAlias = Callable[[Open | Flag], "Rule | Tree"]
Prune: TypeAlias = Callable[[list[Samus]], list[Samus]]

_FREE = Resources()


@attrs.frozen
class _Switching:
    """A step after which other equipment may be on, so that what follows cannot be settled yet."""

    step: Step

    def __call__(self, samus: Samus) -> Sequence[Samus]:
        return self.step(samus)


class Specialiser:
    """Turns trees into rules for the states of one context.

    `decide` is asked once about each leaf that rests on the situation. `prune` drops the states
    that others beat. Every state that a rule gives can be reached, but a kill gives only a few.
    `unsure` says whether a tree may fail only because something in it is not modelled.
    """

    def __init__(
        self,
        context: Context,
        decide: Decide,
        *,
        prune: Prune,
        unsure: Callable[[Tree], bool] = lambda _: False,
    ) -> None:
        self._context = context
        self._held = context.loadout.held
        self._capacity = context.capacity
        self._decide = decide
        self._prune = prune
        self._unsure = unsure
        self._others: dict[Context, Specialiser] = {context: self}
        self._spending: set[Step] = set()
        """The steps that can only cost, and so are of no use beside a way that is free."""
        # Each entry holds on to its tree, so that the id stays that tree's.
        self._settled: dict[int, tuple[Settled, Tree]] = {}

    def rule(self, tree: Tree) -> Rule:
        """Return what a tree comes to."""
        settled = self.settle(tree)
        return settled if isinstance(settled, bool) else _as_step(settled)

    def settle(self, tree: Tree) -> Settled:
        """Return what a tree comes to, with a fixed cost as its `Resources`."""
        if type(tree) is Holds:
            return tree.name in self._held
        if known := self._settled.get(id(tree)):
            return known[0]
        settled = self._work_out(tree)
        if isinstance(settled, Resources):
            if settled == _FREE:
                settled = True
            elif self._capacity.after(settled) is None:
                settled = False
        self._settled[id(tree)] = settled, tree
        return settled

    def lacking(self, tree: Tree, samus: Samus) -> tuple[str, ...]:
        """Return in words what Samus lacks for a tree: nothing if she meets it."""
        context = self._context
        flags = [name for name in context.linked.flags if _as_step(self.settle(Flag(name)))(samus)]
        flagged = attrs.evolve(context, loadout=attrs.evolve(context.loadout, flags=flags))

        def pay(leaf: Leaf[Samus], state: Samus) -> Iterable[Samus]:
            if isinstance(leaf, Open | Unless | Kill):
                return _as_step(self._for(state.context).settle(leaf))(state)
            return leaf.outcomes(state)

        lack = unmet(tree, samus._replace(context=flagged), prune=self._pruned_apart, pay=pay)
        return () if lack is None else lacking_words(lack)

    def _work_out(self, tree: Tree) -> Settled:
        # By exact type, the commonest first, since this is the hot path of a route.
        if type(tree) is AllOf:
            return self._all_of(tree.parts)
        if type(tree) is AnyOf:
            return self._any_of(tree.parts)
        if type(tree) is Named:
            return self.settle(tree.part)
        if type(tree) is Unless and self._unsure(tree.part):
            return False
        if type(tree) is Not or type(tree) is Unless:
            return _negated(self.settle(tree.part))
        if type(tree) is SwitchOff:
            return tree.item not in self._held or _Switching(tree.outcomes)
        if type(tree) is SwitchOn:
            return self._context.equipped is self._context or _Switching(tree.outcomes)
        if type(tree) is Flag:
            return self._decided(tree)
        if isinstance(tree, Open):
            # A route has nothing to add about a notable, but a runway changes her situation.
            known = tree.known(self._context)
            if known is False or (known and type(tree) is NotableTrick):
                return known
            return self._decided(tree)
        settled = cast("Element | Kill", tree).settle(self._context)
        if callable(settled) and not isinstance(tree, Refill | AutoReserves):
            self._spending.add(settled)
        return settled

    def _decided(self, leaf: Open | Flag) -> Settled:
        answer = self._decide(leaf)
        return self.settle(answer) if isinstance(answer, Requirement) else answer

    def _all_of(self, parts: Sequence[Tree]) -> Settled:
        kept: list[Resources | Step] = []
        for count, part in enumerate(parts, start=1):
            if (settled := self.settle(part)) is True:
                continue
            if settled is False:
                return False
            if isinstance(settled, Resources) and kept and isinstance(kept[-1], Resources):
                kept[-1] = kept[-1].plus(settled)
            else:
                kept.append(settled)
            if type(settled) is _Switching:
                kept.append(self._later(AllOf(parts[count:])))
                return _Switching(_in_turn([*map(_as_step, kept)], self._pruned_apart))
        if len(kept) < 2:
            return kept[0] if kept else True
        return self._made_of(kept, _in_turn([*map(_as_step, kept)], self._prune))

    def _any_of(self, parts: Sequence[Tree]) -> Settled:
        costs: list[Resources] = []
        steps: list[Step] = []
        for part in parts:
            if (settled := self.settle(part)) is False:
                continue
            if settled is True or isinstance(settled, Resources):
                cost = _FREE if settled is True else settled
                if not any(cost.covers(other) for other in costs):
                    costs = [*(other for other in costs if not other.covers(cost)), cost]
            else:
                steps.append(settled)
        if costs == [_FREE]:
            steps = [step for step in steps if step not in self._spending]
        if len(costs) + len(steps) < 2:
            return costs[0] if costs else steps[0] if steps else False
        if any(type(step) is _Switching for step in steps):
            return _Switching(_either([*map(_as_step, costs), *steps], self._pruned_apart))
        return self._made_of(steps, _either([*map(_as_step, costs), *steps], self._prune))

    def _made_of(self, parts: Iterable[Resources | Step], whole: Step) -> Step:
        if all(isinstance(part, Resources) or part in self._spending for part in parts):
            self._spending.add(whole)
        return whole

    def _later(self, tree: Tree) -> Step:
        """Return a step that settles a tree for whatever equipment she has on by then."""
        return lambda samus: _as_step(self._for(samus.context).settle(tree))(samus)

    def _for(self, context: Context) -> "Specialiser":
        if context not in self._others:
            other = Specialiser(context, self._decide, prune=self._prune, unsure=self._unsure)
            self._others[context] = other
            other._others = self._others
        return self._others[context]

    def _pruned_apart(self, states: list[Samus]) -> list[Samus]:
        """Prune, comparing only states that have the same equipment on."""
        alike: dict[Context, list[Samus]] = {}
        for samus in states:
            alike.setdefault(samus.context, []).append(samus)
        return [samus for group in alike.values() for samus in self._prune(group)]


def _as_step(settled: Settled) -> Step:
    if isinstance(settled, bool):
        return (lambda samus: (samus,)) if settled else (lambda samus: ())
    if isinstance(settled, Resources):
        return lambda samus: samus.paying(settled)
    return settled


def _negated(settled: Settled) -> Settled:
    if isinstance(settled, bool):
        return not settled
    step = _as_step(settled)
    return lambda samus: () if step(samus) else (samus,)


def _in_turn(steps: Iterable[Step], prune: Prune) -> Step:
    first, *rest = steps

    def pay(samus: Samus) -> Sequence[Samus]:
        states = first(samus)
        for step in rest:
            if len(states) == 1:
                states = step(states[0])
            elif states:
                following = [after for state in states for after in step(state)]
                states = prune(following) if len(following) > len(states) else following
            else:
                break
        return states

    return pay


def _either(steps: Sequence[Step], prune: Prune) -> Step:
    def pay(samus: Samus) -> Sequence[Samus]:
        states: list[Samus] = []
        for step in steps:
            states += step(samus)
        return prune(states) if len(states) > 1 else states

    return pay
