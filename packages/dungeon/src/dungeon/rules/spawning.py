"""New creatures, and the loot that they carry."""

from collections.abc import Callable

from dungeon import events
from dungeon.limits import MAX_CREATURES
from dungeon.model.entities import EntityType
from dungeon.model.figures import creature_figures
from dungeon.model.grid import Cell
from dungeon.model.maps import layout_of
from dungeon.model.world import Creature, World
from gamerules import LimitError, Rng

_GUESSES = 32


def new_creature(world: World, number: int, kind: EntityType, cell: Cell) -> Creature:
    rules = world.setup.rules
    figures = creature_figures(rules)[kind]
    odds = {
        EntityType.ONE_RING: rules.one_ring_chance,
        EntityType.ANDURIL: rules.anduril_chance,
        EntityType.ARMOUR: figures.armour_chance,
    }
    loot = tuple([item for item, chance in odds.items() if world.rng.chance(chance)])
    return Creature(number, kind, cell, figures.health, loot)


def spawn(world: World) -> None:
    """Bring in whatever is due."""
    _, rules, mode = world.setup
    tick, hard = world.tick, mode == "hard"
    zombie_period = rules.zombie_spawn_period_hard if hard else rules.zombie_spawn_period
    if zombie_period and tick % zombie_period == 0:
        _zombies(world)
    if rules.spider_spawn_period and tick % rules.spider_spawn_period == 0:
        _spider(world)
    if rules.mercenary_spawn_period and tick % rules.mercenary_spawn_period == 0:
        _mercenary(world)
    hydra_period = rules.hydra_spawn_period if hard or not rules.hydras_hard_only else 0
    if hydra_period and tick % hydra_period == 0:
        _hydra(world)


def _zombies(world: World) -> None:
    for spawner in sorted(world.scenery.of(EntityType.ZOMBIE_TOAST_SPAWNER), key=lambda e: e.id):
        if cells := world.scenery.terrain.steps(spawner.cell):
            _add(world, EntityType.ZOMBIE_TOAST, world.rng.choice(cells))


def _spider(world: World) -> None:
    level, rules, _ = world.setup
    if [each.type for each in world.creatures].count(EntityType.SPIDER) >= rules.max_spiders:
        return
    boulders = world.scenery.terrain.boulders
    columns, rows = range(1, level.width - 1), range(1, level.height - 1)
    if cell := _random_cell(world.rng, columns, rows, lambda cell: cell not in boulders):
        _add(world, EntityType.SPIDER, cell)


def _mercenary(world: World) -> None:
    layout = layout_of(world.setup.map)
    if layout.creatures and world.scenery.terrain.is_open(layout.entry):
        assassin = world.rng.chance(world.setup.rules.assassin_chance)
        _add(world, EntityType.ASSASSIN if assassin else EntityType.MERCENARY, layout.entry)


def _hydra(world: World) -> None:
    level, terrain = world.setup.map, world.scenery.terrain
    columns, rows = range(level.width), range(level.height)
    if cell := _random_cell(
        world.rng, columns, rows, lambda cell: cell != world.cell and terrain.is_open(cell)
    ):
        _add(world, EntityType.HYDRA, cell)


def _random_cell(
    rng: Rng, columns: range, rows: range, allowed: Callable[[Cell], bool]
) -> Cell | None:
    """Draw evenly from the allowed cells. Guessing first spares a walk over the whole map."""
    if not columns or not rows:
        return None
    for _ in range(_GUESSES):
        if allowed(cell := (rng.choice(columns), rng.choice(rows))):
            return cell
    cells = [(x, y) for y in rows for x in columns if allowed((x, y))]
    return rng.choice(cells) if cells else None


def _add(world: World, kind: EntityType, cell: Cell) -> None:
    if len(world.creatures) >= MAX_CREATURES:
        raise LimitError(f"spawning would pass the limit of {MAX_CREATURES:,} creatures")
    creature = new_creature(world, world.new_id(), kind, cell)
    world.creatures.append(creature)
    world.events.append(events.Spawned(creature.id, kind, cell))
