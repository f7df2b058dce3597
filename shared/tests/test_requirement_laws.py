"""The laws of the tree, held by the strategies that we ship."""

import pytest
from hypothesis import find, given
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from profiles import examples

from gamerules.requirements import (
    AllOf,
    AnyOf,
    Counts,
    Has,
    Named,
    Not,
    Requirement,
    Spend,
    best_outcome,
    first_outcome,
    outcomes,
    predicate,
    unmet,
)
from gamerules.strategies import counts, requirements

thorough = examples(200)
free_trees = requirements(allow_spend=False)
positive_trees = requirements(allow_not=False)


def every_way(need, state):
    """The definition, with no pruning, sharing or compiling."""
    match need:
        case AllOf(parts=[]):
            return [state]
        case AllOf(parts=[first, *rest]):
            return [end for left in every_way(first, state) for end in every_way(AllOf(rest), left)]
        case AnyOf(parts=parts):
            return [end for part in parts for end in every_way(part, state)]
        case Named(part=part):
            return every_way(part, state)
        case Not(part=part):
            return [] if every_way(part, state) else [state]
    return list(need.outcomes(state))


@thorough
@given(requirements(), counts())
def test_all_four_functions_agree_with_the_definition(need, state):
    ways = tuple(dict.fromkeys(every_way(need, state)))
    assert outcomes(need, state) == ways
    assert first_outcome(need, state) == (ways[0] if ways else None)
    assert predicate(need)(state) == (unmet(need, state) is None) == bool(ways)


@thorough
@given(positive_trees, counts())
def test_pruning_leaves_exactly_the_undominated(need, state):
    ways = set(every_way(need, state))
    best = {way for way in ways if not any(other.dominates(way) for other in ways - {way})}
    assert set(outcomes(need, state, dominates=Counts.dominates)) == best
    assert (first_outcome(need, state, dominates=Counts.dominates) is not None) == bool(ways)


@thorough
@given(positive_trees, counts())
def test_a_game_may_prune_whole_sets_itself(need, state):
    def prune(states):
        return [a for a in states if not any(b != a and b.dominates(a) for b in states)]

    assert set(outcomes(need, state, prune=prune)) == set(
        outcomes(need, state, dominates=Counts.dominates)
    )
    assert (unmet(need, state, prune=prune) is None) == predicate(need)(state)


@thorough
@given(requirements(), counts())
def test_the_best_outcome_is_the_greatest_of_all(need, state):
    def total(left):
        return sum(left.values())

    assert best_outcome(need, state, key=total) == max(
        every_way(need, state), key=total, default=None
    )


@given(requirements(), counts())
def test_the_empty_groups_are_identities(need, state):
    assert (
        outcomes(need & AllOf(), state) == outcomes(AnyOf() | need, state) == outcomes(need, state)
    )
    assert outcomes(need & AnyOf(), state) == ()


@given(requirements(), requirements(), requirements(), counts())
def test_groups_associate_and_all_of_distributes(a, b, c, state):
    for group in (AllOf, AnyOf):
        assert outcomes(group([group([a, b]), c]), state) == outcomes(
            group([a, group([b, c])]), state
        )
    assert set(outcomes(a & (b | c), state)) == set(outcomes((a & b) | (a & c), state))
    assert set(outcomes(a | b, state)) == set(outcomes(b | a, state))


@given(free_trees, free_trees, counts())
def test_de_morgan_and_double_negation_hold_without_costs(a, b, state):
    assert outcomes(~(a & b), state) == outcomes(~a | ~b, state)
    assert outcomes(~(a | b), state) == outcomes(~a & ~b, state)
    assert outcomes(~~a, state) == outcomes(a, state)


@thorough
@given(positive_trees, counts(), counts())
def test_holding_more_never_hurts(need, state, extra):
    more = Counts({name: state[name] + extra[name] for name in {*state, *extra}})
    assert predicate(need)(more) or not predicate(need)(state)


@given(free_trees, counts())
def test_the_unmet_part_of_a_free_tree_is_wholly_unmet(need, state):
    lack = unmet(need, state)
    assert lack is None or unmet(lack, state) == lack


@given(st.from_type(Requirement), st.from_type(Counts))
def test_the_types_are_registered_and_paying_never_gains(need, state):
    assert all(state.dominates(left) for left in outcomes(need, state))


def test_the_strategy_shrinks_to_a_single_leaf():
    assert find(requirements(), lambda need: not predicate(need)(Counts())) == Has("wood")
    assert find(requirements(), lambda need: not need.free) == Spend("wood")


@pytest.mark.parametrize(
    "build",
    [
        lambda: requirements(names=[]),
        lambda: requirements(max_leaves=0),
        lambda: counts(max_count=-1),
    ],
)
def test_impossible_arguments_raise(build):
    with pytest.raises(InvalidArgument):
        build()
