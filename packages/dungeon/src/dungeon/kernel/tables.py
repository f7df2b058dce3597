"""Many games, with a row of each array for each, and the room that they take."""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from dungeon.kernel.figures import Figures
from dungeon.kernel.jit import by_reference, compiled, inlined
from dungeon.kernel.kinds import MOST_LOOT
from dungeon.kernel.records import blank
from dungeon.kernel.world import TOO_MANY_CREATURES, TOO_MANY_STRIKES, Desk, Pursuit, Sweep, World
from dungeon.limits import MAX_BATTLE_STRIKES, MAX_CREATURES, MAX_VECTOR_BYTES
from gamerules import LimitError

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])

_PURSUITS = 2**15


class Tables(NamedTuple):
    """The parts of a `World` that change. Rows are as long as the largest game needs."""

    states: Any
    ground: Any
    bottoms: Any
    things: Any
    creatures: Any


def new_desk(cells: int, number: int) -> Desk:
    """Return a desk for maps of so many cells. No two that serve one table share a number."""
    sweeps = blank(Sweep, 1)
    sweeps[0].next_terrain = number << 44
    stamps, costs, queue, steps = (np.zeros(size, np.int64) for size in (cells, cells, cells, 4))
    return Desk(sweeps, stamps, costs, queue, steps, blank(Pursuit, _PURSUITS))


def grown(array: Any, shape: tuple[int, ...]) -> Any:
    """Return an array of at least a shape with the same content: itself, or a larger copy."""
    if all(need <= size for need, size in zip(shape, array.shape, strict=True)):
        return array
    sizes = [
        n if need <= n else max(need, 2 * n) for need, n in zip(shape, array.shape, strict=True)
    ]
    if np.prod(sizes) * array.itemsize > MAX_VECTOR_BYTES:
        raise LimitError(f"the games are past the limit of {MAX_VECTOR_BYTES:,} bytes")
    larger = np.zeros(sizes, array.dtype)
    larger[tuple(map(slice, array.shape))] = array
    return larger


def stored(tables: Arrays, row: int, one: Arrays) -> Arrays:
    """Return the tables, grown if need be, with a row set to that of tables of one row."""
    arrays = []
    for array, content in zip(tables, one, strict=True):
        arrays.append(grown(array, (row + 1, *content.shape[1:])))
        arrays[-1][row : row + 1, *map(slice, content.shape[1:])] = content
    return type(tables)(*arrays)


def repeated(one: Tables, count: int) -> Tables:
    """Return new tables in which every row is that of tables of one row."""
    tables = Tables._make(grown(each[:0], (count, *each.shape[1:])) for each in one)
    for array, content in zip(tables, one, strict=True):
        array[:] = content
    return tables


def roomy(tables: Tables) -> Tables:
    """Return the tables, grown so that `has_room` holds for every game."""
    states = tables.states
    creatures = states["creature_count"] + states["most_newcomers"]
    things = states["thing_count"] + MOST_LOOT * creatures + 1
    return tables._replace(
        things=grown(tables.things, (len(states), int(things.max()))),
        creatures=grown(tables.creatures, (len(states), int(creatures.max()))),
    )


@compiled
def has_room(world: World) -> bool:
    """Return whether the rows hold all that any action could add. Nothing else checks that."""
    creatures = world.state.creature_count + world.state.most_newcomers
    things = world.state.thing_count + MOST_LOOT * creatures + 1
    return creatures <= len(world.creatures) and things <= len(world.things)


def check_limits(states: Any) -> None:
    """Raise the error that the rules would, if one of the games has passed a limit."""
    if TOO_MANY_CREATURES in states["limit_passed"]:
        raise LimitError(f"spawning would pass the limit of {MAX_CREATURES:,} creatures")
    if TOO_MANY_STRIKES in states["limit_passed"]:
        raise LimitError(f"the battle is past the limit of {MAX_BATTLE_STRIKES:,} strikes")


@inlined
def world_in(tables: Tables, row: int, figures: Figures, desk: Desk) -> World:
    state = tables.states[row]
    world = World(
        state,
        tables.ground[row],
        tables.bottoms[row],
        tables.things[row],
        tables.creatures[row],
        figures.rules[state.figures],
        figures.kinds[state.figures],
        figures.ways[state.figures],
        desk,
    )
    return by_reference(world)


@compiled
def copy_game(source: Tables, source_row: int, target: Tables, target_row: int) -> None:
    """Copy a game into tables whose rows are long enough."""
    state = target.states[target_row] = source.states[source_row]
    cells = state.stride * (state.height + 2)
    _copy(source.ground[source_row], target.ground[target_row], cells)
    _copy(source.bottoms[source_row], target.bottoms[target_row], cells)
    _copy(source.things[source_row], target.things[target_row], state.thing_count)
    _copy(source.creatures[source_row], target.creatures[target_row], state.creature_count)


@compiled
def _copy(source: Any, target: Any, count: int) -> None:
    for index in range(count):
        target[index] = source[index]
