"""What a search for the best mix found."""

from collections.abc import Iterable
from typing import Any

import attrs

from gamerules.plumbing.names import Choice
from gamerules.plumbing.plain import Plain, pick
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import Field, Opponent, names_of

_MOST_PRINTED = 15


class MetaStatus(Choice):
    """Why a search ended. Only `SOLVED` proves that no other mix concedes less."""

    SOLVED = "solved"
    OUT_OF_TIME = "out_of_time"
    INTERRUPTED = "interrupted"


@attrs.frozen
class Reply:
    """A lineup and its points out of 100 against a field, a draw counting half."""

    lineup: tuple[Minicon, ...]
    score: float

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {"lineup": [minicon.name for minicon in self.lineup], "score": self.score}

    def __str__(self) -> str:
        return names_of(self.lineup)


@attrs.frozen
class Share:
    """The part of its matches in which a best mix fields a minicon, from 0 to 1.

    Attack and defence have different best mixes, and each may have many, so it is a range.
    """

    least: float
    most: float

    def __str__(self) -> str:
        least = "" if self.least == self.most else f"{100 * self.least:.1f} to "
        return f"{least}{self.most:.1%}"


@attrs.frozen
class BestPlay(Plain):
    """A best mix for each side, the share of draws between the two, and each minicon's `Share`.

    Unless it is `proved`, these are only the best mixes among the lineups that there was time for.
    """

    proved: bool
    shares: dict[str, Share] = attrs.field(hash=False)
    draw_rate: float
    defence: tuple[Opponent, ...] = attrs.field(repr=False)
    attack: tuple[Opponent, ...] = attrs.field(repr=False)

    _json_with = ("largest_share", "worth_fielding")

    @property
    def largest_share(self) -> float:
        """The most that any best mix fields any minicon. That minicon is the first in `shares`."""
        return max(share.most for share in self.shares.values())

    @property
    def worth_fielding(self) -> tuple[str, ...]:
        """The minicons that some best mix fields."""
        return tuple(name for name, share in self.shares.items() if share.most)


@attrs.frozen
class MetaReport:
    """A `mix` of defending lineups, whose weights add up to 1, heaviest first.

    `best_reply` is exact however the search ended: no legal attacker scores more against the mix,
    as `counter(report.mix)` can confirm. `choices` are the minicons that were on offer, and
    `never_fielded` those in neither the mix nor its reply. If there was time to prove the `shares`
    over all best mixes, it holds only minicons that no best mix or best reply of either side uses.
    """

    mix: Field
    best_reply: Reply
    status: MetaStatus
    choices: tuple[Minicon, ...] = attrs.field(repr=False)
    shares: dict[str, Share] | None = attrs.field(hash=False)
    never_fielded: tuple[str, ...]

    @property
    def fielded(self) -> dict[str, float]:
        """The share of matches in which the mix fields each minicon, most often first."""
        shares = {
            minicon.name: float(sum(each.weight for each in self.mix if minicon in each.lineup))
            for minicon in self.choices
        }
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data, which is also a field file."""
        found = pick(self, "status", "best_reply", "fielded", "shares", "never_fielded")
        return found | self.mix.to_json()

    def __str__(self) -> str:
        ending = "The time ran out" if self.status is MetaStatus.OUT_OF_TIME else "Interrupted"
        fielded = [
            (name, f"{share:.1%}", self.shares[name] if self.shares else "unknown")
            for name, share in self.fielded.items()
            if name not in self.never_fielded
        ]
        unused = "Never worth fielding, on either side" if self.shares else "Not in these lineups"
        return "\n".join(
            [
                "Solved: no defence concedes less than this mix."
                if self.status is MetaStatus.SOLVED
                else f"{ending}: this is the best mix so far, and another may concede less.",
                f"The best reply of all scores {self.best_reply.score:.2f}: {self.best_reply}.",
                "",
                *text_table(("Defending lineup", ">Weight"), _rows(self.mix)),
                "",
                *text_table(("Minicon", ">Fielded", ">Share of best play"), fielded),
                "",
                f"{unused}: {printable(', '.join(self.never_fielded)) or 'nobody'}.",
            ]
        )


def _rows(mix: Field) -> Iterable[tuple[str, str]]:
    yield from ((str(each), f"{float(each.weight):.1%}") for each in mix[:_MOST_PRINTED])
    if rest := mix[_MOST_PRINTED:]:
        yield f"{len(rest)} more", f"{float(sum(each.weight for each in rest)):.1%}"
