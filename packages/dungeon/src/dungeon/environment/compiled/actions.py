"""Taking a numbered action, and the mask of those that a game accepts."""

from dungeon.environment.compiled.spaces import BUILD, INTERACT, TICK, Meaning, Optics
from dungeon.kernel.building import build, buildable
from dungeon.kernel.interacting import interact, next_target
from dungeon.kernel.jit import compiled, inlined
from dungeon.kernel.judging import judge
from dungeon.kernel.kinds import NONE, PLAYING
from dungeon.kernel.records import Table
from dungeon.kernel.tick import tick
from dungeon.kernel.world import NOWHERE, World


@inlined
def act(world: World, action: Meaning) -> None:
    """Take an action that the mask allows."""
    if action.verb == TICK:
        tick(world, action.direction, action.what)
        return
    if action.verb == BUILD:
        build(world, action.what)
    else:
        cell = NOWHERE
        for _ in range(action.what + 1):
            cell = next_target(world, cell)
        interact(world, cell)
    judge(world)


@compiled
def count_targets(world: World, most: int) -> int:
    targets, cell = 0, next_target(world, NOWHERE)
    while cell != NOWHERE and targets < most:
        targets, cell = targets + 1, next_target(world, cell)
    return targets


@compiled
def write_mask(world: World, optics: Optics, targets: int, mask: Table[int]) -> None:
    builds = int(buildable(world))
    for number in range(len(mask)):
        action = optics.meanings[number]
        if world.state.status != PLAYING:
            mask[number] = True
        elif action.verb == TICK:
            mask[number] = action.what == NONE or world.state.counts[action.what] > 0
        elif action.verb == BUILD:
            mask[number] = builds >> int(action.what) & 1
        else:
            mask[number] = action.verb == INTERACT and action.what < targets
