"""Two new entities for the dungeon game: a spike trap, and an axe that is built from wood."""

from dungeon.extensions import GearDefinition, Look, TileDefinition, Visitor, register
from gamerules.requirements import Spend

SPIKE_DAMAGE = 3


def spike(visitor: Visitor) -> None:
    """Wound the player. Creatures know where the spikes are."""
    if visitor.is_player:
        visitor.hurt(SPIKE_DAMAGE)


SPIKE_TRAP = TileDefinition(
    name="spike_trap",
    symbol="^",
    look=Look(
        "frame",
        "#c0392b",
        sprite='<rect x="2" y="2" width="28" height="28" rx="3" fill="#6b5a4a"/>'
        '<path d="M5 15l4-11 4 11zM19 15l4-11 4 11zM12 28l4-11 4 11z" fill="#dfe5ee"/>',
    ),
    about=f"Stepping onto it costs you {SPIKE_DAMAGE} health.",
    on_enter=spike,
)

AXE = GearDefinition(
    name="axe",
    symbol="T",
    look=Look(
        "cross",
        "#b5651d",
        sprite='<path d="M7 28L21 6" stroke="#69401c" stroke-width="3"/>'
        '<path d="M17 7l4-3q2 4 8 4 0 8-7 11 0-6-6-8z" fill="#c3ccdb"/>',
    ),
    about="A weapon as good as a sword.",
    recipe=Spend("wood", 2),
    # A name stands for that field of the game's rules, so the axe follows a tuned sword.
    damage="sword_damage",
    defence="sword_defence",
    durability="sword_durability",
    weapon=True,
)

register("dungeon-traps", SPIKE_TRAP, AXE)
