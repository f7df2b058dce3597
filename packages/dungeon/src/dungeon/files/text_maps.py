"""Reading a map that is drawn as text.

```
version: 2
goal: exit AND treasure
rules:
  bomb_radius = 3
map:
  #######
  #@k1$E#
  #######
legend:
  k = key key=1
  1 = door key=1
```
"""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from dungeon.files.advice import Warnings, advise
from dungeon.files.lines import COMMENT, comment_in, lines_of
from dungeon.files.placements import meaning_of, read_detail, read_type
from dungeon.files.rules_files import read_section
from dungeon.limits import MAX_AREA, MAX_ENTITIES
from dungeon.model.catalogue import DEFINITIONS, DETAILS, placeable, until_redefined
from dungeon.model.entities import FLOOR
from dungeon.model.goals import as_goal
from dungeon.model.grid import Cell
from dungeon.model.maps import Map, Placement, check_count, check_size, plain
from dungeon.model.notes import Comment, Notes
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import Faults, check_version, parse_json
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import show

# Version 2 adds the rules. A map without them is written as version 1.
TEXT_VERSION = 2

Legend = dict[str, tuple[Placement, ...]]

_SECTIONS = Names("section", {n: n for n in ("version", "goal", "rules", "map", "legend", "order")})
_HEADING = re.compile(r"(\w{2,40})\s*:(.*)")
_LEGEND_LINE = re.compile(r"(\S)\s*=(.*)")
_LEGEND_ENTRY = re.compile(
    r'\s*([\w-]++)(?:\s++([\w-]++)\s*+=\s*+("(?:[^"\\]|\\.)*+"|[^\s,"]++))?\s*+(?:,(?!\s*$)|$)'
)
_ENTRY = re.compile(r"(?<=.)[=:]")
_RUN = re.compile(r"([0-9]{1,9}),([0-9]{1,9})(?:-([0-9]{1,9}),([0-9]{1,9}))?")


class _Line(NamedTuple):
    number: int
    indent: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"

    def place_of(self, x: int) -> str:
        return f"line {self.number}, column {self.indent + x + 1}"


_Sections = dict[str, list[_Line]]


def read_text_map(text: str, notes: Warnings) -> Map:
    faults = Faults()
    lines = lines_of(text)
    sections, headings = _split(lines, faults)
    for line in sections.get("version", ()):
        with faults.at(line.place):
            check_version(line.text, TEXT_VERSION)
    faults.raise_any()
    rows = sections.get("map")
    if not rows:
        raise GameRulesError('this is no map: it has no "map:" line with a picture under it')
    check_size(max(len(row.text) for row in rows), len(rows))

    goal, goal_place = None, ""
    if goal_lines := sections.get("goal"):
        written, goal_place = " ".join(line.text for line in goal_lines), goal_lines[0].place
        with faults.at(goal_place):
            goal = None if fold(written) == "none" else as_goal(written)
    rules = read_section([(line.place, line.text) for line in sections.get("rules", [])], faults)
    drawn = set().union(*[row.text for row in rows])
    legend = _read_legend(sections.get("legend", []), drawn, faults, notes)
    stacks = _read_picture(rows, _standard_legend() | legend, faults)
    placements = _in_order(stacks, sections.get("order", []), faults)
    players = [each.cell for each in placements if each.type == "player"]
    for x, y in players[1:]:
        faults.add("a second player", rows[y].place_of(x))
    if not players:
        faults.add("the picture has no player, @", rows[0].place)
    faults.raise_any()

    def place_of(number: int) -> tuple[str]:
        x, y = placements[number].cell
        return (rows[y].place_of(x),)

    symbols = tuple((symbol, meaning_of(stack)) for symbol, stack in legend.items() if stack)
    written_notes = Notes(*_comments(lines, sections, headings), symbols)
    level = Map(len(rows[0].text), len(rows), placements, goal, rules=rules, notes=written_notes)
    advise(level, notes, place_of, (goal_place,))
    return level


def _split(lines: list[str], faults: Faults) -> tuple[_Sections, dict[int, str]]:
    """Return each section's lines, bare and without comments, and the headings by their lines."""
    sections: _Sections = {}
    headings: dict[int, str] = {}
    current: list[_Line] | None = None
    for number, raw in enumerate(lines, start=1):
        content = unicodedata.normalize("NFC", raw.strip())
        if not content or content.startswith(COMMENT):
            continue
        line = _Line(number, len(raw) - len(raw.lstrip()), content)
        heading = _HEADING.fullmatch(content)
        # Among the rules, `bomb_radius: 3` is one more rule.
        in_rules = current is not None and current is sections.get("rules")
        if heading and not (in_rules and heading[2].strip() and not _SECTIONS.get(heading[1])):
            current = [line._replace(text=heading[2].strip())] if heading[2].strip() else []
            with faults.at(line.place):
                name = headings[number] = _SECTIONS.find(heading[1])
                if sections.setdefault(name, current) is not current:
                    raise GameRulesError(f'a second "{name}:" section')
        elif current is None:
            faults.add(f'expected a section, such as "map:", before {show(content)}', line.place)
            current = []
        else:
            current.append(line)
    return sections, headings


def _comments(
    lines: list[str], sections: _Sections, headings: dict[int, str]
) -> tuple[str, tuple[Comment, ...]]:
    """Return the hint, which opens the file up to any blank line, and the other comments."""
    places = {
        line.number: (name, str(index) if name == "map" else _ENTRY.split(line.text)[0].strip())
        for name, body in sections.items()
        for index, line in enumerate(body)
    } | {number: (name, "") for number, name in headings.items()}
    bare = [line.strip() for line in lines]
    start = next(number for number, line in enumerate(bare) if line)
    hint = list(itertools.takewhile(lambda line: line.startswith(COMMENT), bare[start:]))
    comments, below = [], ("", "")
    for number in range(len(bare), start + len(hint), -1):
        below = places.get(number, below)
        if bare[number - 1].startswith(COMMENT):
            comments.append(Comment(comment_in(bare[number - 1]), *below))
    return "\n".join(map(comment_in, hint)), tuple(reversed(comments))


@until_redefined
def _standard_legend() -> Legend:
    """Return each type's own symbol. One that two extensions share has to be in the legend."""
    symbols = {kind: DEFINITIONS[kind].symbol for kind in placeable()}
    uses = Counter(symbols.values())
    meanings = {s: (plain(kind, (0, 0)),) for kind, s in symbols.items() if uses[s] == 1}
    return {FLOOR: (), " ": (), **meanings}


def _read_legend(lines: list[_Line], drawn: set[str], faults: Faults, notes: Warnings) -> Legend:
    legend: Legend = {}
    entities = 0
    for line in lines:
        entities += 1 + line.text.count(",")
        check_count(entities)
        with faults.at(line.place):
            found = _LEGEND_LINE.fullmatch(line.text)
            if found is None:
                raise GameRulesError(
                    f'expected one character, "=" and its meaning, got {show(line.text)}'
                )
            if found[1] in legend:
                raise GameRulesError(f"{show(found[1])} is already in the legend")
            if found[1] not in drawn:
                notes.add(f"the legend has {show(found[1])}, but the picture does not", line.place)
            # Known from here on, so that a fault in its meaning is not repeated for each use.
            legend[found[1]] = ()
            if fold(found[2]) != "floor":
                legend[found[1]] = tuple(_read_stack(found[2], notes, line.place))
    return legend


def _read_stack(text: str, notes: Warnings, place: str) -> Iterator[Placement]:
    position = 0
    while position < len(text) or position == 0:
        entry = _LEGEND_ENTRY.match(text, position)
        if entry is None:
            raise GameRulesError(
                f'expected a meaning like "door key=1" or "wire, bomb", got {show(text.strip())}'
            )
        position, kind, details = entry.end(), read_type(entry[1], notes, place), {}
        if entry[2]:
            own = DETAILS.get(kind)
            if own is None or fold(entry[2]) != fold(own):
                only = f", only {show(own)}" if own else ""
                raise GameRulesError(f"a {kind} has no {show(entry[2])}{only}")
            details[own] = read_detail(kind, _unquoted(entry[3]), notes, place)
        yield Placement(kind, (0, 0), **details)


def _unquoted(value: str) -> object:
    try:
        return parse_json(value).data if value.startswith('"') else value
    except GameRulesError:
        raise GameRulesError(f"{show(value)} is not text as JSON would quote it") from None


def _read_picture(rows: list[_Line], legend: Legend, faults: Faults) -> dict[Cell, list[Placement]]:
    width = len(rows[0].text)
    check_count(sum(len(legend.get(symbol, ())) for row in rows for symbol in row.text))
    stacks, unknown = {}, set()
    for y, row in enumerate(rows):
        if len(row.text) != width:
            faults.add(
                f"this row is {len(row.text)} wide and the first is {width}; "
                f'draw floor at the edge as "{FLOOR}"',
                row.place,
            )
        for x, symbol in enumerate(row.text):
            if stack := legend.get(symbol):
                stacks[x, y] = [attrs.evolve(each, cell=(x, y)) for each in reversed(stack)]
            elif stack is None and symbol not in unknown:
                unknown.add(symbol)
                hint = "add it there, or install the extension whose symbol it is"
                faults.add(f"{show(symbol)} is not in the legend: {hint}", row.place_of(x))
    return stacks


def _in_order(
    stacks: dict[Cell, list[Placement]], lines: list[_Line], faults: Faults
) -> list[Placement]:
    """Return the entities that the order names, then the rest in reading order.

    Each stack has its oldest entity last. Each mention of a cell takes the next one.
    """
    placements, visited = [], 0
    for line in lines:
        for word in re.finditer(r"\S+", line.text):
            with faults.at(line.place):
                cells = _run(word[0])
                if len(cells) == 1 and not stacks.get(cells[0]):
                    raise GameRulesError(f"the order names {word[0]}, where no entity is left")
                placements += [stacks[cell].pop() for cell in cells if stacks.get(cell)]
                visited += len(cells)
            if visited > MAX_AREA + MAX_ENTITIES:
                raise LimitError(
                    f"the order is past the limit of {MAX_AREA + MAX_ENTITIES:,} cells"
                )
    return placements + [each for stack in stacks.values() for each in reversed(stack)]


def _run(word: str) -> list[Cell]:
    """Return the cell `3,1`, or the cells of the straight run `3,1-3,7`."""
    found = _RUN.fullmatch(word)
    if found:
        x, y, end_x, end_y = map(int, found.groups() if found[3] else found.groups()[:2] * 2)
        length = abs(end_x - x) + abs(end_y - y)
        if (x == end_x or y == end_y) and length < MAX_AREA:
            dx, dy = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y)
            return [(x + dx * step, y + dy * step) for step in range(length + 1)]
    raise GameRulesError(
        f"expected a cell like 3,1 or a straight run like 3,1-3,7, got {show(word)}"
    )
