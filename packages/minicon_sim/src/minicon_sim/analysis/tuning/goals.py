"""What a patch is asked to reach, and whether it did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.balancing.comparison import Comparison
from minicon_sim.analysis.metagame.report import BestPlay
from minicon_sim.model.roster import Roster

_PERCENT = Bounded(0, 100, whole=False)
# The points by which draws may rise unless they have a goal. A sample cannot tell much less.
_MORE_DRAWS = 1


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


class Contenders(NamedTuple):
    """The places of the minicons that a lineup may leave out. So many others are `forced` on all.

    `even_share` is the percent of lineups that each is in, if all that can be fielded are alike.
    """

    places: tuple[int, ...]
    forced: int
    even_share: float

    @classmethod
    def among(cls, appearances: Sequence[int], size: int) -> Self:
        """Return them from how often each minicon appears in many random lineups."""
        lineups = sum(appearances) // size
        places = tuple(place for place, count in enumerate(appearances) if count < lineups)
        forced, absent = len(appearances) - len(places), appearances.count(0)
        if forced == size:
            raise GameRulesError(f"every lineup has the same {size}, so there is nothing to tune")
        return cls(places, forced, 100 * (size - forced) / (len(places) - absent))


@attrs.frozen
class Goals:
    """The ends of the band, and the other goals that were given. All but the count are percents."""

    low: float
    high: float
    max_share: float | None = attrs.field(validator=attrs.validators.optional(_PERCENT))
    min_worth: int | None = attrs.field(validator=attrs.validators.optional(Bounded(1)))
    max_draws: float | None = attrs.field(validator=attrs.validators.optional(_PERCENT))
    contenders: Contenders

    def __attrs_post_init__(self) -> None:
        places, forced, even = self.contenders
        if self.max_share is not None and self.max_share < even:
            raise GameRulesError(
                f"in lineups of this size, some share is always at least {even:.1f}%,"
                f" so it cannot be held to {self.max_share:g}%"
            )
        if self.min_worth is not None and self.min_worth > (choices := len(places) + forced):
            raise GameRulesError(f"{self.min_worth} of {choices} cannot be worth fielding")

    def share_cap(self, roster: Roster, before: BestPlay) -> float:
        """Return `max_share`, or else the largest share before the patch.

        That would ask nothing of a roster that one minicon rules, so it is at most halfway from an
        even share to 100.
        """
        if self.max_share is not None:
            return self.max_share
        _, largest = self._favourite(roster, before)
        return round(min(largest, (self.contenders.even_share + 100) / 2), 1)

    def draws_cap(self, before: float) -> float:
        """Return `max_draws`, or else a little more than the percent of draws before the patch."""
        held = round(min(before + _MORE_DRAWS, 100), 1)
        return held if self.max_draws is None else self.max_draws

    def judged(self, comparison: Comparison, before: BestPlay, after: BestPlay) -> Iterator[Goal]:
        """Yield each goal as a patched roster stands."""
        study, about = comparison.after, "" if after.proved else "about "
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
        cap = self.share_cap(study.roster, before)
        name, share = self._favourite(study.roster, after)
        unless = ", unless forced" if self.contenders.forced else ""
        is_sure = after.proved and (before.proved or self.max_share is not None)
        yield Goal(
            "max_share",
            f"No share of best play above {cap:g}%{unless}",
            f"{about}{share:.1f}% ({printable(name)})",
            _status(share <= cap + 1e-9, True) if is_sure else GoalStatus.UNDECIDED,
        )
        if self.min_worth is not None:
            worth = len(after.worth_fielding)
            yield Goal(
                "min_worth",
                f"At least {self.min_worth} worth fielding",
                f"{about}{worth}",
                _status(worth >= self.min_worth, True) if after.proved else GoalStatus.UNDECIDED,
            )
        cap, draws = self.draws_cap(100 * comparison.before.draw_rate.estimate), study.draw_rate
        yield Goal(
            "max_draws",
            f"At most {cap:g}% draws",
            f"{draws.estimate:.1%}",
            _status(draws.estimate <= cap / 100, draws.high <= cap / 100),
        )

    def _favourite(self, roster: Roster, play: BestPlay) -> tuple[str, float]:
        """Return the contender with the largest share, and that share in percent."""
        names = (roster.minicons[place].name for place in self.contenders.places)
        name = max(names, key=lambda each: play.shares[each].most)
        return name, 100 * play.shares[name].most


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
