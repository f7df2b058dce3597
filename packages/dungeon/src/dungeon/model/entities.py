"""What is known of one entity on the map, or of one held item."""

import attrs

from dungeon.model.catalogue import DEFINITIONS, MERCENARIES, OBSTACLES, SPECIALS, EntityType
from dungeon.model.choices import Logic
from dungeon.model.figures import brief_repr
from dungeon.model.grid import Cell

FLOOR = "."
ALLY = "F"


@attrs.frozen(repr=False)
class Entity:
    """One thing on the map at one moment. Ids grow with age and are never used twice.

    `on` is true of a pressed switch, a lit bulb, an open door of either kind, and a logic bomb
    whose condition holds; `on_since` is the tick in which a switch came on. `partner` is the id of
    a portal's other end. `triggers` are the ids of the switches that would set off a plain bomb,
    and `placed` marks a bomb that the player put down. `carries` is what a creature fights with.
    """

    id: int
    type: EntityType
    cell: Cell
    key: int | None = attrs.field(default=None, kw_only=True)
    colour: str | None = attrs.field(default=None, kw_only=True)
    movement_factor: int | None = attrs.field(default=None, kw_only=True)
    logic: Logic | None = attrs.field(default=None, kw_only=True)
    on: bool = attrs.field(default=False, kw_only=True)
    on_since: int = attrs.field(default=0, kw_only=True)
    partner: int | None = attrs.field(default=None, kw_only=True)
    triggers: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    placed: bool = attrs.field(default=False, kw_only=True)
    health: float | None = attrs.field(default=None, kw_only=True)
    ally: bool = attrs.field(default=False, kw_only=True)
    carries: tuple[EntityType, ...] = attrs.field(default=(), kw_only=True)

    __repr__ = brief_repr

    @property
    def shown_type(self) -> str:
        """Its type with its state, such as `door_open` or `light_bulb_on`."""
        names = SPECIALS[self.type]
        return names.on[0] if self.on and names.on else names.off or str(self.type)

    @property
    def symbol(self) -> str:
        """The character that draws it in its present state."""
        if self.on and (on := SPECIALS[self.type].on):
            return on[1]
        return ALLY if self.ally else DEFINITIONS[self.type].symbol

    @property
    def blocks(self) -> bool:
        """Whether it keeps others out of its cell."""
        return self.type in OBSTACLES and not self.on

    @property
    def interactable(self) -> bool:
        """Whether it is a hostile mercenary or a spawner."""
        return (self.type in MERCENARIES and not self.ally) or self.type == "zombie_toast_spawner"


@attrs.frozen(repr=False)
class Item:
    """One thing in the inventory. Only gear has a durability."""

    id: int
    type: EntityType
    key: int | None = attrs.field(default=None, kw_only=True)
    logic: Logic | None = attrs.field(default=None, kw_only=True)
    durability: int | None = attrs.field(default=None, kw_only=True)

    __repr__ = brief_repr
