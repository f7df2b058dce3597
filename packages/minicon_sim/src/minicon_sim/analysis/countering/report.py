"""What a search for counters found."""

from typing import Any

import attrs

from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import text_table
from minicon_sim.analysis.verdicts import Verdict
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import names_of


@attrs.frozen
class Candidate(Plain):
    """One lineup and how it fared. `score` is its points out of 100, a draw counting half.

    `survivors` and `health` are its own when the match ended, added up over the opponents.
    Against several, the `verdict` says whether the score is above, at or below 50.
    """

    lineup: tuple[Minicon, ...]
    verdict: Verdict
    survivors: int
    health: int
    score: float

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return super().to_json() | {"lineup": [minicon.name for minicon in self.lineup]}

    def __str__(self) -> str:
        return names_of(self.lineup)


@attrs.frozen
class CounterReport(Plain):
    """How every legal lineup fared against each of the `opponents`, from its own point of view.

    `wins`, `draws` and `losses` count matches, whatever the opponent's weight.
    """

    wins: int
    draws: int
    losses: int
    best: tuple[Candidate, ...]
    opponents: int

    _json_with = ("lineups",)

    @property
    def lineups(self) -> int:
        """The number of ordered lineups played."""
        return (self.wins + self.draws + self.losses) // self.opponents

    def __str__(self) -> str:
        if not self.best:
            return "No lineup meets the rules."
        played = f"Lineups played: {self.lineups:,}"
        counts = f"wins {self.wins:,}, draws {self.draws:,}, losses {self.losses:,}"
        if self.opponents == 1:
            rows = [(each, each.verdict, each.survivors, each.health) for each in self.best]
            table = text_table(("Best lineups", ">Result", ">Survivors", ">Health"), rows)
        else:
            played += f", each against {self.opponents:,}"
            means = [
                (each, f"{each.score:.1f}", f"{each.survivors / self.opponents:.2f}")
                for each in self.best
            ]
            table = text_table(("Best lineups", ">Score", ">Mean survivors"), means)
        return "\n".join([f"{played} ({counts})", "", *table])
