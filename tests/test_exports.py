"""Every public name is documented, its examples run, and its types are public too."""

import doctest
import functools
import importlib
import inspect
import pkgutil
import re
import typing
from pathlib import Path

import attrs
import pytest
from public_api import PACKAGES, public_modules

MODULES = [importlib.import_module(name) for name in public_modules()]
EXPORTS = [getattr(module, name) for module in MODULES for name in module.__all__]

each_module = pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


def body(member):
    """Return the function behind a property, a class method or a static method."""
    if isinstance(member, property):
        return member.fget
    if isinstance(member, functools.cached_property):
        return member.func
    return getattr(member, "__func__", member)


def parts(module):
    """Yield each exported function and class, and each class's public methods and properties."""
    for name in module.__all__:
        thing = getattr(module, name)
        if not (is_ours(thing) and callable(thing) and typing.get_origin(thing) is None):
            continue
        yield name, thing
        for key, member in inspect.getmembers_static(thing) if inspect.isclass(thing) else ():
            if inspect.isfunction(body(member)) and is_ours(body(member)) and key[0] != "_":
                yield f"{name}.{key}", member


def code_on(page):
    text = page.read_text(encoding="utf-8")
    return " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))


def classes_in(hint):
    if isinstance(hint, list):
        return [kind for each in hint for kind in classes_in(each)]
    if origin := typing.get_origin(hint):
        return classes_in([origin, *typing.get_args(hint)])
    return [hint] if inspect.isclass(hint) and is_ours(hint) else []


def hints(thing):
    plain_class = inspect.isclass(thing) and not attrs.has(thing)
    # A field that is neither given nor shown is the class's own bookkeeping.
    fields = attrs.fields(thing) if inspect.isclass(thing) and attrs.has(thing) else ()
    own = {field.name for field in fields if not (field.init or field.repr)}
    for each in (thing, thing.__init__) if plain_class else (thing,):
        try:
            found = typing.get_type_hints(each)
        except NameError:  # A type that is imported for checkers alone.
            found = each.__annotations__
        yield from (hint for key, hint in found.items() if key[0] != "_" and key not in own)


@each_module
def test_every_public_name_has_a_docstring(module):
    bare = [name for name, part in parts(module) if not inspect.getdoc(part)]
    assert not bare, "\n".join(bare)


@each_module
def test_every_public_name_is_on_a_page_of_the_manual(module):
    root = Path(__file__).resolve().parents[1]
    pages = [*root.glob("docs/*.md"), *root.glob("packages/*/README.md"), root / "shared/README.md"]
    shown = set(re.findall(r"\w+", " ".join(code_on(page) for page in pages)))
    assert sorted(set(module.__all__) - shown) == []


@each_module
def test_every_type_that_the_api_takes_or_gives_is_exported(module):
    hidden = {
        f"{name}: {kind.__module__}.{kind.__name__}"
        for name, part in parts(module)
        for kind in classes_in(list(hints(body(part))))
        if not any(kind is export for export in EXPORTS)
    }
    assert not hidden, "\n".join(sorted(hidden))


@pytest.mark.parametrize("package", PACKAGES)
def test_the_examples_in_the_source_run(package, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    root = importlib.import_module(package)
    names = [package, *(each.name for each in pkgutil.walk_packages(root.__path__, f"{package}."))]
    # An example may use the package's exports without importing them.
    scope = {name: getattr(root, name) for name in root.__all__}
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed = [
        name
        for name in names
        if doctest.testmod(
            importlib.import_module(name), extraglobs=scope, optionflags=options
        ).failed
    ]
    assert failed == []
