from fractions import Fraction

import pytest

from gamerules import MissingExtraError, UnknownNameError
from gamerules.extras import needs_extra
from gamerules.names import Names
from gamerules.text import csv_cell, printable, show

BOSSES = Names("boss", {"Botwoon 1": 1, "Émile": 2, "ab": 3, "A B": 4})


@pytest.mark.parametrize(
    ("typed", "found"), [(" botwoon_1 ", 1), ("BOTWOON1", 1), ("e\u0301mile", 2), ("ab", 3)]
)
def test_names_match_as_people_type_them(typed, found):
    assert BOSSES.find(typed) == found


def test_an_unknown_or_ambiguous_name_is_never_guessed():
    with pytest.raises(UnknownNameError, match='did you mean "Botwoon 1"'):
        BOSSES.find("botwon 1")
    with pytest.raises(UnknownNameError, match='could be "ab" or "A B"'):
        BOSSES.find("AB")


def test_controls_are_spelt_out_and_letters_are_kept():
    assert printable("é\x1b[31m\n\x9b\u202e") == "é\\x1b[31m\\n\\x9b\\u202e"


@pytest.mark.parametrize("text", ["=1+1", "+a", "-a", "@a", " =a"])
def test_a_formula_stays_text_in_a_spreadsheet(text):
    assert csv_cell(text) == f"'{text}"


def test_numbers_and_plain_text_are_left_alone_in_a_spreadsheet():
    assert [csv_cell(-3), csv_cell("a=b")] == [-3, "a=b"]


def test_values_in_messages_are_short():
    assert show("x" * 1000) == f'"{"x" * 60}..."'
    assert show(10**9999) == show(Fraction(1, 10**9999)) == "a very long number"


def test_a_missing_extra_is_named():
    with (
        pytest.raises(MissingExtraError, match=r"gamerules-x\[plot\]"),
        needs_extra("gamerules-x", "plot", "A chart"),
    ):
        import no_such_library  # noqa: F401
