import itertools
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamerules import GameRulesError, Rng

DRAWS = 12_000


def shares(draw):
    rng = Rng(1)
    return {key: count / DRAWS for key, count in Counter(draw(rng) for _ in range(DRAWS)).items()}


def test_the_stream_is_the_published_splitmix64():
    rng = Rng(1234567)
    assert [rng.next64() for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]
    assert Rng(0).next64() == 0xE220A8397B1DCDAF


def test_derived_draws_never_change_between_releases():
    rng = Rng(2026)
    drawn = [
        rng.integer(1, 1000),
        rng.random(),
        rng.chance(0.5),
        rng.choice("abcdefgh"),
        rng.weighted_choice("abc", [1, 2.5, Fraction(1, 3)]),
        rng.sample(range(10), 4),
        rng.child("loot").state,
        rng.child(3).state,
    ]
    assert drawn == [
        52,
        0.4716273839414571,
        False,
        "c",
        "a",
        [9, 1, 7, 8],
        3264720870529778372,
        7237789934989127748,
    ]


@given(st.integers())
def test_the_state_alone_restores_the_stream(seed):
    rng = Rng(seed)
    rng.next64()
    restored, unpickled = Rng(rng.state), pickle.loads(pickle.dumps(rng))
    assert restored == unpickled == rng
    assert restored.next64() == unpickled.next64() == rng.next64()


def test_integers_cover_both_ends_evenly():
    assert shares(lambda rng: rng.integer(-1, 2)) == pytest.approx(
        dict.fromkeys([-1, 0, 1, 2], 0.25), abs=0.02
    )


@pytest.mark.parametrize("third", [2**62, 2**126])
def test_a_bound_near_the_word_size_is_unbiased(third):
    # A plain remainder would give the lowest third half of all draws.
    assert shares(lambda rng: rng.below(3 * third) // third) == pytest.approx(
        dict.fromkeys(range(3), 1 / 3), abs=0.02
    )


@pytest.mark.parametrize("probability", [0, 0.3, Fraction(2, 3), 1])
def test_chance_has_its_rate(probability):
    rate = shares(lambda rng: rng.chance(probability)).get(True, 0)
    assert rate == pytest.approx(float(probability), abs=0.02 if 0 < probability < 1 else 0)


def test_weighted_choice_follows_the_weights_and_skips_zero():
    assert shares(lambda rng: rng.weighted_choice("abcd", [0, 0.5, 0, Fraction(3, 2)])) == (
        pytest.approx({"b": 0.25, "d": 0.75}, abs=0.02)
    )


def test_shuffle_gives_every_order_evenly():
    def order(rng):
        items = [1, 2, 3]
        rng.shuffle(items)
        return tuple(items)

    evenly = dict.fromkeys(itertools.permutations([1, 2, 3]), 1 / 6)
    assert shares(order) == pytest.approx(evenly, abs=0.02)


def test_an_empty_sample_is_fine():
    assert Rng(1).sample("ab", 0) == []


def test_children_differ_from_each_other_and_leave_the_parent_alone():
    parents = [Rng(seed) for seed in range(30)]
    children = [rng.child(key) for rng in parents for key in [*range(-1, 30), "0", "loot"]]
    assert [rng.state for rng in parents] == list(range(30))
    draws = [rng.next64() for rng in parents + children for _ in range(3)]
    assert len(set(draws)) == len(draws)


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.choice([]),
        lambda rng: rng.integer(2, 1),
        lambda rng: rng.sample("ab", 3),
        lambda rng: rng.sample("ab", -1),
        lambda rng: rng.weighted_choice([], []),
        lambda rng: rng.weighted_choice("ab", [0, 0]),
        lambda rng: rng.weighted_choice("ab", [2, -1]),
        lambda rng: rng.weighted_choice("ab", [1, float("nan")]),
        lambda rng: rng.weighted_choice("ab", [1]),
        lambda rng: rng.weighted_choice("ab", [1, float("inf")]),
    ],
)
def test_an_impossible_draw_is_refused_and_changes_nothing(draw):
    rng = Rng(5)
    with pytest.raises(GameRulesError):
        draw(rng)
    assert rng == Rng(5)
