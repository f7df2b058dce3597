"""The Python side of a batch that the kernel plays: loading levels, making room, and threads."""

import functools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dungeon.environment.batches import Flags, Outcomes, Snapshot
from dungeon.environment.compiled.dots import DOTS_A_THING, Dot
from dungeon.environment.compiled.episodes import DONE, RESET, SHOW, START, Job, Progress, run
from dungeon.environment.compiled.refusals import refusal_of
from dungeon.environment.compiled.shelf import Shelf
from dungeon.environment.compiled.sight import Eye, Row
from dungeon.environment.compiled.spaces import optics_of
from dungeon.environment.episodes import EPISODE_SEEDS, LONGEST_SEED, Plan, Start, seeds_after
from dungeon.game import Game, game_in, world_of
from dungeon.kernel.records import blank
from dungeon.kernel.tables import Tables, check_limits, grown, new_desk, repeated, roomy, stored
from dungeon.kernel.unpacking import unpack
from dungeon.kernel.world import Desk
from gamerules.rng import Rng, new_seed


class CompiledBatch:
    """A `Batch`. A game that is beyond the kernel is set aside, for `refusal` to report."""

    def __init__(self, plan: Plan, outcomes: Outcomes, workers: int) -> None:
        count = len(outcomes.rewards)
        self._plan, self._optics = plan, optics_of(plan)
        self.arrays, self.outcomes = plan.lens.arrays(count), outcomes
        self._is_grid_kept = False
        self._orders = np.full(count, SHOW, np.int64)
        self._episodes, self._dots = blank(Progress, count), blank(Dot, count, 0)
        self._episodes["rng"] = [seeds_after(new_seed()).state for _ in range(count)]
        first, _ = plan.new_game(0, plan.source.known[0])
        outcomes.level_seeds[:] = plan.source.level_seed(0)
        self._shelf = Shelf(plan.source.pool, first)
        self._games = repeated(self._shelf.levels.tables, count)
        # The game that each row was last given by Python, which knows its map, rules and seed.
        self._given = [first] * count
        self._refused: dict[int, str] = {}
        self._shares = [(count * n // workers, count * (n + 1) // workers) for n in range(workers)]
        self._benches: list[tuple[Desk, Eye]] = []
        self._desks_made = 0
        self._carry_out()

    @property
    def refusal(self) -> str | None:
        return next(iter(self._refused.values()), None)

    def reset(self, chosen: Flags, seeds: Sequence[int | None] | None, start: Start) -> None:
        self._orders[:] = np.where(chosen, RESET, SHOW if self._is_grid_kept else DONE)
        self._refused.clear()
        if seeds is not None or start is not None:
            for row in np.flatnonzero(chosen).tolist():
                self._prepare(row, None if seeds is None else seeds[row], start)
        self._carry_out()

    def step(self, actions: NDArray[Any], resetting: Flags) -> None:
        self._orders[:] = actions
        self._orders[resetting] = RESET
        for array in self.outcomes[:-1]:
            array.fill(0)
        self._carry_out()

    def grid_to_keep(self) -> NDArray[np.uint8]:
        # The next call paints a new one, which costs no more than painting this one again.
        self._is_grid_kept = True
        return self.arrays.grid

    def snapshot(self, row: int) -> Snapshot:
        episode, game = self._episodes[row], self._given[row]
        if episode.is_from_shelf:
            game, _ = self._plan.new_game(int(episode.seed), None)
        if row not in self._refused:
            game = game_in(unpack(self._games, row, world_of(game).setup), None, game.seed)
        level_seed = int(self.outcomes.level_seeds[row])
        return Snapshot(
            game, level_seed, int(episode.steps), bool(episode.is_paid), int(episode.rng)
        )

    def restore(self, row: int, snapshot: Snapshot) -> None:
        self._orders[:] = SHOW if self._is_grid_kept else DONE
        self._give(row, snapshot.game, snapshot.level_seed, is_played=True)
        episode = self._episodes[row]
        episode.steps, episode.is_paid, episode.rng = snapshot[2:]
        self._carry_out()

    def _prepare(self, row: int, seed: int | None, start: Start) -> None:
        """Do the part of a reset that has a seed or options."""
        episode = self._episodes[row]
        seeds = Rng(episode.rng) if seed is None else seeds_after(seed)
        seed = seeds.below(EPISODE_SEEDS) if seed is None else seed
        episode.rng = seeds.state
        if start is None and seed <= LONGEST_SEED:
            episode.seed, self._orders[row] = seed, START
        else:
            self._give(row, *self._plan.new_game(seed, start), is_played=isinstance(start, Game))

    def _give(self, row: int, game: Game, level_seed: int, *, is_played: bool) -> Tables | None:
        """Begin an episode in a row, and return the game as packed, unless it is refused."""
        episode = self._episodes[row]
        episode.steps, episode.is_paid, episode.is_from_shelf = 0, False, False
        self._given[row], self.outcomes.level_seeds[row] = game, level_seed
        if refusal := refusal_of(game, is_played=is_played):
            self._refused[row], self._orders[row] = refusal, DONE
            return None
        packed = self._shelf.pack(game, self._games)
        self._games, self._orders[row] = stored(self._games, row, packed), SHOW
        return packed

    def _carry_out(self) -> None:
        if self._is_grid_kept:
            self.arrays = self.arrays._replace(grid=np.empty_like(self.arrays.grid))
            self._is_grid_kept = False
        while self._run():
            if (stepping := self._orders >= 0).any():
                check_limits(self._games.states[stepping])
                self._games = roomy(self._games)
            for row in np.flatnonzero(self._orders == START).tolist():
                seed = int(self._episodes[row].seed)
                if not self._shelf.has_level_of(seed):
                    game, level_seed = self._plan.new_game(seed, None)
                    if packed := self._give(row, game, level_seed, is_played=False):
                        self._shelf.keep(level_seed, packed)

    def _run(self) -> int:
        """Let the kernel do what it can, and return how many games are left."""
        cells, grid = self._games.ground.shape[1], self.arrays.grid
        if not self._benches or len(self._benches[0][0].stamps) < cells:
            self._benches = [self._new_bench(cells) for _ in self._shares]
        self._dots = grown(self._dots, (len(grid), DOTS_A_THING * self._games.things.shape[1]))
        job = Job(
            self._orders,
            self._episodes,
            self._dots,
            self._games,
            self._shelf.levels,
            self._shelf.figures,
            self._optics,
            self.arrays._replace(grid=grid.reshape(len(grid), -1)),
            self.outcomes,
        )
        ours, *others = (
            (job, *bench, *share) for bench, share in zip(self._benches, self._shares, strict=True)
        )
        if not others:
            return run(*ours)
        futures = [_threads(os.getpid(), len(others)).submit(run, *each) for each in others]
        try:
            return run(*ours) + sum(future.result() for future in futures)
        finally:
            wait(futures)

    def _new_bench(self, cells: int) -> tuple[Desk, Eye]:
        self._desks_made += 1
        seen: Any = np.append(np.ones(self.arrays.grid[0, 0].shape, bool), False)
        return new_desk(cells, self._desks_made), Eye(seen, blank(Row, cells))


@functools.cache
def _threads(process: int, count: int) -> ThreadPoolExecutor:
    """Return a pool for this process, since a forked one inherits none of the threads."""
    return ThreadPoolExecutor(count)
