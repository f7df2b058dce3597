"""The mix of defending lineups that concedes least, and the exact best reply to it."""

from concurrent.futures import Executor

from gamerules.plumbing.budget import OutOfBudget
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.report import MetaReport, MetaStatus, Reply
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_META_LINEUPS, MAX_META_SECONDS
from minicon_sim.model.match import Settings
from minicon_sim.model.opponents import Field
from minicon_sim.model.roster import Roster

SECONDS = Bounded(0, limit=MAX_META_SECONDS, whole=False)


def meta(
    roster: Roster | None = None,
    *,
    size: int | None = None,
    rules: LineupRule | None = None,
    seconds: float = 600,
    settings: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> MetaReport:
    """Find the mix of defending lineups against which the best attacker scores least.

    Both sides field `size` different minicons that meet the rules, at equal trophies. After
    `seconds`, or on Ctrl-C, it returns the best mix so far. The first answer, for which every
    lineup plays once, is finished even if that takes longer. It needs the extra `meta`.
    """
    roster = roster or builtin_roster()
    lineups, settings = Lineups(roster, size, rules), settings or roster.settings
    lineups.refuse_past(MAX_META_LINEUPS, lineups.count, "lineups for the metagame")
    SECONDS.check("seconds", seconds)
    with needs_extra("gamerules-minicon-sim", "meta", "solving the metagame"):
        from minicon_sim.analysis.metagame.equilibrium import opponents_of, proved, shares_by_name
        from minicon_sim.analysis.metagame.search import Search

    search = Search(lineups, settings, Runner(executor, chunk_size, True), seconds, progress)
    status, found = MetaStatus.OUT_OF_TIME, None
    try:
        search.run()
        status = MetaStatus.SOLVED
        found = proved(search.oracle)
    except OutOfBudget:
        pass
    except KeyboardInterrupt:
        status = status if status is MetaStatus.SOLVED else MetaStatus.INTERRUPTED
    if search.best is None:
        raise KeyboardInterrupt
    defence, reply, points = search.best
    used = {*defence.lineups.flat, *reply, *(found.tied if found else ())}
    return MetaReport(
        Field(
            opponents_of(defence, lineups), roster, settings, "" if rules is None else str(rules)
        ),
        Reply(lineups.minicons(reply), defence.score(points)),
        status,
        shares=None if found is None else shares_by_name(found, lineups),
        never_fielded=tuple(each.name for place, each in enumerate(roster) if place not in used),
        choices=lineups.choices,
    )
