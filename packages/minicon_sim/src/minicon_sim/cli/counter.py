"""`minicon counter`."""

from typing import Annotated, TypeAlias

from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf
from minicon_sim import Roster, Settings, analysis
from minicon_sim.analysis import AtMost, Includes
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.cli.options import (
    Json,
    Multiplier,
    RosterFile,
    RoundLimit,
    roster_from,
    settings_from,
)
from minicon_sim.cli.searching import ALL_CORES, Running, search_options

Repeatable: TypeAlias = Annotated[list[str] | None, Parameter(negative="")]


def counter(
    *,
    against: str,
    side: Annotated[str, Parameter(name="--as")] = "attacker",
    roster: RosterFile = None,
    owned: str | None = None,
    orders_of: str | None = None,
    size: WholeOrNone = None,
    ban: Repeatable = None,
    include: Repeatable = None,
    cap: Repeatable = None,
    top: Whole = 10,
    type_multiplier: Multiplier = None,
    round_limit: RoundLimit = None,
    json: Json = False,
    running: Running = ALL_CORES,
) -> None:
    """Play every ordered lineup against one lineup, with equal trophies, and list the best.

    Parameters
    ----------
    against
        The lineup to beat, front first, with commas between.
    side
        The role of the lineups that are tried: attacker or defender.
    owned
        Use only these minicons.
    orders_of
        Try only the orders of this lineup.
    size
        The length of the lineups. The default is the opponent's.
    ban
        Minicons that no lineup may field.
    include
        Minicons that every lineup must field.
    cap
        The most minicons of a type, as in fire=2,water=1.
    top
        How many of the best to list.
    """
    minicons = roster_from(roster)
    if orders_of is not None:
        if owned is not None or size is not None:
            raise GameRulesError("--orders-of cannot be combined with --owned or --size")
        owned, size = orders_of, len(minicons.lineup(orders_of))
    rules = _rules(minicons, ",".join(ban or ()), ",".join(include or ()), ",".join(cap or ()))
    with search_options(running, "Playing lineups") as options:
        report = analysis.counter(
            against,
            roster=minicons,
            side=side,
            owned=owned,
            size=size,
            rules=rules,
            top=top,
            settings=settings_from(Settings(), type_multiplier, round_limit),
            **options,
        )
    if json:
        print_json(report.to_json())
    else:
        print(report)


def _rules(roster: Roster, banned: str, included: str, caps: str) -> LineupRule | None:
    parts: list[LineupRule] = [~Includes(each.name) for each in roster.lineup(banned)]
    parts += [Includes(each.name) for each in roster.lineup(included)]
    for cap in filter(str.strip, caps.split(",")):
        kind, equals, count = cap.partition("=")
        if not equals:
            raise GameRulesError(f"expected a cap such as fire=2, got {show(cap)}")
        parts.append(AtMost(as_int(count), kind))
    return AllOf(parts) if parts else None
