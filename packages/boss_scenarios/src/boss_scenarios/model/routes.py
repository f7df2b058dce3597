"""The answers about a world: what is reached, a route, and the defeat of a boss."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

import attrs

from boss_scenarios.model.evaluation import Cost, Verdict, cost_between
from boss_scenarios.model.fields import Requires
from boss_scenarios.model.loadout import State
from boss_scenarios.model.world import Place
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable


@attrs.frozen(kw_only=True)
class RouteStep(Plain):
    """One strat of a route, and what Samus has after it."""

    room: int
    """The id of its room."""
    room_name: str
    """The name of its room."""
    link: tuple[int, int]
    """The ids of the nodes at which it starts and ends."""
    strat: str
    """The strat's name. An implicit one has the name that sm-json-data's specification gives it."""
    left: State
    """Her energy and ammo afterwards."""
    requires: Requires = attrs.field(repr=False)
    """The strat's requirement, with what its entrance, its exit and the room before add to it."""
    shinecharge_frames: int = 0
    """The frames left on a shinecharge that she carries into the next step."""
    flash_suit: bool = False
    """Whether she has a flash suit afterwards."""
    blue_suit: bool = False
    """Whether she has a blue suit afterwards."""
    flags: tuple[str, ...] = ()
    """The game flags that it sets for the first time."""

    _json_without = ("requires",)

    def __str__(self) -> str:
        carried = {
            f"a shinecharge of {self.shinecharge_frames} frames": self.shinecharge_frames,
            "a flash suit": self.flash_suit,
            "a blue suit": self.blue_suit,
        }
        left = ", ".join([str(self.left), *(words for words, has in carried.items() if has)])
        return printable(f"{self.link[0]:>2} -> {self.link[1]:<2} {self.strat:<40}  {left}")


@attrs.frozen(kw_only=True)
class Stop(Plain):
    """A strat at which the search stopped, and what it lacked."""

    place: Place
    """The node that Samus got to."""
    where: str
    """That node in words."""
    strat: str
    """The name of the strat that would have taken her on."""
    has: State
    """What she had there, at her fullest."""
    lacking: tuple[str, ...]
    """What she lacked, in words. All of them are needed."""
    toward: str
    """The goal that it leads to, or a flag or a lock that the goal depends on."""


@attrs.frozen(kw_only=True)
class Reach(Plain):
    """All that a loadout gets to, and which of the items she can get back from."""

    start: Place
    """Where Samus started."""
    items: tuple[Place, ...]
    """The item nodes at which she can pick up the item."""
    safe: tuple[Place, ...] = ()
    """Those of the items from which she can get back to the start, with the item in hand."""
    bosses: tuple[str, ...]
    """The bosses that she can kill."""
    flags: tuple[str, ...]
    """The game flags that she can set, and the loadout's."""
    doors: tuple[Place, ...]
    """The doors that she unlocks."""
    rooms: tuple[int, ...]
    """The ids of the rooms that she gets into."""
    nodes: frozenset[Place] = attrs.field(repr=False)
    """Every node at which she can stand."""
    item_names: Mapping[Place, str] = attrs.field(repr=False, hash=False)
    """Every item node of the world in words, whether it is reached or not."""
    unused: Mapping[str, int] = attrs.field(hash=False)
    """How many of the world's strats no route may use, by the kind that is not modelled."""
    warnings: tuple[str, ...] = ()
    """What makes the answer less sure than it looks."""

    _json_without = ("nodes", "item_names")

    def __str__(self) -> str:
        lines = [
            f"Reached {len(self.items)} of {len(self.item_names)} items in {len(self.rooms)} rooms",
            f"Bosses: {', '.join(self.bosses) or 'none'}",
            f"Flags: {', '.join(self.flags) or 'none'}",
            "Items:" if self.items else "Items: none",
            *(
                f"  {self.item_names[at]}{', no way back' * (at not in self.safe)}"
                for at in self.items
            ),
            *_unused_lines(self.unused),
        ]
        return "\n".join(map(printable, lines))


@attrs.frozen(kw_only=True)
class Route(Plain):
    """A way to a goal that Samus can pay for, or else why none was found."""

    verdict: Verdict
    """`met` or `not_met`. The search keeps only some states, so it can miss a route."""
    goal: str
    """The goal in words."""
    start: State
    """What Samus had at the start."""
    steps: tuple[RouteStep, ...] = ()
    """The strats in order. There are none if there is no route, or she starts at the goal."""
    flags: tuple[str, ...] = ()
    """The flags that it takes from earlier trips. Each has a round trip of its own."""
    doors: tuple[Place, ...] = ()
    """The doors, and locked items, that it takes from earlier trips. See `route(unlock=True)`."""
    door_names: tuple[str, ...] = attrs.field(default=(), repr=False)
    """Each of `doors` in words."""
    stops: tuple[Stop, ...] = ()
    """If there is no route, where the search stopped."""
    opened_by: tuple[str, ...] | None = None
    """If there is no route, each single item that would give one. None if that was not asked."""
    unused: Mapping[str, int] = attrs.field(factory=dict, hash=False)
    """How many of the world's strats no route may use, by the kind that is not modelled."""
    warnings: tuple[str, ...] = ()
    """What makes the answer less sure than it looks."""

    @property
    def left(self) -> State | None:
        """What Samus has at the end, or None if there is no route."""
        if self.verdict is not Verdict.MET:
            return None
        return self.steps[-1].left if self.steps else self.start

    @property
    def lacking(self) -> tuple[str, ...]:
        """What was lacking at the first of the stops that lie furthest along."""
        return lacking_at(self.stops)

    _json_with: ClassVar[tuple[str, ...]] = ("left", "lacking")
    _json_without = ("start", "door_names")

    def __bool__(self) -> bool:
        return self.verdict is Verdict.MET

    def __str__(self) -> str:
        if not self:
            lines = [f"No route to {self.goal}.", *self._why_not(), *_unused_lines(self.unused)]
        else:
            count = f"{len(self.steps)} step{'s' * (len(self.steps) != 1)}"
            lines = [f"Route to {self.goal}: {count}, leaving {self.left}.", *self._the_way()]
        return "\n".join(map(printable, lines))

    def _the_way(self) -> Iterator[str]:
        if self.flags:
            yield f"Set beforehand: {', '.join(self.flags)}"
        yield from (f"Unlocked beforehand: {name}" for name in self.door_names)
        yield from step_lines(self.steps)

    def _why_not(self) -> Iterator[str]:
        yield from stop_lines(self.stops)
        if self.opened_by:
            yield f"Any one of these would open the way: {', '.join(self.opened_by)}."
        elif self.opened_by is not None:
            yield "No single item would open the way."


@attrs.frozen(kw_only=True)
class Defeat(Route):
    """The best way to kill a boss from a plain entry into its room. `goal` is the boss's name."""

    room: int
    """The id of the boss's room."""
    room_name: str
    """The name of the boss's room."""
    pricing: str = ""
    """If the boss has a scenario too, which of the two priced the kill, and what the other says."""

    @property
    def strat(self) -> str | None:
        """The name of the strat that kills the boss, or None if there is no way."""
        return self.steps[-1].strat if self.steps else None

    @property
    def cost(self) -> Cost | None:
        """How much less Samus has at the end than at the door, or None if there is no way."""
        return cost_between(self.start, self.left) if self.left else None

    _json_with = (*Route._json_with, "strat", "cost")

    def __str__(self) -> str:
        if self:
            lines = [f'{self.goal} dies by "{self.strat}", which {self.cost}.', *self._the_way()]
        else:
            lines = [f"No way to defeat {self.goal}.", *self._why_not()]
        return "\n".join(map(printable, filter(None, [*lines, self.pricing])))


def lacking_at(stops: Sequence[Stop]) -> tuple[str, ...]:
    """Return what was lacking at the first of the stops that lie furthest along."""
    return next((stop.lacking for stop in stops if stop.toward == stops[-1].toward), ())


def step_lines(steps: Iterable[RouteStep]) -> Iterator[str]:
    """Yield the lines of a route, room by room."""
    for (room, name), inside in itertools.groupby(steps, lambda s: (s.room, s.room_name)):
        yield f"{name} ({room})"
        yield from (f"  {step}" for step in inside)


def stop_lines(stops: Iterable[Stop]) -> Iterator[str]:
    """Yield the lines that say where a search stopped."""
    for (toward, where), alike in itertools.groupby(stops, lambda s: (s.toward, s.where)):
        first, *others = alike
        yield f"On the way to {toward}, the search stopped at {where} with {first.has}."
        yield from (f'  "{s.strat}" lacks {"; ".join(s.lacking)}' for s in (first, *others))


def _unused_lines(unused: Mapping[str, int]) -> list[str]:
    counts = ", ".join(f"{count} with {kind}" for kind, count in unused.items())
    return [f"Strats that are not modelled, and so never used: {counts}."] if unused else []
