"""Additions to the dungeon game: a spike trap, an axe, thickets to cut with it, and an archer."""

from dungeon import Cell
from dungeon.extensions import (
    CreatureDefinition,
    Doorway,
    GearDefinition,
    GoalDefinition,
    Look,
    MechanismDefinition,
    ObstacleDefinition,
    TileDefinition,
    Turn,
    Visitor,
    register,
)
from gamerules.requirements import Has, Spend

SPIKE_DAMAGE = 3
ARROW_DAMAGE = 2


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


def shoot(turn: Turn) -> Cell:
    """Stand guard, and shoot at a player in sight. It takes a turn to draw the bow."""
    is_drawn = turn.memory == 1
    if turn.sees_player() and is_drawn:
        turn.strike(ARROW_DAMAGE)
    turn.remember(int(turn.sees_player() and not is_drawn))
    return turn.cell


ARCHER = CreatureDefinition(
    name="archer",
    symbol="}",
    look=Look(
        "triangle",
        "#2e7d5b",
        sprite='<path d="M5 29l7-16 7 16z" fill="#2e7d5b"/><circle cx="12" cy="9" r="5" '
        'fill="#f0c9a0"/><path d="M22 5q11 11 0 22zM13 16h17" fill="none" stroke-width="1.5"/>',
    ),
    about=f"Every other tick in its row or column costs you {ARROW_DAMAGE} health.",
    health=3,
    attack=1,
    move=shoot,
)

THICKET = ObstacleDefinition(
    name="thicket",
    symbol="%",
    look=Look("square", "#3f6b2a"),
    about="Walk into it with an axe to cut it down.",
    cleared_by=Has("axe"),
)

CLEARING = GoalDefinition(
    name="clearing",
    words="cut down every thicket",
    is_met=lambda scene: not scene.cells_of("thicket"),
)


def overgrow(doorway: Doorway) -> str:
    """Fill the doorway with a thicket. Before the first one lies the wood for an axe."""
    doorway.put("thicket", doorway.cell)
    if doorway.difficulty != "easy":
        doorway.put("spike_trap", doorway.rng.choice(doorway.free_cells()))
    if doorway.number > 1:
        return "cut through the next thicket"
    doorway.hide("wood")
    doorway.hide("wood")
    return "build an axe and cut through the thicket"


THICKETS = MechanismDefinition(name="thickets", build=overgrow, goal="clearing")

register("dungeon-traps", SPIKE_TRAP, AXE, ARCHER, THICKET, CLEARING, THICKETS)
