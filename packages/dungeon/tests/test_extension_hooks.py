"""Attacks from a distance, added goals and added mechanisms, mostly as the example uses them."""

import runpy
from pathlib import Path

import attrs
import pytest
from scenes import played, scene, waits

from dungeon import (
    BadFileError,
    Game,
    IllegalArgumentError,
    events,
    format_game,
    format_map,
    parse_game,
    parse_map,
)
from dungeon.extensions import (
    ExtensionError,
    GoalDefinition,
    MechanismDefinition,
    register,
    registered,
    unregister,
)
from dungeon.levels import generate_level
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


def test_the_solver_proves_nothing_about_a_goal_that_it_cannot_read():
    register("clock", GoalDefinition("dawn", "see the dawn", lambda scene: scene.tick >= 30))
    level = parse_map("goal: dawn\nrules: spider_spawn_period = 0\nmap: @.")
    assert solve(Game(level), steps=3000).verdict != "impossible"


@pytest.mark.parametrize("name", ["exit", "and", "boulder", "clearing"])
def test_a_goal_s_name_must_be_new(name):
    with pytest.raises(ExtensionError, match="has already added"):
        register("other", GoalDefinition(name, "win", bool))


def test_a_goal_s_bad_question_is_its_own_fault():
    register("other", GoalDefinition("tidy", "tidy up", lambda scene: scene.cells_of("thikcet")))
    with pytest.raises(ExtensionError, match=r'tidy: .* did you mean "thicket"'):
        Game(parse_map("goal: tidy\nmap: @"))


@pytest.mark.parametrize(
    ("mechanisms", "difficulty"), [("Thickets", "easy"), ("thickets,keys", "hard")]
)
def test_an_added_mechanism_makes_levels_that_need_it(mechanisms, difficulty):
    level = generate_level(mechanisms, difficulty, seed=1)
    game = Game(parse_map(str(level)), seed=0)
    assert (level.mechanisms[-1], game.goals) == ("thickets", ":clearing AND :exit")
    assert "build an axe and cut through the thicket" in level.plan
    assert game.play(level.solution)[-1] == events.Won()
    bare = [each for each in level.map.entities if each.type not in ("wood", "spike_trap")]
    unwinnable = Game(attrs.evolve(level.map, entities=bare, goal="exit"), seed=0)
    assert solve(unwinnable, steps=5000).verdict == "impossible"


@pytest.mark.parametrize(
    ("build", "error", "message"),
    [
        (lambda way: way.put("wall", way.cell), IllegalArgumentError, "no easy level of odd"),
        (lambda way: way.put("wall", (0, 0)), ExtensionError, "odd: 0,0 is neither the doorway"),
        (lambda way: way.hide("wod"), ExtensionError, 'odd: .* did you mean "wood"'),
    ],
)
def test_a_mechanism_that_cannot_work_is_refused_and_does_not_hang(build, error, message):
    register("other", MechanismDefinition("odd", build))
    with pytest.raises(error, match=message):
        generate_level("odd", "easy", seed=1)


def test_a_mechanism_needs_a_new_name_and_a_known_goal():
    with pytest.raises(ExtensionError, match='the game has already added "keys"'):
        register("other", MechanismDefinition("keys", str))
    with pytest.raises(ExtensionError, match='unknown goal "claering"'):
        register("other", MechanismDefinition("odd", str, goal="claering"))
