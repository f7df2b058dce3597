"""What a patch is asked to reach, and whether it did."""

from collections.abc import Iterator
from typing import Self

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.balancing.report import BalanceReport
from minicon_sim.analysis.metagame.report import BestPlay

_PERCENT = Bounded(0, 100, whole=False)


class GoalStatus(Choice):
    """A goal is `UNDECIDED` if its figure is not proved, or its interval reaches past the goal."""

    MET = "met"
    MISSED = "missed"
    UNDECIDED = "undecided"


@attrs.frozen
class Goal:
    """One goal of a patch, named for the argument of `tune` that sets it, and what was `found`."""

    name: str
    wanted: str
    found: str
    status: GoalStatus


@attrs.frozen
class Goals:
    """The ends of the band, and the other goals that were given. All but the count are percents."""

    low: float
    high: float
    max_share: float | None = attrs.field(validator=attrs.validators.optional(_PERCENT))
    min_worth: int | None = attrs.field(validator=attrs.validators.optional(Bounded(1)))
    max_draws: float | None = attrs.field(validator=attrs.validators.optional(_PERCENT))

    def check_reachable(self, choices: int, size: int) -> None:
        """Refuse a goal that no roster of so many minicons could meet."""
        if self.max_share is not None and self.max_share < 100 * size / choices:
            raise GameRulesError(
                f"with {size} of {choices} minicons fielded, some share is always at least"
                f" {100 * size / choices:.1f}%, so it cannot be held to {self.max_share:g}%"
            )
        if self.min_worth is not None and self.min_worth > choices:
            raise GameRulesError(f"{self.min_worth} of {choices} cannot be worth fielding")

    def no_worse_than(self, before: BestPlay) -> Self:
        """Return these goals, with the largest share held to what it was unless it has a goal."""
        held = round(100 * before.largest_share, 1) if self.max_share is None else self.max_share
        return attrs.evolve(self, max_share=held)

    def judged(self, study: BalanceReport, play: BestPlay, *, sure_cap: bool) -> Iterator[Goal]:
        """Yield each goal as a patched roster stands. `sure_cap` is False for an estimated cap."""
        scores = [each.score for each in study.minicons if each.appearances]
        low, high = min(each.estimate for each in scores), max(each.estimate for each in scores)
        yield Goal(
            "band",
            f"Every score within {self.low:g} to {self.high:g}",
            f"{low:.1f} to {high:.1f}",
            _status(
                self.low <= low and high <= self.high,
                all(self.low <= each.low and each.high <= self.high for each in scores),
            ),
        )
        about = "" if play.proved else "about "
        if self.max_share is not None:
            name, holds = next(iter(play.shares)), 100 * play.largest_share <= self.max_share + 1e-9
            yield Goal(
                "max_share",
                f"No share of best play above {self.max_share:g}%",
                f"{about}{play.largest_share:.1%} ({printable(name)})",
                _status(holds, True) if play.proved and sure_cap else GoalStatus.UNDECIDED,
            )
        if self.min_worth is not None:
            worth = len(play.worth_fielding)
            yield Goal(
                "min_worth",
                f"At least {self.min_worth} worth fielding",
                f"{about}{worth}",
                _status(worth >= self.min_worth, True) if play.proved else GoalStatus.UNDECIDED,
            )
        if self.max_draws is not None:
            draws, most = study.draw_rate, self.max_draws / 100
            yield Goal(
                "max_draws",
                f"At most {self.max_draws:g}% draws",
                f"{draws.estimate:.1%}",
                _status(draws.estimate <= most, draws.high <= most),
            )


def _status(holds: bool, surely: bool) -> GoalStatus:
    if not holds:
        return GoalStatus.MISSED
    return GoalStatus.MET if surely else GoalStatus.UNDECIDED


def band_ends(band: float | tuple[float, float]) -> tuple[float, float]:
    """Return the ends of a band that is given as two scores, or as a distance from 50."""
    if not isinstance(band, tuple | list):
        Bounded(0, 50, whole=False).check("the band", band)
        band = 50 - band, 50 + band
    for end in band:
        _PERCENT.check("an end of the band", end)
    if len(band) != 2 or not band[0] < 50 < band[1]:
        raise GameRulesError("scores average 50, so the band must reach from below 50 to above it")
    return float(band[0]), float(band[1])
