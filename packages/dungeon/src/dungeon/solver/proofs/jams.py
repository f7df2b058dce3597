"""Proofs that a few boulders cannot do what is needed of them, even with the rest taken away.

Each is a boulder puzzle on all the floor that the player might ever reach. Taking a boulder away
or opening a door can only help, so a puzzle with no solution has none in the real game.
"""

import math
from collections.abc import Generator, Iterator
from typing import TypeAlias

from dungeon.limits import MAX_PUZZLE_CELLS
from dungeon.model.catalogue import ITEMS, EntityType
from dungeon.model.grid import Cell, around, manhattan
from dungeon.rules.bitboards import Board
from dungeon.solver.moves.lines import Attempt, Line
from dungeon.solver.moves.pushes import Puzzle, blockages, clusters
from dungeon.solver.moves.walks import make_stops
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.proofs.reach import Known, Reach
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
    """Refute each choice of switches at which to set off the bombs, if they are few and plain."""
    if not can_prove_jams(reach := check.reach):
        return None
    if reach.held[EntityType.BOMB] in (0, math.inf) or reach.has_logic_bomb:
        return (yield from _refute(start, check, memory))
    cases, reasons, switches = [frozenset[Cell]()], [], reach.scene.of(EntityType.SWITCH)
    for fuses in cases:
        check = GoalCheck(start.game, start.budget, Known(fuses=fuses))
        reasons.append(check.why_impossible() or (yield from _refute(start, check, memory)))
        if not reasons[-1]:
            return None
        if check.reach.held[EntityType.BOMB] > len(fuses):
            more = dict.fromkeys(fuses | {e.cell} for e in switches if e.id in check.reach.live)
            cases += [each for each in more if each not in cases]
    return "however bombs are used, " + ", or ".join(map(str, [*dict.fromkeys(reasons)][:3]))


def _refute(start: Line, check: GoalCheck, memory: int) -> Attempt:
    reach, known, whole = check.reach, check.reach.known, _whole(check.reach)
    questions = dict(_questions(start, check, whole))

    def ask(puzzle: Puzzle) -> Generator[None, None, _Lesson | None]:
        # A boulder that is not needed might be blown up, which no push would match.
        rolls = sum(puzzle.board.rolls(puzzle.boulders, puzzle.floor, pulling=False))
        if puzzle.need < puzzle.boulders.bit_count() and rolls & puzzle.board.bits(reach.blasted):
            return None
        found = yield from search_pushes(puzzle, start.budget, memory / len(questions))
        if found.pushes and puzzle._replace(finish=-1) == whole:
            make_stops(start, puzzle.stops(found.pushes))
        return questions[puzzle] if found.is_impossible else None

    # Where boulders are the whole goal, the puzzle of them all gets most of the turns.
    weight = 1 + 3 * len(questions) * (check.objectives == ["boulders"])
    jobs = {ask(each): 1 if each == whole else weight for each in questions}
    for lesson in take_turns(jobs, start.budget):
        if isinstance(lesson, str):
            check.reasons["boulders"] = lesson
        elif lesson:
            known = known._replace(idle=known.idle | lesson)
            check.reasons |= GoalCheck(start.game, start.budget, known).reasons
        if lesson and (reason := check.why_impossible()):
            return reason
        yield
    return None


def _questions(start: Line, check: GoalCheck, whole: Puzzle) -> Iterator[tuple[Puzzle, _Lesson]]:
    reach, scene = check.reach, check.reach.scene
    bits, then = whole.board.bits, " and leave a way to an exit" * check.needs("exit")
    goal = whole._replace(finish=bits(scene.cells(EntityType.EXIT)) if then else -1)
    if "boulders" in check.possible:
        for room in clusters(whole):
            (x, y), switches = whole.board.cell(room & -room), room & whole.switches
            part = goal._replace(
                boulders=room & whole.boulders, need=(room & whole.boulders).bit_count()
            )
            if whole.boulders.bit_count() > whole.need:
                part = goal.covering(switches, whole.origins(switches))
            yield part, f"the boulders near {x},{y} cannot cover the switches{then}"
        yield goal, f"no pushes cover every switch{then}"
    for switch in (e for e in scene.of(EntityType.SWITCH) if not (e.logic or e.on)):
        if reach.blasted or "boulders" not in check.possible:
            early = _before(start, reach, switch.id) if reach.blasted else whole
            bit = early.board.bits([switch.cell])
            yield early.covering(bit, early.origins(bit)), {switch.id}
    for door in (e for e in scene.of(EntityType.SWITCH_DOOR) if e.logic == "and" and not e.on):
        if door.id in reach.live and not reach.might_be_cut(door):
            shut = _before(start, reach, door.id)
            plates = shut.board.bits(e.cell for e in scene.feeders(door) if not e.logic)
            if len(start.game.entities_at(door.cell)) == 1:
                near = [cell for side in around(door.cell) for cell in (side, *around(side))]
                shut = shut._replace(finish=shut.board.bits(near))
            yield shut.covering(plates, shut.origins(plates)), {door.id}
    things = scene.of(EntityType.EXIT, *ITEMS)
    for puzzle in blockages(whole, bits(each.cell for each in things)):
        yield puzzle, {each.id for each in things if bits([each.cell]) & puzzle.finish}


def _before(start: Line, reach: Reach, number: int) -> Puzzle:
    """Return the whole puzzle as it is until a switch is first pressed, or a door passed."""
    return _whole(Reach(start.game, start.budget, reach.known._replace(idle={number})))


def _whole(reach: Reach) -> Puzzle:
    """Return the puzzle of covering each switch that stays. A boulder off its floor is stuck."""
    scene, bits = reach.scene, (board := Board(reach.cells)).bits
    board.jumps = [(bits([start]), bits([end])) for start, end in reach.portals]
    board.jumps += [(-1, bits([reach.world.setup.layout.entry]))] * reach.revives
    board.barred = bits(reach.sealed)
    whole = Puzzle(board, board.floor, bits([reach.world.cell]), 0, 0, 0)
    switches = scene.cells(EntityType.SWITCH) - reach.blasted
    return whole.covering(bits(switches), bits(scene.terrain.boulders))
