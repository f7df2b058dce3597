"""Proofs that try every position. A real game never repeats, so each needs a finite stand-in."""

import math
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator

import attrs

from dungeon import events
from dungeon.errors import InvalidActionError
from dungeon.game import Game, assemble, parts_of
from dungeon.model.actions import Action, Interact, Tick
from dungeon.model.choices import Mode, Status
from dungeon.model.entities import ITEMS, WEAPONS, EntityType, Item
from dungeon.model.grid import Direction
from dungeon.model.maps import layout_of
from dungeon.model.world import Setup
from dungeon.rules.judging import judge
from dungeon.solver.budget import Budget
from dungeon.solver.objections import Objections
from dungeon.solver.reach import spawn_periods
from gamerules import LimitError

Proof = Generator[None, None, str | None]

_NO_SPAWNS = ("zombie", "spider", "mercenary", "hydra")


def exhaust_emptied(game: Game, objections: Objections, budget: Budget, memory: int) -> Proof:
    """Try the game with its creatures taken away, where time and chance no longer matter.

    Creatures can help in two ways only, and the player is granted both: loot is a weapon for
    spawners, and falling to them with the ring is a way back to the entry.
    """
    reach = objections.reach
    if reach.time_travel:
        return None
    revives = game.mode is not Mode.PEACEFUL and reach.held[EntityType.ONE_RING]
    revives = revives and bool(reach.creatures or spawn_periods(game))

    def following(position: Game) -> Iterator[Game]:
        for after, happened in _outcomes(position):
            pushed = any(isinstance(event, events.Pushed) for event in happened)
            boulders = parts_of(after)[0].scenery.terrain.boulders
            if not (pushed and objections.strand(boulders)):
                yield after
        if revives and position.is_open(layout_of(game.map).entry):
            yield _back_on_the_entry(position)

    start = _emptied(game, objections)
    count = yield from _exhaust(start, following, Game.position_key, budget, memory)
    if count is None:
        return None
    tried = f"even with no creature in the way, no position wins ({count:,} tried)"
    return "; ".join([*objections.reasons.values(), tried])


def exhaust_exactly(game: Game, objections: Objections, budget: Budget, memory: int) -> Proof:
    """Try the real game, which is finite if every line is lost or runs on without chance."""
    if objections.reach.time_travel or not objections.reach.creatures:
        return None
    periods = spawn_periods(game)

    def key(position: Game) -> Hashable:
        phases = [position.tick % period for period in periods]
        return position.position_key(), parts_of(position)[0].rng.state, *phases

    def following(position: Game) -> Iterator[Game]:
        return (after for after, _ in _outcomes(position))

    count = yield from _exhaust(game, following, key, budget, memory)
    if count is None:
        return None
    return f"with this seed, every line of play is lost or leads nowhere ({count:,} tried)"


def _exhaust(
    start: Game,
    following: Callable[[Game], Iterable[Game]],
    key: Callable[[Game], Hashable],
    budget: Budget,
    memory: int,
) -> Generator[None, None, int | None]:
    """Return how many positions there are, or None if one wins or they are too many."""
    if start.status is Status.WON:
        return None
    seen, unexplored = {key(start)}, [start]
    while unexplored:
        position = unexplored.pop()
        world = parts_of(position)[0]
        parts = len(world.creatures) + len(world.inventory) + len(world.scenery.altered)
        try:
            for after in following(position):
                budget.spend(1 + parts / 10)
                if after.status is Status.WON:
                    return None
                if after.status is Status.PLAYING and (found := key(after)) not in seen:
                    seen.add(found)
                    unexplored.append(after)
                    memory -= 400 + 100 * parts
                    if (scenery := parts_of(after)[0].scenery) is not world.scenery:
                        memory -= 300 * parts + 20 * len(scenery.original)
        except LimitError:
            return None
        if memory < 0:
            return None
        yield
    return len(seen)


def _outcomes(game: Game) -> Iterator[tuple[Game, tuple[events.Event, ...]]]:
    for action in _every_action(game):
        after = game.copy()
        yield after, after.apply(action)


def _every_action(game: Game) -> Iterator[Action]:
    """Yield the legal actions, and those that only an id can name."""
    yield from game.legal_actions()
    bombs = [item for item in game.inventory if item.type is EntityType.BOMB]
    for bomb in bombs[1:]:
        yield from (Tick(way, bomb.id) for way in (*Direction, None))
    world = parts_of(game)[0]
    if world.creatures or world.scenery.of(EntityType.ZOMBIE_TOAST_SPAWNER):
        for entity in game.entities("mercenary", "assassin", "zombie_toast_spawner"):
            if entity.interactable and _is_accepted(game, Interact(entity.id)):
                yield Interact(entity.id)


def _is_accepted(game: Game, action: Action) -> bool:
    try:
        game.copy().apply(action)
    except InvalidActionError:
        return False
    return True


def _emptied(game: Game, objections: Objections) -> Game:
    """Return the game without creatures, and without the items that only serve against them."""
    world = parts_of(game)[0].draft()
    level = attrs.evolve(game.map, goal=objections.remaining_goal())
    rules = attrs.evolve(game.rules, **{f"{name}_spawn_period": 0 for name in _NO_SPAWNS})
    world.setup = Setup(level, rules, Mode.PEACEFUL)
    world.creatures, world.older_players = [], []
    world.invincible_for = world.invisible_for = 0
    useless = ITEMS - _useful_items(objections)
    world.scenery = world.scenery.changed(remove=game.entities(*useless))
    world.inventory = tuple(item for item in world.inventory if item.type not in useless)
    if objections.reach.held[EntityType.ANDURIL] == math.inf:
        world.inventory += (Item(world.new_id(), EntityType.ANDURIL, durability=1),)
    judge(world)
    return assemble(world, None, game.seed)


def _useful_items(objections: Objections) -> set[EntityType]:
    scene = objections.reach.scene
    useful = {EntityType.SUN_STONE}
    if "treasure" in objections.objectives:
        useful.add(EntityType.TREASURE)
    if scene.of(EntityType.DOOR):
        # A shield is one way to be rid of a key, and so to pick up another.
        useful |= {EntityType.KEY, EntityType.WOOD}
    if scene.of(EntityType.ZOMBIE_TOAST_SPAWNER):
        useful |= {*WEAPONS, EntityType.WOOD, EntityType.ARROW}
    if objections.reach.blasted:
        useful.add(EntityType.BOMB)
    return useful


def _back_on_the_entry(game: Game) -> Game:
    world = parts_of(game)[0].draft()
    world.cell = layout_of(game.map).entry
    judge(world)
    return assemble(world, None, game.seed)
