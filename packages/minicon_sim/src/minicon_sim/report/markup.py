"""Building the page as a tree, in which users' text can only ever be text."""

import base64
import zlib
from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element

from gamerules.plumbing.text import printable
from minicon_sim.model.match import Match
from minicon_sim.replay.page import replay_data
from minicon_sim.rules.battle import play

Content: TypeAlias = Element | str


def tag(name: str, *content: Content, **attributes: str) -> Element:
    """Return an element. Its classes follow its name, as in `td.number`."""
    name, *classes = name.split(".")
    given = {key.replace("_", "-"): printable(value) for key, value in attributes.items()}
    element = Element(name, given | ({"class": " ".join(classes)} if classes else {}))
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(part)
        else:
            element.text = (element.text or "") + printable(part)
    return element


def table(kind: str, headings: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Element:
    """Return a table whose rows are headed by their first cells, in a box that can scroll."""
    head = tag("tr", *(tag("th", each, scope="col") for each in headings))
    body = (
        tag("tr", tag("th", first, scope="row"), *(tag("td", each) for each in rest))
        for first, *rest in rows
    )
    return tag("div.scroll", tag(f"table.{kind}", tag("thead", head), tag("tbody", *body)))


class Replays:
    """The matches that figures open, each held once."""

    def __init__(self) -> None:
        self._numbers: dict[Match, int] = {}

    def button(self, figure: str, match: Match, about: str, **attributes: str) -> Element:
        """Return a figure that opens the match, under a line that says what it is `about`."""
        number = str(self._numbers.setdefault(match, len(self._numbers)))
        return tag("button", figure, title=about, data_replay=number, **attributes)

    def packed(self) -> list[str]:
        """Return each replay's data, deflated, since a matrix has hundreds behind it."""
        texts = (replay_data(play(match)) for match in self._numbers)
        return [base64.b64encode(zlib.compress(text.encode())).decode() for text in texts]
