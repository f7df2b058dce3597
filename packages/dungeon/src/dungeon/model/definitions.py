"""What an extension defines. The built-in types of entity are defined in the same way."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

import attrs

from dungeon.errors import ExtensionError
from dungeon.limits import MAX_FIGURE
from dungeon.model.choices import Mode
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell
from dungeon.model.hooks import Actor, Doorway, Scene, Turn, Visitor
from gamerules.plumbing.names import suggestion
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import Counts, Requirement

Price: TypeAlias = Requirement[Counts]
"""Items to hold or give up, such as `Spend("wood", 2) & (Has("axe") | Spend("treasure"))`."""
Stat: TypeAlias = float | str
"""A number, or the name of the field of `Rules` that holds it."""
Shape: TypeAlias = Literal[
    "tile", "square", "frame", "disc", "dot", "ring", "diamond", "triangle", "cross", "key", "bar"
]
"""The outlines in which `rgb_array` draws."""
Gait: TypeAlias = Literal["wander", "pursue", "circle"]
"""The ways in which a zombie, a mercenary and a spider move, fleeing included."""

_RULES = attrs.fields_dict(Rules)
_AMOUNT = Bounded(0, limit=MAX_FIGURE, whole=False)
_POSITIVE = Bounded(Fraction(1, 1000), limit=MAX_FIGURE, whole=False)
_WHOLE = Bounded(0, limit=MAX_FIGURE)
_CHANCE = Bounded(0, 1, whole=False)


def value_of(stat: Stat, rules: Rules) -> Any:
    return getattr(rules, stat) if isinstance(stat, str) else stat


def _check_stat(name: str, stat: object, bounds: Bounded) -> None:
    if isinstance(stat, str):
        if stat not in _RULES:
            raise ExtensionError(f"{name}: Rules has no {show(stat)}{suggestion(stat, _RULES)}")
        stat = _RULES[stat].type(_RULES[stat].default)  # type: ignore[misc]
    bounds.check(name, stat)


def _within(bounds: Bounded) -> Callable[[object, "attrs.Attribute[Any]", object], None]:
    return lambda _, field, stat: _check_stat(field.name, stat, bounds)


def _require(holds: object, wanted: str, value: object) -> None:
    if not holds:
        raise ExtensionError(f"expected {wanted}, not {show(value)}")


@attrs.frozen
class Look:
    """A `shape` in a `colour` such as `"#c0392b"`, and for pictures perhaps a `sprite`.

    The shape is a tile, square, frame, disc, dot, ring, diamond, triangle, cross, key or bar.
    The sprite is SVG elements on a square of 32 by 32. Without one, pictures show the symbol.
    """

    shape: Shape
    colour: str
    sprite: str = ""

    def __attrs_post_init__(self) -> None:
        _require(self.shape in get_args(Shape), f"one of {', '.join(get_args(Shape))}", self.shape)
        digits = set(self.colour[1:].lower()) <= set("0123456789abcdef")
        _require(digits and len(self.colour) == 7 and self.colour[0] == "#", "#rrggbb", self.colour)


@attrs.frozen(kw_only=True)
class Spawn:
    """A new creature comes whenever the tick is a multiple of `period`, while fewer than `most`.

    It appears `beside` each entity of that type, or else `at` a random open cell, a random cell
    off the map's edge (walls too), or the entry. `period` may be a function of rules and mode.
    An extension's creature spawns only on a map that holds it, or its own `beside`, at the start.
    """

    period: int | str | Callable[[Rules, Mode], int]
    beside: str | None = None
    at: Literal["anywhere", "inside", "entry"] = "anywhere"
    most: int | str | None = None

    def __attrs_post_init__(self) -> None:
        _check_stat("period", 0 if callable(self.period) else self.period, _WHOLE)
        _check_stat("most", self.most or 0, _WHOLE)
        _require(self.at in ("anywhere", "inside", "entry"), "anywhere, inside or entry", self.at)


@attrs.frozen(kw_only=True)
class Special:
    """What only built-in types have, since each needs a rule or a file format of its own."""

    # The one detail that a map may give, and its value in a text map's standard legend.
    detail: Literal["key", "colour", "movement_factor", "logic"] | None = None
    default: int | None = None
    # The name while off, the name and symbol while on, and other names that maps use.
    off: str | None = None
    on: tuple[str, str] | None = None
    aliases: tuple[str, ...] = ()
    terminal_style: str = "#d5dae5"
    time_machine: bool = False
    # Using it puts it down.
    placed: bool = False
    # It cannot be built while a creature of this type is on the map.
    forbidden_by: str | None = None
    boss_multiplier: Stat = 1
    stops_regrowth: bool = False
    regrow_chance: Stat | None = None
    bribe: Callable[[Rules], Price] | None = None
    # Another type that spawns in its place, and the chance of that.
    stand_in: tuple[str, Stat] | None = None


@attrs.frozen
class Definition:
    """A type's `name` in files and actions, its one-character `symbol` in text, and its `look`.

    `words` is what a sentence calls it, by default the name with spaces. `about` is a sentence
    or two for a legend. A figure may be given as the name of the field of `Rules` that holds it.
    """

    name: str
    symbol: str
    look: Look
    words: str = attrs.field(
        default=attrs.Factory(lambda self: str(self.name).replace("_", " "), takes_self=True),
        kw_only=True,
    )
    about: str = attrs.field(default="", kw_only=True)
    _special: Special = attrs.field(default=Special(), kw_only=True, alias="_special", repr=False)


def special(definition: Definition) -> Special:
    return definition._special


@attrs.frozen(kw_only=True)
class TileDefinition(Definition):
    """Floor. `on_enter` is called when the player or a creature moves into its cell."""

    on_enter: Callable[[Visitor], object] | None = None


@attrs.frozen(kw_only=True)
class ObstacleDefinition(Definition):
    """It blocks like a wall, and a blast removes it.

    A player who walks into it, and can pay `cleared_by`, pays, removes it and enters.
    """

    cleared_by: Price | None = None


@attrs.frozen(kw_only=True)
class ItemDefinition(Definition):
    """Something to pick up. With a `recipe` it can be built, and with `use` it can be used up.

    `treasure` makes it count for the goal of that name.
    """

    recipe: Price | None = None
    use: Callable[[Actor], object] | None = None
    treasure: bool = False


@attrs.frozen(kw_only=True)
class GearDefinition(ItemDefinition):
    """An item that adds `damage` to its bearer's attack and multiplies their `defence`.

    Each blow that the player takes costs it `wear` of its `durability`. A `weapon` destroys
    spawners.
    """

    damage: Stat = attrs.field(default=0, validator=_within(_AMOUNT))
    defence: Stat = attrs.field(default=1, validator=_within(_POSITIVE))
    durability: int | str = attrs.field(validator=_within(_WHOLE))
    wear: int | str = attrs.field(default=1, validator=_within(_WHOLE))
    weapon: bool = False


@attrs.frozen(kw_only=True)
class CreatureDefinition(Definition):
    """An enemy with `health` and `attack`, which swamps slow and a blast kills.

    `move` is "wander", "pursue", "circle", or a function that returns the cell to go to. `loot`
    gives the chance that it carries each item. Anduril strikes a `boss` harder. See also `Spawn`.
    """

    health: Stat = attrs.field(validator=_within(_POSITIVE))
    attack: Stat = attrs.field(validator=_within(_AMOUNT))
    move: Gait | Callable[[Turn], Cell] = "wander"
    loot: Mapping[str, Stat] = attrs.field(factory=dict, hash=False)
    boss: bool = False
    spawn: Spawn | None = None

    def __attrs_post_init__(self) -> None:
        known = callable(self.move) or self.move in get_args(Gait)
        _require(known, "a function, wander, pursue or circle", self.move)
        for item, chance in self.loot.items():
            _check_stat(f"the chance of {item}", chance, _CHANCE)


@attrs.frozen
class Recipe:
    """One more `price` at which to build an `item` that is defined elsewhere. It is tried last."""

    item: str
    price: Price


@attrs.frozen
class GoalDefinition:
    """A goal that maps may ask for by `name`, which is met while `is_met` says so.

    `words` tell the player what to do, as in "cut down every thicket".
    """

    name: str
    words: str
    is_met: Callable[[Scene], object]

    def __attrs_post_init__(self) -> None:
        _require(isinstance(self.words, str), "the goal in words", self.words)
        _require(callable(self.is_met), "a function", self.is_met)


@attrs.frozen
class MechanismDefinition:
    """A kind of lock that the generator builds when asked for it by `name`.

    `build` furnishes one doorway, and returns in a few words how the player gets through. Its
    levels also ask for any `goal` that is named.
    """

    name: str
    build: Callable[[Doorway], str]
    goal: str | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _require(callable(self.build), "a function", self.build)


Addition: TypeAlias = Definition | Recipe | GoalDefinition | MechanismDefinition
"""Anything that an extension may register."""
