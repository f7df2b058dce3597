"""Each kind of element that a loadout decides (section 8a)."""

import attrs
import pytest

from boss_scenarios import (
    Attack,
    Drops,
    Enemy,
    Loadout,
    Settings,
    Tech,
    builtin_data,
    evaluate,
    states_left,
)

DATA = builtin_data().with_changes(
    flags=["f_Awake"],
    enemies=[
        Enemy(
            "Gnat",
            hp=10,
            attacks=[Attack("sting", 7), Attack("ray", 60, affected_by_gravity=False)],
            drops=Drops(small_energy=51, big_energy=17, no_drop=34),
        )
    ],
    techs=[
        Tech("canHop", other_requires=["HiJump", {"acidFrames": 2}]),
        Tech("canSkip", tech_requires=["canHop"], other_requires=["Morph"]),
        Tech("canLeap", tech_requires=[{"tech": "canSkip"}], other_requires=[{"thornHits": 1}]),
    ],
    helpers={"h_shoot": [{"ammo": {"type": "Missile", "count": 2}}]},
)
TECHS = ["canHeatRun", "canShinespark", "canRiskPermanentLossOfAccess"]
STOCKED = Loadout(
    techs=TECHS, missiles=10, supers=6, power_bombs=4, energy_tanks=1, reserve_tanks=1
)
PART_SPENT = (50, 30, 5, 3, 2)


def left(*requires, loadout=STOCKED, start=PART_SPENT, **settings):
    """Return the five resources that are left, or None if the requirement is not met."""
    state = start and attrs.evolve(loadout.state(), **dict(zip(FIELDS, start, strict=True)))
    result = evaluate(requires, loadout, state=state, data=DATA, settings=Settings(**settings))
    assert (result.verdict, bool(result.lacking)) in [("met", False), ("not_met", True)]
    return result.left and attrs.astuple(result.left)


FIELDS = ("energy", "reserve_energy", "missiles", "supers", "power_bombs")


def energy_cost(*requires, items="", techs=TECHS, **settings):
    loadout = Loadout(items, techs=techs, energy_tanks=20)
    end = left(*requires, loadout=loadout, start=None, **settings)
    return end and 2099 - end[0]


def ammo(kind, count):
    return {"ammo": {"type": kind, "count": count}}


def listed(name, **counts):
    return {name: [{"type": kind, "count": count} for kind, count in counts.items()]}


@pytest.mark.parametrize(
    ("element", "met"),
    [
        ("free", True),
        ("never", False),
        ("PowerBeam", True),
        ("Morph", True),
        ("Varia", False),
        ("Missile", True),
        ("Super", False),
        ("ETank", False),
        ("f_Awake", True),
        ({"not": "f_Awake"}, False),
        ({"not": "Varia"}, True),
        ({"not": "h_shoot"}, True),
        ({"and": []}, True),
        ({"or": []}, False),
        ({"or": ["Varia", "Morph"]}, True),
        ({"and": ["Varia", "Morph"]}, False),
        ({"cycleFrames": 600}, True),
        ({"simpleCycleFrames": 600}, True),
        ({"noFlashSuit": {}}, True),
        ({"noBlueSuit": {}}, True),
        ({"disableEquipment": "Morph"}, False),
    ],
)
def test_elements_that_cost_nothing(element, met):
    loadout, empty = Loadout("Morph", flags=["f_Awake"], missiles=5), (99, 0, 0, 0, 0)
    assert left(element, loadout=loadout, start=empty) == (empty if met else None)


OFF = {"disableEquipment": "Gravity"}


@pytest.mark.parametrize(
    ("requires", "cost"),
    [
        ([OFF, {"spikeHits": 2}], 120),
        ([{"spikeHits": 1}, OFF, {"spikeHits": 1}], 75),
        ([{"and": [OFF]}, {"spikeHits": 1}], 60),
        ([{"or": [OFF, {"thornHits": 1}]}, {"spikeHits": 1}], 19),
        ([{"or": [OFF, {"thornHits": 20}]}, {"spikeHits": 1}], 60),
        ([OFF, {"enemyDamage": {"enemy": "Gnat", "type": "sting", "hits": 1}}], 7),
        ([OFF, "Gravity"], None),
        ([OFF, {"not": "Gravity"}], 0),
        ([OFF, {"heatFrames": 4}], None),
        ([{"disableEquipment": "Varia"}, {"spikeHits": 1}], 15),
        ([{"disableEquipment": "ETank"}], None),
        ([{"disableEquipment": "Wings"}], None),
    ],
)
def test_a_disabled_item_is_off_for_the_rest_of_the_requirement(requires, cost):
    loadout = Loadout("Gravity", techs="canDisableEquipment", energy_tanks=3)
    result = evaluate(requires, loadout, data=attrs.evolve(DATA, bosses_only=False))
    assert (result.cost and result.cost.energy) == cost


def test_disabling_needs_its_tech_and_ends_with_the_requirement():
    assert evaluate(OFF, Loadout("Gravity")).lacking == ("canDisableEquipment",)
    loadout = Loadout("Gravity", techs="canDisableEquipment")
    assert states_left({"or": [OFF, {"thornHits": 1}]}, loadout) == (loadout.state(),)


def test_the_kinds_and_optional_keys_of_other_versions():
    assert left({"energyAtMost": 20}) == (20, 30, 5, 3, 2)
    assert left({"energyAtMost": 70}) == PART_SPENT
    costs = [
        energy_cost({"samusEaterFrames": 160}, items=suit) for suit in ("", "Varia", "Gravity")
    ]
    assert costs == [16, 8, 4]
    assert energy_cost({"heatFramesWithEnergyDrops": {"frames": 40}}) == 10


@pytest.mark.parametrize(
    ("element", "items", "techs", "cost"),
    [
        ("canSkip", "HiJump,Morph", "canSkip,canHop", 3),
        ("canSkip", "HiJump,Morph", "canSkip", None),
        ("canSkip", "HiJump,Morph", "canHop", None),
        ("canSkip", "Morph", "canSkip,canHop", None),
        ("canSkip", "HiJump", "canSkip,canHop", None),
        ({"tech": "canSkip"}, "", "canSkip,canHop", 0),
        ({"tech": "canSkip"}, "", "canSkip", None),
        ({"tech": "canSkip"}, "", "canHop", None),
        ("canLeap", "", "canLeap,canSkip,canHop", 16),
        ({"tech": "canLeap"}, "", "canLeap,canSkip,canHop", 0),
        ({"tech": "canLeap"}, "", "canLeap,canSkip", None),
    ],
)
def test_techs(element, items, techs, cost):
    assert energy_cost(element, items=items, techs=techs) == cost


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        (ammo("Missile", 5), (50, 30, 0, 3, 2)),
        (ammo("Missile", 6), None),
        (ammo("Super", 1), (50, 30, 5, 2, 2)),
        (ammo("PowerBomb", 2), (50, 30, 5, 3, 0)),
        ({"and": ["h_shoot", "h_shoot"]}, (50, 30, 1, 3, 2)),
        ({"and": ["h_shoot"] * 3}, None),
        ({"ammoDrain": {"type": "Super", "count": 2}}, (50, 30, 5, 1, 2)),
        ({"ammoDrain": {"type": "Missile", "count": 75}}, (50, 30, 0, 3, 2)),
        ({"refill": ["Energy", "Super"]}, (199, 100, 5, 6, 2)),
        ({"refill": ["RegularEnergy", "Missile"]}, (199, 30, 10, 3, 2)),
        ({"refill": ["ReserveEnergy", "PowerBomb"]}, (50, 100, 5, 3, 4)),
        ({"partialRefill": {"type": "Missile", "limit": 7}}, (50, 30, 7, 3, 2)),
        ({"partialRefill": {"type": "Missile", "limit": 70}}, (50, 30, 10, 3, 2)),
        ({"partialRefill": {"type": "Missile", "limit": 0}}, PART_SPENT),
        ({"partialRefill": {"type": "Energy", "limit": 150}}, (150, 30, 5, 3, 2)),
        ({"partialRefill": {"type": "Energy", "limit": 210}}, (199, 30, 5, 3, 2)),
        ({"partialRefill": {"type": "Energy", "limit": 259}}, (199, 60, 5, 3, 2)),
        ({"partialRefill": {"type": "ReserveEnergy", "limit": 40}}, (50, 40, 5, 3, 2)),
        (listed("resourceCapacity", Missile=10, Energy=299), PART_SPENT),
        (listed("resourceCapacity", Missile=10, RegularEnergy=200), None),
        (listed("resourceMaxCapacity", Super=6, ReserveEnergy=100), PART_SPENT),
        (listed("resourceMaxCapacity", Super=5), None),
        (listed("resourceAvailable", Energy=80, PowerBomb=2), PART_SPENT),
        (listed("resourceAvailable", Energy=81), None),
        (listed("resourceAvailable", RegularEnergy=51), None),
        (listed("resourceMissingAtMost", Missile=5, Energy=219), PART_SPENT),
        (listed("resourceMissingAtMost", Missile=4), None),
        (listed("resourceConsumed", RegularEnergy=49), (1, 30, 5, 3, 2)),
        (listed("resourceConsumed", RegularEnergy=50), None),
        (listed("resourceConsumed", ReserveEnergy=30), (50, 0, 5, 3, 2)),
        (listed("resourceConsumed", ReserveEnergy=31), None),
        (listed("resourceConsumed", Energy=60), (1, 19, 5, 3, 2)),
        (listed("resourceConsumed", Energy=79), (1, 0, 5, 3, 2)),
        (listed("resourceConsumed", Energy=80), None),
        (listed("resourceAtMost", Missile=2, Super=9), (50, 30, 2, 3, 2)),
        (listed("resourceAtMost", Energy=60), (50, 10, 5, 3, 2)),
        (listed("resourceAtMost", Energy=20), (20, 0, 5, 3, 2)),
        (listed("resourceAtMost", RegularEnergy=0), (1, 30, 5, 3, 2)),
        ({"spikeHits": 1}, (1, 19, 5, 3, 2)),
        ({"draygonElectricityFrames": 79}, (1, 0, 5, 3, 2)),
        ({"draygonElectricityFrames": 80}, None),
        ({"shinespark": {"frames": 10}}, (40, 30, 5, 3, 2)),
        ({"shinespark": {"frames": 21}}, (29, 30, 5, 3, 2)),
        ({"shinespark": {"frames": 22}}, (58, 0, 5, 3, 2)),
        ({"shinespark": {"frames": 52}}, None),
        ({"shinespark": {"frames": 40, "excessFrames": 19}}, (29, 30, 5, 3, 2)),
        ({"shinespark": {"frames": 70, "excessFrames": 18}}, None),
    ],
)
def test_what_an_element_leaves(element, expected):
    assert left(element) == expected


def test_a_shinespark_needs_its_tech_ignores_suits_and_never_heals():
    assert energy_cost({"shinespark": {"frames": 40}}, items="Varia,Gravity") == 40
    assert energy_cost({"shinespark": {"frames": 40}}, techs=[]) is None
    low = (10, 19, 0, 0, 0)
    assert left({"shinespark": {"frames": 5, "excessFrames": 5}}, start=low) == low
    assert left({"shinespark": {"frames": 5, "excessFrames": 4}}, start=low) is None


@pytest.mark.parametrize(
    ("kind", "number", "costs", "lenient"),
    [
        ("heatFrames", 161, (41, 0, 0, 0), 61),
        ("simpleHeatFrames", 161, (41, 0, 0, 0), 41),
        ("gravitylessHeatFrames", 161, (41, 0, 41, 0), 61),
        ("suitlessHeatFrames", 161, (41, 41, 41, 41), 61),
        ("lavaFrames", 161, (81, 41, 0, 0), 121),
        ("gravitylessLavaFrames", 161, (81, 41, 81, 41), 121),
        ("acidFrames", 161, (242, 121, 61, 61), 363),
        ("gravitylessAcidFrames", 161, (242, 121, 242, 121), 363),
        ("draygonElectricityFrames", 161, (161, 81, 41, 41), 242),
        ("metroidFrames", 161, (121, 61, 31, 31), 182),
        ("spikeHits", 2, (120, 60, 30, 30), 120),
        ("thornHits", 2, (32, 16, 8, 8), 32),
        ("hibashiHits", 2, (60, 30, 14, 14), 60),
        ("electricityHits", 2, (60, 30, 14, 14), 60),
        ("samusEaterCycles", 2, (32, 16, 8, 8), 32),
    ],
)
def test_hazards(kind, number, costs, lenient):
    suits = ("", "Varia", "Gravity", "Varia,Gravity")
    assert tuple(energy_cost({kind: number}, items=items) for items in suits) == costs
    assert energy_cost({kind: number}, leniency=1.5) == lenient


def test_each_hazard_is_rounded_on_its_own():
    assert energy_cost({"heatFrames": 1}, {"heatFrames": 1}) == 2


@pytest.mark.parametrize(
    ("element", "items", "cost"),
    [
        ({"heatFrames": 0}, "", None),
        ({"simpleHeatFrames": 0}, "", None),
        ({"heatFramesWithEnergyDrops": {"frames": 0, "drops": []}}, "", None),
        ({"heatFrames": 100}, "Gravity", 0),
        ({"gravitylessHeatFrames": 100}, "Gravity", None),
        ({"gravitylessHeatFrames": 100}, "Varia", 0),
        ({"suitlessHeatFrames": 100}, "Varia", None),
        ({"suitlessHeatFrames": 0}, "", 0),
        ({"lavaFrames": 100}, "", 50),
    ],
)
def test_heat_without_can_heat_run(element, items, cost):
    assert energy_cost(element, items=items, techs=[]) == cost


def test_enemy_damage_rounds_each_hit_down():
    def hit(attack, items):
        element = {"enemyDamage": {"enemy": "Gnat", "type": attack, "hits": 3}}
        return energy_cost(element, items=items, leniency=2)

    assert [hit("sting", items) for items in ("", "Varia", "Gravity")] == [21, 9, 3]
    assert [hit("ray", items) for items in ("Gravity", "Gravity,Varia")] == [180, 90]


def test_drops_heal_after_the_hazard_and_by_no_more_than_it_cost():
    def with_drops(kind, frames, count):
        drops = [{"enemy": "Gnat", "count": count}, {"enemy": "Gnat", "count": 1}]
        return {f"{kind}FramesWithEnergyDrops": {"frames": frames, "drops": drops}}

    # A drop is worth 5 5/6.
    assert energy_cost(with_drops("heat", 100, 1)) == 25 - 11
    assert energy_cost(with_drops("lava", 100, 1), leniency=2) == 100 - 11
    assert energy_cost(with_drops("heat", 100, 9)) == 0
    assert left(with_drops("lava", 160, 99)) is None
    assert left(with_drops("lava", 120, 1)) == (12, 19, 5, 3, 2)
    assert left(with_drops("lava", 500, 99), start=None) == (199, 100, 10, 6, 4)


def test_order_matters():
    refill = {"refill": ["Missile"]}
    assert left(refill, ammo("Missile", 8)) == (50, 30, 2, 3, 2)
    assert left(ammo("Missile", 8), refill) is None


def test_no_branch_is_chosen_early():
    requires = {"or": [ammo("Missile", 3), ammo("Super", 1)]}, ammo("Missile", 3)
    assert left(*requires, loadout=Loadout(missiles=3, supers=1), start=None) == (99, 0, 0, 0, 0)


def test_the_best_state_has_most_energy_then_power_bombs_supers_and_missiles():
    ways = [
        listed("resourceConsumed", RegularEnergy=2),
        listed("resourceConsumed", ReserveEnergy=2),
        ammo("PowerBomb", 1),
        ammo("Super", 2),
        ammo("Missile", 5),
        ammo("Missile", 4),
    ]
    ends = states_left({"or": ways}, STOCKED)
    assert [attrs.astuple(end) for end in ends] == [
        (199, 100, 6, 6, 4),
        (199, 100, 10, 4, 4),
        (199, 100, 10, 6, 3),
        (199, 98, 10, 6, 4),
        (197, 100, 10, 6, 4),
    ]
    assert evaluate({"or": ways}, STOCKED).left == ends[0]
