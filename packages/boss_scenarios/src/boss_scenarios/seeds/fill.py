"""Making a seed: a forward fill, which is kept only if it has a playthrough."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs

from boss_scenarios.limits import MAX_FILLS
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Settings
from boss_scenarios.model.playthrough import Playthrough
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.routes.fixpoint import Fixpoint
from boss_scenarios.routes.goals import Goal, Where
from boss_scenarios.routes.survey import Survey
from boss_scenarios.routes.trip import Start
from boss_scenarios.routes.way_back import WayBack
from boss_scenarios.seeds.placement import NOTHING, Placement, seeded
from boss_scenarios.seeds.query import goal_of, prove, set_out_on
from boss_scenarios.seeds.spheres import Spheres
from gamerules import GameRulesError, LimitError, Rng
from gamerules.plumbing.plain import pick
from gamerules.plumbing.tables import text_table
from gamerules.rng import new_seed

_SPARE_LOCATIONS = 3
_BLANK = Placement()


@attrs.frozen(kw_only=True)
class Fill:
    """A placement that `place` made, with its proof."""

    seed: int
    """The seed of its chance, which makes the same placement again."""
    placement: Placement
    """The placement, with its locations as "room:node"."""
    playthrough: Playthrough
    """Its playthrough, which is `met`."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """The warnings of its playthrough."""
        return self.playthrough.warnings

    def to_json(self) -> dict[str, Any]:
        """Return the seed and the placement as plain JSON data."""
        return pick(self, "seed", "placement", "warnings") | pick(self.playthrough, "spheres")

    def __str__(self) -> str:
        proof = self.playthrough
        layers = {str(n): places for n, places in enumerate(proof.spheres, start=1)}
        rows = (
            (sphere, proof.contents.get(place, NOTHING), proof.names[place])
            for sphere, places in (layers | {"-": proof.missed}).items()
            for place in places
        )
        table = text_table((">Sphere", "Item", "Location"), rows)
        return "\n".join([f"Seed {self.seed}. {proof.headline}", "", *table])


def place(
    world: World,
    placement: Placement = _BLANK,
    *,
    seed: int | None = None,
    to: Where | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
) -> Fill:
    """Shuffle the data's items so that the game can be finished at some skill.

    The items of `placement` stay where they are, and its other keys carry over.
    """
    seed = new_seed() if seed is None else seed
    blank, given = seeded(world, placement)
    start, pool = set_out_on(blank, settings, skill), _pool(world, given)
    filler, made = _Filler(start, given, pool), blank
    for attempt in range(MAX_FILLS):
        if (items := filler.fill(Rng(seed).child(attempt))) is not None:
            filled = attrs.evolve(placement, items=dict(sorted(items.items())))
            made, _ = seeded(world, filled)
            if proof := prove(attrs.evolve(start, world=made), goal_of(made, to), explain=False):
                return Fill(seed=seed, placement=filled, playthrough=proof)
        if attempt == 0:
            _refuse_if_hopeless(start, pool, goal_of(blank, to))
        if not pool:
            raise GameRulesError("every item is given, and the placement has no playthrough")
    words = f"no placement with a playthrough was found in the limit of {MAX_FILLS} fills"
    if made is blank:
        words += f": no items led her to more than {filler.furthest} of the locations"
    raise LimitError(words)


def _refuse_if_hopeless(start: Start, pool: list[str], goal: Goal) -> None:
    poor = Spheres(start, goal.test(start))
    if poor.end is None and not poor.layers:
        raise GameRulesError(
            "no placement can be finished: she gets to no location with what she starts with"
        )
    rich = start.with_items(_real(pool))
    if Spheres(rich, goal.test(rich)).end is None:
        raise GameRulesError(
            f"no placement can be finished: she does not get to {goal.words} even if she starts "
            "with every item that is still to be placed"
        )


def _pool(world: World, given: Mapping[Place, str]) -> list[str]:
    """Return the items to place. A given item that the data lacks takes the commonest's place."""
    pool = Counter(world.nodes[at].node_item or NOTHING for at in world.items)
    pool -= Counter(given.values())
    while pool.total() > len(world.items) - len(given):
        pool[pool.most_common(1)[0][0]] -= 1
    return sorted(pool.elements())


class _Filler:
    """Puts items where those already placed lead, and where she can get back from."""

    def __init__(self, start: Start, given: Mapping[Place, str], pool: list[str]) -> None:
        self._start, self._given, self._pool = start, given, pool
        self._way_back = WayBack(start.rules, start.homes)
        self.furthest = 0
        """The most locations that she had got to at a dead end."""
        everything = self._survey(self._at(None, [*pool, *given.values()]))
        self._lost = [at for at in start.world.items if at not in (*everything.safe, *given)]

    def fill(self, rng: Rng) -> dict[Place, str] | None:
        """Return an item for each location, or None at a dead end."""
        pool, placed, taken = list(self._pool), dict(self._given), set[Place]()
        for at in self._lost:
            placed[at] = Counter(pool).most_common(1)[0][0]
            pool.remove(placed[at])
        rng.shuffle(pool)
        leapt: Place | None = None
        while pool:
            held = [placed[at] for at in taken]
            survey = self._survey(self._at(leapt, held))
            if leapt and survey.gets_to(self._start.homes):
                survey, leapt = self._survey(self._at(None, held)), None
            if not (ahead := survey.safe - taken):
                if not (leaps := sorted(survey.items - taken)):
                    self.furthest = max(self.furthest, len(taken))
                    return None
                # With no way back, she goes on from there until something leads her home.
                ahead = {leapt := rng.choice(leaps)}
            if found := ahead.intersection(placed):
                taken |= found
                continue
            free = rng.sample(sorted(ahead), len(ahead))
            if len(free) == len(pool):
                chosen = list(pool)
            elif len(free) > _SPARE_LOCATIONS:
                chosen = pool[: (len(free) - _SPARE_LOCATIONS + 1) * 2 // 3]
            else:
                chosen = self._keys(self._at(leapt, held), pool, taken | ahead, len(free), rng)
            for at, item in zip(free, chosen, strict=False):
                placed[at] = item
                pool.remove(item)
                taken.add(at)
        return placed

    def _keys(
        self, start: Start, pool: list[str], known: set[Place], most: int, rng: Rng
    ) -> list[str]:
        """Return at `most` some items that lead on. One that opens a safe location is best."""
        kinds, leaping = rng.sample(sorted(set(pool)), len(set(pool))), []
        for kind in kinds:
            survey = self._survey(start.with_items(_real([kind])))
            if survey.safe - known:
                return [kind]
            if survey.items - known:
                leaping.append(kind)
        keys = [kind for kind in kinds for _ in range(min(most, pool.count(kind)))]
        if not leaping and most > 1 and self._opens(start, keys, known):
            for spare in list(keys):
                keys.remove(spare)
                if not self._opens(start, keys, known):
                    keys.append(spare)
            if len(keys) <= most:
                return keys
        return (leaping or kinds)[:1]

    def _opens(self, start: Start, items: list[str], known: set[Place]) -> bool:
        """Return whether some items get her to another location, without searching any further."""
        new = sum(bit for bit, at in start.rules.bits.at_hand.items() if at not in known)
        start = start.with_items(_real(items))
        return any(trail.sets & new for trail in Fixpoint(start, self._way_back_to(start)))

    def _at(self, leapt: Place | None, items: list[str]) -> Start:
        """Return her with some items, at the start or where a leap has left her."""
        start = self._start.with_items(_real(items))
        if leapt is None:
            return start
        there = start.rules.graph.at(leapt)
        return attrs.evolve(start, vertices=(there,), homes=(*start.homes, there))

    def _survey(self, start: Start) -> Survey:
        return Survey(start, self._way_back_to(start))

    def _way_back_to(self, start: Start) -> WayBack | None:
        return self._way_back if start.homes == self._start.homes else None


def _real(items: Iterable[str]) -> Iterator[str]:
    return (item for item in items if item != NOTHING)
