"""The options that say which game is studied, and which lineups are fielded."""

import re
from typing import Annotated, NamedTuple, TypeAlias

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf
from minicon_sim import Roster, Settings, load_roster
from minicon_sim.analysis import AtMost, Includes, LineupRule
from minicon_sim.cli.options import Multiplier, RosterFile, RoundLimit, roster_from, settings_from
from minicon_sim.model.minicons import LEVEL

Repeatable: TypeAlias = Annotated[list[str] | None, Parameter(negative="")]
Seed: TypeAlias = Annotated[
    WholeOrNone, Parameter(help="Decides the pairings. Without it, one is drawn and reported.")
]
Levels: TypeAlias = Annotated[
    str, Parameter(help="The levels that each fielded minicon is drawn from: 3, 1-5 or 1,5.")
]


class Studied(NamedTuple):
    """A roster, the settings of its matches, and the size of its lineups if that is not its own."""

    roster: Roster
    settings: Settings
    size: int | None


@Parameter(name="*", group="The game")
@attrs.frozen(kw_only=True)
class GameOptions:
    """Which game is studied.

    Args:
        db: An SQLite file or a URL, whose roster, size and type multiplier are used unless given.
        size: The length of each lineup: the game's own, or else 5.
    """

    roster: RosterFile = None
    db: str | None = None
    size: WholeOrNone = None
    type_multiplier: Multiplier = None
    round_limit: RoundLimit = None

    def studied(self) -> Studied:
        """Return the game that the options describe."""
        size, multiplier = self.size, self.type_multiplier
        if self.db is None:
            roster = roster_from(self.roster)
        else:
            from minicon_sim.database import read_game

            stored = read_game(self.db)
            roster = stored.roster if self.roster is None else load_roster(self.roster)
            size = stored.size if size is None else size
            multiplier = multiplier or str(stored.settings.type_multiplier)
        return Studied(roster, settings_from(roster.settings, multiplier, self.round_limit), size)


BUILT_IN = GameOptions()


@Parameter(name="*", group="Lineup rules")
@attrs.frozen(kw_only=True)
class Rules:
    """Which lineups are legal.

    Args:
        ban: Minicons that no lineup may field.
        include: Minicons that every lineup must field.
        cap: The most minicons of a type, as in fire=2,water=1.
    """

    ban: Repeatable = None
    include: Repeatable = None
    cap: Repeatable = None

    def joined(self) -> LineupRule | None:
        """Return the rules as one, or None if there are none."""
        parts: list[LineupRule] = [~Includes(name) for name in items(self.ban)]
        parts += map(Includes, items(self.include))
        for cap in items(self.cap):
            kind, equals, count = cap.partition("=")
            if not equals:
                raise GameRulesError(f"expected a cap such as fire=2, got {show(cap)}")
            parts.append(AtMost(as_int(count), kind))
        return AllOf(parts) if parts else None


NO_RULES = Rules()


def items(option: list[str] | None) -> list[str]:
    """Return the items of an option that may be repeated, and may have commas between."""
    return [item.strip() for item in ",".join(option or ()).split(",") if item.strip()]


def levels_from(text: str) -> list[int]:
    """Return the levels that `--levels` names."""
    levels: list[int] = []
    for item in items([text]):
        ends = [as_int(end) for end in re.split(r"(?<=\d)\s*(?:-|\.\.)", item, maxsplit=1)]
        for end in ends:
            LEVEL.check("a level", end)
        levels += range(min(ends), max(ends) + 1)
    return levels
