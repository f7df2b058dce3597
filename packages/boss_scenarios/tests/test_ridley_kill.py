"""`ridleyKill`, by example and against brute force."""

import itertools
import math
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import Loadout, Settings, Skill, Weapon, builtin_data, evaluate, states_left

AMMO = ("Missile", "Super", "PowerBomb")
PATIENCE = ["canBePatient", "canBeVeryPatient", "canBeExtremelyPatient"]


def costs(requires, loadout, **options):
    """Return the energy, Missiles, Supers and Power Bombs that each undominated way spends."""
    ends = map(attrs.astuple, states_left(requires, loadout, **options))
    spent = (list(map(int.__sub__, loadout.capacity, end)) for end in ends)
    return {(energy + reserve, *ammo) for energy, reserve, *ammo in spent}


def rank(spent):
    return spent[0], *spent[:0:-1]


def cost(requires, loadout, **options):
    spent = evaluate(requires, loadout, **options).cost
    return spent and attrs.astuple(spent)


@pytest.mark.parametrize(
    ("items", "fields", "energy"),
    [
        ("Varia,Morph", {}, 0),
        ("", {}, 465 + 150),
        ("Varia", {}, 75),
        ("Gravity", {}, 38),
        ("ScrewAttack", {}, 465),
        ("", {"gMode": True}, 150),
        ("", {"stuck": "top"}, 465),
        ("", {"stuck": "bottom"}, 393),
    ],
)
def test_ridley_kill_with_30_supers(items, fields, energy):
    loadout = Loadout(items, techs=["canHeatRun"], supers=30, energy_tanks=6)
    assert cost({"ridleyKill": fields}, loadout) == (energy, 0, 30, 0)


@pytest.mark.parametrize(
    ("loadout", "lacking"),
    [
        (
            Loadout("Varia,Morph", supers=29),
            ["a charged beam or the ammo for 18000 damage to Ridley (has 17400)"],
        ),
        (
            Loadout("Morph", supers=30, energy_tanks=9),
            ["h_heatProof [Varia or Gravity] or canHeatRun"],
        ),
        (
            Loadout(techs=["canHeatRun"], supers=30, energy_tanks=4, reserve_tanks=1),
            ["616 energy to kill Ridley in 15 s (has 599)"],
        ),
        (Loadout("Varia,Morph,Charge"), PATIENCE),
        (Loadout("Varia,Morph,Charge,Wave"), PATIENCE[:1]),
        (
            Loadout("Varia,Charge,Wave"),
            ["canBePatient", "841 energy to kill Ridley in 168 s (has 99)"],
        ),
    ],
)
def test_what_a_ridley_kill_lacks(loadout, lacking):
    assert list(evaluate({"ridleyKill": {}}, loadout).lacking) == lacking


def test_ridley_takes_power_bombs_unless_they_are_ruled_out():
    loadout = Loadout("Varia,Morph", supers=28, power_bombs=3)
    assert cost({"ridleyKill": {}}, loadout) == (0, 0, 28, 3)
    assert cost({"ridleyKill": {"powerBombs": False}}, loadout) is None
    assert cost({"ridleyKill": {}}, attrs.evolve(loadout, items=["Varia", "ScrewAttack"])) is None


def test_reserves_pay_for_ridley():
    loadout = Loadout(techs=["canHeatRun"], supers=30, energy_tanks=4, reserve_tanks=2)
    left = evaluate({"ridleyKill": {}}, loadout).left
    assert (left.energy, left.reserve_energy) == (1, 83)


def test_a_ridley_kill_that_costs_no_energy_keeps_every_mix_of_ammo():
    loadout = Loadout("Varia,Morph", missiles=180, supers=30)
    assert costs({"ridleyKill": {}}, loadout) == {(0, 180 - 6 * n, n, 0) for n in range(31)}


def test_a_beam_exactly_as_quick_as_missiles_can_still_be_topped_up():
    beam = Weapon("Even", damage=Fraction(7000, 17), cooldown_frames=60, categories="ChargedBeam")
    data = builtin_data().with_changes(weapons=[beam])
    loadout = Loadout("Varia", missiles=3, energy_tanks=9)
    assert costs({"ridleyKill": {}}, loadout, data=data) == {(308, 0, 0, 0), (307, 3, 0, 0)}


@pytest.mark.parametrize(("techs", "supers"), list(enumerate([180, 360, 720])))
def test_patience_is_needed_only_past_its_time(techs, supers):
    ridley = builtin_data().boss("Ridley")
    loadout = Loadout("Varia,Morph", techs=PATIENCE[:techs], supers=999)
    for extra, expected in ((0, (0, 0, supers, 0)), (1, None)):
        data = builtin_data().with_changes(bosses=[attrs.evolve(ridley, hp=600 * supers + extra)])
        assert cost({"ridleyKill": {}}, loadout, data=data) == expected


def test_leniency_does_not_call_for_patience():
    loadout, slow = Loadout("Varia,Morph", supers=30), Settings(leniency=7)
    assert evaluate({"ridleyKill": {}}, loadout, settings=slow).verdict == "met"


def test_more_proficiency_never_costs_more():
    loadout = Loadout("Varia,Morph", supers=40, energy_tanks=14)
    skills = [Skill(proficiency=level) for level in (0, 0.3, 0.7, 1)]
    spent = [evaluate({"ridleyKill": {}}, loadout, skill=skill).cost for skill in skills]
    assert [(each.energy, each.supers) for each in spent[::3]] == [(713, 38), (0, 30)]
    assert spent[0].energy > spent[1].energy > spent[2].energy > 0


def every_ridley_plan(data, loadout, player, fields):
    ridley, held = data.boss("Ridley"), loadout.held
    beams = [
        w
        for w in data.weapons
        if "ChargedBeam" in w.categories and {*w.use_requires} <= {*held, "PowerBeam"}
    ]
    missile, super_missile, bomb = (ridley.damage_from(data.weapon(kind)) for kind in AMMO)
    bombs = loadout.power_bombs if fields["powerBombs"] and "Morph" in held else 0
    times = (17, 34, 265, 110) if fields["stuck"] == "bottom" else (34, 50, 300, 140)
    suit = 4 if "Gravity" in held else 2 if "Varia" in held else 1
    patience = [90, 180, 360, math.inf][len(loadout.techs) - 1]
    counts = (range(n + 1) for n in (loadout.missiles, loadout.supers, bombs))
    for m, s, p, beam in itertools.product(*counts, [0, *map(ridley.damage_from, beams)]):
        rest = ridley.hp / player.accuracy - m * missile - s * super_missile - p * bomb
        if beam or rest <= 0:
            shots = math.ceil(rest / beam) if rest > 0 else 0
            time = Fraction(sum(map(int.__mul__, (m, s, p, shots), times)), 100)
            energy = 0
            if not fields["gMode"] and suit == 1:
                energy += math.ceil((60 * time + 960) * player.leniency / 4)
            if not fields["stuck"] and not held & {"Morph", "ScrewAttack"}:
                energy += math.ceil(10 * time * player.leniency / suit)
            if time * player.leniency <= patience and energy < loadout.capacity[0]:
                yield energy, m, s, p


@examples(40)
@given(
    st.sampled_from([900, 1450, 2300, 4500, 9000]),
    st.builds(
        Loadout,
        st.sampled_from(["", "Charge", "Charge", "Charge,Wave", "Charge,Plasma"]).flatmap(
            lambda beam: st.sets(st.sampled_from(["Morph", "Varia", "Gravity"])).map(
                lambda items: [*items, *filter(None, beam.split(","))]
            )
        ),
        techs=st.integers(0, 2).map(lambda n: ["canHeatRun", *PATIENCE[:n]]),
        missiles=st.sampled_from([9, 14, 3, 0]),
        supers=st.integers(0, 3),
        power_bombs=st.integers(0, 2),
        energy_tanks=st.sampled_from([14, 4, 2]),
    ),
    st.builds(
        Settings, accuracy=st.sampled_from([1, 0.75, 0.9]), leniency=st.sampled_from([1, 1.25])
    ),
    st.fixed_dictionaries(
        {
            "powerBombs": st.booleans(),
            "gMode": st.booleans(),
            "stuck": st.sampled_from([None, None, "top", "bottom"]),
        }
    ),
)
def test_ridley_kills_agree_with_brute_force(hp, loadout, player, fields):
    data = builtin_data().with_changes(bosses=[attrs.evolve(builtin_data().boss("Ridley"), hp=hp)])
    every = set(every_ridley_plan(data, loadout, player, fields))
    expected = {a for a in every if not any(b != a and all(map(int.__le__, b, a)) for b in every)}
    best = min(every, key=rank, default=None)
    element = {"ridleyKill": fields}
    assert costs(element, loadout, data=data, settings=player) == expected
    assert cost(element, loadout, data=data, settings=player) == best
    # A Missile spent afterwards rules out the plans that leave none.
    spared = [(e, m + 1, s, p) for e, m, s, p in every if m < loadout.missiles]
    then = [element, {"ammo": {"type": "Missile", "count": 1}}]
    assert cost(then, loadout, data=data, settings=player) == min(spared, key=rank, default=None)
