"""What an entity's own behaviour is handed: a look at the game, and the few things it may do.

A behaviour must depend on nothing else and keep nothing between calls, since games are copied,
saved and replayed. The fields are as they stood when the behaviour was called.
"""

import abc

import attrs

from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell, Direction
from gamerules import Rng


@attrs.frozen(eq=False, slots=False)
class Someone(abc.ABC):
    """The player or a creature, of this `type`, in a `cell` and with some `health`, at a `tick`.

    `rules` and `mode` are the game's, and `rng` is its generator, the only source of chance.
    """

    type: str
    cell: Cell
    health: float
    tick: int
    rules: Rules
    mode: Mode
    rng: Rng

    @abc.abstractmethod
    def is_open(self, cell: Cell) -> bool:
        """Return whether the cell is on the map and nothing blocks it."""

    @abc.abstractmethod
    def types_at(self, cell: Cell) -> tuple[str, ...]:
        """Return the types of the walls, obstacles, tiles and items in a cell."""


@attrs.frozen(eq=False, slots=False)
class Turn(Someone):
    """A creature's turn. Its `move` returns the cell to go to, which may be any on the map.

    `steps` are its open neighbours: up, down, left, right. `player` is the player's cell, and
    `player_invincible` and `player_invisible` tell of potions. `memory` is 0 until `remember`.
    """

    steps: tuple[Cell, ...]
    player: Cell
    player_invincible: bool
    player_invisible: bool
    memory: int

    @abc.abstractmethod
    def remember(self, memory: int) -> None:
        """Keep a whole number for this creature's next turn. It is saved with the game."""

    @abc.abstractmethod
    def wander(self) -> Cell:
        """Return a random step, as a zombie takes."""

    @abc.abstractmethod
    def pursue(self) -> Cell:
        """Return the first step of a cheapest route to the player, as a mercenary takes."""

    @abc.abstractmethod
    def flee(self) -> Cell:
        """Return the step that leads farthest from the player."""


@attrs.frozen(eq=False, slots=False)
class Actor(Someone):
    """Whoever uses an item or enters a tile. Once they have died, nothing more changes them.

    `invincible` is true of a player under that potion. It protects only if the behaviour asks.
    """

    invincible: bool

    @property
    def is_player(self) -> bool:
        """Whether it is the player, and not a creature."""
        return self.type == "player"

    @abc.abstractmethod
    def hurt(self, damage: float) -> None:
        """Take health away. A death is as in battle: the ring revives, and loot drops."""

    @abc.abstractmethod
    def heal(self, health: float) -> None:
        """Give health back, up to what they started with."""

    @abc.abstractmethod
    def move_to(self, cell: Cell) -> None:
        """Put them in a cell, if it is open. A tile there acts too, but only once in one move."""

    @abc.abstractmethod
    def count(self, item: str) -> int:
        """Return how many items of a type they carry."""

    @abc.abstractmethod
    def give(self, item: str) -> None:
        """Hand them a new item of any type but a key or a time turner."""

    @abc.abstractmethod
    def take(self, item: str) -> bool:
        """Take away their earliest item of a type, and return whether they had one."""

    @abc.abstractmethod
    def protect(self, *, invincible: int | None = None, invisible: int | None = None) -> None:
        """Set the player's potion timers, in ticks that count this one. Creatures have none."""

    @abc.abstractmethod
    def say(self, text: str) -> None:
        """Tell the player a sentence, as a `Said` event."""


@attrs.frozen(eq=False, slots=False)
class Visitor(Actor):
    """Whoever enters a tile. `direction` is the way they came, or None after a jump."""

    direction: Direction | None

    @abc.abstractmethod
    def remove_tile(self) -> None:
        """Take this tile off the map, as for a trap that works once."""
