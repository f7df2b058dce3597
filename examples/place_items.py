"""Shuffle a game's items so that a player of some skill can collect every one.

Usage: python examples/place_items.py [SM_JSON_DATA_FOLDER [SKILL [SEED]]]
"""

import random
import sys
from pathlib import Path

from boss_scenarios import Loadout, load_world, reach

PACKS = {"Missile": "missiles", "Super": "supers", "PowerBomb": "power_bombs"}
TANKS = {"ETank": "energy_tanks", "ReserveTank": "reserve_tanks"}

defaults = [Path(__file__).with_name("outpost"), "regular", "1"]
folder, skill, seed = [*sys.argv[1:], *defaults[len(sys.argv) - 1 :]]
world, chance = load_world(folder), random.Random(seed)


def reached(items):
    """Return the item nodes that a player gets to with some items."""
    counts = {key: 5 * items.count(name) for name, key in PACKS.items()}
    counts |= {key: items.count(name) for name, key in TANKS.items()}
    upgrades = [name for name in items if name not in PACKS | TANKS]
    return reach(world, Loadout(upgrades, **counts), skill=skill).items


def place():
    """Put items one by one where those already placed lead, or return None at a dead end."""
    pool = [world.nodes[node].node_item for node in world.items]
    placed = {}
    while pool:
        held = list(placed.values())
        free = [node for node in reached(held) if node not in placed]
        if not free:
            return None
        # The last free node must hold something that opens another, if anything does.
        kinds = chance.sample(sorted(set(pool)), len(set(pool)))
        keys = (kind for kind in kinds if len(reached([*held, kind])) > len(held) + len(free))
        chance.shuffle(pool)
        chance.shuffle(free)
        for node in free[1:]:
            placed[node] = pool.pop()
        key = next((kind for kind in keys if kind in pool), pool[-1])
        placed[free[0]] = pool.pop(pool.index(key))
    return placed


placed = next(filter(None, (place() for _ in range(20))), None) or sys.exit("no placement found")
for node, item in placed.items():
    print(f"{item:<13} {world.describe(node)}")
