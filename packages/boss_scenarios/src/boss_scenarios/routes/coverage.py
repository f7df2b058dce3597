"""Which strats no route may use, because they rest on something that is not modelled."""

import functools
from collections import Counter
from collections.abc import Mapping

from boss_scenarios.fights.linking import read_room
from boss_scenarios.model.fields import FrozenObject
from boss_scenarios.model.room import Strat
from boss_scenarios.model.world import Place, World
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import Open
from boss_scenarios.routes.crossing import unknown_condition
from boss_scenarios.routes.doors import can_reset, colour_fault, is_unknown_colour
from boss_scenarios.routes.graph import Graph
from boss_scenarios.routes.meaning import DECIDED_KINDS
from gamerules.requirements import AllOf, AnyOf, Named


@functools.lru_cache(maxsize=2)
def unused_strats(graph: Graph) -> Mapping[str, int]:
    """Return how many strats rest on each kind of element, entrance or exit that routes lack."""
    world, linked, counts = graph.world, graph.linked, Counter[str]()
    known: dict[int, str | None] = {}
    for room in world.rooms:
        reading = read_room(linked, room)
        for index, strat in enumerate(room.strats):
            tree = reading.strat(index)
            if kind := unknown_condition(strat) or _rests_on(tree, known, world, strat):
                counts[kind] += 1
    return FrozenObject(counts.most_common())


def _rests_on(tree: Tree, known: dict[int, str | None], world: World, strat: Strat) -> str | None:
    """Return a kind that is not modelled, if every way of paying a tree has one."""
    if id(tree) not in known:
        kind = None
        if isinstance(tree, Named):
            kind = _rests_on(tree.part, known, world, strat)
        elif isinstance(tree, AllOf | AnyOf):
            kinds = [_rests_on(part, known, world, strat) for part in tree.parts]
            if isinstance(tree, AllOf) or all(kinds):
                kind = next(filter(None, kinds), None)
        elif isinstance(tree, Open) and not _decided(tree, world, strat):
            kind = tree.kind
        known[id(tree)] = kind
    return known[id(tree)]


def _decided(leaf: Open, world: World, strat: Strat) -> bool:
    if leaf.kind != "resetRoom":
        return leaf.kind in DECIDED_KINDS
    nodes = leaf.argument.get("nodes", ())
    return any(can_reset(world, Place(leaf.room or 0, node), strat) for node in nodes)


@functools.lru_cache(maxsize=2)
def unknown_colours(graph: Graph) -> tuple[str, ...]:
    """Return a warning for each door that is never passed, because its colour is unknown."""
    world = graph.world
    doors = ((at, node) for at, node in world.nodes.items() if is_unknown_colour(node))
    return tuple(f"{world.describe(at)}: {colour_fault(node)}" for at, node in doors)
