"""The bytes that a game's things add to its grid, listed again only when the things change."""

from dungeon.environment.compiled.spaces import Optics
from dungeon.environment.spaces import MOST
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import NONE, PLAIN, PORTAL
from dungeon.kernel.records import Int32, Table
from dungeon.kernel.scenery import place_of
from dungeon.kernel.world import HELD, NOWHERE, Thing, World

# A thing has a mark and a logic, or in a compact grid a code and a detail.
DOTS_A_THING = 2


class Dot:
    """A value at a place on the map. `plane` is where its plane begins in the flat grid."""

    x: Int32
    y: Int32
    plane: Int32
    value: Int32


@compiled
def list_dots(world: World, optics: Optics, dots: Table[Dot]) -> int:
    """Fill in the dots, and return how many there are."""
    count = 0
    for number in range(world.state.thing_count):
        cell = world.things[number].cell
        if cell != HELD and cell != NOWHERE and world.bottoms[cell] == number:
            first, count = count, _list_stack(world, optics, dots, count, number)
            x, y = place_of(world, cell)
            for each in range(first, count):
                dots[each].x, dots[each].y = x, y
    return count


@compiled
def value_of(thing: Thing) -> int:
    if thing.kind == PORTAL:
        return thing.pair if thing.pair else MOST
    return thing.key if thing.key else thing.movement_factor


@compiled
def _list_stack(world: World, optics: Optics, dots: Table[Dot], first: int, number: int) -> int:
    # Where two things in a cell have one mark the older counts, so each mark has a bit in `met`.
    count, met = first, 0
    while number != NONE:
        thing = world.things[number]
        looks = optics.looks[thing.kind]
        shown = looks.placed if thing.placed else looks.on if thing.on else looks.off
        for is_logic in range(1 if thing.logic == PLAIN else 2):
            name = looks.logic if is_logic else shown
            value = thing.logic if is_logic else value_of(thing)
            if not met >> int(name) & 1:
                met, mark = met | 1 << int(name), optics.marks[name]
                detail = value if value < mark.most_detail else mark.most_detail
                count = _raise(dots, first, count, mark.plane, mark.code)
                count = _raise(dots, first, count, mark.detail_plane, detail)
        number = thing.above
    return count


@compiled
def _raise(dots: Table[Dot], first: int, count: int, plane: int, value: int) -> int:
    """Raise a plane to a value among one cell's dots, and return the new count."""
    for number in range(first, count):
        if dots[number].plane == plane:
            if dots[number].value < value:
                dots[number].value = value
            return count
    if value == 0:
        return count
    dots[count].plane, dots[count].value = plane, value
    return count + 1
