"""A guess at how far a game is from its goal, in ticks. It orders the search and proves nothing."""

import math

from dungeon.game import Game
from dungeon.model.catalogue import GEAR, TREASURES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.model.goals import Goal
from dungeon.model.grid import Cell
from dungeon.solver.board import Board
from dungeon.solver.objections import Objections
from dungeon.solver.scene import Scene
from gamerules.requirements import AllOf, AnyOf, Has

_EXIT = Has("exit")
_TICKS_A_PUSH = 6
_TICKS_A_PIECE_OF_GEAR = 8
_MOST_SWITCHES_MATCHED = 30


class Estimator:
    def __init__(self, game: Game, objections: Objections, board: Board) -> None:
        self._goal, self._board = objections.remaining_goal(), board
        self._objectives = sorted(objections.objectives - objections.reasons.keys())
        # The price of one more thing to do, which has to outweigh the walk to the next.
        self._chore = 50 + game.map.width * game.map.height // 10
        self._boulder_costs: dict[int, float] = {}

    def forget(self) -> None:
        self._boulder_costs.clear()

    def __call__(self, game: Game, scene: Scene, enemies: list[Entity]) -> float:
        costs = {name: self._objective(name, game, scene, enemies) for name in self._objectives}
        return self._combined(self._goal, costs) + self._weakness(game, enemies)

    def _combined(self, goal: Goal, costs: dict[str, float]) -> float:
        if isinstance(goal, AnyOf):
            return min([self._combined(part, costs) for part in goal.parts], default=math.inf)
        if isinstance(goal, AllOf):
            rest = sum([self._combined(part, costs) for part in goal.parts if part != _EXIT])
            if _EXIT not in goal.parts:
                return rest
            # The exit comes last, so being near it is worth nothing until then.
            return rest + self._chore if rest else costs["exit"]
        return costs[str(goal)]

    def _objective(self, name: str, game: Game, scene: Scene, enemies: list[Entity]) -> float:
        if name == "boulders":
            return self._boulders(game, scene)
        if name == "exit":
            exits = scene.cells(EntityType.EXIT)
            return self._board.steps(game, scene, exits) if exits else math.inf
        if name == "treasure":
            cells = scene.cells(*TREASURES)
        else:
            cells = [each.cell for each in (*enemies, *scene.of(EntityType.ZOMBIE_TOAST_SPAWNER))]
        return self._chore * len(cells) + self._board.steps(game, scene, cells)

    def _weakness(self, game: Game, enemies: list[Entity]) -> float:
        if game.mode is Mode.PEACEFUL or not enemies:
            return 0
        gear = sum([item.type in GEAR for item in game.inventory])
        return 30 * (1 - game.health / game.full_health) - _TICKS_A_PIECE_OF_GEAR * gear

    def _boulders(self, game: Game, scene: Scene) -> float:
        if scene.key not in self._boulder_costs:
            self._boulder_costs[scene.key] = self._matching(game, scene)
        return self._boulder_costs[scene.key]

    def _matching(self, game: Game, scene: Scene) -> float:
        """Pair switches with boulders, nearest first, and add up the pushes."""
        switches = set(scene.cells(EntityType.SWITCH))
        bare = sorted(switches - scene.boulders)
        loose = {cell for cell in scene.boulders - switches if not self._stuck(game, scene, cell)}
        fields = {cell: self._board.pushes(game, cell) for cell in bare[:_MOST_SWITCHES_MATCHED]}
        pairs = sorted(
            (field[boulder], switch, boulder)
            for switch, field in fields.items()
            for boulder in loose
            if boulder in field
        )
        cost, unmatched = self._chore * max(0, len(bare) - len(loose)), set(bare)
        for pushes, switch, boulder in pairs:
            if switch in unmatched and boulder in loose:
                unmatched.remove(switch)
                loose.remove(boulder)
                cost += _TICKS_A_PUSH * pushes
        return cost + 5 * _TICKS_A_PUSH * len(unmatched)

    def _stuck(self, game: Game, scene: Scene, boulder: Cell) -> bool:
        """Return whether the boulder is part of a square of four walls and boulders."""
        x, y = boulder
        return any(
            all(
                cell in scene.boulders or not self._board.is_floor(game, cell)
                for cell in ((x + dx, y), (x, y + dy), (x + dx, y + dy))
            )
            for dx in (-1, 1)
            for dy in (-1, 1)
        )
