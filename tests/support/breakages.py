"""Prints what a program written against another checkout would lose: `breakages.py CHECKOUT`.

Each line is a dotted name, or a command and its flag, then a colon and what became of it.
"""

import importlib
import re
import sys
from pathlib import Path

import griffe
from public_api import GAMES, PACKAGES, public_modules

Kind = griffe.BreakageKind
# What Python and attrs put on a class for their own use.
MACHINERY = re.compile(r"__(annotations|attrs_\w+|getattr|[gs]etstate|slots)__")


def flags(app, line):
    found = [line]
    if app.default_command:
        for argument in app.assemble_argument_collection(parse_docstring=False):
            found += (f"{line} {name}" for name in argument.names if name.startswith("-"))
    for name in app:
        if not name.startswith("-"):
            found += flags(app[name], f"{line} {name}")
    return found


def environments():
    """Return the ids that are registered with Gymnasium, and unregister them."""
    registry = importlib.import_module("gymnasium").registry
    importlib.import_module("dungeon.environment")
    return {registry.pop(name).id for name in list(registry) if name.startswith("Dungeon")}


def surface():
    """Return the modules, API, flags and ids of the packages on the path, and unload them."""
    # Inspected, not parsed, since attrs writes each `__init__` when the class is made.
    loader = griffe.GriffeLoader(force_inspection=True)
    for package in PACKAGES:
        loader.load(package)
    apps = [importlib.import_module(f"{game}.cli").app for game in GAMES]
    lines = {line for app in apps for line in flags(app, app.name[0])} | environments()
    exported = {name: set(importlib.import_module(name).__all__) for name in public_modules()}
    for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
        del sys.modules[name]
    return exported, loader.modules_collection, lines


def is_a_loss(change, exported):
    """Say whether a program could notice what griffe reports."""
    old, new = change.old_value, change.new_value
    if MACHINERY.fullmatch(change.obj.name):
        return False
    if isinstance(old, griffe.Parameter) and old.name.startswith("_"):
        return False
    match change.kind:
        case Kind.ATTRIBUTE_CHANGED_VALUE:  # Inspection sees a slot, or an object's address.
            return False
        case Kind.PARAMETER_CHANGED_DEFAULT:  # A record may gain fields at its end.
            was, now = str(old.default), str(new.default)
            return not (was.endswith(")") and now.startswith(f"{was[:-1]}, "))
        case Kind.CLASS_REMOVED_BASE:
            lost = {str(base).rpartition(".")[2] for base in {*map(str, old)} - {*map(str, new)}}
            return any(lost & names for names in exported.values())
    return True


def breakages(checkout):
    kept, new, new_lines = surface()
    sys.path[:0] = map(str, [checkout / "shared/src", *checkout.glob("packages/*/src")])
    exported, old, old_lines = surface()
    found = {f"{line}: gone" for line in old_lines - new_lines}
    for name, names in exported.items():
        found |= {f"{name}.{each}: not exported" for each in names - kept.get(name, set())}
        if name not in kept:
            continue
        for member in old[name].members.values():
            member.public = member.name in names & kept[name]
        for each in griffe.find_breaking_changes(old[name], new[name]):
            if is_a_loss(each, exported):
                parameter = getattr(each.old_value or each.new_value, "name", "")
                found.add(
                    f"{each.obj.path.removesuffix('.__init__')}: {each.kind.value} {parameter}"
                )
    return sorted(found)


if __name__ == "__main__":
    for line in breakages(Path(sys.argv[1])):
        print(line)
