"""Many given matches, with no logs."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Executor

from gamerules.plumbing.chunks import spans
from minicon_sim.analysis.engines.interface import Played, Table
from minicon_sim.analysis.engines.running import Progress, Runner, engine_for
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.match import Match, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.results import Figures, Outcome, Sides


def play_many(
    matches: Iterable[Match],
    *,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> list[Outcome]:
    """Return each match's outcome, in order: what `play` gives, without the history."""
    given = tuple_of(Match, matches, "matches")
    alike: defaultdict[tuple[int, int, Settings, bool], list[int]] = defaultdict(list)
    for number, match in enumerate(given):
        sizes = len(match.attacker.lineup), len(match.defender.lineup)
        alike[*sizes, match.settings, match.priority is Side.ATTACKER].append(number)
    runner = Runner(executor, chunk_size, fast)
    size = runner.prepare(*(Table(_cast_of(given, rows), *key) for key, rows in alike.items()))
    parts = [
        (key, rows[span.start : span.stop])
        for key, rows in alike.items()
        for span in spans(len(rows), size)
    ]
    batches = (_batch(Table(_cast_of(given, rows), *key), given, rows) for key, rows in parts)
    outcomes: dict[int, Outcome] = {}
    for (key, rows), played in zip(parts, runner.run(_play_batch, batches), strict=True):
        figures = map(Figures, played.healths, played.attacks)
        for number, rounds in zip(rows, played.rounds, strict=True):
            attackers = tuple(itertools.islice(figures, key[0]))
            defenders = tuple(itertools.islice(figures, key[1]))
            outcomes[number] = Outcome(rounds, Sides(attackers, defenders))
        if progress is not None:
            progress(len(outcomes), len(given))
    return [outcomes[number] for number in range(len(given))]


def _fielded(matches: tuple[Match, ...], rows: list[int]) -> Iterable[Minicon]:
    both = (matches[row].attacker.lineup + matches[row].defender.lineup for row in rows)
    return itertools.chain.from_iterable(both)


def _cast_of(matches: tuple[Match, ...], rows: list[int]) -> tuple[Minicon, ...]:
    # By identity, since hashing a minicon takes longer than the kernel takes for a match.
    return tuple({id(minicon): minicon for minicon in _fielded(matches, rows)}.values())


def _batch(table: Table, matches: tuple[Match, ...], rows: list[int]) -> tuple[Table, list[int]]:
    places = {id(minicon): place for place, minicon in enumerate(table.minicons)}
    return table, [places[id(minicon)] for minicon in _fielded(matches, rows)]


def _play_batch(fast: bool, batch: tuple[Table, list[int]]) -> Played:
    engine, (table, picks) = engine_for(fast), batch
    return Played(*map(engine.to_list, engine.play(table, engine.ints(picks))))
