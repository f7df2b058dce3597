"""Two balance studies side by side."""

import itertools
from typing import Any, NamedTuple

import attrs

from gamerules import Interval
from gamerules.plumbing.names import fold
from gamerules.plumbing.plain import pick, plain
from gamerules.plumbing.tables import csv_table, text_table
from minicon_sim.analysis.balancing.report import (
    BalanceReport,
    Standing,
    cells,
    ends,
    heading,
    score,
)


class Change(NamedTuple):
    """One minicon in both studies. One that is only in one has None for the rest."""

    old: Standing | None
    new: Standing | None
    gain: Interval | None

    @property
    def label(self) -> str:
        """Its name, or both if it was renamed."""
        return " -> ".join(dict.fromkeys(each.name for each in (self.old, self.new) if each))

    @property
    def is_fielded(self) -> bool:
        """Whether it played in either study. A banned minicon has nothing to compare."""
        return any(each and each.appearances for each in (self.old, self.new))


@attrs.frozen
class Comparison:
    """Two studies. `changes` has the gain of each minicon that is in both, in `before`'s order.

    If they are `paired`, they played the same pairings, which makes the changes far surer.
    Otherwise minicons are matched by name alone.
    """

    before: BalanceReport
    after: BalanceReport
    changes: tuple[Interval, ...]
    paired: bool = True

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data. An added or removed minicon has null for what it lacks."""
        changes = [
            {"before": old and old.name, "after": new and new.name, "change": plain(gain)}
            for old, new, gain in changes_of(self)
        ]
        return pick(self, "before", "after", "paired") | {"changes": changes}

    def to_csv(self) -> str:
        """Return a row for each minicon, for a spreadsheet."""
        rows = [
            (
                *(each.name if each else "" for each in (old, new)),
                *(cells(each.score)[0] if each else "" for each in (old, new)),
                *(cells(gain) if gain else [""] * 3),
            )
            for old, new, gain in changes_of(self)
        ]
        return csv_table(("minicon", "becomes", "before", "after", "change", "low", "high"), rows)

    def __str__(self) -> str:
        ranked = sorted(
            (each for each in changes_of(self) if each.is_fielded),
            key=lambda each: -each.gain.estimate if each.gain else 101,
        )
        rows = [
            (
                each.label,
                score(each.old),
                score(each.new),
                f"{each.gain.estimate:+.2f}" if each.gain else "added" if each.new else "removed",
                ends(each.gain, "+.2f") if each.gain else "",
            )
            for each in ranked
        ]
        table = text_table(("Minicon", ">Before", ">After", ">Change", ">95% interval"), rows)
        old, new = self.before.draw_rate.estimate, self.after.draw_rate.estimate
        draws = f"Draws: {old:.1%} before, {new:.1%} after"
        note = "" if self.paired else "; the rosters allow different lineups, so none is paired"
        return "\n".join([heading(self.before) + note, "", *table, "", draws])


def changes_of(comparison: Comparison) -> list[Change]:
    """Return `before`'s minicons in order, and then those that were added."""
    before, after = comparison.before.minicons, comparison.after.minicons
    if comparison.paired:
        return list(itertools.starmap(Change, zip(before, after, comparison.changes, strict=True)))
    unmatched, gains = {fold(new.name): new for new in after}, iter(comparison.changes)
    pairs = [(old, unmatched.pop(fold(old.name), None)) for old in before]
    changes = [Change(old, new, next(gains) if new else None) for old, new in pairs]
    return changes + [Change(None, new, None) for new in unmatched.values()]
