"""Prints what a program written against another checkout would lose: `breakages.py CHECKOUT`."""

import importlib
import sys
from pathlib import Path

import griffe
from public_api import GAMES, PACKAGES, public_modules

# What Python and attrs put on a class for their own use.
MACHINERY = (
    "__annotations__",
    "__attrs_",
    "__getattr__",
    "__getstate__",
    "__hash__",
    "__setstate__",
    "__slots__",
)
# Results whose constructors took private records in a release, so that no user could call them.
MADE_ONLY_BY_US = {"BalanceReport", "Result"}
# Defaults that gave a wrong result: the game server's own constant now decides these trophies.
CORRECTED = {("add_player", "trophies")}


def flags(app, line):
    found = [line]
    if app.default_command:
        for argument in app.assemble_argument_collection(parse_docstring=False):
            found += (f"{line} {name}" for name in argument.names if name.startswith("-"))
    for name in app:
        if not name.startswith("-"):
            found += flags(app[name], f"{line} {name}")
    return found


def surface():
    """Return the modules, API and flags of the packages on the path, and unload them."""
    # Inspected, not parsed, since attrs writes each `__init__` when the class is made.
    loader = griffe.GriffeLoader(force_inspection=True)
    for package in PACKAGES:
        loader.load(package)
    apps = [importlib.import_module(f"{game}.cli").app for game in GAMES]
    lines = {line for app in apps for line in flags(app, app.name[0])}
    modules = public_modules()
    for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
        del sys.modules[name]
    return modules, loader.modules_collection, lines


def is_a_loss(change):
    # What inspection takes for a value is mostly a slot, or an object's address.
    if change.kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
        return False
    if change.kind is griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
        if (change.obj.name, change.old_value.name) in CORRECTED:
            return False
        # A default that is a record may gain fields at its end.
        old, new = str(change.old_value.default), str(change.new_value.default)
        return not (old.endswith(")") and new.startswith(f"{old[:-1]}, "))
    made_by_us = change.obj.name == "__init__" and change.obj.parent.name in MADE_ONLY_BY_US
    return not (made_by_us or change.obj.name.startswith(MACHINERY))


def breakages(checkout):
    _, new, new_flags = surface()
    sys.path[:0] = map(str, [checkout / "shared/src", *checkout.glob("packages/*/src")])
    modules, old, old_flags = surface()
    found = {f"{line}: gone" for line in old_flags - new_flags}
    for name in modules:
        for member in old[name].members.values():
            member.public = member.name in old[name].exports
        found |= {
            f"{each.obj.path}: {each.kind.value}: {each.old_value!r} -> {each.new_value!r}"
            for each in griffe.find_breaking_changes(old[name], new[name])
            if is_a_loss(each)
        }
    return sorted(found)


if __name__ == "__main__":
    for line in breakages(Path(sys.argv[1])):
        print(line)
