"""The kinds of puzzle that a level can be built from."""

from collections.abc import Iterable

from dungeon.errors import IllegalArgumentError
from dungeon.model.choices import Mechanism
from gamerules.plumbing.text import show


def as_mechanisms(names: Iterable[Mechanism | str] | str) -> tuple[Mechanism, ...]:
    """Return each mechanism named, once and in a fixed order. Text has commas between names."""
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",") if name.strip()]
    if not isinstance(names, Iterable):
        raise IllegalArgumentError(f'expected mechanisms such as "keys,bombs", not {show(names)}')
    chosen = set(map(Mechanism, names))
    if not chosen:
        raise IllegalArgumentError(f"name at least one mechanism: {', '.join(Mechanism)}")
    return tuple(each for each in Mechanism if each in chosen)
