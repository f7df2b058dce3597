"""On small worlds: routes can be paid again, the search misses nothing, and more never hurts."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from route_checks import DOOR_PRICES, door_price, replay

from boss_scenarios import Skill, reach, route, states_left
from boss_scenarios.strategies import loadouts, worlds

pytestmark = pytest.mark.slow

LOADOUTS = loadouts(
    items=["Morph", "HiJump", "Varia"],
    techs=["canDash", "canWallJump", "canHeatRun"],
    flags=(),
    max_missiles=12,
    max_supers=3,
    max_power_bombs=2,
    max_energy_tanks=2,
    max_reserve_tanks=0,
)
SKILLS = st.sampled_from([Skill(), Skill(notables="all"), Skill(leniency=2)])


class BruteForce:
    """Tries every strat from every state, in rounds that each begin again at the start."""

    def __init__(self, world, loadout, skill):
        self.world, self.loadout, self.skill = world, loadout, skill
        self.nodes, self.items, self.flags, self.open = set(), set(), set(), set()
        before = None
        while before != (self.flags, self.open):
            before = set(self.flags), set(self.open)
            self.held_flags, self.held_open = before
            waiting = [(world.start, None, frozenset(), loadout.state())]
            seen = set(waiting)
            while waiting:
                new = set(self.onward(*waiting.pop())) - seen
                seen |= new
                waiting += new

    def pay(self, requires, cleared, state):
        def judge(kind, argument, _):
            return (kind == "obstaclesCleared") == cleared.issuperset(argument)

        loadout = attrs.evolve(self.loadout, flags=self.held_flags)
        options = {"skill": self.skill, "data": self.world.data, "judge": judge}
        return states_left(requires, loadout, state=state, **options)

    def usable(self, place):
        node = self.world.node(place)
        shut = node.node_sub_type in DOOR_PRICES and (place, "door") not in self.held_open
        return not shut and (not node.locks or (place, "lock") in self.held_open)

    def onward(self, place, runway, cleared, state):
        """Yield what follows from standing at a place, or from running in with some tiles."""
        node, room = self.world.node(place), self.world.room(place[0])
        if runway is None:
            self.nodes.add(place)
            if node.node_type == "item" and self.usable(place):
                self.items.add(place)
            if node.node_sub_type in DOOR_PRICES and self.pay(door_price(node), cleared, state):
                self.open.add((place, "door"))
            if node.locks and self.pay(node.locks[0].unlock_strats[0].requires, cleared, state):
                self.open.add((place, "lock"))
            if place in self.world.leads_to and self.usable(place):
                yield self.world.leads_to[place], None, frozenset(), state
        for strat in (each for each in room.strats if each.link[0] == place[1]):
            entrance, leaves, end = strat.entrance_condition, strat.exit_condition, strat.link[1]
            if (entrance is None) != (runway is None):
                continue
            if entrance and (entrance.argument["minTiles"] > runway or not self.dashes()):
                continue
            if leaves and not self.usable((room.id, end)):
                continue
            for left in self.pay(strat.requires, cleared, state):
                self.flags.update(strat.sets_flags)
                if not leaves:
                    yield (room.id, end), None, cleared.union(strat.clears_obstacles), left
                elif far := self.world.leads_to.get((room.id, end)):
                    yield far, leaves.argument["length"], frozenset(), left

    def dashes(self):
        return "canDash" in self.loadout.techs


@given(worlds(), LOADOUTS, SKILLS)
def test_the_search_equals_brute_force(world, loadout, skill):
    found, truth = reach(world, loadout, skill=skill), BruteForce(world, loadout, skill)
    assert found.nodes == truth.nodes
    assert set(found.items) == truth.items
    assert set(found.flags) == truth.flags


@given(worlds(), LOADOUTS, SKILLS, st.booleans())
def test_every_route_can_be_paid_again(world, loadout, skill, and_back):
    found = reach(world, loadout, skill=skill)
    for item in world.items:
        way = route(world, loadout, item, and_back=and_back, skill=skill, explain=False)
        assert bool(way) <= (item in found.items)
        assert and_back or bool(way) == (item in found.items)
        if way:
            assert replay(world, loadout, way, skill=skill) == (world.start if and_back else item)
            for flag in way.flags:
                assert route(world, loadout, flag, skill=skill, explain=False)
            for door in way.doors:
                assert route(world, loadout, door, unlock=True, skill=skill, explain=False)


@given(worlds(), LOADOUTS, LOADOUTS, SKILLS)
def test_more_never_loses_a_location(world, loadout, more, skill):
    counts = ("missiles", "supers", "power_bombs", "energy_tanks")
    richer = attrs.evolve(
        loadout,
        items=loadout.items | more.items,
        techs=loadout.techs | more.techs,
        **{key: getattr(loadout, key) + getattr(more, key) for key in counts},
    )
    found = reach(world, loadout, skill=skill)
    for better in (reach(world, richer, skill=skill), reach(world, loadout, skill="expert")):
        assert better.nodes >= found.nodes
        assert set(better.items) >= set(found.items)


@given(worlds(), LOADOUTS)
def test_each_item_that_is_said_to_open_the_way_does(world, loadout):
    way = route(world, loadout, world.items[-1])
    for item in set(way.opened_by or ()).intersection(world.data.items):
        richer = attrs.evolve(loadout, items={*loadout.items, item})
        assert world.items[-1] in reach(world, richer).items
    assert bool(way) == (way.opened_by is None)
