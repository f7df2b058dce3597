"""Proofs that a few boulders cannot do what is needed of them, even with the rest taken away.

Each is a boulder puzzle on all the floor that the player might ever reach. Taking a boulder away
or opening a door can only help, so a puzzle with no solution has none in the real game.
"""

import math
from collections.abc import Generator, Iterator, Set
from typing import TypeAlias

from dungeon.game import world_of
from dungeon.limits import MAX_PUZZLE_CELLS
from dungeon.model.catalogue import ITEMS, EntityType
from dungeon.model.choices import Logic
from dungeon.model.grid import Cell, around, manhattan
from dungeon.solver.moves.lines import Attempt, Line
from dungeon.solver.moves.pushes import Board, Puzzle
from dungeon.solver.moves.rooms import as_stops, blockages, clusters, origins
from dungeon.solver.moves.walks import make_stops
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.proofs.reach import Reach
from dungeon.solver.search.best_first import take_turns
from dungeon.solver.search.boulders import search_pushes

# If a puzzle has no solution: why `boulders` cannot be met, or the ids of what is idle.
_Lesson: TypeAlias = str | set[int]


def can_prove_jams(reach: Reach) -> bool:
    """It cannot where the player might come to stand in a boulder's cell, as by a portal."""
    terrain = reach.scene.terrain
    cramped = any(manhattan(*ends) == 1 for ends in terrain.portals.items())
    unusual = reach.unknowns or reach.time_travel or cramped or reach.game.cell in terrain.boulders
    return bool(terrain.boulders) and not unusual and len(reach.cells) <= MAX_PUZZLE_CELLS


def find_jam(start: Line, check: GoalCheck, memory: int) -> Attempt:
    """Try each set of switches at which the bombs might be set off, if they are few and plain."""
    reach, game = check.reach, start.game
    if not can_prove_jams(reach):
        return None
    switches = reach.scene.of(EntityType.SWITCH)
    is_few = 0 < reach.held[EntityType.BOMB] < math.inf and not reach.has_logic_bomb
    cases, reasons = [frozenset[Cell]() if is_few else None], []
    for fuses in cases:
        check = check if fuses is None else GoalCheck(game, start.budget, fuses=fuses)
        if not (reason := (yield from _refute(start, check, fuses, memory))):
            return None
        reasons.append(reason)
        if fuses is not None and check.reach.held[EntityType.BOMB] > len(fuses):
            more = dict.fromkeys(fuses | {e.cell} for e in switches if e.id in check.reach.live)
            cases += [each for each in more if each not in cases]
    faults = "; or ".join([*dict.fromkeys(reasons)][:3])
    return (
        faults
        if len(cases) == 1
        else f"wherever a bomb is set off, a fault is left, such as: {faults}"
    )


def _refute(start: Line, check: GoalCheck, fuses: Set[Cell] | None, memory: int) -> Attempt:
    if reason := check.why_impossible():
        return reason
    reach, idle, reasons = check.reach, set[int](), dict[str, str]()
    questions = dict(_questions(start, check, fuses))

    def ask(puzzle: Puzzle) -> Generator[None, None, _Lesson | None]:
        # A boulder that is not needed might be blown up, which no push would match.
        rolls = puzzle.board.rolls(puzzle.boulders, puzzle.floor, pulling=False)
        if puzzle.need < puzzle.boulders.bit_count() and sum(rolls) & puzzle.board.bits(
            reach.blasted
        ):
            return None
        found = yield from search_pushes(puzzle, start.budget, memory // len(questions))
        if found.pushes and puzzle.need == len(reach.scene.cells(EntityType.SWITCH)):
            make_stops(start, as_stops(puzzle.board, found.pushes))
        return questions[puzzle] if found.is_impossible else None

    # The whole level's puzzle, which may be hard, is not to be starved by the small ones.
    weights = {
        ask(each): 1 if each.boulders.bit_count() == len(reach.scene.terrain.boulders) else 3
        for each in questions
    }
    for lesson in take_turns(weights, start.budget):
        if lesson:
            if isinstance(lesson, str):
                reasons["boulders"] = lesson
            else:
                idle |= lesson
                check = GoalCheck(start.game, start.budget, idle, fuses)
            check.reasons = reasons | check.reasons
            if reason := check.why_impossible():
                return reason
        yield
    return None


def _questions(
    start: Line, check: GoalCheck, fuses: Set[Cell] | None
) -> Iterator[tuple[Puzzle, _Lesson]]:
    reach, scene, whole = check.reach, check.reach.scene, _whole(check.reach)
    board, exits = whole.board, whole.board.bits(scene.cells(EntityType.EXIT))
    if "boulders" in check.possible:
        goal = whole._replace(finish=exits) if check.needs("exit") else whole
        spare, then = (
            whole.boulders.bit_count() - whole.need,
            " with the way to an exit left open" * check.needs("exit"),
        )
        for room in clusters(whole):
            x, y = board.cell(room & -room)
            boulders, lesson = (
                room & whole.boulders,
                f"the boulders near {x},{y} cannot cover the switches{then}",
            )
            if spare:
                yield _covering(goal, room & whole.switches), lesson
            elif boulders:
                yield goal._replace(boulders=boulders, need=boulders.bit_count()), lesson
        yield goal, f"no pushes cover every switch{then}"
    else:
        for switch in scene.of(EntityType.SWITCH):
            if not (switch.on or switch.logic):
                yield _covering(whole, board.bits([switch.cell])), {switch.id}
    for door in scene.of(EntityType.SWITCH_DOOR):
        if (
            door.logic is Logic.AND
            and door.id in reach.live
            and not door.on
            and not reach.might_be_cut(door)
        ):
            # Until something first passes through the door, it might as well be a wall.
            before = _whole(Reach(start.game, start.budget, {door.id}, fuses))
            plates = before.board.bits(e.cell for e in scene.feeders(door) if not e.logic)
            near = before.board.bits(c for side in around(door.cell) for c in (side, *around(side)))
            is_bare = len(start.game.entities_at(door.cell)) == 1
            yield _covering(before, plates)._replace(finish=near if is_bare else -1), {door.id}
    things = {each: board.bits([each.cell]) for each in scene.of(EntityType.EXIT, *ITEMS)}
    for puzzle in blockages(whole, board.bits(each.cell for each in things)):
        yield puzzle, {each.id for each, bit in things.items() if bit & puzzle.finish}


def _whole(reach: Reach) -> Puzzle:
    """Return the puzzle of covering each switch that stays. A boulder off its floor is stuck."""
    board, scene, world = Board(reach.cells), reach.scene, world_of(reach.game)
    portals = {each.id: board.bits([each.cell]) for each in scene.of(EntityType.PORTAL)}
    for each in scene.of(EntityType.PORTAL):
        board.jumps += (
            [(portals[each.id], portals[each.partner])] if each.partner in portals else []
        )
    board.jumps += [(-1, board.bits([world.setup.layout.entry]))] * reach.revives
    boulders, switches = (
        board.bits(scene.terrain.boulders),
        board.bits(scene.cells(EntityType.SWITCH) - reach.blasted),
    )
    return Puzzle(
        board, board.floor, board.bits([world.cell]), boulders, switches, switches.bit_count()
    )


def _covering(whole: Puzzle, switches: int) -> Puzzle:
    return whole._replace(
        boulders=origins(whole, switches), switches=switches, need=switches.bit_count()
    )
