"""Hypothesis strategies for requirement trees and named counts (extra `testing`)."""

from collections.abc import Sequence

from gamerules.plumbing.extras import needs_extra
from gamerules.requirements import AllOf, AnyOf, Counts, Has, Named, Not, Requirement, Spend

with needs_extra("gamerules-core", "testing", "gamerules.strategies"):
    from hypothesis import strategies as st
    from hypothesis.errors import InvalidArgument

__all__ = ["counts", "requirements"]

_NAMES = ("wood", "arrow", "key")


def counts(*, names: Sequence[str] = _NAMES, max_count: int = 6) -> st.SearchStrategy[Counts]:
    """Draw holdings of the given names. They shrink towards holding nothing."""
    if max_count < 0:
        raise InvalidArgument(f"max_count={max_count} must be at least 0")
    return st.fixed_dictionaries(dict.fromkeys(names, st.integers(0, max_count))).map(Counts)


def requirements(
    *,
    names: Sequence[str] = _NAMES,
    max_count: int = 3,
    max_leaves: int = 8,
    allow_spend: bool = True,
    allow_not: bool = True,
) -> st.SearchStrategy[Requirement[Counts]]:
    """Draw trees of `Has` and `Spend` under any branches. They shrink towards one `Has`.

    Without `allow_spend` every tree is cost-free. Without `allow_not`, holding more never hurts.
    """
    if not names or max_count < 1 or max_leaves < 1:
        raise InvalidArgument("names must not be empty; max_count and max_leaves must be above 0")
    kinds = (Has, Spend) if allow_spend else (Has,)
    leaves = st.one_of(
        [st.builds(kind, st.sampled_from(names), st.integers(1, max_count)) for kind in kinds]
    )

    @st.composite
    def trees(draw: st.DrawFn) -> Requirement[Counts]:
        # Leaves are merged into groups, so no draw is ever too large and thrown away.
        parts: list[Requirement[Counts]] = draw(st.lists(leaves, min_size=1, max_size=max_leaves))
        groups = st.sampled_from([AllOf, AnyOf])
        for _ in range(draw(st.integers(0, min(2 * max_leaves, 30)))):
            start = draw(st.integers(0, len(parts) - 1))
            shape = draw(st.sampled_from(["group"] * 4 + ["named"] + ["not"] * allow_not))
            if shape == "not":
                parts[start] = Not(parts[start])
            elif shape == "named":
                parts[start] = Named("part", parts[start])
            else:
                stop = start + draw(st.sampled_from([2, 3, 2, 1, 0]))
                parts[start:stop] = [draw(groups)(parts[start:stop])]
        return parts[0] if len(parts) == 1 else draw(groups)(parts)

    return trees()
