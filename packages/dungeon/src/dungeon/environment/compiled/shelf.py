"""The levels and sets of rules that the kernel has been given."""

import itertools

import numpy as np

from dungeon.environment.compiled.episodes import Levels
from dungeon.game import Game, world_of
from dungeon.kernel.figures import figures_of
from dungeon.kernel.kinds import NONE
from dungeon.kernel.packing import pack
from dungeon.kernel.tables import Tables, grown, stored
from dungeon.limits import MAX_SHELF_BYTES, MAX_SHELF_LEVELS


class Shelf:
    """Packs games, and keeps a pool's levels so that a reset to one needs no Python."""

    def __init__(self, pool: range | None, first: Game) -> None:
        self._pool = pool if pool is not None and len(pool) <= MAX_SHELF_LEVELS else None
        self._kept = self._packed = 0
        self.figures, self._figure_rows = figures_of(first.rules), {first.rules: 0}
        rows = np.full(len(self._pool or [NONE]), NONE, np.int32)
        self.levels = Levels(pack(world_of(first), 0, 0), rows, np.zeros(1, np.int64))

    def pack(self, game: Game, in_play: Tables) -> Tables:
        if game.rules not in self._figure_rows:
            # A function of the seed may give each map its own rules, so unused rows are reused.
            tables = in_play, self.levels.tables
            used = {row for each in tables for row in np.unique(each.states["figures"]).tolist()}
            free = next(row for row in itertools.count() if row not in used)
            self.figures = stored(self.figures, free, figures_of(game.rules))
            kept = {rules: row for rules, row in self._figure_rows.items() if row != free}
            self._figure_rows = kept | {game.rules: free}
        self._packed += 1
        # The desks give out the positive tokens.
        return pack(world_of(game), self._figure_rows[game.rules], -self._packed)

    def keep(self, level_seed: int, level: Tables) -> None:
        """Keep a level of the pool at tick 0, while there is room."""
        tables, rows, level_seeds = self.levels
        if self._pool is None or sum(array.nbytes for array in tables) > MAX_SHELF_BYTES:
            return
        row, self._kept = self._kept, self._kept + 1
        level_seeds = grown(level_seeds, (self._kept,))
        level_seeds[row] = level_seed
        self.levels = Levels(stored(tables, row, level), rows, level_seeds)
        rows[self._pool.index(level_seed)] = row

    def has_level_of(self, seed: int) -> bool:
        return bool(self.levels.rows[seed % len(self.levels.rows)] != NONE)
