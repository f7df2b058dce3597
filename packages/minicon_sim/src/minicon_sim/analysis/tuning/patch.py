"""A proposed patch, and its notes."""

import attrs

from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from minicon_sim.analysis.balancing.comparison import Comparison, changes_of
from minicon_sim.analysis.balancing.report import BalanceReport, heading, left_out, score
from minicon_sim.analysis.metagame.report import BestPlay, Reply
from minicon_sim.analysis.tuning.goals import Goal, GoalStatus
from minicon_sim.analysis.tuning.levers import Edit
from minicon_sim.model.roster import Roster


@attrs.frozen
class Patch(Plain):
    """A tuned `roster`, with the `edits` that make it and how each of its `goals` stands.

    No figure comes from the search. `comparison` measures both rosters anew, on another seed or on
    every pairing. Best play is solved anew, and the strongest lineup is scored against random ones.
    `finished` is False if the time ended the search, and then the patch depends on the machine.
    """

    edits: tuple[Edit, ...]
    band: tuple[float, float]
    seed: int
    comparison: Comparison = attrs.field(repr=False)
    strongest_before: Reply
    strongest_after: Reply
    best_play_before: BestPlay = attrs.field(repr=False)
    best_play_after: BestPlay = attrs.field(repr=False)
    goals: tuple[Goal, ...]
    finished: bool

    _json_with = ("balanced", "outside", "roster")

    @property
    def roster(self) -> Roster:
        """The roster with the edits made."""
        return self.comparison.after.roster

    @property
    def balanced(self) -> bool:
        """Whether every goal is shown to be met. Best play and draws are always among them."""
        return all(goal.status is GoalStatus.MET for goal in self.goals)

    @property
    def outside(self) -> tuple[str, ...]:
        """The minicons whose measured score is still outside the band."""
        low, high = self.band
        standings = self.comparison.after.minicons
        return tuple(each.name for each in standings if not low <= each.score.estimate <= high)

    def __str__(self) -> str:
        goals = [(goal.wanted, goal.found, goal.status) for goal in self.goals]
        plays = self.best_play_before, self.best_play_after
        rows = [
            (
                each.label,
                ", ".join(str(edit) for edit in self.edits if edit.minicon == each.label) or "-",
                score(each.old),
                score(each.new),
                *(play.shares[each.label] for play in plays),
            )
            for each in changes_of(self.comparison)
        ]
        studies = self.comparison.before, self.comparison.after
        strongest = self.strongest_before, self.strongest_after
        before, after = map(summary, studies, plays)
        figures = [
            *((name, before[name], after[name]) for name in before),
            ("Strongest lineup found", *strongest),
            ("Its score", *(f"{each.score:.1f}" for each in strongest)),
        ]
        columns = "Minicon", "Patch", ">Score", ">After", ">Share of best play", ">After"
        return "\n".join(
            [
                *self._verdict(),
                "",
                *text_table(("Goal", "Found", "Status"), goals),
                "",
                *text_table(columns, rows),
                "",
                *text_table(("", "Before", "After"), figures),
                "",
                f"Tuned on seed {self.seed}, and checked apart. {heading(studies[0])}",
            ]
        )

    def _verdict(self) -> list[str]:
        statuses = {goal.status for goal in self.goals}
        changed = f"Numbers changed: {len(self.edits)}."
        lines = [
            f"{'Every goal is met' if self.balanced else 'Not shown to be balanced'}. {changed}"
        ]
        if self.outside:
            band = f"{self.band[0]:g} to {self.band[1]:g}"
            lines.append(f"Still outside {band}: {printable(', '.join(self.outside))}.")
        lines += left_out(self.comparison.after)
        if not self.finished:
            lines.append("The time ran out before the search ended.")
        elif GoalStatus.MISSED in statuses:
            lines.append(
                "To meet more goals, allow more --stats, a larger --max-change or a finer --step."
                " A goal that is given counts for more than its default."
            )
        if not (self.best_play_before.proved and self.best_play_after.proved):
            lines.append("Best play was not proved in the time, so its figures are estimates.")
        elif GoalStatus.UNDECIDED in statuses:
            lines.append("A figure is too near to its goal to be sure. More matches would tell.")
        return lines


def summary(study: BalanceReport, play: BestPlay) -> dict[str, str]:
    """Return the figures that sum up a roster, in words, by their headings."""
    scores = [each.score.estimate for each in study.minicons if each.appearances]
    about, favourite = "" if play.proved else "about ", printable(next(iter(play.shares)))
    return {
        "Scores": f"{min(scores):.1f} to {max(scores):.1f}",
        "Draws": f"{study.draw_rate.estimate:.1%}",
        "Top share of best play": f"{about}{play.largest_share:.1%} ({favourite})",
        "Worth fielding": f"{about}{len(play.worth_fielding)} of {len(scores)}",
        "Draws in best play": f"{about}{play.draw_rate:.1%}",
    }
