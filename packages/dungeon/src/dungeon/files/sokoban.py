"""Sokoban collections: boards in XSB, with comments between them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dungeon.errors import IllegalArgumentError
from dungeon.files.advice import Warnings
from dungeon.files.lines import COMMENT, comment_lines, lines_of
from dungeon.model.catalogue import EntityType
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell, around, flood, reading_order
from dungeon.model.maps import Map, Placement, check_count, check_size
from dungeon.model.notes import Comment, Notes
from gamerules import GameRulesError
from gamerules.plumbing.documents import Faults, located
from gamerules.plumbing.text import show
from gamerules.requirements import Has

NO_SPAWNING = Rules(
    zombie_spawn_period=0,
    zombie_spawn_period_hard=0,
    spider_spawn_period=0,
    mercenary_spawn_period=0,
    hydra_spawn_period=0,
)

_GOAL = Has("boulders")
_PIECES: dict[str, tuple[EntityType, ...]] = {
    "#": (EntityType.WALL,),
    "@": (EntityType.PLAYER,),
    "+": (EntityType.SWITCH, EntityType.PLAYER),
    "$": (EntityType.BOULDER,),
    "*": (EntityType.SWITCH, EntityType.BOULDER),
    ".": (EntityType.SWITCH,),
}
_SYMBOLS = {tuple(sorted(pieces)): symbol for symbol, pieces in _PIECES.items()}
# A board that was copied from a web page has no-break spaces.
_FLOORS = " -_\xa0"
_ALPHABET = frozenset([*_PIECES, *_FLOORS])
_WORD = re.compile(r"[^\W\d_]{3}")
_TITLE = re.compile(r"title\s*:(.*)", re.IGNORECASE)


class Board(NamedTuple):
    """One level of a collection, not yet checked. Its `rows` start on a `line` of the file."""

    number: int
    line: int
    rows: list[str]
    comments: list[str]

    @property
    def place(self) -> str:
        return f"level {self.number}, line {self.line}"

    def place_of(self, cell: Cell) -> str:
        return f"level {self.number}, line {self.line + cell[1]}, column {cell[0] + 1}"


def split_boards(text: str) -> list[Board]:
    """Return a collection's boards, each with the comments that belong to it."""
    lines = lines_of(text)
    cut = [line.partition(COMMENT)[0].rstrip() for line in lines]
    spans = list(_board_spans(cut))
    if not spans:
        raise GameRulesError('this is no Sokoban file: it has no board, with rows like "#@$.#"')
    # Some collections put a level's title and author straight below it, and others above.
    is_below = any(map(str.strip, lines[spans[-1].stop :][:1]))
    boards: list[Board] = []
    start = 0
    for span, following in itertools.zip_longest(spans, spans[1:]):
        stop = span.stop if following else len(lines)
        while following and is_below and stop < following.start and lines[stop].strip():
            stop += 1
        rest = (lines[n][len(cut[n]) if n in span else 0 :].strip() for n in range(start, stop))
        comments = [each.removeprefix(COMMENT).strip() for each in rest if each]
        boards.append(Board(len(boards) + 1, span.start + 1, cut[span.start : span.stop], comments))
        start = stop
    return boards


def _board_spans(lines: list[str]) -> Iterator[range]:
    start = 0
    for may_be_rows, group in itertools.groupby(lines, _may_be_a_row):
        run = list(group)
        if may_be_rows and (sure := [n for n, line in enumerate(run) if _is_drawn(line)]):
            span = range(start + sure[0], start + sure[-1] + 1)
            # A lone line of walls is a rule across the page.
            if len(span) > 1 or (set(run[sure[0]]) <= _ALPHABET and "$" in run[sure[0]]):
                yield span
        start += len(run)


def _may_be_a_row(line: str) -> bool:
    """A mistyped row counts, so that it is refused and does not renumber the levels after it."""
    if _ALPHABET.issuperset(line):
        return bool(line.strip(_FLOORS))
    return line.lstrip(f"{_FLOORS}\t").startswith("#") and not _WORD.search(line)


def _is_drawn(line: str) -> bool:
    """Return whether a line is a row even at a board's top or bottom, unlike `#7` or `* * *`."""
    if _ALPHABET.issuperset(line):
        return any(symbol in line for symbol in "#@$")
    return line.count("#") > 1 and line.endswith("#")


def read_board(board: Board, warnings: Warnings) -> Map:
    faults, rows = Faults(), board.rows
    width = max(map(len, rows))
    with located(board.place):
        check_size(width, len(rows))
        check_count(sum(len(row) - sum(map(row.count, _FLOORS)) for row in rows))
    placements: list[Placement] = []
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            placements += [Placement(kind, (x, y)) for kind in _PIECES.get(symbol, ())]
            if symbol not in _ALPHABET:
                fault = f"{show(symbol)} is no Sokoban symbol; expected # @ + $ * . or a space"
                faults.add(fault, board.place_of((x, y)))
    faults.raise_any()
    players = [each.cell for each in placements if each.type is EntityType.PLAYER]
    for cell in players[1:]:
        faults.add("a second player", board.place_of(cell))
    if not players:
        faults.add("the board has no player, @ or +", board.place)
    counts = Counter(each.type for each in placements)
    if shortage := _shortage(counts):
        faults.add(f"the board has {shortage}", board.place)
    faults.raise_any()

    level = Map(width, len(rows), placements, _GOAL, rules=NO_SPAWNING, notes=_notes(board))
    if counts[EntityType.BOULDER] > counts[EntityType.SWITCH]:
        warnings.add("the board has more boulders than switches", board.place)
    if gap := _gap(level):
        warnings.add("the walls leave the board open here", board.place_of(gap))
    return level


def _notes(board: Board) -> Notes:
    hint, comments = "", []
    for line in board.comments:
        if not hint and (title := _TITLE.fullmatch(line)):
            hint = title[1].strip()
        else:
            comments.append(Comment(line, "map"))
    return Notes(hint, tuple(comments))


def _shortage(counts: Counter[EntityType]) -> str | None:
    boulders, switches = counts[EntityType.BOULDER], counts[EntityType.SWITCH]
    if not switches:
        return "no switch"
    if boulders < switches:
        return f"fewer boulders than switches, {boulders} for {switches}"
    return None


def _gap(level: Map) -> Cell | None:
    """Return the nearest cell on the map's edge from which no wall keeps the player."""
    floor = set(itertools.product(range(level.width), range(level.height)))
    floor -= {each.cell for each in level.entities if each.type is EntityType.WALL}
    start = [each.cell for each in level.entities if each.type is EntityType.PLAYER]
    for x, y in flood(start, lambda cell: [near for near in around(cell) if near in floor]):
        if x in (0, level.width - 1) or y in (0, level.height - 1):
            return x, y
    return None


def is_sokoban(level: Map) -> bool:
    """Return whether XSB holds all of a map, its rules too."""
    return level.rules == NO_SPAWNING and _misfit(level) is None


def as_xsb(level: Map) -> str:
    """Return a map's board. One that its walls do not close gets a wall all round."""
    if misfit := _misfit(level):
        raise IllegalArgumentError(f"XSB cannot hold {show(level.name)}: {misfit}")
    grid = [[" "] * level.width for _ in range(level.height)]
    for (x, y), stack in _stacks(level).items():
        grid[y][x] = _SYMBOLS[stack]
    rows = ["".join(row) for row in grid]
    if _gap(level) or not all(_is_drawn(row) for row in rows if row.strip()):
        rows = ["#" * (level.width + 2), *(f"#{row}#" for row in rows), "#" * (level.width + 2)]
    notes = level.notes
    lines = [line for each in notes.comments for line in comment_lines(each.text)]
    if title := " ".join(notes.hint.split()):
        lines.append(f"{COMMENT} Title: {title}")
    lines += [""] * bool(lines) + [row.rstrip() for row in rows if row.strip()]
    return "\n".join(lines) + "\n"


def _stacks(level: Map) -> dict[Cell, tuple[EntityType, ...]]:
    """Return the types in each cell, with walls that a map lists twice counted once."""
    stacks: dict[Cell, tuple[EntityType, ...]] = {}
    for each in sorted(level.entities, key=lambda each: (reading_order(each.cell), each.type)):
        if each.type is not EntityType.WALL or each.type not in stacks.get(each.cell, ()):
            stacks[each.cell] = (*stacks.get(each.cell, ()), each.type)
    return stacks


def _misfit(level: Map) -> str | None:
    for (x, y), stack in _stacks(level).items():
        if stack not in _SYMBOLS:
            return f"it has no symbol for the {' and '.join(stack)} at {x},{y}"
    if any(each.logic for each in level.entities):
        return "its switches have no logic"
    if level.goal != _GOAL:
        return 'its only goal is "boulders"'
    shortage = _shortage(Counter(each.type for each in level.entities))
    return shortage and f"the map has {shortage}"
