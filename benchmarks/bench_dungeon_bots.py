"""Steps a second of the dungeon environment beside MiniGrid. Needs `pip install minigrid`.

Both are made by `gymnasium.make` and take random actions, with resets included. Ours draws among
the actions that its mask allows, since any other would cost no tick.
"""

import random
import statistics

import gymnasium
from harness import Row, print_table, rate, reference

from dungeon import builtin_map
from dungeon.playtest import playtest

STEPS = 2000


def stepper(name, **options):
    env, rng = gymnasium.make(name, **options), random.Random(1)
    everything = range(env.action_space.n)
    info = env.reset(seed=1)[1]

    def work():
        nonlocal info
        for _ in range(STEPS):
            mask = info.get("action_mask")
            action = rng.choice(everything if mask is None else mask.nonzero()[0])
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                info = env.reset()[1]
        return STEPS

    return work


def rows():
    minigrid = stepper("minigrid:MiniGrid-DoorKey-8x8-v0")
    advanced = reference() / "dungeon" / "maps" / "original" / "#advanced.json"
    for label, name, options in (
        ("first-steps", "Dungeon-v1", {}),
        ("#advanced.json", "Dungeon-v1", {"map": advanced}),
        ("#advanced.json, 7 by 7 window", "Dungeon-v1", {"map": advanced, "view_radius": 3}),
        ("a new 15 by 15 maze each episode", "DungeonMaze-v1", {}),
        ("a new 50 by 50 maze each episode", "DungeonMaze-v1", {"maze_size": (50, 50)}),
    ):
        dungeon = stepper(f"dungeon.environment:{name}", **options)
        # They take turns, so that a busy moment slows both.
        pairs = [(rate(dungeon, 0.4, 1), rate(minigrid, 0.4, 1)) for _ in range(5)]
        ours, peer = map(statistics.median, zip(*pairs, strict=True))
        yield Row(
            f"Environment steps a second, {label}",
            f"{ours:,.0f} ({ours / peer:.1f} times)",
            f"MiniGrid DoorKey-8x8: {peer:,.0f}",
        )
    games = rate(lambda: playtest(builtin_map("first-steps"), games=50, seed=1).games)
    yield Row("Playtest games a second, first-steps, greedy policy", f"{games:,.0f}")


if __name__ == "__main__":
    print_table("Dungeon: environment and playtests", rows())
