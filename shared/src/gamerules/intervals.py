"""Estimates from samples, with 95% confidence intervals."""

import math
from statistics import NormalDist

import attrs

_Z = NormalDist().inv_cdf(0.975)


@attrs.frozen
class Interval:
    """An estimate and the ends of its 95% confidence interval."""

    estimate: float
    low: float
    high: float


def share_interval(successes: int, trials: int) -> Interval:
    """Return a share with Wilson's interval, which stays honest near 0 and 1."""
    if trials == 0:
        return Interval(0.0, 0.0, 1.0)
    share = successes / trials
    pull = _Z * _Z / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    low = 0.0 if successes == 0 else centre - reach
    high = 1.0 if successes == trials else centre + reach
    return Interval(share, low, high)


def mean_interval(total: float, total_of_squares: float, count: int) -> Interval:
    """Return a mean with its normal interval, from sums that chunks can add up. Needs 2 values."""
    mean = total / count
    variance = max(0.0, (total_of_squares - total * mean) / (count - 1))
    reach = _Z * math.sqrt(variance / count)
    return Interval(mean, mean - reach, mean + reach)
