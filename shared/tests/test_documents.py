import enum
import json
import pickle
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from gamerules import DocumentError, GameRulesError
from gamerules.plumbing.documents import (
    MAX_BYTES,
    Faults,
    as_int,
    check_version,
    dumps,
    load_document,
    make_converter,
    match_keys,
    note_unknown,
    parse_document,
    parse_json,
    read_json,
    split_version,
    structure,
)
from gamerules.plumbing.validators import Bounded


class PetKind(enum.StrEnum):
    CAT = "cat"
    SEA_DRAGON = "sea_dragon"


@attrs.frozen
class Pet:
    name: str
    kind: PetKind = PetKind.CAT
    hit_points: int = attrs.field(default=1, validator=Bounded(1, limit=999))
    luck: Fraction | None = None
    tame: bool = False
    home: tuple[int, int] = (0, 0)
    tricks: frozenset[str] = frozenset()
    food: dict[PetKind, float] = attrs.Factory(dict)
    young: "tuple[Pet, ...]" = ()


CONVERTER = make_converter()
CLEAN = '{\n "name": "Zoé",\n "kind": "sea_dragon",\n "hit_points": 12,\n "luck": 16.7\n}'
ZOE = Pet("Zoé", PetKind.SEA_DRAGON, 12, Fraction(167, 10))


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(content):
        (tmp_path / "pet.json").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return structure(CONVERTER, read_json("pet.json").data, Pet, "pet.json")

    return load


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("12", '" 12"'),
        CLEAN.replace("12", "12.0"),
        CLEAN.replace("12", "1.2e1"),
        CLEAN.replace("16.7", '"167/10",'),
        CLEAN.replace("sea_dragon", " Sea Dragon"),
        CLEAN.replace("hit_points", "HitPoints "),
        CLEAN.replace("Zoé", " Zoe\u0301 "),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(load, content):
    assert load(content) == ZOE


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('"hit_points": 3.7', "hit_points: expected a whole number, got 3.7"),
        ('"HitPoints": true', "HitPoints: expected a whole number, got true"),
        ('"hit_points": 0', "must be at least 1, not 0"),
        ('"hit_points": 1000', "past the limit of 999"),
        ('"hit_pionts": 1', 'unknown key "hit_pionts"; did you mean "hit_points"?'),
        ('"kind": "cta"', 'kind: unknown pet kind "cta"; did you mean "cat"?'),
        ('"kind": "zzz"', "expected one of cat, sea_dragon"),
        ('"kind": 3', "expected the name of a pet kind, got 3"),
        ('"tame": 1', "tame: expected true or false, got 1"),
        ('"luck": "NaN"', 'expected a number, got "NaN"'),
        ('"luck": "1,5"', 'expected a number, got "1,5"'),
        ('"luck": "1/0"', 'expected a number, got "1/0"'),
        ('"luck": "1e999999999"', "limit of 30 digits"),
        ('"luck": 1e-99999', "limit of 30 digits"),
        ('"luck": 1e999', "limit of 30 digits"),
        pytest.param('"hit_points": ' + "9" * 5000, "limit of 30 digits", id="long"),
        ('"home": [1]', "home: expected a list of 2, got one of 1"),
        ('"tricks": "sit"', 'tricks: expected a list, got "sit"'),
        ('"tricks": [null]', "tricks[0]: expected text, got null"),
        ('"food": {"cat": 1, "CAT": 2}', 'food.CAT: the key "CAT" is given twice'),
        ('"name": "y"', 'the key "name" is twice in one object: "x", then "y"'),
        ('"Name": "y"', 'Name: the key "name" is given twice'),
        ('"young": [{}]', 'young[0]: the key "name" is missing'),
        ('\n"é": oops', 'line 2, column 6: not JSON: invalid value, at "oops}"'),
        ('"\\u001b[2J": 1', 'unknown key "\\x1b[2J"'),
        ('"tame": true}\0', "NUL"),
    ],
)
def test_a_fault_gives_file_place_and_cause(load, entry, message):
    with pytest.raises(DocumentError) as raised:
        load(f'{{"name": "x", {entry}}}')
    assert str(raised.value).startswith("pet.json: ")
    assert message in str(raised.value)


def test_all_faults_are_reported_together_and_the_error_pickles(load):
    with pytest.raises(DocumentError) as raised:
        load(
            '{"name": 1, "hit_points": 0, "young": [{"name": "a"}, {"name": "b", "home": [1, []]}]}'
        )
    error = pickle.loads(pickle.dumps(raised.value))
    assert [fault.place for fault in error.faults] == ["name", "hit_points", "young[1].home[1]"]
    assert str(error).startswith("pet.json: 3 faults\n  name: ")


def test_a_hopeless_file_stops_after_a_hundred_faults(load):
    with pytest.raises(DocumentError, match="stopped looking") as raised:
        load(json.dumps({"name": "x", "young": [{}] * 50_000}))
    assert len(raised.value.faults) == 101


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param("[" * 100_000, "limit of 256 levels", id="very deep"),
        pytest.param("[" * 258 + "]" * 258, "limit of 256 levels", id="deep"),
        pytest.param(" " * MAX_BYTES + "1", "limit of 8,388,608 bytes", id="large"),
        (CLEAN.encode("cp1252"), "line 2: not UTF-8 text; save it as UTF-8"),
        ("", "the document is empty"),
    ],
)
def test_an_unreadable_file_is_refused_by_cause(load, content, message):
    with pytest.raises(DocumentError, match=message):
        load(content)


@pytest.mark.parametrize("name", ["missing.json", ".", "a\0b"])
def test_a_path_that_is_no_file_is_our_error(tmp_path, name):
    with pytest.raises(DocumentError, match="cannot read"):
        read_json(tmp_path / name)


def test_a_trailing_comma_is_a_warning_and_text_is_left_alone():
    document = parse_json('{"a": ",]",\n "b": [1,]}')
    assert document.data == {"a": ",]", "b": [1]}
    assert [fault.place for fault in document.warnings] == ["line 2, column 10"]


def test_unknown_keys_can_be_ignored():
    converter = make_converter(ignore_unknown_keys=True)
    assert structure(converter, {"name": "x", "note": 1}, Pet) == Pet("x")


def test_a_float_from_python_is_read_by_its_text():
    assert structure(CONVERTER, 0.1, Fraction) == Fraction(1, 10)


def test_a_model_round_trips_through_plain_json():
    pet = attrs.evolve(
        ZOE, tricks=frozenset("ba"), food={PetKind.CAT: 0.5}, young=(ZOE,), tame=True
    )
    plain = CONVERTER.unstructure(pet)
    assert repr(plain) == repr(json.loads(dumps(plain)))
    assert structure(CONVERTER, parse_json(dumps(plain)).data, Pet) == pet


def test_an_undecodable_file_name_can_be_written_as_json():
    assert dumps({"path": "\udcff\x1b"}) == '{"path":"\\udcff\\u001b"}'


def test_versions_outside_those_released_are_refused():
    assert check_version("2", newest=2) == 2
    with pytest.raises(GameRulesError, match="newer release"):
        check_version(3, newest=2)
    with pytest.raises(GameRulesError, match="no version 0"):
        check_version(0, newest=2)


keys = st.sampled_from([*attrs.fields_dict(Pet), "cat"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
)


@examples(300)
@given(st.binary() | st.dictionaries(keys, anything).map(json.dumps))
def test_any_content_gives_a_model_or_our_error(content):
    try:
        pet = structure(CONVERTER, parse_json(content, "f").data, Pet, "f")
    except DocumentError as error:
        assert str(error).startswith("f: ")
    else:
        assert isinstance(pet.name, str)


def test_required_keys_are_reported_with_the_other_faults():
    faults = Faults()
    found = match_keys(
        {"Hit-Points": 1, "nam": 2}, ["hit_points", "name"], faults, required=["name"]
    )
    assert found == {"hit_points": 1}
    assert list(map(str, faults.found)) == [
        'unknown key "nam"; did you mean "name"?',
        'the key "name" is missing',
    ]


def test_ignored_keys_are_noted_with_the_nearest_and_never_become_a_refusal():
    notes = Faults()
    note_unknown({"NAME": 1, "nam": 2, "zzz": 3}, ["name"], notes, "pets", 0)
    assert list(map(str, notes.found)) == [
        'pets[0].nam: the key "nam" is ignored; did you mean "name"?',
        'pets[0].zzz: the key "zzz" is ignored',
    ]
    note_unknown(dict.fromkeys(map(str, range(500))), ["name"], notes)
    assert len(notes.found) == 100


def test_the_version_is_split_off_and_a_newer_one_is_refused():
    assert split_version({"a": 1}, 2) == (1, {"a": 1})
    assert split_version({"Version": "2", "a": 1}, 2) == (2, {"a": 1})
    with pytest.raises(DocumentError, match="version: version 3 is from a newer release"):
        split_version({"version": 3}, 2)


@pytest.mark.parametrize("data", [[7], "[7]", b"[7]", "[7]".encode("utf-16")])
def test_a_document_may_be_text_or_parsed(data):
    assert parse_document(data, lambda items: as_int(items[0])) == 7


def test_loading_names_the_file_in_warnings_and_faults(tmp_path):
    path = tmp_path / "pet.json"
    path.write_text("[7,]")
    with pytest.warns(UserWarning, match="pet.json: line 1, column 4: a comma"):
        assert load_document(path, len) == 1
    with pytest.raises(DocumentError, match=r"pet\.json: expected a whole number"):
        load_document(path, as_int)


def test_comments_are_skipped():
    document = parse_json('// mine\n{"a": "//", /* two */ "b": 2} // end')
    assert (document.data, document.warnings) == ({"a": "//", "b": 2}, ())
