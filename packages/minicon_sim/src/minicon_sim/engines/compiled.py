"""Batches on the Numba kernel (extra `fast`)."""

from collections.abc import Iterable
from typing import Any, cast

import numba
import numpy as np

from gamerules import LimitError, Rng
from gamerules.plumbing.jit import compiled
from gamerules.plumbing.text import show
from minicon_sim.engines.interface import F, Ints, Played, Table
from minicon_sim.engines.kernel import records
from minicon_sim.engines.kernel.draws import draw_all
from minicon_sim.engines.kernel.matches import play_all
from minicon_sim.engines.logs import logs_of
from minicon_sim.engines.packing import packed
from minicon_sim.limits import MAX_BATTLE_STEPS, MAX_KERNEL_FIGURE
from minicon_sim.model.minicons import Effect, Minicon, family
from minicon_sim.rules.battle import battle_budget
from minicon_sim.rules.teams import MOST_SLOTS

# A first guess. A batch that logs more is played again, with room for all.
_ACTIONS_A_PICK = 25


class CompiledEngine:
    """See `Engine`. Its compiled code releases the GIL, so threads use every core."""

    chunk_size = 10_000
    threads: int | None = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

    def check(self, table: Table, summed: int) -> None:
        table.settings.check_types(table.minicons)
        everyone = family(*table.minicons)
        size = _most_slots(table, summons=len(everyone) > len(table.minicons))
        # A perk is cast at most once a round, or once for each kill.
        casts = size * max(table.settings.round_limit, size)
        booster = max(everyone, key=_boosts)
        growth = casts * _boosts(booster)
        multipliers = (each for row in table.settings.chart.values() for each in row.values())
        term = max((max(each.as_integer_ratio()) for each in multipliers), default=1)
        for minicon in (booster, *everyone):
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
            room, actions = needed, np.empty(needed, records.ACTION)
            played, needed = self._play(table, picks, actions)
        return played, logs_of(actions[:needed], played.rounds, tuple(table.settings.chart))

    def _play(self, table: Table, picks: Ints, log: Any) -> tuple[Played, int]:
        """Return the outcomes, and how many actions the log was given."""
        battles = np.zeros(1, records.BATTLE)
        battles["picks"], battles["most_slots"] = (table.attackers, table.defenders), MOST_SLOTS
        cards, perks, chart = packed(table)
        matches = len(picks) // table.width
        # Room that no summon fills is never touched, and so takes no memory.
        room = 2 * matches * _most_slots(table, summons=len(cards) > len(table.minicons))
        lengths = matches, 2 * matches, 2 * matches, 2 * matches, room, room
        played = Played(*(np.empty(length, np.int64) for length in lengths))
        rules = table.attacker_first, table.settings.round_limit, MAX_BATTLE_STEPS
        filled, steps = play_all(battles, cards, perks, chart, picks, *rules, tuple(played), log)
        battle_budget().spend(steps)
        played = played._replace(healths=played.healths[:filled], attacks=played.attacks[:filled])
        return played, int(battles["logged"][0])

    def draw(self, seed: int, numbers: range, choices: int, size: int) -> Ints:
        picks = self.zeros(len(numbers) * 2 * size)
        state = np.uint64(Rng(seed).state)
        draw_all(state, numbers.start, numbers.step, choices, size, picks)
        return picks

    def ints(self, values: Iterable[int]) -> Ints:
        return np.fromiter(values, np.int64)

    def zeros(self, length: int) -> Ints:
        return np.zeros(length, np.int64)

    def to_list(self, values: Ints) -> list[int]:
        return cast("list[int]", values.tolist())

    def loop(self, function: F) -> F:
        return cast("F", compiled(function))


def _most_slots(table: Table, *, summons: bool) -> int:
    return max(table.attackers, table.defenders, MOST_SLOTS if summons else 0)


def _boosts(minicon: Minicon) -> int:
    """Return the most attack and shield that one cast of each of its perks can add to anyone."""
    boosts = (perk for perk in minicon.perks if perk.effect in (Effect.ATTACK_BUFF, Effect.SHIELD))
    return sum(perk.value * len(perk.targets) for perk in boosts)
