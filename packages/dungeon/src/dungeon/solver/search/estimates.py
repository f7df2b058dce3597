"""A guess at how far a game is from its goal, in ticks. It orders the search and proves nothing."""

import math

from dungeon.model.catalogue import GEAR, TREASURES, EntityType
from dungeon.model.entities import Entity
from dungeon.model.goals import Goal
from dungeon.model.grid import manhattan
from dungeon.solver.moves.lines import Line
from gamerules.requirements import AllOf, AnyOf, Has

_EXIT = Has("exit")
_TICKS_A_PUSH = 6
_TICKS_A_PIECE_OF_GEAR = 8


def estimate(goal: Goal, line: Line, enemies: list[Entity]) -> float:
    game, guess = line.game, _ticks(goal, line, enemies)
    if game.mode == "peaceful" or not enemies:
        return guess
    gear = sum([item.type in GEAR for item in game.inventory])
    return guess + 30 * (1 - game.health / game.full_health) - _TICKS_A_PIECE_OF_GEAR * gear


def _ticks(goal: Goal, line: Line, enemies: list[Entity]) -> float:
    # The price of one more thing to do, which has to outweigh the walk to the next.
    scene, chore = line.scene, 50 + line.game.map.width * line.game.map.height // 10
    if isinstance(goal, AnyOf):
        return min([_ticks(part, line, enemies) for part in goal.parts], default=math.inf)
    if isinstance(goal, AllOf):
        rest = sum([_ticks(part, line, enemies) for part in goal.parts if part != _EXIT])
        # The exit comes last, so being near it is worth nothing until then.
        return rest + (0 if _EXIT not in goal.parts else chore if rest else _ticks(_EXIT, line, []))
    if str(goal) == "boulders":
        switches, boulders = scene.cells(EntityType.SWITCH), scene.terrain.boulders
        bare, loose = switches - boulders, boulders - switches
        line.budget.spend(len(bare) * len(loose) / 30)
        pushes = [1 + min([manhattan(s, b) for b in loose], default=chore) for s in bare]
        return _TICKS_A_PUSH * sum(pushes)
    kinds = {"exit": [EntityType.EXIT], "enemies": [EntityType.ZOMBIE_TOAST_SPAWNER]}
    things = scene.of(*kinds.get(str(goal), TREASURES)) + enemies * (str(goal) == "enemies")
    steps = min([manhattan(each.cell, line.cell) for each in things], default=0)
    return steps + chore * (not things if goal == _EXIT else len(things))
