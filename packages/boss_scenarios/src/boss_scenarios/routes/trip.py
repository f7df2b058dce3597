"""Where and how Samus sets out, and what a pickup does to her."""

import functools
from collections.abc import Iterable

import attrs

from boss_scenarios.fights.start import enter
from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.skill import DEFAULT_SKILL, Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.requirements.facts import Facts
from boss_scenarios.requirements.samus import Context, Linked, Samus
from boss_scenarios.routes.edges import Rules
from boss_scenarios.routes.graph import Graph, Vertex
from boss_scenarios.routes.trail import Trail

_STATES_INDOORS = 32


@attrs.frozen
class Start:
    """Samus before her first step."""

    world: World
    rules: Rules
    context: Context
    has: Resources
    facts: Facts
    vertices: tuple[Vertex, ...]
    """Where she may begin."""
    homes: tuple[Vertex, ...]
    """Where she must get back to, for what she has gained to count everywhere."""

    def trails(self) -> list[Trail]:
        """Return a new trail for each place at which she may begin."""
        return [Trail(vertex, self.has, self.facts) for vertex in self.vertices]

    def holding(self, loadout: Loadout) -> "Start":
        """Return the same start, full, with a loadout that has more and is spelt as the data is."""
        context, bits = attrs.evolve(self.context, loadout=loadout), self.rules.bits
        more = bits.gaining(self.facts, bits.of(loadout.held - self.context.loadout.held))
        return attrs.evolve(self, context=context, has=context.capacity, facts=self.facts | more)

    def with_items(self, items: Iterable[str]) -> "Start":
        """Return the same start, full, after some pickups."""
        return self.holding(functools.reduce(Loadout.with_item, items, self.context.loadout))


def set_out(
    world: World,
    loadout: Loadout,
    settings: Settings,
    skill: Skill | str | None,
    state: State | None,
    where: Place | frozenset[int],
) -> Start:
    """Return the start at a node, or at each door of some rooms that she then stays inside."""
    loadout = loadout.plus(world.starts_with)
    has, context, _ = enter(world.data, loadout, settings, state, skill or DEFAULT_SKILL)
    assert context.skill
    player = _Layout(world), context.linked, context.settings, context.skill
    if isinstance(where, Place):
        rules = _rules(*player)
        vertices: tuple[Vertex, ...] = (rules.graph.at(where),)
        homes = vertices
    else:
        rules = _rules_indoors(*player, where)
        nodes = rules.graph.world.nodes
        vertices = tuple(map(rules.graph.plain_entry, nodes))
        homes = tuple(rules.graph.at(at) for at, n in nodes.items() if n.is_passage and not n.locks)
    return Start(world, rules, context, has, rules.bits.of(context.loadout.held), vertices, homes)


def picking_up(item: str, has: Resources, before: Context, after: Context) -> Samus:
    """Return her after a pickup. A pack comes full, a tank fills her, and a reserve comes empty."""
    more = after.loadout.capacity.minus(before.loadout.capacity)._replace(reserve_energy=0)
    left = has._replace(energy=after.capacity.energy) if item == "ETank" else has.plus(more)
    return Samus(left, after)


def with_item(context: Context, item: str) -> Context:
    """Return the context after a pickup. A second copy of an upgrade changes nothing."""
    loadout = context.loadout.with_item(item)
    return context if loadout == context.loadout else attrs.evolve(context, loadout=loadout)


@attrs.frozen(eq=False)
class _Layout:
    """A world as a key that is equal for all its seeds, which differ only in items and start."""

    world: World

    def __hash__(self) -> int:
        return id(self.world.rooms)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Layout)
            and other.world.rooms is self.world.rooms
            and other.world.connections == self.world.connections
        )


@functools.lru_cache(maxsize=2)
def _rules(layout: _Layout, linked: Linked, settings: Settings, skill: Skill) -> Rules:
    at_doors = Skill(
        shinespark_tiles=skill.shinespark_tiles,
        heated_shinespark_tiles=skill.heated_shinespark_tiles,
        speed_ball_tiles=skill.speed_ball_tiles,
        retries=skill.retries,
    )
    return Rules(_graph(layout, linked, at_doors), settings, skill)


@functools.lru_cache(maxsize=2)
def _graph(layout: _Layout, linked: Linked, skill: Skill) -> Graph:
    return Graph(layout.world, linked, skill)


@functools.lru_cache(maxsize=16)
def _rules_indoors(
    layout: _Layout, linked: Linked, settings: Settings, skill: Skill, rooms: frozenset[int]
) -> Rules:
    inside = World(layout.world.data, map(layout.world.room, sorted(rooms)), ())
    return Rules(Graph(inside, linked, skill), settings, skill, _STATES_INDOORS)
