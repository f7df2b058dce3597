"""The battle in the player's cell, and the mercenaries' rush that follows it."""

import math

import attrs

from dungeon import events
from dungeon.limits import MAX_BATTLE_STRIKES
from dungeon.model.catalogue import (
    CREATURES,
    GEAR,
    MERCENARIES,
    SPECIALS,
    EntityType,
)
from dungeon.model.choices import Mode, Status
from dungeon.model.definitions import value_of
from dungeon.model.entities import Item
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell, distance_squared
from dungeon.model.world import Creature, World
from dungeon.rules.arms import Arms, arms_of
from dungeon.rules.creatures import take_turn
from dungeon.rules.deaths import bury, fall
from gamerules import LimitError


def run_battle(world: World) -> None:
    here = world.cell
    enemies = []
    # A plain loop, since this runs in every tick and nearly always finds nobody.
    for each in world.creatures:
        if each.cell == here and not each.ally:
            enemies.append(each)
    if world.older_players and not (
        world.held(EntityType.SUN_STONE) or world.held(EntityType.MIDNIGHT_ARMOUR)
    ):
        enemies += [older for older in world.older_players if older.cell == here]
    if not enemies:
        return
    if world.invincible_for:
        bury(world, sorted(enemies, key=lambda enemy: enemy.id))
    elif not world.invisible_for and world.setup.mode is not Mode.PEACEFUL:
        battle = _Battle(world, enemies)
        killer = battle.fight()
        bury(world, battle.fallen)
        if killer:
            fall(world, killer)
        if world.status is not Status.LOST:
            _rush(world, here)


class _Battle:
    """The rounds of one battle. Wear is a count of blows, charged to the gear at the end."""

    def __init__(self, world: World, enemies: list[Creature]) -> None:
        self.fallen: list[Creature] = []
        self._world = world
        self._rules = rules = world.setup.rules
        self._enemies = [
            (enemy, arms_of(rules, enemy.type, enemy.carries))
            for enemy in sorted(enemies, key=lambda enemy: (enemy.health, enemy.id))
        ]
        self._allies = [
            (ally, arms_of(rules, ally.type, ally.carries))
            for ally in world.creatures
            if ally.ally and _within_radius(rules, ally.cell, world.cell)
        ]
        self._blows = 0
        self._broken: list[Item] = []
        self._gear = [item for item in world.inventory if item.type in GEAR]
        self._rearm()

    def fight(self) -> EntityType | None:
        """Fight it out, and return what killed the player, if anything did."""
        world, rules = self._world, self._rules
        health, living, rounds, killer = world.health, self._enemies, 0, None
        while living and not killer and rounds < rules.max_battle_rounds:
            rounds += 1
            for enemy, arms in living:
                self._exchange(enemy, arms)
                if world.health < rules.death_threshold:
                    world.health, killer = 0.0, enemy.type
                    break
            living = [pair for pair in living if pair[0].health >= rules.death_threshold]
        self._charge_wear()
        enemies = tuple(enemy.type for enemy, _ in self._enemies)
        allies = tuple(ally.type for ally, _ in self._allies)
        world.events.append(
            events.Fought(world.cell, enemies, allies, rounds, health - world.health)
        )
        world.events += [events.GearBroke(item.type) for item in self._broken]
        return killer

    def _exchange(self, enemy: Creature, arms: Arms) -> None:
        world, rules = self._world, self._rules
        world.health -= enemy.health * arms.attack / self._arms.defence / rules.enemy_damage_divisor
        self._take_blow()
        if world.health < rules.death_threshold:
            return
        self._strike(world.health, self._arms, enemy, arms)
        for ally, ally_arms in self._allies:
            if enemy.health < rules.death_threshold:
                break
            self._strike(ally.health, ally_arms, enemy, arms)
        if enemy.health < rules.death_threshold:
            self.fallen.append(enemy)

    def _strike(self, health: float, arms: Arms, enemy: Creature, enemy_arms: Arms) -> None:
        is_boss = enemy.type in CREATURES and CREATURES[enemy.type].boss
        attack = arms.boss_attack if is_boss else arms.attack
        damage = health * attack / enemy_arms.defence / self._rules.player_damage_divisor
        if regrowth := SPECIALS[enemy.type].regrow_chance:
            enemy.scarred |= arms.scars
            if not enemy.scarred and self._world.rng.chance(value_of(regrowth, self._rules)):
                damage = -damage
        enemy.health -= damage

    def _take_blow(self) -> None:
        self._blows += 1
        if self._blows * (2 + len(self._allies)) > MAX_BATTLE_STRIKES:
            raise LimitError(f"the battle is past the limit of {MAX_BATTLE_STRIKES:,} strikes")
        if self._blows >= self._next_break:
            self._broken += [item for item in self._gear if self._durability(item) <= 0]
            self._gear = [item for item in self._gear if self._durability(item) > 0]
            self._rearm()

    def _rearm(self) -> None:
        self._arms = arms_of(self._rules, EntityType.PLAYER, tuple([i.type for i in self._gear]))
        lives = [_blows_to_break(item, self._wear(item)) for item in self._gear]
        self._next_break = min(lives, default=math.inf)

    def _durability(self, item: Item) -> int:
        return (item.durability or 0) - self._blows * self._wear(item)

    def _wear(self, item: Item) -> int:
        return int(value_of(GEAR[item.type].wear, self._rules))

    def _charge_wear(self) -> None:
        self._world.discard(*self._broken)
        self._world.inventory = tuple(
            attrs.evolve(item, durability=self._durability(item)) if item.type in GEAR else item
            for item in self._world.inventory
        )


def _blows_to_break(item: Item, wear: int) -> float:
    if not item.durability:
        return 0
    return item.durability / wear if wear else math.inf


def _within_radius(rules: Rules, cell: Cell, battle: Cell) -> bool:
    return distance_squared(cell, battle) <= rules.battle_radius**2


def _rush(world: World, battle: Cell) -> None:
    rules = world.setup.rules
    for each in world.creatures:
        hostile = each.type in MERCENARIES and not each.ally
        if hostile and each.cell != battle and _within_radius(rules, each.cell, battle):
            living = len(world.creatures)
            for _ in range(rules.mercenary_rush_steps):
                # A tile may kill it on the way.
                if len(world.creatures) == living:
                    take_turn(world, each)
