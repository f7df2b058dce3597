"""Filling the report's template."""

import html
import string
from importlib import resources
from xml.etree.ElementTree import tostring

from gamerules.plumbing.documents import dumps
from gamerules.plumbing.text import printable
from minicon_sim.analysis.balancing.report import heading
from minicon_sim.replay.page import digest, page_around, script_hash
from minicon_sim.report.findings import Report
from minicon_sim.report.markup import tag
from minicon_sim.report.sections import Sections

# Stands in the replay page where the script puts a match.
_MARK = "@match@"


def report_html(report: Report, *, title: str = "Balance report") -> str:
    """Return a whole HTML page, with the replays behind its figures. It loads nothing."""
    sections, budget = Sections(report), report.study.roster.game.budget
    parts = sections.all()
    places = {name: name.lower().replace(" ", "-") for name in parts}
    facts = heading(report.study) + ("" if budget is None else f", budget {budget}")
    body = tag(
        "main",
        tag("h1", title),
        tag("p", f"{facts}. An underlined figure, or a cell of the matrix, opens a replay."),
        tag("nav", *(tag("a", name, href=f"#{place}") for name, place in places.items())),
        sections.headlines(),
        *(tag("section", tag("h2", name), *parts[name], id=places[name]) for name in parts),
    )
    around = page_around(_MARK, "Replay").split(_MARK)
    script = _asset("report.js")
    return string.Template(_asset("report.html")).substitute(
        title=html.escape(printable(title)),
        style=_asset("report.css"),
        body=tostring(body, encoding="unicode", method="html"),
        replays=dumps({"around": around, "packed": sections.replays.packed()}).replace(
            "<", "\\u003c"
        ),
        script=script,
        script_hash=digest(script),
        replay_hash=script_hash(),
    )


def _asset(name: str) -> str:
    return resources.files("minicon_sim.report").joinpath(name).read_text(encoding="utf-8")
