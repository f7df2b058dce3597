"""Reading sm-json-data's requirement syntax into the core's trees."""

from typing import NamedTuple

from boss_scenarios.limits import MAX_REQUIREMENT_NESTING
from boss_scenarios.model.dataset import Dataset, Helper, Tech
from boss_scenarios.model.loadout import AMMO_NAMES, EXPANSIONS
from boss_scenarios.rules.language.leaves import Holds, SpendAmmo, Unjudged
from boss_scenarios.rules.samus import Tree
from gamerules import Fault, GameRulesError, LimitError
from gamerules.documents import as_int, as_list, as_object
from gamerules.names import Names, fold
from gamerules.requirements import AllOf, AnyOf, Named, Not
from gamerules.text import show

Path = tuple[str | int, ...]

ALWAYS: Tree = AllOf()
NEVER: Tree = AnyOf()


class Reader:
    """Reads requirements against one data set, noting faults instead of raising them.

    A fault's path starts with the `Dataset` field and index of what holds it, such as
    `("helpers", 3, "requires", 0)`. Every definition is read as the reader is built.
    """

    def __init__(self, data: Dataset) -> None:
        self.errors: list[Fault] = []
        self.warnings: list[Fault] = []
        self._trees: dict[str, Tree] = {"free": ALWAYS, "never": NEVER}
        self._trees |= {name: Holds(name) for name in (*data.items, *EXPANSIONS, *data.flags)}
        self._trees |= dict.fromkeys(data.implicit_items, ALWAYS)
        self._definitions = {
            each.name: _Definition((field, index), each)
            for field in ("helpers", "techs")
            for index, each in enumerate(getattr(data, field))
        }
        self._names = Names("name", {name: name for name in (*self._trees, *self._definitions)})
        self._open: list[str] = []
        self._depth = 0
        for name in self._definitions:
            self._named(name)

    def read(self, requires: object, *path: str | int) -> Tree:
        """Return the tree of a list of elements. A faulty part is noted, and is never met."""
        return self._element({"and": requires}, path, bare=True)

    def _element(self, element: object, path: Path, *, bare: bool = False) -> Tree:
        self._depth += 1
        try:
            if self._depth > MAX_REQUIREMENT_NESTING:
                raise LimitError(f"nested past the limit of {MAX_REQUIREMENT_NESTING} levels")
            if isinstance(element, str):
                return self._string(element, path)
            if len(table := as_object(element)) != 1:
                raise GameRulesError(f"an element must have exactly one key, not {len(table)}")
            [(kind, argument)] = table.items()
            return self._object(kind, argument, path if bare else (*path, kind))
        except GameRulesError as error:
            self.errors.append(Fault(str(error), path))
            return NEVER
        finally:
            self._depth -= 1

    def _object(self, kind: str, argument: object, path: Path) -> Tree:
        match fold(kind):
            case "and" | "or":
                parts = [self._element(e, (*path, i)) for i, e in enumerate(as_list(argument))]
                return AllOf(parts) if fold(kind) == "and" else AnyOf(parts)
            case "not":
                return Not(self._element(argument, path))
            case "ammo" if isinstance(as_object(argument).get("count"), int):
                table = as_object(argument)
                return SpendAmmo(AMMO_NAMES.find(table.get("type")), as_int(table["count"]))
            case _:
                return Unjudged(kind, argument)

    def _string(self, written: str, path: Path) -> Tree:
        if (name := self._names.get(written)) is None:
            self.warnings.append(Fault(f"{show(written)} is defined nowhere", path))
            return Named(written, NEVER)
        return self._named(name)

    def _named(self, name: str) -> Tree:
        if name not in self._trees:
            if name in self._open:
                raise GameRulesError(f"a cycle: {' -> '.join([*self._open, name])}")
            self._open.append(name)
            self._trees[name] = self._define(*self._definitions[name])
            self._open.pop()
        return self._trees[name]

    def _define(self, path: Path, source: Helper | Tech) -> Tree:
        try:
            if isinstance(source, Helper):
                return Named(source.name, self.read(source.requires, *path, "requires"))
            first = self.read(source.tech_requires, *path, "techRequires")
            then = self.read(source.other_requires, *path, "otherRequires")
            return Holds(source.name) & first & then
        except LimitError as error:
            self.errors.append(Fault(str(error), path))
            return NEVER


class _Definition(NamedTuple):
    path: Path
    source: Helper | Tech
