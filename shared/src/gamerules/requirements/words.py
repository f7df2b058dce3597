"""Putting a tree into words."""

from collections.abc import Callable
from typing import assert_never

from gamerules.requirements.tree import AllOf, AnyOf, Leaf, Named, Not, Requirement, S, node


def describe(
    requirement: Requirement[S],
    leaf_words: Callable[[Leaf[S]], str] = str,
    *,
    and_word: str = "and",
    or_word: str = "or",
) -> str:
    """Return the tree as one line, with brackets round each inner group of several parts."""

    def words(part: Requirement[S], *, inner: bool) -> str:
        match this := node(part):
            case Leaf():
                return leaf_words(this)
            case AllOf(parts=[only]) | AnyOf(parts=[only]):
                return words(only, inner=inner)
            case AllOf(parts=[]):
                return "nothing"
            case AnyOf(parts=[]):
                return "the impossible"
            case AllOf() | AnyOf():
                joint = and_word if isinstance(this, AllOf) else or_word
                text = f" {joint} ".join([words(each, inner=True) for each in this.parts])
                return f"({text})" if inner else text
            case Not():
                return f"not {words(this.part, inner=True)}"
            case Named():
                return f"{this.name} [{words(this.part, inner=False)}]"
            case _:
                assert_never(this)

    return words(requirement, inner=False)
