"""Match, roster and log files: clean, as people save them, broken, and past the limits."""

import copy
import json
import re
import unicodedata
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, duel
from profiles import examples

import minicon_sim
from gamerules import DocumentError, GameRulesError, LimitError
from minicon_sim import (
    Roster,
    load_log,
    load_match,
    load_replay,
    load_roster,
    narrate,
    parse_log,
    parse_match,
    parse_replay,
    parse_roster,
    play,
    rebuild,
    save_log,
    save_match,
    save_roster,
)

SAMPLES = Path(__file__).parent / "samples"
ECLAIR = con(12, 5, "hurt attack_buff 2 0,1", type="thunder", name="Éclair")
POND = con(14, 4, "dead damage 3 0", type="water", name="Pond")
MATCH = duel([ECLAIR], [POND], rounds=12, trophies=(12, 3), multiplier="3/2")
ROSTER = Roster([ECLAIR, POND])
RESULT = play(MATCH)
RESPONSE = {
    "SimulationLog": {
        "Headers": ["Event", "Type", "Trigger", "Sender", "Receiver", "DeltaValue"],
        "SimulationLogDB": [{key: stage or None for key, stage in r.items()} for r in RESULT.log],
    },
    "AttackerLineUp": [
        {"Name": "Éclair", "Health": 12, "Attack": 5, "Type": "THUNDER", "ImageURL": ""}
    ],
    "DefenderLineUp": [
        {"Name": "Pond", "Health": 14, "Attack": 4, "Type": "WATER", "ImageURL": ""}
    ],
    "Result": 1,
}
SAVED = {
    "clean": lambda text: text.encode(),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "split accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "letter case": lambda text: (
        text.replace("attack_buff", "Attack Buff").replace("type", "TYPE").encode()
    ),
    "stray spaces": lambda text: (
        text.replace('"water"', '" water "').replace("Pond", "Pond ").encode()
    ),
    "quoted numbers": lambda text: text.replace(": 12", ': "12"').encode(),
    "whole decimals": lambda text: text.replace(": 12", ": 12.0").encode(),
    "no version": lambda text: text.replace('"version": 1,', "").encode(),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(
    ("sample", "load", "clean"),
    [("match-v1.json", load_match, MATCH), ("roster-v1.json", load_roster, ROSTER)],
)
def test_files_as_people_save_them(tmp_path, way, sample, load, clean):
    path = tmp_path / sample
    path.write_bytes(SAVED[way]((SAMPLES / sample).read_text("utf-8")))
    assert load(path) == clean


def test_what_is_saved_loads_again(tmp_path):
    path = tmp_path / "file.json"
    save_match(MATCH, path)
    assert load_match(path) == MATCH
    save_roster(ROSTER, path)
    assert load_roster(path) == ROSTER
    save_log(RESULT.history, path)
    assert json.loads(path.read_text()) == RESULT.log
    assert rebuild(load_log(path), [ECLAIR], [POND]) == RESULT


def test_the_servers_replay_response_is_enough_to_follow_a_match(tmp_path):
    path = tmp_path / "response.json"
    path.write_text(json.dumps(RESPONSE))
    result = load_replay(path)
    assert (result.history, result.final) == (RESULT.history, RESULT.final)
    assert load_log(path) == parse_log(RESPONSE["SimulationLog"]) == parse_log(RESULT.log)


def test_a_log_that_ends_early_decides_nothing():
    cut = rebuild(RESULT.history[:1], *RESULT.lineups, round_limit=12)
    assert (cut.winner, cut.reason) == cut.events[-1] == ("undecided", "log_ends_early")
    assert cut.outcome.winner == parse_replay(RESPONSE | {"SimulationLog": cut.log}).winner
    assert cut.outcome.winner == "undecided"
    assert rebuild(cut.history, *cut.lineups, round_limit=1).reason == "round_limit"
    assert rebuild(RESULT.history, *RESULT.lineups, round_limit=12) == RESULT


def test_a_lineup_may_name_minicons_of_a_roster():
    data = {"attacker": {"lineup": ["éclair", POND.to_json()]}, "defender": {"lineup": ["POND"]}}
    match = parse_match(data, roster=ROSTER)
    assert (match.attacker.lineup, match.defender.lineup) == ((ECLAIR, POND), (POND,))


def test_a_trailing_comma_is_read_with_a_warning(tmp_path):
    path = tmp_path / "roster.json"
    path.write_text(json.dumps(ROSTER.to_json())[:-1] + ",}")
    with pytest.warns(UserWarning, match=r"roster\.json: .*a comma before a closing bracket"):
        assert load_roster(path) == ROSTER


def test_all_faults_come_in_one_message_with_file_place_and_cause(tmp_path):
    data = MATCH.to_json()
    data["attacker"]["trophys"] = 3
    data["attacker"]["lineup"][0] |= {"health": 3.7, "type": "thundr"}
    data["defender"]["lineup"][0]["perks"][0]["targets"] = []
    path = tmp_path / "match.json"
    path.write_text(json.dumps(data))
    with pytest.raises(DocumentError) as refusal:
        load_match(path)
    assert str(refusal.value).splitlines() == [
        f"{path}: 4 faults",
        '  attacker: unknown key "trophys"; did you mean "trophies"?',
        '  attacker.lineup[0].type: unknown type "thundr"; did you mean "thunder"?',
        "  attacker.lineup[0].health: expected a whole number, got 3.7",
        "  defender.lineup[0].perks[0].targets: the list must not be empty",
    ]
    # Faulty settings leave the game's types unknown, but hide no other fault.
    data["settings"]["round_limit"] = 0
    with pytest.raises(DocumentError) as refusal:
        parse_match(data)
    assert [fault.place for fault in refusal.value.faults] == [
        "settings.round_limit",
        "attacker",
        "attacker.lineup[0].health",
        "defender.lineup[0].perks[0].targets",
    ]


@pytest.mark.parametrize("parse", [parse_match, parse_roster])
def test_a_newer_version_is_refused_before_its_keys_are_judged(parse):
    with pytest.raises(DocumentError, match=r"^version: version 3 is from a newer release"):
        parse({"version": 3, "novelty": 1})


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("DMG FIRE START 1 -1", "6 entries, not 5"),
        ("DMG FIRE ATTACK 1 -1 -1", "cannot have the trigger ATTACK"),
        ("DMG FIRE START 1 -1 4", "cannot have the delta 4"),
        ("HEAL FIRE START 1 1 -4", "cannot have the delta -4"),
        ("HEAL FIRE START 0 1 4", "expected a slot"),
        ("HEEL FIRE START 1 1 4", 'did you mean "HEAL"'),
    ],
)
def test_a_bad_action_is_refused_at_its_place(action, cause):
    with pytest.raises(DocumentError, match=rf"^\[0\]\.HurtStage\[0\]\[0\]: .*{cause}"):
        parse_log([{"StartStage": [], "AttackStage": [], "HurtStage": [[action.split()]]}])


@pytest.mark.parametrize("sender", [True, [1], {"slot": 1}])
def test_a_bad_sender_is_refused_after_an_action_that_differs_only_there(sender):
    group = [["DMG", "FIRE", "START", each, -1, -4] for each in (1, sender)]
    with pytest.raises(DocumentError, match=r"^\[0\]\.HurtStage\[1\]\[1\]: expected a whole"):
        parse_log([{"StartStage": [], "AttackStage": [], "HurtStage": [[], group]}])


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["0", "-1", "1e999", "1/0", "dead", "DMG", "Cinder", 10**40]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)
DOCUMENTS = {
    "match": (MATCH.to_json(), lambda data: narrate(play(parse_match(data)))),
    "roster": (ROSTER.to_json(), parse_roster),
    "log": (RESULT.log, parse_log),
    "response": (RESPONSE, lambda data: narrate(parse_replay(data))),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
@examples(100)
@given(data=st.data())
def test_a_mutated_document_is_read_or_raises_our_error(kind, data):
    valid, use = DOCUMENTS[kind]
    root = [copy.deepcopy(valid)]
    for _ in range(data.draw(st.integers(1, 2))):
        *parent, key = data.draw(st.sampled_from(list(places(root))[1:]))
        if parent and data.draw(st.integers(0, 3)) == 3:
            del at(root, parent)[key]
        else:
            at(root, parent)[key] = data.draw(JUNK)
    try:
        assert use(root[0])
    except DocumentError as error:
        assert error.faults and not re.search(r"[\x00-\x09\x0b-\x1f]", str(error))


@pytest.mark.parametrize("kind", ["match", "roster"])
def test_no_misspelt_key_is_ignored(kind):
    valid, use = DOCUMENTS[kind]
    for *parent, key in filter(None, places(valid)):
        if isinstance(key, str):
            data = copy.deepcopy(valid)
            at(data, parent)[key + "z"] = at(data, parent).pop(key)
            with pytest.raises(DocumentError, match=f'unknown key "{key}z"'):
                use(data)


FIRST = ("attacker", "lineup", 0)


@pytest.mark.parametrize(
    ("path", "value", "limit"),
    [
        (("attacker", "lineup"), ["Cinder"] * 101, "limit of 100"),
        ((*FIRST, "perks", 0, "targets"), [0] * 101, "limit of 100"),
        ((*FIRST, "health"), 10**24 + 1, f"limit of {10**24:,}"),
        ((*FIRST, "name"), "x" * 201, "limit of 200 characters"),
        (("settings", "round_limit"), 10_001, "limit of 10,000"),
        (("settings", "type_multiplier"), "1e-25", f"limit of {10**24:,}"),
    ],
)
def test_a_refusal_names_the_limit(path, value, limit):
    data = MATCH.to_json()
    at(data, path[:-1])[path[-1]] = value
    with pytest.raises(DocumentError, match=limit):
        parse_match(data)


def test_a_long_list_is_refused_without_reading_its_entries():
    with pytest.raises(
        DocumentError, match=r"^minicons: .* 1,001 entries, past the limit of 1,000$"
    ):
        parse_roster({"minicons": [None] * 1001})
    with pytest.raises(
        DocumentError, match=r"^the list has 10,001 entries, past the limit of 10,000$"
    ):
        parse_log([None] * 10_001)


def test_a_log_too_large_to_read_again_is_not_written(tmp_path):
    with pytest.raises(LimitError, match="8,388,608 bytes"):
        save_log(RESULT.history[:1] * 70_000, tmp_path / "log.json")
    assert list(tmp_path.iterdir()) == []


def test_a_log_is_saved_from_its_json_as_from_its_rounds(tmp_path):
    roster = minicon_sim.builtin_roster()
    result = minicon_sim.play(minicon_sim.Match(roster.lineup("Cinder"), roster.lineup("Brine")))
    minicon_sim.save_log(result.log, tmp_path / "log.json")
    text = (tmp_path / "log.json").read_text()
    assert json.loads(text) == result.log
    assert minicon_sim.rebuild(minicon_sim.parse_log(text), *result.lineups) == result
    with pytest.raises(GameRulesError, match="expected an object"):
        minicon_sim.save_log([1], tmp_path / "log.json")


def test_a_result_becomes_a_dictionary():
    roster = minicon_sim.builtin_roster()
    result = minicon_sim.play(minicon_sim.Match(roster.lineup("Cinder"), roster.lineup("Brine")))
    plain = json.loads(json.dumps(attrs.asdict(result)))
    assert plain["final"][0] == [result.final.attacker[0]._asdict()]
    assert plain["history"][0]["attack"][0][0]["sender"] == {"side": "attacker", "slot": 1}
