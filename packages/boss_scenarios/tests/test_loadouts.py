"""Loadouts and settings, in Python and in files."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boss_scenarios import Loadout, Settings, State, best_plan, load_loadout, parse_loadout
from gamerules import DocumentError, GameRulesError, LimitError, UnknownNameError

SAMPLE = Path(__file__).parent / "samples" / "loadout-v1.json"
HELD = Loadout(
    "Varia, Gravity, Morph",
    techs=["canHeatRun"],
    missiles=10,
    supers=30,
    power_bombs=5,
    energy_tanks=4,
    reserve_tanks=1,
)


def test_a_version_1_file_opens():
    assert load_loadout(SAMPLE) == HELD


def test_a_loadout_round_trips():
    assert parse_loadout(HELD.to_json()) == HELD
    assert eval(repr(HELD)) == HELD
    assert pickle.loads(pickle.dumps(HELD)).held == HELD.held


def test_expansions_are_held_by_capacity():
    assert Loadout().held == set()
    assert Loadout(supers=1, reserve_tanks=1).held == {"Super", "ReserveTank"}
    assert Loadout(missiles=1, power_bombs=1, energy_tanks=1).held == {
        "Missile",
        "PowerBomb",
        "ETank",
    }


def test_a_state_starts_full():
    assert HELD.state(supers=2) == State(
        energy=499, reserve_energy=100, missiles=10, supers=2, power_bombs=5
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = '{"Items": [" varia", "GRAVITY", "morph"],\r\n"supers": "30", "Energy Tanks": 4.0}'
    (tmp_path / "held.json").write_text(text, encoding=encoding)
    assert best_plan("Ridley", load_loadout(tmp_path / "held.json")).energy == 410


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"misiles": 5}, 'unknown key "misiles"; did you mean "missiles"'),
        ({"supers": 3.7}, "supers: expected a whole number"),
        ({"supers": -1}, "supers must be at least 0"),
        ({"missiles": 10**9}, "past the limit of 100,000"),
        ({"items": [3]}, r"items\[0\]: expected text"),
        ({"version": 2, "wings": 1}, "from a newer release"),
        ([], "expected an object"),
    ],
)
def test_a_bad_loadout_is_refused(data, message):
    with pytest.raises(DocumentError, match=message):
        parse_loadout(data)


@given(
    st.sampled_from([*HELD.to_json(), "version"]),
    st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3),
)
def test_a_damaged_loadout_raises_only_our_error(key, value):
    try:
        loadout = parse_loadout(HELD.to_json() | {key: value})
    except DocumentError as error:
        assert key in str(error)
    else:
        assert parse_loadout(loadout.to_json()) == loadout


@pytest.mark.parametrize("count", [-1, 2.5, True, "3", None])
def test_a_capacity_is_a_whole_number(count):
    for key in ("missiles", "supers", "power_bombs", "energy_tanks", "reserve_tanks"):
        with pytest.raises(GameRulesError, match=key):
            Loadout(**{key: count})


def test_capacities_reach_their_limits():
    assert Loadout(missiles=100_000, supers=99_999, energy_tanks=1000, reserve_tanks=999)
    with pytest.raises(LimitError):
        Loadout(energy_tanks=1001)


def test_settings_are_exact():
    assert Settings(accuracy=0.1).accuracy == Fraction(1, 10)
    assert Settings(accuracy="4/5", hit_rounding="UP") == Settings(accuracy=0.8, hit_rounding="up")


@pytest.mark.parametrize(
    "bad", [{"accuracy": 0}, {"accuracy": 1.01}, {"hit_rounding": "near"}, {"leniency": -1}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(GameRulesError):
        Settings(**bad)


def test_a_misspelt_resource_of_a_state_gets_a_suggestion():
    with pytest.raises(UnknownNameError, match='did you mean "supers"'):
        Loadout(supers=5).state(super=2)


def test_a_loadout_is_read_from_json_text_too():
    assert parse_loadout('{"items": ["Varia"], "supers": 5}') == Loadout("Varia", supers=5)
