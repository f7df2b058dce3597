"""Many games that are played together, and the way that the Python rules play them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dungeon.environment.episodes import Episode, Plan, Start
from dungeon.environment.spaces import Arrays
from dungeon.game import Game
from dungeon.limits import MAX_VECTOR_BYTES
from gamerules import LimitError, Rng

Flags: TypeAlias = NDArray[np.bool_]


class Outcomes(NamedTuple):
    """What each game's last step or reset came to."""

    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags
    won: Flags
    level_seeds: NDArray[np.int64]

    @classmethod
    def blank(cls, count: int) -> Self:
        terminated, truncated, won = np.zeros((3, count), bool)
        return cls(np.zeros(count), terminated, truncated, won, np.zeros(count, np.int64))


class Snapshot(NamedTuple):
    """All the state of an episode, by which it passes between engines and environments."""

    game: Game
    level_seed: int
    steps: int
    is_paid: bool
    seeds: int

    @classmethod
    def of(cls, episode: Episode) -> Self:
        state = episode.level_seed, episode.steps, episode.is_paid, episode.seeds.state
        return cls(episode.game, *state)

    def put_in(self, episode: Episode) -> None:
        episode.begin(self.game.copy(), self.level_seed)
        episode.steps, episode.is_paid, episode.seeds = self.steps, self.is_paid, Rng(self.seeds)


class Batch(Protocol):
    """Games that write into one set of arrays."""

    arrays: Arrays
    outcomes: Outcomes

    def reset(self, chosen: Flags, seeds: Sequence[int | None] | None, start: Start) -> None:
        """Start new episodes in the chosen games."""

    def step(self, actions: NDArray[Any], resetting: Flags) -> None:
        """Take an action in each game, but for those that are to be reset instead."""

    def grid_to_keep(self) -> NDArray[np.uint8]:
        """Return the grids in an array that is never written to again."""

    def snapshot(self, row: int) -> Snapshot: ...

    def restore(self, row: int, snapshot: Snapshot) -> None: ...


def check_grids(count: int, shape: tuple[int, ...]) -> None:
    if count * math.prod(shape) > MAX_VECTOR_BYTES:
        raise LimitError(f"the grids are past the limit of {MAX_VECTOR_BYTES:,} bytes")


class PythonBatch:
    """A `Batch` that plays one game after another by the Python rules."""

    def __init__(self, plan: Plan, outcomes: Outcomes) -> None:
        count = len(outcomes.rewards)
        for level in plan.source.known:
            check_grids(count, plan.lens.canvas_shape(level))
        self.arrays, self.outcomes = plan.lens.arrays(count), outcomes
        self._episodes = [Episode(plan, self.arrays.row(row), hasty=True) for row in range(count)]
        outcomes.level_seeds[:] = self._episodes[0].level_seed

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickling turns each view of the arrays into a copy.
        vars(self).update(state)
        for row, episode in enumerate(self._episodes):
            episode.show_in(self.arrays.row(row))

    def reset(self, chosen: Flags, seeds: Sequence[int | None] | None, start: Start) -> None:
        for row in np.flatnonzero(chosen).tolist():
            self._episodes[row].reset(None if seeds is None else seeds[row], start)
            self.outcomes.level_seeds[row] = self._episodes[row].level_seed

    def step(self, actions: NDArray[Any], resetting: Flags) -> None:
        turns = zip(self._episodes, actions.tolist(), resetting.tolist(), strict=True)
        played = [
            (0.0, False, False, False) if resets else episode.step(action)
            for episode, action, resets in turns
        ]
        for array, values in zip(self.outcomes, zip(*played, strict=True), strict=False):
            array[:] = values
        self.reset(resetting, None, None)

    def grid_to_keep(self) -> NDArray[np.uint8]:
        return self.arrays.grid.copy()

    def snapshot(self, row: int) -> Snapshot:
        return Snapshot.of(self._episodes[row])

    def restore(self, row: int, snapshot: Snapshot) -> None:
        snapshot.put_in(self._episodes[row])
        self.outcomes.level_seeds[row] = snapshot.level_seed
