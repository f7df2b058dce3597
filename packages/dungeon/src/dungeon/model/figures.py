"""Every number of the game, in one frozen class."""

from fractions import Fraction
from typing import Any

import attrs

from dungeon.limits import MAX_AREA, MAX_FIGURE, MAX_RUSH_STEPS
from gamerules import GameRulesError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded


def changes_in(instance: Any) -> dict[str, Any]:
    """Return the fields of an attrs object, such as `Rules`, that differ from their defaults."""
    fields = attrs.fields(type(instance))
    return {f.name: value for f in fields if (value := getattr(instance, f.name)) != f.default}


def brief_repr(instance: Any) -> str:
    """Return the call that rebuilds an attrs object, without the fields left at their defaults."""
    given = (f"{name}={value!r}" for name, value in changes_in(instance).items())
    return f"{type(instance).__name__}({', '.join(given)})"


@attrs.frozen
class _Group:
    """Makes the fields of one subject. Each has its `group` and what it is `about` as metadata."""

    name: str

    def whole(self, default: int, about: str, least: int = 0, limit: int = MAX_FIGURE) -> Any:
        return self._field(default, about, Bounded(least, limit=limit))

    def real(self, default: float, about: str) -> Any:
        return self._field(default, about, Bounded(0, limit=MAX_FIGURE, whole=False))

    def positive(self, default: float, about: str) -> Any:
        bounds = Bounded(Fraction(1, 1000), limit=MAX_FIGURE, whole=False)
        return self._field(default, about, bounds)

    def chance(self, default: float, about: str) -> Any:
        return self._field(default, f"The chance, from 0 to 1, {about}", Bounded(0, 1, whole=False))

    def period(self, default: int, between: str) -> Any:
        return self.whole(default, f"Ticks between {between}. With 0 there are none.")

    def flag(self, default: bool, about: str) -> Any:
        return self._field(default, about, None)

    def _field(self, default: float, about: str, bounds: Bounded | None) -> Any:
        metadata = {"group": self.name, "about": about}
        return attrs.field(default=default, validator=bounds, metadata=metadata)


_PLAYER, _ENEMY, _BATTLE = _Group("Player"), _Group("Enemies"), _Group("Battles")
_SPAWN, _LOOT, _GEAR = _Group("Spawning"), _Group("Loot"), _Group("Gear")
_ITEM, _MAZE = _Group("Items, bribes and time"), _Group("Generated mazes")

_HEALTH = "Its health at the start. The more it has, the harder it strikes."
_ATTACK = "Its attack before gear. A blow is attack times health."
_DAMAGE = "What it adds to its bearer's attack."
_DEFENCE = "What it divides the damage to its bearer by."
_DURABILITY = "The wear that it stands, at 1 for each blow that the player takes."


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """The numbers of a game: `Rules(bomb_radius=3)`. A spawn period of 0 turns that spawn off."""

    player_health: float = _PLAYER.positive(10, "Full health, in standard and peaceful mode.")
    player_health_hard: float = _PLAYER.positive(8, "Full health in hard mode.")
    player_attack: float = _PLAYER.real(1, "Attack before gear. A blow is attack times health.")
    death_threshold: float = _BATTLE.real(0.001, "A fighter with less health than this is dead.")

    zombie_health: float = _ENEMY.positive(4, _HEALTH)
    zombie_attack: float = _ENEMY.real(1, _ATTACK)
    mercenary_health: float = _ENEMY.positive(6, _HEALTH)
    mercenary_attack: float = _ENEMY.real(1, _ATTACK)
    assassin_health: float = _ENEMY.positive(18, _HEALTH)
    assassin_attack: float = _ENEMY.real(1, _ATTACK)
    hydra_health: float = _ENEMY.positive(20, _HEALTH)
    hydra_attack: float = _ENEMY.real(1, _ATTACK)
    spider_health: float = _ENEMY.positive(1, _HEALTH)
    spider_attack: float = _ENEMY.real(5, _ATTACK)

    enemy_damage_divisor: float = _BATTLE.positive(10, "It divides each blow of an enemy.")
    player_damage_divisor: float = _BATTLE.positive(5, "It divides each blow of player or ally.")
    max_battle_rounds: int = _BATTLE.whole(10_000, "A battle stops after this many rounds.")
    battle_radius: int = _BATTLE.whole(3, "How near a battle allies join in and mercenaries rush.")
    hydra_regrow_chance: float = _BATTLE.chance(0.5, "that a blow heals a hydra.")
    mercenary_rush_steps: int = _BATTLE.whole(
        1, "The extra turns of a hostile mercenary near a battle.", limit=MAX_RUSH_STEPS
    )
    mercenaries_use_portals: bool = _ENEMY.flag(True, "Whether portals carry mercenaries too.")
    mercenaries_ambush: bool = _ENEMY.flag(True, "Whether a mercenary may step onto the player.")

    zombie_spawn_period: int = _SPAWN.period(20, "a spawner's zombies, except in hard mode")
    zombie_spawn_period_hard: int = _SPAWN.period(15, "a spawner's zombies in hard mode")
    spider_spawn_period: int = _SPAWN.period(50, "new spiders")
    max_spiders: int = _SPAWN.whole(5, "No spider spawns while this many are alive.")
    mercenary_spawn_period: int = _SPAWN.period(50, "new mercenaries, on a map with a creature")
    assassin_chance: float = _SPAWN.chance(0.25, "that a new mercenary is an assassin.")
    hydra_spawn_period: int = _SPAWN.period(50, "new hydras")
    hydras_hard_only: bool = _SPAWN.flag(True, "Whether hydras spawn in hard mode alone.")

    mercenary_armour_chance: float = _LOOT.chance(0.3, "that a mercenary carries armour.")
    assassin_armour_chance: float = _LOOT.chance(0.3, "that an assassin carries armour.")
    zombie_armour_chance: float = _LOOT.chance(0.15, "that a zombie carries armour.")
    hydra_armour_chance: float = _LOOT.chance(0, "that a hydra carries armour.")
    spider_armour_chance: float = _LOOT.chance(0, "that a spider carries armour.")
    one_ring_chance: float = _LOOT.chance(0.1, "that a creature carries the one ring.")
    anduril_chance: float = _LOOT.chance(0.2, "that a creature carries Anduril.")

    sword_damage: float = _GEAR.real(2, _DAMAGE)
    sword_defence: float = _GEAR.positive(1, _DEFENCE)
    sword_durability: int = _GEAR.whole(20, _DURABILITY)
    bow_damage: float = _GEAR.real(1, _DAMAGE)
    bow_defence: float = _GEAR.positive(3, _DEFENCE)
    bow_durability: int = _GEAR.whole(100, "The wear that it stands.")
    bow_wear: int = _GEAR.whole(2, "A bow's wear for each blow that the player takes.")
    anduril_damage: float = _GEAR.real(7, _DAMAGE)
    anduril_defence: float = _GEAR.positive(1, _DEFENCE)
    anduril_durability: int = _GEAR.whole(20, _DURABILITY)
    anduril_boss_multiplier: float = _GEAR.real(3, "It multiplies Anduril's damage to a boss.")
    armour_damage: float = _GEAR.real(0, _DAMAGE)
    armour_defence: float = _GEAR.positive(2, _DEFENCE)
    armour_durability: int = _GEAR.whole(30, _DURABILITY)
    shield_damage: float = _GEAR.real(0, _DAMAGE)
    shield_defence: float = _GEAR.positive(3, _DEFENCE)
    shield_durability: int = _GEAR.whole(20, _DURABILITY)
    midnight_armour_damage: float = _GEAR.real(3, _DAMAGE)
    midnight_armour_defence: float = _GEAR.positive(3, _DEFENCE)
    midnight_armour_durability: int = _GEAR.whole(40, _DURABILITY)

    bomb_radius: int = _ITEM.whole(2, "How many cells a blast reaches in each direction.")
    invincibility_ticks: int = _ITEM.whole(5, "How long an invincibility potion lasts.")
    invisibility_ticks: int = _ITEM.whole(10, "How long an invisibility potion lasts.")
    bribe_price: int = _ITEM.whole(1, "The treasure that wins over a mercenary.")
    bribe_range: int = _ITEM.whole(2, "From how many steps away a mercenary can be won over.")
    sceptre_ticks: int = _ITEM.whole(10, "How long the sceptre keeps an ally.", least=1)
    time_portal_ticks: int = _ITEM.whole(30, "How far back a time-travelling portal leads.")
    maze_width: int = _MAZE.whole(50, "Its columns, with the border.", least=3, limit=MAX_AREA // 3)
    maze_height: int = _MAZE.whole(50, "Its rows, with the border.", least=3, limit=MAX_AREA // 3)

    __repr__ = brief_repr

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Rules):
            value = getattr(self, field.name)
            if field.type is float:
                object.__setattr__(self, field.name, float(value))
            if field.type is bool and not isinstance(value, bool):
                raise GameRulesError(f"{field.name} must be true or false, not {show(value)}")
            if "_health" in field.name and value < self.death_threshold:
                raise GameRulesError(
                    f"{field.name} is {show(value)}, which is dead from the start: "
                    f"death_threshold is {show(self.death_threshold)}"
                )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def to_json(self) -> dict[str, Any]:
        """Return every field, as a rules file holds them."""
        return {"version": RULES_VERSION, **attrs.asdict(self)}


RULES_VERSION = 1
DEFAULT_RULES = Rules()
