"""Steps a second of 64 dungeon games beside XLand-MiniGrid. Needs `pip install xminigrid`.

Both take random actions, and resets and the drawing of actions are included. Ours draws among the
actions that its mask allows, since any other would cost no tick. Its rates are over whole episodes
of 1,000 steps, because creatures gather as an episode goes on.
"""

import functools
import multiprocessing
import os
import signal
import statistics
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
from harness import Row, print_table, rate, reference

from dungeon import builtin_maps

GAMES, STEPS = 64, 1001
# A sample counts for the first of these files that is on the stack.
PARTS = {
    "creatures": "creatures' moves",
    "movement": "the player's move",
    "tick": "the rest of the tick",
    "observations": "writing observations",
    "actions": "masks",
    "shards": "the loop over games",
    "vector": "checks and copies",
}


def player(envs):
    rng, info = np.random.default_rng(1), envs.reset(seed=1)[1]

    def work():
        nonlocal info
        for _ in range(STEPS):
            mask = info["action_mask"]
            info = envs.step((rng.random(mask.shape) * mask).argmax(axis=1))[-1]
        return STEPS * envs.num_envs

    return work


def vector(name="Dungeon-v1", games=GAMES, **options):
    return gymnasium.make_vec(f"dungeon.environment:{name}", games, **options)


@functools.cache
def xland():
    """Return its work when called for each step, and when a whole rollout is compiled."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    import jax
    import xminigrid
    from xminigrid.wrappers import GymAutoResetWrapper

    env, params = xminigrid.make("MiniGrid-DoorKey-8x8")
    env, rng = GymAutoResetWrapper(env), np.random.default_rng(1)
    first = jax.vmap(lambda key: env.reset(params, key))(jax.random.split(jax.random.key(1), GAMES))
    step = jax.jit(jax.vmap(lambda timestep, action: env.step(params, timestep, action)))

    def draw():
        return rng.integers(env.num_actions(params), size=(STEPS, GAMES), dtype=np.int32)

    def called():
        timestep = first
        for actions in draw():
            timestep = step(timestep, actions)
            np.asarray(timestep.observation)
        return STEPS * GAMES

    def observed(timestep, actions):
        timestep = step(timestep, actions)
        return timestep, timestep.observation

    rollout = jax.jit(lambda actions: jax.lax.scan(observed, first, actions))

    def compiled():
        jax.block_until_ready(rollout(draw()))
        return STEPS * GAMES

    called(), compiled()
    return called, compiled


def xland_rates():
    return [rate(work, 0.5, 1) for work in xland()]


def shares(work):
    """Return where the time goes, by sampling the stack, which slows no part more than another."""
    samples = Counter()

    def sample(_, frame):
        files = {Path(each.f_code.co_filename).stem for each, _ in traceback.walk_stack(frame)}
        samples[next((PARTS[name] for name in PARTS if name in files), "drawing actions")] += 1

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.005, 0.005)
    rate(work, 2)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return ", ".join(f"{part} {n / samples.total():.0%}" for part, n in samples.most_common())


def wall_rate(games, workers):
    with closing(vector(games=games, workers=workers)) as envs:
        work, start = player(envs), time.perf_counter()
        return work() / (time.perf_counter() - start)


def rows():
    # JAX's threads stay in a process of their own, which our workers are not forked from.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        work = player(vector())
        # They take turns, so that a busy moment slows both.
        rounds = [(rate(work, 0.5, 1), *pool.submit(xland_rates).result()) for _ in range(7)]
    ours, called, compiled = map(statistics.median, zip(*rounds, strict=True))
    peer = f"XLand-MiniGrid DoorKey-8x8: {called:,.0f}, or {compiled:,.0f} in a compiled rollout"
    yield Row("Vector steps a CPU second, first-steps", f"{ours:,.0f}", peer)
    advanced = reference() / "dungeon" / "maps" / "original" / "#advanced.json"
    window = {"view_radius": 3}
    for label, options in {
        "first-steps in Gymnasium's `SyncVectorEnv`": {"vectorization_mode": "sync"},
        "locksmith, which has doors and portals": {"map": "locksmith"},
        "bakery, which fills with zombies": {"map": "bakery"},
        "all built-in maps": {"map": list(builtin_maps())},
        "#advanced.json": {"map": advanced},
        "#advanced.json, 7 by 7 window": {"map": advanced, **window},
        "#advanced.json, 7 by 7 window, occlusion": {"map": advanced, "occlusion": True, **window},
        "a new 15 by 15 maze each episode": {"name": "DungeonMaze-v1"},
        "20 generated levels, 7 by 7 window": {
            "name": "DungeonLevels-v1",
            "num_levels": 20,
            **window,
        },
    }.items():
        yield Row(f"The same, {label}", f"{rate(player(vector(**options))):,.0f}")
    workers = min(8, os.cpu_count() or 1)
    for games in (GAMES, 1024):
        yield Row(
            f"Steps a second by the clock, {games:,} games in {workers} workers",
            f"{wall_rate(games, workers):,.0f}",
            f"One process: {wall_rate(games, 1):,.0f}",
        )
    yield Row("Where the time goes on first-steps", shares(player(vector())))


if __name__ == "__main__":
    print_table("Dungeon: the vector environment", rows())
