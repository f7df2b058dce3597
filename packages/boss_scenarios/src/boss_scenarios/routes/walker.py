"""Taking one move: the language pays its requirement, and this decides what rests on the route."""

import enum
from collections.abc import Sequence
from typing import cast

from boss_scenarios.model.fields import as_requires
from boss_scenarios.model.skill import DEFAULT_SKILL
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.compiler import Rule, Specialiser
from boss_scenarios.requirements.leaves import Flag, Shortfall, Step, parts_of
from boss_scenarios.requirements.samus import Context, Samus, Tree
from boss_scenarios.requirements.situation import Open, Unless
from boss_scenarios.routes import situation
from boss_scenarios.routes.doors import Gain, Unlock, can_reset
from boss_scenarios.routes.farms import ROOM_RESET_FRAMES, farmed
from boss_scenarios.routes.graph import Graph, Move, Vertex
from boss_scenarios.routes.situation import Situation, changed, opening, unbeaten, when
from gamerules.requirements import AllOf, AnyOf

_FRAMES_A_SECOND = 60
_TURNING_IN_HEAT = as_requires({"heatFrames": 40})
_CARRIES_CHARGE = ("comeInShinecharged", "comeInShinechargedJumping", "comeInWithSpark")
_NOTHING: frozenset[str] = frozenset()

DECIDED_KINDS = frozenset(
    {"obstaclesCleared", "obstaclesNotCleared", "doorUnlockedAtNode", "resetRoom", "notable"}
    | {"canShineCharge", "shineChargeFrames", "cycleFrames", "simpleCycleFrames"}
    | {"autoReserveTrigger", *situation.GAINS_SUIT, *situation.NEEDS_SUIT, *situation.LOSES_SUIT}
)
"""The kinds of element that a route decides. Any other that the loadout leaves open fails."""


class _Own(Open):
    """A step of the walker's own, as a leaf whose argument is the step."""

    __slots__ = ()


class Glitches(enum.Enum):
    """What a walker does about flash suits and blue suits. Untracked, most rules are constant."""

    IGNORED = enum.auto()
    AWAITED = enum.auto()
    """They are not tracked, and gaining one raises `SuitGained`."""
    TRACKED = enum.auto()


class SuitGained(Exception):
    """Samus can get a flash suit or a blue suit, which the walker was told not to look out for."""


class Walker:
    """Takes moves for one loadout. With `indoors`, Samus may not step out to reset a room."""

    def __init__(
        self, graph: Graph, context: Context, glitches: Glitches, *, indoors: bool
    ) -> None:
        self.graph, self.context, self._skill = graph, context, context.skill or DEFAULT_SKILL
        self.held: set[Gain] = set()
        """What earlier rounds have gained."""
        self.missed: list[Gain] = []
        """The gains that were looked for and not held. Whoever reads it empties it."""
        self.glitches, self._indoors = glitches, indoors
        self._rules = Specialiser(context, self._decide, prune=unbeaten, unsure=_unsure)
        self._usable: dict[Vertex, list[tuple[Move, Rule]]] = {}
        self._unsure_locks = {
            Unlock(place, index)
            for place, locks in graph.locks.items()
            for index, active in enumerate(locks)
            if _unsure(active)
        }
        """The locks that count as active because nothing can show that they are not."""
        self._move: Move

    def usable(self, vertex: Vertex) -> list[tuple[Move, Rule]]:
        """Return the moves from a vertex that the loadout does not rule out, with their rules."""
        if vertex not in self._usable:
            rules = ((move, self.rule(move)) for move in self.graph.moves(vertex))
            self._usable[vertex] = [pair for pair in rules if pair[1] is not False]
        return self._usable[vertex]

    def rule(self, move: Move) -> Rule:
        """Return what a move's requirement comes to."""
        return self._rules.rule(move.tree)

    def take(self, move: Move, rule: Rule, samus: Samus) -> Sequence[Samus]:
        """Return the states in which a move can leave Samus."""
        self._move = move
        samus = _setting_out(move, samus)
        ends = ((samus,) if rule else ()) if isinstance(rule, bool) else rule(samus)
        if not ends:
            return ends
        if move.farm:
            ends = [self._farmed(move, samus, end) for end in ends]
        for door in move.shells:
            ends = [*ends, *(after for end in ends for after in self._opening(door, end))]
        return [_arrived(move, end) for end in ends]

    def lacking(self, move: Move, samus: Samus, tree: Tree | None = None) -> tuple[str, ...]:
        """Return in words what Samus lacks for a move, or for some other tree during it."""
        self._move = move
        return self._rules.lacking(move.tree if tree is None else tree, _setting_out(move, samus))

    def unlocked(self, place: Place, samus: Samus) -> bool:
        """Return whether none of a node's locks is active. A door's colour is another matter."""
        for index, active in enumerate(self.graph.locks.get(place, ())):
            unlock = Unlock(place, index)
            opened = unlock in self.held or unlock in samus.situation.opened
            if not opened and (unlock in self._unsure_locks or self._pay(active, samus)):
                self.missed.append(unlock)
                return False
        return True

    def _pay(self, tree: Tree, samus: Samus) -> Sequence[Samus]:
        rule = self._rules.rule(tree)
        return ((samus,) if rule else ()) if isinstance(rule, bool) else rule(samus)

    def _holds(self, gain: Gain) -> bool:
        if gain in self.held:
            return True
        self.missed.append(gain)
        return False

    def _shell_gone(self, door: Place, samus: Samus) -> bool:
        shell = Unlock(door)
        return (
            door not in self.graph.shells or shell in samus.situation.opened or self._holds(shell)
        )

    def _opening(self, node: int, samus: Samus) -> Sequence[Samus]:
        """Return what opening a coloured door during the move leaves, if it is still shut."""
        move, door = self._move, Place(self._move.target.place.room, node)
        if self._shell_gone(door, samus) or node not in move.shells:
            return ()
        return self._pay(move.shells[node], opening(samus, Unlock(door)))

    def _farmed(self, move: Move, start: Samus, end: Samus) -> Samus:
        assert move.farm
        frames = end.situation.cycle_frames
        cycles = int(self._skill.farm_time_limit * _FRAMES_A_SECOND // frames) if frames else 0
        capacity = self.context.capacity
        return end.having(farmed(start.resources, end.resources, move.farm, cycles, capacity))

    def _decide(self, leaf: Open | Flag) -> Rule | Tree:
        if isinstance(leaf, Flag):
            name = leaf.name
            return name in self.context.loadout.flags or (
                lambda samus: (samus,) if name in samus.situation.won or self._holds(name) else ()
            )
        if isinstance(leaf, _Own):
            return cast("Step", leaf.argument)
        kind, tracked = leaf.kind, self.glitches is Glitches.TRACKED
        if kind in situation.GAINS_SUIT:
            if tracked:
                return situation.GAINS_SUIT[kind]
            return self.glitches is Glitches.IGNORED or _suit_gained
        if kind in situation.NEEDS_SUIT:
            return tracked and situation.NEEDS_SUIT[kind]
        if kind in situation.LOSES_SUIT:
            return not tracked or situation.LOSES_SUIT[kind]
        return self._decide_in_room(leaf)

    def _decide_in_room(self, leaf: Open) -> Rule | Tree:
        argument, room = leaf.argument, leaf.room
        match leaf.kind:
            case "obstaclesCleared":
                return when(lambda now: now.cleared.issuperset(argument))
            case "obstaclesNotCleared":
                return when(lambda now: now.cleared.isdisjoint(argument))
            case "canShineCharge":
                return situation.SHINECHARGE
            case "shineChargeFrames":
                return situation.spending_charge(argument, self._skill.shinecharge_leniency_frames)
            case "cycleFrames":
                return situation.cycling(float(argument * self.context.settings.leniency))
            case "simpleCycleFrames":
                return situation.cycling(argument)
            case "doorUnlockedAtNode" if room is not None:
                return self._door(Place(room, argument))
            case "resetRoom" if room is not None and not self._indoors:
                return AnyOf([self._reset(Place(room, node)) for node in argument.get("nodes", ())])
            case "autoReserveTrigger":
                return AnyOf([self._auto_reserves(leaf, heated=each) for each in (False, True)])
            case _:
                return False

    def _auto_reserves(self, trigger: Open, *, heated: bool) -> Tree:
        """Return what a trigger does in one kind of room. A helper's may be paid in any."""
        here = _Own("heated", lambda samus: (samus,) if self._move.room.heated == heated else ())
        reading = self.graph.reading(next(iter(self.graph.world.nodes)).room)
        return AllOf([here, reading.auto_reserves(trigger, heated=heated)])

    def _door(self, door: Place) -> Rule:
        if door not in self.graph.locks and door not in self.graph.shells:
            return door in self.graph.world.nodes

        def step(samus: Samus) -> Sequence[Samus]:
            if not self.unlocked(door, samus):
                return ()
            return (samus,) if self._shell_gone(door, samus) else self._opening(door.node, samus)

        return step

    def _reset(self, near: Place) -> Tree:
        """Return what it takes to step out by a door and come straight back."""
        world = self.graph.world
        if (far := world.leads_to.get(near)) is None:
            return AnyOf()

        def step(samus: Samus) -> Sequence[Samus]:
            if not can_reset(world, near, self._move.strat):
                return ()
            if not all(self.unlocked(d, samus) and self._shell_gone(d, samus) for d in (near, far)):
                return ()
            frames = samus.situation.cycle_frames + ROOM_RESET_FRAMES
            return (changed(samus, cleared=_NOTHING, charge=0, cycle_frames=frames),)

        heat = _TURNING_IN_HEAT if world.room(far.room).heated else ()
        return AllOf([_Own("resetRoom", step), self.graph.tree(far.room, heat)])


def _unsure(tree: Tree) -> bool:
    """Return whether a tree may hold in the game although a route finds that it fails."""
    return any(
        isinstance(part, Shortfall | Unless)
        or (isinstance(part, Open) and part.kind not in DECIDED_KINDS - {"resetRoom"})
        for part in parts_of(tree)
    )


def _suit_gained(_: Samus) -> Sequence[Samus]:
    raise SuitGained


def _setting_out(move: Move, samus: Samus) -> Samus:
    """Return Samus as a move begins. A shinecharge lasts only into a strat that counts frames."""
    if not samus.situation.charge:
        return samus
    entrance = move.strat.entrance_condition
    if entrance is None:
        keeps = move.strat.starts_with_shine_charge
    else:
        keeps = entrance.kind in _CARRIES_CHARGE or _passes_on_charge(move)
    return samus if keeps else changed(samus, charge=0)


def _passes_on_charge(move: Move) -> bool:
    leaving = move.target.leaving
    if leaving is None:
        return move.strat.ends_with_shine_charge
    return leaving.exit.kind == "leaveShinecharged"


def _arrived(move: Move, samus: Samus) -> Samus:
    """Return Samus once a move has had its effects on the room and on what she carries."""
    now, strat = samus.situation, move.strat
    if move.target.leaving:
        cleared = _NOTHING
    elif strat.clears_obstacles or strat.resets_obstacles:
        cleared = now.cleared.union(strat.clears_obstacles).difference(strat.resets_obstacles)
    else:
        cleared = now.cleared
    after = Situation(
        cleared,
        now.opened,
        now.returning,
        now.won,
        now.charge if now.charge and _passes_on_charge(move) else 0,
        now.flash_suit and strat.flash_suit_checked,
        now.blue_suit and strat.blue_suit_checked,
    )
    return samus if after == now else Samus(samus.resources, samus.context, after)
