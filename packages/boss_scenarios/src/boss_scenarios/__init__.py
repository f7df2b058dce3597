"""Whether a Super Metroid seed can be finished, and what a route or a boss fight costs.

>>> loadout = Loadout(["Varia", "Gravity", "Morph"], supers=30, energy_tanks=4)
>>> best_plan("Ridley", loadout).energy
410
"""

from boss_scenarios.builtin import builtin_data
from boss_scenarios.builtin.skills import builtin_skill
from boss_scenarios.fights.overrides import Overrides
from boss_scenarios.fights.query import best_plan, can_win, fight, fight_in_order
from boss_scenarios.files.connections import load_connections, parse_connections
from boss_scenarios.files.folder import check_data, load_data
from boss_scenarios.files.loadouts import load_loadout, parse_loadout
from boss_scenarios.files.overrides import load_overrides, parse_overrides
from boss_scenarios.files.placements import load_placement, parse_placement, save_placement
from boss_scenarios.files.rooms import load_room, load_rooms, parse_room
from boss_scenarios.files.skills import load_skill, parse_skill
from boss_scenarios.files.world import load_world
from boss_scenarios.model.combatants import Attack, Drops, Enemy, Multiplier, Weapon
from boss_scenarios.model.dataset import Dataset, Helper, Numeric, Tech
from boss_scenarios.model.evaluation import Cost, Evaluation, Verdict
from boss_scenarios.model.fight import Fight, FightSeries, FightVerdict, Lack
from boss_scenarios.model.findings import DataReport, Finding
from boss_scenarios.model.loadout import HitRounding, Loadout, Settings, State, Suits
from boss_scenarios.model.plan import Harm, Plan
from boss_scenarios.model.playthrough import KeyItem, Pickup, Playthrough
from boss_scenarios.model.resources import Ammo, Resources
from boss_scenarios.model.room import (
    DoorCondition,
    DoorUnlock,
    Environment,
    FarmDrop,
    Lock,
    Node,
    Notable,
    Room,
    Strat,
)
from boss_scenarios.model.room_report import RoomReport, StratReport
from boss_scenarios.model.routes import Defeat, Reach, Route, RouteStep, Stop
from boss_scenarios.model.scenario import DamageWindow, IncomingDamage, Scenario
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Connection, Place, World
from boss_scenarios.routes.query import defeat, reach, route
from boss_scenarios.routes.strats import evaluate, evaluate_room, states_left, usable_strats
from boss_scenarios.seeds.fill import Fill, place
from boss_scenarios.seeds.placement import Placement
from boss_scenarios.seeds.query import playthrough
from boss_scenarios.seeds.tracker import Tracker

__all__ = [
    "Ammo",
    "Attack",
    "Connection",
    "Cost",
    "DamageWindow",
    "DataReport",
    "Dataset",
    "Defeat",
    "DoorCondition",
    "DoorUnlock",
    "Drops",
    "Enemy",
    "Environment",
    "Evaluation",
    "FarmDrop",
    "Fight",
    "FightSeries",
    "FightVerdict",
    "Fill",
    "Finding",
    "Harm",
    "Helper",
    "HitRounding",
    "IncomingDamage",
    "KeyItem",
    "Lack",
    "Loadout",
    "Lock",
    "Multiplier",
    "Node",
    "Notable",
    "Numeric",
    "Overrides",
    "Pickup",
    "Place",
    "Placement",
    "Plan",
    "Playthrough",
    "Reach",
    "Resources",
    "Room",
    "RoomReport",
    "Route",
    "RouteStep",
    "Scenario",
    "Settings",
    "Skill",
    "State",
    "Stop",
    "Strat",
    "StratReport",
    "Suits",
    "Tech",
    "Tracker",
    "Verdict",
    "Weapon",
    "World",
    "best_plan",
    "builtin_data",
    "builtin_skill",
    "can_win",
    "check_data",
    "defeat",
    "evaluate",
    "evaluate_room",
    "fight",
    "fight_in_order",
    "load_connections",
    "load_data",
    "load_loadout",
    "load_overrides",
    "load_placement",
    "load_room",
    "load_rooms",
    "load_skill",
    "load_world",
    "parse_connections",
    "parse_loadout",
    "parse_overrides",
    "parse_placement",
    "parse_room",
    "parse_skill",
    "place",
    "playthrough",
    "reach",
    "route",
    "save_placement",
    "states_left",
    "usable_strats",
]
