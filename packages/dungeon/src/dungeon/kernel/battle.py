"""The battle in the player's cell, and the mercenaries' rush that follows it."""

from dungeon.kernel.creatures import clear_the_dead, take_turn
from dungeon.kernel.deaths import bury, fall
from dungeon.kernel.figures import Kind
from dungeon.kernel.jit import compiled, inlined
from dungeon.kernel.kinds import LOST, MOST_LOOT, NONE
from dungeon.kernel.rng import chance
from dungeon.kernel.scenery import offset_of, remove
from dungeon.kernel.world import HELD, TOO_MANY_STRIKES, Creature, World
from dungeon.limits import MAX_BATTLE_STRIKES
from dungeon.rules.arms import LEAST_DEFENCE, Arms


@inlined
def run_battle(world: World) -> None:
    """Fight the enemies in the player's cell, of which there is at least one."""
    state, here = world.state, world.state.cell
    if state.invincible_for:
        for number in range(state.creature_count):
            if world.creatures[number].cell == here and not world.creatures[number].ally:
                bury(world, world.creatures[number])
        clear_the_dead(world)
    elif not state.invisible_for and not state.is_peaceful:
        if not _survives(world):
            fall(world)
        clear_the_dead(world)
        if state.status != LOST:
            _rush(world, here)


@compiled
def _line_up_enemies(world: World) -> int:
    """Link the enemies, weakest and then oldest first, and return the first."""
    creatures, weakest = world.creatures, NONE
    for number in range(world.state.creature_count - 1, -1, -1):
        enemy = creatures[number]
        if enemy.cell == world.state.cell and not enemy.ally:
            before, after = NONE, weakest
            while after != NONE and creatures[after].health < enemy.health:
                before, after = after, creatures[after].next_fighter
            enemy.next_fighter = after
            if before == NONE:
                weakest = number
            else:
                creatures[before].next_fighter = number
    return weakest


@compiled
def _line_up_allies(world: World) -> tuple[int, int]:
    """Link the allies that join in, oldest first, and return the first and their number."""
    oldest, count = NONE, 0
    for number in range(world.state.creature_count - 1, -1, -1):
        ally = world.creatures[number]
        if ally.ally and _within_radius(world, ally.cell, world.state.cell):
            ally.next_fighter, oldest, count = oldest, number, count + 1
    return oldest, count


@compiled
def _survives(world: World) -> bool:
    """Fight the rounds, and return whether the player is still alive."""
    weakest, (oldest_ally, allies) = _line_up_enemies(world), _line_up_allies(world)
    strikes = 0
    for _ in range(world.rules.max_battle_rounds):
        number, before = weakest, strikes
        while number != NONE:
            enemy = world.creatures[number]
            if not enemy.is_dead:
                strikes += 2 + allies
                if strikes > MAX_BATTLE_STRIKES:
                    world.state.limit_passed = TOO_MANY_STRIKES
                    return True
                if not _exchange(world, enemy, oldest_ally):
                    return False
            number = enemy.next_fighter
        if strikes == before:
            break
    return True


@compiled
def _exchange(world: World, enemy: Creature, number: int) -> bool:
    """Trade blows, with the allies from `number` on, and return whether the player lives."""
    state, rules, arms = world.state, world.rules, _creatures_arms(world, enemy)
    defence = max(_players_arms(world).defence, LEAST_DEFENCE)
    state.health -= enemy.health * arms.attack / defence / rules.enemy_damage_divisor
    _wear_gear(world)
    if state.health < rules.death_threshold:
        return False
    defence = max(arms.defence, LEAST_DEFENCE)
    _strike(world, state.health, _players_arms(world), enemy, defence)
    while number != NONE and enemy.health >= rules.death_threshold:
        ally = world.creatures[number]
        _strike(world, ally.health, _creatures_arms(world, ally), enemy, defence)
        number = ally.next_fighter
    if enemy.health < rules.death_threshold:
        bury(world, enemy)
    return True


@compiled
def _strike(world: World, health: float, arms: Arms, enemy: Creature, defence: float) -> None:
    kind = world.kinds[enemy.kind]
    attack = arms.boss_attack if kind.is_boss else arms.attack
    damage = health * attack / defence / world.rules.player_damage_divisor
    if kind.regrows:
        enemy.scarred |= arms.scars
        if not enemy.scarred and chance(world.state, kind.regrow_chance):
            damage = -damage
    enemy.health -= damage


@compiled
def _wear_gear(world: World) -> None:
    number = world.bottoms[HELD]
    while number != NONE:
        item = world.things[number]
        if world.kinds[item.kind].is_gear:
            item.durability -= world.kinds[item.kind].wear
            if item.durability <= 0:
                remove(world, number)
        number = item.above


@compiled
def _players_arms(world: World) -> Arms:
    arms = Arms(world.rules.player_attack, world.rules.player_attack, 1.0, False)
    number = world.bottoms[HELD]
    while number != NONE:
        arms = _with(arms, world.kinds[world.things[number].kind])
        number = world.things[number].above
    return arms


@compiled
def _creatures_arms(world: World, creature: Creature) -> Arms:
    kind = world.kinds[creature.kind]
    arms = Arms(kind.attack, kind.attack, 1.0, False)
    for place in range(MOST_LOOT):
        if creature.loot >> place & 1:
            arms = _with(arms, world.kinds[kind.loot[place]])
    return arms


@compiled
def _with(arms: Arms, gear: Kind) -> Arms:
    if not gear.is_gear:
        return arms
    return Arms(
        arms.attack + gear.damage,
        arms.boss_attack + gear.damage * gear.boss_multiplier,
        arms.defence * gear.defence,
        arms.scars or gear.stops_regrowth,
    )


@compiled
def _within_radius(world: World, cell: int, battle: int) -> bool:
    dx, dy = offset_of(world, cell, battle)
    return dx * dx + dy * dy <= world.rules.battle_radius * world.rules.battle_radius


@inlined
def _rush(world: World, battle: int) -> None:
    for number in range(world.state.creature_count):
        each = world.creatures[number]
        hostile = world.kinds[each.kind].is_mercenary and not each.ally
        if hostile and each.cell != battle and _within_radius(world, each.cell, battle):
            for _ in range(world.rules.mercenary_rush_steps):
                take_turn(world, each)
