"""What a search needs from an engine."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import attrs

from minicon_sim.model.match import Settings
from minicon_sim.model.minicons import Minicon

F = TypeVar("F", bound=Callable[..., Any])

# A flat run of integers: a list for the readable engine, a NumPy array for the kernel.
Ints: TypeAlias = Any


@attrs.frozen
class Table:
    """What the matches of a batch have in common.

    A batch's picks are indices into `minicons`: each match's attackers, then its defenders.
    """

    minicons: tuple[Minicon, ...]
    attackers: int
    defenders: int
    settings: Settings
    attacker_first: bool = True

    @property
    def width(self) -> int:
        """The number of picks in one match."""
        return self.attackers + self.defenders


class Played(NamedTuple):
    """How each match of a batch ended, the summoned included.

    `survivors`, `health_left` and the number of `slots` used have two entries for each match, the
    attacker's first. `healths` and `attacks` have one for each of those slots.
    """

    rounds: Ints
    survivors: Ints
    health_left: Ints
    slots: Ints
    healths: Ints
    attacks: Ints


class Engine(Protocol):
    """Plays batches of matches. Both engines give the same answers."""

    chunk_size: int
    # How many threads gain anything, or None if only processes do.
    threads: int | None

    def check(self, table: Table, summed: int) -> None:
        """Raise if this engine cannot play such matches exactly."""

    def play(self, table: Table, picks: Ints) -> Played:
        """Play each match of a batch."""

    def play_logged(self, table: Table, picks: Ints) -> tuple[Played, list[str]]:
        """Play each match of a batch, and return its log too, as JSON text."""

    def draw(self, seed: int, numbers: range, choices: int, size: int) -> Ints:
        """Return the picks of the numbered random matches."""

    def ints(self, values: Iterable[int]) -> Ints:
        """Return the values as this engine holds them."""

    def zeros(self, length: int) -> Ints:
        """Return that many zeros."""

    def to_list(self, values: Ints) -> list[int]:
        """Return the values as Python's own integers."""

    def loop(self, function: F) -> F:
        """Return one of the functions in `loops.py`, ready to run on this engine's integers."""
