"""What follows a death, in battle or on a tile: loot, and the ring."""

from dungeon import events
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Status
from dungeon.model.entities import Entity
from dungeon.model.world import Creature, World


def bury(world: World, dead: list[Creature]) -> None:
    dropped = []
    for enemy in dead:
        loot = () if enemy.type is EntityType.OLDER_PLAYER else enemy.carries
        dropped += [Entity(world.new_id(), kind, enemy.cell) for kind in loot]
        world.events.append(events.Killed(enemy.id, enemy.type, enemy.cell, loot))
    gone = {enemy.id for enemy in dead}
    world.creatures = [each for each in world.creatures if each.id not in gone]
    world.older_players = [each for each in world.older_players if each.id not in gone]
    if dropped:
        world.scenery = world.scenery.changed(add=dropped)


def fall(world: World, killer: EntityType) -> None:
    ring, entry = world.held(EntityType.ONE_RING), world.setup.layout.entry
    if ring and world.scenery.terrain.is_open(entry):
        world.discard(ring)
        world.cell, world.health = entry, world.setup.full_health
        world.events.append(events.Revived(killer, entry))
    else:
        world.status = Status.LOST
        world.events.append(events.Died(killer, world.cell))
