"""What a fighter's gear is worth."""

from typing import NamedTuple

from dungeon.model.catalogue import CREATURES, GEAR, SPECIALS, EntityType, until_redefined
from dungeon.model.definitions import value_of
from dungeon.model.figures import Rules

# Hundreds of defence bonuses below 1 would otherwise multiply to nothing, and be divided by.
LEAST_DEFENCE = 1e-100


class Arms(NamedTuple):
    """What a fighter's gear adds up to."""

    attack: float
    boss_attack: float
    defence: float
    scars: bool


@until_redefined
def arms_of(rules: Rules, fighter: EntityType, carried: tuple[EntityType, ...]) -> Arms:
    base = value_of(CREATURES[fighter].attack if fighter in CREATURES else "player_attack", rules)
    attack, boss_attack, defence = base, base, 1.0
    for kind in carried:
        if gear := GEAR.get(kind):
            damage = value_of(gear.damage, rules)
            attack += damage
            boss_attack += damage * value_of(SPECIALS[kind].boss_multiplier, rules)
            defence *= value_of(gear.defence, rules)
    scars = any(SPECIALS[kind].stops_regrowth for kind in carried)
    return Arms(attack, boss_attack, max(defence, LEAST_DEFENCE), scars)
