"""Sharing a vector environment's games among processes, which write into the same memory."""

import contextlib
import ctypes
import math
import multiprocessing
import os
import signal
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection
from typing import Any, cast

import numpy as np
from gymnasium.vector.utils import CloudpickleWrapper
from numpy.typing import NDArray

from dungeon.environment.episodes import Episode, Outcome, Plan, Start
from dungeon.environment.spaces import Allocate
from dungeon.game import Game
from gamerules import GameRulesError


class Board:
    """All the arrays of a step. `flags` has a row each for terminated, truncated and won."""

    def __init__(self, plan: Plan, count: int, allocate: Allocate) -> None:
        self.arrays = plan.lens.arrays(count, allocate=allocate)
        self.actions = allocate((count,), np.int64)
        self.levels = allocate((count,), np.int64)
        self.rewards = allocate((count,), np.float64)
        self.flags = allocate((3, count), np.bool_)


class _Shard:
    """Some of the games. Each public method returns a list with an entry for each, or none."""

    def __init__(self, plan: Plan, board: Board, rows: range) -> None:
        self._board, self._rows = board, rows
        self._episodes = [Episode(plan, board.arrays.row(row), hasty=True) for row in rows]

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickling turns each view of the board into a copy.
        vars(self).update(state)
        for episode, row in zip(self._episodes, self._rows, strict=True):
            episode.show_in(self._board.arrays.row(row))

    def reset(self, seeds: list[int | None], chosen: NDArray[np.bool_], start: Start) -> list[None]:
        for index, row in enumerate(self._rows):
            if chosen[row]:
                self._episodes[index].reset(seeds[row], start)
                self._board.levels[row] = self._episodes[index].level_seed
                self._board.flags[:, row] = False
        return []

    def step(self) -> list[None]:
        board, rows = self._board, slice(self._rows.start, self._rows.stop)
        ended = (board.flags[0, rows] | board.flags[1, rows]).tolist()
        actions = board.actions[rows].tolist()
        outcomes = [
            _restart(episode) if is_over else episode.step(action)
            for episode, action, is_over in zip(self._episodes, actions, ended, strict=True)
        ]
        board.rewards[rows], *flags = zip(*outcomes, strict=True)
        board.flags[:, rows] = flags
        board.levels[rows] = [episode.level_seed for episode in self._episodes]
        return []

    def games(self) -> list[Game]:
        return [episode.game for episode in self._episodes]

    def render(self) -> list[Any]:
        return [episode.render() for episode in self._episodes]


def _restart(episode: Episode) -> Outcome:
    episode.reset(None, None)
    return 0.0, False, False, False


class Shards:
    """All the games, behind one call that reaches each shard wherever it runs."""

    def __init__(self, plan: Plan, count: int, workers: int) -> None:
        self._pipes: list[Connection] = []
        self._local: _Shard | None = None
        if workers == 1:
            self.board = Board(plan, count, np.zeros)
            self._local = _Shard(plan, self.board, range(count))
            return
        memory: list[Any] = []

        def allocate(shape: tuple[int, ...], kind: type) -> NDArray[Any]:
            size = math.prod(shape) * np.dtype(kind).itemsize
            memory.append(multiprocessing.RawArray(ctypes.c_uint8, size))
            return np.frombuffer(memory[-1], kind).reshape(shape)

        self.board = Board(plan, count, allocate)
        processes: list[multiprocessing.Process] = []
        self._stop = weakref.finalize(self, _stop, processes)
        # The plan may hold a user's lambda, which only cloudpickle can send.
        plans = CloudpickleWrapper(cast("Any", lambda: plan))
        for worker in range(workers):
            rows = range(count * worker // workers, count * (worker + 1) // workers)
            ours, theirs = multiprocessing.Pipe()
            arguments = theirs, plans, memory, count, rows
            processes.append(multiprocessing.Process(target=_serve, args=arguments, daemon=True))
            processes[-1].start()
            theirs.close()
            self._pipes.append(ours)
        self._answers()

    def ask(self, method: str, *arguments: Any) -> list[Any]:
        """Call a method of each shard, and return their answers joined."""
        if self._local:
            return list(getattr(self._local, method)(*arguments))
        if not self._pipes:
            raise GameRulesError("the vector environment is closed")
        with self._closing_if_cut_off():
            for pipe in self._pipes:
                pipe.send((method, arguments))
        return self._answers()

    def close(self) -> None:
        if self._pipes:
            self._stop()
            while self._pipes:
                self._pipes.pop().close()

    def _answers(self) -> list[Any]:
        with self._closing_if_cut_off():
            answers = [pipe.recv() for pipe in self._pipes]
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return [each for answer in answers for each in answer]

    @contextlib.contextmanager
    def _closing_if_cut_off(self) -> Iterator[None]:
        """Give up after a half-done exchange, since later answers would be out of step."""
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, EOFError | ConnectionError):
                raise GameRulesError("a worker of the vector environment has died") from error
            raise


def _stop(processes: Iterable[multiprocessing.Process]) -> None:
    for process in processes:
        process.kill()
        process.join()


def _follow_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _serve(
    pipe: Connection, plans: Callable[[], Plan], memory: list[Any], count: int, rows: range
) -> None:
    # Ctrl-C is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, args=[os.getppid()], daemon=True).start()
    plan, blocks = plans(), iter(memory)
    board = Board(plan, count, lambda shape, kind: np.frombuffer(next(blocks), kind).reshape(shape))
    shard = _Shard(plan, board, rows)
    pipe.send([])
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            method, arguments = pipe.recv()
            try:
                answer = getattr(shard, method)(*arguments)
            except Exception as error:
                answer = error
            pipe.send(answer)
