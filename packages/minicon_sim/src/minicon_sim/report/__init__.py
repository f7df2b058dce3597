"""A roster's balance as one offline web page, for a designer to pass to the team (extra `meta`)."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-minicon-sim", "meta", "the report"):
    from minicon_sim.analysis.balancing.matchups import Matchup, Pair
    from minicon_sim.report.findings import Report, report
    from minicon_sim.report.page import report_html

__all__ = ["Matchup", "Pair", "Report", "report", "report_html"]
