"""Every number of the game, in one frozen class."""

from fractions import Fraction
from typing import Any

import attrs

from dungeon.limits import MAX_AREA, MAX_FIGURE, MAX_RUSH_STEPS
from gamerules import GameRulesError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded


def brief_repr(instance: Any) -> str:
    """Return the call that rebuilds an attrs object, without the fields left at their defaults."""
    given = (
        f"{field.name}={getattr(instance, field.name)!r}"
        for field in attrs.fields(type(instance))
        if getattr(instance, field.name) != field.default
    )
    return f"{type(instance).__name__}({', '.join(given)})"


def _whole(default: int, least: int = 0, limit: int = MAX_FIGURE) -> Any:
    return attrs.field(default=default, validator=Bounded(least, limit=limit))


def _real(default: float) -> Any:
    return attrs.field(default=default, validator=Bounded(0, limit=MAX_FIGURE, whole=False))


def _positive(default: float) -> Any:
    bounds = Bounded(Fraction(1, 1000), limit=MAX_FIGURE, whole=False)
    return attrs.field(default=default, validator=bounds)


def _chance(default: float) -> Any:
    return attrs.field(default=default, validator=Bounded(0, 1, whole=False))


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """The numbers of a game: `Rules(bomb_radius=3)`. A spawn period of 0 turns that spawn off."""

    player_health: float = _positive(10)
    player_health_hard: float = _positive(8)
    player_attack: float = _real(1)
    death_threshold: float = _real(0.001)

    zombie_health: float = _positive(4)
    zombie_attack: float = _real(1)
    mercenary_health: float = _positive(6)
    mercenary_attack: float = _real(1)
    assassin_health: float = _positive(18)
    assassin_attack: float = _real(1)
    hydra_health: float = _positive(20)
    hydra_attack: float = _real(1)
    spider_health: float = _positive(1)
    spider_attack: float = _real(5)

    enemy_damage_divisor: float = _positive(10)
    player_damage_divisor: float = _positive(5)
    max_battle_rounds: int = _whole(10_000)
    battle_radius: int = _whole(3)
    hydra_regrow_chance: float = _chance(0.5)
    mercenary_rush_steps: int = _whole(1, limit=MAX_RUSH_STEPS)
    mercenaries_use_portals: bool = True
    mercenaries_ambush: bool = True

    zombie_spawn_period: int = _whole(20)
    zombie_spawn_period_hard: int = _whole(15)
    spider_spawn_period: int = _whole(50)
    max_spiders: int = _whole(5)
    mercenary_spawn_period: int = _whole(50)
    assassin_chance: float = _chance(0.25)
    hydra_spawn_period: int = _whole(50)
    hydras_hard_only: bool = True

    mercenary_armour_chance: float = _chance(0.3)
    assassin_armour_chance: float = _chance(0.3)
    zombie_armour_chance: float = _chance(0.15)
    hydra_armour_chance: float = _chance(0)
    spider_armour_chance: float = _chance(0)
    one_ring_chance: float = _chance(0.1)
    anduril_chance: float = _chance(0.2)

    sword_damage: float = _real(2)
    sword_defence: float = _positive(1)
    sword_durability: int = _whole(20)
    bow_damage: float = _real(1)
    bow_defence: float = _positive(3)
    bow_durability: int = _whole(100)
    bow_wear: int = _whole(2)
    anduril_damage: float = _real(7)
    anduril_defence: float = _positive(1)
    anduril_durability: int = _whole(20)
    anduril_boss_multiplier: float = _real(3)
    armour_damage: float = _real(0)
    armour_defence: float = _positive(2)
    armour_durability: int = _whole(30)
    shield_damage: float = _real(0)
    shield_defence: float = _positive(3)
    shield_durability: int = _whole(20)
    midnight_armour_damage: float = _real(3)
    midnight_armour_defence: float = _positive(3)
    midnight_armour_durability: int = _whole(40)

    bomb_radius: int = _whole(2)
    invincibility_ticks: int = _whole(5)
    invisibility_ticks: int = _whole(10)
    bribe_price: int = _whole(1)
    bribe_range: int = _whole(2)
    sceptre_ticks: int = _whole(10, least=1)
    time_portal_ticks: int = _whole(30)
    maze_width: int = _whole(50, least=3, limit=MAX_AREA // 3)
    maze_height: int = _whole(50, least=3, limit=MAX_AREA // 3)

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


def changes_in(rules: Rules) -> dict[str, Any]:
    """Return the fields that differ from the defaults."""
    fields = attrs.fields(Rules)
    return {f.name: value for f in fields if (value := getattr(rules, f.name)) != f.default}
