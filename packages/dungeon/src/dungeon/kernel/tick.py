"""Starting a game, and the phases of a tick."""

from dungeon.kernel.battle import run_battle
from dungeon.kernel.bombs import run_bombs
from dungeon.kernel.circuits import run_circuits
from dungeon.kernel.creatures import take_turn
from dungeon.kernel.ground import HAS_ITEM
from dungeon.kernel.items import pick_up, use_item
from dungeon.kernel.jit import compiled, inlined
from dungeon.kernel.judging import judge
from dungeon.kernel.kinds import LOST, NONE
from dungeon.kernel.movement import move_player
from dungeon.kernel.spawning import roll_loot, spawn
from dungeon.kernel.world import World


@compiled
def start(world: World, seed: int) -> None:
    """Make a copy of any game at tick 0 the game of a seed: only their loot differs."""
    world.state.rng = seed
    for number in range(world.state.creature_count):
        roll_loot(world, world.creatures[number])


@inlined
def tick(world: World, direction: int, item: int) -> None:
    """Let a tick pass, with a direction or `NONE`, and a held kind of item to use or `NONE`."""
    state = world.state
    state.tick += 1
    if direction != NONE:
        move_player(world, direction)
    if item != NONE:
        use_item(world, item)
    if not state.at_rest:
        # Devices depend on the scenery alone, so one that they leave as it is needs no second look.
        state.at_rest = True
        run_circuits(world)
        run_bombs(world)
    for number in range(state.creature_count):
        take_turn(world, world.creatures[number])
    if world.ground[state.cell] & HAS_ITEM:
        pick_up(world)
    if state.tick >= state.next_spawn:
        spawn(world)
    for number in range(state.creature_count):
        if world.creatures[number].cell == state.cell and not world.creatures[number].ally:
            run_battle(world)
            break
    _count_down(world)
    if state.status != LOST:
        judge(world)


@compiled
def _count_down(world: World) -> None:
    state = world.state
    state.invincible_for -= state.invincible_for > 0
    state.invisible_for -= state.invisible_for > 0
    for number in range(state.creature_count):
        creature = world.creatures[number]
        if creature.controlled_for:
            creature.controlled_for -= 1
            creature.ally = creature.controlled_for > 0
