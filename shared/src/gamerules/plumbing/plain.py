"""Turning results into plain JSON data."""

import datetime
import enum
from collections.abc import Mapping, Set
from fractions import Fraction
from typing import Any, ClassVar

import attrs
import cattrs


class Plain:
    """Gives an attrs class its `to_json`: its public fields, in order.

    `_json_with` names properties to add, and `_json_without` fields to leave out.
    """

    __slots__ = ()
    _json_with: ClassVar[tuple[str, ...]] = ()
    _json_without: ClassVar[tuple[str, ...]] = ()

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data, which `json.dumps` takes."""
        names = (*attrs.fields_dict(type(self)), *self._json_with)  # type: ignore[arg-type]
        return pick(self, *(n for n in names if n[0] != "_" and n not in self._json_without))


def pick(result: object, *names: str) -> dict[str, Any]:
    """Return the named attributes of a result as plain data."""
    return {name: plain(getattr(result, name)) for name in names}


def plain(value: object) -> Any:
    """Return any value of a result as plain data. A fraction is text, and a set is sorted."""
    return _converter.unstructure(value)


# Hooks go by each value's own class, so that a subclass or a union needs no more said.
_converter = cattrs.BaseConverter()
_converter.register_unstructure_hook(str, str.__str__)
for _kinds, _hook in (
    (enum.Enum, lambda member: member.value),
    (Fraction, str),
    (datetime.datetime, datetime.datetime.isoformat),
    (tuple | list, lambda items: [plain(item) for item in items]),
    (Set, lambda items: sorted(map(plain, items))),
    (Mapping, lambda table: {str(plain(key)): plain(item) for key, item in table.items()}),
):
    _converter.register_unstructure_hook_func(
        lambda kind, kinds=_kinds: issubclass(kind, kinds),  # type: ignore[misc]
        _hook,
    )
_converter.register_unstructure_hook_func(
    attrs.has, lambda result: pick(result, *attrs.fields_dict(type(result)))
)
_converter.register_unstructure_hook_func(
    lambda kind: hasattr(kind, "to_json"), lambda result: result.to_json()
)
