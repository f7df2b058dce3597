"""The compiled kernel, held to the Python rules in every step."""

import json
import random
from collections import Counter

import attrs
import gymnasium
import numpy as np
import pytest
from agents import TARGETS
from hypothesis import given
from hypothesis import strategies as st
from lockstep import Lockstep
from profiles import examples
from scenes import NOTHING_BY_CHANCE, played, scene

from dungeon import (
    EntityType,
    Interact,
    Logic,
    Map,
    Mode,
    Placement,
    Rules,
    builtin_map,
    builtin_maps,
    load_map,
    parse_action,
    parse_map,
)
from dungeon.strategies import maps, playthroughs
from gamerules import LimitError

pytest.importorskip("numba")

ABSENT = {"player", "older_player", "time_turner", "time_travelling_portal"}
TYPES = [kind for kind in EntityType if kind not in ABSENT]
ITEMS = [kind for kind in TYPES if kind.is_item]
CREATURES = [kind for kind in TYPES if kind.is_creature]
GEAR = ["sword", "anduril", "bow", "armour", "shield", "midnight_armour"]
VIEWS = [
    {},
    {"view_radius": 2},
    {"occlusion": True},
    {"observation": "compact"},
    {"observation": "compact", "view_radius": 4, "occlusion": True},
]


def take(pair, action):
    """Take a game's action by its number, or a masked number for one that has none."""
    game, names = pair.theirs.envs[0].game, pair.ours.actions
    targets = [each for each in game.legal_actions() if isinstance(each, Interact)]
    if action in targets:
        name = [each for each in names if each.startswith("interact")][targets.index(action)]
    else:
        name = str(action) if str(action) in names else "rewind:1"
    pair.step([names.index(name)])


def has_time_travel(level):
    return any(each.type.startswith("time_") for each in level.entities)


@examples(60)
@given(playthroughs(maps=maps(types=TYPES)), st.sampled_from(VIEWS))
def test_drawn_games_are_the_same(play, view):
    pair = Lockstep(1, map=play.map, mode=play.mode, rules=play.rules, **view)
    # The second reset finds the level inside the kernel.
    pair.reset(0)
    pair.reset(play.seed)
    for action in play.actions:
        take(pair, action)
    assert pair.ours.games() == (play.end(),)
    if play.end().status == "playing":
        pair.reset(1, game=play.end())
        pair.play(5)


def test_the_recorded_cases_are_the_same(reference):
    lines = (reference / "dungeon" / "cases.jsonl").read_text().splitlines()
    assert len(lines) > 200
    for case in map(json.loads, lines):
        pair = Lockstep(
            1, map=parse_map(case["map"]), mode=case["mode"], rules=Rules(**case["rules"])
        )
        pair.reset(0)
        for action, expected in zip(case["actions"], case["expect"], strict=True):
            take(pair, parse_action(action))
            [game] = pair.ours.games()
            assert [game.cell and list(game.cell), game.status] == [
                expected["player"],
                expected["status"],
            ], case["id"]
            assert game.health == pytest.approx(expected["health"], abs=0.001), case["id"]


def crowded(seed):
    """Return a small map in which a random player soon meets everything, under odd rules."""
    rng = random.Random(seed)
    width, height = rng.randint(3, 7), rng.randint(3, 6)
    theme = rng.choice(
        [
            ITEMS * 2 + CREATURES,
            [*GEAR, *GEAR, "hydra", "zombie_toast"],
            ["switch"] * 4 + ["wire", "boulder", "bomb"] * 3 + ["light_bulb", "switch_door"],
            ["switch", "switch", "wire", "wire", "boulder", "light_bulb", "switch_door"],
            ["portal"] * 3 + ["swamp_tile", "wall", "boulder", "mercenary", "invincibility_potion"],
            ["treasure", "one_ring", "sceptre", "mercenary", "assassin", "hydra", "anduril"],
            ["door", "key", "wood", "wood", "arrow", "arrow", "treasure", "sun_stone", "armour"],
        ]
    )
    details = {
        "key": lambda: {"key": rng.choice([1, 1, 7, None])},
        "portal": lambda: {"colour": rng.choice(["red", "blue"])},
        "swamp_tile": lambda: {"movement_factor": rng.choice([1, 2, 3, 300])},
        "switch": lambda: {"logic": rng.choice([None] * 4 + list(Logic))},
    }
    details |= dict.fromkeys(["bomb", "light_bulb", "switch_door"], details["switch"])
    details["door"] = details["key"]
    kinds = ["player", *rng.choices(theme, k=width * height), *rng.choices(TYPES, k=4)]
    placements = [
        Placement(kind, (rng.randrange(width), rng.randrange(height)), **details.get(kind, dict)())
        for kind in kinds
    ]
    figures = {
        "player_health": rng.choice([4, 10, 30]),
        "max_battle_rounds": rng.choice([2, 99, 99]),
    }
    for field in rng.sample(attrs.fields(Rules), 30):
        if field.type is bool:
            figures[field.name] = rng.random() < 0.5
        elif field.name.endswith(("_period", "_durability", "_ticks")):
            figures[field.name] = rng.randint(1, 12)
        elif field.name.endswith(("_chance", "_defence")):
            figures[field.name] = rng.choice([0.3, 0.7, 1])
        elif field.name.endswith(("_radius", "_steps", "_price", "_wear", "_spiders")):
            figures[field.name] = rng.randint(0, 3)
    goal = rng.choice([None, "exit AND treasure", "enemies AND boulders", "exit AND enemies"])
    return Map(width, height, placements, goal, rules=Rules(**figures))


def rules_reached(events):
    reached = Counter()
    for event in events:
        name = type(event).__name__
        for field in ("type", "by", "opener", "on"):
            if hasattr(event, field):
                name += f" {getattr(event, field)}"
        reached[name] += 1
        if name == "Fought":
            reached["Fought with allies"] += bool(event.allies)
            reached["Fought a crowd"] += len(event.enemies) > 1
    return +reached


POTIONS = ["invincibility_potion", "invisibility_potion"]
DEVICES = ["switch", "light_bulb", "switch_door"]
OBSTACLES = ["wall", "boulder", "door", "switch_door", "zombie_toast_spawner", "portal", None]
EVERY_RULE = {
    *("Moved", "Teleported", "Pushed", "Exploded", "SpawnerDestroyed", "Revived", "Died", "Won"),
    *("Fought", "Fought with allies", "Fought a crowd"),
    *(
        f"{event} {kind}"
        for event, kinds in {
            "Blocked": OBSTACLES,
            "DoorOpened": ["key", "sun_stone"],
            "PickedUp": ITEMS,
            "Used": ["bomb", "health_potion", *POTIONS],
            "PotionEnded": POTIONS,
            "Built": ["bow", "shield", "sceptre", "midnight_armour"],
            "Bribed": ["mercenary", "assassin"],
            "Controlled": ["mercenary", "assassin"],
            "ControlEnded": ["mercenary", "assassin"],
            "Switched": [f"{kind} {on}" for kind in DEVICES for on in (True, False)],
            "Spawned": CREATURES,
            "Killed": CREATURES,
            "GearBroke": GEAR,
        }.items()
        for kind in kinds
    ),
}


def play_crowded(first, count, steps):
    events = []
    for number, view in enumerate(VIEWS):
        seeds = range(first + number * count, first + (number + 1) * count)
        mode = ["standard", "hard", "standard", "peaceful", "standard"][number]
        pair = Lockstep(count, map=list(map(crowded, seeds)), mode=mode, max_steps=40, **view)
        pair.reset(first)
        pair.play(steps)
        # Any game that play has led to can be handed to the kernel.
        for game in pair.ours.games()[::4]:
            if game.status == "playing":
                pair.reset(0, game=game, reset_mask=np.arange(count) == 0)
                pair.play(1)
        events += pair.events
    return rules_reached(events)


def test_crowded_maps_are_the_same_and_reach_every_rule():
    assert play_crowded(0, 24, 60).keys() == EVERY_RULE


@pytest.mark.slow
def test_many_more_crowded_maps_are_the_same():
    reached = play_crowded(1000, 60, 80)
    assert reached.keys() == EVERY_RULE


@pytest.mark.parametrize("mode", Mode)
def test_the_built_in_maps_are_the_same(mode):
    levels = [level for level in map(builtin_map, builtin_maps()) if not has_time_travel(level)]
    pair = Lockstep(len(levels), map=levels, mode=mode, view_radius=3)
    pair.reset(0)
    pair.play(110)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["standard", "hard"])
def test_long_games_on_the_real_maps_are_the_same(reference, mode):
    folder = reference / "dungeon" / "maps"
    rows = json.loads((folder / "index.json").read_text())
    levels = [load_map(folder / row["path"]) for row in rows if row["expect"] == "loads"]
    levels = [level for level in levels if not has_time_travel(level)]
    assert len(levels) > 190
    for level in levels[mode == "hard" :: 2]:
        pair = Lockstep(1, map=level, mode=mode, view_radius=3, occlusion=mode == "hard")
        pair.reset(0)
        pair.play(300)


@pytest.mark.parametrize("size", [3, 40])
def test_a_spawn_finds_the_last_free_cells_or_none(size):
    cells = [(x, y) for x in range(size) for y in range(size)]
    boulders = [
        Placement("boulder", cell) for cell in cells if cell not in [(0, 0), (5, 5), (9, 2)]
    ]
    rules = Rules(spider_spawn_period=1, hydra_spawn_period=1, hydras_hard_only=False)
    pair = Lockstep(2, map=Map(size, size, [Placement("player", (0, 0)), *boulders]), rules=rules)
    pair.reset(0)
    pair.play(3)
    assert len(pair.ours.games()[0].entities("spider", "hydra")) == (0 if size == 3 else 6)


@pytest.mark.parametrize("radius", [1, 2, 3])
def test_a_blast_takes_the_creatures_within_it(radius):
    game = scene("...Z#Z#Z/...#####/@BSb#Z#x/...#####/...#Z#Z#", bomb_radius=radius)
    pair = Lockstep(1, map=game.map, rules=game.rules)
    pair.reset(0)
    take(pair, parse_action("right"))
    killed = rules_reached(pair.events)["Killed zombie_toast"]
    assert killed == {1: 0, 2: 4, 3: 5}[radius]


def test_an_ally_that_is_shut_in_with_the_player_stays():
    level = Map(1, 1, [Placement("player", (0, 0)), Placement("mercenary", (0, 0))])
    pair = Lockstep(1, map=level, rules=Rules(bribe_price=0))
    pair.reset(0)
    take(pair, Interact((0, 0)))
    take(pair, parse_action("wait"))
    assert [(each.ally, each.cell) for each in pair.ours.games()[0].entities("mercenary")] == [
        (True, (0, 0))
    ]


def test_a_given_game_shows_a_held_key_that_has_no_number():
    game = played("right", "@k.")
    pair = Lockstep(1, map=game.map)
    assert pair.reset(0, game=game)[0]["stats"][0, pair.ours.stats.index("key")] == 1


def test_every_target_in_range_has_its_number():
    game = scene("..M../.MXM./MM@MM/.MMM./..M..", bribe_price=0)
    pair = Lockstep(12, map=game.map, rules=game.rules)
    assert pair.reset(0)[1]["action_mask"][0].sum() == 5 + 10
    pair.step([pair.ours.actions.index(name) for name in TARGETS[:12]])


def test_the_tables_grow_with_creatures_and_their_loot():
    figures = {"zombie_spawn_period": 1, "one_ring_chance": 1, "player_health": 10**6}
    level = parse_map("map:\n...X...\nX..@..X\n...X...")
    pair = Lockstep(2, map=level, rules=Rules(**NOTHING_BY_CHANCE | figures))
    pair.reset(0)
    pair.play(150)
    assert len(pair.ours.games()[0].inventory) > 255


@pytest.mark.parametrize("engine", ["compiled", "python"])
@pytest.mark.parametrize(
    ("row", "figures", "limit"),
    [
        ("@M", {"player_attack": 0, "mercenary_attack": 0, "max_battle_rounds": 10**9}, "strikes"),
        pytest.param(
            "@#" + "X." * 4000, {"zombie_spawn_period": 1}, "20,000 creatures", id="crowd"
        ),
    ],
)
def test_both_engines_stop_at_the_limits(engine, row, figures, limit):
    options = {"map": parse_map(f"map: {row}"), "rules": Rules(**figures), "max_size": (9000, 1)}
    envs = gymnasium.make_vec("Dungeon-v1", 1, engine=engine, view_radius=1, **options)
    with pytest.raises(LimitError, match=limit):
        for _ in range(6):
            envs.step([envs.actions.index("wait")])
