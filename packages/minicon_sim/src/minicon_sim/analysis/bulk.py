"""Many given matches, with or without their logs."""

import functools
import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, cast

import attrs

from gamerules.plumbing.chunks import spans
from minicon_sim.engines.interface import Played, Table
from minicon_sim.engines.running import Progress, Runner, engine_for
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.log import Log
from minicon_sim.model.match import Match, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.results import Figures, Outcome, Sides

# A short chunk of logged matches stays in the processor's cache.
_LOGGED_CHUNK = 500


@attrs.frozen
class LoggedOutcome(Outcome):
    """An outcome with `log_json`, the text of the log that the game server would store for it."""

    log_json: str = attrs.field(repr=False)

    @property
    def log(self) -> Log:
        """The log as `Result.log` gives it, parsed anew each time."""
        return cast("Log", json.loads(self.log_json))

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data, the same as that of the match's `Result`."""
        return {**super().to_json(), "log": self.log}


def play_many(
    matches: Iterable[Match],
    *,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> list[Outcome]:
    """Return each match's outcome, in order: what `play` gives, without the history."""
    played = _play(matches, Runner(executor, chunk_size, fast), progress, logged=False)
    return [Outcome(rounds, final) for rounds, final, _ in played]


def play_logged(
    matches: Iterable[Match],
    *,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> list[LoggedOutcome]:
    """Return each match's outcome and log, in order. A log takes about 6 kB of memory."""
    runner = Runner(executor, _LOGGED_CHUNK if chunk_size is None else chunk_size, fast)
    return list(itertools.starmap(LoggedOutcome, _play(matches, runner, progress, logged=True)))


_Ended = tuple[int, Sides[tuple[Figures, ...]], str]


def _play(
    matches: Iterable[Match], runner: Runner, progress: Progress | None, *, logged: bool
) -> Iterator[_Ended]:
    given = tuple_of(Match, matches, "matches")
    alike: defaultdict[tuple[int, int, Settings, bool], list[int]] = defaultdict(list)
    for number, match in enumerate(given):
        sizes = len(match.attacker.lineup), len(match.defender.lineup)
        alike[*sizes, match.settings, match.priority is Side.ATTACKER].append(number)
    size = runner.prepare(*(Table(_cast_of(given, rows), *key) for key, rows in alike.items()))
    parts = [
        (key, rows[span.start : span.stop])
        for key, rows in alike.items()
        for span in spans(len(rows), size)
    ]
    batches = (_batch(Table(_cast_of(given, rows), *key), given, rows) for key, rows in parts)
    results = runner.run(functools.partial(_play_batch, logged), batches)
    ended: dict[int, _Ended] = {}
    for (_, rows), (played, logs) in zip(parts, results, strict=True):
        figures, slots = map(Figures, played.healths, played.attacks), iter(played.slots)
        for number, rounds, log in zip(rows, played.rounds, logs, strict=True):
            attackers = tuple(itertools.islice(figures, next(slots)))
            defenders = tuple(itertools.islice(figures, next(slots)))
            ended[number] = rounds, Sides(attackers, defenders), log
        if progress is not None:
            progress(len(ended), len(given))
    return map(ended.pop, range(len(given)))


def _fielded(matches: tuple[Match, ...], rows: list[int]) -> Iterable[Minicon]:
    both = (matches[row].attacker.lineup + matches[row].defender.lineup for row in rows)
    return itertools.chain.from_iterable(both)


def _cast_of(matches: tuple[Match, ...], rows: list[int]) -> tuple[Minicon, ...]:
    # By identity, since hashing a minicon takes longer than the kernel takes for a match.
    return tuple({id(minicon): minicon for minicon in _fielded(matches, rows)}.values())


def _batch(table: Table, matches: tuple[Match, ...], rows: list[int]) -> tuple[Table, list[int]]:
    places = {id(minicon): place for place, minicon in enumerate(table.minicons)}
    return table, [places[id(minicon)] for minicon in _fielded(matches, rows)]


def _play_batch(
    logged: bool, fast: bool, batch: tuple[Table, list[int]]
) -> tuple[Played, list[str]]:
    engine, (table, picks) = engine_for(fast), batch
    if logged:
        played, logs = engine.play_logged(table, engine.ints(picks))
    else:
        played, logs = engine.play(table, engine.ints(picks)), [""] * (len(picks) // table.width)
    return Played(*map(engine.to_list, played)), logs
