"""Proofs that try every position of a game that has only so many."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator

from dungeon.errors import InvalidActionError
from dungeon.events import Spawned
from dungeon.game import Game, history_of, world_of
from dungeon.model.actions import Action, Interact, Tick
from dungeon.model.catalogue import GEAR, MERCENARIES, USABLE, EntityType
from dungeon.model.choices import Mode, Status
from dungeon.model.grid import Cell, Direction
from dungeon.rules.options import means_of
from dungeon.solver.budget import Attempt
from dungeon.solver.emptied import can_be_emptied, emptied, moved_to, room
from dungeon.solver.lines import Line
from dungeon.solver.objections import Objections
from dungeon.solver.reach import spawn_periods
from dungeon.solver.scene import moves_from
from gamerules import LimitError
from gamerules.plumbing.budget import Budget


def exhaust_emptied(game: Game, objections: Objections, budget: Budget, memory: int) -> Attempt:
    """Try the game without its creatures, a room at a time. Its proof holds for every seed."""
    entry = world_of(game).setup.layout.entry
    if not can_be_emptied(objections) or (start := emptied(game, objections)).status is Status.WON:
        return None
    revives = may_revive(game, objections)
    unexplored, seen, rooms = [start], {start.position_key()}, set[Hashable]()

    def following(position: Game) -> Iterator[Game]:
        cells = room(position, budget)
        if (key := moved_to(position, min(cells)).position_key()) not in rooms:
            rooms.add(key)
            yield from (after for _, _, after in ways_out(position, cells))
            if revives and entry not in cells and position.is_open(entry):
                yield moved_to(position, entry)

    while unexplored:
        position = unexplored.pop()
        budget.spend(3)
        try:
            for after in following(position):
                budget.spend(3)
                if after.status is Status.WON or memory < 0:
                    return None
                boulders = world_of(after).scenery.terrain.boulders
                if not objections.strand(boulders) and (key := after.position_key()) not in seen:
                    seen.add(key)
                    unexplored.append(after)
                    memory -= _footprint(after, position)
        except LimitError:
            return None
        yield
    proof = "no way of walking, pushing, unlocking and bombing wins, even with no creature about"
    return "; ".join([*objections.reasons.values(), proof])


def exhaust_exactly(game: Game, objections: Objections, budget: Budget, memory: int) -> Attempt:
    """Try the real game, shortest lines first, so that no quick win is missed, however lucky.

    It comes to an end if every line is lost, doomed by a spawn, or free of chance.
    """
    reach = objections.reach
    if not (reach.creatures or "enemies" in objections.objectives) and can_be_emptied(objections):
        return None
    periods, doom = spawn_periods(game), ""
    # A behaviour may read the tick, so then no two ticks are alike, and only deaths end the lines.
    timeless = not reach.unknowns
    unexplored, seen = deque([Line(game, budget)]), set[Hashable]()
    while unexplored and memory > 0:
        line = unexplored.popleft()
        tick = line.game.tick
        spawned = line.saw(Spawned)
        if spawned and (reason := Objections(line.game, budget).to_goal()):
            doom = f"; a spawn shuts off the goal, as at tick {tick}, when {reason}"
        else:
            for after in line.branches(every_action(line.game)):
                budget.spend()
                phases = [after.game.tick % p for p in periods] if timeless else [after.game.tick]
                key = after.game.position_key(), world_of(after.game).rng.state, *phases
                if key not in seen:
                    seen.add(key)
                    unexplored.append(after)
                    memory -= _footprint(after.game, line.game)
        yield
    # Positions that look alike may have different pasts to travel to.
    if unexplored or reach.time_travel or (reach.unknowns and history_of(game)):
        return None
    return f"with this seed, every line of play is lost or leads nowhere{doom}"


def _footprint(game: Game, parent: Game) -> int:
    """Return roughly the bytes that a game and its key take, beyond those of its parent."""
    world = world_of(game)
    size = 1000 + 300 * len(world.creatures) + 100 * len(world.inventory)
    if world.scenery is not world_of(parent).scenery:
        size += 1500 + 400 * len(world.scenery.altered) + 40 * len(world.scenery.original)
    return size


def may_revive(game: Game, objections: Objections) -> bool:
    """Return whether the player might fall with the ring, and so get back to the entry."""
    reach = objections.reach
    fights = game.mode is not Mode.PEACEFUL and (reach.creatures or spawn_periods(game))
    return bool(fights and reach.held[EntityType.ONE_RING])


def ways_out(game: Game, cells: set[Cell]) -> Iterator[tuple[Cell, Action, Game]]:
    """Yield each action that is more than a step within a room, with its cell and its result."""
    if len(cells) == 1:
        yield from _outcomes(game, every_action(game))
        return
    scenery = world_of(game).scenery
    has_bomb = any(item.type is EntityType.BOMB for item in game.inventory)
    for cell in sorted(cells):
        steps = [step for step, near in moves_from(cell) if near not in cells and scenery.at(near)]
        if steps or has_bomb or cell == game.cell:
            there = moved_to(game, cell)
            others = [a for a in every_action(there) if not isinstance(a, Tick) or a.use]
            yield from _outcomes(there, [*steps, *others])


def _outcomes(game: Game, actions: Iterable[Action]) -> Iterator[tuple[Cell, Action, Game]]:
    assert game.cell is not None
    for action in actions:
        after = game.copy()
        after.apply(action)
        yield game.cell, action, after


def every_action(game: Game) -> Iterator[Action]:
    """Yield the legal actions, and those that only an id can name."""
    yield from game.legal_actions()
    # Bombs differ in their logic, and usable gear in its wear.
    for kind in [EntityType.BOMB, *(kind for kind in USABLE if kind in GEAR)]:
        for item in [item for item in game.inventory if item.type is kind][1:]:
            yield from (Tick(way, item.id) for way in (*Direction, None))
    world = world_of(game)
    # Without creatures, a cell names a spawner well enough.
    if world.creatures and means_of(world).payable:
        for entity in game.entities(*MERCENARIES, EntityType.ZOMBIE_TOAST_SPAWNER):
            if entity.interactable and _is_accepted(game, Interact(entity.id)):
                yield Interact(entity.id)


def _is_accepted(game: Game, action: Action) -> bool:
    try:
        game.copy().apply(action)
    except InvalidActionError:
        return False
    return True
