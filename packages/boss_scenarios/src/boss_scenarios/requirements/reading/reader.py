"""Reading sm-json-data's requirement syntax into the core's trees."""

import copy
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Self

from boss_scenarios.limits import (
    MAX_REQUIREMENT_ELEMENTS,
    MAX_REQUIREMENT_NESTING,
    MAX_TOTAL_ELEMENTS,
)
from boss_scenarios.model.dataset import Dataset, Helper, Tech
from boss_scenarios.model.fields import FrozenObject, Requires
from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.model.room import Room
from boss_scenarios.requirements.leaves import ALWAYS, NEVER, Flag, Holds, Shortfall, SwitchOn
from boss_scenarios.requirements.reading.kinds import KINDS
from boss_scenarios.requirements.reading.numerics import Numerics
from boss_scenarios.requirements.reading.scope import Kind
from boss_scenarios.requirements.reading.situational import open_element
from boss_scenarios.requirements.reading.written import (
    Glossary,
    Notes,
    Path,
    Trait,
    Undefined,
    Written,
)
from boss_scenarios.requirements.samus import Tree
from gamerules import DocumentError, Fault, LimitError
from gamerules.plumbing.text import printable, show
from gamerules.requirements import AllOf, Named

_MOST_ERRORS = 1_000
_MOST_SHARED = 100_000

_Key = tuple[str, bool]
"""A name, and whether it stands for a tech being enabled rather than for all that it needs."""


class Reading(NamedTuple):
    """A requirement's tree, with what was wrong with it."""

    tree: Tree
    traits: Trait = Trait.NONE
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    undefined: tuple[Fault, ...] = ()
    """The warnings about names that other data might define."""


class Reader:
    """Reads requirements against one data set, noting faults instead of raising them.

    A fault's path starts with the `Dataset` field and index of what holds it, such as
    `("helpers", 3, "requires", 0)`. Every definition is read as the reader is built.
    """

    def __init__(self, data: Dataset, kills: Mapping[str, Kind]) -> None:
        self._kinds = Glossary("kind", {**KINDS, **kills})
        self.notes = Notes()
        self.enemies = Glossary("enemy", {e.name: e for e in (*data.enemies, *data.bosses)})
        self.bosses = frozenset(data.bosses)
        self.weapons = Glossary("weapon", {weapon.name: weapon for weapon in data.weapons})
        items = (*data.items, *data.implicit_items, *EXPANSIONS)
        self.items = Glossary("item", {name: name for name in items})
        self.upgrades = frozenset(data.items).difference(data.implicit_items)
        self.room: Room | None = None
        self.whole_room: Room | None = None
        self._shared: dict[object, tuple[Tree, Trait]] = {}
        self._implied: dict[Requires, Reading] = {}
        self._numerics = Numerics(data.numerics, self.notes)
        self._techs = Glossary("tech", {tech.name: tech.name for tech in data.techs})
        self._depth = 0
        self._open: list[_Key] = []

        plain: dict[str, Tree] = {"free": ALWAYS, "never": NEVER}
        plain |= {name: Holds(name) for name in (*data.items, *EXPANSIONS)}
        plain |= {name: Flag(name) for name in data.flags}
        plain |= dict.fromkeys(data.implicit_items, ALWAYS)
        self._trees = {(name, False): (tree, Trait.NONE) for name, tree in plain.items()}
        self._definitions: dict[_Key, tuple[Path, Callable[[Path], Tree]]] = {}
        for index, helper in enumerate(data.helpers):
            self._definitions[helper.name, False] = (
                ("helpers", index),
                partial(self._helper, helper),
            )
        for index, tech in enumerate(data.techs):
            self._definitions[tech.name, False] = ("techs", index), partial(self._tech, tech)
            self._definitions[tech.name, True] = ("techs", index), partial(self._enabling, tech)
        self._names = Glossary("name", {n: n for n, _ in (*self._trees, *self._definitions)})
        for key in self._definitions:
            self._defined(key)

    @property
    def errors(self) -> list[Fault]:
        """The errors noted so far."""
        return list(self.notes.errors)

    @property
    def warnings(self) -> list[Fault]:
        """The warnings noted so far."""
        return list(self.notes.warnings)

    def fork(self, room: Room | None = None, *, whole: bool = False) -> Self:
        """Return a reader of the same data with no faults noted, leaving this one as it is.

        It reads as within a `room`, and holds names to the room's lists if those are `whole`.
        """
        forked = copy.copy(self)
        forked.notes, forked.room, forked.whole_room = Notes(), room, room if whole else None
        return forked

    def read(self, requires: object, *path: str | int) -> Tree:
        """Return the tree of a list of elements. A faulty part is noted, and is never met."""
        self.notes.traits = Trait.NONE
        tree, traits = self._inline(requires, *path), self.notes.traits
        # A kill asks what its weapons and scenarios require, so theirs could go round for ever.
        if path[:1] == ("weapons",) and Trait.KILL in traits:
            return self._refused("a weapon cannot require a kill", path)
        if path[:1] == ("scenarios",) and Trait.BOSS_KILL in traits:
            return self._refused("a scenario cannot require the kill of a boss", path)
        return tree & SwitchOn() if Trait.SWITCH in traits else tree

    def reading(self, requires: object, *path: str | int) -> Reading:
        """Return the tree of a list of elements with its own faults, which are not kept here."""
        notes = self.notes = Notes(elements_read=self.notes.elements_read)
        tree = self.read(requires, *path)
        faults = tuple(notes.errors), tuple(notes.warnings), tuple(notes.undefined)
        return Reading(tree, notes.traits, *faults)

    def element(self, written: Written) -> Tree:
        """Return the tree of one element."""
        if self._depth >= MAX_REQUIREMENT_NESTING:
            raise LimitError(f"nested past the limit of {MAX_REQUIREMENT_NESTING} levels")
        if len(self.notes.errors) >= _MOST_ERRORS:
            return NEVER
        self._depth += 1
        try:
            if isinstance(written.value, str):
                return self._referred((self._names.look_up(written), False), written)
            if not isinstance(written.value, dict):
                raise written.fault(f"expected a name or an object, got {show(written.value)}")
            shared = self.room is not None and isinstance(written.value, FrozenObject)
            return self._shared_object(written) if shared else self._object(written)
        except Undefined as lack:
            return Shortfall(str(lack))
        except DocumentError as error:
            self.notes.errors.update(dict.fromkeys(error.faults))
            return NEVER
        finally:
            self._depth -= 1

    def implied(self, name: str, by: Written) -> Tree:
        """Return the tree of a tech or helper that a kind needs without naming it."""
        return self.element(Written(name, by.path, self.notes))

    def implied_if_defined(self, name: str, by: Written) -> Tree:
        """Return the same for a name that older versions of the data lack, and do not ask for."""
        return self.implied(name, by) if self._names.get(name) else ALWAYS

    def implied_reading(self, requires: Requires) -> Reading:
        """Return what a strat's fields imply, but for the names that the data lacks."""
        if requires not in self._implied:
            readings = (self.fork().reading([element]) for element in requires)
            defined = [e for e, read in zip(requires, readings, strict=True) if not read.undefined]
            self._implied[requires] = self.fork().reading(defined)
        return self._implied[requires]

    def definition(self, name: str) -> Tree | None:
        """Return the tree of a helper or a tech, if the data has it."""
        spelt = self._names.get(name)
        return self._trees[spelt, False][0] if spelt else None

    def enabled(self, tech: Written) -> Tree:
        """Return the tree that asks only that a tech and those under it be enabled."""
        return self._referred((self._techs.look_up(tech), True), tech)

    def count(self, written: Written) -> int:
        """Return a count of frames, hits or ammo."""
        return self._numerics.count(written)

    def _object(self, written: Written) -> Tree:
        key, argument = written.only_entry()
        if kind := self._kinds.get(key):
            return kind(self, argument)
        written.warn("kind", key, self._kinds.table)
        return open_element(key, lambda _, unknown: unknown.value, self, argument)

    def _shared_object(self, written: Written) -> Tree:
        """Return one tree for all the equal elements of all rooms, so that it is settled once."""
        notes, outer = self.notes, self.notes.traits
        try:
            if known := self._shared.get(written.value):
                tree, notes.traits = known
                return tree
            notes.traits, faults = Trait.NONE, len(notes.errors) + len(notes.warnings)
            tree = self._object(written)
            faultless = faults == len(notes.errors) + len(notes.warnings)
            if faultless and Trait.ROOM not in notes.traits and len(self._shared) < _MOST_SHARED:
                self._shared[written.value] = tree, notes.traits
            return tree
        finally:
            notes.traits |= outer

    def _list(self, written: Written, read: Callable[[Written], Tree]) -> Tree:
        notes = self.notes
        if notes.elements_read > MAX_TOTAL_ELEMENTS:
            # That has been noted once, which is enough.
            return NEVER
        outer, notes.elements_left = notes.elements_left, MAX_REQUIREMENT_ELEMENTS
        try:
            parts = [read(item) for item in written.items()]
            return parts[0] if len(parts) == 1 else AllOf(parts)
        except DocumentError as error:
            notes.errors.update(dict.fromkeys(error.faults))
        except LimitError as error:
            self._refused(str(error), written.path)
        finally:
            notes.elements_left = outer
        return NEVER

    def _refused(self, message: str, path: Path) -> Tree:
        self.notes.errors[Fault(message, path)] = None
        return NEVER

    def _referred(self, key: _Key, written: Written) -> Tree:
        if key in self._open:
            ring = (*self._open[self._open.index(key) :], key)
            raise written.fault(f"a cycle: {printable(' -> '.join(name for name, _ in ring))}")
        return self._defined(key)

    def _defined(self, key: _Key) -> Tree:
        if key not in self._trees:
            path, define = self._definitions[key]
            self._open.append(key)
            outer, self.notes.traits = self.notes.traits, Trait.NONE
            try:
                tree = define(path)
            except LimitError as error:
                tree = self._refused(str(error), path)
            self._trees[key] = tree, self.notes.traits & ~Trait.ROOM
            self.notes.traits = outer
            self._open.pop()
        tree, traits = self._trees[key]
        if traits:
            self.notes.traits |= traits
        return tree

    def _inline(self, requires: object, *path: str | int) -> Tree:
        return self._list(Written(requires, path, self.notes), self.element)

    def _helper(self, helper: Helper, path: Path) -> Tree:
        return Named(helper.name, self._inline(helper.requires, *path, "requires"))

    def _tech(self, tech: Tech, path: Path) -> Tree:
        first = self._inline(tech.tech_requires, *path, "techRequires")
        return Holds(tech.name) & first & self._inline(tech.other_requires, *path, "otherRequires")

    def _enabling(self, tech: Tech, path: Path) -> Tree:
        def enabled(item: Written) -> Tree:
            if isinstance(item.value, str) and self._techs.get(item.value):
                return self.element(Written({"tech": item.value}, item.path, self.notes))
            return self.element(item)

        under = Written(tech.tech_requires, (*path, "techRequires"), self.notes)
        return Holds(tech.name) & self._list(under, enabled)
