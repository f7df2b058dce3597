"""A proposed patch, and its notes."""

from typing import Any

import attrs

from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from minicon_sim.analysis.balancing.comparison import Comparison, changes_of
from minicon_sim.analysis.balancing.report import heading, score
from minicon_sim.analysis.metagame.report import Reply
from minicon_sim.model.roster import Roster


@attrs.frozen
class Edit:
    """One changed number. `stat` is "health", "attack", or a perk such as "hurt heal"."""

    minicon: str
    stat: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.stat} {self.before} -> {self.after}"


@attrs.frozen
class Patch:
    """A tuned roster, with the `edits` that make it and the `band` of scores that was asked for.

    `comparison` measures both rosters on a seed that the tuning from `seed` never used. Even scores
    can hide a dominant lineup, so the strongest that a climb finds is scored against random ones.
    """

    edits: tuple[Edit, ...]
    band: tuple[float, float]
    seed: int
    comparison: Comparison = attrs.field(repr=False)
    strongest_before: Reply
    strongest_after: Reply

    @property
    def roster(self) -> Roster:
        """The roster with the edits made."""
        return self.comparison.after.roster

    @property
    def outside(self) -> tuple[str, ...]:
        """The minicons whose measured score is still outside the band. Empty means success."""
        low, high = self.band
        standings = self.comparison.after.minicons
        return tuple(each.name for each in standings if not low <= each.score.estimate <= high)

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {
            "seed": self.seed,
            "band": list(self.band),
            "outside": list(self.outside),
            "edits": [attrs.asdict(edit) for edit in self.edits],
            "strongest_before": self.strongest_before.to_json(),
            "strongest_after": self.strongest_after.to_json(),
            "comparison": self.comparison.to_json(),
            "roster": self.roster.to_json(),
        }

    def __str__(self) -> str:
        band = f"{self.band[0]:g} to {self.band[1]:g}"
        verdict = f"Every score is within {band}."
        if self.outside:
            names = printable(", ".join(self.outside))
            verdict = (
                f"Still outside {band}: {names}. Allow more stats, more change or finer steps."
            )
        rows = [
            (
                each.label,
                ", ".join(str(edit) for edit in self.edits if edit.minicon == each.label) or "-",
                score(each.old),
                score(each.new),
            )
            for each in changes_of(self.comparison)
        ]
        studies = self.comparison.before, self.comparison.after
        scores = [[each.score.estimate for each in study.minicons] for study in studies]
        summary = [
            ("Scores", *(f"{min(each):.1f} to {max(each):.1f}" for each in scores)),
            ("Draws", *(f"{study.draw_rate.estimate:.1%}" for study in studies)),
            ("Strongest lineup found", self.strongest_before, self.strongest_after),
            (
                "Its score",
                f"{self.strongest_before.score:.1f}",
                f"{self.strongest_after.score:.1f}",
            ),
        ]
        return "\n".join(
            [
                verdict,
                f"Tuned on seed {self.seed}, and measured on another. {heading(studies[0])}",
                "",
                *text_table(("Minicon", "Patch", ">Before", ">After"), rows),
                "",
                *text_table(("", "Before", "After"), summary),
            ]
        )
