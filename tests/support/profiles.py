"""The Hypothesis profiles: `quick` is seeded and short, and `deep` is random and long."""

from hypothesis import HealthCheck, settings

QUICK = "quick"
_QUICK_EXAMPLES = 50

settings.register_profile(
    QUICK,
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=_QUICK_EXAMPLES,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("deep", settings.get_profile(QUICK), derandomize=False, max_examples=2000)


def examples(count, **others):
    """Return settings that draw `count` examples when quick, and as many times more when deep."""
    return settings(max_examples=count * settings().max_examples // _QUICK_EXAMPLES, **others)
