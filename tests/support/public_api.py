"""The modules whose names are promised."""

import importlib
import re
from pathlib import Path

GAMES = ("boss_scenarios", "minicon_sim", "dungeon")
PACKAGES = ("gamerules", *GAMES)
_PLUMBING = {"plumbing", "documents"}


def public_modules():
    """Return the name of each module that has an `__all__`, but for the core's plumbing."""
    names = []
    for package in PACKAGES:
        root = Path(importlib.import_module(package).__file__).parent
        for file in root.rglob("*.py"):
            parts = file.relative_to(root).with_suffix("").parts
            exports = re.search("^__all__", file.read_text(encoding="utf-8"), re.MULTILINE)
            if exports and _PLUMBING.isdisjoint(parts[:1]):
                names.append(".".join([package, *parts]).removesuffix(".__init__"))
    return sorted(names, key=lambda name: (PACKAGES.index(name.partition(".")[0]), name))
