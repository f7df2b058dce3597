"""However a batch request is damaged, it gets an answer or our error, and the rest go on."""

import copy
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from boss_scenarios import parse_loadout
from boss_scenarios.strategies import loadouts

COMMON = {
    "id": "case",
    "loadout": {
        "items": ["Varia", "Gravity", "Charge"],
        "techs": ["canHeatRun"],
        "missiles": 70,
        "supers": 5,
        "energy_tanks": 6,
        "reserve_tanks": 1,
    },
    "settings": {"accuracy": "0.9", "hit_rounding": "up", "ammo_drops": True, "leniency": 2},
    "state": {"energy": 650, "missiles": 69},
}
REQUIRES = [
    {"or": [{"not": "Morph"}, {"tech": "canHeatRun"}, {"obstaclesCleared": ["A"]}]},
    {"ammo": {"type": "Super", "count": {"add": [1, {"mul": [1, 2]}]}}},
    {"heatFrames": 100},
    {"enemyDamage": {"enemy": "Kraid", "type": "contact", "hits": 1}},
    {"resourceAvailable": [{"type": "Energy", "count": 10}]},
    {"partialRefill": {"type": "Missile", "limit": 70}},
    {"enemyKill": {"enemies": [["Botwoon 2"]], "excludedWeapons": ["Bombs"]}},
]
VALID = [COMMON | {"boss": "Draygon"}, COMMON | {"requires": REQUIRES}]
ODD = [None, True, -1, 0, 0.5, 10**30, 1e308, "", "12", "1/0", "nan", "\ud800", "Ridley", [], {}]
GONE = object()


def places(value, path=()):
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step)
            yield from places(child, (*path, step))


def damaged(request, path, value):
    holder = request = copy.deepcopy(request)
    for step in path[:-1]:
        holder = holder[step]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return request


def check_all_are_answered(cli, requests):
    lines = "".join(f"{json.dumps(request)}\n" for request in [*requests, *VALID])
    status, out, _ = cli("batch", stdin=lines)
    *answers, boss, requires = map(json.loads, out.splitlines())
    assert (status, len(answers)) == (0, len(requests))
    assert all(("error" in answer) != ("verdict" in answer) for answer in answers)
    assert (boss["verdict"], requires["verdict"]) == ("win", "met")
    return answers


def test_each_odd_value_in_each_place(cli):
    requests = [
        damaged(request, path, value)
        for request in VALID
        for path in places(request)
        for value in (*ODD, GONE)
    ]
    refused = sum("error" in answer for answer in check_all_are_answered(cli, requests))
    assert len(requests) / 2 < refused < len(requests)


@st.composite
def damaged_requests(draw):
    request = draw(st.sampled_from(VALID))
    keys = st.sampled_from(["type", "count", "or", "items", "enemies"]) | st.text(max_size=3)
    values = st.recursive(
        st.sampled_from([*ODD, *REQUIRES]) | st.integers() | st.floats() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
        max_leaves=3,
    )
    for _ in range(draw(st.integers(1, 3))):
        path = draw(st.sampled_from(list(places(request))))
        request = damaged(request, path, draw(values | st.just(GONE)))
    return request


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(damaged_requests(), min_size=1, max_size=4))
def test_any_damage(cli, requests):
    check_all_are_answered(cli, requests)


@given(loadouts())
def test_any_loadout_round_trips_through_json(loadout):
    assert parse_loadout(json.loads(json.dumps(loadout.to_json()))) == loadout
