"""The `batch` loop: one JSON request a line in, one JSON answer a line out."""

import codecs
import io
import itertools
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar, cast

from gamerules.errors import GameRulesError, LimitError
from gamerules.plumbing.documents import MAX_BYTES, as_object, dumps, parse_json
from gamerules.plumbing.names import fold

A = TypeVar("A")
R = TypeVar("R")

Request: TypeAlias = dict[str, Any]
Answer: TypeAlias = Mapping[str, object] | str | GameRulesError
"""An object, one that is JSON text already, or a refusal."""

_BLOCK = 2**18
# Bytes that are not text become a lone surrogate, which no valid text holds.
_GARBLED = "\udcff"
codecs.register_error(__name__, lambda error: (_GARBLED, cast("UnicodeDecodeError", error).end))


def serve_batch(handler: Callable[[Request], Mapping[str, object]]) -> None:
    """Answer each line of standard input. The handler gets the request without its `id`."""
    serve_groups(lambda requests: (attempt(handler, request) for request in requests))


def serve_groups(handler: Callable[[list[Request]], Iterable[Answer]]) -> None:
    """Answer each line of standard input, handing over together those that arrive together."""
    numbers = itertools.count(1)
    for lines in _arrivals(cast("io.BufferedReader", sys.stdin.buffer)):
        read = [
            _read(line, f"request {number}")
            for line, number in zip(lines, numbers, strict=False)
            if len(line) > MAX_BYTES or line.strip()
        ]
        answers = iter(handler([request for _, request in read if isinstance(request, dict)]))
        for request_id, request in read:
            answer = next(answers) if isinstance(request, dict) else request
            body = {"error": str(answer)} if isinstance(answer, GameRulesError) else answer
            text = body if isinstance(body, str) else dumps(body)
            rest = "}" if text == "{}" else f",{text[1:]}"
            print(f'{{"id":{dumps(request_id)}{rest}', flush=True)


def attempt(function: Callable[[A], R], argument: A) -> R | GameRulesError:
    """Return what the function returns, or its refusal."""
    try:
        return function(argument)
    except GameRulesError as error:
        return error


def _read(line: str, source: str) -> tuple[object, Request | GameRulesError]:
    """Return a line's id, and the rest of its request or what is wrong with it."""
    if len(line) > MAX_BYTES:
        return None, LimitError(
            f"{source}: longer than the limit of {MAX_BYTES:,} characters a line"
        )
    readable = line.rstrip("\r").replace(_GARBLED, "\N{REPLACEMENT CHARACTER}")
    request = attempt(lambda text: as_object(parse_json(text, source).data), readable)
    request_id = None
    if isinstance(request, dict):
        request_id = request.pop(next((key for key in request if fold(key) == "id"), "id"), None)
    if _GARBLED in line:
        return request_id, GameRulesError(f"{source}: not UTF-8 text; send it as UTF-8")
    return request_id, request


def _arrivals(stream: io.BufferedReader) -> Iterator[list[str]]:
    """Yield the whole lines of each read, which never waits for more than has been sent.

    A huge line is cut off past the limit, so that it never sits in memory.
    """
    blocks = iter(lambda: stream.read1(_BLOCK), b"")
    begun = ""
    for text in codecs.iterdecode(blocks, json.detect_encoding(stream.peek(4)), __name__):
        *lines, rest = text.split("\n")
        if lines:
            lines[0], begun = begun + lines[0], ""
            yield lines
        if len(begun) <= MAX_BYTES:
            begun += rest
    yield [begun]
