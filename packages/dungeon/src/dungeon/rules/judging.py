"""Whether the goal is met, and what is left of it."""

import itertools

from dungeon import events
from dungeon.model.catalogue import TREASURES, EntityType
from dungeon.model.choices import Status
from dungeon.model.goals import OBJECTIVES
from dungeon.model.world import World
from gamerules.requirements import Counts, describe, predicate, unmet

# Looked up once: reading a member from its enum is slow, and this runs in every tick.
_EXIT, _SWITCH, _SPAWNER = EntityType.EXIT, EntityType.SWITCH, EntityType.ZOMBIE_TOAST_SPAWNER


def judge(world: World) -> None:
    """Mark the game as won if its goal is met."""
    level = world.setup.map
    if level.goal is None:
        return
    facts, verdicts = _facts(world), world.setup.layout.verdicts
    if facts not in verdicts:
        verdicts[facts] = predicate(level.goal)(_as_counts(facts))
    if verdicts[facts]:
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
        left = unmet(level.goal, _as_counts(facts))
        strings[facts] = describe(
            level.goal if left is None else left, ":{}".format, and_word="AND", or_word="OR"
        )
    return strings[facts]


def _facts(world: World) -> tuple[bool, ...]:
    """Return whether each objective is met, in the order of `OBJECTIVES`."""
    scenery = world.scenery
    present = scenery.by_type
    on_exit = False
    for entity in scenery.at(world.cell):
        on_exit |= entity.type is _EXIT
    no_enemies = _SPAWNER not in present
    for creature in world.creatures:
        if not creature.ally:
            no_enemies = False
            break
    covered = _SWITCH not in present or scenery.terrain.boulders.issuperset(scenery.wiring.switches)
    collected = True
    for kind in TREASURES:
        if kind in present:
            collected = False
            break
    return on_exit, no_enemies, covered, collected


def _as_counts(facts: tuple[bool, ...]) -> Counts:
    return Counts(itertools.compress(OBJECTIVES, facts))
