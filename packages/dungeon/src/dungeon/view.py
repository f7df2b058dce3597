"""A game as a front end sees it, built only when asked for."""

from typing import Any

import attrs

from dungeon.model.catalogue import CREATURES, ITEMS, EntityType
from dungeon.model.choices import Status
from dungeon.model.entities import FLOOR, Entity, Item
from dungeon.model.grid import Cell
from gamerules.plumbing.plain import pick


@attrs.frozen(kw_only=True)
class View:
    """A snapshot that later actions leave alone. `entities` is the whole map, oldest first."""

    id: str
    name: str
    width: int
    height: int
    tick: int
    status: Status
    health: float
    entities: tuple[Entity, ...]
    inventory: tuple[Item, ...]
    buildables: tuple[EntityType, ...]
    goals: str

    def draw(self) -> str:
        """Return the map as text, with one character for the foremost entity of each cell."""
        rows = [[FLOOR] * self.width for _ in range(self.height)]
        for (x, y), entity in self._foremost().items():
            rows[y][x] = entity.symbol
        return "\n".join(map("".join, rows))

    def legend(self) -> dict[str, str]:
        """Return what each character of the drawing stands for."""
        return {
            entity.symbol: "ally" if entity.ally else entity.shown_type
            for entity in self._foremost().values()
        }

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data."""
        return {
            **pick(self, "id", "name", "width", "height", "tick", "status", "health"),
            "entities": [
                {
                    "id": entity.id,
                    "type": entity.shown_type,
                    "cell": [*entity.cell],
                    "interactable": entity.interactable,
                }
                for entity in self.entities
            ],
            "inventory": [pick(item, "id", "type", "durability") for item in self.inventory],
            **pick(self, "buildables", "goals"),
        }

    def __str__(self) -> str:
        lines = [self.draw(), f"tick {self.tick}, {self.status}, health {round(self.health, 2):g}"]
        if self.inventory:
            lines.append(f"inventory: {', '.join(map(_held, self.inventory))}")
        if self.buildables:
            lines.append(f"can build: {', '.join(self.buildables)}")
        if self.goals:
            lines.append(f"goals: {self.goals.replace(':', '')}")
        return "\n".join(lines)

    def _foremost(self) -> dict[Cell, Entity]:
        return {entity.cell: entity for entity in sorted(self.entities, key=prominence)}


def _held(item: Item) -> str:
    return str(item.type) if item.durability is None else f"{item.type} ({item.durability})"


def prominence(entity: Entity) -> tuple[bool, ...]:
    """Return a sort key that puts last what is drawn in front."""
    kind = entity.type
    return (
        kind == "player",
        kind in CREATURES or kind == "older_player",
        entity.blocks,
        kind in ITEMS,
        kind not in ("wire", "swamp_tile"),
    )
