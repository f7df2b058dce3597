"""The planner policy."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from dungeon import BadFileError, Game, Rules, load_map, parse_map
from dungeon.playtest import Planner, playtest
from dungeon.solver import solve
from gamerules import GameRulesError, Rng

LEGEND = "\nlegend:\n 1 = key key=1\n 2 = key key=2\n I = door key=1\n J = door key=2"
STOREROOM = parse_map("goal: boulders\nmap:\n ......\n .B#...\n ...B..\n @S..#S")


def map_of(goal, picture):
    return parse_map(f"goal: {goal}\nmap:\n" + "\n".join(picture.split()) + LEGEND)


@pytest.mark.parametrize(
    "level",
    [
        map_of("exit", "2@..1I..E"),
        map_of("exit", "@1ww2JE"),
        map_of("exit", "@b...#.E ..B.S#.. .....#.."),
        map_of("exit", "@.B.S+# .....+G ######E"),
        STOREROOM,
    ],
    ids=["key order", "shield", "bomb", "circuit", "boulders"],
)
def test_at_full_skill_it_wins_puzzles(level):
    assert playtest(level, Planner(), games=2, mode="peaceful", seed=1).wins == 2


def test_it_errs_more_at_lower_skill():
    level = map_of("boulders", "....... @B....S .......")
    reports = [
        playtest(level, Planner(skill), games=30, max_actions=9, seed=1) for skill in (0, 0.5, 1)
    ]
    assert reports[0].wins < reports[1].wins < reports[2].wins == 30


def test_it_finds_its_way_back_after_slips():
    report = playtest(map_of("exit", "1.... ..@.. ##I## ..E.."), Planner(0), games=10, seed=1)
    assert report.wins == 10
    assert report.slowest_win > report.fastest_win


def test_what_chance_has_in_store_does_not_change_its_choice():
    level = map_of("exit", "@.Z.. ..Z.. ..Z.E")
    game = Game(level, rules=Rules(zombie_attack=100), seed=1)
    futures = [game.copy(seed=seed) for seed in range(8)]
    # The solver reads the dice, so its answers differ.
    assert len({solve(each, seconds=None, steps=400).actions for each in futures}) > 1

    def second_move(future):
        planner, rng = Planner(steps=400), Rng(0)
        after = game.copy()
        after.apply(planner(future, rng))
        return planner(after.copy(seed=future.seed), rng)

    assert len(set(map(second_move, futures))) == 1


def test_it_can_die_where_a_player_who_knew_the_dice_would_not():
    level, rules = map_of("exit", "@.Z.. ..Z.. ..Z.E"), Rules(zombie_attack=100)
    report = playtest(level, Planner(steps=3000), games=12, rules=rules, seed=1)
    assert 0 < report.losses < 12
    doomed = Game(level, rules=rules, seed=report.deaths[0].seed)
    assert solve(doomed, seconds=None, steps=1500).verdict == "solved"


def test_any_executor_and_chunking_give_one_report():
    options = {"games": 6, "max_actions": 40, "seed": 3}
    alone = playtest(STOREROOM, Planner(0.6), **options)
    with ThreadPoolExecutor(2) as pool:
        assert playtest(STOREROOM, Planner(0.6), **options, executor=pool, chunk_size=1) == alone


def test_one_generator_can_serve_one_game_after_another():
    planner, rng = Planner(), Rng(0)
    for picture in ("@#E", "@.E", "@.E", "E.@"):
        game = Game(map_of("exit", picture), seed=0)
        for _ in range(2):
            game.apply(planner(game, rng))
        assert (game.status == "won") == (picture != "@#E")


@pytest.mark.parametrize("skill", [-0.1, 1.5, float("nan"), "good"])
def test_skill_runs_from_0_to_1(skill):
    with pytest.raises(GameRulesError, match="skill"):
        Planner(skill)


def test_the_command_takes_a_skill_for_the_planner_alone(cli, tmp_path):
    (file := tmp_path / "hall.txt").write_text("goal: exit\nmap: @....E")
    options = ["--games", 4, "--seed", 1, "--skill", 0.5, "--json"]
    printed = json.loads(cli("playtest", file, "--policy", "planner", *options).out)
    assert printed == playtest(load_map(file), Planner(0.5), games=4, seed=1).to_json()
    assert printed["policy"] == "planner at skill 0.5"
    assert "--skill is for --policy planner" in cli("playtest", file, *options).err


@pytest.mark.slow
def test_it_wins_nearly_all_solvable_real_maps_in_peaceful_mode(reference):
    won = []
    for path in sorted((reference / "dungeon" / "maps").glob("*/*.json")):
        try:
            level = load_map(path)
        except BadFileError:
            continue
        if solve(Game(level, "peaceful", seed=0), seconds=None, steps=2000).verdict == "solved":
            planner = Planner(steps=6000)
            won.append(playtest(level, planner, games=1, mode="peaceful", seed=1).wins)
    assert len(won) > 65
    assert sum(won) >= 0.95 * len(won)
