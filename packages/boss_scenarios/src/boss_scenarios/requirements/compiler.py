"""The one step from a requirement's tree to what a search runs.

Given the facts, whatever they decide folds away and fixed costs add up. A rule notes which facts
it read, and is kept for all others that agree on those, so a pickup compiles again only the rules
that it can change. The rules of the game stay in the leaves.
"""

from collections.abc import Callable, Sequence
from typing import Generic, TypeAlias, TypeVar, cast

from boss_scenarios.model.loadout import EXPANSIONS, Loadout, Settings
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.facts import (
    CYCLE,
    FIGHTS,
    FRAGILE,
    GENEROUS,
    NEGATED,
    Bits,
    Facts,
    FactStep,
)
from boss_scenarios.requirements.kills import Kill
from boss_scenarios.requirements.leaves import (
    Element,
    Flag,
    Holds,
    Step,
    SwitchOff,
    SwitchOn,
    parts_of,
)
from boss_scenarios.requirements.prices import (
    FREE,
    Payment,
    Price,
    check_ways,
    either,
    in_turn,
    never_dearer,
    pay,
)
from boss_scenarios.requirements.resources import MaxCapacity
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree
from boss_scenarios.requirements.situation import Open, Unless
from gamerules.requirements import AllOf, AnyOf, Named, Not

T = TypeVar("T")
Ways: TypeAlias = dict[Facts, Price]
"""The price of each way to meet something, by the facts that it flips and the frames that it
adds to a cycle. It is never changed."""
Rule: TypeAlias = tuple[Facts, Ways]
"""The facts that were read, and the ways that they leave."""
Meaning: TypeAlias = Callable[[Open | Unless], Tree]
"""What a search makes of a leaf that rests on the situation. In a helper, it must not vary."""

_MET: Ways = {0: FREE}
_UNMET: Ways = {}
_MOST_KEPT = 16
_SITUATIONAL = (Open, Unless)


class Memo(list[tuple[Facts, Facts, T]], Generic[T]):
    """What something came to, by the facts that were read and their values, the latest first."""

    __slots__ = ()

    def find(self, facts: Facts) -> T | None:
        """Return what it comes to, if that is known."""
        at = 0
        for entry in self:
            if facts & entry[0] == entry[1]:
                if at:
                    self.insert(0, self.pop(at))
                return entry[2]
            at += 1  # noqa: SIM113 (enumerate costs more than the first look, which mostly hits)
        return None

    def keep(self, reads: Facts, facts: Facts, result: T) -> T:
        """Note a result, and return it."""
        self.insert(0, (reads, facts & reads, result))
        del self[_MOST_KEPT:]
        return result


class Compiler:
    """Compiles trees for one player. Each end of a rule can be reached, but a kill gives few."""

    def __init__(self, linked: Linked, settings: Settings, skill: Skill | None, bits: Bits) -> None:
        self._linked, self._settings, self._skill, self._bits = linked, settings, skill, bits
        self._masks: dict[frozenset[str], Facts] = {}
        self._contexts: dict[Facts, Context] = {}
        # Each entry holds on to its tree, so that the id stays that tree's.
        self._helpers: dict[int, tuple[Memo[Rule], Tree]] = {}
        self._for_free: dict[Kill, Tree] = {}
        self._giving: dict[int, tuple[bool, Tree]] = {}

    def rule(self, tree: Tree, facts: Facts, meaning: Meaning) -> Rule:
        """Return what a tree comes to when some facts hold."""
        # By exact type, the commonest first, since this is the hot path of a first search.
        if type(tree) is Holds or type(tree) is Flag:
            return self._holds(tree.name, facts)
        if type(tree) is AllOf:
            return self._all_of(tree.parts, facts, meaning)
        if type(tree) is AnyOf:
            return self._any_of(tree, facts, meaning)
        if type(tree) is Named:
            memo, _ = self._helpers.get(id(tree)) or self._helpers.setdefault(
                id(tree), (Memo(), tree)
            )
            if (rule := memo.find(facts)) is None:
                rule = self.rule(tree.part, facts, meaning)
                memo.keep(rule[0], facts, rule)
            return rule
        if isinstance(tree, _SITUATIONAL):
            return self.rule(meaning(tree), facts, meaning)
        if isinstance(tree, FactStep):
            after = tree.after(facts)
            return tree.reads, _UNMET if after is None else _flipping(facts ^ after)
        if type(tree) is Not:
            return self._not(tree.part, facts, meaning)
        if isinstance(tree, Kill):
            return self._kill(tree, facts, meaning)
        return self._element(cast("Element", tree), facts)

    def _holds(self, name: str, facts: Facts) -> Rule:
        held, optional, off = self._bits.names[name]
        if facts & held:
            return held | off, _UNMET if facts & off else _MET
        if facts & optional:
            return held | optional | off | NEGATED, _UNMET if facts & (off | NEGATED) else _MET
        return held | optional, _UNMET

    def _all_of(self, parts: Sequence[Tree], facts: Facts, meaning: Meaning) -> Rule:
        reads, ways = 0, _MET
        for part in parts:
            if ways is _MET:
                more, ways = self.rule(part, facts, meaning)
            else:
                more, ways = self._then(ways, part, facts, meaning)
            if not ways:
                # What the earlier parts read bears on it only if they could change its mind.
                return reads | more if more & self._bits.changing else more, _UNMET
            reads |= more
        return reads, ways

    def _then(self, before: Ways, part: Tree, facts: Facts, meaning: Meaning) -> Rule:
        reads, ways, rules = 0, Ways(), dict[Facts, Rule]()
        for flipped, price in before.items():
            # The frames of a cycle add up, and nothing reads them.
            if (changed := flipped & ~CYCLE) not in rules:
                rules[changed] = self.rule(part, facts ^ changed, meaning)
            more, following = rules[changed]
            reads |= more
            for further, cost in following.items():
                frames = min(CYCLE, (flipped & CYCLE) + (further & CYCLE))
                _add(ways, (flipped ^ further) & ~CYCLE | frames, in_turn(price, cost))
        return reads, _quickest(ways)

    def _any_of(self, tree: AnyOf[Samus], facts: Facts, meaning: Meaning) -> Rule:
        reads, ways = 0, Ways()
        for part in tree.parts:
            more, others = self.rule(part, facts, meaning)
            if others is _MET and not self._gives(tree):
                # Without what the earlier parts lack, a memory could answer by another part.
                return more | reads & ~(facts | FRAGILE | FIGHTS), _MET
            reads |= more
            for flipped, price in others.items():
                _add(ways, flipped, price)
        return reads, _MET if ways == _MET else _quickest(ways)

    def _gives(self, tree: Tree) -> bool:
        """Return whether some way of paying a tree may be better than paying nothing."""
        if (known := self._giving.get(id(tree))) is None:
            if isinstance(tree, AllOf | AnyOf):
                gives = any(map(self._gives, tree.parts))
            else:
                gives = any(isinstance(part, Element) and part.gives for part in parts_of(tree))
            known = self._giving[id(tree)] = gives, tree
        return known[0]

    def _not(self, part: Tree, facts: Facts, meaning: Meaning) -> Rule:
        reads, ways = self.rule(part, facts ^ NEGATED if facts & GENEROUS else facts, meaning)
        reads |= GENEROUS | (FRAGILE if reads & self._bits.changing & ~self._bits.off else 0)
        if not ways or FREE in ways.values():
            return reads, _UNMET if ways else _MET

        def unless(samus: Samus) -> Sequence[Samus]:
            return () if any(pay(price, samus) for price in ways.values()) else (samus,)

        return reads | FRAGILE, {0: Payment((unless,))}

    def _kill(self, kill: Kill, facts: Facts, meaning: Meaning) -> Rule:
        if kill not in self._for_free:
            self._for_free[kill] = Named(str(kill), kill.for_free(self._linked))
        reads, ways = self.rule(self._for_free[kill], facts, meaning)
        if ways:
            return reads, ways
        arms = self._mask(self._linked.items.union(EXPANSIONS))
        reads |= arms | self._bits.off | FIGHTS
        return reads, {0: Payment((self._worn(kill.some_ends, facts),))}

    def _element(self, leaf: Element, facts: Facts) -> Rule:
        if type(leaf) is SwitchOn:
            return self._bits.off, _flipping(facts & self._bits.off)
        if type(leaf) is SwitchOff:
            held, optional, off = self._bits.names[leaf.item]
            return held | optional | off, _flipping(
                off & ~facts if facts & (held | optional) else 0
            )
        if type(leaf) is MaxCapacity and facts & GENEROUS:
            return GENEROUS, _MET
        names = leaf.names(self._linked)
        reads = self._mask(names)
        settled = leaf.settle(self._least(names, facts & reads))
        if isinstance(settled, bool):
            return reads, _MET if settled else _UNMET
        if isinstance(settled, Resources):
            return reads, {0: (settled,)} if any(settled) else _MET
        reads |= self._bits.off | (FRAGILE | GENEROUS if leaf.fragile else 0)
        return reads, {0: Payment((self._worn(settled, facts),), leaf.gives)}

    def _mask(self, names: frozenset[str]) -> Facts:
        if names not in self._masks:
            self._masks[names] = sum(sum(self._bits.names[name]) for name in names)
        return self._masks[names]

    def _least(self, names: frozenset[str], facts: Facts) -> Context:
        """Return the context of one who has those of some names that are met, and no more."""
        if facts not in self._contexts:
            met = {name for name in names if self._holds(name, facts)[1]}
            counts = {field: 1 for item, field in EXPANSIONS.items() if item in met}
            loadout = Loadout(met.difference(EXPANSIONS), **counts)  # type: ignore[arg-type]
            self._contexts[facts] = Context(self._linked, loadout, self._settings, self._skill)
        return self._contexts[facts]

    def _worn(self, step: Step, facts: Facts) -> Step:
        """Return a step as it is paid with the items switched off that the facts say are."""
        if not facts & self._bits.off:
            return step
        items = [name for name, bits in self._bits.names.items() if facts & bits.off]

        def stripped(samus: Samus) -> Sequence[Samus]:
            context = samus.context
            for item in items:
                context = context.without(item)
            return [samus.having(end.resources) for end in step(samus._replace(context=context))]

        return stripped


def in_parts(tree: Tree) -> Tree:
    """Return a tree whose parts are each remembered, as helpers are. Its meaning must not vary."""
    if type(tree) is AllOf:
        return AllOf(map(in_parts, tree.parts))
    return Named("a part", tree) if isinstance(tree, (AnyOf, *_SITUATIONAL)) else tree


def _quickest(ways: Ways) -> Ways:
    """Drop each way round a farm that does what a quicker one does, and for no less."""
    if len(ways) < 2:
        return ways
    kept = Ways()
    for flipped in sorted(ways, key=CYCLE.__and__):
        alike = (each for each in kept if each & CYCLE and not (each ^ flipped) & ~CYCLE)
        if not any(never_dearer(kept[each], ways[flipped]) for each in alike):
            kept[flipped] = ways[flipped]
    return kept


def _flipping(facts: Facts) -> Ways:
    return {facts: FREE} if facts else _MET


def _add(ways: Ways, flipped: Facts, price: Price) -> None:
    ways[flipped] = either(ways[flipped], price) if flipped in ways else price
    check_ways(len(ways))
