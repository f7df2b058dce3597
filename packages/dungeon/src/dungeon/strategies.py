"""Hypothesis strategies for maps, rules, actions and games (extra `testing`).

Games are reached by legal play, so a failure shrinks to a small map and a few actions.
"""

from collections.abc import Collection, Sequence
from typing import Any

import attrs

from dungeon.events import Event
from dungeon.files.maps import format_map
from dungeon.game import Game
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import (
    ADDED_BY,
    DETAILS,
    ITEMS,
    OBSTACLES,
    RECIPES,
    EntityType,
    placeable,
    until_redefined,
)
from dungeon.model.choices import Logic, Mode
from dungeon.model.definitions import Price
from dungeon.model.figures import Rules
from dungeon.model.goals import OBJECTIVES, Goal
from dungeon.model.grid import Cell, Direction
from dungeon.model.maps import Map, Placement
from gamerules.plumbing.extras import needs_extra
from gamerules.requirements import AllOf, AnyOf, Has, Spend

with needs_extra("gamerules-dungeon", "testing", "dungeon.strategies"):
    from hypothesis import currently_in_test_context, note, stateful
    from hypothesis import strategies as st
    from hypothesis.errors import InvalidArgument

__all__ = ["GameMachine", "Playthrough", "actions", "games", "maps", "playthroughs", "rule_sets"]

# Things that do something only together, in a row leading away from the player. A comma starts
# the next cell. Scattered one by one, they would hardly ever meet.
_KITS = tuple(
    tuple(tuple(map(EntityType, cell.split())) for cell in kit.split(","))
    for kit in (
        "key, door",
        "portal, , portal",
        "boulder, switch, bomb",
        "bomb, boulder, switch",
        "boulder, switch, wire, light_bulb switch_door",
        "treasure, , , mercenary",
        "sun_stone one_ring, , , assassin",
        "sceptre, , , mercenary",
        "sword, zombie_toast_spawner",
        "time_turner",
        "time_travelling_portal",
    )
)
_DETAIL_VALUES: dict[str, st.SearchStrategy[Any]] = {
    "key": st.sampled_from([1, 1, 0, None]),
    "colour": st.sampled_from(["blue", "blue", "red", None]),
    "movement_factor": st.integers(1, 4),
    "logic": st.sampled_from([None, None, *Logic]),
}
# Stopping is rare, so that games run long enough for things to happen, but it is simplest.
_PLAY_ON = st.sampled_from([False] + [True] * 40)
_GOALS: st.SearchStrategy[Goal] = st.recursive(
    st.sampled_from(OBJECTIVES).map(Has),
    lambda parts: st.one_of(
        [st.lists(parts, min_size=2, max_size=3).map(group) for group in (AllOf, AnyOf)]
    ),
    max_leaves=30,
)


def maps(
    *,
    max_width: int = 7,
    max_height: int = 5,
    max_entities: int = 30,
    types: Collection[EntityType | str] | None = None,
) -> st.SearchStrategy[Map]:
    """Draw maps with one player and up to `max_entities` others, of `types` if given.

    By default the types include those of extensions. They shrink towards one cell with the player
    alone and no goal.
    """
    chosen = None if types is None else tuple(sorted(map(EntityType, types)))
    if min(max_width, max_height) < 1 or max_entities < 0:
        raise InvalidArgument("max_width and max_height must be above 0, max_entities at least 0")
    if chosen is not None and not (chosen and set(chosen) <= set(_scatterable())):
        raise InvalidArgument("types must not be empty, nor hold player or older_player")

    @st.composite
    def build(draw: st.DrawFn) -> Map:
        allowed = chosen or _scatterable()
        kits = _kits(allowed)
        width, height = draw(_sizes(max_width)), draw(_sizes(max_height))
        cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
        entry = draw(cells)
        things = st.tuples(st.sampled_from(allowed), cells).map(lambda thing: [thing])
        groups = draw(st.lists(things, max_size=max_entities))
        if kits:
            ways = st.sampled_from(_roomy_ways(entry, width, height))
            in_a_row = st.builds(_lay_out, st.sampled_from(kits), st.just(entry), ways)
            groups += draw(st.lists(in_a_row, max_size=3))
        placements = [
            _placement(draw, kind, (min(max(x, 0), width - 1), min(max(y, 0), height - 1)))
            for group in groups
            for kind, (x, y) in group
        ]
        # An exit is joined to many goals, or most games would be won as they start.
        goal = draw(st.none() | _GOALS.map(lambda goal: AllOf([Has("exit"), goal])) | _GOALS)
        return Map(width, height, [Placement("player", entry), *placements[:max_entities]], goal)

    return build()


def rule_sets() -> st.SearchStrategy[Rules]:
    """Draw `Rules` with short periods and other changes that show within a few ticks.

    They shrink towards the defaults.
    """
    changes: dict[str, st.SearchStrategy[Any]] = {}
    for field in attrs.fields(Rules):
        if field.type is bool:
            changes[field.name] = st.booleans()
        elif field.name.endswith("_chance"):
            changes[field.name] = st.sampled_from([0, 0.5, 1])
        elif field.name.endswith(("_ticks", "_durability", "_health")):
            changes[field.name] = st.integers(1, 12)
        elif any(word in field.name for word in ("period", "radius", "bribe", "rush")):
            changes[field.name] = st.integers(0, 6)
    change = st.sampled_from(list(changes)).flatmap(lambda n: st.tuples(st.just(n), changes[n]))
    return st.lists(change, max_size=8).map(lambda pairs: attrs.evolve(Rules(), **dict(pairs)))


def actions() -> st.SearchStrategy[Action]:
    """Draw actions with no game in mind. Any one game will refuse many of them."""
    ways = st.none() | st.sampled_from(Direction)
    items = st.just(ITEMS).flatmap(lambda now: st.sampled_from(sorted(now)))
    ids = st.integers(0, 30)
    return st.one_of(
        st.builds(Tick, ways),
        st.builds(Tick, ways, items | ids),
        st.builds(Build, items),
        st.builds(Interact, st.tuples(st.integers(0, 6), st.integers(0, 4)) | ids),
        st.builds(Rewind, st.integers(-1, 6)),
    )


@attrs.frozen(repr=False)
class Playthrough:
    """A new game and legal actions for it. Its `repr` is all that is needed to replay it."""

    map: Map
    mode: Mode
    rules: Rules
    seed: int
    actions: tuple[Action, ...]

    def start(self) -> Game:
        """Return the game before the first action."""
        return Game(self.map, self.mode, rules=self.rules, seed=self.seed)

    def end(self) -> Game:
        """Return the game after the last action."""
        game = self.start()
        game.play(self.actions)
        return game

    def __repr__(self) -> str:
        played = ",".join(map(str, self.actions))
        return (
            f"<Playthrough: {self.mode}, seed {self.seed}, {self.rules!r}, actions {played!r}, on\n"
            f"{format_map(self.map, 'text')}>"
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Without this, Hypothesis prints every field of every entity instead.
        printer.text(repr(self))


_MAPS, _MODES, _RULE_SETS = maps(), st.sampled_from(Mode), rule_sets()


def playthroughs(
    *,
    maps: st.SearchStrategy[Map] = _MAPS,
    modes: st.SearchStrategy[Mode] = _MODES,
    rules: st.SearchStrategy[Rules] = _RULE_SETS,
    max_actions: int = 30,
) -> st.SearchStrategy[Playthrough]:
    """Draw a set-up and up to `max_actions` legal actions, which stop at a win or a loss."""
    if max_actions < 0:
        raise InvalidArgument(f"max_actions={max_actions} must be at least 0")

    @st.composite
    def build(draw: st.DrawFn) -> Playthrough:
        setup = Playthrough(draw(maps), draw(modes), draw(rules), draw(st.integers(0, 2**32)), ())
        game = setup.start()
        played: list[Action] = []
        while len(played) < max_actions and game.legal_actions() and draw(_PLAY_ON):
            played.append(draw(_legal(game)))
            game.apply(played[-1])
        return attrs.evolve(setup, actions=tuple(played))

    return build()


def games(
    *,
    maps: st.SearchStrategy[Map] = _MAPS,
    modes: st.SearchStrategy[Mode] = _MODES,
    rules: st.SearchStrategy[Rules] = _RULE_SETS,
    max_actions: int = 30,
) -> st.SearchStrategy[Game]:
    """Draw games reached by legal play, some won or lost. A failure notes how to replay it."""
    return playthroughs(maps=maps, modes=modes, rules=rules, max_actions=max_actions).map(
        _noted_end
    )


class GameMachine(stateful.RuleBasedStateMachine):
    """Plays legal actions on `self.game`. Subclass it and add invariants or rules.

    Override `new_games` to choose where play starts, and `after` to see each action's events.
    """

    game: Game

    def new_games(self) -> st.SearchStrategy[Game]:
        """Return the strategy for the game to start from."""
        return games(max_actions=0)

    def after(self, before: Game, action: Action, events: tuple[Event, ...]) -> None:
        """Look at one action. `self.game` is the game after it."""

    @stateful.initialize(data=st.data())
    def start(self, data: st.DataObject) -> None:
        """Draw the game to start from."""
        self.game = data.draw(self.new_games(), label="game").copy()

    @stateful.rule(data=st.data())
    def act(self, data: st.DataObject) -> None:
        """Take one legal action, unless the game is over."""
        if self.game.legal_actions():
            before, action = self.game.copy(), data.draw(_legal(self.game), label="action")
            self.after(before, action, self.game.apply(action))


@until_redefined
def _scatterable() -> tuple[EntityType, ...]:
    return tuple(kind for kind in placeable() if kind is not EntityType.PLAYER)


@until_redefined
def _kits(allowed: tuple[EntityType, ...]) -> list[Sequence[Sequence[EntityType]]]:
    """Return the kits of those types: the fixed ones, each recipe's, and each added type's."""
    kits: list[Sequence[Sequence[EntityType]]] = [*_KITS]
    kits += [[_payment(price)] for price in RECIPES.values()]
    for kind in ADDED_BY:
        toll = OBSTACLES[kind].cleared_by if kind in OBSTACLES else None
        kits.append([[kind]] if toll is None else [_payment(toll), [kind]])
    return [kit for kit in kits if {kind for cell in kit for kind in cell} <= set(allowed)]


def _payment(price: Price) -> list[EntityType]:
    """Return items that pay a price in its first way, or a few of them if it is steep."""
    if isinstance(price, AllOf | AnyOf):
        parts = price.parts if isinstance(price, AllOf) else price.parts[:1]
        return [kind for part in parts for kind in _payment(part)]
    assert isinstance(price, Has | Spend)
    return [EntityType(price.name)] * min(price.count, 10)


def _sizes(most: int) -> st.SearchStrategy[int]:
    # The larger of two draws, since little can happen on a tiny map.
    return st.tuples(st.integers(1, most), st.integers(1, most)).map(max)


def _roomy_ways(entry: Cell, width: int, height: int) -> list[Direction]:
    x, y = entry
    room = dict(zip(Direction, (y, height - 1 - y, x, width - 1 - x), strict=True))
    return [way for way in room if room[way] >= min(3, max(room.values()))]


def _lay_out(
    kit: Sequence[Sequence[EntityType]], cell: Cell, way: Direction
) -> list[tuple[EntityType, Cell]]:
    things = []
    for kinds in kit:
        cell = way.step(cell)
        things += [(kind, cell) for kind in kinds]
    return things


def _entity_types() -> st.SearchStrategy[EntityType]:
    return st.sampled_from(list(EntityType))


def _placement(draw: st.DrawFn, kind: EntityType, cell: Cell) -> Placement:
    details = {DETAILS[kind]: draw(_DETAIL_VALUES[DETAILS[kind]])} if kind in DETAILS else {}
    return Placement(kind, cell, **details)


def _legal(game: Game) -> st.SearchStrategy[Action]:
    """Draw a kind of action first, or the many ways to move would drown the one way to bribe."""
    kinds: dict[object, list[Action]] = {}
    for action in game.legal_actions():
        kind = action.use if isinstance(action, Tick) else type(action)
        kinds.setdefault(kind, []).append(action)
    if here := game.cell:
        kinds["towards something"] = [
            Tick(way)
            for way in Direction
            if any(each.type != "wall" for each in game.entities_at(way.step(here)))
        ]
    return st.one_of([st.sampled_from(group) for group in kinds.values() if group])


def _noted_end(playthrough: Playthrough) -> Game:
    if currently_in_test_context():
        note(repr(playthrough))
    return playthrough.end()
