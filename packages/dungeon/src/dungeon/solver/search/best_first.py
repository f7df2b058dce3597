"""The one search. Every other is this, with its own moves and estimate."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import attrs

from gamerules.plumbing.budget import Budget

T = TypeVar("T")


@attrs.define(eq=False)
class BestFirst(Generic[T]):
    """Iterating takes the node with the lowest estimate, offers its moves, and yields it.

    Only the first node with each `key` is taken. With `kind`, the best nodes of each kind take
    turns, so that a misleading estimate cannot trap the search. Those of no kind go first.
    """

    moves: Callable[[T], Iterable[T]]
    estimate: Callable[[T], Any]
    budget: Budget
    key: Callable[[T], Hashable] | None = None
    kind: Callable[[T], Hashable] | None = None
    # The nodes offered since it last forgot any, by which a caller judges its memory.
    size: int = 0
    _heaps: dict[Hashable, list[tuple[Any, int, T]]] = attrs.Factory(dict)
    _turns: deque[list[tuple[Any, int, T]]] = attrs.Factory(deque)
    _seen: set[Hashable] = attrs.Factory(set)
    _order: Iterator[int] = attrs.Factory(itertools.count)

    def offer(self, nodes: Iterable[T]) -> "BestFirst[T]":
        for node in nodes:
            heap = self._heaps.setdefault(kind := self.kind and self.kind(node), [])
            if kind is not None and not heap:
                self._turns.appendleft(heap)
            heapq.heappush(heap, (self.estimate(node), next(self._order), node))
            self.size += 1
        return self

    def __bool__(self) -> bool:
        return bool(self._heaps.get(None) or self._turns)

    def __iter__(self) -> Iterator[T]:
        while self:
            self.budget.spend(0.2)
            heap = (first := self._heaps.get(None)) or self._turns.popleft()
            node = heapq.heappop(heap)[-1]
            if heap and heap is not first:
                self._turns.append(heap)
            if self.key:
                if (key := self.key(node)) in self._seen:
                    continue
                self._seen.add(key)
            self.offer(self.moves(node))
            yield node

    def forget(self) -> None:
        """Make room by keeping the best tenth. Running out of nodes is then no proof."""
        for heap in self._heaps.values():
            heap[:] = heapq.nsmallest(1 + len(heap) // 10, heap)
        self.size //= 10


def take_turns(weights: dict[Generator[None, None, T], int], budget: Budget) -> Iterator[T | None]:
    """Run jobs side by side, yielding what each returns, and None after any other turn.

    The heavier a job's steps weigh, the fewer turns it gets.
    """
    spent = dict.fromkeys(weights, 0.0)
    while spent:
        job, before = min(spent, key=spent.__getitem__), budget.spent
        try:
            yield next(job)
            spent[job] += (budget.spent - before) * weights[job]
        except StopIteration as end:
            del spent[job]
            yield end.value
