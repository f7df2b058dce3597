"""The `batch` loop: one JSON request a line in, one JSON answer a line out."""

import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from gamerules.commands import print_json
from gamerules.documents import MAX_BYTES, as_object, parse_json
from gamerules.errors import GameRulesError, LimitError

Handler = Callable[[dict[str, Any]], Mapping[str, object]]


def serve_batch(handler: Handler) -> None:
    """Answer each line of standard input. The handler gets the request without its `id`."""
    for number, line in enumerate(_lines(sys.stdin.buffer), start=1):
        if len(line) > MAX_BYTES or line.strip():
            print_json(_answer(handler, line, f"request {number}"))


def _answer(handler: Handler, line: bytes, source: str) -> dict[str, object]:
    request_id = None
    try:
        if len(line) > MAX_BYTES:
            raise LimitError(f"{source}: longer than the limit of {MAX_BYTES:,} bytes for a line")
        request = as_object(parse_json(line.rstrip(b"\r\n"), source).data)
        request_id = request.pop("id", None)
        return {"id": request_id, **handler(request)}
    except GameRulesError as error:
        return {"id": request_id, "error": str(error)}


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line, cut off just past the limit so that a huge one never sits in memory."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        yield line
