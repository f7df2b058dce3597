"""What the solver reads from a game about everything that does not move by itself."""

from collections.abc import Iterator

from dungeon.game import Game, world_of
from dungeon.model.actions import Tick
from dungeon.model.catalogue import CREATURES, EntityType
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, Direction, around

STEPS = tuple(map(Tick, Direction))
WAIT = Tick()
# The ticks in which a circling spider comes round again.
SPIDER_ROUND = 8


class Scene:
    """The fixtures, boulders and items. Games that differ only by steps share one."""

    __slots__ = ("_by_type", "blocked", "boulders", "key", "kit", "portals", "size")

    def __init__(self, game: Game) -> None:
        entities = sorted(world_of(game).scenery, key=lambda each: each.id)
        self.size = len(entities)
        self._by_type: dict[EntityType, list[Entity]] = {}
        for entity in entities:
            self._by_type.setdefault(entity.type, []).append(entity)
        self.blocked = {entity.cell for entity in entities if entity.blocks}
        self.boulders = frozenset(self.cells(EntityType.BOULDER))
        self.portals = world_of(game).scenery.terrain.portals
        held = tuple(sorted([(item.type, item.key or 0) for item in game.inventory]))
        achieved = frozenset([each.cell for each in entities if each.on or each.placed])
        # Hashes are enough: a rare clash costs the search a position, and proofs never use them.
        self.kit = hash((held, achieved, game.razed_walls))
        placed = frozenset([(e.type, e.cell, e.on, e.triggers) for e in entities])
        self.key = hash((self.kit, placed))

    def of(self, *kinds: EntityType) -> list[Entity]:
        return [entity for kind in kinds for entity in self._by_type.get(kind, ())]

    def cells(self, *kinds: EntityType) -> list[Cell]:
        return [entity.cell for entity in self.of(*kinds)]


def moves_from(cell: Cell) -> Iterator[tuple[Tick, Cell]]:
    """Yield each step with the cell that it enters, on the map or not."""
    return zip(STEPS, around(cell), strict=True)


def beyond(start: Cell, through: Cell) -> Cell:
    """Return the cell to which a boulder in `through` rolls when pushed from `start`."""
    return 2 * through[0] - start[0], 2 * through[1] - start[1]


def apart(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def enemies_of(game: Game) -> list[Entity]:
    return [creature for creature in game.entities(*CREATURES) if not creature.ally]
