"""Writing a map as text or as JSON. Either reads back as an equal map."""

import itertools
import json
import re
import string
import textwrap
from collections.abc import Iterator

from dungeon.files.text_maps import TEXT_VERSION
from dungeon.model.catalogue import DEFINITIONS, DETAILS, EntityType
from dungeon.model.entities import FLOOR
from dungeon.model.figures import changes_in
from dungeon.model.goals import format_goal
from dungeon.model.grid import Cell, around, reading_order
from dungeon.model.maps import Map, Placement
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
    stacks: dict[Cell, list[Placement]] = {}
    for each in level.entities:
        stacks.setdefault(each.cell, []).append(each)
    rows = [[FLOOR] * level.width for _ in range(level.height)]
    legend: dict[str, str] = {}
    # An extension's symbols count only where it is used, so installing one changes no other text.
    kinds = {*EntityType, *(each.type for each in level.entities)}
    unused = {DEFINITIONS[kind].symbol for kind in kinds}
    spare = itertools.filterfalse(frozenset(unused).__contains__, _spare_symbols())
    # Single entities choose first, so that they get their usual characters.
    for (x, y), stack in sorted(stacks.items(), key=lambda pair: (len(pair[1]), pair[0][::-1])):
        meaning = ", ".join(map(_describe, stack))
        if meaning not in legend:
            usual = DEFINITIONS[stack[0].type].symbol
            legend[meaning] = usual if len(stack) == 1 and usual in unused else next(spare)
            unused.discard(legend[meaning])
        rows[y][x] = legend[meaning]
    lines = [f"version: {TEXT_VERSION if level.rules else 1}"]
    if level.goal is not None:
        lines.append(f"goal: {format_goal(level.goal)}")
    if level.rules:
        changes = changes_in(level.rules).items()
        lines += ["", "rules:", *(f"  {n} = {dumps(v).removesuffix('.0')}" for n, v in changes)]
    lines += ["", "map:", *(f"  {''.join(row)}" for row in rows)]
    lines += ["", "legend:", *(f"  {symbol} = {meaning}" for meaning, symbol in legend.items())]
    if order := " ".join(_runs(_out_of_order(level))):
        wrapped = textwrap.wrap(order, width=96, break_on_hyphens=False)
        lines += ["", "order:", *(f"  {line}" for line in wrapped)]
    return "\n".join(lines) + "\n"


def _spare_symbols() -> Iterator[str]:
    """Yield ASCII, then Cyrillic, then enough ideographs and private characters for any map."""
    beyond = [range(0x410, 0x450), range(0x4E00, 0xA000), range(0xF0000, 0x10FFFE)]
    return itertools.chain(_SPARE, map(chr, itertools.chain(*beyond)))


def _describe(placement: Placement) -> str:
    name = DETAILS.get(placement.type)
    if name is None or (detail := getattr(placement, name)) is None:
        return str(placement.type)
    plain = re.fullmatch(r"[\w#-]+", str(detail))
    return f"{placement.type} {name}={detail if plain else json.dumps(detail)}"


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
