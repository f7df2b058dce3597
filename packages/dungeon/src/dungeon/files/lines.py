"""The lines and comments of the formats that are drawn as text."""

import re

from dungeon.limits import MAX_TEXT_LINES
from gamerules import LimitError

COMMENT = ";"


def lines_of(text: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"), maxsplit=MAX_TEXT_LINES)
    if len(lines) > MAX_TEXT_LINES:
        raise LimitError(f"the map is past the limit of {MAX_TEXT_LINES:,} lines")
    return lines


def comment_lines(text: str) -> list[str]:
    return [f"{COMMENT} {line}".rstrip() for line in lines_of(text)]


def comment_in(line: str) -> str:
    return line.strip().removeprefix(COMMENT).removeprefix(" ")
