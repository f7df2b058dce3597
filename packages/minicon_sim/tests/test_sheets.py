"""Rosters in spreadsheets: as we write them, as people save them, and broken."""

import csv
import datetime
import io
import warnings
import zipfile
from pathlib import Path

import attrs
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, minicon, summon
from openpyxl.comments import Comment
from openpyxl.styles import Font
from profiles import examples

from gamerules import DocumentError, GameRulesError
from minicon_sim import Game, Minicon, Roster, builtin_roster, load_roster, save_roster
from minicon_sim.strategies import rosters

pytestmark = pytest.mark.filterwarnings("error")
SAMPLES = Path(__file__).parent / "samples"
ROSTER = load_roster(SAMPLES / "roster-v2.json")
TEXT = (SAMPLES / "roster-v2.csv").read_text("utf-8")
ROWS = list(csv.reader(TEXT.splitlines()))
BOTH = pytest.mark.parametrize("suffix", ["csv", "xlsx"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


def again(roster, folder, suffix):
    save_roster(roster, folder / f"roster.{suffix}")
    return load_roster(folder / f"roster.{suffix}")


def from_text(text, folder):
    (folder / "typed.CSV").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_roster(folder / "typed.CSV")


def joined(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def edited(folder, change):
    book = openpyxl.load_workbook(SAMPLES / "roster-v2.xlsx")
    change(book)
    book.save(folder / "edited.xlsx")
    return load_roster(folder / "edited.xlsx")


def faults_of(read):
    with pytest.raises(DocumentError) as refusal:
        read()
    return list(map(str, refusal.value.faults))


@BOTH
@examples(15)
@given(roster=rosters(own_game=True, max_size=3))
def test_what_is_saved_loads_again(folder, suffix, roster):
    assert again(roster, folder, suffix) == roster


def test_the_files_that_we_write(folder):
    save_roster(ROSTER, folder / "roster.csv")
    assert (folder / "roster.csv").read_bytes() == joined(ROWS).encode("utf-8-sig")
    save_roster(ROSTER, folder / "roster.xlsx")
    assert openpyxl.load_workbook(folder / "roster.xlsx").sheetnames == [
        "Minicons",
        "Game",
        "Types",
    ]
    assert again(builtin_roster(), folder, "csv") == builtin_roster()
    assert len((folder / "roster.csv").read_text("utf-8").splitlines()) == 1 + 20


@BOTH
def test_names_stay_text_and_numbers_keep_every_digit(folder, suffix):
    names = ["=1+1", "@SUM(A1)", "-x", "007", "1e5", "3/2", "TRUE", "#N/A", 'a,"b";', "Striker"]
    minicons = [con(10**24 - 1, 1, name=name, type="=a") for name in [*names, "Total", "# 1"]]
    roster = Roster(minicons, Game(types={"=a": {"=a": "0.8333333333333"}}))
    assert again(roster, folder, suffix) == roster
    if suffix == "csv":
        rows = csv.reader((folder / "roster.csv").read_text("utf-8").splitlines())
        assert [row[0] for row in rows][1:7] == [f"'{name}" for name in names[:6]]
    else:
        sheets = openpyxl.load_workbook(folder / "roster.xlsx")
        assert {cell.data_type for sheet in sheets for cell in sheet["A"] if cell.value} == {"s"}


@BOTH
def test_summons_with_one_name_or_none_are_told_apart(folder, suffix):
    pup = con(1, 1, name="Pup")
    litter = pup, con(2, 2, name="pup"), con(3, 3, name=""), con(4, 4, name="Wolf")
    roster = Roster([pup, con(9, 9, *(summon("dead", each) for each in litter), name="Wolf")])
    assert again(roster, folder, suffix) == roster


@BOTH
@pytest.mark.parametrize("odd", [{"name": "a\x07b"}, {"name": "'=x"}, {"origin": " x"}])
def test_what_a_sheet_cannot_hold_is_refused(tmp_path, suffix, odd):
    with pytest.raises(GameRulesError, match=r"cannot hold .* exactly; use a \.json file"):
        save_roster(Roster([attrs.evolve(con(1, 1), **odd)]), tmp_path / f"roster.{suffix}")
    assert list(tmp_path.iterdir()) == []


SAVED = {
    "semicolons and decimal commas": joined(ROWS, ";").replace("1.5", "1,5"),
    "tabs in UTF-16": joined(ROWS, "\t").encode("utf-16"),
    "a line that names the separator": "sep=;\n" + joined(ROWS, ";"),
    "letter case": TEXT.upper()
    .replace("HEN", "Hen")
    .replace("CHICK", "Chick")
    .replace("SAW", "Saw")
    .replace("ÉCLAIR", "Éclair"),
    "empty rows": TEXT.replace("\n", "\n\n,,\n"),
    "no empty rows": joined(filter(any, ROWS)),
    "short rows": "\n".join(line.rstrip(",") for line in TEXT.splitlines()),
    "titles": "The roster, draft 2\n\n"
    + TEXT.replace("Setting,", "The game\nSetting,").replace("Striker", "Types\nStriker"),
    "notes first": joined([["Notes" if row is ROWS[0] else "see me", *row] for row in ROWS]),
    "notes last": joined([[*row, "Notes" if row is ROWS[0] else "see me"] for row in ROWS]),
    "columns reversed": joined(row[::-1] for row in ROWS),
    "tables reordered": joined(ROWS[12:] + ROWS[6:12] + ROWS[:6]),
    "other titles": TEXT.replace("Health", "HP").replace("Value 1", "Perk 1 value"),
    "a sum and a comment": TEXT.replace("Chick,moss", "Total,,1416,13\n# Tokens\nChick,moss"),
    "thousands": TEXT.replace("1400", '"1,400"'),
    "spaced thousands": TEXT.replace("1400", "1\N{NO-BREAK SPACE}400"),
    "whole decimals": TEXT.replace("1400", "1400.00").replace(",9,", ',"9,0",'),
    "bare targets": TEXT.replace('"[-1, weakest]"', "\N{MINUS SIGN}1 Weakest"),
    "multipliers as shown": TEXT.replace("1.5", "150%").replace("x5/6,1", "0.833333333333333,"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it(folder, way):
    assert from_text(SAVED[way], folder) == ROSTER


def test_a_workbook_that_libreoffice_saved_with_formulas_and_formats():
    assert load_roster(SAMPLES / "roster-libreoffice.xlsx") == ROSTER


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("1400", "1.5", 'C2 (Health): expected a whole number, got "1.5"'),
        ("1400", "1.000", 'C2 (Health): "1.000" is ambiguous; write it with no "."'),
        ("1400", "1.2E+15", 'C2 (Health): "1.2E+15" may have lost digits'),
        ("1400", "0", "C2 (Health): health must be at least 1, not 0"),
        ("1400", "", "C2 (Health): the cell is empty"),
        ("Hen,moss", "Hen,mos", 'B2 (Type): unknown type "mos"; did you mean "moss"?'),
        ("Saw", "HEN", 'A4 (Name): two minicons are named "HEN"'),
        ("Saw", "", "A4 (Name): the cell is empty"),
        (",yes", ",maybe", 'F5 (Summoned only): unknown answer "maybe"'),
        ("shield", "sheild", 'H2 (Effect 1): unknown effect "sheild"; did you mean "shield"?'),
        ("start", "", "G2 (Trigger 1): the cell is empty"),
        ("weakest", "wekest", 'J2 (Targets 1): unknown target "wekest"; did you mean "weakest"?'),
        ('"[-1, weakest]"', "0.1", 'J2 (Targets 1): "0.1" is a decimal'),
        ("summon,Chick", "summon,Chik", 'N2 (Summons 2): unknown minicon "Chik"; did you mean'),
        ("summon,Chick", "summon,Hen", "N2 (Summons 2): a minicon cannot summon itself"),
        ("start,shield,2", "start,summon,Chick", "J2 (Targets 1): must be empty for summon"),
        ("Cost", "Cots", 'E1: unknown column "Cots"; did you mean "Cost"?'),
        ("Times 1", "Time 1", 'K1: unknown column "Time 1"; did you mean "Times 1"?'),
        ("Origin", "HP", 'O1: the column "HP" is given twice'),
        ("Type,", "Kind,", 'A1: the column "Type" is missing'),
        ("Budget,5", "Budget,4", "B9: no lineup of 2 meets the budget of 4: the cheapest costs 5"),
        ("Budget", "Budgte", 'A9: unknown setting "Budgte"; did you mean "budget"?'),
        ("Round limit,9", "Size,3", 'B10: the setting "size" is given twice'),
        ("Version,2", "Version,3", "B11: version 3 is from a newer release"),
        ("Striker,steel,moss", "Striker,steel,mos", 'C13: unknown type "mos"; did you mean'),
        ("1.5", "02-Mar", 'C14: "02-Mar" is a date, and not a multiplier'),
        ("1.5", "-1", "C14: a multiplier must be at least 0"),
        ("a=1&b=2", "a,b", "P4: the row is longer than its header"),
        ("Saw", '"Saw', "row 4: not CSV, so check its quotation marks"),
    ],
)
def test_a_fault_names_its_cell(folder, old, new, fault):
    [found] = faults_of(lambda: from_text(TEXT.replace(old, new), folder))
    assert found.startswith(fault)


def test_perks_in_one_column_are_not_taken_for_notes(folder):
    text = "Name,Type,Health,Attack,Perks\nOgre,fire,9,9,kill heal 2 0"
    [fault] = faults_of(lambda: from_text(text, folder))
    assert fault.startswith("E1: a perk takes a column for each part: Trigger 1,")


def test_numbers_and_rows_that_play_no_part_are_pointed_out(folder):
    text = "Name,Type,Health,Attack,Speed,Summoned only\nOgre,fire,9,9,3\nImp,fire,1,1,2,x"
    with pytest.warns(UserWarning) as said:
        assert from_text(text, folder) == Roster([Minicon("Ogre", "fire", 9, 9)])
    assert [str(each.message) for each in said] == [
        'E1: the numbers under "Speed" play no part in a match',
        'A3 (Name): nobody summons "Imp", so it is left out',
    ]


def test_an_empty_cost_under_a_budget_is_pointed_out(folder):
    with pytest.warns(UserWarning, match=r"^E4 \(Cost\): the cell is empty, so the cost is 0$"):
        assert from_text(TEXT.replace("9,6,4", "9,6,"), folder)["Saw"].cost == 0


def test_too_many_rows_are_refused_before_they_are_read(folder):
    text = "Name,Type,Health,Attack\n" + "same,faulty,0,0\n" * 1001
    assert faults_of(lambda: from_text(text, folder)) == [
        "the roster has 1,001 entries, past the limit of 1,000"
    ]


def test_a_long_chain_of_summons_is_refused(folder):
    rows = [f"M{n},fire,1,1,dead,summon,M{n + 1}" for n in range(900)]
    text = "\n".join(["Name,Type,Health,Attack,Trigger,Effect,Summons", *rows, "M900,fire,1,1"])
    assert "nested past the limit of 8" in faults_of(lambda: from_text(text, folder))[0]


@pytest.mark.parametrize(
    ("sheet", "cell", "value", "fault"),
    [
        ("Types", "C2", datetime.date(2026, 3, 2), "Types!C2: the spreadsheet made it a date"),
        ("Minicons", "E2", "=1+1", "Minicons!E2 (Cost): its formula has no value yet"),
        ("Minicons", "E2", "#REF!", "Minicons!E2 (Cost): the cell holds the error #REF!"),
        ("Minicons", "E1", None, 'Game!B3: there is a budget, but no column "Cost"'),
        ("Types", "A1", None, 'Types: no header row has "Striker" in its corner'),
        ("Game", "A1", None, 'Game: no header row has the columns "Setting" and "Value"'),
    ],
)
def test_a_fault_in_a_workbook_names_its_sheet(folder, sheet, cell, value, fault):
    def change(book):
        book[sheet][cell] = value

    assert faults_of(lambda: edited(folder, change))[0].startswith(fault)


def test_of_two_sheets_of_minicons_only_the_one_so_titled_is_read(folder):
    def with_a_copy(book, title="Minicons"):
        book.copy_worksheet(book["Minicons"])["C2"] = 1
        book["Minicons"].title = title

    assert edited(folder, with_a_copy) == ROSTER
    faults = faults_of(lambda: edited(folder, lambda book: with_a_copy(book, "New")))
    assert faults[0].startswith('the sheets "New" and "Minicons Copy" both have minicons')


def test_a_sheet_of_summons_holds_no_one_to_field(folder):
    def moved(book):
        book["Minicons"].delete_rows(5)
        for row in (ROWS[0][:4], ROWS[4][:4]):
            (book["Summons"] if "Summons" in book else book.create_sheet("Summons")).append(row)

    assert edited(folder, moved) == ROSTER


def test_files_that_are_no_rosters_are_refused(tmp_path):
    (tmp_path / "text.xlsx").write_text(TEXT, "utf-8")
    (tmp_path / "wide.csv").write_text("," * 1_000_001)
    (tmp_path / "empty.csv").touch()
    with zipfile.ZipFile(
        tmp_path / "huge.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as huge:
        huge.writestr("sheet.xml", bytes(65 * 2**20))
    for name, cause in {
        "text.xlsx": "not an .xlsx workbook",
        "wide.csv": "more cells than the limit of 1,000,000",
        "empty.csv": "no header row has the columns Name, Type, Health, Attack",
        "huge.xlsx": "unpacks past the limit",
        "gone.xlsx": "cannot read",
        "roster.ods": "a .csv or .xlsx file, not .ods",
    }.items():
        with pytest.raises(DocumentError, match=f"{name}: .*{cause}"):
            load_roster(tmp_path / name)


@examples(150)
@given(data=st.data())
def test_a_mutated_sheet_is_read_or_raises_our_error(folder, data):
    rows, words = [row.copy() for row in ROWS], sorted({cell for row in ROWS for cell in row})
    junk = st.sampled_from([*words, "0", "-1", "1/0", "[", "%", "x", "9" * 40, "_"]) | st.text(
        max_size=3
    )
    for _ in range(data.draw(st.integers(1, 3))):
        data.draw(st.sampled_from(rows))[data.draw(st.integers(0, 14))] = data.draw(junk)
    try:
        with warnings.catch_warnings(action="ignore"):
            assert len(from_text(joined(rows), folder)) > 0
    except DocumentError as error:
        assert error.faults


def test_the_command_converts_but_never_writes_over_a_designers_work(tmp_path):
    book = tmp_path / "roster.xlsx"
    assert minicon("roster", "--roster", SAMPLES / "roster-v2.csv", "-o", book).returncode == 0
    assert load_roster(book) == ROSTER
    book.write_bytes(own := (SAMPLES / "roster-libreoffice.xlsx").read_bytes())
    for output, cause in [(book, "would be lost"), (tmp_path / "a.db", ".csv or .xlsx")]:
        for source in (["--roster", book], []):
            run = minicon("roster", *source, "-o", output)
            assert (run.returncode, cause in run.stderr) == (2, True)
    assert book.read_bytes() == own


WORK = {
    "a note": lambda book: book["Minicons"].cell(1, 20, "Notes"),
    "a sheet": lambda book: book.create_sheet("Lore").append(["Once upon a time"]),
    "a comment": lambda book: setattr(book["Game"]["B2"], "comment", Comment("Try 3", "")),
    "a colour": lambda book: setattr(book["Game"]["B2"], "font", Font(color="FF0000")),
}


@pytest.mark.parametrize("work", WORK)
def test_a_workbook_is_replaced_only_while_it_is_as_we_wrote_it(tmp_path, work):
    (path := tmp_path / "roster.xlsx").touch()
    for roster in (ROSTER, builtin_roster(), ROSTER):
        save_roster(roster, path)
    WORK[work](book := openpyxl.load_workbook(path))
    book.save(path)
    own = path.read_bytes()
    with pytest.raises(GameRulesError, match="notes, formulas and layout would be lost"):
        save_roster(ROSTER, path)
    assert path.read_bytes() == own


@pytest.mark.parametrize("text", [SAVED["notes last"], SAVED["titles"], "Month,Rent\nMay,500"])
def test_a_csv_file_with_more_than_a_roster_is_not_replaced(tmp_path, text):
    (path := tmp_path / "roster.csv").write_bytes(text.encode())
    with pytest.raises(GameRulesError, match="would be lost"):
        save_roster(ROSTER, path)
    assert path.read_bytes() == text.encode()


PLAIN = [["Name", "Type", "Health", "Attack"], ["Ogre", "fire", 9, 9], ["Size", "water", 2, 2]]


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    for title, rows in ({"Minicons": PLAIN} | sheets).items():
        list(map(book.create_sheet(title).append, rows))
    book.save(folder / "typed.xlsx")
    return load_roster(folder / "typed.xlsx")


CHART = [["Attacker", "fire", "water"], ["fire", None, 2], ["water", 0.5]]


@pytest.mark.parametrize(
    ("sheets", "fault"),
    [
        ({"Rules": [["Budget", 7]]}, "Rules!A1: this setting needs the titles"),
        ({"Minicons": [["Size", 3], [], *PLAIN]}, "Minicons!A1: this setting needs"),
        ({"Minicons": [*PLAIN[:2], [*PLAIN[2], None, "round limit", 9]]}, "Minicons!F3: this set"),
        ({"Matchups": CHART}, 'Matchups!A1: this type chart needs "Striker" in its corner'),
        ({"Minicons": [*PLAIN[:2], [*PLAIN[2], "dead", "heal", 2, 1]]}, "Minicons!E3: this perk"),
    ],
)
def test_rules_outside_a_table_are_not_taken_for_notes(folder, sheets, fault):
    [found] = faults_of(lambda: workbook(folder, **sheets))
    assert found.startswith(fault)


def test_notes_that_look_like_rules_are_still_notes(folder):
    plain = workbook(folder)
    assert workbook(folder, Notes=[["Budget", 7], *CHART]) == plain
    rows = [[*PLAIN[0], "Beats", "Fears"], *([*row, "thunder", "water"] for row in PLAIN[1:])]
    assert workbook(folder, Minicons=rows) == plain
    assert workbook(folder, Minicons=[["Minicon", *PLAIN[0][1:]], *PLAIN[1:]]) == plain
    with pytest.warns(UserWarning, match='the sheet "More" has other minicons, which are left'):
        assert workbook(folder, More=[PLAIN[0], ["Imp", "fire", 1, 1]]) == plain


def test_an_own_type_with_no_chart_is_told_what_it_lacks(folder):
    [fault] = faults_of(lambda: from_text("Name,Type,Health,Attack\nHen,moss,4,3", folder))
    assert fault.startswith('B2 (Type): unknown type "moss"')
    assert 'a table with "Striker" in its corner' in fault


def test_names_that_look_like_dates_are_marked_in_csv(folder):
    names = ["1-2", "May 5", "3 March", "true", ".5", "Golem 2"]
    roster = Roster([con(1, 1, name=name) for name in names])
    assert again(roster, folder, "csv") == roster
    rows = list(csv.reader((folder / "roster.csv").read_text("utf-8").splitlines()))
    assert [row[0] for row in rows[1:]] == [*(f"'{name}" for name in names[:5]), "Golem 2"]
