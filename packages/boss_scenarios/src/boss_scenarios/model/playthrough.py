"""The answer to whether a seed can be finished."""

import textwrap
from collections.abc import Iterator, Mapping

import attrs

from boss_scenarios.model.evaluation import Verdict
from boss_scenarios.model.loadout import EXPANSIONS, State
from boss_scenarios.model.routes import RouteStep, Stop, lacking_at, step_lines, stop_lines
from boss_scenarios.model.world import Place
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable

_MOST_NAMED = 3


@attrs.frozen(kw_only=True)
class Pickup(RouteStep):
    """The step of a playthrough in which Samus takes an item."""

    item: str
    """The item, as the data spells it."""
    node: Place
    """Where it lay. She stands somewhere else if a strat collects it from afar."""


@attrs.frozen
class KeyItem(Plain):
    """An item that would free Samus, and the places out of her reach where it lies."""

    item: str
    """The item, as the data spells it."""
    nodes: tuple[Place, ...]
    """Where it lies."""
    finishes: bool
    """Whether the sweep then gets to the goal. If not, it only gets further."""


@attrs.frozen(kw_only=True)
class Playthrough(Plain):
    """One unbroken route through a seed, or else why there is none."""

    verdict: Verdict
    """`met` once a route is replayed, `not_met` if even the sweep fails, or else `undecided`."""
    goal: str
    """The goal in words."""
    start: State
    """What Samus had at the start."""
    steps: tuple[RouteStep, ...] = attrs.field(default=(), repr=False)
    """Each strat and each pickup, in order."""
    spheres: tuple[tuple[Place, ...], ...] = attrs.field(repr=False)
    """The item nodes that need nothing, then those that their items open, and so on."""
    missed: tuple[Place, ...]
    """The item nodes that the sweep never reaches."""
    stops: tuple[Stop, ...] = ()
    """If there is no route, the strats at which she is stuck."""
    freed_by: tuple[KeyItem, ...] = ()
    """If it is `not_met`, each item out of reach that would let the sweep go on."""
    stranded: Place | None = None
    """If it is `undecided`, the furthest point that an unbroken route got to."""
    contents: Mapping[Place, str] = attrs.field(repr=False, hash=False)
    """The item at each item node that has one."""
    names: Mapping[Place, str] = attrs.field(repr=False, hash=False)
    """Each item node, and `stranded`, in words."""
    warnings: tuple[str, ...] = ()
    """What makes the answer less sure than it looks."""

    _json_with = ("left", "lacking")
    _json_without = ("contents", "names")

    @property
    def pickups(self) -> tuple[Pickup, ...]:
        """The steps in which she takes an item."""
        return tuple(step for step in self.steps if isinstance(step, Pickup))

    @property
    def left(self) -> State | None:
        """What Samus has at the end, or None if there is no route."""
        return (self.steps[-1].left if self.steps else self.start) if self else None

    @property
    def lacking(self) -> tuple[str, ...]:
        """What was lacking at the first of the stops that lie furthest along."""
        return lacking_at(self.stops)

    @property
    def headline(self) -> str:
        """The verdict in one sentence."""
        if self:
            counts = f"{len(self.steps):,} steps with {len(self.pickups)} pickups"
            return f"The seed can be finished: a route to {self.goal} of {counts} was replayed."
        if self.stranded is not None:
            where = self.names[self.stranded]
            return f"Undecided: the sweep gets to {self.goal}, but she is stranded at {where}."
        return f"The seed cannot be finished: even the sweep does not get to {self.goal}."

    def to_text(self, *, steps: bool = False) -> str:
        """Return the spheres, and then the order of pickups or why there is no route."""
        blocks = [[self.headline], [*self._why_not()], [*self._sphere_lines()]]
        if self:
            blocks.append([*step_lines(self.steps)] if steps else self._order_lines())
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)

    def _sphere_lines(self) -> Iterator[str]:
        groups = {f"Sphere {n}": places for n, places in enumerate(self.spheres, start=1)}
        for title, places in (groups | {"Missed": self.missed}).items():
            items = [self.contents[place] for place in places if place in self.contents]
            upgrades = [item for item in items if item not in EXPANSIONS]
            packs = [f"{n} {item}" for item in EXPANSIONS if (n := items.count(item))]
            if places:
                words = ", ".join(upgrades + packs) or "nothing"
                yield from textwrap.wrap(f"{title}: {words}", 100, subsequent_indent="  ")

    def _order_lines(self) -> list[str]:
        rows = []
        for number, step in enumerate(self.steps, start=1):
            if isinstance(step, Pickup):
                rows.append((number, step.item, self.names[step.node]))
            rows += ((number, flag, step.room_name) for flag in step.flags)
        return text_table((">Step", "Gains", "Where"), rows) if rows else []

    def _why_not(self) -> Iterator[str]:
        for key in self.freed_by:
            places = [self.names[place] for place in key.nodes[:_MOST_NAMED]]
            more = len(key.nodes) - len(places)
            where = " or ".join(places + [f"{more} more"] * bool(more))
            effect = "let her finish" if key.finishes else "get her further"
            yield f"{key.item}, which lies at {where}, would {effect}."
        yield from stop_lines(self.stops)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.MET

    def __str__(self) -> str:
        return self.to_text()
