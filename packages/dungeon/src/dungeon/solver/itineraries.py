"""A solution as the places where it does something, with the walks between left open."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dungeon import events
from dungeon.model.actions import Action, Tick
from dungeon.model.grid import Cell
from dungeon.solver.lines import Line, Win
from dungeon.solver.scene import SPIDER_ROUND, WAIT, enemies_of
from dungeon.solver.walks import steps_to, walks_from

_WALKING = (events.Moved, events.Teleported, events.Blocked, events.Spawned, events.PotionEnded)
# These depend on the side from which a cell is entered.
_FROM_ONE_SIDE = (events.Pushed, events.DoorOpened)


class Stop(NamedTuple):
    """A cell to walk to, and there perhaps an action to take, or the id of a foe to wait for."""

    cell: Cell
    action: Action | None = None
    foe: int | None = None


def is_walking(happened: Iterable[events.Event]) -> bool:
    """Return whether nothing happened but that the player walked and time passed."""
    return all(isinstance(event, _WALKING) for event in happened)


def stops_of(start: Line, actions: Iterable[Action]) -> list[Stop]:
    game, stops = start.game.copy(), []
    for action in actions:
        before = game.cell
        happened = game.apply(action)
        assert before is not None
        assert game.cell is not None
        if is_walking(happened):
            continue
        is_step = isinstance(action, Tick) and action.use is None
        is_step &= not any(isinstance(event, _FROM_ONE_SIDE) for event in happened)
        foes = [event.id for event in happened if isinstance(event, events.Killed)]
        if is_step and (foes or game.cell != before):
            stops.append(Stop(game.cell, foe=next(iter(foes), None)))
        else:
            stops.append(Stop(before, action))
    return stops


def make_stop(line: Line, stop: Stop) -> Line | None:
    """Return the line after the shortest walk to the stop and its action, if they can be done."""
    if stop.foe is not None and not _lives(line, stop.foe):
        return line
    walks = walks_from(line, until=stop.cell)
    if stop.cell not in walks:
        return None
    after: Line | None = line
    for action in (*steps_to(walks, stop.cell), *filter(None, [stop.action])):
        after = after and after.then(action)
    for _ in range(SPIDER_ROUND):
        if after and stop.foe is not None and _lives(after, stop.foe):
            after = after.then(WAIT)
    return after


def _lives(line: Line, foe: int) -> bool:
    return any(enemy.id == foe for enemy in enemies_of(line.game))


def retrace(start: Line, stops: Iterable[Stop]) -> tuple[Action, ...] | None:
    """Return the actions of the line that makes the stops, if it wins."""
    line: Line | None = start
    try:
        for stop in stops:
            line = line and make_stop(line, stop)
    except Win as win:
        return win.actions
    return None


def without_detours(start: Line, actions: tuple[Action, ...]) -> Iterable[tuple[Action, ...]]:
    """Yield ever plainer wins, by walking straight between stops and by leaving stops out."""
    stops = stops_of(start, actions)
    if (straight := retrace(start, stops)) is None:
        return
    if len(straight) < len(actions):
        yield (actions := straight)
    line: Line | None = start
    while line and len(stops) > 1:
        for other in _rearranged(stops):
            # A stop on the way to another costs nothing, but must go before that one can.
            win = retrace(line, other)
            if win and (len(win), len(other)) < (len(actions), len(stops)):
                yield (actions := win)
                stops = other
                break
        else:
            try:
                line = make_stop(line, stops.pop(0))
            except Win:
                return


def _rearranged(stops: Sequence[Stop]) -> list[list[Stop]]:
    """Return the stops without the first, and with it put off by one, unless it is a deed."""
    first, second, *rest = stops
    if first.action not in (None, WAIT):
        return []
    return [[second, *rest], [second, first, *rest]]
