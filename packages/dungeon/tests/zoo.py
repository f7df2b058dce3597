"""An extension with every kind of entity, and every thing that a behaviour can do."""

from dungeon.extensions import (
    CreatureDefinition,
    GearDefinition,
    ItemDefinition,
    Look,
    ObstacleDefinition,
    Recipe,
    Spawn,
    TileDefinition,
)
from gamerules.requirements import Has, Spend


def look(number):
    return Look("disc", f"#{15 * number:02x}40c0")


def slide(visitor):
    if visitor.direction:
        visitor.move_to(visitor.direction.step(visitor.cell))


def trade(visitor):
    if visitor.take("arrow"):
        visitor.give("sword")
        visitor.heal(2)
        visitor.say("The shrine takes your arrow.")
        visitor.remove_tile()


def jump(player):
    x, y = player.cell
    player.move_to((x + 2, y))


def patrol(turn):
    x, y = turn.cell
    if turn.is_open(ahead := (x + (turn.memory or -1), y)):
        return ahead
    turn.remember(-(turn.memory or -1))
    return turn.cell


def stalk(turn):
    if turn.player_invincible:
        return turn.flee()
    return turn.wander() if turn.player_invisible or turn.rng.chance(0.2) else turn.pursue()


ZOO = (
    TileDefinition("rug", "_", look(0)),
    TileDefinition("lava", "=", look(1), on_enter=lambda visitor: visitor.hurt(4)),
    TileDefinition("ice", "-", look(2), on_enter=slide),
    TileDefinition("shrine", "?", look(3), on_enter=trade),
    ObstacleDefinition("pillar", "I", look(4)),
    ObstacleDefinition("tree", "T", look(5), cleared_by=Has("club")),
    ObstacleDefinition("toll", "<", look(6), cleared_by=Spend("gem") | Spend("arrow", 2)),
    ObstacleDefinition("nest", "N", look(7)),
    ItemDefinition("gem", "%", look(8), treasure=True),
    ItemDefinition("spring", "j", look(9), use=jump, recipe=Spend("arrow") & Spend("gem")),
    GearDefinition(
        "club", "!", look(10), damage=4, durability=3, weapon=True, recipe=Spend("wood", 2)
    ),
    GearDefinition("helmet", "e", look(11), defence=2, durability=9, wear=3),
    CreatureDefinition("guard", "U", look(12), health=2, attack=1, move=patrol, loot={"gem": 1}),
    CreatureDefinition("wolf", "W", look(13), health=3, attack=2, move=stalk, boss=True),
    CreatureDefinition(
        "wasp", "y", look(14), health=1, attack=1, spawn=Spawn(period=3, beside="nest", most=2)
    ),
    CreatureDefinition(
        "bat", "V", look(15), health=1, attack=1, move="circle", spawn=Spawn(period=4)
    ),
    Recipe("bomb", Spend("gem", 2)),
)
NAMES = [each.name for each in ZOO if not isinstance(each, Recipe)]
