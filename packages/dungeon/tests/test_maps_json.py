import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import (
    BadFileError,
    Game,
    IllegalArgumentError,
    Placement,
    builtin_map,
    format_game,
    load_map,
    parse_map,
)

PLAYER = {"x": 0, "y": 0, "type": "player"}
CLEAN = {
    "width": 5,
    "height": 2,
    "entities": [
        PLAYER,
        {"x": 1, "y": 0, "type": "key", "key": 0},
        {"x": 2, "y": 0, "type": "portal", "colour": "bleuâtre"},
        {"x": 3, "y": 0, "type": "portal", "colour": "bleuâtre"},
        {"x": 1, "y": 1, "type": "swamp_tile", "movement_factor": 12},
        {"x": 2, "y": 1, "type": "bomb", "logic": "co_and"},
        {"x": 4, "y": 0, "type": "exit"},
        {"x": 3, "y": 1, "type": "switch"},
        {"x": 4, "y": 1, "type": "door", "key": 0},
    ],
    "goal-condition": {"goal": "OR", "subgoals": [{"goal": "exit"}, {"goal": "boulders"}]},
}
TEXT = json.dumps(CLEAN, indent=1, ensure_ascii=False)


def with_entity(**fields):
    return parse_map({"entities": [PLAYER, {"x": 1, "y": 0, **fields}]})


def faults(data):
    with pytest.raises(BadFileError) as caught:
        parse_map(data)
    return [str(fault) for fault in caught.value.faults]


def test_a_clean_map_reads_back_as_written():
    level = parse_map(CLEAN)
    assert (level.to_json(), level.warnings, level.shift) == (CLEAN, (), (0, 0))


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("â", "a\u0302").encode(),
        TEXT.replace("12", '"12"').encode(),
        TEXT.replace("12", "12.0").encode(),
        TEXT.replace('"exit"', '" Exit "').replace('"OR"', '"or"').encode(),
        TEXT.replace('"type"', '"Type"').replace("co_and", "CO_AND").encode(),
        TEXT.replace("movement_factor", "movementFactor").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_map(tmp_path, content):
    path = tmp_path / "#a (1)+b.json"
    path.write_bytes(content)
    level = load_map(path)
    assert (level, level.name, level.warnings) == (parse_map(CLEAN), "#a (1)+b", ())


@pytest.mark.parametrize(
    ("xs", "declared", "width", "shift", "warned"),
    [
        ([0, 3], None, 5, 0, False),
        ([-2, 3], None, 8, 3, True),
        ([0, 3], 9, 9, 0, False),
        ([0, 3], 3, 4, 0, True),
        ([-1, 3], 9, 11, 2, True),
        ([-5, -3], None, 5, 6, True),
    ],
)
def test_the_rectangle_holds_every_entity(xs, declared, width, shift, warned):
    entities = [{**PLAYER, "x": xs[0]}, {"x": xs[1], "y": 0, "type": "wall"}]
    level = parse_map({"entities": entities, "width": declared})
    assert (level.width, level.height, level.shift) == (width, 2, (shift, 0))
    assert [each.cell[0] for each in level.entities] == [x + shift for x in xs]
    assert bool(level.warnings) == warned


def test_the_caller_may_ask_for_a_larger_map():
    level = parse_map(CLEAN, min_width=3, min_height=9)
    assert (level.width, level.height) == (5, 9)


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("the_one_ring", "one_ring"),
        ("zombie", "zombie_toast"),
        ("light_bulb_on", "light_bulb"),
        ("key_gold", "key"),
        ("door_locked_silver", "door"),
        ("zombie_toast_spawner_2", "zombie_toast_spawner"),
        ("switch_door_1", "switch_door"),
        ("Sun Stone", "sun_stone"),
    ],
)
def test_aliases_and_variants(written, kind):
    assert with_entity(type=written).entities[1] == Placement(kind, (1, 0))


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        (
            {"type": "wire", "logic": "and"},
            'entities[1].logic: the wire\'s field "logic" is ignored',
        ),
        ({"type": "swamp_tile", "movement_factor": 0}, "0 is taken as 1"),
        ({"type": "portal", "colour": "red"}, "entities[1]: the portal with the colour"),
        ({"type": "wall", "x": 0}, "entities[0]: the player shares its cell with a wall"),
    ],
)
def test_doubtful_entities_load_with_a_warning(fields, warning):
    [found] = with_entity(**fields).warnings
    assert warning in str(found)


def test_a_hopeless_goal_is_warned_of():
    goal = {"goal": "AND", "subgoals": ["exit", "boulder"]}
    level = parse_map({"entities": [PLAYER], "goal-condition": goal})
    assert ["never be met" in str(each) for each in level.warnings] == [True, False]


def test_a_trailing_comma_is_accepted_and_text_is_left_alone():
    level = parse_map('{"entities": [{"x":0,"y":0,"type":"player"},\n'
                      '{"x":1,"y":0,"type":"portal","colour":"a,]"},]}')  # fmt: skip
    assert level.entities[1].colour == "a,]"
    assert level.warnings[0].place.startswith("line 2")


def test_portals_pair_without_regard_to_case():
    colours = ["Blue", "gray", "BLUE", "grey", None, None]
    rows = [{"x": x, "y": 1, "type": "portal", "colour": c} for x, c in enumerate(colours)]
    game = Game(parse_map({"entities": [PLAYER, *rows]}))
    assert [portal.partner for portal in game.entities("portal")] == [3, None, 1, None, 6, 5]


def test_every_fault_is_listed_with_its_place_and_value():
    entities = [
        PLAYER,
        {"x": 1.5, "y": True, "type": "hyra"},
        {"y": 0, "type": "older_player"},
        {"x": 1, "y": 0, "type": "swamp_tile"},
        {"x": 1, "y": 0, "type": "switch", "logic": "nand"},
        PLAYER,
    ]
    assert faults({"entities": entities, "goal-condition": {"goal": "yeet"}}) == [
        'goal-condition.goal: unknown goal "yeet"; '
        "expected one of exit, enemies, boulders, treasure, AND, OR, "
        "or one that an installed extension adds",
        "entities[1].x: expected a whole number, got 1.5",
        "entities[1].y: expected a whole number, got true",
        'entities[1].type: unknown entity type "hyra"; did you mean "hydra"?',
        'entities[2]: the key "x" is missing',
        'entities[2].type: "older_player" exists only inside a running game',
        "entities[3]: a swamp_tile needs a movement_factor",
        'entities[4].logic: unknown logic "nand"; did you mean "and"?',
        "entities[5]: a second player: the first is entities[0]",
    ]


def test_files_that_are_no_maps():
    assert faults({"entities": []}) == ["entities: there is no player"]
    assert "looks like a settings file" in faults({"bomb_radius": 1})[0]
    assert faults('{"entities":\n<<<<<<< HEAD')[0].startswith("line 2, column 1: not JSON")


def test_e1_an_unknown_or_missing_map_is_an_illegal_argument(tmp_path):
    with pytest.raises(IllegalArgumentError, match='did you mean "first-steps"'):
        builtin_map("first-step")
    with pytest.raises(IllegalArgumentError, match=r"gone\.json: cannot read"):
        load_map(tmp_path / "gone.json")


@given(st.data())
def test_a_mutated_map_loads_and_plays_or_raises_our_error(mutated, data):
    try:
        level = parse_map(json.dumps(data.draw(mutated(CLEAN))))
    except BadFileError as error:
        assert error.faults
    else:
        assert parse_map(level.to_json()) == level
        assert Game(level).legal_actions() or Game(level).status == "won"


@pytest.mark.parametrize(
    ("written", "kind", "rival"),
    [
        ("zombie_spawner", "zombie_toast", "zombie_toast_spawner"),
        ("zombie_toast_spawn", "zombie_toast", "zombie_toast_spawner"),
        ("switch_dor", "switch", "switch_door"),
        ("switch_on", "switch", None),
        ("switch_red", "switch", None),
        ("zombie_toast_2", "zombie_toast", None),
        ("door_locked_silver", "door", None),
    ],
)
def test_a_variant_that_is_nearly_another_type_gets_a_warning(written, kind, rival):
    expected = [f'"{written}" is read as a {kind}; did you mean "{rival}"?'] if rival else []
    for level in (with_entity(type=written), parse_map(f"map: @1\nlegend: 1 = {written}")):
        assert level.entities[1].type == kind
        assert [each.message for each in level.warnings if not each.cells] == expected


def test_a_misspelt_key_in_a_goal_is_refused():
    goal = {"goal": "OR", "subgoals": [{"goal": "exit", "subgaols": ["treasure"]}]}
    with pytest.raises(BadFileError, match=r'subgoals\[0\].subgaols: .* did you mean "subgoals"'):
        parse_map({**CLEAN, "goal-condition": goal})


def test_a_starting_inventory_gets_a_warning():
    [warning] = parse_map({**CLEAN, "inventory": [{"type": "sword"}]}).warnings
    assert str(warning) == "inventory: the inventory is ignored: the player starts with nothing"


def test_a_document_without_entities_is_told_what_it_may_be():
    with pytest.raises(BadFileError, match='is "entites" a slip'):
        parse_map({"width": 1, "entites": [PLAYER]})
    with pytest.raises(BadFileError, match="looks like a saved game"):
        parse_map(format_game(Game(parse_map(CLEAN))))
