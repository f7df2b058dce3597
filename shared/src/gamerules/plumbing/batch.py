"""The `batch` loop: one JSON request a line in, one JSON answer a line out."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TextIO, cast

from gamerules.errors import GameRulesError, LimitError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.documents import MAX_BYTES, as_object, parse_json
from gamerules.plumbing.names import fold

Handler = Callable[[dict[str, Any]], Mapping[str, object]]

# Bytes that are not text become a lone surrogate, which no valid text holds.
_GARBLED = "\udcff"
codecs.register_error(__name__, lambda error: (_GARBLED, cast("UnicodeDecodeError", error).end))


def serve_batch(handler: Handler) -> None:
    """Answer each line of standard input. The handler gets the request without its `id`."""
    raw = cast("io.BufferedReader", sys.stdin.buffer)
    text = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors=__name__, newline="\n")
    for number, line in enumerate(_lines(text), start=1):
        if len(line) > MAX_BYTES or line.strip():
            print_json(_answer(handler, line, f"request {number}"))


def _answer(handler: Handler, line: str, source: str) -> dict[str, object]:
    request_id, garbled = None, _GARBLED in line
    try:
        if len(line) > MAX_BYTES:
            raise LimitError(f"{source}: longer than the limit of {MAX_BYTES:,} characters a line")
        readable = line.rstrip("\r\n").replace(_GARBLED, "\N{REPLACEMENT CHARACTER}")
        request = as_object(parse_json(readable, source).data)
        if key := next((key for key in request if key == "id" or fold(key) == "id"), None):
            request_id = request.pop(key)
        if not garbled:
            return {"id": request_id, **handler(request)}
    except GameRulesError as error:
        if not garbled:
            return {"id": request_id, "error": str(error)}
    return {"id": request_id, "error": f"{source}: not UTF-8 text; send it as UTF-8"}


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield each line, cut off just past the limit so that a huge one never sits in memory."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_BYTES)
        yield line
