"""A guess at how far a game is from its goal, in ticks. It orders the search and proves nothing."""

import functools
import math

import attrs

from dungeon.limits import MAX_CACHED_CELLS
from dungeon.model.catalogue import GEAR, TREASURES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.model.goals import Goal
from dungeon.model.grid import Cell, around, manhattan
from dungeon.solver.moves.lines import Line
from dungeon.solver.moves.walks import distances
from gamerules.requirements import AllOf, AnyOf, Has

_EXIT = Has("exit")
_TICKS_A_PUSH = 6
_TICKS_A_PIECE_OF_GEAR = 8


class Estimator:
    def __init__(self, start: Line, goal: Goal) -> None:
        self._start, self._goal, area = start, goal, start.game.map.width * start.game.map.height
        # The price of one more thing to do, which has to outweigh the walk to the next.
        self._chore = 50 + area // 10
        self._steps = functools.lru_cache(1 + MAX_CACHED_CELLS // area)(self._between_walls)

    def __call__(self, line: Line, enemies: list[Entity]) -> float:
        game, guess = line.game, self._cost(self._goal, line, enemies)
        if game.mode is Mode.PEACEFUL or not enemies:
            return guess
        gear = sum([item.type in GEAR for item in game.inventory])
        return guess + 30 * (1 - game.health / game.full_health) - _TICKS_A_PIECE_OF_GEAR * gear

    def _cost(self, goal: Goal, line: Line, enemies: list[Entity]) -> float:
        scene = line.scene
        if isinstance(goal, AnyOf):
            return min([self._cost(part, line, enemies) for part in goal.parts], default=math.inf)
        if isinstance(goal, AllOf):
            rest = sum([self._cost(part, line, enemies) for part in goal.parts if part != _EXIT])
            if _EXIT not in goal.parts:
                return rest
            # The exit comes last, so being near it is worth nothing until then.
            return rest + self._chore if rest else self._cost(_EXIT, line, enemies)
        if str(goal) == "boulders":
            switches, boulders = scene.cells(EntityType.SWITCH), scene.terrain.boulders
            bare, loose = switches - boulders, boulders - switches
            line.budget.spend(len(bare) * len(loose) / 30)
            pushes = [min([manhattan(s, b) for b in loose], default=self._chore) for s in bare]
            return _TICKS_A_PUSH * (sum(pushes) + len(bare))
        kinds = {"exit": [EntityType.EXIT], "enemies": [EntityType.ZOMBIE_TOAST_SPAWNER]}
        things = scene.of(*kinds.get(str(goal), TREASURES)) + enemies * (str(goal) == "enemies")
        if not things:
            return math.inf if goal == _EXIT else 0
        target = min([each.cell for each in things], key=lambda cell: manhattan(cell, line.cell))
        walls = scene.terrain.walls
        far = walls.width + walls.height + manhattan(line.cell, target)
        return self._chore * len(things) * (goal != _EXIT) + self._steps(
            target, line.game.razed_walls
        ).get(line.cell, far)

    def _between_walls(self, target: Cell, razed: frozenset[Cell]) -> dict[Cell, int]:
        terrain = self._start.scene.terrain
        walls = attrs.evolve(terrain.walls, razed=razed)
        steps = distances(
            target, lambda c: filter(walls.is_floor, around(terrain.portals.get(c, c)))
        )
        self._start.budget.spend(0.1 * len(steps))
        return steps
