import attrs
import pytest

from gamerules.intervals import mean_interval, share_interval


@pytest.mark.parametrize(
    ("successes", "trials", "expected"),
    [
        (50, 100, (0.5, 0.4038, 0.5962)),
        (0, 10, (0, 0, 0.2775)),
        (10, 10, (1, 0.7225, 1)),
        (0, 0, (0, 0, 1)),
    ],
)
def test_wilson_s_interval(successes, trials, expected):
    assert attrs.astuple(share_interval(successes, trials)) == pytest.approx(expected, abs=1e-4)


def test_the_interval_of_a_mean():
    # 1 to 5: the variance is 2.5, so the standard error is the root of a half.
    assert attrs.astuple(mean_interval(15, 55, 5)) == pytest.approx((3, 1.6141, 4.3859), abs=1e-4)
