"""What an extension's behaviour is handed: a look at the game, and the few things it may do.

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
class Scene(abc.ABC):
    """The game as the player or a creature has it: their `type`, `cell` and `health` at a `tick`.

    `rules` and `mode` are the game's. A goal is handed the player's.
    """

    type: str
    cell: Cell
    health: float
    tick: int
    rules: Rules
    mode: Mode

    @abc.abstractmethod
    def is_open(self, cell: Cell) -> bool:
        """Return whether the cell is on the map and nothing blocks it."""

    @abc.abstractmethod
    def types_at(self, cell: Cell) -> tuple[str, ...]:
        """Return the types of the walls, obstacles, tiles and items in a cell."""

    @abc.abstractmethod
    def cells_of(self, type: str) -> tuple[Cell, ...]:
        """Return where each obstacle, tile, item or creature of a type is, oldest first."""

    @abc.abstractmethod
    def count(self, item: str) -> int:
        """Return how many items of a type they carry."""


@attrs.frozen(eq=False, slots=False)
class Someone(Scene):
    """The player or a creature, about to act. `rng`, the game's generator, is all their chance."""

    rng: Rng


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

    @abc.abstractmethod
    def sees_player(self) -> bool:
        """Return whether the player is visible along a row or column, with nothing in the way."""

    @abc.abstractmethod
    def strike(self, damage: float) -> None:
        """Hurt the player from any distance, by `damage` divided by their defence.

        As in battle, it does nothing to an invincible or invisible player, or in peaceful mode.
        """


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


@attrs.frozen(eq=False, slots=False)
class Doorway(abc.ABC):
    """The `cell` of a level in the making that is the only way on, for a mechanism to lock.

    It is the `number`-th doorway of that mechanism, from 1, in a level of some `difficulty`.
    `rng` is the generator's, the only source of chance.
    """

    cell: Cell
    number: int
    difficulty: str
    rng: Rng

    @abc.abstractmethod
    def free_cells(self) -> tuple[Cell, ...]:
        """Return the empty cells of the room before the doorway."""

    @abc.abstractmethod
    def put(self, type: str, cell: Cell) -> None:
        """Put an entity in the doorway, or in one of the free cells."""

    @abc.abstractmethod
    def hide(self, type: str) -> Cell:
        """Put an entity out of the way in a room before the doorway, and return where."""
