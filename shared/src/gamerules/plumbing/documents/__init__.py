"""Reading documents: from bytes to attrs classes, losing nothing and reporting every fault."""

from gamerules.plumbing.documents.converter import class_hook, make_converter, match_keys, structure
from gamerules.plumbing.documents.faults import Faults
from gamerules.plumbing.documents.parsing import (
    MAX_BYTES,
    Document,
    dumps,
    parse_json,
    read_json,
    read_text,
)
from gamerules.plumbing.documents.values import (
    as_bool,
    as_float,
    as_fraction,
    as_int,
    as_list,
    as_object,
    as_text,
    check_version,
)

__all__ = [
    "MAX_BYTES",
    "Document",
    "Faults",
    "as_bool",
    "as_float",
    "as_fraction",
    "as_int",
    "as_list",
    "as_object",
    "as_text",
    "check_version",
    "class_hook",
    "dumps",
    "make_converter",
    "match_keys",
    "parse_json",
    "read_json",
    "read_text",
    "structure",
]
