"""The report's sections."""

import base64
import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gamerules import Interval
from minicon_sim.analysis.balancing.comparison import Change, Comparison, changes_of
from minicon_sim.analysis.balancing.matchups import Matchup
from minicon_sim.analysis.balancing.report import Standing, ends, left_out, score
from minicon_sim.analysis.metagame.report import BestPlay, Share
from minicon_sim.analysis.tuning.levers import dials_of, edits_between
from minicon_sim.analysis.tuning.patch import summary
from minicon_sim.model.match import Match
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.opponents import Opponent
from minicon_sim.report.findings import Report
from minicon_sim.report.markup import Content, Replays, table, tag

_MOST_PAIRS = 10
_MOST_LINEUPS = 8


class Sections:
    """Writes the sections of one report, and collects the `replays` that they open."""

    def __init__(self, report: Report) -> None:
        self.replays = Replays()
        self._report, self._study = report, report.study
        fielded = (each for each in report.study.minicons if each.appearances)
        self._ranked = sorted(fielded, key=lambda each: -each.score.estimate)

    def all(self) -> dict[str, list[Element]]:
        """Return the content of each section by its title."""
        report, patch = self._report, {}
        if report.comparison and report.best_play_before:
            patch["The patch"] = self._patch(report.comparison, report.best_play_before)
        found = {"Scores": self._scores(), "Matchups": self._matchups(), "Pairs": self._pairs()}
        return patch | found | {"Best play": self._best_play()}

    def headlines(self) -> Element:
        """Return the figures that sum the roster up, each with what it was before the patch."""
        report, before = self._report, {}
        if report.comparison and report.best_play_before:
            before = summary(report.comparison.before, report.best_play_before)
        tiles = []
        for name, text in summary(self._study, report.best_play).items():
            figure: Content = text
            if name == "Draws" and (number := self._study.draw_example) is not None:
                figure = self.replays.button(text, self._study.match(number), "One of the draws")
            was = [tag("dd.note", f"was {before[name]}")] if before else []
            tiles.append(tag("div", tag("dt", name), tag("dd", figure), *was))
        return tag("dl.headlines", *tiles)

    def _patch(self, comparison: Comparison, before: BestPlay) -> list[Element]:
        old_study = comparison.before

        def figure(standing: Standing | None, number: int | None, when: str) -> Content:
            if standing is None or number is None:
                return score(standing)
            match = (self._study if when == "after" else old_study).match(number)
            about = f"A match that the patch to {standing.name} turned, as it went {when}"
            return self.replays.button(score(standing), match, about)

        def row(change: Change) -> list[Content]:
            old, new, gain = change
            number = self._report.turned.get(new.name) if new else None
            notes = _notes(
                old_study.roster[old.name] if old else None,
                self._study.roster[new.name] if new else None,
            )
            scores = figure(old, number, "before"), " → ", figure(new, number, "after")
            moved = f"{gain.estimate:+.1f} ± {(gain.high - gain.low) / 2:.1f}" if gain else ""
            share = str(self._report.best_play.shares[new.name]) if new else "-"
            was = f"was {before.shares[old.name]}" if old else ""
            return [
                tag("span", change.label, *(tag("small", note) for note in notes)),
                tag("span", *scores, tag("small", moved)),
                tag("span", share, tag("small", was)),
            ]

        changes = sorted(
            (each for each in changes_of(comparison) if each.is_fielded),
            key=lambda each: -abs(each.gain.estimate) if each.gain else -math.inf,
        )
        games = (
            {*str(each.roster.game).splitlines(), f"Round limit {each.settings.round_limit}"}
            | {f"Type multiplier {each.settings.type_multiplier}"}
            for each in (old_study, self._study)
        )
        was, now = games
        return [
            tag(
                "p",
                "Scores and shares of best play, before and after. An edited minicon's two scores"
                " open one match that the patch turned, as it went each time."
                if comparison.paired
                else "The two rosters allow different lineups, so they played different matches.",
            ),
            *(tag("p", "Was: ", tag("s", line)) for line in sorted(was - now)),
            *(tag("p", "Now: ", tag("b", line)) for line in sorted(now - was)),
            table("patch", ("Minicon", "Score", "Best play"), map(row, changes)),
        ]

    def _scores(self) -> list[Element]:
        reach = math.ceil(max(3, *(abs(end - 50) for end in self._ends())))

        def rows() -> Iterator[list[Content]]:
            for each in self._ranked:
                minicon, match = self._study.roster[each.name], self._study.sample(each.name)
                kind = str(minicon.type) + (f", cost {minicon.cost}" if minicon.cost else "")
                about = f"One of the matches behind the score of {each.name}"
                places = (f"{50 + 50 * (end - 50) / reach:.2f}%" for end in _points(each.score))
                yield [
                    tag("span", each.name, tag("small", kind), title=str(minicon)),
                    _with_ends(each.score, ".1f", self.replays.button(score(each), match, about)),
                    tag(
                        "div.interval." + ("above" if each.score.estimate >= 50 else "below"),
                        style="--low:{};--at:{};--high:{}".format(*places),
                    ),
                ]

        axis = tag("span.axis", *(tag("span", str(50 + way * reach)) for way in (-1, 0, 1)))
        return [
            tag(
                "p",
                "A score is the points, out of 100, of the random lineups that field a minicon,"
                " with a draw counting half. Under it is its 95% interval.",
            ),
            table("scores", ("Minicon", "Score", axis), rows()),
            *(tag("p", line) for line in left_out(self._study)),
        ]

    def _ends(self) -> Iterator[float]:
        return (end for each in self._ranked for end in _points(each.score))

    def _matchups(self) -> list[Element]:
        cells = {(each.minicon, each.against): each for each in self._report.matchups}
        reach = max([10, *(each.score.estimate - 50 for each in cells.values())])

        def cell(matchup: Matchup | None) -> Content:
            if matchup is None:
                return ""
            lead, found = matchup.score.estimate - 50, matchup.score
            about = (
                f"{matchup.minicon} scores {found.estimate:.1f} ({ends(found)}) against"
                f" {matchup.against}, over {matchup.matches:,} matches such as this"
            )
            shade = (
                f"--tone:var(--{'above' if lead > 0 else 'below'});--mix:{abs(lead) / reach:.2f}"
            )
            match = self._study.match(matchup.example)
            return self.replays.button(f"{found.estimate:.0f}", match, about, style=shade)

        names = [each.name for each in self._ranked]
        rows = ([one, *(cell(cells.get((one, two))) for two in names)] for one in names)
        data = base64.b64encode(self._report.to_csv().encode("utf-8-sig")).decode()
        return [
            tag(
                "p",
                "Each row's score against each column, over the matches in which the two are on"
                " opposite sides only. Blue favours the row, and orange the column. ",
                tag(
                    "a", "Save as CSV", href=f"data:text/csv;base64,{data}", download="matchups.csv"
                ),
            ),
            table("matrix", ("", *(tag("span", name) for name in names)), rows),
        ]

    def _pairs(self) -> list[Element]:
        rows: list[list[Content]] = []
        for pair in self._report.pairs[:_MOST_PAIRS]:
            if pair.synergy.low > 0:
                names = " and ".join(pair.minicons)
                about = f"One of {pair.matches:,} matches with {names} side by side"
                figure = f"{pair.score.estimate:.1f}"
                button = self.replays.button(figure, self._study.match(pair.example), about)
                rows.append(
                    [names, _with_ends(pair.synergy, "+.1f"), _with_ends(pair.score, ".1f", button)]
                )
        return [
            tag(
                "p",
                "Synergy is the points that two minicons gain together, beyond each one's worth.",
            ),
            table("pairs", ("Pair", "Synergy", "Score"), rows)
            if rows
            else tag("p", "No two minicons clearly do better together."),
        ]

    def _best_play(self) -> list[Element]:
        play, settings = self._report.best_play, self._study.settings
        attack, defence = play.attack[0].lineup, play.defence[0].lineup

        def row(each: Opponent, role: str) -> list[Content]:
            sides = (each.lineup, defence) if role == "Attack" else (attack, each.lineup)
            about = f"{each}, against the other side's most frequent lineup"
            match = Match(*sides, settings=settings)
            return [str(each), self.replays.button(f"{float(each.weight):.1%}", match, about)]

        def mix(role: str, own: tuple[Opponent, ...]) -> Iterator[Element]:
            rows = [row(each, role) for each in own]
            yield table("mix", (role, "Weight"), rows[:_MOST_LINEUPS])
            if rest := own[_MOST_LINEUPS:]:
                more = f"{len(rest)} more, {float(sum(each.weight for each in rest)):.1%} in all"
                folded = table("mix", (role, "Weight"), rows[_MOST_LINEUPS:])
                yield tag("details", tag("summary", more), folded)

        shares = ((name, str(share), _bar(share)) for name, share in play.shares.items())
        return [
            tag(
                "p",
                "Any one lineup can be countered, so best play is a random mix of them. A minicon's"
                " share is how often a best mix fields it. Each side may have several, so it can be"
                " a range. ",
                "These mixes are proved against every legal lineup."
                if play.proved
                else tag("b", "There was no time to prove these mixes, so they are estimates."),
            ),
            tag(
                "div.columns",
                table("shares", ("Minicon", "Share", ""), shares),
                tag("div", *mix("Defence", play.defence), *mix("Attack", play.attack)),
            ),
        ]


def _notes(old: Minicon | None, new: Minicon | None) -> list[str]:
    """Return what a patch did to a minicon: its numbers or, if more changed, all of it."""
    if old is None or new is None:
        return ["removed" if new is None else f"added: {new}"]
    renumbered = old
    for dial in set(dials_of(old)) & set(dials_of(new)):
        renumbered = dial.written(renumbered, dial.read(new))
    if renumbered != new:
        return [f"was {old}", f"now {new}"]
    return [f"{each.stat} {each.before} → {each.after}" for each in edits_between(old, new)]


def _points(interval: Interval) -> tuple[float, float, float]:
    return interval.low, interval.estimate, interval.high


def _with_ends(interval: Interval, style: str, figure: Element | None = None) -> Element:
    shown = f"{interval.estimate:{style}}" if figure is None else figure
    return tag("span", shown, tag("small", ends(interval, style)))


def _bar(share: Share) -> Element:
    return tag("div.share", style=f"--low:{share.least:.1%};--high:{share.most:.1%}")
