import operator
import pickle

import attrs
import pytest

from gamerules import GameRulesError, LimitError
from gamerules.requirements import (
    AllOf,
    AnyOf,
    Counts,
    Has,
    Leaf,
    Named,
    Not,
    Spend,
    best_outcome,
    describe,
    first_outcome,
    outcomes,
    predicate,
    unmet,
)

A, B, C = Has("a"), Has("b"), Has("c")


@attrs.frozen
class Take(Leaf):
    """A leaf over plain integers that reports by how much it fell short."""

    amount: int

    def outcomes(self, state):
        return [state - self.amount] if state >= self.amount else []

    def lacking(self, state):
        return Take(self.amount - state)


@attrs.frozen
class Shrink(Leaf):
    """A leaf with many outcomes, greatest first: any smaller number."""

    def outcomes(self, state):
        return range(state - 1, -1, -1)


@attrs.frozen
class Exactly(Leaf):
    amount: int

    def outcomes(self, state):
        return [state] if state == self.amount else []


def test_operators_build_flat_groups():
    assert AllOf([A, B, C]) == A & B & C == A & (B & C)
    assert AnyOf([A, B, C]) == A | B | C
    assert AllOf([AnyOf([A, B]), Not(C)]) == (A | B) & ~C


def test_python_s_own_and_is_refused():
    with pytest.raises(TypeError, match="use &"):
        _ = A and B
    with pytest.raises(TypeError, match="cannot be combined"):
        _ = A & True


def test_an_early_choice_is_not_committed_to():
    need = (Spend("missile", 3) | Spend("super")) & Spend("missile", 3)
    held = Counts(missile=3, super=1)
    assert outcomes(need, held) == (Counts(),)
    assert first_outcome(need, held) == Counts()
    assert predicate(need)(held)


def test_outcomes_come_in_written_order():
    need = (Spend("b") | Spend("a")) & (Spend("d") | Spend("c"))
    left = outcomes(need, Counts("abcd"))
    assert ["".join(state) for state in left] == ["ac", "ad", "bc", "bd"]


def test_dominated_outcomes_are_dropped():
    need = Spend("a", 2) | Spend("b") | Spend("a")
    left = outcomes(need, Counts(a=2, b=1), dominates=Counts.dominates)
    assert left == (Counts(a=2), Counts(a=1, b=1))


def test_not_spends_nothing():
    assert outcomes(~Spend("a", 2), Counts(a=1)) == (Counts(a=1),)
    assert outcomes(~Spend("a", 2), Counts(a=2)) == ()
    assert (~Spend("a")).free
    assert not (A & Spend("a")).free


def test_the_unmet_part_keeps_its_nesting_and_names():
    need = A & (B | Named("bow", C & Spend("a") & Spend("a"))) & ~A
    lack = unmet(need, Counts(a=1))
    assert lack == AllOf([AnyOf([B, Named("bow", AllOf([C, Spend("a")]))]), Not(A)])
    assert describe(lack) == "(b or bow [c and 1 a]) and not a"


def test_a_game_s_own_leaf_works_on_its_own_state():
    assert outcomes(Take(3) & (Take(1) | Take(2)), 5) == (1, 0)
    assert first_outcome(Take(5), 5) == 0
    assert unmet(Take(3) & Take(4), 5) == AllOf([Take(2)])


def test_only_a_leaf_that_nothing_follows_is_cut_short():
    need = AllOf([AllOf([Take(0), Shrink()]), Exactly(2)])
    assert best_outcome(need, 9, key=int) == 2
    assert unmet(need, 9) is None
    endless = Named("n", AnyOf([AllOf([Take(1), Shrink()]), Take(5)]))
    assert best_outcome(endless, 10**12, key=int) == 10**12 - 2
    assert unmet(endless, 10**12) is None


@pytest.mark.parametrize("pruning", [{"dominates": operator.ge}, {"prune": lambda s: [max(s)]}])
def test_pruning_tames_an_explosion_of_outcomes(pruning):
    need = AllOf([*(Take(0) | Take(2**bit) for bit in range(40)), Take(1)])
    assert outcomes(need, 2**41, **pruning) == (2**41 - 1,)
    assert best_outcome(need, 2**41, key=int, **pruning) == 2**41 - 1
    assert unmet(need & Take(2**41), 2**41, **pruning) == AllOf([Take(1)])


def test_a_depth_first_search_skips_states_that_it_has_tried_or_beaten():
    assert first_outcome(AllOf([*[Take(0) | Take(1)] * 60, Take(99)]), 80) is None
    doubling = AllOf([*(Take(0) | Take(2**bit) for bit in range(40)), Take(2**50)])
    assert first_outcome(doubling, 2**41, dominates=operator.ge) is None
    assert first_outcome((Take(0) | Take(0) | Take(1)) & Exactly(4), 5) == 4


def test_each_named_part_reports_its_own_lack():
    need = Named("x", A) | Named("y", B) | Named("z", ~(C | A))
    assert describe(unmet(need, Counts(c=1))) == "x [a] or y [b] or z [not (c or a)]"


def test_describe_takes_a_game_s_words():
    need = AllOf([AnyOf([A]), B | C])
    assert describe(need, lambda leaf: f":{leaf.name}", and_word="AND", or_word="OR") == (
        ":a AND (:b OR :c)"
    )
    assert describe(AllOf()) == "nothing"
    assert describe(AnyOf()) == "the impossible"
    assert describe(Has("a", 2)) == "2 a"


def test_a_tree_pickles_after_it_is_compiled():
    need = A & (B | ~C)
    assert predicate(need) is predicate(need)
    copy = pickle.loads(pickle.dumps(need))
    assert {copy} == {need}
    assert predicate(copy)(Counts(a=1))


def test_counts_treat_zero_as_absent():
    assert {Counts(a=0, b=2)} == {Counts(["b", "b"])} == {Counts({"b": 2})}
    assert Counts(b=2)["a"] == 0
    assert "a" not in Counts(a=0)


@pytest.mark.parametrize(
    "build", [lambda: Counts(a=-1), lambda: Spend("a", -1), lambda: Has("a", 1.5)]
)
def test_counts_are_whole_and_not_negative(build):
    with pytest.raises(GameRulesError, match="must be"):
        build()


def test_a_tree_at_the_depth_limit_works_and_a_deeper_one_is_refused():
    need = Spend("a")
    for level in range(100):
        need = (AllOf if level % 2 else AnyOf)([need, Spend("b", 1 - level % 2)])
    assert outcomes(need, Counts(a=1)) == (Counts(),)
    assert first_outcome(need, Counts(a=1)) == Counts()
    assert describe(unmet(need, Counts())).startswith("(" * 49 + "1 a or 1 b)")
    assert pickle.loads(pickle.dumps(need)) == need
    with pytest.raises(LimitError, match="100 levels"):
        Not(need)


def test_a_tree_that_doubles_at_each_level_is_refused():
    need = A
    with pytest.raises(LimitError, match="200,000 parts"):
        for _ in range(60):
            need = AllOf([need, need])


@pytest.mark.parametrize("evaluate", [outcomes, first_outcome, unmet])
def test_an_explosion_of_outcomes_is_refused(evaluate):
    need = AllOf([*(Take(0) | Take(2**bit) for bit in range(40)), Take(2**50)])
    with pytest.raises(LimitError, match="steps"):
        evaluate(need, 2**41)


def test_a_long_all_of_does_not_recurse():
    assert first_outcome(AllOf([Take(1)] * 5000), 5001) == 1


def test_a_search_may_pay_the_leaves_itself():
    def on_credit(leaf, state):
        return (state,) if leaf == Spend("wood") else leaf.outcomes(state)

    bow, bag = Spend("wood") & Spend("arrow", 3), Counts(arrow=4)
    assert outcomes(bow, bag) == ()
    assert outcomes(bow, bag, pay=on_credit) == (Counts(arrow=1),)
    assert first_outcome(bow, bag, pay=on_credit) == Counts(arrow=1)
    assert unmet(bow, Counts(), pay=on_credit) == AllOf([Spend("arrow", 3)])
