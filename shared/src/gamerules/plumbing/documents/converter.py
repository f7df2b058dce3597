"""A cattrs converter that loses nothing and says where each fault is."""

import enum
import functools
import itertools
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, TypeVar, cast, get_args, get_origin

import attrs
import cattrs

from gamerules.errors import GameRulesError
from gamerules.plumbing.documents import values
from gamerules.plumbing.documents.faults import Faults, located, read_items
from gamerules.plumbing.documents.keys import read_keys
from gamerules.plumbing.names import members_of
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

T = TypeVar("T")
Hook = Callable[[Any, Any], T]

_SCALARS: dict[type, Callable[[object], object]] = {
    bool: values.as_bool,
    int: values.as_int,
    float: values.as_float,
    Fraction: values.as_fraction,
    str: values.as_text,
}


def make_converter(*, ignore_unknown_keys: bool = False) -> cattrs.Converter:
    """Return a converter for attrs classes, enums, scalars, tuples, frozensets and mappings.

    Unknown keys are faults, as they should be in our own formats; other people's may need them
    ignored. Unstructuring gives plain JSON, with a fraction as the text "p/q".
    """
    converter = cattrs.Converter(unstruct_collection_overrides={tuple: list, frozenset: sorted})
    for kind, read in _SCALARS.items():
        converter.register_structure_hook(kind, _scalar_hook(read))
    for kind in (enum.Enum, enum.StrEnum):
        converter.register_structure_hook(kind, lambda value, cls: members_of(cls).find(value))
        converter.register_unstructure_hook(kind, lambda member: member.value)
    converter.register_structure_hook_factory(
        _is_one_of(tuple, list, frozenset), lambda kind: _sequence_hook(converter, kind)
    )
    converter.register_structure_hook_factory(
        _is_one_of(dict, Mapping), lambda kind: _mapping_hook(converter, kind)
    )
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: class_hook(converter, kind, ignore_unknown=ignore_unknown_keys)
    )
    converter.register_unstructure_hook(Fraction, lambda n: f"{n.numerator}/{n.denominator}")
    return converter


def structure(converter: cattrs.Converter, data: object, kind: type[T], source: str = "") -> T:
    """Turn parsed JSON into `kind`, or raise one `DocumentError` that names the source."""
    with located(source=source):
        return converter.structure(data, kind)


def class_hook(
    converter: cattrs.Converter,
    cls: type[T],
    *,
    rename: Mapping[str, str] | None = None,
    required: Collection[str] = (),
    ignore_unknown: bool = False,
) -> Hook[T]:
    """Return a structure hook for an attrs class. `rename` maps a field to its key in files.

    `required` names the keys that a file must give although their fields have defaults.
    """
    fields = {
        (rename or {}).get(field.name, field.alias): field
        for field in attrs.fields(attrs.resolve_types(cast("Any", cls)))
        if field.init
    }
    needed = [key for key in fields if key in required or fields[key].default is attrs.NOTHING]
    # Looked up on first use, so that a class may contain itself.
    hook_for = functools.cache(lambda key: converter.get_structure_hook(fields[key].type))

    def read(key: str, item: object) -> object:
        field = fields[key]
        found = hook_for(key)(item, field.type)
        if isinstance(field.validator, Bounded):
            field.validator.check(key, found)
        return found

    readers = {key: functools.partial(read, key) for key in fields}

    def hook(value: object, _: object) -> T:
        found = read_keys(value, readers, required=needed, ignore_unknown=ignore_unknown)
        return cls(**{fields[key].alias: item for key, item in found.items()})

    return hook


def _is_one_of(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def _scalar_hook(read: Callable[[object], T]) -> Hook[T]:
    return lambda value, _: read(value)


def _sequence_hook(converter: cattrs.Converter, kind: Any) -> Hook[Any]:
    build, kinds = get_origin(kind), get_args(kind)
    fixed = build is tuple and kinds[-1] is not Ellipsis
    hooks = [(converter.get_structure_hook(each), each) for each in kinds if each is not Ellipsis]

    def hook(value: object, _: object) -> Any:
        if fixed and (length := len(values.as_list(value))) != len(kinds):
            raise GameRulesError(f"expected a list of {len(kinds)}, got one of {length}")
        turns = itertools.cycle(hooks)

        def read(item: object) -> object:
            its_hook, its_kind = next(turns)
            return its_hook(item, its_kind)

        return build(read_items(value, read))

    return hook


def _mapping_hook(converter: cattrs.Converter, kind: Any) -> Hook[Any]:
    key_kind, item_kind = get_args(kind)

    def hook(value: object, _: object) -> Any:
        table, faults = {}, Faults()
        for written, item in values.as_object(value).items():
            with faults.at(written):
                key = converter.structure(written, key_kind)
                if key in table:
                    faults.add(f"the key {show(written)} is given twice", written)
                table[key] = converter.structure(item, item_kind)
        faults.raise_any()
        return table

    return hook
