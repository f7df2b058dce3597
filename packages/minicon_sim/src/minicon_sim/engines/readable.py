"""Batches on the readable engine, which needs nothing installed and takes stats of any size."""

from collections.abc import Iterable

from gamerules import Rng
from gamerules.plumbing.documents import dumps
from minicon_sim.engines.interface import F, Ints, Played, Table
from minicon_sim.model.match import Match, Player
from minicon_sim.model.results import Result
from minicon_sim.rules.battle import play


def match_at(table: Table, picks: Ints, row: int = 0) -> Match:
    """Return one match of a batch."""
    both = [table.minicons[pick] for pick in picks[row * table.width : (row + 1) * table.width]]
    attacker = Player(both[: table.attackers], trophies=0 if table.attacker_first else 1)
    return Match(attacker, both[table.attackers :], settings=table.settings)


class ReadableEngine:
    """See `Engine`."""

    chunk_size = 500
    threads: int | None = None

    def check(self, table: Table, summed: int) -> None:
        table.settings.check_types(table.minicons)

    def play(self, table: Table, picks: Ints) -> Played:
        return _played(_results(table, picks))

    def play_logged(self, table: Table, picks: Ints) -> tuple[Played, list[str]]:
        results = list(_results(table, picks))
        return _played(results), [dumps(result.log) for result in results]

    def draw(self, seed: int, numbers: range, choices: int, size: int) -> Ints:
        # A stream for each match, so that no match depends on how the work is split.
        root, picks = Rng(seed), []
        for rng in map(root.child, numbers):
            picks += rng.sample(range(choices), size) + rng.sample(range(choices), size)
        return picks

    def ints(self, values: Iterable[int]) -> Ints:
        return list(values)

    def zeros(self, length: int) -> Ints:
        return [0] * length

    def to_list(self, values: Ints) -> list[int]:
        return list(values)

    def loop(self, function: F) -> F:
        return function


def _results(table: Table, picks: Ints) -> Iterable[Result]:
    return (play(match_at(table, picks, row)) for row in range(len(picks) // table.width))


def _played(results: Iterable[Result]) -> Played:
    played = Played([], [], [], [], [], [])
    for result in results:
        played.rounds.append(result.rounds)
        played.survivors.extend(result.survivors)
        for figures in result.final:
            healths, attacks = zip(*figures, strict=True)
            played.health_left.append(sum(healths))
            played.slots.append(len(figures))
            played.healths.extend(healths)
            played.attacks.extend(attacks)
    return played
