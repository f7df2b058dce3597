"""Whether the goal is met, and what is left of it."""

import itertools

from dungeon import events
from dungeon.model.catalogue import GOALS, TREASURES, EntityType
from dungeon.model.choices import Status
from dungeon.model.goals import OBJECTIVES
from dungeon.model.scenery import Scenery, Standing
from dungeon.model.world import World
from dungeon.rules.acting import scene_of
from gamerules.requirements import Counts, describe, predicate, unmet


def judge(world: World) -> None:
    """Mark the game as won if its goal is met."""
    level = world.setup.map
    if level.goal is None:
        return
    facts, verdicts = _facts(world), world.setup.layout.verdicts
    if (is_met := verdicts.get(facts)) is None:
        is_met = verdicts[facts] = predicate(level.goal)(_as_counts(world, facts))
    if is_met:
        world.status = Status.WON
        world.events.append(events.Won())


def goal_string(world: World) -> str:
    """Return what is left, such as `:exit AND (:treasure OR :enemies)`: empty only when won."""
    level = world.setup.map
    if level.goal is None:
        return ":none"
    if world.status is Status.WON:
        return ""
    # The exit has to be reached last, so standing on it early does not strike it off.
    facts, strings = (False, *_facts(world)[1:]), world.setup.layout.goal_strings
    if facts not in strings:
        left = unmet(level.goal, _as_counts(world, facts))
        strings[facts] = describe(
            level.goal if left is None else left, ":{}".format, and_word="AND", or_word="OR"
        )
    return strings[facts]


def _facts(world: World) -> tuple[bool, ...]:
    """Return whether each objective is met: the built-in ones in order, then the map's added."""
    exits, no_enemies, covered, collected = world.scenery.standing or _appraise(world.scenery)
    for creature in world.creatures:
        if not creature.ally:
            no_enemies = False
            break
    facts = world.cell in exits, no_enemies, covered, collected
    if added := world.setup.layout.added_goals:
        return (*facts, *(bool(GOALS[name].is_met(scene_of(world, name))) for name in added))
    return facts


def _appraise(scenery: Scenery) -> Standing:
    scenery.standing = Standing(
        frozenset([each.cell for each in scenery.of(EntityType.EXIT)]),
        EntityType.ZOMBIE_TOAST_SPAWNER not in scenery.by_type,
        scenery.terrain.boulders.issuperset(scenery.wiring.switches),
        scenery.by_type.keys().isdisjoint(TREASURES),
    )
    return scenery.standing


def _as_counts(world: World, facts: tuple[bool, ...]) -> Counts:
    return Counts(itertools.compress((*OBJECTIVES, *world.setup.layout.added_goals), facts))
