"""What the walk goes for next.

An errand is an item or a flag that the sweep's way to the goal rests on. She goes for the nearest
one that she is ready for, and picks up what lies near. One that fails has a rest, which doubles
each time, while she gathers other things.
"""

import functools
import math
import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import GENEROUS, Facts
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.seeds.signposts import STEPS_A_ROOM, Plan, Signposts
from boss_scenarios.seeds.spheres import Spheres

_STEPS_FOR_A_PACK = 45
"""How far she goes for the first pack or tank of a kind. For the second it is half, and so on."""
_STEPS_FOR_AN_UPGRADE = 45
_SHORTEST_REST = 3
_TRIES_AT_ANYTHING = 4


class _Aim(NamedTuple):
    sets: Facts
    """What the move that gains it sets."""
    away: dict[int, int]
    """The doors between each room and it."""
    most: float = math.inf
    """The steps that it is worth."""


class _Errand(NamedTuple):
    aim: _Aim
    gain: Facts
    after: Facts
    """The items and flags that the sweep used on its way to this one."""


class Errands:
    """The errands and items of a sweep. Time passes in `progress`, which counts her gains."""

    def __init__(self, spheres: Spheres) -> None:
        self._spheres, self._bits = spheres, spheres.start.rules.bits
        self._signposts, self._contents = Signposts(spheres), spheres.start.world.contents
        self._errands = list(self._on_the_way())
        self._items = {
            place: self._aim(self._bits.bit(("at hand", place)), trail)
            for place, trail in spheres.found.items()
            if place in self._contents
        }
        self.forget()

    def forget(self) -> None:
        """Forget what has failed."""
        self._failures = Counter[Facts]()
        self._resting_until: dict[Facts, int] = {}
        self._too_far: dict[Facts, int] = {}

    def rest(self, sets: Facts, progress: int, gains: int = 0) -> None:
        """Leave something that failed alone, for at least some more gains."""
        self._resting_until[sets] = progress + (max(_SHORTEST_REST, gains) << self._failures[sets])
        self._failures[sets] += 1

    def wake(self) -> None:
        """End every rest."""
        self._resting_until.clear()

    def resting(self, progress: int) -> Facts:
        """Return what is to be left alone for now."""
        return _together(sets for sets, until in self._resting_until.items() if progress < until)

    def plans(self, here: Trail, taken: frozenset[Place], progress: int) -> Iterator[Plan]:
        """Yield a plan, and another each time that the last one has failed."""
        facts = self._bits.gaining(GENEROUS, here.facts)
        undone = [errand for errand in self._errands if not facts & errand.gain]
        ready = [errand.aim for errand in undone if facts & errand.after == errand.after]
        # With only the goal left, she makes no detour.
        near = self._near(here, taken) if len(undone) > 1 else []
        yield from self._nearest_first(here, ready + near, progress)

        anything = _together(errand.aim.sets for errand in undone if errand.gain)
        anything |= _together(aim.sets for place, aim in self._items.items() if place not in taken)
        for _ in range(_TRIES_AT_ANYTHING):
            if not (plan := self._signposts.sure_plan(here, anything & ~self.resting(progress))):
                break
            yield plan
            self.rest(plan.sets, progress)

    def _nearest_first(self, here: Trail, aims: list[_Aim], progress: int) -> Iterator[Plan]:
        room, resting = here.vertex.room, self.resting(progress)
        for sets, away, most in sorted(aims, key=lambda a: (self._failures[a.sets], a.away[room])):
            if sets & resting:
                continue
            if plan := self._signposts.plan(here, sets, away, most):
                yield plan
            elif most < math.inf:
                self._too_far[sets] = away[room]
                continue
            self.rest(sets, progress)

    def _near(self, here: Trail, taken: frozenset[Place]) -> list[_Aim]:
        """Return the items that may be near enough to be worth the detour."""
        held, room, aims = Counter(map(self._contents.get, taken)), here.vertex.room, []
        worth = {item: _STEPS_FOR_A_PACK / (1 + held[item]) for item in EXPANSIONS}
        for place, (sets, away, _) in self._items.items():
            item, rooms = self._contents[place], away[room]
            most = worth.get(item) or _STEPS_FOR_AN_UPGRADE * (item not in held)
            if STEPS_A_ROOM * rooms < most and place not in taken:
                nearer = rooms < self._too_far.get(sets, math.inf)
                if nearer and sets not in self._failures:
                    aims.append(_Aim(sets, away, most))
        return aims

    def _aim(self, sets: Facts, trail: Trail) -> _Aim:
        return _Aim(sets, self._spheres.start.rules.rooms_away([trail.vertex.room]))

    def _on_the_way(self) -> Iterator[_Errand]:
        """Yield what the sweep's way to the goal rests on, and then the goal."""
        spheres, bits, doors = self._spheres, self._bits, sum(self._bits.unlocks)
        used: dict[Trail | None, Facts] = {None: 0}
        rests_on: dict[Facts, Facts] = {}

        def before(end: Trail) -> Facts:
            """Return the gains that a trail used, and those that they rest on."""
            trails, trail = [], end
            while trail not in used and trail.before:
                trails.append(trail)
                trail = trail.before
            facts = used.get(trail, 0)
            for each in reversed(trails):
                facts = used[each] = facts | spheres.used_for(each)
            return _together(rests_on[bit] | bit for bit in each_bit(facts) if bit in rests_on)

        # In the order of the sweep, so that what a gain rests on is known before it.
        for gain, trail in spheres.first.items():
            rests_on[gain] = before(trail) & ~doors
        if spheres.end:
            needed = before(spheres.end) & ~doors
            for gain, trail in spheres.first.items():
                if gain & needed:
                    sets = trail.sets & (gain & bits.lasting or bits.all_at_hand)
                    yield _Errand(self._aim(sets, trail), gain, rests_on[gain])
            yield _Errand(self._aim(self._signposts.goal, spheres.end), 0, needed)


def _together(facts: Iterable[Facts]) -> Facts:
    return functools.reduce(operator.or_, facts, 0)
