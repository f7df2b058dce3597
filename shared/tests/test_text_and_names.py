from fractions import Fraction

import pytest

from gamerules import MissingExtraError, UnknownNameError
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.names import Choice, Names
from gamerules.plumbing.tables import csv_table, text_table
from gamerules.plumbing.text import printable, show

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


def test_the_start_of_a_few_names_suggests_them_all():
    with pytest.raises(UnknownNameError, match='did you mean "Botwoon 1" or "Botwoon 2"'):
        Names("boss", {"Botwoon 1": 1, "Botwoon 2": 2, "Kraid": 3}).find("botwoon")


def test_controls_are_spelt_out_and_letters_are_kept():
    assert printable("é\x1b[31m\n\x9b\u202e") == "é\\x1b[31m\\n\\x9b\\u202e"


@pytest.mark.parametrize("text", ["=1+1", "+a", "-a", "@a", " =a"])
def test_a_formula_stays_text_in_a_spreadsheet_and_numbers_are_left_alone(text):
    assert csv_table([text, "a=b"], [[-3, text]]) == f"'{text},a=b\r\n-3,'{text}\r\n"


def test_a_text_table_is_aligned_and_safe():
    assert text_table(["Name", ">N"], [["\x1b", 100], ["a", 1]]) == [
        "Name    N",
        "\\x1b  100",
        "a       1",
    ]


def test_a_choice_takes_any_spelling_and_prints_as_code():
    class PetKind(Choice):
        SEA_DRAGON = "sea_dragon"

    assert repr(PetKind("Sea Dragon")) == "PetKind.SEA_DRAGON"
    with pytest.raises(UnknownNameError, match="unknown pet kind"):
        PetKind("cat")


def test_values_in_messages_are_short():
    assert show("x" * 1000) == f'"{"x" * 60}..."'
    assert show(10**9999) == show(Fraction(1, 10**9999)) == "a very long number"


def test_a_missing_extra_is_named():
    with (
        pytest.raises(MissingExtraError, match=r"gamerules-x\[plot\]"),
        needs_extra("gamerules-x", "plot", "A chart"),
    ):
        import no_such_library  # noqa: F401


def test_a_table_lines_up_wide_characters():
    assert text_table(["Name", ">HP"], [["火の玉", 7], ["Ash", 12]]) == [
        "Name    HP",
        "火の玉   7",
        "Ash     12",
    ]
