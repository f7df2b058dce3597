"""Matches as NumPy arrays, for searches of your own at the kernel's speed (extra `fast`).

>>> from minicon_sim.arrays import play_arrays
>>> play_arrays([[0, 1], [2, 3]], [4, 5]).survivors.shape
(2, 2)
"""

import functools
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any, TypeAlias, cast

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.extras import needs_extra
from minicon_sim.engines.interface import Played, Table
from minicon_sim.engines.running import Progress, Runner, engine_for
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.match import DEFAULT_SETTINGS, LINEUP_LENGTH, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.results import Sides
from minicon_sim.model.roster import Roster

with needs_extra("gamerules-minicon-sim", "fast", "the array interface"):
    import numba  # noqa: F401
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Outcomes", "play_arrays"]

_Ints: TypeAlias = NDArray[np.int64]


@attrs.frozen(eq=False)
class Outcomes:
    """How each match ended, a row for each.

    `healths` and `attacks` have a column for each slot that any match used. Both are 0 in a slot
    that a match's summons left unused.
    """

    rounds: _Ints
    healths: Sides[_Ints]
    attacks: Sides[_Ints]

    @property
    def survivors(self) -> _Ints:
        """The living minicons of the attacker and of the defender, as two columns."""
        return np.stack([np.count_nonzero(side, axis=1) for side in self.healths], axis=1)

    @property
    def scores(self) -> NDArray[np.float64]:
        """The attacker's points: 100 for a win, 50 for a draw and 0 for a loss."""
        attackers, defenders = self.survivors.T
        return cast("NDArray[np.float64]", 50.0 + 50.0 * np.sign(attackers - defenders))

    def __len__(self) -> int:
        return len(self.rounds)


def play_arrays(
    attackers: ArrayLike,
    defenders: ArrayLike,
    *,
    roster: Roster | Iterable[Minicon] | None = None,
    settings: Settings | None = None,
    priority: Side | str = Side.ATTACKER,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> Outcomes:
    """Play each row of `attackers` against that row of `defenders`.

    A row is a lineup as indices into the roster, front first, and a single row meets every row
    of the other side. The roster may be any list of minicons, such as levelled ones. `priority`
    is the side with fewer trophies. The settings are those of the roster's game unless given.
    """
    minicons = tuple_of(Minicon, builtin_roster() if roster is None else roster, "roster")
    settings = settings or (roster.settings if isinstance(roster, Roster) else DEFAULT_SETTINGS)
    left = _lineups("attackers", attackers, len(minicons))
    right = _lineups("defenders", defenders, len(minicons))
    if len(left) != len(right) and 1 not in (len(left), len(right)):
        raise GameRulesError(f"{len(left):,} attackers cannot meet {len(right):,} defenders")
    matches, split = len(right if len(left) == 1 else left), left.shape[1]
    table = Table(minicons, split, right.shape[1], settings, Side(priority) is Side.ATTACKER)
    picks = np.empty((matches, table.width), np.int64)
    picks[:, :split], picks[:, split:] = left, right

    runner = Runner(executor, chunk_size, fast=True)
    parts = [slice(span.start, span.stop) for span in spans(matches, runner.prepare(table))]
    played: list[Played] = []
    work = functools.partial(_play, table)
    for part, each in zip(parts, runner.run(work, (picks[part] for part in parts)), strict=True):
        played.append(each)
        if progress is not None:
            progress(part.stop, matches)
    return _outcomes(table, played)


def _outcomes(table: Table, played: list[Played]) -> Outcomes:
    def joined(name: str) -> _Ints:
        return np.concatenate([np.empty(0, np.int64), *(getattr(each, name) for each in played)])

    slots = joined("slots").reshape(-1, 2)
    split, rest = slots[:, 0].max(initial=table.attackers), slots[:, 1].max(initial=table.defenders)

    def by_slot(values: _Ints) -> Sides[_Ints]:
        if len(values) < len(slots) * (split + rest):
            used = np.hstack([np.arange(split) < slots[:, :1], np.arange(rest) < slots[:, 1:]])
            given, values = values, np.zeros(used.shape, np.int64)
            values[used] = given
        return Sides(*np.hsplit(values.reshape(-1, split + rest), [split]))

    return Outcomes(joined("rounds"), by_slot(joined("healths")), by_slot(joined("attacks")))


def _lineups(name: str, given: ArrayLike, choices: int) -> Any:
    try:
        rows = np.atleast_2d(given)
    except ValueError:
        raise GameRulesError(f"the {name} must all have the same length") from None
    if rows.ndim != 2 or not np.issubdtype(rows.dtype, np.integer):
        raise GameRulesError(f"the {name} must be rows of whole numbers")
    LINEUP_LENGTH.check(f"a lineup of the {name}", rows.shape[1])
    # The kernel checks no index.
    if rows.size and not 0 <= rows.min() <= rows.max() < choices:
        raise GameRulesError(f"the {name} must be indices from 0 to {choices - 1}")
    return rows


def _play(table: Table, fast: bool, picks: _Ints) -> Played:
    return engine_for(fast).play(table, picks.ravel())
