"""What a playtest found."""

from collections import Counter

import attrs

from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Mode
from dungeon.model.grid import Cell
from gamerules import Interval
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable

_PLACES_SHOWN = 5


@attrs.frozen(kw_only=True)
class Death(Plain):
    """How many games ended to one killer in one cell, and the seed of the first that did."""

    killer: EntityType
    cell: Cell
    count: int
    seed: int

    def __str__(self) -> str:
        x, y = self.cell
        return f"{self.count} to the {self.killer.words} at {x},{y} (as with seed {self.seed})"


@attrs.frozen(kw_only=True)
class Report(Plain):
    """Intervals are 95%. `ticks_to_win` is the mean, and `deaths` come commonest first.

    A game that neither wins nor loses within `max_actions` is `unfinished`, and counts as no win.
    """

    _json_with = ("killers",)

    map: str
    mode: Mode
    policy: str
    seed: int
    games: int
    max_actions: int
    wins: int
    losses: int
    unfinished: int
    win_rate: Interval
    ticks_to_win: Interval | None
    fastest_win: int | None
    slowest_win: int | None
    deaths: tuple[Death, ...]

    @property
    def killers(self) -> dict[EntityType, int]:
        """How many games each killer ended, commonest first."""
        totals = Counter[EntityType]()
        for death in self.deaths:
            totals[death.killer] += death.count
        return dict(totals.most_common())

    def __str__(self) -> str:
        rate = self.win_rate
        lines = [
            f"{printable(self.map)}, {self.mode}, seed {self.seed}: "
            f"{self.games:,} game{'s' * (self.games != 1)} by {printable(self.policy)}",
            f"won {self.wins:,}: {rate.estimate:.1%} ({rate.low:.1%} to {rate.high:.1%})",
        ]
        if ticks := self.ticks_to_win:
            lines.append(
                f"ticks to win: mean {ticks.estimate:.1f} ({ticks.low:.1f} to {ticks.high:.1f}), "
                f"fastest {self.fastest_win}, slowest {self.slowest_win}"
            )
        if self.unfinished:
            lines.append(f"unfinished after {self.max_actions:,} actions: {self.unfinished:,}")
        if self.deaths:
            killers = ", ".join(f"{kind.words} {count:,}" for kind, count in self.killers.items())
            lines.append(f"died {self.losses:,}: {killers}")
            lines += [f"  {death}" for death in self.deaths[:_PLACES_SHOWN]]
            if rest := sum(death.count for death in self.deaths[_PLACES_SHOWN:]):
                lines.append(f"  {rest} elsewhere")
        return "\n".join(lines)
