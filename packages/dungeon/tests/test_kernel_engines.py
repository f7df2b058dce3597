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

import dungeon
from dungeon import Entity, EntityType, Game, IllegalArgumentError, Map, Placement, Rules, parse_map
from dungeon.game import game_in, world_of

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
