"""How a match came out."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from gamerules.plumbing.plain import pick
from minicon_sim.model.events import Ending, Event, Reason, Round, Winner
from minicon_sim.model.fields import record
from minicon_sim.model.log import Log, to_log
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Profile

T_co = TypeVar("T_co", covariant=True)


class Sides(NamedTuple, Generic[T_co]):
    """One value for each side."""

    attacker: T_co
    defender: T_co

    def of(self, side: Side | str) -> T_co:
        """Return that side's value."""
        return self.attacker if Side(side) is Side.ATTACKER else self.defender


@record
class Figures(NamedTuple):
    """A minicon's health and attack at some moment. It is dead when its health is 0."""

    health: int
    attack: int


def ending_with(attackers: int, defenders: int) -> Ending:
    """Return the ending of a match that stops with these numbers of survivors."""
    reason = Reason.ROUND_LIMIT if attackers and defenders else Reason.WIPEOUT
    if attackers == defenders:
        return Ending(Winner.DRAW, reason)
    return Ending(Winner.ATTACKER if attackers > defenders else Winner.DEFENDER, reason)


def _living(lineup: Iterable[Figures]) -> int:
    return sum(figures.health > 0 for figures in lineup)


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


@attrs.frozen
class Outcome:
    """How a match ended, without how it went. `final` has every slot, dead or summoned."""

    rounds: int
    final: Sides[tuple[Figures, ...]]

    @property
    def survivors(self) -> Sides[int]:
        """Each side's number of living minicons."""
        return Sides(_living(self.final.attacker), _living(self.final.defender))

    @property
    def winner(self) -> Winner:
        """The side with more survivors, or a draw."""
        return ending_with(*self.survivors).winner

    @property
    def reason(self) -> Reason:
        """Why the match ended."""
        return ending_with(*self.survivors).reason

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        final = {side.value: [list(each) for each in self.final.of(side)] for side in Side}
        return pick(self, "winner", "reason", "rounds", "survivors") | {"final": final}

    def __str__(self) -> str:
        verdict = "A draw," if self.winner is Winner.DRAW else f"The {self.winner} wins"
        score = f"{max(self.survivors)}-{min(self.survivors)}"
        limit = ", at the round limit" if self.reason is Reason.ROUND_LIMIT else ""
        return f"{verdict} {score} after {_rounds(self.rounds)}{limit}."


@attrs.frozen
class Result(Outcome):
    """An outcome with the lineups as they began and every round that led to it."""

    lineups: Sides[tuple[Profile, ...]] = attrs.field(repr=False)
    history: tuple[Round, ...] = attrs.field(repr=False)

    @property
    def outcome(self) -> Outcome:
        """The outcome alone, to compare with those of `play_many`."""
        return Outcome(self.rounds, self.final)

    @property
    def events(self) -> tuple[Event, ...]:
        """Every action and death in order, and then the ending."""
        return tuple(event for each in self.history for event in each.events)

    @property
    def log(self) -> Log:
        """The match as the game server logs it."""
        return to_log(self.history)

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data, the log included."""
        return {**super().to_json(), "log": self.log}


@attrs.frozen
class Unfinished(Result):
    """As much of a match as a log that ends early holds."""

    @property
    def winner(self) -> Winner:
        """Undecided, whoever is ahead."""
        return Winner.UNDECIDED

    @property
    def reason(self) -> Reason:
        """The log ends early."""
        return Reason.LOG_ENDS_EARLY

    @property
    def outcome(self) -> Outcome:
        """Itself, which equals the outcome of no match that was played to its end."""
        return self

    def __str__(self) -> str:
        alive = f"{self.survivors.attacker} against {self.survivors.defender}"
        return f"The log ends early, after {_rounds(self.rounds)}, with {alive} still standing."
