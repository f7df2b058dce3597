"""What each move is good for, so that a search compiles only those that it has a use for."""

import enum
from typing import NamedTuple

from boss_scenarios.requirements.leaves import Element, Holds, SwitchOff
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import Open
from boss_scenarios.routes.graph import Graph, Move, Vertex
from gamerules.requirements import AllOf, AnyOf, Named


class _Gift(enum.IntEnum):
    """The most that paying something can give."""

    NOTHING = 0
    A_FRESH_START = 1
    """Energy, ammo, or the room as it was."""
    MORE = 2


_GIFTS = {
    **dict.fromkeys(("autoReserveTrigger", "resetRoom"), _Gift.A_FRESH_START),
    **dict.fromkeys(("gainFlashSuit", "gainBlueSuit"), _Gift.MORE),
}


class Passage(NamedTuple):
    """All that a move does if it gives nothing."""

    target: Vertex
    clears: tuple[str, ...] = ()
    resets: tuple[str, ...] = ()


class Purposes(NamedTuple):
    """The moves from one vertex."""

    onward: list[tuple[Move, Passage | None]]
    """Each with its passage, or None if it may give something."""
    refills: list[Move]
    """Those that leave her where she is, and fuller: farms, stations and Crystal Flashes."""


class PurposeTable(dict[Vertex, Purposes]):
    """Sorts the moves of each vertex when it is first looked up."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # By the id of a tree, which the graph's moves keep alive.
        self._known: dict[int, _Gift] = {}

    def __missing__(self, vertex: Vertex) -> Purposes:
        purposes = self[vertex] = Purposes([], [])
        for move in self._graph.moves(vertex):
            gift, strat = self._of_move(move), move.strat
            passage = Passage(move.target, strat.clears_obstacles, strat.resets_obstacles)
            # That a farm's enemies count as an obstacle is no reason to go round it.
            stays = move.target is vertex and (move.farm or not passage.clears)
            if stays and gift is _Gift.A_FRESH_START:
                purposes.refills.append(move)
            else:
                purposes.onward.append((move, None if gift else passage))
        return purposes

    def _of_move(self, move: Move) -> _Gift:
        lasting = move.flags or move.unlock or move.shells or move.strat.collects_items
        if lasting or move.passes_on_charge:
            return _Gift.MORE
        return max(self._of_tree(move.tree), _Gift.A_FRESH_START if move.farm else _Gift.NOTHING)

    def _of_tree(self, tree: Tree) -> _Gift:
        if type(tree) is Holds:
            return _Gift.NOTHING
        if (gift := self._known.get(id(tree))) is None:
            gift = self._known[id(tree)] = self._work_out(tree)
        return gift

    def _work_out(self, tree: Tree) -> _Gift:
        if isinstance(tree, (AllOf, AnyOf)):
            return max(map(self._of_tree, tree.parts), default=_Gift.NOTHING)
        if isinstance(tree, Named):
            return self._of_tree(tree.part)
        if isinstance(tree, Open):
            return _GIFTS.get(tree.kind, _Gift.NOTHING)
        refills = isinstance(tree, Element) and tree.gives and not isinstance(tree, SwitchOff)
        return _Gift.A_FRESH_START if refills else _Gift.NOTHING
