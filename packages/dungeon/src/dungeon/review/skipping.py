"""Which of a level's mechanisms can be skipped.

"Skippable" rests on a win that was replayed on the level as it is. "Needed" rests on a proof that
the level cannot be won once the mechanism is taken out.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from dungeon import events
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.catalogue import ITEMS, RECIPES, EntityType
from dungeon.model.choices import Mechanism
from dungeon.model.goals import walk
from dungeon.model.maps import Placement
from dungeon.review.findings import MechanismCheck, Need
from dungeon.review.gates import events_of_win, on_map_of
from dungeon.rules.prices import can_pay, plural
from dungeon.solver import Verdict
from dungeon.solver.toolkit import enemies_of, settle
from gamerules.plumbing.budget import Budget
from gamerules.requirements import Counts, Has, predicate

_STEPS_AT_FIRST = 3_000
_EVERY_BLOW_KILLS = 0.001
_WITH_ENEMIES = (events.Fought, events.Killed, events.Bribed, events.Controlled)


class _Variant(NamedTuple):
    """The game without a mechanism, and what it shows if that cannot be won."""

    game: Game
    proves: str


def check_mechanisms(
    game: Game, solution: tuple[Action, ...], budget: Budget
) -> tuple[MechanismCheck, ...]:
    """Check each mechanism briefly, and then share what is left among the undecided ones."""
    checks = {}
    for mechanism in _mechanisms_of(game):
        with budget.part(_STEPS_AT_FIRST) as part:
            checks[mechanism] = _check(game, mechanism, solution, part)
    undecided = [mechanism for mechanism in checks if checks[mechanism].need is Need.UNDECIDED]
    for number, mechanism in enumerate(undecided):
        with budget.share(1 / (len(undecided) - number)) as part:
            checks[mechanism] = _check(game, mechanism, solution, part)
    return tuple(checks.values())


def _mechanisms_of(game: Game) -> list[Mechanism]:
    """Return the mechanisms that the map has the parts for."""
    kinds = [each.type for each in game.entities(walls=False)]
    items = tuple(sorted(kind for kind in kinds if kind in ITEMS))
    present = {
        Mechanism.KEYS: EntityType.KEY in kinds and EntityType.DOOR in kinds,
        Mechanism.BOULDERS: EntityType.BOULDER in kinds,
        Mechanism.CIRCUITS: EntityType.SWITCH_DOOR in kinds,
        Mechanism.PORTALS: any(e.partner is not None for e in game.entities(EntityType.PORTAL)),
        Mechanism.BOMBS: EntityType.BOMB in kinds,
        Mechanism.CRAFTING: any(can_pay(price, items) for price in RECIPES.values()),
        Mechanism.ENEMIES: bool(enemies_of(game)),
    }
    return [mechanism for mechanism, found in present.items() if found]


def _check(
    game: Game, mechanism: Mechanism, solution: tuple[Action, ...], budget: Budget
) -> MechanismCheck:
    found = MechanismCheck(
        mechanism=mechanism, need=Need.SKIPPABLE, reason="the solution does not use it"
    )
    if _wins_without(game, mechanism, solution):
        return attrs.evolve(found, actions=solution)
    if mechanism is Mechanism.ENEMIES and _goal_needs_enemies(game):
        return attrs.evolve(found, need=Need.NEEDED, reason="the goal asks for them")
    variants = list(_variants(game, mechanism))
    for number, (variant, proves) in enumerate(variants):
        with budget.share(1 / (len(variants) - number)) as part:
            answer = settle(variant, part, hurried=True)
        if answer.verdict is Verdict.IMPOSSIBLE:
            return attrs.evolve(found, need=Need.NEEDED, reason=proves)
        if answer.verdict is Verdict.SOLVED and _wins_without(game, mechanism, answer.actions):
            reason = f"{len(answer.actions)} actions win without it"
            return attrs.evolve(found, reason=reason, actions=answer.actions)
    reason = "no win without it was found, and no proof that there is none"
    return attrs.evolve(found, need=Need.UNDECIDED, reason=reason)


def _wins_without(game: Game, mechanism: Mechanism, actions: tuple[Action, ...]) -> bool:
    switch_doors = {door.cell for door in game.entities(EntityType.SWITCH_DOOR)}
    uses: dict[Mechanism, Callable[[events.Event], bool]] = {
        Mechanism.KEYS: lambda e: isinstance(e, events.DoorOpened) and e.opener == "key",
        Mechanism.BOULDERS: lambda e: isinstance(e, events.Pushed),
        Mechanism.CIRCUITS: lambda e: (
            isinstance(e, events.Moved | events.Pushed | events.Teleported)
            and e.cell in switch_doors
        ),
        Mechanism.PORTALS: lambda e: isinstance(e, events.Teleported),
        Mechanism.BOMBS: lambda e: isinstance(e, events.Exploded),
        Mechanism.CRAFTING: lambda e: isinstance(e, events.Built),
        Mechanism.ENEMIES: lambda e: isinstance(e, _WITH_ENEMIES),
    }
    happened = events_of_win(game, actions)
    return happened is not None and not any(map(uses[mechanism], happened))


def _goal_needs_enemies(game: Game) -> bool:
    assert game.map.goal is not None
    others = {str(part) for part in walk(game.map.goal) if isinstance(part, Has)} - {"enemies"}
    return not predicate(game.map.goal)(Counts(others))


def _variants(game: Game, mechanism: Mechanism) -> Iterator[_Variant]:
    def without(*kinds: EntityType) -> _Variant:
        kept = [each for each in game.map.entities if each.type not in kinds]
        names = " and ".join(map(plural, kinds))
        return _Variant(on_map_of(game, kept), f"without its {names} the level cannot be won")

    def walled(kind: EntityType, *but: EntityType) -> _Variant:
        spared = {each.cell for each in game.map.entities if each.type in but}
        changed = [
            Placement(EntityType.WALL, e.cell) if e.type is kind and e.cell not in spared else e
            for e in game.map.entities
        ]
        words = f"with walls in place of its {kind.words}s the level cannot be won"
        return _Variant(on_map_of(game, changed), words)

    match mechanism:
        case Mechanism.KEYS:
            yield without(EntityType.KEY)
        case Mechanism.BOULDERS:
            yield without(EntityType.BOULDER)
            yield walled(EntityType.BOULDER, EntityType.SWITCH)
        case Mechanism.CIRCUITS:
            yield walled(EntityType.SWITCH_DOOR)
        case Mechanism.PORTALS:
            yield without(EntityType.PORTAL)
            yield walled(EntityType.PORTAL)
        case Mechanism.BOMBS:
            yield without(EntityType.BOMB)
        case Mechanism.CRAFTING:
            yield without(EntityType.WOOD, EntityType.ARROW)
        case Mechanism.ENEMIES:
            rules = attrs.evolve(game.rules, enemy_damage_divisor=_EVERY_BLOW_KILLS)
            unscathed = Game(game.map, game.mode, rules=rules, seed=game.seed)
            yield _Variant(unscathed, "with this seed, nothing wins without taking a blow")
