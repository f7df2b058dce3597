"""Attacks from a distance, added goals and added mechanisms, mostly as the example uses them."""

import runpy
from pathlib import Path

import pytest
from scenes import played, scene, waits

from dungeon import BadFileError, Game, events, format_game, format_map, parse_game, parse_map
from dungeon.extensions import ExtensionError, GoalDefinition, register, registered, unregister
from dungeon.pictures import labels
from dungeon.solver import solve

EXAMPLE = Path(__file__).parents[3] / "examples" / "dungeon_traps" / "dungeon_traps.py"


@pytest.fixture(autouse=True)
def traps():
    runpy.run_path(EXAMPLE)
    yield
    for name in registered():
        unregister(name)


def test_an_archer_shoots_down_its_row_every_other_tick():
    assert scene("@...}").play(waits(4)) == (events.Hurt("archer", (0, 0), 2),) * 2


@pytest.mark.parametrize(
    ("row", "actions", "health"),
    [
        ("@.B.}", "wait,wait", 10),
        ("@[..}", "right,wait", 9),
        ("@i..}", "right,use:invincibility_potion,wait,wait", 10),
        ("@v..}", "right,use:invisibility_potion,wait,wait", 10),
    ],
)
def test_cover_armour_and_potions_protect_from_a_shot(row, actions, health):
    assert played(actions, row).health == health


def test_nothing_strikes_in_peaceful_mode():
    assert Game(parse_map("map: @.}"), "peaceful").play(waits(4)) == ()


def test_a_fatal_shot_ends_the_tick_and_kills_once():
    game = played("wait", "}@1.}", "1 = exit, wood", goal="exit", player_health=2)
    assert list(map(type, game.apply("right"))) == [events.Moved, events.Hurt, events.Died]
    assert (game.status, game.inventory) == ("lost", ())


def test_the_ring_revives_after_a_shot():
    game = played("right,wait", "@o.}", player_health=2)
    assert (game.status, game.cell, game.inventory) == ("playing", (0, 0), ())


def test_an_added_goal_is_shown_judged_and_written():
    level = parse_map("goal: exit AND Clearing\nmap: %@TE")
    assert parse_map(format_map(level, "json")) == parse_map(format_map(level)) == level
    game = Game(level)
    game.play("right,right")
    assert (game.status, game.goals) == ("playing", ":exit AND :clearing")
    assert labels.goals(game) == "cut down every thicket, then reach the exit"
    game.play("left,left,left")
    assert game.goals == ":exit"
    assert game.play("right,right,right")[-1] == events.Won()


def test_a_map_or_save_with_an_added_goal_needs_its_extension():
    text = "goal: clearing AND exit\nmap: @E"
    saved = format_game(Game(parse_map(text)))
    unregister("dungeon-traps")
    with pytest.raises(BadFileError, match='needs the extension "dungeon-traps"'):
        parse_game(saved)
    with pytest.raises(BadFileError, match=r'unknown goal "clearing".* extension'):
        parse_map(text)


def test_the_solver_wins_an_added_goal():
    assert solve(Game(parse_map("goal: clearing\nmap: %@ww")), steps=5000).verdict == "solved"


@pytest.mark.parametrize("name", ["exit", "and", "boulder", "clearing"])
def test_a_goal_s_name_must_be_new(name):
    with pytest.raises(ExtensionError, match="has already added"):
        register("other", GoalDefinition(name, "win", bool))


def test_a_goal_s_bad_question_is_its_own_fault():
    register("other", GoalDefinition("tidy", "tidy up", lambda scene: scene.cells_of("thikcet")))
    with pytest.raises(ExtensionError, match=r'tidy: .* did you mean "thicket"'):
        Game(parse_map("goal: tidy\nmap: @"))
