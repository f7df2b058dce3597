"""A map: a rectangle, what starts on it, and a goal."""

from collections.abc import Iterable
from typing import Any

import attrs
from attrs.converters import optional

from dungeon.errors import IllegalArgumentError
from dungeon.limits import MAX_AREA, MAX_CREATURES, MAX_ENTITIES, MAX_FIGURE
from dungeon.model.catalogue import CREATURES, DETAILS, SPECIALS, EntityType, as_type
from dungeon.model.choices import Logic
from dungeon.model.figures import DEFAULT_RULES, Rules, brief_repr, changes_in
from dungeon.model.goals import Goal, as_goal, group_word
from dungeon.model.grid import Cell, as_cell
from dungeon.model.notes import Notes
from gamerules import Fault, LimitError
from gamerules.plumbing.documents import as_text
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import AllOf, AnyOf

DETAIL_NAMES = ("key", "colour", "movement_factor", "logic")

_KEY = Bounded(-MAX_FIGURE, limit=MAX_FIGURE)
_FACTOR = Bounded(1, limit=MAX_FIGURE)


@attrs.frozen(repr=False)
class Placement:
    """One entry of a map: `Placement("door", (3, 1), key=1)`."""

    type: EntityType = attrs.field(converter=as_type)
    cell: Cell = attrs.field(converter=as_cell)
    key: int | None = attrs.field(default=None, kw_only=True)
    colour: str | None = attrs.field(default=None, kw_only=True, converter=optional(as_text))
    movement_factor: int | None = attrs.field(default=None, kw_only=True)
    logic: Logic | None = attrs.field(default=None, kw_only=True, converter=optional(Logic))

    __repr__ = brief_repr

    def __attrs_post_init__(self) -> None:
        own = DETAILS.get(self.type)
        for name in DETAIL_NAMES:
            if name != own and getattr(self, name) is not None:
                raise IllegalArgumentError(f"a {self.type} has no {name}")
        if self.type == "older_player":
            raise IllegalArgumentError("an older_player exists only inside a running game")
        if own == "movement_factor":
            if self.movement_factor is None:
                raise IllegalArgumentError(f"a {self.type} needs a movement_factor")
            _FACTOR.check(own, self.movement_factor)
        if self.key is not None:
            _KEY.check("key", self.key)

    def to_json(self) -> dict[str, Any]:
        """Return its entry in a JSON map."""
        entry: dict[str, Any] = {
            "x": self.cell[0],
            "y": self.cell[1],
            "type": SPECIALS[self.type].off or str(self.type),
        }
        if (name := DETAILS.get(self.type)) and (detail := getattr(self, name)) is not None:
            entry[name] = str(detail) if isinstance(detail, Logic) else detail
        return entry


def plain(kind: EntityType, cell: Cell) -> Placement:
    """Return the placement that a type's symbol stands for in a text map."""
    details: dict[str, Any] = {DETAILS[kind]: SPECIALS[kind].default} if kind in DETAILS else {}
    return Placement(kind, cell, **details)


def check_size(width: int, height: int) -> None:
    Bounded(1).check("width", width)
    Bounded(1).check("height", height)
    if width * height > MAX_AREA:
        raise LimitError(
            f"a map of {width:,} by {height:,} is past the limit of {MAX_AREA:,} cells"
        )


def check_count(entities: int) -> None:
    if entities > MAX_ENTITIES:
        raise LimitError(f"the map is past the limit of {MAX_ENTITIES:,} entities")


def _own_rules(rules: Rules | None) -> Rules | None:
    if not isinstance(rules, Rules | None):
        raise IllegalArgumentError(f"expected Rules, as parse_rules gives, not {show(rules)}")
    return None if rules == DEFAULT_RULES else rules


@attrs.frozen
class MapWarning(Fault):
    """Something in a map that its author probably did not mean, and the `cells` concerned."""

    cells: tuple[Cell, ...] = ()


def _as_placements(entities: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(entities)


@attrs.frozen(repr=False)
class Map:
    """A level. The order of `entities` is their age, which pairs portals and breaks ties.

    `goal` is a `gamerules.requirements` tree over `Has("exit")`, `Has("enemies")`,
    `Has("boulders")` and `Has("treasure")`; it may be given as text, `"exit AND treasure"`.
    `rules` are the level's own, if it has any: a game plays by them unless it is given others.
    `notes` are its hint and comments. `warnings`, `shift` and `ignored` tell how a file was read,
    the last being what was passed over without a warning. These and `name` are left out of `==`.
    """

    width: int
    height: int
    entities: tuple[Placement, ...] = attrs.field(converter=_as_placements)
    goal: Goal | None = attrs.field(default=None, converter=as_goal)
    rules: Rules | None = attrs.field(default=None, kw_only=True, converter=_own_rules)
    name: str = attrs.field(default="map", kw_only=True, eq=False)
    notes: Notes = attrs.field(default=Notes(), kw_only=True, eq=False)
    warnings: tuple[MapWarning, ...] = attrs.field(default=(), kw_only=True, eq=False)
    shift: Cell = attrs.field(default=(0, 0), kw_only=True, eq=False)
    ignored: tuple[str, ...] = attrs.field(default=(), kw_only=True, eq=False)

    def __attrs_post_init__(self) -> None:
        check_size(self.width, self.height)
        check_count(len(self.entities))
        types = [placement.type for placement in self.entities]
        if (players := types.count(EntityType.PLAYER)) != 1:
            raise IllegalArgumentError(f"a map needs exactly one player, and this has {players}")
        if sum(map(CREATURES.__contains__, types)) > MAX_CREATURES:
            raise LimitError(f"the map is past the limit of {MAX_CREATURES:,} creatures")
        for placement in self.entities:
            x, y = placement.cell
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise IllegalArgumentError(
                    f"the {placement.type} at {x},{y} is off the {self.width} by {self.height} map"
                )

    def __repr__(self) -> str:
        return f"<Map {self.name!r}: {self.width} by {self.height}, {len(self.entities)} entities>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Show IPython and Hypothesis the call that rebuilds it, so that a failure can be rerun."""
        printer.text(f"parse_map({self.to_json()!r})")

    def to_json(self) -> dict[str, Any]:
        """Return it as a JSON map file holds it."""
        parts = {
            "hint": self.notes.hint,
            "comment": "\n".join(each.text for each in self.notes.comments),
            "width": self.width,
            "height": self.height,
            "entities": [placement.to_json() for placement in self.entities],
            "goal-condition": self.goal is not None and _goal_to_json(self.goal),
            "rules": self.rules and changes_in(self.rules),
        }
        return {key: part for key, part in parts.items() if part}


def _goal_to_json(goal: Goal) -> dict[str, Any]:
    if isinstance(goal, AllOf | AnyOf):
        return {"goal": group_word(goal), "subgoals": [_goal_to_json(part) for part in goal.parts]}
    return {"goal": str(goal)}
