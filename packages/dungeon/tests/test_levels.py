"""Generated levels."""

import functools
import hashlib
import itertools
import json
import os
import pickle
import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from dungeon import Game, Placement, events, load_map, parse_map
from dungeon.levels import Difficulty, Mechanism, contact_sheet, generate_level, generate_levels
from dungeon.limits import MAX_LEVEL_SIZE
from dungeon.review import review
from dungeon.solver import solve
from gamerules import GameRulesError

PARTS = {
    "keys": {"key"},
    "boulders": {"boulder"},
    "circuits": {"wire"},
    "portals": {"portal"},
    "bombs": {"bomb"},
    "crafting": {"wood"},
    "enemies": {"mercenary", "spider"},
}
EVERYTHING = ",".join(Mechanism)


@functools.cache
def level_of(mechanisms, difficulty="easy", seed=1):
    return generate_level(mechanisms, difficulty, seed=seed)


def without(level, mechanism):
    kept = [each for each in level.map.entities if each.type not in PARTS[mechanism]]
    return Game(attrs.evolve(level.map, entities=kept), seed=0)


def check(level):
    """Assert what is promised of every level, but that its mechanisms are needed."""
    read = parse_map(str(level))
    assert (read, read.warnings) == (level.map, ())
    assert read.width <= MAX_LEVEL_SIZE[0]
    assert read.height <= MAX_LEVEL_SIZE[1]
    for seed in (0, 12345):
        assert Game(read, seed=seed).play(level.solution)[-1] == events.Won()
    low, high = {"easy": (0, 28), "medium": (28, 50), "hard": (50, 999)}[level.difficulty]
    assert low <= level.score < high


@pytest.mark.parametrize("mechanism", Mechanism)
def test_a_level_is_won_with_its_mechanism_and_provably_not_without(mechanism):
    level = level_of(mechanism)
    check(level)
    assert solve(without(level, mechanism), seconds=None, steps=5000).verdict == "impossible"


@pytest.mark.parametrize("difficulty", Difficulty)
def test_all_seven_mechanisms_fit_each_difficulty(difficulty):
    level = level_of(EVERYTHING, difficulty)
    check(level)
    assert solve(Game(level.map, seed=0), seconds=None, steps=30_000).verdict == "solved"


def test_the_guard_kills_a_player_who_has_not_built_the_shield():
    level = level_of("crafting,enemies")
    game, happened = Game(level.map, seed=0), ()
    for action in (each for each in level.solution if str(each) != "build:shield"):
        if game.status == "playing":
            happened = game.apply(action)
    assert (game.status, happened[-1].killer) == ("lost", "mercenary")


def fewest_pushes(floor, boulders, switches, player):
    """A plain breadth-first search, which shares nothing with the generator or the solver."""
    layer, seen, pushes = [(frozenset(boulders), player)], set(), 0
    while all(placed != switches for placed, _ in layer):
        assert layer
        later, pushes = [], pushes + 1
        for placed, start in layer:
            if (placed, start) in seen:
                continue
            free, region = floor - placed - {start}, [start]
            for x, y in region:
                seen.add((placed, (x, y)))
                for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                    near, far = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
                    if near in free:
                        free.remove(near)
                        region.append(near)
                    elif near in placed and far in floor and far not in placed:
                        later.append((placed ^ {near, far}, near))
        layer = later
    return pushes


@pytest.mark.parametrize(
    ("mechanism", "difficulty"),
    [
        ("boulders", "medium"),
        ("circuits", "easy"),
        pytest.param("keys", "hard", marks=pytest.mark.slow),
    ],
)
def test_each_room_opens_the_way_on_and_needs_a_push_away_from_a_switch(mechanism, difficulty):
    level = level_of(mechanism, difficulty)
    game, moved, rooms = Game(level.map, seed=0), {}, 0
    promised = iter(map(int, re.findall(r"in (\d+) pushes", " ".join(level.plan))))
    for action in level.solution:
        before = game.copy()
        happened = game.apply(action)
        if pushed := next((e for e in happened if isinstance(e, events.Pushed)), None):
            if not moved:
                start, pushes = before, 0
            moved[pushed.cell], pushes = moved.pop(game.cell, game.cell), pushes + 1
        if any(isinstance(e, events.Switched) and e.type == "switch_door" for e in happened):
            cells = itertools.product(range(level.map.width), range(level.map.height))
            floor = set(filter(start.is_open, cells)) | set(moved.values())
            fewest = fewest_pushes(floor, moved.values(), set(moved), start.cell)
            straight = min(
                sum(abs(a - x) + abs(b - y) for (a, b), (x, y) in zip(moved, order, strict=True))
                for order in itertools.permutations(moved.values())
            )
            assert pushes == fewest == next(promised) > straight
            moved, rooms = {}, rooms + 1
    assert rooms == len(game.entities("switch_door")) > 0


def test_a_review_gives_a_level_the_score_that_it_stores():
    level = level_of("keys,boulders", "medium")
    found = review(parse_map(str(level)), steps=20_000)
    assert (found.score, found.difficulty) == (level.score, "medium")


def test_a_side_reward_does_not_replace_what_lies_behind_a_lock():
    # The shield takes a treasure. Here the guard stands before the switch door, and so may one.
    bare = without(level_of("circuits,crafting,enemies", "medium", 90), "circuits")
    rewarded = attrs.evolve(
        bare.map, entities=[*bare.map.entities, Placement("treasure", bare.cell)]
    )
    assert solve(Game(rewarded, seed=0), seconds=None, steps=5000).verdict != "solved"


def test_a_level_has_only_what_was_asked_for():
    kinds = {each.type for each in level_of("keys", "medium").map.entities}
    assert kinds == {"wall", "player", "exit", "key", "door", "treasure"}


def test_levels_have_loops_and_rewards_and_differ_in_plan_and_order():
    levels = generate_levels("keys,portals,crafting", "easy", count=6, seed=1)
    walls = [{e.cell for e in level.map.entities if e.type == "wall"} for level in levels]
    assert len(set(map(frozenset, walls))) == 6
    assert len({tuple(step.split()[0] for step in level.plan) for level in levels}) >= 3
    for level, left in zip(levels, walls, strict=True):
        assert any(each.type == "treasure" for each in level.map.entities)
        # A wall that does not hang on the border can be walked round.
        attached = [(0, 0)]
        for x, y in attached:
            near = left & set(itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)))
            left -= near
            attached += near
        assert left


def test_a_seed_gives_the_same_map_on_every_machine():
    maps = (str(level_of(EVERYTHING, band)).partition("version:")[2] for band in Difficulty)
    assert hashlib.sha256("".join(maps).encode()).hexdigest()[:16] == "98fe9b072030d7a4"


def test_a_seed_gives_the_same_level_in_a_process_that_orders_its_sets_otherwise():
    call = f"generate_level({EVERYTHING!r}, 'medium', seed=1)"
    script = f"from dungeon.levels import *; print({call}, end='')"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == str(level_of(EVERYTHING, "medium"))


def test_a_batch_is_the_levels_of_consecutive_seeds_on_any_executor():
    told = []
    with ThreadPoolExecutor(2) as pool:
        levels = generate_levels(
            ["KEYS", "keys"],
            "easy",
            count=2,
            seed=1,
            executor=pool,
            progress=lambda *n: told.append(n),
        )
    assert (
        levels == (level_of("keys"), level_of("keys", seed=2)) == pickle.loads(pickle.dumps(levels))
    )
    assert told == [(1, 2), (2, 2)]


def test_a_drawn_seed_is_reported():
    level = generate_level("portals", "easy")
    assert level == generate_level("portals", "easy", seed=level.seed)


def test_the_contact_sheet_has_a_picture_of_each_level():
    sheet = ET.fromstring(contact_sheet([level_of("keys"), level_of("bombs")], solutions=True))
    assert len(sheet.findall(".//{*}svg")) == len(sheet.findall(".//{*}g[@class='route']")) == 2
    with pytest.raises(GameRulesError, match="one or more levels"):
        contact_sheet([])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("kyes",), "keys"), (("",), "at least one"), ((7,), "such as"), (("keys", "mild"), "easy")],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(GameRulesError, match=message):
        generate_level(*arguments)


def test_the_command_writes_files_whose_stored_solutions_replay(cli, tmp_path):
    folder, sheet = tmp_path / "new" / "levels", tmp_path / "sheet.svg"
    options = ["--difficulty", "Easy", "--count", 2, "--seed", 1, "--workers", 1]
    status, out, err = cli("generate", "--with", "keys", *options, "-o", folder, "--sheet", sheet)
    assert (status, err, len(out.splitlines())) == (0, "seed 1\n", 2)
    assert sorted(path.name for path in folder.iterdir()) == ["keys-easy-1.txt", "keys-easy-2.txt"]
    file = folder / "keys-easy-2.txt"
    assert load_map(file) == level_of("keys", seed=2).map
    stored = file.read_text().partition("; solution: ")[2].splitlines()[0]
    assert "You win." in cli("run", file, "--actions", stored).out
    assert sheet.read_text().count("score") == 2


def test_an_edited_level_is_replaced_only_with_force_and_stops_no_other(cli, tmp_path):
    options = ["generate", "--with", "keys", "--difficulty", "easy", "--seed", 1, "-o", tmp_path]
    first, second = tmp_path / "keys-easy-1.txt", tmp_path / "keys-easy-2.txt"
    assert cli(*options).status == cli(*options).status == 0
    first.write_text("edited")
    status, _, err = cli(*options, "--count", 2, "--workers", 1)
    assert (status, first.read_text(), second.exists()) == (2, "edited", True)
    assert "keys-easy-1.txt: cannot write: a different file is there; give --force" in err
    assert cli(*options, "--force").status == 0
    assert first.read_text() == str(level_of("keys"))


def test_an_interrupted_command_keeps_the_levels_that_it_made(cli, tmp_path, monkeypatch):
    def make(mechanisms, difficulty, seed):
        if seed == 3:
            raise KeyboardInterrupt
        return level_of("keys", seed=seed)

    monkeypatch.setattr("dungeon.levels.generating.generate_level", make)
    options = ["--difficulty", "easy", "--count", 5, "--seed", 1, "--workers", 1, "-o", tmp_path]
    assert cli("generate", "--with", "keys", *options).status == 130
    assert sorted(file.stem for file in tmp_path.iterdir()) == ["keys-easy-1", "keys-easy-2"]


def test_the_command_prints_one_level_or_json(cli):
    options = ["generate", "--with", "keys", "--difficulty", "easy", "--seed", 1]
    assert cli(*options).out == str(level_of("keys"))
    assert json.loads(cli(*options, "--json").out) == {"levels": [level_of("keys").to_json()]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--count 2", "--count needs --with"),
        ("--with keys --width 9", "--width is for mazes"),
        ("--with keys --count 2", "add -o DIR"),
        ("--with keys --count 0", "at least 1"),
        ("--with keys --count 2 -o a.txt", "-o takes a folder"),
        ("--with keys --sheet a.png", "SVG goes in a .svg file"),
        ("--with keys --count 9999 --sheet gone/a.svg", "cannot write"),
        ("--with keys -o taken/levels", "taken/levels: cannot write"),
    ],
)
def test_the_command_refuses_before_the_work(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("")
    status, out, err = cli("generate", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.slow
@pytest.mark.parametrize("pair", [*itertools.combinations(Mechanism, 2)], ids="-".join)
def test_neither_of_two_mechanisms_lets_the_solver_skip_the_other(pair):
    level = level_of(pair, "medium")
    check(level)
    for mechanism in pair:
        assert solve(without(level, mechanism), seconds=None, steps=5000).verdict != "solved"
