"""Which engine plays a batch, and how the kernel is kept on disk."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from lockstep import Lockstep
from scenes import played
from zoo import ZOO

import dungeon
from dungeon import (
    Entity,
    EntityType,
    Game,
    IllegalArgumentError,
    Item,
    Map,
    Placement,
    Rules,
    builtin_map,
    extensions,
    load_game,
    parse_map,
    save_game,
)
from dungeon.extensions import GoalDefinition, Recipe
from dungeon.game import game_in, world_of
from dungeon.solver import solve
from gamerules.requirements import Has, Spend

pytest.importorskip("numba")

PLAIN, TURNER = (parse_map(f"goal: exit\nmap: {row}") for row in ("@.$ME", "@t$ME"))


def stacked(**counts):
    things = [(kind, n) for kind, count in counts.items() for n in range(count)]
    placements = [Placement(kind, (n % 100, 1)) for kind, n in things]
    return Map(100, 100, [Placement("player", (0, 0)), *placements])


def test_the_kernel_is_used_unasked():
    envs = gymnasium.make_vec("DungeonKey-v1", 2)
    assert (envs.engine, envs.engine_reason) == ("compiled", None)
    assert repr(envs) == "DungeonVectorEnv(DungeonKey-v1, num_envs=2, engine=compiled)"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"map": ["marsh", "clockwork"]}, "the map clockwork has time travel"),
        ({"reward": lambda *_: 0}, "the reward is a Python function"),
        ({"map": stacked(switch=1501)}, "more than 15 switches in one cell"),
        ({"map": stacked(switch=1001)}, "circuits that could pass their limit"),
        ({"map": stacked(bomb=201), "rules": Rules(bomb_radius=99)}, "blasts that could pass"),
    ],
)
def test_it_says_why_it_falls_back_and_refuses_to_when_told(options, reason):
    envs = gymnasium.make_vec("Dungeon-v1", 1, **options)
    assert envs.engine == "python"
    assert reason in envs.engine_reason
    with pytest.raises(IllegalArgumentError, match=reason):
        gymnasium.make_vec("Dungeon-v1", 1, engine="compiled", **options)


def test_an_unknown_engine_is_refused_in_plain_words():
    with pytest.raises(ValueError, match='unknown engine choice "fast"'):
        gymnasium.make_vec("Dungeon-v1", 1, engine="fast")


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_time_turner_on_a_later_map_hands_the_games_over_in_mid_play(mode):
    def level(seed):
        return TURNER if seed > 9 and seed % 7 == 0 else PLAIN

    pair = Lockstep(4, engine="auto", map=level, max_steps=6, autoreset_mode=mode)
    pair.reset(0)
    assert pair.ours.engine == "compiled"
    pair.play(150)
    assert pair.ours.engine == "python"
    assert any(type(event).__name__ == "Travelled" for event in pair.events)


@pytest.mark.parametrize("start", [{"map": TURNER}, {"game": played("right", "@t..E")}])
def test_so_does_one_in_the_options_of_a_reset(start):
    pair = Lockstep(3, engine="auto", map=PLAIN)
    pair.reset(0)
    pair.play(2)
    pair.reset(reset_mask=np.arange(3) == 1, **start)
    assert "time travel" in pair.ours.engine_reason
    pair.play(20)


@pytest.mark.parametrize("kind", ["zombie_toast_spawner", "switch", None])
def test_so_does_a_game_that_only_another_programs_save_could_give(kind):
    world = world_of(Game(PLAIN, seed=0)).draft()
    if kind:
        world.scenery = world.scenery.changed(
            add=[Entity(world.new_id(), EntityType(kind), (1, 0))]
        )
    else:
        world.creatures[0].carries = (EntityType.SWORD,)
    pair = Lockstep(2, engine="auto", map=PLAIN)
    pair.reset(game=game_in(world, None, 0), seed=0)
    assert "no play leads to" in pair.ours.engine_reason
    pair.play(9)


@pytest.mark.parametrize("oddity", ["two keys", "worn out", "young first"])
def test_so_does_a_state_that_the_kernel_would_play_otherwise(oddity):
    world = world_of(played("wait", "q.#MM", "q = player, sword", bow_wear=0)).draft()
    if oddity == "two keys":
        world.inventory += (Item(world.new_id(), EntityType.KEY), Item(99, EntityType.KEY))
    elif oddity == "worn out":
        world.inventory += (Item(world.new_id(), EntityType.BOW, durability=-1),)
    else:
        world.creatures.reverse()
    pair = Lockstep(1, engine="auto", map=world.setup.map)
    pair.reset(game=game_in(world, None, 0), seed=0)
    assert "no play leads to" in pair.ours.engine_reason


def test_a_saved_game_stays_on_the_kernel(tmp_path):
    game = Game(builtin_map("locksmith"), seed=1)
    game.play(solve(game, seconds=None, steps=10**5).actions[:-1])
    save_game(game, tmp_path / "game.json")
    pair = Lockstep(2, map="locksmith")
    pair.reset(0, game=load_game(tmp_path / "game.json"))
    pair.play(9)


@pytest.fixture
def added():
    rich = GoalDefinition("rich", "hold treasure", lambda scene: scene.count("treasure"))
    extensions.register("zoo", *ZOO, rich, Recipe("shield", Spend("key") & Has("one_ring")))
    yield
    extensions.unregister("zoo")


@pytest.mark.parametrize("observation", ["planes", "compact"])
def test_an_extension_that_no_game_needs_leaves_them_on_the_kernel(added, observation):
    level = parse_map("goal: enemies\nmap:\n@sX.\n$aMb")
    pair = Lockstep(4, map=level, max_steps=20, observation=observation)
    assert {"build:club", "build:bomb", "use:spring"} <= set(pair.ours.actions)
    pair.reset(0)
    pair.play(60)
    assert any(type(event).__name__ == "SpawnerDestroyed" for event in pair.events)


@pytest.mark.parametrize(
    "text",
    [
        "map: @=.E",
        "map: @.UE",
        "goal: rich\nmap: @.$",
        # These two could pay a recipe: with wood alone, and with a key and a creature's ring.
        "map: @wwE",
        "map: @k.M",
    ],
)
def test_one_that_a_game_may_need_sends_them_to_python(added, text):
    level = parse_map(text)
    assert "needs the extension zoo" in gymnasium.make_vec("Dungeon-v1", 1, map=level).engine_reason
    if level.goal is None:
        pair = Lockstep(2, engine="auto", map=PLAIN)
        assert pair.ours.engine == "compiled"
        pair.reset(0, map=level)
        assert pair.ours.engine == "python"
        pair.play(20)


def test_each_map_of_a_function_may_have_its_own_size_and_rules():
    def level(seed):
        row = "@" + "." * (seed % 50) + "M" * (seed % 9)
        return parse_map(f"map: {row}\nrules:\nmercenary_attack = {seed % 1000 / 100}")

    pair = Lockstep(3, map=level, view_radius=2, max_steps=12)
    pair.reset(0)
    assert pair.play(150) > 30


def python(script, **variables):
    command = [sys.executable, "-c", f"import gymnasium, sys\n{script}"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_without_numba_python_plays_and_names_the_extra():
    ran = python(
        "sys.modules['numba'] = None\n"
        "print(gymnasium.make_vec('dungeon.environment:Dungeon-v1', 2).engine_reason)\n"
        "gymnasium.make_vec('Dungeon-v1', 2, engine='compiled')"
    )
    assert "gamerules-dungeon[fast]" in ran.stdout
    assert "MissingExtraError" in ran.stderr


@pytest.mark.slow
def test_a_change_to_any_part_or_constant_gives_the_cache_a_new_name(tmp_path):
    def name():
        script = "from dungeon.environment.compiled.episodes import run; print(run.__qualname__)"
        return python(script, PYTHONPATH=str(tmp_path), PYTHONDONTWRITEBYTECODE="1").stdout

    copy, unwanted = tmp_path / "dungeon", shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(dungeon.__file__).parent, copy, ignore=unwanted)
    names = [name(), name()]
    for file, old, new in [
        ("kernel/battle.py", "2 + allies", "3 + allies"),
        ("limits.py", "MAX_CREATURES = 20_000", "MAX_CREATURES = 20_001"),
    ]:
        (copy / file).write_text((copy / file).read_text().replace(old, new))
        names.append(name())
    assert names[0] == names[1] != ""
    assert len(set(names)) == 3


@pytest.mark.slow
def test_it_compiles_with_nowhere_to_keep_the_result_and_stays_inside_its_arrays():
    tests = Path(__file__).with_name("test_kernel.py")
    arguments = [str(tests), "-qxk", "every_rule or grow or free_cells", "-Wdefault"]
    ran = python(
        "import numba.core.caching, pytest\n"
        # Root may write anywhere, so Numba is left with no place to try.
        "numba.core.caching.CacheImpl._locator_classes = []\n"
        f"sys.exit(pytest.main({arguments}))",
        NUMBA_BOUNDSCHECK="1",
    )
    assert ran.returncode == 0, ran.stdout
    assert "set NUMBA_CACHE_DIR" in ran.stdout
