"""New creatures, and the loot that they carry."""

import itertools
from collections.abc import Callable, Iterator

from dungeon import events
from dungeon.limits import MAX_CREATURES
from dungeon.model.catalogue import CREATURES, SPECIALS, EntityType
from dungeon.model.definitions import Spawn, value_of
from dungeon.model.grid import Cell
from dungeon.model.world import Creature, World
from gamerules import LimitError, Rng

GUESSES = 32


def new_creature(world: World, number: int, kind: EntityType, cell: Cell) -> Creature:
    rules = world.setup.rules
    definition = CREATURES[kind]
    odds = definition.loot.items()
    loot = [EntityType(item) for item, chance in odds if world.rng.chance(value_of(chance, rules))]
    return Creature(number, kind, cell, float(value_of(definition.health, rules)), tuple(loot))


def spawn(world: World) -> None:
    """Bring in whatever is due."""
    for period, kind in world.setup.spawns:
        if world.tick % period == 0:
            _spawn(world, kind)


def _spawn(world: World, kind: EntityType) -> None:
    rules, plan, stand_in = world.setup.rules, CREATURES[kind].spawn, SPECIALS[kind].stand_in
    assert plan is not None
    room = None
    if plan.most is not None:
        alive = [each.type for each in world.creatures].count(kind)
        room = max(0, value_of(plan.most, rules) - alive)
    for cell in itertools.islice(_places(world, plan), room):
        swapped = stand_in and world.rng.chance(value_of(stand_in[1], rules))
        _add(world, EntityType(stand_in[0]) if stand_in and swapped else kind, cell)


def _places(world: World, plan: Spawn) -> Iterator[Cell]:
    """Yield where the newcomers appear. Each cell is drawn only once the one before is filled."""
    level, terrain = world.setup.map, world.scenery.terrain
    if plan.beside:
        for source in sorted(world.scenery.of(EntityType(plan.beside)), key=lambda e: e.id):
            if cells := terrain.steps(source.cell):
                yield world.rng.choice(cells)
        return
    if plan.at == "entry":
        entry = world.setup.layout.entry
        cell = entry if terrain.is_open(entry) else None
    elif plan.at == "inside":
        columns, rows = range(1, level.width - 1), range(1, level.height - 1)
        cell = _random_cell(world.rng, columns, rows, lambda cell: cell not in terrain.boulders)
    else:
        columns, rows = range(level.width), range(level.height)
        cell = _random_cell(
            world.rng, columns, rows, lambda cell: cell != world.cell and terrain.is_open(cell)
        )
    if cell:
        yield cell


def _random_cell(
    rng: Rng, columns: range, rows: range, allowed: Callable[[Cell], bool]
) -> Cell | None:
    """Draw evenly from the allowed cells. Guessing first spares a walk over the whole map."""
    for _ in range(GUESSES):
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
