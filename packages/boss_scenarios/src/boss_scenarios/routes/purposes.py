"""What each move is good for, so that a search compiles only those that it has a use for."""

import enum
from collections import defaultdict
from typing import NamedTuple

from boss_scenarios.fights.linking import examine
from boss_scenarios.model.room import Strat
from boss_scenarios.requirements.compiler import Memo
from boss_scenarios.requirements.facts import Facts
from boss_scenarios.requirements.implied import implied_by
from boss_scenarios.requirements.leaves import Element, Holds, SwitchOff, needed_names
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import Open
from boss_scenarios.routes.graph import Graph, Move, Vertex
from boss_scenarios.routes.situation import RouteBits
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
    """The moves from one vertex that her techs leave."""

    reads: Facts
    onward: list[tuple[Move, Passage | None]]
    """Each with its passage, or None if it may give something."""
    refills: list[Move]
    """Those that leave her where she is, and fuller: farms, stations and Crystal Flashes."""


class PurposeTable:
    """Sorts the moves of each vertex. A strat that names a tech which she lacks is not read."""

    def __init__(self, graph: Graph, bits: RouteBits) -> None:
        self._graph, self._bits = graph, bits
        self._sorted = defaultdict[Vertex, Memo[Purposes]](Memo)
        # By the id of a tree or a strat, which the graph keeps alive.
        self._known: dict[int, _Gift] = {}
        self._techs: dict[int, Facts] = {}
        self._under: dict[str, Facts] = {}

    def at(self, vertex: Vertex, facts: Facts) -> Purposes:
        """Return the moves from a vertex, for the techs among some facts."""
        memo, reads = self._sorted[vertex], 0
        if purposes := memo.find(facts):
            return purposes

        def is_in_her_power(strat: Strat) -> bool:
            nonlocal reads
            lacking = (techs := self._techs_of(strat)) & ~facts
            # One tech that she lacks is reason enough.
            reads |= (lacking & -lacking) or techs
            return not lacking

        onward, refills = [], []
        for move in self._graph.moves(vertex, is_in_her_power):
            gift, strat = self._of_move(move), move.strat
            passage = Passage(move.target, strat.clears_obstacles, strat.resets_obstacles)
            # That a farm's enemies count as an obstacle is no reason to go round it.
            stays = move.target is vertex and (move.farm or not passage.clears)
            if stays and gift is _Gift.A_FRESH_START:
                refills.append(move)
            else:
                onward.append((move, None if gift else passage))
        return memo.keep(reads, facts, Purposes(reads, onward, refills))

    def _techs_of(self, strat: Strat) -> Facts:
        """Return some of the techs that a strat cannot do without, from the names that it lists."""
        if (techs := self._techs.get(id(strat))) is None:
            techs, written = 0, strat.requires
            for condition in filter(None, (strat.entrance_condition, strat.exit_condition)):
                written += implied_by(condition, None)
            for name in written:
                if type(name) is str:
                    techs |= self._techs_under(name)
            self._techs[id(strat)] = techs
        return techs

    def _techs_under(self, name: str) -> Facts:
        if name not in self._under:
            linked = self._graph.linked
            tree = examine(linked.data).reader.definition(name)
            names = frozenset() if tree is None else needed_names(tree) & linked.techs
            self._under[name] = self._bits.of(names) & ~self._bits.closing
        return self._under[name]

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
