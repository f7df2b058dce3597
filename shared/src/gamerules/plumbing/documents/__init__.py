"""Reading documents: from bytes to attrs classes, losing nothing and reporting every fault."""

# Every name that is imported here is for the games.
# ruff: noqa: F401
# mypy: implicit-reexport

from gamerules.plumbing.documents.converter import class_hook, make_converter, structure
from gamerules.plumbing.documents.faults import Faults, located, read_items
from gamerules.plumbing.documents.keys import match_keys, note_unknown, read_keys, split_version
from gamerules.plumbing.documents.loading import FilePath, JsonInput, load_document, parse_document
from gamerules.plumbing.documents.parsing import (
    MAX_BYTES,
    Document,
    dumps,
    parse_json,
    read_bytes,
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
