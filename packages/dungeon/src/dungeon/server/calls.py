"""What a route is given: the server's shared parts, the visitor, and the request's parameters."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.files.rules_files import Changes, rules_for
from dungeon.game import Game
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.plays.saves import StampedSaves
from dungeon.server.client import Client
from dungeon.server.library import Library
from dungeon.server.visits import Visit, Visits
from dungeon.server.workers import Workers
from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int


@attrs.frozen(kw_only=True)
class Site:
    """What all visitors share."""

    client: Client
    library: Library
    saves: StampedSaves
    visits: Visits
    workers: Workers
    rules: Rules | Changes | None
    seed: int | None
    search_seconds: float
    first_level: str | None

    def rules_for(self, level: Map | None) -> Rules:
        """Return a level's own rules, or else the defaults, under what the server was given."""
        return rules_for(level, self.rules)


@attrs.frozen
class Call:
    """One request. Only the editor's routes have a `body`."""

    site: Site
    visit: Visit
    query: Mapping[str, str]
    body: bytes

    def text(self, name: str) -> str:
        if name not in self.query:
            raise IllegalArgumentError(f"the parameter {name} is missing")
        return self.query[name]

    def number(self, name: str) -> int:
        text = self.text(name)
        try:
            return as_int(text)
        except GameRulesError as error:
            raise IllegalArgumentError(f"{name}: {error}") from None

    def flag(self, name: str) -> bool:
        return self.query.get(name) == "true"

    def new_game(self, level: Map, seed: int | None) -> Game:
        """Return a game in the mode that the request names."""
        return Game(level, self.text("mode"), rules=self.site.rules_for(level), seed=seed)


@attrs.frozen
class Later:
    """A route's answer that needs long work first. A worker does it, and `then` takes its value."""

    work: Callable[[], Any]
    then: Callable[[Any], object] = lambda value: value


Routes: TypeAlias = dict[str, Callable[[Call], object]]
