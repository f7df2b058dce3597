"""Goals: requirement trees over named facts, and the way they are written on one line."""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

from dungeon.limits import MAX_GOAL_DEPTH, MAX_GOAL_PARTS
from dungeon.model.catalogue import GOALS, until_redefined
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, AnyOf, Counts, Has, Requirement, predicate

Goal: TypeAlias = Requirement[Counts]

OBJECTIVES = ("exit", "enemies", "boulders", "treasure")
GROUPS: dict[str, type[AllOf[Counts] | AnyOf[Counts]]] = {"AND": AllOf, "OR": AnyOf}

_TOKEN = re.compile(r"[()]|[^\s()]+")


def objectives() -> tuple[str, ...]:
    """Return the four built-in objectives, then those of extensions."""
    return (*OBJECTIVES, *GOALS)


def added_in(goal: Goal | None) -> tuple[str, ...]:
    """Return the objectives of extensions that a goal asks for."""
    named = {str(part) for part in walk(goal) if isinstance(part, Has)} if goal is not None else ()
    return tuple(name for name in GOALS if name in named)


@until_redefined
def _names() -> Names[str]:
    return Names("goal", {name: name for name in (*objectives(), *GROUPS)})


def goal_name(written: object) -> str:
    """Return an objective, or `AND` or `OR`."""
    if isinstance(written, str):
        name = written.strip().removeprefix(":")
        if found := _names().get("boulders" if name.casefold() == "boulder" else name):
            return found
    raise GameRulesError(
        f"unknown goal {show(written)}; expected one of {', '.join([*objectives(), *GROUPS])}, "
        "or one that an installed extension adds"
    )


def check_extent(depth: int, parts: int) -> None:
    if depth > MAX_GOAL_DEPTH:
        raise LimitError(f"the goal is nested past the limit of {MAX_GOAL_DEPTH} levels")
    if parts > MAX_GOAL_PARTS:
        raise LimitError(f"the goal is past the limit of {MAX_GOAL_PARTS:,} parts")


def walk(goal: Goal) -> Iterator[Goal]:
    """Yield the goal and every part of it."""
    yield goal
    if isinstance(goal, AllOf | AnyOf):
        for part in goal.parts:
            yield from walk(part)


def as_goal(goal: Goal | str | None) -> Goal | None:
    """Return a caller's goal, given as a tree or as text, once it is known to be a real one."""
    if goal is None:
        return None
    if isinstance(goal, str):
        goal = _parse(goal)
    leaves = tuple(map(Has, objectives()))
    for count, part in enumerate(walk(goal), start=1):
        check_extent(0, count)
        if not isinstance(part, AllOf | AnyOf) and part not in leaves:
            raise GameRulesError(f"{show(part)} cannot be part of a goal")
    return goal


@functools.lru_cache(maxsize=256)
def truth_table(goal: Goal | None, names: tuple[str, ...] = OBJECTIVES) -> tuple[bool, ...]:
    """Return whether each set of objectives wins. Bit n of an index stands for objective n."""
    ways = (reversed(bits) for bits in itertools.product((0, 1), repeat=len(names)))
    met = (Counts(itertools.compress(names, bits)) for bits in ways)
    return tuple(goal is not None and predicate(goal)(each) for each in met)


def group_word(group: Goal) -> str:
    return "AND" if isinstance(group, AllOf) else "OR"


def format_goal(goal: Goal, *, inner: bool = False) -> str:
    """Write a goal so that it reads back as the same tree. A short group leads with its word."""
    if not isinstance(goal, AllOf | AnyOf):
        return str(goal)
    parts = [format_goal(part, inner=True) for part in goal.parts]
    if len(parts) < 2:
        return f"({' '.join([group_word(goal), *parts])})"
    text = f" {group_word(goal)} ".join(parts)
    return f"({text})" if inner else text


def _parse(text: str) -> Goal:
    levels: list[list[Goal | str]] = [[]]
    parts = 0
    for found in _TOKEN.finditer(text):
        if found[0] == "(":
            levels.append([])
        elif found[0] != ")":
            name = goal_name(found[0])
            levels[-1].append(name if name in GROUPS else Has(name))
        elif len(levels) > 1:
            group = _group(levels.pop())
            levels[-1].append(group)
        else:
            raise GameRulesError("the goal closes a bracket that it never opened")
        parts += found[0] != ")"
        # About every other word is an AND or an OR, which is no part.
        check_extent(len(levels) - 1, parts // 2)
    if len(levels) > 1:
        raise GameRulesError("the goal leaves a bracket open")
    return _group(levels[0])


def _group(terms: list[Goal | str]) -> Goal:
    parts = [term for term in terms if not isinstance(term, str)]
    words = {term for term in terms if isinstance(term, str)}
    shape = "".join("w" if isinstance(term, str) else "p" for term in terms)
    if not re.fullmatch("p(wp)*|wp?", shape):
        raise GameRulesError('expected goals joined by AND or OR, such as "exit AND treasure"')
    if len(words) > 1:
        raise GameRulesError("the goal mixes AND with OR: add brackets to say which comes first")
    return GROUPS[words.pop()](parts) if words else parts[0]
