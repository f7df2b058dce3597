"""Writing a map as text or as JSON. Either reads back as an equal map."""

import itertools
import string
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from dungeon.files.lines import COMMENT, comment_lines
from dungeon.files.placements import meaning_of
from dungeon.files.text_maps import TEXT_VERSION
from dungeon.model.catalogue import DEFINITIONS, EntityType
from dungeon.model.entities import FLOOR
from dungeon.model.figures import changes_in
from dungeon.model.goals import format_goal
from dungeon.model.grid import Cell, around, reading_order
from dungeon.model.maps import Map, Placement
from dungeon.model.notes import Notes
from gamerules.plumbing.documents import dumps

_SPARE = "123456789" + string.ascii_uppercase + string.ascii_lowercase + "0!%^?<>/{}"


def as_json(level: Map) -> str:
    """Return the JSON file, with a line for each entity."""
    parts = []
    for key, value in level.to_json().items():
        if key == "entities":
            rows = ",\n".join(f"    {dumps(entity)}" for entity in value)
            parts.append(f'  "entities": [\n{rows}\n  ]')
        else:
            parts.append(f'  "{key}": {dumps(value)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def as_text(level: Map) -> str:
    """Return the picture, its legend, and the order of its entities if that is not as drawn."""
    rows, legend = _draw(level)
    changes = changes_in(level.rules) if level.rules else {}
    order = textwrap.wrap(" ".join(_runs(_out_of_order(level))), width=96, break_on_hyphens=False)
    sections = {
        "rules": {n: f"{n} = {dumps(value).removesuffix('.0')}" for n, value in changes.items()},
        "map": {str(y): row for y, row in enumerate(rows)},
        "legend": {symbol: f"{symbol} = {meaning}" for meaning, symbol in legend.items()},
        "order": {str(number): line for number, line in enumerate(order)},
    }
    lines = {("version", ""): f"version: {TEXT_VERSION if level.rules else 1}"}
    if level.goal is not None:
        lines["goal", ""] = f"goal: {format_goal(level.goal)}"
    for name, entries in sections.items():
        if entries:
            lines[name, ""] = f"{name}:"
            lines |= {(name, entry): f"  {line}" for entry, line in entries.items()}
    return "\n".join(_annotated(lines, level.notes)) + "\n"


def _annotated(lines: dict[tuple[str, str], str], notes: Notes) -> Iterator[str]:
    """Yield the lines with each comment above its own, or else above its section or the picture."""
    above: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for each in notes.comments:
        places = [(each.section, each.entry), (each.section, ""), ("map", "")]
        # At the very top it would be read as the hint.
        if each.section == "version" and not notes.hint:
            del places[:2]
        place = next(filter(lines.__contains__, places)) if each.section else ("", "")
        above[place] += comment_lines(each.text)
    if notes.hint:
        yield from comment_lines(notes.hint)
    if above["version", ""]:
        above["version", ""] = ["", *above["version", ""], ""]
    for (section, entry), line in lines.items():
        if not entry and section not in ("version", "goal"):
            yield ""
        yield from (f"{'  ' if entry else ''}{comment}" for comment in above[section, entry])
        yield line
    yield from above["", ""]


def _draw(level: Map) -> tuple[list[str], dict[str, str]]:
    """Return the rows of the picture, and the character for each meaning in it."""
    stacks: dict[Cell, list[Placement]] = {}
    for each in level.entities:
        stacks.setdefault(each.cell, []).append(each)
    meanings = {cell: meaning_of(stack) for cell, stack in stacks.items()}
    drawn = set(meanings.values())
    chosen = {s: meaning for s, meaning in level.notes.symbols if meaning in drawn and _can_draw(s)}
    legend = {meaning: symbol for symbol, meaning in chosen.items()}
    # An extension's symbols count only where it is used, so installing one changes no other text.
    kinds = {*EntityType, *(each.type for each in level.entities)}
    unused = {DEFINITIONS[kind].symbol for kind in kinds} - chosen.keys()
    spare = itertools.filterfalse({*unused, *chosen}.__contains__, _spare_symbols())
    rows = [[FLOOR] * level.width for _ in range(level.height)]
    # Single entities choose first, so that they get their usual characters.
    for (x, y), stack in sorted(stacks.items(), key=lambda pair: (len(pair[1]), pair[0][::-1])):
        if (meaning := meanings[x, y]) not in legend:
            usual = DEFINITIONS[stack[0].type].symbol
            legend[meaning] = usual if len(stack) == 1 and usual in unused else next(spare)
            unused.discard(legend[meaning])
        rows[y][x] = legend[meaning]
    return list(map("".join, rows)), legend


def _can_draw(symbol: str) -> bool:
    """Return whether a character stays itself anywhere in a row."""
    if len(symbol) != 1 or symbol in (FLOOR, COMMENT, ":"):
        return False
    return unicodedata.category(symbol)[0] in "LNPS" and unicodedata.is_normalized("NFC", symbol)


def _spare_symbols() -> Iterator[str]:
    """Yield ASCII, then Cyrillic, then enough ideographs and private characters for any map."""
    beyond = [range(0x410, 0x450), range(0x4E00, 0xA000), range(0xF0000, 0x10FFFE)]
    return itertools.chain(_SPARE, map(chr, itertools.chain(*beyond)))


def _out_of_order(level: Map) -> list[Cell]:
    """Return the cells of the entities, up to where the rest are in reading order."""
    cells = [each.cell for each in level.entities]
    end = len(cells) - 1
    while end and reading_order(cells[end - 1]) <= reading_order(cells[end]):
        end -= 1
    return cells[:end]


def _runs(cells: list[Cell]) -> Iterator[str]:
    """Yield the cells, with each straight run of neighbours shortened to its two ends."""
    start = 0
    while start < len(cells):
        end = start
        if start + 1 < len(cells) and cells[start + 1] in around(cells[start]):
            way = around(cells[start]).index(cells[start + 1])
            while end + 1 < len(cells) and cells[end + 1] == around(cells[end])[way]:
                end += 1
        yield "-".join(f"{x},{y}" for x, y in dict.fromkeys([cells[start], cells[end]]))
        start = end + 1
