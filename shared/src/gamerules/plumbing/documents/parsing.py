"""From a file to text, from text to plain data, and back to text."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

import attrs
import rapidjson

from gamerules.errors import DocumentError, Fault, GameRulesError
from gamerules.plumbing.documents.values import MAX_DIGITS
from gamerules.plumbing.text import show

MAX_BYTES = 8 * 2**20
MAX_NESTING = 256

_PARSE_ERROR = re.compile(r"Parse error at offset (\d+): (.*?)\.?$")
_CONTAINERS = frozenset([dict, list])
_TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"
_TOO_LONG = f"a number is past the limit of {MAX_DIGITS} digits"


@attrs.frozen
class Document:
    """Parsed JSON. Numbers with a fraction or an exponent are exact `Decimal`s."""

    data: Any
    source: str
    warnings: tuple[Fault, ...] = ()


def read_text(path: str | os.PathLike[str], *, max_bytes: int = MAX_BYTES) -> str:
    """Return a file's text. It may be UTF-8, UTF-16 or UTF-32, with or without a mark."""
    return _decode(read_bytes(path, max_bytes=max_bytes), os.fspath(path))


def read_bytes(path: str | os.PathLike[str], *, max_bytes: int = MAX_BYTES) -> bytes:
    """Return a file's content, if it is within the limit."""
    source = os.fspath(path)
    try:
        with Path(path).open("rb") as file:
            raw = file.read(max_bytes + 1)
    except OSError as error:
        raise _refusal(source, f"cannot read: {error.strerror}") from error
    except ValueError as error:
        raise _refusal(source, f"cannot read: {error}") from error
    if len(raw) > max_bytes:
        raise _refusal(source, f"larger than the limit of {max_bytes:,} bytes for a file")
    return raw


def read_json(path: str | os.PathLike[str], *, max_bytes: int = MAX_BYTES) -> Document:
    """Read and parse a JSON file."""
    return parse_json(read_text(path, max_bytes=max_bytes), os.fspath(path))


def parse_json(content: str | bytes, source: str = "") -> Document:
    """Parse JSON. Comments are skipped, and a comma before a closing bracket is a warning."""
    text = _decode(content, source) if isinstance(content, bytes) else content
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        # The parser would take it for the end, and drop the rest unseen.
        raise _refusal(source, "not JSON: it holds a NUL character")
    try:
        return Document(_parse(text, source, rapidjson.PM_COMMENTS), source)
    except rapidjson.JSONDecodeError as error:
        comma = Fault("a comma before a closing bracket", _explain(error, text).path)
    try:
        mode = rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS
        return Document(_parse(text, source, mode), source, (comma,))
    except rapidjson.JSONDecodeError as error:
        raise DocumentError([_explain(error, text)], source) from error


def dumps(data: object, *, indent: int | None = None) -> str:
    """Return plain data as JSON, in ASCII so that it is safe in any terminal or pipe."""
    separators = (",", ":" if indent is None else ": ")
    return json.dumps(
        data,
        indent=indent,
        separators=separators,
        allow_nan=False,
        check_circular=False,
        default=float,
    )


class _Decoder(rapidjson.Decoder):
    """Collects each object as pairs, so that a repeated key is seen instead of overwritten."""

    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            first, second, *_ = (show(value) for name, value in pairs if name == key)
            raise GameRulesError(
                f"the key {show(key)} is twice in one object: {first}, then {second}"
            )
        return table


def _parse(text: str, source: str, mode: int) -> Any:
    try:
        data = _Decoder(number_mode=rapidjson.NM_DECIMAL, parse_mode=mode)(text)
    except rapidjson.JSONDecodeError:
        raise
    except RecursionError:
        raise _refusal(source, _TOO_DEEP) from None
    except (GameRulesError, UnicodeError) as error:
        raise _refusal(source, str(error)) from error
    except (ValueError, ArithmeticError) as error:
        # The syntax was fine, but Python would not build the number.
        raise _refusal(source, _TOO_LONG) from error
    level: list[Any] = [[data]]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if child and type(child) in _CONTAINERS
        ]
        if not level:
            return data
    raise _refusal(source, _TOO_DEEP)


def _decode(raw: bytes, source: str) -> str:
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        fault = Fault(f"not {error.encoding.upper()} text; save it as UTF-8", (f"line {line}",))
        raise DocumentError([fault], source) from error


def _explain(error: rapidjson.JSONDecodeError, text: str) -> Fault:
    found = _PARSE_ERROR.match(str(error))
    if found is None:
        return Fault(f"not JSON: {error}")
    before = text.encode()[: int(found[1])].decode(errors="ignore")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    rest = text[len(before) : len(before) + 20].partition("\n")[0].strip()
    message = f"not JSON: {found[2][0].lower()}{found[2][1:]}"
    if "too big" in message:
        message = _TOO_LONG
    return Fault(
        f"{message}, at {show(rest)}" if rest else message, (f"line {line}, column {column}",)
    )


def _refusal(source: str, message: str) -> DocumentError:
    return DocumentError([Fault(message)], source)
