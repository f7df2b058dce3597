"""Batches on the Numba kernel (extra `fast`)."""

import functools
from collections.abc import Iterable
from typing import Any, cast

import attrs
import numba
import numpy as np

from gamerules import LimitError, Rng
from gamerules.plumbing.text import show
from minicon_sim.engines import kernel
from minicon_sim.engines.interface import F, Ints, Played, Table
from minicon_sim.engines.jit import compiled
from minicon_sim.engines.kernel_logs import logs_of
from minicon_sim.limits import MAX_BATTLE_STEPS, MAX_KERNEL_FIGURE, MAX_LINEUP
from minicon_sim.model.minicons import Effect, Minicon
from minicon_sim.rules.battle import steps_of, too_much_work

# A first guess. A batch that logs more is played again, with room for all.
_ACTIONS_A_PICK = 25


class CompiledEngine:
    """See `Engine`. Its compiled code releases the GIL, so threads use every core."""

    chunk_size = 10_000
    threads: int | None = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

    def check(self, table: Table, summed: int) -> None:
        size = max(table.attackers, table.defenders)
        # A perk is cast at most once a round, or once for each kill.
        casts = size * max(table.settings.round_limit, size)
        booster = max(table.minicons, key=_buffs)
        growth = casts * _buffs(booster)
        term = max(table.settings.type_multiplier.as_integer_ratio())
        for minicon in (booster, *table.minicons):
            values = [perk.value for perk in minicon.perks]
            largest = max((minicon.attack + growth) * term, minicon.health * size * summed, *values)
            if largest > MAX_KERNEL_FIGURE:
                raise LimitError(
                    f"with {show(minicon.name)} a number could overflow the fast path's limit of"
                    f" {MAX_KERNEL_FIGURE:,}; the readable engine (fast=False, --no-fast) is exact"
                )

    def play(self, table: Table, picks: Ints) -> Played:
        return self._play(table, picks, None)[0]

    def play_logged(self, table: Table, picks: Ints) -> tuple[Played, list[str]]:
        room, needed = 0, _ACTIONS_A_PICK * len(picks)
        while needed > room:
            room, actions = needed, np.empty(needed, kernel.ACTION)
            played, needed = self._play(table, picks, actions)
        return played, logs_of(actions[:needed], played.rounds)

    def _play(self, table: Table, picks: Ints, log: Any) -> tuple[Played, int]:
        """Return the outcomes, and how many actions the log was given."""
        battles = np.zeros(1, kernel.BATTLE)
        battles["size"] = table.attackers, table.defenders
        battles["numerator"] = table.settings.type_multiplier.numerator
        battles["denominator"] = table.settings.type_multiplier.denominator
        played = Played(*map(self.zeros, (len(picks) // table.width, len(picks), len(picks))))
        limits = table.settings.round_limit, MAX_BATTLE_STEPS
        cards, perks = _packed(_Same(table.minicons))
        if not kernel.play_all(
            battles, cards, perks, picks, table.attacker_first, *limits, tuple(played), log
        ):
            raise too_much_work()
        return played, int(battles["logged"][0])

    def draw(self, seed: int, numbers: range, choices: int, size: int) -> Ints:
        picks = self.zeros(len(numbers) * 2 * size)
        state = np.uint64(Rng(seed).state)
        kernel.draw_all(state, numbers.start, numbers.step, choices, size, picks)
        return picks

    def ints(self, values: Iterable[int]) -> Ints:
        return np.fromiter(values, np.int64)

    def zeros(self, length: int) -> Ints:
        return np.zeros(length, np.int64)

    def to_list(self, values: Ints) -> list[int]:
        return cast("list[int]", values.tolist())

    def loop(self, function: F) -> F:
        return cast("F", compiled(function))


def _buffs(minicon: Minicon) -> int:
    """Return the most attack that one cast of each of its perks can add."""
    buffs = (perk for perk in minicon.perks if perk.effect is Effect.ATTACK_BUFF)
    return sum(perk.value * len(perk.targets) for perk in buffs)


@attrs.frozen
class _Same:
    """Minicons as a key by identity, since hashing them takes as long as packing them."""

    minicons: tuple[Minicon, ...] = attrs.field(eq=id)


@functools.lru_cache(maxsize=8)
def _packed(same: _Same) -> tuple[Any, Any]:
    """Return the kernel's arrays. Its constants have the names of the enums' members."""
    minicons = same.minicons
    rows = [
        (getattr(kernel, each.type.name), each.health, each.attack, steps_of(each))
        for each in minicons
    ]
    perks = np.zeros((len(minicons), 4), kernel.PERK)
    values, effects, counts, targets = (
        perks[name] for name in ("value", "effect", "count", "targets")
    )
    for row, minicon in enumerate(minicons):
        for perk in minicon.perks:
            at = row, getattr(kernel, perk.trigger.name)
            values[at], effects[at] = perk.value, getattr(kernel, perk.effect.name)
            counts[at] = len(perk.targets)
            # An index this far out never finds anyone, and neither does one further out.
            near = [max(-MAX_LINEUP, min(index, MAX_LINEUP)) for index in perk.targets]
            targets[at][: len(near)] = near
    return np.array(rows, kernel.CARD), perks
