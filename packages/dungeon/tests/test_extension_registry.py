"""Registering and installing extensions, and doing without them."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from scenes import played, scene
from zoo import ZOO, look

from dungeon import (
    BadFileError,
    EntityType,
    Game,
    IllegalArgumentError,
    Mode,
    SaveFolder,
    Session,
    builtin_map,
    builtin_maps,
    events,
    format_game,
    format_map,
    parse_action,
    parse_game,
    parse_map,
)
from dungeon.extensions import (
    CreatureDefinition,
    ExtensionError,
    GearDefinition,
    ItemDefinition,
    Look,
    Recipe,
    Spawn,
    TileDefinition,
    register,
    registered,
    unregister,
)
from gamerules import GameRulesError, Rng, UnknownNameError
from gamerules.requirements import Has, Spend

LOOK = look(1)
EXAMPLE = Path(__file__).parents[3] / "examples" / "dungeon_traps"


@pytest.fixture(autouse=True)
def nothing_stays_registered():
    yield
    for name in registered():
        unregister(name)


def tile(name="mud", symbol="_", **fields):
    return TileDefinition(name, symbol, fields.pop("look", LOOK), **fields)


def creature(**fields):
    return CreatureDefinition("imp", "!", LOOK, **{"health": 1, "attack": 1, **fields})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tile("Mud Pit"), "expected a name like"),
        (lambda: tile("sword"), 'already read "sword" as a sword'),
        (lambda: tile("wall_spikes"), 'already read "wall_spikes" as a wall'),
        (lambda: tile("floor"), "reserved"),
        (lambda: tile("r_ug"), "zoo has already added"),
        (lambda: tile(symbol="#"), "in use"),
        (lambda: tile(symbol=";"), "in use"),
        (lambda: tile(symbol="ab"), "one visible character"),
        (lambda: tile(look=Look("blob", "#000000")), "expected one of tile"),
        (lambda: tile(look=Look("dot", "red")), "#rrggbb"),
        (lambda: tile(look=Look("dot", "#000000", "<path")), "not well-formed"),
        (lambda: "mud", "expected a tile"),
        (lambda: GearDefinition("pike", "!", LOOK, durability=1, defence=0), "at least"),
        (lambda: GearDefinition("pike", "!", LOOK, durability="sword_durabilty"), "did you mean"),
        (lambda: ItemDefinition("pie", "!", LOOK, recipe=Spend("wod")), 'did you mean "wood"'),
        (lambda: ItemDefinition("pie", "!", LOOK, recipe={"wood": 1}), "made of Has and Spend"),
        (lambda: Recipe("bow", Spend("wood") & ~Has("key")), "made of Has and Spend"),
        (lambda: Recipe("bow", Spend("wood") | Has("key")), "must spend something"),
        (lambda: Recipe("time_turner", Spend("wood")), "other than a key or a time turner"),
        (lambda: Recipe("wall", Spend("wood")), "expected an item"),
        (lambda: creature(move="fly"), "wander, pursue or circle"),
        (lambda: creature(loot={"wood": 2}), "at most 1"),
        (lambda: creature(loot={"gold": 1}), "unknown entity type"),
        (lambda: creature(spawn=Spawn(period=2, beside="spider")), "cannot spawn beside"),
    ],
)
def test_a_bad_definition_is_refused_and_nothing_is_added(make, message):
    register("zoo", *ZOO)
    with pytest.raises(GameRulesError, match=message):
        register("mine", tile("sand", ","), make())
    assert list(registered()) == ["zoo"]
    with pytest.raises(UnknownNameError):
        EntityType("sand")


@pytest.mark.parametrize(
    "definition",
    [
        tile("imp", "!", on_enter=lambda visitor: visitor.hurt(-1)),
        tile("imp", "!", on_enter=lambda visitor: visitor.give("key")),
        tile("imp", "!", on_enter=lambda visitor: visitor.move_to("home")),
        creature(move=lambda turn: None),
    ],
)
def test_a_behaviour_that_asks_for_nonsense_is_blamed_and_changes_nothing(definition):
    register("mine", definition)
    game = scene("@!")
    with pytest.raises(ExtensionError, match=r"^imp: "):
        game.apply("right")
    assert game == scene("@!")


def test_tiles_that_throw_a_visitor_back_and_forth_come_to_an_end():
    register("mine", tile(on_enter=lambda visitor: visitor.move_to((4 - visitor.cell[0], 0))))
    assert played("right", "@_._").cell == (1, 0)


def test_a_creature_may_cross_walls_but_not_leave_the_map():
    register("mine", creature(move=lambda turn: (turn.cell[0] + 1, 0)))
    assert played("wait,wait,wait", "@!#.").entities("imp")[0].cell == (3, 0)


def test_a_symbol_that_two_extensions_share_needs_a_legend():
    register("one", tile("mud"))
    register("two", tile("sand"))
    with pytest.raises(BadFileError, match="not in the legend"):
        parse_map("map: @_")
    level = parse_map("map: @_1\nlegend:\n_ = sand\n1 = mud")
    assert parse_map(format_map(level)) == level


def test_what_needs_a_missing_extension_is_refused_by_name():
    register("zoo", *ZOO)
    texts = [format_map(parse_map("map: @="), form) for form in ("text", "json")]
    saves = [format_game(scene("@=")), format_game(played("right,right,build:club", "@ww"))]
    plain = format_game(played("right,right", "@ww"))
    unregister("zoo")
    for text in texts:
        with pytest.raises(BadFileError, match=r'"lava".* extension'):
            parse_map(text)
    for save in saves:
        with pytest.raises(BadFileError, match='needs the extension "zoo"'):
            parse_game(save)
    assert format_game(parse_game(plain)) == plain


def test_an_extension_changes_no_map_that_does_not_use_it():
    def outcomes():
        for name in builtin_maps():
            game, rng = Game(builtin_map(name), "hard", seed=1), Rng(2)
            while game.tick < 110 and game.status == "playing":
                game.apply(rng.choice(game.legal_actions()[:5]))
            yield format_game(game), format_map(game.map)

    before = list(outcomes())
    register("zoo", *ZOO)
    assert list(outcomes()) == before


@pytest.mark.parametrize(
    "find",
    [
        Mode,
        EntityType,
        builtin_map,
        parse_action,
        lambda name: Session().new_game(name),
        lambda name: Session(maps={}).new_game(name),
        lambda name: SaveFolder("no-such-folder").load(name),
    ],
)
def test_an_unknown_name_is_both_errors(find):
    with pytest.raises(UnknownNameError) as caught:
        find("nonesuch")
    assert isinstance(caught.value, IllegalArgumentError)


def test_event_tags_are_as_released():
    tags = """blocked bribed built carried cleared control_ended controlled died door_opened
    exploded fought gear_broke hurt killed moved picked_up potion_ended pushed revived said spawned
    spawner_destroyed switched teleported travelled used won"""
    kinds = [getattr(events, name) for name in events.__all__ if name != "Event"]
    assert [kind._tag for kind in kinds] == tags.split()
    assert events.PickedUp(EntityType.WOOD).to_json()["event"] == "picked_up"


def python(folder, *arguments):
    """Run Python with the packages in a folder installed, and return all that it printed."""
    environment = os.environ | {"PYTHONPATH": str(folder)}
    run = subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=folder, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return run.stdout + run.stderr


def test_an_installed_extension_that_fails_is_left_out_with_a_warning(tmp_path):
    (record := tmp_path / "broken-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[gamerules.dungeon]\nbroken = no_such_module\n")
    printed = python(tmp_path, "-c", "import dungeon; print(dungeon.builtin_map('marsh'))")
    assert "the extension broken is left out: No module named" in printed
    assert "<Map 'marsh'" in printed


@pytest.mark.parametrize("name", ["spike_trap", "axe"])
def test_a_missing_type_points_to_an_extension_even_if_it_is_like_a_built_in_one(name):
    with pytest.raises(GameRulesError, match=f'"{name}".*f an extension adds it, install that'):
        parse_map(f"map: @q\nlegend:\n q = {name}")


USER = """
import dungeon_traps, gymnasium, dungeon.environment
from dungeon import Game, parse_map
from dungeon.strategies import GameMachine
from hypothesis import settings, stateful

game = Game(parse_map("map: @^."))
game.play("right,right,left,wait,right,left")
print("health", game.health)
game.play("right,left")
print(game.status, game.entities("spike_trap"))
print(gymnasium.make("Dungeon-v1").actions[-1])
stateful.run_state_machine_as_test(GameMachine, settings=settings(max_examples=5, deadline=None))
"""


@pytest.mark.slow
def test_the_example_works_once_it_is_installed(tmp_path):
    source, site = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site"
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--python", sys.executable]
    else:
        pytest.skip("neither pip nor uv is here to install the example")
    subprocess.run([*installer, "-q", "--no-deps", "--target", site, source], check=True)
    (site / "yard.txt").write_text("goal: enemies\nmap: @wwX")
    solved = python(site, "-c", "from dungeon.cli import main; main()", "solve", "yard.txt")
    assert "solved in 4 actions: right,right,build:axe,interact:3,0" in solved
    printed = python(site, "-c", USER)
    assert printed.startswith("health 1.0\nlost (Entity(id=1, type=EntityType('spike_trap')")
    assert "build:axe" in printed
