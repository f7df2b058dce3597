"""The kinds of puzzle that a level can be built from: the built-in ones, and extensions'."""

from collections.abc import Iterable

from dungeon.errors import IllegalArgumentError, finding
from dungeon.model.catalogue import MECHANISMS
from dungeon.model.choices import Mechanism
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show


def known_mechanisms() -> tuple[Mechanism | str, ...]:
    return (*Mechanism, *MECHANISMS)


def as_mechanisms(names: Iterable[Mechanism | str] | str) -> tuple[Mechanism | str, ...]:
    """Return each mechanism named, once and in a fixed order. Text has commas between names."""
    known = known_mechanisms()
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",") if name.strip()]
    if not isinstance(names, Iterable):
        raise IllegalArgumentError(f'expected mechanisms such as "keys,bombs", not {show(names)}')
    with finding():
        chosen = set(map(Names("mechanism", {str(each): each for each in known}).find, names))
    if not chosen:
        raise IllegalArgumentError(f"name at least one mechanism: {', '.join(known)}")
    return tuple(each for each in known if each in chosen)
