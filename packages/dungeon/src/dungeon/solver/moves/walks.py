"""Walks that change nothing on the way, and a win as the stops between them."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dungeon import events
from dungeon.model.actions import Action, Tick
from dungeon.model.catalogue import EntityType
from dungeon.model.grid import Cell, around, flood
from dungeon.solver.moves.lines import SPIDER_ROUND, STEPS, WAIT, Actions, Line, Win, enemies_of

_WALKING = (events.Moved, events.Teleported, events.Blocked, events.Spawned, events.PotionEnded)


class Stop(NamedTuple):
    """A cell to walk to, and there perhaps an action to take, or the id of a foe to wait for."""

    cell: Cell
    action: Action | None = None
    foe: int | None = None


class Walks(dict[Cell, Cell]):
    """Each cell that can be walked to, nearest first, with the cell before it.

    It may end at `until`. A tile that acts is crossed only where there is no way round it.
    """

    def __init__(self, line: Line, until: Cell | None = None) -> None:
        scene, terrain = line.scene, line.scene.terrain
        self._lines: dict[Cell, Line | None] = {line.cell: line}
        stops = {each.cell for each in scene.of(EntityType.BOMB) if not each.placed}
        stops |= scene.cells(EntityType.TIME_TRAVELLING_PORTAL)
        if not any(item.type is EntityType.KEY for item in line.game.inventory):
            stops |= scene.cells(EntityType.KEY)
        self._start, self._portals, passed = line.cell, terrain.portals, set[Cell]()

        def onward(cell: Cell) -> Iterable[Cell]:
            passed.add(cell)
            return () if until in passed or cell in ends else terrain.landings(cell, True)

        ends = (stops | terrain.acting) - {line.cell}
        super().__init__(flood([line.cell], onward))
        if terrain.acting:
            ends = stops - {line.cell}
            self.update(flood([line.cell], onward) | self)
        line.budget.spend(0.15 * len(self))

    def route(self, end: Cell) -> list[tuple[Tick, Cell]]:
        """Return each step to a cell, with where it ends."""
        steps = []
        while end != self._start:
            ends = [self._portals.get(near, near) for near in around(self[end])]
            steps.append((STEPS[ends.index(end)], end))
            end = self[end]
        return steps[::-1]

    def go(self, end: Cell) -> Line | None:
        """Return the line that has walked to a cell. Walks that start alike share those ticks."""
        for step, cell in self.route(end) if end in self else ():
            if cell not in self._lines:
                self._lines[cell] = (line := self._lines[self[cell]]) and line.dare(step)
        return self._lines.get(end)

    def nearest(self, cells: Iterable[Cell], most: int) -> list[Cell]:
        wanted = self.keys() & cells
        return list(itertools.islice(filter(wanted.__contains__, self), min(most, len(wanted))))


def is_walking(happened: Iterable[events.Event]) -> bool:
    """Return whether nothing happened but that the player walked and time passed."""
    return all(isinstance(event, _WALKING) for event in happened)


def stops_of(start: Line, actions: Iterable[Action]) -> list[Stop]:
    game, stops = start.game.copy(), []
    for action in actions:
        before, happened = game.cell, game.apply(action)
        if before and game.cell and not is_walking(happened):
            # It matters from which side a boulder's or a door's cell is entered.
            is_step = not any(isinstance(e, events.Pushed | events.DoorOpened) for e in happened)
            foe = next((e.id for e in happened if isinstance(e, events.Killed)), None)
            is_step &= action in (*STEPS, WAIT) and (foe is not None or game.cell != before)
            stops.append(Stop(game.cell, foe=foe) if is_step else Stop(before, action))
    return stops


def make_stop(line: Line, stop: Stop) -> Line | None:
    """Return the line after the shortest walk to the stop and its action, if they can be done."""

    def has_foe(each: Line) -> bool:
        return stop.foe is not None and stop.foe in [enemy.id for enemy in enemies_of(each.game)]

    if stop.foe is not None and not has_foe(line):
        return line
    after = line if stop.cell == line.cell else Walks(line, until=stop.cell).go(stop.cell)
    after = after.dare(stop.action) if after and stop.action else after
    for _ in range(SPIDER_ROUND):
        after = after.then(WAIT) if after and has_foe(after) else after
    return after


def make_stops(line: Line | None, stops: Iterable[Stop]) -> Line | None:
    for stop in stops:
        line = line and make_stop(line, stop)
    return line


def retrace(start: Line, stops: Iterable[Stop]) -> Actions | None:
    """Return the actions of the line that makes the stops, if it wins."""
    try:
        make_stops(start, stops)
    except Win as win:
        return win.actions
    return None


def without_detours(line: Line, actions: Actions) -> Iterator[Actions]:
    """Yield ever plainer wins, by walking straight between stops, and by skipping or swapping."""
    stops = stops_of(line, actions)
    if (straight := retrace(line, stops)) is None:
        return
    yield (actions := min(actions, straight, key=len))
    while len(stops) > 1:
        first, second, *rest = stops
        for other in ([second, *rest], [second, first, *rest]) * (first.action in (None, WAIT)):
            # A stop on the way to another costs nothing, but must go before that one can.
            win = retrace(line, other)
            if win and (len(win), len(other)) < (len(actions), len(stops)):
                yield (actions := win)
                stops = other
                break
        else:
            if retrace(line, stops[:1]) or not (after := make_stop(line, stops.pop(0))):
                return
            line = after
