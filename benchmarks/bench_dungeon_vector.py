"""Steps a CPU second of 1,024 dungeon games, beside the last release and XLand-MiniGrid.

Needs `pip install xminigrid`. All play random actions on one core with a 7 by 7 view. Resets are
included, and drawing the actions and compiling are not. Ours are drawn among those that the mask
allows, since any other would cost no tick. A rate is over 1,001 steps, the whole of the longest
episode, because creatures gather as an episode goes on.
"""

import functools
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import numpy as np
from harness import Row, on_release, print_table, rate

from dungeon import builtin_map, builtin_maps

GAMES, STEPS, ROUNDS = 1024, 1001, 3
THREE = ["first-steps", "marsh", "locksmith"]
FRESH = f"""
import gymnasium, os, resource
envs = gymnasium.make_vec("dungeon.environment:Dungeon-v1", {GAMES}, map={THREE}, view_radius=3)
envs.reset(seed=1)
envs.step(envs.action_space.sample())
print(sum(os.times()[:2]))
for _ in range({STEPS}):
    envs.step(envs.action_space.sample())
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def rates(options, rounds=ROUNDS, name="Dungeon-v1", games=GAMES, clock=time.process_time):
    envs = gymnasium.make_vec(f"dungeon.environment:{name}", games, view_radius=3, **options)
    rng, info = np.random.default_rng(1), envs.reset(seed=1)[1]
    for _ in range(rounds):
        spent = 0
        for _ in range(STEPS):
            mask = info["action_mask"]
            actions = (rng.random(mask.shape, np.float32) * mask).argmax(axis=1)
            spent -= clock()
            info = envs.step(actions)[-1]
            spent += clock()
        yield STEPS * games / spent


def speed(*arguments, **options):
    return statistics.median(rates(*arguments, **options))


@functools.cache
def xland():
    """Return its work as a whole compiled rollout, which keeps each observation as ours does."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    import jax
    import xminigrid

    env, params = xminigrid.make("MiniGrid-DoorKey-8x8")
    rng, keys = np.random.default_rng(1), jax.random.split(jax.random.key(1), GAMES)
    latest = starts = jax.jit(jax.vmap(lambda key: env.reset(params, key)))(keys)
    # As long as a learner's rollout, so that its observations are no burden on memory.
    actions = jax.numpy.asarray(rng.integers(env.num_actions(params), size=(128, GAMES)))

    # Under `vmap`, its own GymAutoResetWrapper makes a level for every game in every step, which
    # more than halves its rate. So a reset copies a level that was made before, as ours does.
    @jax.vmap
    def step(timestep, start, action):
        timestep = env.step(params, timestep, action)
        state, seen = jax.lax.cond(
            timestep.last(),
            lambda: (start.state, start.observation),
            lambda: (timestep.state, timestep.observation),
        )
        return timestep.replace(state=state, observation=seen), seen

    @jax.jit
    def rollout(timestep, actions):
        return jax.lax.scan(lambda now, each: step(now, starts, each), timestep, actions)

    def work():
        nonlocal latest
        latest, _ = jax.block_until_ready(rollout(latest, actions))
        return actions.size

    work()
    return work


def xland_rate():
    return rate(xland(), repeats=1)


def fresh_process(**variables):
    """Return the CPU seconds to the end of the first step, and the most megabytes ever held."""
    printed = subprocess.check_output([sys.executable, "-c", FRESH], env=os.environ | variables)
    return map(float, printed.split())


def beside(work, ours, name, theirs):
    return Row(work, f"{ours:,.0f}", f"{name}: {theirs:,.0f} ({ours / theirs:.1f} times)")


def rows():
    # These go first, since a child's peak memory is at least that of its parent.
    with tempfile.TemporaryDirectory() as empty:
        for work in ("The first start, which compiles", "A later start"):
            seconds, megabytes = fresh_process(NUMBA_CACHE_DIR=empty)
            yield Row(work, f"{seconds:.1f} s, {megabytes:.0f} MB")
    timeless = [
        name
        for name in builtin_maps()
        if not any(each.type.startswith("time_") for each in builtin_map(name).entities)
    ]
    for work, maps in {
        ", ".join(THREE): THREE,
        "Built-in maps with no time travel": timeless,
    }.items():
        released = on_release(speed, {"map": maps}, 1)
        yield beside(work, speed({"map": maps}), "The last release", released)
    # JAX's threads stay in a process of their own. The two take turns, so a busy moment slows both.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        key = rates({}, ROUNDS + 1, "DungeonKey-v1")
        # The first round makes the levels.
        next(key)
        turns = [(ours, pool.submit(xland_rate).result()) for ours in key]
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    yield beside("DungeonKey-v1", ours, "XLand-MiniGrid DoorKey-8x8", theirs)
    three = {"map": THREE}
    yield Row("The three maps, with occlusion", f"{speed(three | {'occlusion': True}, 1):,.0f}")
    small, python = (speed(three | {"engine": e}, games=64) for e in ("compiled", "python"))
    yield beside("The three maps, 64 games", small, "The Python rules", python)
    workers = min(8, os.cpu_count() or 1)
    for games in (GAMES, 8 * GAMES):
        many, one = (
            speed(three | {"workers": n}, 1, games=games, clock=time.perf_counter)
            for n in (workers, 1)
        )
        yield beside(f"{games:,} games in {workers} threads, by the clock", many, "One thread", one)


if __name__ == "__main__":
    print_table("Dungeon: the vector environment", rows())
