"""One game after another in each row. `run` is the only compiled function that Python calls."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from dungeon.environment.batches import Outcomes
from dungeon.environment.compiled.actions import act, count_targets, write_mask
from dungeon.environment.compiled.observations import write_grid, write_inventory, write_numbers
from dungeon.environment.compiled.sight import Eye
from dungeon.environment.compiled.spaces import Optics
from dungeon.environment.episodes import EPISODE_SEEDS, REWARDS
from dungeon.environment.spaces import Arrays
from dungeon.kernel.building import buildable
from dungeon.kernel.figures import Figures
from dungeon.kernel.jit import by_reference, compiled, entry, inlined
from dungeon.kernel.kinds import NONE, PLAYING, STATUSES, WON
from dungeon.kernel.prices import payable
from dungeon.kernel.records import Table
from dungeon.kernel.rng import below
from dungeon.kernel.tables import Tables, copy_game, has_room, world_in
from dungeon.kernel.tick import start
from dungeon.kernel.world import NO_LIMIT, Desk, World

# A game's order is an action's number or one of these. `RESET` draws a seed, and `START` has one.
RESET, START, SHOW, DONE = range(-4, 0)

_REWARDS = tuple(REWARDS[status] for status in STATUSES)


class Progress:
    """What an episode has besides its game. `rng` is the stream of later episodes' seeds."""

    rng: Annotated[Any, np.uint64]
    seed: int
    steps: int
    # What the mask was last written for.
    targets: int
    buildable: int
    is_paid: bool
    is_from_shelf: bool


class Levels(NamedTuple):
    """The levels of a pool that have been met. `rows` has the row of each, or `NONE`."""

    tables: Tables
    rows: Table[int]
    level_seeds: Table[int]


class Job(NamedTuple):
    """All that the threads share. The grid in `arrays` has one flat row for each game."""

    orders: Table[int]
    episodes: Table[Progress]
    dots: Any
    games: Tables
    levels: Levels
    figures: Figures
    optics: Optics
    arrays: Arrays
    outcomes: Outcomes


@compiled
def _begin(job: Job, row: int) -> bool:
    """Copy in the level of the episode's seed, and return whether it is there to be copied."""
    episode, levels = job.episodes[row], job.levels
    if job.orders[row] == RESET:
        episode.seed, job.orders[row] = below(episode, EPISODE_SEEDS), START
    level = levels.rows[episode.seed % len(levels.rows)]
    if level == NONE:
        return False
    copy_game(levels.tables, level, job.games, row)
    episode.steps, episode.is_paid, episode.is_from_shelf = 0, False, True
    job.outcomes.level_seeds[row] = levels.level_seeds[level]
    return True


@inlined
def _step(world: World, job: Job, row: int) -> None:
    episode, outcomes, number = job.episodes[row], job.outcomes, job.orders[row]
    reward = 0.0
    if not episode.is_paid:
        if world.state.status == PLAYING and job.arrays.mask[row, number]:
            act(world, job.optics.meanings[number])
        episode.steps += 1
        reward = _REWARDS[world.state.status]
    episode.is_paid = is_over = world.state.status != PLAYING
    outcomes.rewards[row], outcomes.terminated[row] = reward, is_over
    outcomes.truncated[row] = not is_over and episode.steps >= job.optics.frames[0].max_steps
    outcomes.won[row] = world.state.status == WON


@inlined
def _show(world: World, job: Job, optics: Optics, eye: Eye, row: int) -> None:
    state, arrays = world.state, job.arrays
    write_grid(world, optics, eye, job.dots[row], arrays.grid[row])
    write_numbers(world, optics, arrays.stats[row])
    episode, builds = job.episodes[row], buildable(world)
    targets = count_targets(world, optics.frames[0].targets) if payable(world) else 0
    has_changed = targets != episode.targets or builds != episode.buildable
    if has_changed or not state.is_counted or state.status != PLAYING:
        episode.targets, episode.buildable = targets, builds
        write_mask(world, optics, targets, arrays.mask[row])
    if not state.is_counted:
        state.is_counted = True
        write_inventory(world, optics, arrays.stats[row])
        for facts in range(arrays.goal.shape[1]):
            arrays.goal[row, facts] = state.verdicts >> facts & 1


@entry
def run(shared: Job, own_desk: Desk, own_eye: Eye, first: int, stop: int) -> int:
    """Carry out the orders of some rows, and return how many of those need Python's help.

    A game needs it when its level is not on the shelf, its rows may be too short for the step, or
    it has passed a limit. Its order then stays.
    """
    job, optics = by_reference(shared), by_reference(shared.optics)
    games, figures = by_reference(shared.games), by_reference(shared.figures)
    desk, eye, left = by_reference(own_desk), by_reference(own_eye), 0
    for row in range(first, stop):
        order = job.orders[row]
        if order == DONE:
            continue
        if order <= START and not _begin(job, row):
            left += 1
            continue
        world = world_in(games, row, figures, desk)
        if order <= START:
            start(world, job.episodes[row].seed)
        elif order != SHOW:
            has_stepped = has_room(world)
            if has_stepped:
                _step(world, job, row)
            if not has_stepped or world.state.limit_passed != NO_LIMIT:
                left += 1
                continue
        _show(world, job, optics, eye, row)
        job.orders[row] = DONE
    return left
