"""Registering strategies for Hypothesis's `from_type`, without loading them."""

import functools
import importlib
from collections.abc import Mapping
from typing import Any


def register_strategies(module: str, functions: Mapping[type, str]) -> None:
    """Tie each type to the named function of a module, which is imported only on first use.

    An entry point runs whenever Hypothesis is imported, perhaps by that very module.
    """
    from hypothesis.strategies import register_type_strategy

    for kind, name in functions.items():
        register_type_strategy(kind, functools.partial(_strategy, module, name))


def _strategy(module: str, name: str, _: type) -> Any:
    return getattr(importlib.import_module(module), name)()
