"""The single doors, switch doors and portals that a level can be won without."""

from typing import NamedTuple

import attrs

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Status
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.model.maps import Placement
from dungeon.solver import Verdict
from dungeon.solver.toolkit import Line, retrace, settle, stops_of
from gamerules import LimitError
from gamerules.plumbing.budget import Budget

_GATES = (EntityType.DOOR, EntityType.SWITCH_DOOR, EntityType.PORTAL)
_STEPS_AT_FIRST = 3_000


class Gates(NamedTuple):
    """Those that some win never enters, and those for which there is no such win and no proof."""

    bypassed: tuple[Entity, ...]
    unsettled: tuple[Entity, ...]


def check_gates(game: Game, solution: tuple[Action, ...], budget: Budget) -> Gates:
    """Wall up each gate in turn: briefly, and then with a share of what is left."""
    gates = game.entities(*_GATES)
    # The cells that every win found so far enters, and the gates that no win can avoid.
    entered, needed = _entered(game, solution) or set(), set[int | None]()

    def unsettled() -> tuple[Entity, ...]:
        return tuple(gate for gate in gates if gate.cell in entered and gate.id not in needed)

    for is_brief in (True, False):
        for gate in unsettled():
            if gate not in (left := unsettled()) or not budget.left:
                continue
            share = budget.left / len(left[left.index(gate) :])
            with budget.part(_STEPS_AT_FIRST if is_brief else share) as part:
                answer = settle(walled := _walled(game, gate), part, hurried=True)
            if answer.verdict is Verdict.IMPOSSIBLE:
                needed |= {gate.id, gate.partner}
            elif answer.verdict is Verdict.SOLVED:
                # Creatures may move otherwise without the wall, so the win is tried both ways.
                stops = stops_of(Line(walled, Budget()), answer.actions)
                for actions in (answer.actions, retrace(Line(game, Budget()), stops) or ()):
                    if (cells := _entered(game, actions)) is not None:
                        entered &= cells
    return Gates(tuple(gate for gate in gates if gate.cell not in entered), unsettled())


def events_of_win(game: Game, actions: tuple[Action, ...]) -> tuple[events.Event, ...] | None:
    """Return what happens, or None if the actions do not win."""
    game = game.copy()
    try:
        happened = game.play(actions)
    except (IllegalArgumentError, InvalidActionError, LimitError):
        return None
    return happened if game.status is Status.WON else None


def on_map_of(game: Game, placements: list[Placement]) -> Game:
    level = attrs.evolve(game.map, entities=placements)
    return Game(level, game.mode, rules=game.rules, seed=game.seed)


def _entered(game: Game, actions: tuple[Action, ...]) -> set[Cell] | None:
    """Return the cells whose gates a win enters, or None if the actions do not win."""
    if events_of_win(game, actions) is None:
        return None
    game, entered = game.copy(), set[Cell]()
    moves = events.Moved | events.Teleported | events.Pushed | events.Carried
    for action in actions:
        # A gate that has been blown up is no longer there to enter.
        standing = {gate.cell for gate in game.entities(*_GATES)}
        entered |= standing & {e.cell for e in game.apply(action) if isinstance(e, moves)}
    return entered


def _walled(game: Game, gate: Entity) -> Game:
    """Return the game with a wall in place of the gate, and of a portal's other end."""
    ends, wall = (gate.id, gate.partner), EntityType.WALL
    placements = enumerate(game.map.entities)
    return on_map_of(game, [Placement(wall, e.cell) if n in ends else e for n, e in placements])
