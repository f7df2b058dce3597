"""The game's named operations, for a server or any other front end."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dungeon.errors import IllegalArgumentError, InvalidActionError, UnknownChoiceError
from dungeon.events import Event
from dungeon.files.maps import BUILTIN, load_maps
from dungeon.files.rules_files import rules_for
from dungeon.game import Game
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick, parse_direction
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell, Direction
from dungeon.model.maps import Map
from dungeon.rules.mazes import generate_maze
from dungeon.storage.folder import SaveFolder
from dungeon.view import View
from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import printable, show
from gamerules.rng import new_seed


class Session:
    """One player's current game, with maps and saves by name. It is not thread-safe.

    Each operation returns the view, or changes nothing and raises `IllegalArgumentError` or
    `InvalidActionError`. `game` is the current game, and `events` what the last operation caused.
    """

    def __init__(
        self,
        *,
        maps: Mapping[str, Map] | str | os.PathLike[str] | None = None,
        saves: str | os.PathLike[str] | None = None,
        rules: Rules | Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> None:
        """`maps` is a table, a folder or a collection, by default the built-in maps.

        `saves` is a folder. `Rules` take the place of a map's own, and a table such as
        `{"bomb_radius": 3}` changes only what it names. With a seed, every new game starts from it.
        """
        self.game: Game | None = None
        self.events: tuple[Event, ...] = ()
        given = BUILTIN if maps is None else maps
        self._source = given if isinstance(given, Mapping) else Path(given)
        self._saves = SaveFolder(saves)
        self._rules = rules
        self._seed = seed
        if isinstance(self._source, Path) and not self._source.exists():
            raise IllegalArgumentError(f"{printable(str(self._source))}: no such folder of maps")

    def map_names(self) -> tuple[str, ...]:
        """Return the names that `new_game` knows, sorted."""
        return tuple(sorted(self._maps()))

    def new_game(self, name: str, mode: Mode | str = Mode.STANDARD) -> View:
        """Start a game on a map."""
        with _others_as(IllegalArgumentError):
            maps = self._maps()
            level = maps[Names("map", {known: known for known in maps}).find(name)]
            rules = rules_for(level, self._rules)
            return self._begin(Game(level, mode, rules=rules, seed=self._seed))

    def generate(self, start: Cell, end: Cell, mode: Mode | str = Mode.STANDARD) -> View:
        """Start a game in a new maze."""
        seed = new_seed() if self._seed is None else self._seed
        with _others_as(IllegalArgumentError):
            rules = rules_for(None, self._rules)
            maze = generate_maze(start, end, rules=rules, seed=seed)
            return self._begin(Game(maze, mode, rules=rules, seed=seed))

    def tick(self, item_id: int | None = None, direction: Direction | str | None = None) -> View:
        """Let a tick pass, perhaps moving, and perhaps using a bomb or a potion."""
        game = self._in_play()
        way = parse_direction(direction) if isinstance(direction, str) else direction
        return self._apply(game, Tick(way, None if item_id is None else _as_id(item_id)))

    def build(self, type: EntityType | str) -> View:
        """Build an item."""
        return self._apply(self._in_play(), Build(type))

    def interact(self, entity_id: int) -> View:
        """Win over a mercenary, or destroy a spawner."""
        return self._apply(self._in_play(), Interact(_as_id(entity_id)))

    def rewind(self, ticks: int) -> View:
        """Travel back in time."""
        return self._apply(self._in_play(), Rewind(ticks))

    def save_game(self, name: str) -> View:
        """Save the current game, finished or not, in place of any save of that name."""
        if self.game is None:
            raise InvalidActionError("there is no game to save")
        with _others_as(InvalidActionError):
            self._saves.save(name, self.game)
        return self._begin(self.game)

    def load_game(self, name: str) -> View:
        """Make a saved game the current one."""
        return self._begin(self._saves.load(name))

    def all_games(self) -> tuple[str, ...]:
        """Return the names of the saves, sorted."""
        return self._saves.names()

    def _maps(self) -> Mapping[str, Map]:
        return load_maps(self._source) if isinstance(self._source, Path) else self._source

    def _begin(self, game: Game) -> View:
        self.game, self.events = game, ()
        return game.view()

    def _in_play(self) -> Game:
        if self.game is None:
            raise InvalidActionError("there is no game: start one or load one")
        if self.game.status != "playing":
            raise InvalidActionError(f"the game is over: it is {self.game.status}")
        return self.game

    def _apply(self, game: Game, action: Action) -> View:
        with _others_as(InvalidActionError):
            self.events = game.apply(action)
        return game.view()


def _as_id(value: int) -> int:
    if type(value) is not int:
        raise IllegalArgumentError(f"an id is a whole number, not {show(value)}")
    return value


@contextmanager
def _others_as(kind: type[GameRulesError]) -> Iterator[None]:
    """Report a limit, a full disk or an unknown name as one of the two errors."""
    try:
        yield
    except (IllegalArgumentError, InvalidActionError):
        raise
    except UnknownNameError as error:
        raise UnknownChoiceError(str(error)) from None
    except GameRulesError as error:
        raise kind(str(error)) from error
