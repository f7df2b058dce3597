"""The questions that users ask about a requirement."""

import functools
from typing import NamedTuple

import attrs

from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_REQUIREMENT_STEPS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.evaluation import Evaluation, Judge, Verdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.room import Room, RoomReport, StratReport
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.language.bouts import SLACKS
from boss_scenarios.rules.language.lacking import lacking_words, open_kinds
from boss_scenarios.rules.language.ranking import rank, undominated
from boss_scenarios.rules.language.reader import Reader
from boss_scenarios.rules.linking import NEEDS_DATA, enter, examine
from boss_scenarios.rules.samus import Samus, Tree, dominates
from gamerules import DocumentError, Fault, LimitError
from gamerules.plumbing.documents import Faults
from gamerules.requirements import best_outcome, first_outcome, outcomes, unmet

_MOST_WARNINGS = 100
_NOT_THE_BEST = "there are too many ways to compare: the state left is that of the first that works"


def evaluate(
    requires: object,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
    judge: Judge | None = None,
) -> Evaluation:
    """Judge a requirement, written as in sm-json-data. `state` starts full.

    `judge(kind, argument, state)` decides the elements that a loadout cannot, such as `notable`.

    >>> print(evaluate([{"heatFrames": 200}], Loadout(techs=["canHeatRun"])))
    met: costs 50 energy
    """
    samus = enter(data or builtin_data(), loadout, settings, state)
    return _evaluate(_read(requires, samus, _reader(samus), "requires"), samus, judge)


def states_left(
    requires: object,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
    judge: Judge | None = None,
) -> tuple[State, ...]:
    """Return every state that a requirement can leave and that no other beats, the best first.

    There are none unless it is met. An element that no judge decides counts as failing.
    """
    samus = enter(data or builtin_data(), loadout, settings, state)
    trial = _Trial(_read(requires, samus, _reader(samus), "requires"), samus, judge)
    return tuple(end.state for end in trial.every())


def evaluate_room(
    room: Room,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
    judge: Judge | None = None,
) -> RoomReport:
    """Judge the `requires` of each strat of a room, each from the same state."""
    samus = enter(data or builtin_data(), loadout, settings, state)
    faults, readings, reports = Faults(room.source), [], []
    reader = _reader(samus)
    for index, strat in enumerate(room.strats):
        with faults.at():
            reader = reader.fork(reader.notes.elements_read)
            readings.append(_read(strat.requires, samus, reader, "strats", index, "requires"))
        if faults.found and samus.context.linked.data.bosses_only:
            # Nearly every strat would add the same complaint.
            break
    faults.raise_any()
    for index, (strat, reading) in enumerate(zip(room.strats, readings, strict=True)):
        with faults.at("strats", index, "requires"):
            reports.append(StratReport(strat, _evaluate(reading, samus, judge)))
        faults.raise_any()
    return RoomReport(room.name, tuple(reports))


class _Reading(NamedTuple):
    tree: Tree
    warnings: list[str]
    slacks: tuple[int | None, ...]


def _reader(samus: Samus) -> Reader:
    return examine(samus.context.linked.data).reader.fork()


def _read(requires: object, samus: Samus, reader: Reader, *path: str | int) -> _Reading:
    data = samus.context.linked.data
    tree = reader.read([requires] if isinstance(requires, str | dict) else requires, *path)
    faults = Faults()
    faults.extend(reader.errors)
    faults.raise_any()
    if data.bosses_only and reader.notes.undefined:
        first = reader.notes.undefined[0]
        raise DocumentError([Fault(f"{first.message} ({NEEDS_DATA})", first.path)])
    warnings = [str(warning) for warning in reader.warnings[:_MOST_WARNINGS]]
    return _Reading(tree, warnings, (None,) if reader.notes.more_may_hurt else SLACKS)


def _evaluate(reading: _Reading, start: Samus, judge: Judge | None) -> Evaluation:
    """Try with the open elements failing, and then with them met for free."""
    trial = _Trial(reading, start, judge)
    inquiry = trial.inquiry
    if end := trial.best():
        return trial.answer(Verdict.MET, end)
    wary_slack, inquiry.hopeful = inquiry.slack, True
    if not (inquiry.open_kinds and (end := trial.best())):
        return trial.answer(Verdict.NOT_MET, None)
    inquiry.slack, inquiry.hopeful = wary_slack, False
    return trial.answer(Verdict.UNDECIDED, end)


class _Trial:
    """One requirement and one starting state, under one limit on work."""

    def __init__(self, reading: _Reading, start: Samus, judge: Judge | None) -> None:
        self.inquiry = Inquiry(judge)
        self._tree, self._warnings, self._slacks = reading
        self._samus = start._replace(context=attrs.evolve(start.context, inquiry=self.inquiry))
        self._prune = functools.partial(undominated, inquiry=self.inquiry)

    def every(self) -> tuple[Samus, ...]:
        """Return every undominated outcome."""
        return outcomes(self._tree, self._samus, prune=self._prune)

    def best(self) -> Samus | None:
        """Return the best outcome or, if comparing them all is past the limit, the first."""
        try:
            for slack in self._slacks:
                self.inquiry.slack = slack
                end = best_outcome(self._tree, self._samus, key=rank, prune=self._prune)
                if end is None or not end.context.stand_in:
                    break
        except LimitError:
            if _NOT_THE_BEST in self._warnings:
                raise
            self._warnings.append(_NOT_THE_BEST)
            self.inquiry.slack, self.inquiry.steps_left = None, MAX_REQUIREMENT_STEPS // 4
            return first_outcome(self._tree, self._samus, dominates=dominates)
        return end

    def answer(self, verdict: Verdict, end: Samus | None) -> Evaluation:
        """Return the public form of a verdict, with what the last try lacked unless it is met."""
        met, unsure = verdict is Verdict.MET, verdict is Verdict.UNDECIDED
        lack = None if met else unmet(self._tree, self._samus, prune=self._prune)
        named = open_kinds(lack) if unsure and lack is not None else set()
        asked = tuple(self.inquiry.open_kinds) if unsure else ()
        return Evaluation(
            verdict=verdict,
            start=self._samus.state,
            left=end.state if end and met else None,
            left_at_best=end.state if end and unsure else None,
            lacking=() if lack is None else lacking_words(lack),
            undecided=tuple(kind for kind in asked if kind in named) or asked,
            unmodelled=end.context.unmodelled if end else (),
            warnings=tuple(self._warnings),
        )
