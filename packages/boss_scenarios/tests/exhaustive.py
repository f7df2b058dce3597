"""Trying every strat from every state of a small world, with the single-strat evaluator."""

import functools
from typing import NamedTuple

import attrs
from route_checks import BEAMS, DOOR_PRICES, door_price, picked_up

from boss_scenarios import Loadout, State, Strat, states_left


class Moment(NamedTuple):
    place: tuple
    runway: int | None
    """The tiles with which she is running in, or None if she stands at the place."""
    cleared: frozenset
    state: State
    loadout: Loadout
    opened: frozenset = frozenset()
    taken: frozenset = frozenset()


class Exhaustive:
    def __init__(self, world, skill, *, picks_up=False):
        self.world, self.skill, self.picks_up = world, skill, picks_up
        self.pay = functools.cache(self.pay)

    def first(self, loadout, opened=frozenset()):
        return Moment(self.world.start, None, frozenset(), loadout.state(), loadout, opened)

    def after(self, first):
        """Return every moment of every unbroken route."""
        waiting, seen = [first], {first}
        while waiting:
            new = set(self.onward(waiting.pop())) - seen
            seen |= new
            waiting += new
        return seen

    def trips(self, loadout):
        """Return every moment of every trip, where each begins with what round trips gained."""
        known, first = None, self.first(loadout)
        while first != known:
            known, moments = first, self.after(first)
            home = list(filter(self.at_home, moments))
            flags = frozenset().union(*(each.loadout.flags for each in home))
            opened = frozenset().union(*(each.opened for each in home))
            first = self.first(attrs.evolve(loadout, flags=flags), opened)
        return moments

    def at_home(self, moment):
        return moment.place == self.world.start and moment.runway is None

    def at_item(self, moment):
        return moment.place in self.world.items and self.usable(moment.place, moment)

    def pay(self, requires, cleared, state, loadout):
        def judge(kind, argument, _):
            return (kind == "obstaclesCleared") == cleared.issuperset(argument)

        options = {"skill": self.skill, "data": self.world.data, "judge": judge}
        return states_left(requires, loadout, state=state, **options)

    def usable(self, place, now):
        node = self.world.node(place)
        if node.node_sub_type in BEAMS:
            return node.node_sub_type.title() in now.loadout.items
        shut = node.node_sub_type in DOOR_PRICES and (place, "door") not in now.opened
        return not shut and (not node.locks or (place, "lock") in now.opened)

    def onward(self, now):
        place, runway, cleared, state, loadout, *_ = now
        room = self.world.room(place[0])
        if runway is None:
            yield from self.in_place(now)
        for strat in (each for each in room.strats if each.link[0] == place[1]):
            entrance, leaves, end = strat.entrance_condition, strat.exit_condition, strat.link[1]
            if (entrance is None) != (runway is None):
                continue
            if entrance and (
                entrance.argument["minTiles"] > runway or "canDash" not in loadout.techs
            ):
                continue
            if leaves and not self.usable((room.id, end), now):
                continue
            flagged = attrs.evolve(loadout, flags=loadout.flags.union(strat.sets_flags))
            for left in self.pay(strat.requires, cleared, state, loadout):
                paid = now._replace(state=left, loadout=flagged, runway=None)
                if not leaves:
                    yield paid._replace(
                        place=(room.id, end), cleared=cleared.union(strat.clears_obstacles)
                    )
                elif far := self.world.leads_to.get((room.id, end)):
                    yield paid._replace(
                        place=far, runway=leaves.argument["length"], cleared=frozenset()
                    )
                else:
                    yield paid._replace(place=(room.id, end), runway=-1)

    def in_place(self, now):
        place, node = now.place, self.world.node(now.place)
        prices = {"lock": node.locks[0].unlock_strats[0].requires} if node.locks else {}
        if node.node_sub_type in DOOR_PRICES:
            prices["door"] = Strat("Open", door_price(node)).requires
        for kind, price in prices.items():
            for left in self.pay(price, now.cleared, now.state, now.loadout):
                yield now._replace(state=left, opened=now.opened | {(place, kind)})
        if place in self.world.leads_to and self.usable(place, now):
            yield now._replace(place=self.world.leads_to[place], cleared=frozenset())
        item = self.world.contents.get(place)
        if self.picks_up and item and self.at_item(now) and place not in now.taken:
            loadout, state = picked_up(item, now.loadout, now.state)
            yield now._replace(loadout=loadout, state=state, taken=now.taken | {place})
