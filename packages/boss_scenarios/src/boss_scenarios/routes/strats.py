"""Judging a requirement alone, or each strat of a room, with no route around it."""

import functools
from collections.abc import Callable

import attrs

from boss_scenarios.builtin import builtin_data
from boss_scenarios.fights.linking import NEEDS_DATA, examine, read_room
from boss_scenarios.fights.start import enter
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.evaluation import Evaluation, Judge
from boss_scenarios.model.fields import RequiresLike
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.room import Room, Strat
from boss_scenarios.model.room_report import RoomReport, StratReport
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.player import Player
from boss_scenarios.requirements.reading.reader import Reading
from boss_scenarios.requirements.reading.rooms import Placed
from boss_scenarios.requirements.samus import Linked
from boss_scenarios.requirements.trial import Trial
from gamerules import Fault
from gamerules.plumbing.documents import Faults, located


def evaluate(
    requires: RequiresLike,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
    judge: Judge | None = None,
) -> Evaluation:
    """Judge a requirement, written as in sm-json-data. `state` starts full.

    A `skill` decides notables and runways. `judge(kind, argument, state)` decides the elements
    that neither it nor the loadout can, such as `obstaclesCleared`.

    >>> print(evaluate([{"heatFrames": 200}], Loadout(techs=["canHeatRun"])))
    met: costs 50 energy
    """
    samus = enter(data or builtin_data(), loadout, settings, state, skill)
    evaluation = Player(samus).evaluate(_read(requires, samus.context.linked), judge, shared=False)
    if warnings := samus.context.warnings:
        return attrs.evolve(evaluation, warnings=(*warnings, *evaluation.warnings))
    return evaluation


def states_left(
    requires: RequiresLike,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
    judge: Judge | None = None,
) -> tuple[State, ...]:
    """Return every state that a requirement can leave and that no other beats, the best first.

    There are none unless it is met. An element that no judge decides counts as failing.
    """
    samus = enter(data or builtin_data(), loadout, settings, state, skill)
    trial = Trial(_read(requires, samus.context.linked), samus, judge)
    return tuple(end.state for end in trial.every())


def evaluate_room(
    room: Room,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
    judge_for: Callable[[Room, Strat], Judge | None] | None = None,
) -> RoomReport:
    """Judge each strat of a room and of its locks, each alone and from the same state.

    A strat needs what its entrance and exit imply, and one with a special entrance is undecided
    at best. `judge_for(room, strat)` gives the judge of one strat, or None for no judge.
    """
    player = _player(data or builtin_data(), loadout, settings, state, skill)
    context, reports = player.start.context, []
    for placed, reading in _alone(room, context.linked):
        judge = judge_for(room, placed.strat) if judge_for else None
        with located(*placed.path, "requires", source=room.source):
            evaluation = player.evaluate(reading, judge, shared=True)
        reports.append(StratReport(placed.strat, evaluation, node=placed.node, lock=placed.lock))
    return RoomReport(room.name, tuple(reports), warnings=context.warnings)


def usable_strats(
    room: Room,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
) -> tuple[Strat, ...]:
    """Return the strats that `evaluate_room` calls met. It words nothing, so it is much faster."""
    player = _player(data or builtin_data(), loadout, settings, state, skill)
    strats = _alone(room, player.start.context.linked)
    return tuple(placed.strat for placed, reading in strats if player.meets(reading))


@functools.lru_cache(maxsize=2)
def _player(
    data: Dataset,
    loadout: Loadout,
    settings: Settings,
    state: State | None,
    skill: Skill | str | None,
) -> Player:
    """Return the same player for one room after another."""
    return Player(enter(data, loadout, settings, state, skill))


def _read(requires: object, linked: Linked) -> Reading:
    listed = [requires] if isinstance(requires, str | dict) else requires
    reading = examine(linked.data).reader.fork().reading(listed, "requires")
    _refuse_faults([reading], linked, "")
    return reading


def _alone(room: Room, linked: Linked) -> list[tuple[Placed, Reading]]:
    strats = read_room(linked, room).alone
    _refuse_faults([reading for _, reading in strats], linked, room.source)
    return strats


def _refuse_faults(readings: list[Reading], linked: Linked, source: str) -> None:
    faults = Faults(source)
    for reading in readings:
        if reading.errors:
            faults.extend(reading.errors)
        elif reading.undefined and linked.data.bosses_only:
            first = reading.undefined[0]
            faults.extend([Fault(f"{first.message} ({NEEDS_DATA})", first.path)])
        if faults.found and linked.data.bosses_only:
            # Nearly every strat would add the same complaint.
            break
    faults.raise_any()
