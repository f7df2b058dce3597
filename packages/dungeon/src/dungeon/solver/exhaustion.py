"""Proofs that try every position of a game that has only so many."""

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator

from dungeon.errors import InvalidActionError
from dungeon.game import Game, parts_of
from dungeon.model.actions import Action, Interact, Tick
from dungeon.model.choices import Mode, Status
from dungeon.model.entities import EntityType
from dungeon.model.grid import Cell, Direction
from dungeon.model.maps import layout_of
from dungeon.solver.budget import Budget
from dungeon.solver.emptied import emptied, moved_to, room
from dungeon.solver.objections import Objections
from dungeon.solver.reach import spawn_periods
from dungeon.solver.scene import moves_from
from gamerules import LimitError

Proof = Generator[None, None, str | None]


def exhaust_emptied(game: Game, objections: Objections, budget: Budget, memory: int) -> Proof:
    """Try the game without its creatures, a room at a time. It holds for every seed."""
    reach, entry = objections.reach, layout_of(game.map).entry
    if reach.time_travel:
        return None
    fights = game.mode is not Mode.PEACEFUL and (reach.creatures or spawn_periods(game))
    revives = fights and reach.held[EntityType.ONE_RING]
    rooms: set[Hashable] = set()

    def following(position: Game) -> Iterator[Game]:
        if objections.strand(parts_of(position)[0].scenery.terrain.boulders):
            return
        cells = room(position, budget)
        corner = moved_to(position, min(cells))
        if (key := corner.position_key()) not in rooms:
            rooms.add(key)
            yield from _outcomes(corner, _every_action(corner))
            yield from _ways_out(position, cells)
            if revives and position.is_open(entry):
                yield moved_to(position, entry)

    start = emptied(game, objections)
    if not (yield from _exhaust(start, following, Game.position_key, budget, memory)):
        return None
    proof = "no way of walking, pushing, unlocking and bombing wins, even with no creature about"
    return "; ".join([*objections.reasons.values(), proof])


def exhaust_exactly(game: Game, objections: Objections, budget: Budget, memory: int) -> Proof:
    """Try the real game, which is finite if every line is lost, doomed or free of chance."""
    reach, periods = objections.reach, spawn_periods(game)
    if reach.time_travel or not (reach.creatures or "enemies" in objections.objectives):
        return None
    dooms: list[str] = []

    def key(position: Game) -> Hashable:
        phases = [position.tick % period for period in periods]
        return position.position_key(), parts_of(position)[0].rng.state, *phases

    def following(position: Game) -> Iterable[Game]:
        spawned = any(position.tick % period == 0 for period in periods)
        if spawned and (doom := Objections(position, budget).to_goal()):
            dooms[:] = [f"; a spawn shuts off the goal, as at tick {position.tick}, when {doom}"]
            return ()
        return _outcomes(position, _every_action(position))

    if not (yield from _exhaust(game, following, key, budget, memory)):
        return None
    return f"with this seed, every line of play is lost or leads nowhere{''.join(dooms)}"


def _exhaust(
    start: Game,
    following: Callable[[Game], Iterable[Game]],
    key: Callable[[Game], Hashable],
    budget: Budget,
    memory: int,
) -> Generator[None, None, bool]:
    """Return True once every position is seen, and False if one wins or they are too many."""
    if start.status is Status.WON:
        return False
    seen, unexplored = {key(start)}, [start]
    while unexplored:
        position = unexplored.pop()
        world = parts_of(position)[0]
        parts = len(world.creatures) + len(world.inventory) + len(world.scenery.altered)
        budget.spend()
        try:
            for after in following(position):
                budget.spend(2 + parts / 10)
                if after.status is Status.WON or memory < 0:
                    return False
                if after.status is Status.PLAYING and (found := key(after)) not in seen:
                    seen.add(found)
                    unexplored.append(after)
                    memory -= 400 + 100 * parts
                    if (scenery := parts_of(after)[0].scenery) is not world.scenery:
                        memory -= 300 * parts + 20 * len(scenery.original)
        except LimitError:
            return False
        yield
    return True


def _ways_out(game: Game, cells: set[Cell]) -> Iterator[Game]:
    """Yield what follows from each action in a room that is more than a step within it."""
    scenery = parts_of(game)[0].scenery
    has_bomb = any(item.type is EntityType.BOMB for item in game.inventory)
    for cell in sorted(cells):
        steps = [step for step, near in moves_from(cell) if near not in cells and scenery.at(near)]
        if steps or has_bomb:
            there = moved_to(game, cell)
            others = [a for a in _every_action(there) if not isinstance(a, Tick) or a.use]
            yield from _outcomes(there, [*steps, *others])


def _outcomes(game: Game, actions: Iterable[Action]) -> Iterator[Game]:
    for action in actions:
        after = game.copy()
        after.apply(action)
        yield after


def _every_action(game: Game) -> Iterator[Action]:
    """Yield the legal actions, and those that only an id can name."""
    yield from game.legal_actions()
    bombs = [item for item in game.inventory if item.type is EntityType.BOMB]
    for bomb in bombs[1:]:
        yield from (Tick(way, bomb.id) for way in (*Direction, None))
    world = parts_of(game)[0]
    # Without creatures, a cell names a spawner well enough.
    if world.creatures and (world.inventory or not game.rules.bribe_price):
        for entity in game.entities("mercenary", "assassin", "zombie_toast_spawner"):
            if entity.interactable and _is_accepted(game, Interact(entity.id)):
                yield Interact(entity.id)


def _is_accepted(game: Game, action: Action) -> bool:
    try:
        game.copy().apply(action)
    except InvalidActionError:
        return False
    return True
