"""Proofs that try every position of a game that has only so many."""

import math
from collections.abc import Hashable, Iterable, Iterator

import attrs

from dungeon.events import Spawned
from dungeon.game import Game, game_in, history_of, world_of
from dungeon.model import catalogue
from dungeon.model.catalogue import ITEMS, OBSTACLES, RECIPES, TREASURES, WEAPONS, EntityType
from dungeon.model.choices import Mode, Status
from dungeon.model.goals import added_in
from dungeon.model.grid import Cell, around, distances
from dungeon.model.world import Setup, World
from dungeon.rules.items import new_item
from dungeon.rules.judging import judge
from dungeon.rules.options import actions_by_id
from dungeon.rules.prices import ingredients
from dungeon.solver.moves.lines import STEPS, WAIT, Actions, Attempt, Line, spawns
from dungeon.solver.moves.walks import Stop
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.proofs.reach import Reach
from dungeon.solver.search.best_first import BestFirst
from gamerules.plumbing.budget import Budget

_NO_WAY = "no way of walking, pushing, unlocking and bombing wins, even with no creature about"


class WithoutCreatures:
    """The game with no creatures, and no items that only serve against them.

    Creatures can help in two ways only, and the player is granted both: their loot is a weapon
    against spawners, and falling to them with the ring is a way back to the entry. So whatever
    wins the real game wins this one, in which time and chance no longer matter.
    """

    def __init__(self, game: Game, check: GoalCheck, budget: Budget) -> None:
        self._check, self._budget, reach, useful = check, budget, check.reach, _useful_items(check)
        added = reach.built & catalogue.RECIPE_BY.keys()
        # Loot, bribes and wear might bear on an extension's prices.
        self.is_sound = not (
            (reach.time_travel or reach.unknowns or reach.creatures_meet_tiles)
            or reach.loot & useful - WEAPONS.keys()
            or any(kind in useful or EntityType.KEY in ingredients(RECIPES[kind]) for kind in added)
            or any(o.cleared_by is not None and reach.scene.of(k) for k, o in OBSTACLES.items())
        )
        world, level = world_of(game).draft(), attrs.evolve(game.map, goal=check.remaining_goal())
        world.setup = Setup(level, game.rules, Mode.PEACEFUL, spawning=False)
        world.creatures, world.invincible_for, world.invisible_for = [], 0, 0
        world.scenery = world.scenery.changed(remove=reach.scene.of(*ITEMS.keys() - useful))
        world.inventory = tuple(item for item in world.inventory if item.type in useful)
        for weapon in sorted(reach.loot & WEAPONS.keys()):
            world.inventory += (new_item(world, world.new_id(), weapon),)
        self.start = _standing(world, world.cell)

    def room(self, game: Game) -> dict[Cell, int]:
        """Return the steps to each cell to which the player can walk with nothing else changing."""
        world, waited = world_of(game), game.copy()

        def is_plain(cell: Cell) -> bool:
            return world.scenery.terrain.is_open(cell) and not any(
                (e.type in ITEMS or e.type in ("exit", "portal")) and not e.placed
                for e in world.scenery.at(cell)
            )

        waited.apply(WAIT)
        is_calm = is_plain(world.cell) and waited.position_key() == game.position_key()
        room = distances([world.cell], lambda c: filter(is_plain, around(c)) if is_calm else ())
        self._budget.spend(3 + 0.15 * len(room))
        return room

    def ways_out(self, game: Game, room: dict[Cell, int]) -> Iterator[tuple[Stop | None, Game]]:
        """Yield each action that is more than a step in the room, or None for a revival."""
        world = world_of(game)
        for cell in room:
            sides = zip(STEPS, around(cell), strict=True)
            steps = [step for step, near in sides if near not in room and world.scenery.at(near)]
            if steps or cell == world.cell or world.held(EntityType.BOMB):
                there, plain = _standing(world, cell), (*STEPS, WAIT) * (len(room) > 1)
                for action in (a for a in _every_action(there) if a in steps or a not in plain):
                    self._budget.spend(6)
                    (after := there.copy()).apply(action)
                    if not self._check.is_stranded(world_of(after).scenery.terrain.boulders):
                        yield Stop(cell, action), after
        if self._check.reach.revives and game.is_open(entry := world.setup.layout.entry):
            yield None, _standing(world, entry)

    def exhaust(self, memory: int) -> Attempt:
        """Try every position, a room at a time. The proof holds for every seed."""
        rooms = set[Hashable]()

        def moves(game: Game) -> Iterator[Game]:
            room = self.room(game) if game.status is Status.PLAYING else {}
            if room and (key := _standing(world_of(game), min(room)).position_key()) not in rooms:
                rooms.add(key)
                yield from (after for _, after in self.ways_out(game, room))

        search = BestFirst(moves, lambda game: -game.tick, self._budget, key=Game.position_key)
        for game in search.offer([self.start] * self.is_sound):
            if game.status is Status.WON or search.size * _footprint(game) > memory:
                return None
            yield
        return "; ".join([*self._check.reasons.values(), _NO_WAY]) if self.is_sound else None


def _standing(world: World, cell: Cell) -> Game:
    world = world.draft()
    world.cell = cell
    judge(world)
    return game_in(world, None, 0)


def _useful_items(check: GoalCheck) -> set[EntityType]:
    reach, has_doors = check.reach, bool(check.reach.scene.of(EntityType.DOOR))
    useful = {EntityType.SUN_STONE, *[EntityType.BOMB] * bool(reach.blasted)}
    useful.update(TREASURES if "treasure" in check.objectives else ())
    useful.update(WEAPONS if reach.scene.of(EntityType.ZOMBIE_TOAST_SPAWNER) else ())
    recipes = {kind: ingredients(RECIPES[kind]) for kind in reach.built}
    # Building with a key is the one way to be rid of it, and so to pick up another.
    parts = [p for k, p in recipes.items() if k in useful or (has_doors and EntityType.KEY in p)]
    return useful.union([EntityType.KEY] * has_doors, *parts)


def every_line(start: Line, reach: Reach, dooms: list[str], horizon: float) -> BestFirst[Line]:
    """Return the search of the real game, shortest lines first, up to a length.

    A line ends at a spawn that puts the goal out of reach, and the reason is added to `dooms`.
    """
    periods = [period for period, _ in spawns(start.game) if period < horizon + start.game.tick]
    # An extension's behaviour or goal may read the tick, so then no two ticks are alike.
    reads_tick = reach.unknowns or reach.creatures_meet_tiles or added_in(start.game.map.goal)

    def moves(line: Line) -> Iterable[Line]:
        if line.saw(Spawned) and (reason := GoalCheck(line.game, line.budget).why_impossible()):
            dooms[:] = [f"a spawn shuts off the goal, as at tick {line.game.tick}, when {reason}"]
            return ()
        return line.branches(_every_action(line.game)) if line.length + 1 < horizon else ()

    def key(line: Line) -> Hashable:
        line.budget.spend()
        phases = [line.game.tick] if reads_tick else [line.game.tick % period for period in periods]
        return line.game.position_key(), world_of(line.game).rng.state, *phases

    return BestFirst(moves, lambda line: line.length, start.budget, key).offer([start])


def exhaust_real_game(start: Line, check: GoalCheck, memory: int) -> Attempt:
    """It misses no quick win, and ends if every line is lost, doomed, or free of chance."""
    dooms: list[str] = []
    for line in every_line(start, check.reach, dooms, math.inf):
        if (memory := memory - len(line.game.legal_actions()) * _footprint(line.game)) < 0:
            return None
        yield
    # Positions that look alike may have different pasts to travel to.
    if check.reach.time_travel or (check.reach.unknowns and history_of(start.game)):
        return None
    return "; ".join(["with this seed, every line of play is lost or leads nowhere", *dooms])


def _footprint(game: Game) -> int:
    """Return roughly the bytes that a game and its key take."""
    world = world_of(game)
    changes = len(world.creatures) + len(world.inventory) + len(world.scenery.altered)
    return 1000 + 300 * changes + 20 * len(world.scenery.original)


def _every_action(game: Game) -> Actions:
    return (*game.legal_actions(), *actions_by_id(world_of(game)))
