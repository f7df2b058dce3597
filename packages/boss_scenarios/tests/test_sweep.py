import csv
import io
import json
import pickle

import attrs
import pytest
from hypothesis import given
from profiles import examples

from boss_scenarios import Loadout, Weapon, builtin_data, fight
from boss_scenarios.analysis import risk, sweep
from boss_scenarios.strategies import datasets, fight_settings, loadouts
from gamerules import GameRulesError, LimitError, UnknownNameError

RIDLEY = Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)
COMMAND = ("sweep", "Ridley", "--items", "Varia,Gravity,Morph", "--supers", 30, "--energy-tanks", 4)


def test_rows_carry_the_cost_even_when_the_tanks_are_too_few():
    found = sweep("Ridley", RIDLEY, items=["gravity", "Morph"])
    assert [(r.items, r.verdict, r.energy, r.tanks_needed) for r in found.rows] == [
        ((), "lose", 997, 9),
        (("Morph",), "lose", 819, 8),
        (("Gravity",), "lose", 499, 5),
        (("Morph", "Gravity"), "win", 410, 4),
    ]
    assert found.loadout == Loadout("Varia", supers=30, energy_tanks=4)
    assert pickle.loads(pickle.dumps(found)) == found


def test_what_each_item_saves():
    varia, gravity, morph = sweep("Ridley", RIDLEY).savings
    assert (varia.item, varia.pairs, varia.enables, varia.mean_energy) == ("Varia", 4, 4, None)
    assert (gravity.least_energy, gravity.mean_energy, gravity.most_energy) == (409, 453.5, 498)
    assert (morph.item, morph.mean_energy, morph.enables, morph.wins) == ("Morph", 133.5, 0, 1)


def test_an_item_can_save_ammo():
    (charge,) = sweep("Botwoon 2", Loadout(missiles=40), items="Charge").savings
    assert (charge.mean_energy, charge.mean_ammo) == (0, {"Missile": 38})


def test_tanks_and_ammo_can_be_varied():
    found = sweep("Ridley", RIDLEY, energy_tanks=[4, 3, 4], supers=range(29, 31))
    assert [(*r.counts.values(), r.verdict, r.energy) for r in found.rows] == [
        (3, 29, "lose", None),
        (3, 30, "lose", 410),
        (4, 29, "lose", None),
        (4, 30, "win", 410),
    ]


def test_by_default_the_items_that_bear_on_the_boss_are_varied():
    found = sweep("Mother Brain 2", Loadout("Varia,HiJump,Charge,ScrewAttack"))
    assert found.items == ("Varia", "Charge")
    assert found.counts == {"missiles": (0, 100), "supers": (0, 30)}
    everything = sweep("Botwoon 2", Loadout(supers=1))
    assert everything.items == ("Charge", "Ice", "Wave", "Spazer", "Plasma")


def test_an_unmodelled_boss_has_ammo_but_no_energy():
    found = sweep("Ridley", Loadout(), supers=[29, 30])
    assert [(r.verdict, r.energy, r.ammo) for r in found.rows] == [
        ("unmodelled", None, None),
        ("unmodelled", None, {"Super": 30}),
    ]
    assert "Regular Ridley needs Varia" in str(found)


@examples(15)
@given(datasets(), loadouts(techs=()), fight_settings(allow_ammo_drops=False))
def test_each_row_agrees_with_fight(data, loadout, settings):
    options = {"settings": settings, "data": data}
    found = sweep("Boss", loadout, items=["Varia"], missiles=[0, 9], **options)
    assert len(found.rows) == 4
    for row in found.rows:
        held = attrs.evolve(found.loadout, items={*found.loadout.items, *row.items}, **row.counts)
        assert row.verdict == fight("Boss", held, **options).verdict
        if row.energy is not None:
            enough = fight("Boss", attrs.evolve(held, energy_tanks=row.tanks_needed), **options)
            assert (enough.best.energy, enough.best.ammo) == (row.energy, row.ammo)
        if row.tanks_needed:
            fewer = attrs.evolve(held, energy_tanks=row.tanks_needed - 1)
            assert fight("Boss", fewer, **options).verdict == "lose"


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"items": ["Gravty"]}, UnknownNameError, "Gravity"),
        ({"supers": []}, GameRulesError, "at least one value"),
        ({"supers": 30}, GameRulesError, "values to try"),
        ({"supers": [3, "many"]}, GameRulesError, "whole number"),
        ({"energy_tanks": [-1]}, GameRulesError, "at least 0"),
        ({"missiles": range(10**12)}, LimitError, "20,000"),
        ({"items": builtin_data().items}, LimitError, "20,000"),
    ],
)
def test_bad_sweeps_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        sweep("Ridley", RIDLEY, **options)


def test_names_stay_text():
    odd = "=1+\x1b[31m$\\bad$"
    gun = Weapon(odd, damage=9000, cooldown_frames=10, use_requires=[odd])
    data = builtin_data().with_changes(items=[odd], weapons=[gun])
    found = sweep("Ridley", RIDLEY, items=[odd], data=data)
    assert found.to_csv().startswith("'=1+")
    assert "\x1b" not in found.to_csv() + str(found)


def test_the_command_reads_what_to_vary(cli):
    status, out, _ = cli(*COMMAND, "--vary", "gravity, Supers=20:30:5", "--vary", "tanks", "--json")
    expected = sweep("Ridley", RIDLEY, items="Gravity", supers=[20, 25, 30], energy_tanks=range(15))
    assert (status, json.loads(out)) == (0, expected.to_json())


@pytest.mark.parametrize(
    "vary", ["supers=9:1", "supers=1:9:0", "supers=x", "supers,supers", "suprs=1:2", "Morf"]
)
def test_the_command_refuses_what_it_cannot_vary(cli, vary):
    status, out, err = cli(*COMMAND, "--vary", vary)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")


def test_the_command_writes_csv(cli, tmp_path):
    printed = cli(*COMMAND, "--csv", "-")[1]
    cli(*COMMAND, "--csv", tmp_path / "sweep.csv")
    assert (tmp_path / "sweep.csv").read_text() == printed
    first, *_, last = csv.DictReader(io.StringIO(printed))
    assert (first["Varia"], first["verdict"], first["energy"]) == ("0", "unmodelled", "")
    assert (last["Varia"], last["energy"], last["supers_used"]) == ("1", "410", "30")


def test_a_long_table_is_cut_unless_asked(cli):
    command = ("sweep", "Mother Brain 2", "--items", "all")
    assert len(cli(*command)[1].splitlines()) < 60
    assert len(cli(*command, "--full")[1].splitlines()) > 512


def test_many_techs_are_counted_rather_than_named(cli):
    out = cli(*COMMAND, "--techs", "all")[1]
    assert f"Held in all: 30 Super, 4 ETank, {len(builtin_data().techs)} techs.\n" in out


@pytest.fixture
def charts():
    pytest.importorskip("matplotlib")
    from boss_scenarios import charts

    return charts


def test_charts_show_the_numbers(charts):
    costs, savings = charts.chart(sweep("Ridley", RIDLEY)).axes
    assert [bar.get_width() for bar in costs.patches] == [410, 499, 819, 997]
    assert [bar.get_width() for bar in savings.patches] == [0, 453.5, 133.5]
    (lines,) = charts.chart(sweep("Ridley", RIDLEY, supers=[0, 30, 35])).axes
    assert lines.lines[0].get_xydata().tolist() == [[30, 410], [35, 410]]
    odds = risk("Ridley", RIDLEY, trials=200, seed=1)
    drawn = dict(charts.chart(odds).axes[0].lines[0].get_xydata().tolist())
    assert drawn == {tanks: chance.estimate for tanks, chance in odds.by_tanks.items()}


def test_a_chart_keeps_names_as_text(charts, tmp_path):
    odd = "$\\bad$ --> <script>"
    data = builtin_data().with_changes(items=[odd])
    charts.save_chart(sweep("Ridley", RIDLEY, items=[odd], data=data), tmp_path / "odd.svg")
    assert "<script>" not in (tmp_path / "odd.svg").read_text()


@pytest.mark.usefixtures("charts")
def test_the_commands_write_charts(cli, tmp_path):
    assert cli(*COMMAND, "--chart", tmp_path / "sweep.PNG")[0] == 0
    assert (tmp_path / "sweep.PNG").read_bytes().startswith(b"\x89PNG")
    assert cli("risk", *COMMAND[1:], "--trials", 50, "--chart", tmp_path / "risk.svg")[0] == 0
    assert "<svg" in (tmp_path / "risk.svg").read_text()
    assert ".png, .svg or .pdf" in cli(*COMMAND, "--chart", tmp_path / "sweep.txt")[2]
    assert "nothing to chart" in cli("sweep", "Kraid", "--chart", tmp_path / "kraid.png")[2]
