import copy
import json
import pickle
import subprocess
import sys

import pytest

from dungeon import (
    Build,
    Direction,
    Game,
    IllegalArgumentError,
    Interact,
    InvalidActionError,
    Map,
    Placement,
    Rewind,
    Rules,
    Tick,
    builtin_map,
    events,
    parse_action,
    parse_actions,
    parse_map,
)

QUIET = Rules(mercenary_armour_chance=0, one_ring_chance=0, anduril_chance=0)


def start(picture, legend="", mode="standard", goal="exit"):
    level = parse_map(f"goal: {goal}\nmap:\n{picture}\nlegend:\n{legend}")
    return Game(level, mode, rules=QUIET, seed=0)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, dungeon; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "dungeon.game" in loaded.split()
    assert {"cyclopts", "rich", "numpy", "hypothesis", "starlette"}.isdisjoint(loaded.split())


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("up", Tick(Direction.UP)),
        ("wait", Tick()),
        ("use:bomb", Tick(use="bomb")),
        ("left+use:health_potion", Tick("left", "health_potion")),
        ("use:#12", Tick(use=12)),
        ("build:midnight_armour", Build("midnight_armour")),
        ("interact:3,0", Interact((3, 0))),
        ("interact:#7", Interact(7)),
        ("rewind:5", Rewind(5)),
    ],
)
def test_actions_go_to_and_from_text(text, action):
    assert str(action) == text
    assert parse_action(text) == action
    assert parse_action(f" {text.upper().replace(':', ' : ')} ") == action


def test_a_list_of_actions_keeps_a_cell_together():
    assert parse_actions("up, interact:3, 0,down\nwait,") == (
        Tick("up"),
        Interact((3, 0)),
        Tick("down"),
        Tick(),
    )


@pytest.mark.parametrize(
    "text", ["", "north", "use:", "build:bwo", "up+build:bow", "interact:3", "rewind:x", 7, None]
)
def test_an_unreadable_action_is_an_illegal_argument(text):
    with pytest.raises(IllegalArgumentError):
        start("@.").apply(text)


def test_play_takes_all_the_actions_or_none():
    game = start("@w.")
    with pytest.raises(InvalidActionError, match=r'action 2, "build:bow": .* needs 3 arrow'):
        game.play("right,build:bow")
    assert game == start("@w.")


def test_legal_actions_come_in_a_fixed_order():
    game = start("@1..M", "1 = wood, wood, treasure, bomb, time_turner")
    game.apply("right")
    assert ",".join(map(str, game.legal_actions())) == (
        "up,down,left,right,wait,up+use:bomb,down+use:bomb,left+use:bomb,right+use:bomb,use:bomb,"
        "build:shield,interact:3,0,rewind:1,rewind:5"
    )


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_equal_and_independent(duplicate):
    game = start("@B$.....\n.......Z")
    twin = duplicate(game)
    assert twin == game
    twin.play("right,right")
    assert game == start("@B$.....\n.......Z") != twin
    game.play("right,right")
    assert twin == game


def test_a_copy_with_a_new_seed_takes_its_own_chances():
    game = start("@#...\n##.Z.\n.....")
    cells = set()
    for seed in range(30):
        twin = game.copy(seed=seed)
        twin.apply("wait")
        assert twin.seed == seed
        cells.add(twin.entities("zombie_toast")[0].cell)
    assert cells == {(3, 0), (3, 2), (2, 1), (4, 1)}


def test_a_drawn_seed_is_reported():
    game = Game(builtin_map("first-steps"))
    assert Game(game.map, seed=game.seed) == game


def test_a_game_wants_a_map_rules_and_a_mode():
    level = parse_map("map: @")
    assert Game(level, " Hard ").full_health == 8
    for arguments in ({"map": "maze"}, {"map": level, "rules": {}}, {"map": level, "mode": "easy"}):
        with pytest.raises(IllegalArgumentError):
            Game(**arguments)


def test_entities_by_type_and_by_cell():
    game = start("@1#M", "1 = switch, boulder")
    assert [e.type for e in game.entities()] == ["player", "switch", "boulder", "wall", "mercenary"]
    assert [e.id for e in game.entities(walls=False)] == [0, 1, 2, 4]
    assert [e.id for e in game.entities("Wall", "mercenary")] == [3, 4]
    assert [(e.type, e.on) for e in game.entities_at((1, 0))] == [("switch", 1), ("boulder", 0)]
    assert [len(game.entities_at((x, 0))) for x in range(5)] == [1, 2, 1, 1, 0]
    assert [game.is_open((x, 0)) for x in range(5)] == [True, False, False, True, False]


def test_a_blast_razes_walls_in_one_game_only():
    game = start("@BSb###")
    untouched = game.copy()
    game.apply("right")
    assert game.razed_walls == {(4, 0), (5, 0)}
    assert [e.cell for e in game.entities("wall")] == [(6, 0)]
    assert game.entities_at((4, 0)) == ()
    assert len(untouched.entities("wall")) == len(Game(game.map).entities("wall")) == 3


def test_the_position_key_leaves_out_time_and_which_boulder_is_which():
    game = start("@....\n.B...\n.....")
    first = game.position_key()
    game.play("down,right")
    assert game.position_key() != first
    game.play("up,right,right,down,left,up,left,left")
    assert {game.position_key()} == {first}


def test_the_position_key_can_leave_out_creatures():
    game = start("@...M")
    later = game.copy()
    later.apply("wait")
    assert later.position_key() != game.position_key()
    assert later.position_key(creatures=False) == game.position_key(creatures=False)


def test_the_view_is_a_snapshot_that_turns_into_json():
    game = start("@sM#", mode="peaceful")
    game.apply("right")
    view = game.view()
    game.apply("left")
    assert str(view) == ".@.#\ntick 1, playing, health 10\ninventory: sword (20)\ngoals: exit"
    assert json.loads(json.dumps(view.to_json())) == view.to_json()
    assert view.to_json()["entities"][1] == {
        "id": 2,
        "type": "mercenary",
        "cell": [1, 0],
        "interactable": True,
    }
    assert pickle.loads(pickle.dumps(view)) == view


def test_the_drawing_shows_states():
    game = start("@*D.M\nB....\nS+GL.")
    game.play("down,up,right,right")
    assert game.view().draw().splitlines()[2] == "B+gL."
    assert game.view().legend()["g"] == "switch_door_open"


def test_events_tell_the_story():
    game = start("@1D$PB.P#A", "1 = key key=1, health_potion\nD = door key=1")
    story = game.play("up,right,right,right+use:health_potion,right,right")
    assert [str(event) for event in story if not isinstance(event, events.Moved)] == [
        "The edge of the map blocks your way.",
        "You pick up the key.",
        "You pick up the health potion.",
        "You open the door with the key.",
        "You drink the health potion.",
        "You pick up the treasure.",
        "The portal takes you to 7,0.",
        "The wall blocks your way.",
    ]


def test_death_names_the_killer():
    game = start("@A")
    *_, fought, died = game.apply("wait")
    assert (fought.enemies, fought.damage) == (("assassin",), 10)
    assert died.to_json() == {
        "event": "died",
        "killer": "assassin",
        "cell": [0, 0],
        "text": "The assassin kills you.",
    }
    assert (game.cell, game.health, game.legal_actions()) == (None, 0, ())


def test_a_map_built_in_python_is_checked():
    player = Placement("player", (0, 0))
    assert Map(2, 1, [player, Placement("exit", [1, 0])], "exit") == parse_map(
        "goal: exit\nmap: @E"
    )
    for build in (
        lambda: Map(1, 1, []),
        lambda: Map(1, 1, [player, Placement("wall", (1, 0))]),
        lambda: Placement("wall", (0, 0), key=1),
        lambda: Placement("swamp_tile", (0, 0)),
        lambda: Placement("older_player", (0, 0)),
    ):
        with pytest.raises(IllegalArgumentError):
            build()


def test_a_type_tells_whether_it_is_an_item_or_a_creature():
    game = Game(parse_map("map: @$sbZxMBES#"), seed=0)
    assert [e.cell[0] for e in game.entities() if e.type.is_item] == [1, 2, 3]
    assert [e.cell[0] for e in game.entities() if e.type.is_creature] == [4, 5, 6]
