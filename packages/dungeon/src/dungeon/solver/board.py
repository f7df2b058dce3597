"""Distances between walls, for the search's guesses."""

from collections.abc import Callable, Hashable, Iterable, Mapping

from dungeon.game import Game, world_of
from dungeon.limits import MAX_CACHED_CELLS
from dungeon.model.grid import Cell, around
from dungeon.solver.scene import Scene, apart, beyond
from gamerules.plumbing.budget import Budget


class Board:
    """The map's walls, and a bounded store of the distances measured between them."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self._width, self._height = game.map.width, game.map.height
        self._walls, self._budget = world_of(game).scenery.terrain.walls.built, budget
        self._fields: dict[Hashable, dict[Cell, int]] = {}
        self._stored = 0

    def is_floor(self, game: Game, cell: Cell) -> bool:
        if cell in self._walls:
            return cell in game.razed_walls
        return 0 <= cell[0] < self._width and 0 <= cell[1] < self._height

    def steps(self, game: Game, scene: Scene, targets: Iterable[Cell]) -> float:
        """Return the steps to the nearest target if only walls stood in the way."""
        here, portals = game.cell, scene.portals
        assert here is not None
        target = min(targets, key=lambda cell: apart(cell, here), default=None)
        if target is None:
            return 0

        def before(cell: Cell) -> list[Cell]:
            return [near for near in around(portals.get(cell, cell)) if self.is_floor(game, near)]

        field = self._field(("walk", target, game.razed_walls), target, before)
        return field.get(here, self._width + self._height + apart(here, target))

    def pushes(self, game: Game, switch: Cell) -> Mapping[Cell, int]:
        """Return the pushes that take a lone boulder to the switch, from each cell that can."""

        def before(cell: Cell) -> list[Cell]:
            return [
                near
                for near in around(cell)
                if self.is_floor(game, near) and self.is_floor(game, beyond(cell, near))
            ]

        return self._field(("push", switch, game.razed_walls), switch, before)

    def _field(
        self, name: Hashable, target: Cell, before: Callable[[Cell], list[Cell]]
    ) -> dict[Cell, int]:
        if name not in self._fields:
            if self._stored > MAX_CACHED_CELLS:
                self._fields, self._stored = {}, 0
            field, queue = {target: 0}, [target]
            for cell in queue:
                self._budget.spend(0.1)
                for near in before(cell):
                    if near not in field:
                        field[near] = field[cell] + 1
                        queue.append(near)
            self._fields[name] = field
            self._stored += len(field)
        return self._fields[name]
