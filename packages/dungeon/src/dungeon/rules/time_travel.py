"""Recording the past, and going back to it.

History keeps a whole world only now and then, and between those the actions with the generator's
state. Any tick is recovered by playing on from the world before it, so a tick adds the same few
bytes however many creatures moved in it.
"""

import bisect

import attrs

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.actions import Build, Interact, Tick
from dungeon.model.catalogue import GEAR, EntityType
from dungeon.model.grid import Cell
from dungeon.model.world import Chapter, Creature, History, Moment, World
from dungeon.rules.judging import judge
from dungeon.rules.tick import act
from gamerules import Rng
from gamerules.plumbing.text import show

CHAPTER_LENGTH = 64


def record(
    history: History, action: Tick | Build | Interact, before: World, after: World
) -> History:
    closed, (start, moments) = history
    if len(moments) >= CHAPTER_LENGTH and isinstance(action, Tick):
        return History((*closed, history.current), Chapter(after))
    moment = Moment(action, before.rng.state, after.tick, after.cell)
    return History(closed, Chapter(start, (*moments, moment)))


def falls_through_time(world: World) -> bool:
    """Return whether the player, who moved in this tick, is still in a time portal."""
    return (
        world.status == "playing"
        and any(e.type == "time_travelling_portal" for e in world.scenery.at(world.cell))
        and world.cell == _stepped_onto(world)
    )


def _stepped_onto(world: World) -> Cell:
    """Return where the move ended, which is not where the ring has since put the player."""
    return [e.cell for e in world.events if isinstance(e, events.Moved | events.Teleported)][-1]


def check_rewind(world: World, ticks: int) -> None:
    if type(ticks) is not int or ticks < 1:
        raise IllegalArgumentError(f"a rewind goes back 1 tick or more, not {show(ticks)}")
    if not world.held(EntityType.TIME_TURNER):
        raise InvalidActionError("a rewind takes a time turner")


def travel(now: World, history: History, ticks: int) -> tuple[World, History]:
    """Return the world that the traveller arrives in, and the history that leads to it."""
    tick = max(0, now.tick - ticks)
    chapters = (*history.closed, history.current)
    index = bisect.bisect_right(chapters, tick, key=lambda chapter: chapter.start.tick) - 1
    world = _replay(chapters[index], tick)
    world.rng, world.next_id = Rng(now.rng.state), now.next_id
    world.inventory, gear = (
        tuple(attrs.evolve(item, id=world.new_id()) for item in now.inventory),
        tuple(item.type for item in world.inventory if item.type in GEAR),
    )
    if path := _path(chapters[index:], after=tick):
        older = Creature(world.new_id(), EntityType.OLDER_PLAYER, world.cell, world.health, gear)
        older.path = path
        world.older_players.append(older)
    world.cell, world.health = now.cell, now.health
    world.invincible_for, world.invisible_for = now.invincible_for, now.invisible_for
    world.events = [events.Travelled(now.tick, tick)]
    judge(world)

    start, moments = chapters[index]
    lead_up = Chapter(start, tuple(moment for moment in moments if moment.tick < tick))
    closed = (*chapters[:index], lead_up) if start.tick < tick else chapters[:index]
    return world, History(closed, Chapter(world))


def _replay(chapter: Chapter, tick: int) -> World:
    world = chapter.start.draft()
    for moment in chapter.moments:
        if world.tick == tick:
            break
        world.rng = Rng(moment.rng)
        act(world, moment.action)
    return world


def _path(chapters: tuple[Chapter, ...], after: int) -> tuple[Cell, ...]:
    """Return the player's cell at the end of each tick after the given one."""
    cells: dict[int, Cell] = {}
    for start, moments in chapters:
        cells[start.tick] = start.cell
        cells.update((moment.tick, moment.cell) for moment in moments)
    return tuple(cell for tick, cell in cells.items() if tick > after)
