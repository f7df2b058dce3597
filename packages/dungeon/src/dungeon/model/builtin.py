"""The definitions of the built-in types. Builds and spawns happen in the order given here.

A number that `Rules` holds is given by the name of its field, and so is one in `about`.
"""

import math
from typing import Any

from dungeon.model.choices import Mode
from dungeon.model.definitions import (
    CreatureDefinition,
    Definition,
    GearDefinition,
    ItemDefinition,
    Look,
    ObstacleDefinition,
    Price,
    Spawn,
    Special,
    TileDefinition,
)
from dungeon.model.figures import Rules
from dungeon.model.hooks import Actor
from gamerules.requirements import Has, Spend

_GOLD, _TIME, _BROWN = "bold #ffd84a", "bold #c79bff", "#e0a060"
_DEVICE = "It follows the switches beside it, and those that wires lead to it."
_BRIBE = "It hunts you. Within {bribe_range} steps you can win it over with a sceptre, or with"


def _creature(name: str, symbol: str, colour: str, about: str, **rest: Any) -> Definition:
    prefix = rest.get("words", name)
    loot = {
        "one_ring": "one_ring_chance",
        "anduril": "anduril_chance",
        "armour": f"{prefix}_armour_chance",
    }
    rest |= {stat: f"{prefix}_{stat}" for stat in ("health", "attack")}
    look = Look("triangle", colour)
    return CreatureDefinition(name, symbol, look, about=about, loot=loot, **rest)


def _gear(name: str, symbol: str, look: Look, about: str, **rest: Any) -> Definition:
    rest |= {stat: f"{name}_{stat}" for stat in ("damage", "defence", "durability")}
    return GearDefinition(name, symbol, look, about=about, **rest)


def _zombie_period(rules: Rules, mode: Mode) -> int:
    return rules.zombie_spawn_period_hard if mode is Mode.HARD else rules.zombie_spawn_period


def _hydra_period(rules: Rules, mode: Mode) -> int:
    return rules.hydra_spawn_period if mode is Mode.HARD or not rules.hydras_hard_only else 0


def _fee(rules: Rules) -> Price:
    return Has("sun_stone") | Spend("treasure", rules.bribe_price)


def _make_invincible(player: Actor) -> None:
    if player.mode is not Mode.HARD:
        player.protect(invincible=player.rules.invincibility_ticks)


BUILT_IN: tuple[Definition, ...] = (
    Definition(
        "player",
        "@",
        Look("disc", "#1f6fe5"),
        about="This is you.",
        _special=Special(terminal_style="bold #ffffff on #2563c9"),
    ),
    Definition(
        "older_player",
        "&",
        Look("ring", "#1f6fe5"),
        about="Your earlier self fights you, unless you hold a sun stone or midnight armour.",
        _special=Special(terminal_style=_TIME),
    ),
    ObstacleDefinition("wall", "#", Look("tile", "#3b4050"), about="Only a blast removes it."),
    ObstacleDefinition(
        "boulder",
        "B",
        Look("disc", "#857a6c"),
        about="Walk into it to push it.",
        _special=Special(terminal_style="bold #14161c on #aab2c0"),
    ),
    ObstacleDefinition(
        "door",
        "D",
        Look("square", "#f58ac4"),
        about="The key with its number opens it, and so does a sun stone.",
        _special=Special(detail="key", on=("door_open", "d")),
    ),
    ObstacleDefinition(
        "switch_door",
        "G",
        Look("square", "#5f7385"),
        about=_DEVICE,
        _special=Special(
            detail="logic", on=("switch_door_open", "g"), terminal_style="bold #ffffff on #8a4a20"
        ),
    ),
    ObstacleDefinition(
        "zombie_toast_spawner",
        "X",
        Look("square", "#4e6b1f"),
        words="spawner",
        about="It makes zombies. Stand beside it with a weapon to destroy it.",
        _special=Special(terminal_style="bold #ffffff on #a3322a"),
    ),
    TileDefinition(
        "exit",
        "E",
        Look("tile", "#35b560"),
        about="It counts only while you stand on it, so reach it last.",
        _special=Special(terminal_style="bold #ffffff on #1f7a42"),
    ),
    TileDefinition(
        "switch",
        "S",
        Look("frame", "#b0562f"),
        about="A boulder presses it. One with logic follows other switches instead.",
        _special=Special(detail="logic"),
    ),
    TileDefinition(
        "portal",
        "P",
        Look("ring", "#b07cf0"),
        about="It takes you to the other portal of its colour.",
        _special=Special(detail="colour"),
    ),
    TileDefinition(
        "swamp_tile",
        "~",
        Look("tile", "#a9b87c"),
        words="swamp",
        about="It slows creatures, but not you.",
        _special=Special(detail="movement_factor", default=2, terminal_style="#b5cf8a on #35522a"),
    ),
    TileDefinition(
        "wire",
        "+",
        Look("cross", "#cf9463"),
        about="It joins switches to devices.",
        _special=Special(terminal_style=_BROWN),
    ),
    TileDefinition(
        "light_bulb",
        "L",
        Look("dot", "#8d8d8d"),
        about=_DEVICE,
        _special=Special(
            detail="logic",
            off="light_bulb_off",
            on=("light_bulb_on", "Y"),
            aliases=("light_bulb_off", "light_bulb_on"),
        ),
    ),
    TileDefinition(
        "time_travelling_portal",
        "O",
        Look("ring", "#14887f"),
        words="time portal",
        about="It sends you {time_portal_ticks} ticks back in time.",
        _special=Special(time_machine=True, terminal_style=_TIME),
    ),
    _creature(
        "zombie_toast",
        "Z",
        "#6a8f22",
        "It wanders.",
        words="zombie",
        spawn=Spawn(period=_zombie_period, beside="zombie_toast_spawner"),
        _special=Special(aliases=("zombie",)),
    ),
    _creature(
        "spider",
        "x",
        "#17171c",
        "It circles, even over walls. A boulder turns it back.",
        move="circle",
        spawn=Spawn(period="spider_spawn_period", at="inside", most="max_spiders"),
    ),
    _creature(
        "mercenary",
        "M",
        "#dd3b30",
        f"{_BRIBE} {{bribe_price}} treasure or a sun stone.",
        move="pursue",
        spawn=Spawn(period="mercenary_spawn_period", at="entry"),
        _special=Special(
            bribe=lambda rules: Has("sceptre") | _fee(rules),
            stand_in=("assassin", "assassin_chance"),
        ),
    ),
    _creature(
        "assassin",
        "A",
        "#7a1020",
        f"{_BRIBE} the one ring on top of a mercenary's price.",
        move="pursue",
        boss=True,
        _special=Special(bribe=lambda rules: Has("sceptre") | _fee(rules) & Spend("one_ring")),
    ),
    _creature(
        "hydra",
        "H",
        "#8a2fc2",
        "It wanders. Your strikes may heal it, until Anduril has struck it.",
        boss=True,
        spawn=Spawn(period=_hydra_period),
        _special=Special(regrow_chance="hydra_regrow_chance"),
    ),
    ItemDefinition(
        "treasure",
        "$",
        Look("diamond", "#e5a800"),
        treasure=True,
        about="It pays bribes and goes into recipes.",
        _special=Special(terminal_style=_GOLD),
    ),
    ItemDefinition(
        "key",
        "k",
        Look("key", "#f58ac4"),
        about="It opens one door with its number. You can hold one key at a time.",
        _special=Special(detail="key"),
    ),
    ItemDefinition(
        "sun_stone",
        "*",
        Look("diamond", "#ff6d12"),
        treasure=True,
        about="It opens every door and pays bribes. Only a recipe uses it up.",
        _special=Special(terminal_style=_GOLD),
    ),
    ItemDefinition(
        "wood",
        "w",
        Look("bar", "#8a5a2b"),
        about="It goes into recipes.",
        _special=Special(terminal_style=_BROWN),
    ),
    ItemDefinition(
        "arrow",
        "a",
        Look("bar", "#6e7b8a"),
        about="It goes into recipes.",
        _special=Special(terminal_style=_BROWN),
    ),
    ItemDefinition(
        "health_potion",
        "h",
        Look("dot", "#e6324b"),
        use=lambda player: player.heal(math.inf),
        about="It restores all your health.",
        _special=Special(terminal_style="bold #ff8fa3"),
    ),
    ItemDefinition(
        "invincibility_potion",
        "i",
        Look("dot", "#f08c00"),
        use=_make_invincible,
        about="For {invincibility_ticks} ticks you win every battle. It does nothing in hard mode.",
        _special=Special(terminal_style=_GOLD),
    ),
    ItemDefinition(
        "invisibility_potion",
        "v",
        Look("dot", "#38b6d9"),
        use=lambda player: player.protect(invisible=player.rules.invisibility_ticks),
        about="For {invisibility_ticks} ticks nothing hunts or fights you.",
        _special=Special(terminal_style="bold #9fe3f5"),
    ),
    ItemDefinition(
        "bomb",
        "b",
        Look("dot", "#17171c"),
        about="When a switch beside it comes on, it clears {bomb_radius} cells all round.",
        _special=Special(detail="logic", placed=True, terminal_style="bold #ff9a3d"),
    ),
    _gear(
        "sword",
        "s",
        Look("cross", "#59687a"),
        "It adds {sword_damage:g} to your attack.",
        weapon=True,
    ),
    _gear(
        "anduril",
        "n",
        Look("cross", "#2396d8"),
        "It adds {anduril_damage:g} to your attack, and more against assassins and hydras.",
        weapon=True,
        _special=Special(boss_multiplier="anduril_boss_multiplier", stops_regrowth=True),
    ),
    _gear(
        "armour",
        "[",
        Look("diamond", "#6e7b8a"),
        "It divides the damage you take by {armour_defence:g}.",
    ),
    _gear(
        "bow",
        ")",
        Look("cross", "#8a5a2b"),
        "It adds {bow_damage:g} to your attack and divides damage by {bow_defence:g}.",
        weapon=True,
        wear="bow_wear",
        recipe=Spend("wood") & Spend("arrow", 3),
    ),
    ItemDefinition(
        "sceptre",
        "c",
        Look("cross", "#a33bd1"),
        recipe=Spend("sun_stone")
        & (Spend("treasure") | Spend("key"))
        & (Spend("arrow", 2) | Spend("wood")),
        about="It wins over a mercenary or an assassin for {sceptre_ticks} ticks.",
        _special=Special(terminal_style="bold #e58cf5"),
    ),
    _gear(
        "shield",
        "]",
        Look("diamond", "#8a5a2b"),
        "It divides the damage you take by {shield_defence:g}.",
        recipe=Spend("wood", 2) & (Spend("key") | Spend("sun_stone") | Spend("treasure")),
    ),
    _gear(
        "midnight_armour",
        "m",
        Look("diamond", "#232a66"),
        "It helps attack and defence. It cannot be built while a zombie is about.",
        recipe=Spend("sun_stone") & Spend("armour"),
        _special=Special(forbidden_by="zombie_toast"),
    ),
    ItemDefinition(
        "one_ring",
        "o",
        Look("ring", "#e5a800"),
        about="It brings you back to life once, at the entry.",
        _special=Special(aliases=("the_one_ring",), terminal_style=_GOLD),
    ),
    ItemDefinition(
        "time_turner",
        "t",
        Look("diamond", "#14887f"),
        about="It lets you rewind time.",
        _special=Special(time_machine=True, terminal_style=_TIME),
    ),
)
