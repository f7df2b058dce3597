"""What a match earns: trophies, XP and levels."""

import math
from fractions import Fraction

import attrs

from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_STORED_LEVEL
from minicon_sim.model.minicons import GROWTH, TOP_LEVEL

STORED_LEVEL = Bounded(1, limit=MAX_STORED_LEVEL)


@attrs.frozen(kw_only=True)
class Progress:
    """The game server's constants, under its own names and with its production values."""

    minicons_in_lineup: int = attrs.field(default=5, validator=Bounded(1))
    default_trophy_count: int = attrs.field(default=1000, validator=Bounded(0))
    min_trophy_gain: int = attrs.field(default=20, validator=Bounded(0))
    trophy_gain_range: int = attrs.field(default=10, validator=Bounded(0))
    survivor_trophy_range: int = attrs.field(default=4, validator=Bounded(0))
    matchmaking_rank_range: int = attrs.field(default=10, validator=Bounded(0))
    trophy_diff_loser: int = attrs.field(default=3, validator=Bounded(0))
    xp_base_count: int = attrs.field(default=1000, validator=Bounded(0))
    xp_level_multiplier: int = attrs.field(default=2, validator=Bounded(1))
    incr_xp_minicon: int = attrs.field(default=38, validator=Bounded(0))
    incr_xp_user: int = attrs.field(default=76, validator=Bounded(0))
    level_up_stat_multiplier_numerator: int = attrs.field(
        default=GROWTH.numerator, validator=Bounded(1)
    )
    level_up_stat_multiplier_denominator: int = attrs.field(
        default=GROWTH.denominator, validator=Bounded(1)
    )
    max_minicon_level: int = attrs.field(default=TOP_LEVEL, validator=STORED_LEVEL)

    @property
    def growth(self) -> Fraction:
        """What each level multiplies health, attack and perk values by."""
        return Fraction(
            self.level_up_stat_multiplier_numerator, self.level_up_stat_multiplier_denominator
        )

    def xp_at(self, level: int) -> int:
        """Return the XP at which a minicon reaches a level."""
        return self.xp_base_count * int(self.xp_level_multiplier ** (level - 1))

    def after_match(self, level: int, xp: int) -> tuple[int, int]:
        """Return a minicon's level and XP after one more match, whatever its result."""
        if level >= self.max_minicon_level:
            return level, xp
        xp += self.incr_xp_minicon
        return level + (xp >= self.xp_at(level + 1)), xp

    def player_xp(self, lineup_size: int) -> int:
        """Return the XP that a match gives a player."""
        return self.incr_xp_user + self.incr_xp_minicon * lineup_size

    def trophies(self, winner_rank: int, loser_rank: int, margin: int) -> tuple[int, int]:
        """Return the winner's gain and the loser's loss, for a win by `margin` survivors."""
        by_rank = self._band(winner_rank - loser_rank) * self.trophy_gain_range
        by_survivors = Fraction(margin, self.minicons_in_lineup) * self.survivor_trophy_range
        bonus = min(self.trophy_gain_range, math.floor(by_rank + by_survivors))
        gain = self.min_trophy_gain + bonus
        return gain, max(0, gain - self.trophy_diff_loser)

    def _band(self, gap: int) -> Fraction:
        """Return the share of `trophy_gain_range` for a win from `gap` ranks below the loser."""
        tenth = Fraction(self.matchmaking_rank_range, 10)
        if abs(gap) <= 3 * tenth:
            return Fraction(5, 10)
        if 4 * tenth <= abs(gap) <= 7 * tenth:
            return Fraction(7 if gap < 0 else 3, 10)
        if abs(gap) >= 8 * tenth:
            return Fraction(9 if gap < 0 else 1, 10)
        return Fraction(0)
