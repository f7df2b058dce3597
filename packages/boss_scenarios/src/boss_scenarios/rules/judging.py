"""The questions that users ask about a requirement."""

from typing import NamedTuple

from boss_scenarios.builtin import builtin_data
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.evaluation import Evaluation, Judge, Verdict
from boss_scenarios.model.fields import RequiresLike
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.room import Room, RoomReport, StratReport
from boss_scenarios.rules.language.lacking import lacking_words, open_kinds
from boss_scenarios.rules.language.reading.reader import Reader
from boss_scenarios.rules.language.search.trial import Trial
from boss_scenarios.rules.linking import NEEDS_DATA, enter, examine
from boss_scenarios.rules.samus import Samus, Tree
from gamerules import DocumentError, Fault
from gamerules.plumbing.documents import Faults

_MOST_WARNINGS = 100


def evaluate(
    requires: RequiresLike,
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
    requires: RequiresLike,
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
    tree = _read(requires, samus, _reader(samus), "requires").tree
    return tuple(end.state for end in Trial(tree, samus, judge).every())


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
    more_may_hurt: bool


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
    return _Reading(tree, warnings, reader.notes.more_may_hurt)


def _evaluate(reading: _Reading, start: Samus, judge: Judge | None) -> Evaluation:
    """Try with the open elements failing, and then with them met for free."""
    trial = Trial(reading.tree, start, judge, more_may_hurt=reading.more_may_hurt)
    left = trial.best()
    hoped = trial.best(hopeful=True) if trial.open_kinds and not left else None
    lack = None if left else trial.lack(hopeful=not hoped)
    named = open_kinds(lack) if hoped and lack is not None else set()
    asked = tuple(trial.open_kinds) if hoped else ()
    end = left or hoped
    return Evaluation(
        verdict=Verdict.MET if left else Verdict.UNDECIDED if hoped else Verdict.NOT_MET,
        start=start.state,
        left=left and left.state,
        left_at_best=hoped and hoped.state,
        lacking=() if lack is None else lacking_words(lack),
        undecided=tuple(kind for kind in asked if kind in named) or asked,
        unmodelled=end.situation if end else (),
        warnings=(*reading.warnings, *trial.warnings),
    )
