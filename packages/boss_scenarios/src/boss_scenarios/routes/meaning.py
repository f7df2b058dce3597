"""The rules of a route: what its open elements mean, and what a move does besides being paid."""

import functools
import math

from boss_scenarios.model.fields import as_requires
from boss_scenarios.model.loadout import Settings
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.words import FRAMES_A_SECOND
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import (
    BLUE_SUIT,
    CHARGE,
    CYCLE,
    CYCLE_FRAME,
    FLASH_SUIT,
    GENEROUS,
    NEGATED,
    SHINECHARGE,
    SUIT_USED,
    Facts,
    FactStep,
    LengthenCycle,
    SpendCharge,
)
from boss_scenarios.requirements.leaves import ALWAYS, NEVER, Holds, Shortfall, parts_of
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import Open, Skilled, Unless
from boss_scenarios.routes.doors import BEAMS, Unlock, can_reset, is_unknown_colour
from boss_scenarios.routes.farms import ROOM_RESET_FRAMES
from boss_scenarios.routes.graph import Graph, Move, Usable
from boss_scenarios.routes.situation import RouteBits
from gamerules.requirements import AllOf, AnyOf, Not

_TURNING_IN_HEAT = as_requires({"heatFrames": 40})
_CARRIES_CHARGE = ("comeInShinecharged", "comeInShinechargedJumping", "comeInWithSpark")
_SUIT_SPARK = SHINECHARGE & FactStep(gain=SUIT_USED)
_OF_SUITS: dict[str, Tree] = {
    "gainFlashSuit": FactStep(gain=FLASH_SUIT),
    "gainBlueSuit": FactStep(gain=BLUE_SUIT),
    "noFlashSuit": FactStep(lose=FLASH_SUIT),
    "noBlueSuit": FactStep(lose=BLUE_SUIT),
    "haveBlueSuit": FactStep(need=BLUE_SUIT),
    "useFlashSuit": FactStep(need=FLASH_SUIT) & _SUIT_SPARK,
    "blueSuitShinecharge": FactStep(need=BLUE_SUIT) & _SUIT_SPARK,
}
NEEDS_SUIT = frozenset({"haveBlueSuit", "useFlashSuit", "blueSuitShinecharge"})
_OF_PICKUPS = frozenset({"itemCollectedAtNode", "itemNotCollectedAtNode"})
_EXACT_KINDS = frozenset(
    {"obstaclesCleared", "obstaclesNotCleared", "notable", "autoReserveTrigger", *_OF_SUITS}
    | {"canShineCharge", "getBlueSpeed", "speedBall", "shineChargeFrames"}
    | {"cycleFrames", "simpleCycleFrames"}
)
_OF_DOORS = frozenset({"doorUnlockedAtNode", "resetRoom"})
DECIDED_KINDS = _EXACT_KINDS | _OF_DOORS
"""The kinds of element that every route decides. Any other that the loadout leaves open fails."""


class Meanings:
    """The rules of a route for one world and one player."""

    def __init__(self, graph: Graph, bits: RouteBits, settings: Settings, skill: Skill) -> None:
        self._graph, self._bits, self._settings, self._skill = graph, bits, settings, skill
        # Each entry holds on to its leaf, so that the id stays that leaf's.
        self._known: dict[tuple[Move | None, int], tuple[Tree, Tree]] = {}
        self._arriving: dict[tuple[Move, Facts], FactStep] = {}

    def whole(self, move: Move) -> Tree:
        """Return a move's requirement, and then the choice of opening each door that it can."""
        room = move.target.room
        choices = [ALWAYS | self._opening(move, Place(room, node)) for node in move.shells]
        return AllOf([move.tree, *choices]) if choices else move.tree

    def of(self, move: Move, leaf: Open | Unless) -> Tree:
        """Return what a leaf stands for during a move."""
        of_a_door = isinstance(leaf, Open) and leaf.kind in _OF_DOORS
        if (key := (move if of_a_door else None, id(leaf))) not in self._known:
            self._known[key] = self._meaning(move, leaf), leaf
        return self._known[key][0]

    def _meaning(self, move: Move, leaf: Open | Unless) -> Tree:
        if isinstance(leaf, Unless):
            return self._unless(leaf.part)
        if leaf.kind in _OF_SUITS:
            return _OF_SUITS[leaf.kind]
        argument, bits = leaf.argument, self._bits
        match leaf.kind:
            case "notable":
                return Skilled(leaf, hoped=False)
            case "obstaclesCleared":
                return FactStep(need=bits.cleared(argument))
            case "obstaclesNotCleared":
                return FactStep(forbid=bits.cleared(argument))
            case "canShineCharge":
                return AllOf([Skilled(leaf, hoped=False), SHINECHARGE])
            case "getBlueSpeed" | "speedBall":
                return AllOf([Skilled(leaf, hoped=False), _OF_SUITS["noBlueSuit"]])
            case "shineChargeFrames":
                return SpendCharge(frames=argument, spare=self._skill.shinecharge_leniency_frames)
            case "cycleFrames":
                return LengthenCycle(frames=math.ceil(argument * self._settings.leniency))
            case "simpleCycleFrames":
                return LengthenCycle(frames=argument)
            case "autoReserveTrigger":
                # It may be in a helper, which every room shares.
                reading = self._graph.reading(move.target.room)
                hot = FactStep(need=bits.heated) & reading.auto_reserves(leaf, heated=True)
                return hot | FactStep(forbid=bits.heated) & reading.auto_reserves(
                    leaf, heated=False
                )
        return NEVER if leaf.room is None else self._of_node(move, leaf, leaf.room)

    def setting_out(self, move: Move) -> FactStep:
        """Return how a move begins. A shinecharge lasts only into a strat that counts frames."""
        if (entrance := move.strat.entrance_condition) is None:
            keeps = move.strat.starts_with_shine_charge
        else:
            keeps = entrance.kind in _CARRIES_CHARGE or move.passes_on_charge
        return _change(0 if keeps else CHARGE, self._bits.heated * move.room.heated)

    def arriving(self, move: Move, facts: Facts) -> FactStep:
        """Return what a move does, once it is paid, to the room and to what she carries."""
        if (key := (move, facts & GENEROUS if move.flags else 0)) not in self._arriving:
            self._arriving[key] = self._arrival(*key)
        return self._arriving[key]

    def _arrival(self, move: Move, facts: Facts) -> FactStep:
        strat, bits, room = move.strat, self._bits, move.target.room
        back = bits.obstacles if move.target.leaving else bits.cleared(strat.resets_obstacles)
        lose = back | bits.heated | bits.all_at_hand | CYCLE | SUIT_USED
        lose |= 0 if move.passes_on_charge else CHARGE
        lose |= 0 if strat.flash_suit_checked else FLASH_SUIT
        lose |= 0 if strat.blue_suit_checked else BLUE_SUIT
        gain = bits.cleared(strat.clears_obstacles) & ~back
        gain |= bits.gaining(facts, bits.of(move.flags))
        at_hand = bits.of(("at hand", Place(room, node)) for node in strat.collects_items)
        gain |= at_hand & bits.all_at_hand
        return _change(lose, gain | (bits.bit(move.unlock) if move.unlock else 0))

    def cycles(self, paid: Facts, *, again: bool) -> int:
        """Return how often she goes round a farm, from the facts once it is paid the first time.

        She goes round once if she cannot pay it `again`, or if she used up a glitched suit.
        """
        if not (frames := (paid & CYCLE) // CYCLE_FRAME):
            return 0
        most = int(self._skill.farm_time_limit * FRAMES_A_SECOND // frames)
        return most if again and not paid & SUIT_USED else min(1, most)

    def _unlocked(self, place: Place) -> Tree:
        """Return that each lock of a node has been opened, or is known not to be active."""
        return AllOf(
            FactStep(need=self._bits.bit(Unlock(place, index))) | self._unless(active)
            for index, active in enumerate(self._graph.locks.get(place, ()))
        )

    def _unless(self, tree: Tree) -> Tree:
        """Return the opposite of a tree, which fails if the tree may hold though no route knows."""
        parts = list(parts_of(tree))
        kinds = {part.kind for part in parts if isinstance(part, Open)}
        roomless = any(
            isinstance(p, Open) and p.kind in _OF_PICKUPS and p.room is None for p in parts
        )
        if roomless or kinds - _EXACT_KINDS - _OF_PICKUPS:
            return NEVER
        if any(isinstance(part, Shortfall | Unless) for part in parts):
            return NEVER
        known = FactStep(need=self._bits.pickups_known if kinds & _OF_PICKUPS else 0)
        return known & Not(tree)

    def _of_node(self, move: Move, leaf: Open, room: int) -> Tree:
        if isinstance(leaf, Usable):
            return self._unlocked(Place(room, leaf.argument))
        if leaf.kind == "doorUnlockedAtNode":
            door = Place(room, leaf.argument)
            if door not in self._graph.world.nodes:
                return NEVER
            return self._unlocked(door) & (self._shell_gone(door) | self._opening(move, door))
        if leaf.kind == "resetRoom":
            return AnyOf(self._reset(move, Place(room, n)) for n in leaf.argument.get("nodes", ()))
        if leaf.kind in _OF_PICKUPS:
            return self._taken(Place(room, leaf.argument), leaf.kind == "itemCollectedAtNode")
        return NEVER

    def _taken(self, place: Place, wanted: bool) -> Tree:
        known, taken = self._bits.pickups_known, self._bits.bit(place)
        optional = self._bits.either_way(taken) ^ taken
        if not wanted:
            return FactStep(need=known, forbid=taken | optional) | self._suits_her(optional)
        return FactStep(need=known | taken) | self._suits_her(optional)

    def _suits_her(self, optional: Facts) -> Tree:
        return FactStep(need=optional, forbid=NEGATED) if optional else NEVER

    def _shell_gone(self, door: Place) -> Tree:
        node = self._graph.world.nodes[door]
        if door in self._graph.shells:
            return FactStep(need=self._bits.bit(Unlock(door)))
        if beam := BEAMS.get(node.node_sub_type):
            return Holds(beam) if beam in self._bits.names else NEVER
        return NEVER if is_unknown_colour(node) else ALWAYS

    def _opening(self, move: Move, door: Place) -> Tree:
        """Return what it takes to open a coloured door during a move, if it is still shut."""
        if door.node not in move.shells:
            return NEVER
        shell = self._bits.bit(Unlock(door))
        return AllOf([FactStep(forbid=shell, gain=shell), move.shells[door.node]])

    def _reset(self, move: Move, near: Place) -> Tree:
        """Return what it takes to step out by a door and come straight back."""
        world = self._graph.world
        if not can_reset(world, near, move.strat):
            return NEVER
        far = world.leads_to[near]
        doors = (self._unlocked(door) & self._shell_gone(door) for door in (near, far))
        afresh = FactStep(lose=self._bits.obstacles | CHARGE)
        heat = self._graph.tree(far.room, _TURNING_IN_HEAT if world.room(far.room).heated else ())
        return AllOf([*doors, afresh, LengthenCycle(frames=ROOM_RESET_FRAMES), heat])


@functools.lru_cache(maxsize=4096)
def _change(lose: Facts, gain: Facts) -> FactStep:
    """Return one step for all the moves that change the same facts."""
    return FactStep(lose=lose, gain=gain)
