"""Loading and checking data folders: a small one of our own, and the real one."""

import copy
import json
import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boss_scenarios import (
    Loadout,
    best_plan,
    check_data,
    evaluate_room,
    fight,
    load_data,
    load_rooms,
    parse_room,
)
from gamerules import DocumentError, GameRulesError

WEAPONS, BOSSES = "weapons/main.json", "enemies/bosses/main.json"
SCENARIOS = "enemies/bosses/scenarios.json"
SHOT = [{"ammo": {"type": "Missile", "count": 1}}]
DROPS = {
    "noDrop": 50.5,
    "smallEnergy": 51,
    "bigEnergy": 0,
    "missile": 0.5,
    "super": 0,
    "powerBomb": 0,
}
PLAIN = {"situational": False, "hitsGroup": False}
FILES = {
    "items.json": {
        "implicitItems": ["PowerBeam"],
        "upgradeItems": [{"name": "Varia"}, {"name": "Morph"}],
        "gameFlags": ["f_Lit"],
    },
    WEAPONS: {
        "weapons": [
            {"id": 1, "name": "Spark", "damage": 20, "cooldownFrames": 15, **PLAIN}
            | {"useRequires": ["PowerBeam"], "categories": ["All", "Beam"]},
            {"id": 2, "name": "Missile", "damage": 100, "cooldownFrames": 10, **PLAIN}
            | {"useRequires": ["Missile"], "shotRequires": SHOT, "categories": ["All"]},
        ],
        "categories": ["All", "Beam", "Unused"],
    },
    "enemies/main.json": {"enemies": []},
    BOSSES: {
        "enemies": [
            {
                "name": "Écrevisse",
                "hp": 1200,
                "attacks": [{"name": "claw", "baseDamage": 30}],
                "invul": ["Unused"],
                "damageMultipliers": [{"weapon": "Beam", "value": 0.5}],
                "farmableDrops": DROPS,
                "note": ["Ignored", "too"],
            }
        ]
    },
    SCENARIOS: {
        "scenarios": [
            {
                "id": 1,
                "name": "Tide Pool",
                "boss": "Écrevisse",
                "requires": ["canWade"],
                "excludedWeapons": [],
                "bossDodgeRate": 20,
                "attackOpportunityDuration": 30,
                "particleFrequencyFrames": 600,
                "damageWindows": [{"name": "Base", "windowPercent": 16.7, "requires": []}],
                "incomingDamage": [
                    {"name": "Pinch", "attack": "claw", "frequencyFrames": 200}
                    | {"avoidingRequires": ["never"]},
                    {"name": "Snap", "attack": "claw", "frequencyFrames": 300}
                    | {"avoidingRequires": ["h_duck"]},
                ],
            }
        ]
    },
    "tech.json": {
        "techCategories": [
            {
                "techs": [
                    {"name": "canWalk", "techRequires": [], "otherRequires": []}
                    | {
                        "extensionTechs": [
                            {"name": "canWade", "techRequires": [], "otherRequires": ["Varia"]}
                        ]
                    }
                ]
            }
        ]
    },
    "helpers.json": {
        "helperCategories": [
            {"helpers": [{"name": "h_duck", "requires": [{"or": ["Morph", *SHOT]}]}]}
        ]
    },
}
SCENARIO = (SCENARIOS, "scenarios", 0)
HELPERS = ("helpers.json", "helperCategories", 0, "helpers")
HELD = Loadout(["Varia"], techs=["canWade"], missiles=16)
GONE = object()


def write(folder, changes=(), encoding="utf-8", spell=lambda value: value):
    files = copy.deepcopy(FILES)
    for (*path, last), value in dict(changes).items():
        holder = files
        for step in path:
            holder = holder[step]
        if value is GONE:
            del holder[last]
        elif isinstance(holder, list):
            holder[last : last + 1] = [value]
        else:
            holder[last] = value
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(respell(content, spell), indent=1, ensure_ascii=False)
        (folder / name).write_text(text, encoding=encoding, newline="\r\n")
    return folder


def respell(value, spell):
    if isinstance(value, dict):
        return {key: respell(item, spell) for key, item in value.items()}
    return [respell(item, spell) for item in value] if isinstance(value, list) else spell(value)


def cost(folder):
    plan = best_plan("écrevisse", HELD, data=load_data(folder))
    return plan.attacks, str(plan.frames), plan.energy, dict(plan.ammo)


CLEAN = (15, "150000/167", 64, {"Missile": 16})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_encoding_gives_the_clean_result(tmp_path, encoding):
    assert cost(write(tmp_path, encoding=encoding)) == CLEAN
    assert str(check_data(tmp_path)) == "0 errors, 0 warnings"


@pytest.mark.parametrize(
    "spell",
    [
        lambda value: value.upper() if isinstance(value, str) else value,
        lambda value: f" {value} " if isinstance(value, str) else value,
        lambda value: float(value) if type(value) is int else value,
        lambda value: str(value),
    ],
    ids=["capitals", "spaces", "decimal points", "all text"],
)
def test_any_spelling_gives_the_clean_result(tmp_path, spell):
    assert cost(write(tmp_path, spell=spell)) == CLEAN


def test_a_name_may_be_spelt_differently_where_it_is_used(tmp_path):
    changes = {
        (*SCENARIO, "boss"): "E\u0301CREVISSE",
        (*SCENARIO, "requires"): ["canwade"],
        (*SCENARIO, "explicitWeapons"): ["missile"],
        (*SCENARIO, "incomingDamage", 0, "attack"): "Claw",
    }
    assert cost(write(tmp_path, changes)) == CLEAN


@pytest.mark.parametrize("value", [None, GONE])
def test_optional_parts_may_be_null_or_absent(tmp_path, value):
    keys = ("incomingDamage", "bossDodgeRate", "excludedWeapons", "attackOpportunityDuration")
    folder = write(tmp_path, {(*SCENARIO, key): value for key in keys})
    assert cost(folder) == (120, "1800000/167", 0, {})


def test_null_windows_are_none(tmp_path):
    data = load_data(write(tmp_path, {(*SCENARIO, "damageWindows"): None}))
    assert fight("Écrevisse", HELD, data=data).verdict == "lose"


ERRORS = [
    ((*SCENARIO, "boss"), "Ecrevisse", 'scenarios[0].boss: unknown boss "Ecrevisse"; did you'),
    ((*SCENARIO, "incomingDamage", 1, "attack"), "paw", "incomingDamage[1].attack: unknown attack"),
    ((*SCENARIO, "incomingDamage", 0, "frequencyFrames"), 0, "frequencyFrames must be at least 1"),
    ((*SCENARIO, "attackOpportunityDuration"), 0, "attackOpportunityDuration must be at least 1"),
    ((*SCENARIO, "damageWindows", 0, "windowPercent"), -1, "windowPercent must be at least 0"),
    ((*SCENARIO, "bossDodgeRate"), -1, "scenarios[0].bossDodgeRate: bossDodgeRate must be at"),
    ((*SCENARIO, "bossDodgeRate"), 100, "bossDodgeRate must be below 100"),
    ((*SCENARIO, "requires"), [{}], "scenarios[0].requires[0]: "),
    ((*SCENARIO, "requires"), [{"or": [], "and": []}], "scenarios[0].requires[0]: "),
    ((*SCENARIO, "requires"), GONE, 'scenarios[0]: the key "requires" is missing'),
    ((SCENARIOS, "scenarios", 1), FILES[SCENARIOS]["scenarios"][0], "scenarios[1].name: the name"),
    ((WEAPONS, "weapons", 1, "name"), "Spark", 'weapons[1].name: the name "Spark" is repeated'),
    ((WEAPONS, "weapons", 0, "cooldownFrames"), 0, "cooldownFrames must be at least 1"),
    ((WEAPONS, "weapons", 0, "cooldownFrames"), 3.7, "expected a whole number, got 3.7"),
    ((WEAPONS, "weapons", 1, "shotRequires"), ["Morph"], "weapons[1].shotRequires: "),
    ((BOSSES, "enemies", 1), FILES[BOSSES]["enemies"][0], "enemies[1].name: the name"),
    ((BOSSES, "enemies", 0, "hp"), 10**12, "past the limit of 1,000,000,000"),
    ((BOSSES, "enemies", 0, "invul"), ["Beam"] * 1001, "past the limit of 1,000 names"),
    ((*SCENARIO, "damageWindows"), [{}] * 101, "damageWindows: past the limit of 100 entries"),
    ((*HELPERS, 0, "requires"), ["h_duck"], "helperCategories[0].helpers[0].requires[0]: "),
    (("helpers.json",), {"help": []}, 'the key "helperCategories" is missing'),
    (("helpers.json",), {"helpers": []}, "this checkout is too old"),
    (("tech.json",), {"techs": []}, "this checkout is too old"),
    (("tech.json", "techCategories", 0, "techs", 0), {"name": "a", "requires": []}, "too old"),
    (("tech.json", "techCategories", 0, "techs", 0, "techRequires"), GONE, '"techRequires" is'),
    (("items.json",), GONE, "cannot read"),
]


@pytest.mark.parametrize(("path", "value", "message"), ERRORS)
def test_an_error_names_its_file_and_place(tmp_path, path, value, message):
    write(tmp_path, {path: value})
    with pytest.raises(DocumentError) as refusal:
        load_data(tmp_path)
    assert str(refusal.value).startswith(str(tmp_path / path[0]))
    assert message in str(refusal.value)
    [error] = check_data(tmp_path).errors
    assert (error.file, message in str(error)) == (path[0], True)


def test_check_goes_on_past_a_bad_record(tmp_path):
    changes = {
        (WEAPONS, "weapons", 0, "cooldownFrames"): 0,
        (*SCENARIO, "bossDodgeRate"): 100,
        (*SCENARIO, "incomingDamage", 0, "frequencyFrames"): 0,
        (SCENARIOS, "scenarios", 1): FILES[SCENARIOS]["scenarios"][0] | {"boss": "Crab"},
    }
    report = check_data(write(tmp_path, changes))
    assert [error.fault.path[-1] for error in report.errors] == [
        "cooldownFrames",
        "frequencyFrames",
        "bossDodgeRate",
        "boss",
    ]


@pytest.mark.parametrize(
    ("path", "value", "name"),
    [
        ((*SCENARIO, "excludedWeapons"), ["Beam"], "Beam"),
        ((BOSSES, "enemies", 0, "invul"), ["Laser"], "Laser"),
        ((*HELPERS, 0, "requires"), [{"or": ["Wings", *SHOT]}], "Wings"),
        ((*HELPERS, 1), {"name": "h_old", "requires": [{"quicksandFrames": 9}]}, "quicksand"),
    ],
)
def test_a_name_defined_nowhere_is_a_warning(tmp_path, path, value, name):
    write(tmp_path, {path: value})
    with pytest.warns(UserWarning, match=name):
        assert cost(tmp_path) == CLEAN
    report = check_data(tmp_path)
    assert (report.ok, [each.file for each in report.warnings]) == (True, [path[0]])


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ((*SCENARIO, "incomingDamages"), "incomingDamage"),
        ((*SCENARIO, "bosDodgeRate"), "bossDodgeRate"),
        ((BOSSES, "enemies", 0, "farmableDrop"), "farmableDrops"),
        ((BOSSES, "enemies", 0, "attacks", 0, "afectedByVaria"), "affectedByVaria"),
        ((WEAPONS, "weapons", 0, "shotRequire"), "shotRequires"),
        (("tech.json", "techCategories", 0, "techs", 0, "extensionTech"), "extensionTechs"),
    ],
)
def test_a_misspelt_key_is_a_warning_with_the_nearest(tmp_path, path, meant):
    message = f'the key "{path[-1]}" is ignored; did you mean "{meant}"?'
    with pytest.warns(UserWarning, match=re.escape(message)):
        load_data(write(tmp_path, {path: []}))
    [warning] = check_data(tmp_path).warnings
    assert (warning.file, warning.fault.path, warning.fault.message) == (path[0], path[1:], message)


def test_a_key_that_is_like_none_is_ignored_in_silence(tmp_path):
    assert str(check_data(write(tmp_path, {(*SCENARIO, "video"): 1}))) == "0 errors, 0 warnings"


def test_a_repeated_helper_is_a_warning_and_the_last_counts(tmp_path):
    write(tmp_path, {(*HELPERS, 1): {"name": "h_duck", "requires": []}})
    with pytest.warns(UserWarning, match='"h_duck" is repeated'):
        assert cost(tmp_path) == (*CLEAN[:3], {"Missile": 15})


def test_a_suit_that_the_data_makes_implicit_protects(tmp_path):
    changes = {("items.json", "implicitItems", 1): "Varia", ("items.json", "upgradeItems", 0): GONE}
    data = load_data(write(tmp_path, changes))
    for held in (HELD, Loadout(techs=["canWade"], missiles=16)):
        assert best_plan("Écrevisse", held, data=data).energy == CLEAN[2]


def test_check_reads_the_rooms(tmp_path):
    room = {"strats": [{"name": "Walk", "requires": ["Wings", {}]}]}
    report = check_data(write(tmp_path, {("region/cave/Pool.json",): room}))
    assert [(each.file, each.fault.place) for each in (*report.errors, *report.warnings)] == [
        ("region/cave/Pool.json", "strats[0].requires[1]"),
        ("region/cave/Pool.json", "strats[0].requires[0]"),
    ]


def pool(strat=(), lock=()):
    nodes = [{"id": 1, "locks": [{"name": "Gate", "unlockStrats": [], **dict(lock)}]}, {"id": 2}]
    walk = {"name": "Walk", "link": [1, 2], "requires": [], **dict(strat)}
    lists = {"obstacles": [{"id": "A"}], "notables": [{"id": 1, "name": "Dive"}]}
    return {"id": 7, "nodes": nodes, "strats": [walk], **lists}


def unlocks(**fields):
    return {"unlocksDoors": [{"types": ["ammo"], "requires": [], **fields}]}


@pytest.mark.parametrize(
    ("room", "finding"),
    [
        (pool({"link": [1, 3]}), "error: strats[0].link[1]: the room has no node 3"),
        (pool({"collectsItems": [9]}), "error: strats[0].collectsItems[0]: the room has no node"),
        (pool(unlocks(nodeId=9)), "error: strats[0].unlocksDoors[0].nodeId: the room has no"),
        (pool(unlocks(requires=[{}])), "error: strats[0].unlocksDoors[0].requires[0]: an element"),
        (pool(unlocks(requires=["Wings"])), "warning: strats[0].unlocksDoors[0].requires[0]: unk"),
        (pool(unlocks(types=["supper"])), "warning: strats[0].unlocksDoors[0].types[0]: unknown"),
        (pool({"clearsObstacles": ["B"]}), "warning: strats[0].clearsObstacles[0]: unknown obst"),
        (pool({"resetsObstacles": ["B"]}), "warning: strats[0].resetsObstacles[0]: unknown obst"),
        (pool({"requires": [{"obstaclesNotCleared": ["A", "B"]}]}), 'unknown obstacle "B"'),
        (pool({"requires": [{"notable": "Dice"}]}), 'unknown notable "Dice"; did you mean "Dive"'),
        (pool({"requires": [{"doorUnlockedAtNode": 3}]}), "the room has no node 3"),
        (pool({"requires": [{"resetRoom": {"nodes": [3]}}]}), "resetRoom.nodes[0]: the room has"),
        (pool({"setsFlags": ["f_Lot"]}), 'warning: strats[0].setsFlags[0]: unknown flag "f_Lot"'),
        (pool({"farmCycleDrops": [{"enemy": "Eel", "count": 1}]}), 'unknown enemy "Eel"'),
        (pool({"exitCondition": {"leaveNormaly": {}}}), 'did you mean "leaveNormally"'),
        (pool({"exitCondition": {}}), "error: strats[0].exitCondition: expected exactly one"),
        (pool({"entranceConditon": {}}), 'did you mean "entranceCondition"'),
        (pool({"entranceCondition": {"comeInRunning": {"minTile": 1}}}), 'did you mean "minTiles"'),
        (pool(lock={"yields": ["f_Lot"]}), "warning: nodes[0].locks[0].yields[0]: unknown flag"),
        (pool(lock={"lock": ["f_Lot"]}), "warning: nodes[0].locks[0].lock[0]: unknown name"),
        (
            pool(lock={"unlockStrats": [{"name": "Push", "requires": [1]}]}),
            "error: nodes[0].locks[0].unlockStrats[0].requires[0]: expected a name",
        ),
        ({"rooms": []}, "this checkout is too old"),
    ],
)
def test_check_finds_what_a_room_refers_to_in_vain(tmp_path, room, finding):
    report = check_data(write(tmp_path, {("region/Pool.json",): room}))
    assert len(report.errors + report.warnings) == 1
    assert finding in str(report).replace("region/Pool.json: ", "")


def test_a_sound_room_has_no_findings_and_lists_its_notables(tmp_path):
    room = pool({"requires": [{"notable": "Dive"}], "setsFlags": ["f_Lit"], **unlocks(nodeId=1)})
    write(tmp_path, {("region/Pool.json",): room, ("region/roomDiagrams.json",): {"7": []}})
    assert str(check_data(tmp_path)) == "0 errors, 0 warnings"
    assert load_data(tmp_path).notables == ((7, 1, "Dive"),)
    assert [room.name for room in load_rooms(tmp_path)] == ["Pool"]


def test_helpers_that_double_at_each_level_are_refused(tmp_path):
    doubling = [{"name": f"h_{n}", "requires": [f"h_{n + 1}"] * 2} for n in range(60)]
    write(tmp_path, {HELPERS: [*doubling, {"name": "h_60", "requires": SHOT}]})
    with pytest.raises(DocumentError, match="limit of"):
        load_data(tmp_path)


def test_too_many_elements_in_all_are_one_error(tmp_path):
    long = [{"name": f"h_{n}", "requires": ["Morph"] * 9_000} for n in range(8)]
    for changes in ({HELPERS: long}, {("region/Pool.json",): {"strats": long}}):
        [error] = check_data(write(tmp_path, changes)).errors
        assert "[5].requires: past the limit of 50,000 elements in all" in str(error)
    with pytest.raises(DocumentError, match=r"^strats\[5\].*limit of 50,000 elements"):
        evaluate_room(parse_room({"strats": long}), Loadout())


def test_too_many_records_are_refused(tmp_path):
    weapon = FILES[WEAPONS]["weapons"][0]
    write(tmp_path, {(WEAPONS, "weapons"): [weapon | {"name": str(n)} for n in range(201)]})
    with pytest.raises(DocumentError, match="past the limit of 200 weapons"):
        load_data(tmp_path)


@pytest.mark.parametrize(
    "path",
    [(SCENARIOS, "scenarios"), (WEAPONS, "categories"), ("items.json", "gameFlags"), HELPERS],
)
def test_an_overlong_list_is_one_error(tmp_path, path):
    [error] = check_data(write(tmp_path, {path: [0] * 10_001})).errors
    assert "past the limit of" in str(error)


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else []
    for step, child in enumerate(value) if isinstance(value, list) else children:
        yield (*path, step)
        yield from places(child, (*path, step))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@given(st.sampled_from(list(places(FILES))), st.just(GONE) | ANY_JSON)
def test_a_damaged_folder_raises_only_our_error(tmp_path_factory, path, value):
    folder = write(tmp_path_factory.mktemp("damaged"), {path: value})
    report = check_data(folder)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            data = load_data(folder)
        except DocumentError:
            assert not report.ok
            return
    assert report.ok
    try:
        assert str(fight("Écrevisse", HELD, data=data))
    except GameRulesError as error:
        assert "unknown" in str(error) or "limit" in str(error)


def test_the_real_data_loads_whole(real_data):
    kinds = ("enemies", "bosses", "scenarios", "weapons", "helpers", "techs", "numerics")
    assert [len(getattr(real_data, kind)) for kind in kinds] == [84, 16, 11, 39, 207, 242, 13]


def test_the_real_data_repeats_one_id(data_folder):
    report = check_data(data_folder)
    assert report.ok
    assert [str(each) for each in report.warnings] == [
        f'{SCENARIOS}: scenarios[3].id: the id 2 is also that of "Botwoon 2"'
    ]
