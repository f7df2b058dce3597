"""Train PPO on the dungeon's tasks, print their test win rates, and draw the curves.

    pip install stable-baselines3 matplotlib minigrid
    python examples/learning/train.py Key --seeds 1

Each run leaves its model and its figures in the folder, and is not repeated while they are there.
"""

import argparse
import json
import time
from pathlib import Path

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from matplotlib.figure import Figure
from ppo import GAMES, ROLLOUT, Games, new_model

import dungeon.environment  # noqa: F401

CONTROL = "DoorKey-5x5"
NAMES = ["Exit", "Key", "Boulder", "Circuit", "Craft", "Fight", "Mix", "Levels", CONTROL]
# The network reads codes, so generated levels are shown and played as the tasks are.
OPTIONS = {"Levels": {"observation": "compact", "actions": "up,down,left,right", "max_steps": 200}}
# The settings in ppo.py were chosen with the tasks' first 200 test levels in view, so tests begin
# past those.
FIRST_TEST, TEST_GAMES, EXPERT_GAMES = 800, 200, 50
# A run stops early once it wins this share of its training episodes.
GOOD_ENOUGH = 0.98
STRIDE = 4 * GAMES * ROLLOUT


def as_dungeon(env):
    """Return a MiniGrid environment with its view as `grid`, and its heading as `stats`."""
    space = gymnasium.spaces.Dict(
        grid=gymnasium.spaces.Box(0, 10, (3, 7, 7), np.uint8),
        stats=gymnasium.spaces.Box(0, 3, (1,)),
    )
    return gymnasium.wrappers.TransformObservation(
        env, lambda seen: {"grid": seen["image"].T, "stats": np.float32([seen["direction"]])}, space
    )


def make(task, count, **options):
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    if task == CONTROL:
        return gymnasium.make_vec(f"minigrid:MiniGrid-{task}-v0", count, "sync", mode, [as_dungeon])
    return gymnasium.make_vec(
        f"Dungeon{task}-v1", count, **mode, **options, **OPTIONS.get(task, {})
    )


def win_rate(task, policy):
    """Return the share of test levels that a policy wins, in one try at each."""
    envs = make(task, TEST_GAMES, split="test")
    observations, _ = envs.reset(seed=FIRST_TEST)
    envs.action_space.seed(0)
    won, playing = np.zeros(TEST_GAMES, bool), np.ones(TEST_GAMES, bool)
    while playing.any():
        observations, rewards, ended, cut_short, _ = envs.step(policy(envs, observations))
        won |= playing & (rewards > 0)
        playing &= ~(ended | cut_short)
    return won.mean()


def expert_rate(task):
    env, wins = gymnasium.make(f"Dungeon{task}-v1", split="test", **OPTIONS.get(task, {})), 0
    for seed in range(FIRST_TEST, FIRST_TEST + EXPERT_GAMES):
        env.reset(seed=seed)
        is_cut_short = False
        while not is_cut_short and (action := env.expert_action()) is not None:
            is_cut_short = env.step(action)[3]
        wins += env.game.status == "won"
    return wins / EXPERT_GAMES


def baselines(task):
    return {
        "random": win_rate(task, lambda envs, _: envs.action_space.sample()),
        "expert": None if task == CONTROL else expert_rate(task),
    }


def train(task, seed, steps, engine, model_file):
    start = time.process_time()
    games = Games(make(task, GAMES, engine=engine))
    model, curve = new_model(games, seed), []
    while model.num_timesteps < steps and not (curve and curve[-1][1] >= GOOD_ENOUGH):
        model.learn(STRIDE, reset_num_timesteps=False)
        if (rate := games.win_rate()) is not None:
            curve.append((model.num_timesteps, rate))
    seconds = time.process_time() - start
    model.save(model_file)
    return {
        "test": win_rate(task, lambda _, observations: model.predict(observations)[0]),
        "steps": model.num_timesteps,
        "seconds": seconds,
        "share": games.seconds / seconds,
        "curve": curve,
    }


def kept(file, work, *arguments):
    """Return the figures in a file, after doing the work if it is not there."""
    if not file.exists():
        file.write_text(json.dumps(work(*arguments)))
    return json.loads(file.read_text())


def row(task, runs, random, expert):
    steps, seconds, share = (
        np.mean([run[k] for run in runs]) for k in ("steps", "seconds", "share")
    )
    wins = ", ".join(f"{run['test']:.0%}" for run in runs)
    best = "" if expert is None else f"{expert:.0%}"
    cost = f"{steps / 1000:.0f} | {seconds:.0f} | {share:.0%}"
    return f"| {task} | {random:.0%} | {wins} | {best} | {cost} |"


def draw(results, file):
    columns = min(3, len(results))
    rows = -(-len(results) // columns)
    figure = Figure(figsize=(max(4.5, 2.6 * columns), 0.6 + 2.2 * rows), layout="constrained")
    for place, (task, (runs, base)) in enumerate(results.items(), start=1):
        axes = figure.add_subplot(rows, columns, place, title=task)
        for run in runs:
            steps, rates = np.reshape(run["curve"], (-1, 2)).T
            [line] = axes.plot(steps / 1000, 100 * rates, linewidth=1.2)
            axes.plot(run["steps"] / 1000, 100 * run["test"], "o", color=line.get_color())
        axes.axhline(100 * base["random"], color="grey", linestyle=":")
        axes.set(xlim=(0, None), ylim=(-3, 103))
    figure.suptitle("Lines: training. Dots: test. Dotted: random play.", fontsize="medium")
    figure.supxlabel("Thousands of steps", fontsize="medium")
    figure.supylabel("Episodes won, %", fontsize="medium")
    figure.savefig(file, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tasks", nargs="*", help=f"of {', '.join(NAMES)}; by default all")
    parser.add_argument("--seeds", type=int, default=3, help="runs for each task")
    parser.add_argument("--steps", type=int, default=500_000, help="the most that a run takes")
    parser.add_argument("--engine", choices=["auto", "python", "compiled"], default="auto")
    parser.add_argument("--folder", type=Path, default=Path("runs"))
    options = parser.parse_args()
    if unknown := set(options.tasks) - set(NAMES):
        parser.error(f"the tasks are {', '.join(NAMES)}, not {', '.join(unknown)}")
    if min(options.seeds, options.steps) < 1:
        parser.error("--seeds and --steps must be at least 1")
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    options.folder.mkdir(parents=True, exist_ok=True)

    results = {}
    print("| Task | Random | PPO | Expert | Thousand steps | CPU seconds | In the environment |")
    print("|---" * 7 + "|", flush=True)
    for task in options.tasks or NAMES:
        runs = []
        for seed in range(options.seeds):
            stem = options.folder / f"{task}-{options.engine}-{options.steps}-{seed}"
            settings = task, seed, options.steps, options.engine, stem.with_suffix(".zip")
            runs.append(kept(stem.with_suffix(".json"), train, *settings))
        base = kept(options.folder / f"{task}.json", baselines, task)
        print(row(task, runs, **base), flush=True)
        results[task] = runs, base
        draw(results, options.folder / "curves.png")


if __name__ == "__main__":
    main()
