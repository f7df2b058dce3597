"""Whether the goal is met."""

from dungeon.kernel.ground import BARRED, HAS_EXIT
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import SPAWNER, SWITCH, WON
from dungeon.kernel.world import HELD, NOWHERE, World
from dungeon.model.goals import OBJECTIVES

_EXIT, _ENEMIES, _BOULDERS, _TREASURE = (
    1 << OBJECTIVES.index(name) for name in ("exit", "enemies", "boulders", "treasure")
)


@compiled
def judge(world: World) -> None:
    """Mark the game as won if its goal is met."""
    state = world.state
    if not state.is_appraised:
        state.is_appraised, state.standing = True, _appraise(world)
    facts = state.standing | (_EXIT if world.ground[state.cell] & HAS_EXIT else 0)
    for number in range(state.creature_count):
        if not world.creatures[number].ally:
            facts &= ~_ENEMIES
            break
    if state.verdicts >> facts & 1:
        state.status = WON


@compiled
def _appraise(world: World) -> int:
    """Return the objectives that no thing on the map stands against, but for the exit."""
    facts = _ENEMIES | _BOULDERS | _TREASURE
    for number in range(world.state.thing_count):
        thing = world.things[number]
        if thing.cell == HELD or thing.cell == NOWHERE:
            continue
        if thing.kind == SPAWNER:
            facts &= ~_ENEMIES
        elif thing.kind == SWITCH and not world.ground[thing.cell] & BARRED:
            facts &= ~_BOULDERS
        elif world.kinds[thing.kind].is_treasure:
            facts &= ~_TREASURE
    return facts
