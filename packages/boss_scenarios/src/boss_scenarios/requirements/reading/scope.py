"""What the reader of one kind of element may ask about the data and the room."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.room import Room
from boss_scenarios.requirements.reading.written import Glossary, Written
from boss_scenarios.requirements.samus import Tree


class Scope(Protocol):
    """The data set, and the room if there is one, that an element is read against."""

    enemies: Glossary[Enemy]
    bosses: frozenset[Enemy]
    weapons: Glossary[Weapon]
    items: Glossary[str]
    upgrades: frozenset[str]
    room: Room | None
    whole_room: Room | None
    """The room, if its lists of nodes, obstacles and notables are known to be complete."""

    def element(self, written: Written) -> Tree:
        """Return the tree of any element."""

    def implied(self, name: str, by: Written) -> Tree:
        """Return the tree of a tech or helper that a kind needs without naming it."""

    def implied_if_defined(self, name: str, by: Written) -> Tree:
        """Return the same for a name that older versions of the data lack, and do not ask for."""

    def enabled(self, tech: Written) -> Tree:
        """Return the tree that asks only that a tech and those under it be enabled."""

    def count(self, written: Written) -> int:
        """Return a count of frames, hits or ammo."""


Kind: TypeAlias = Callable[[Scope, Written], Tree]
