import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from dungeon import Game, InvalidActionError, Rules, builtin_map, events, generate_maze, parse_map
from dungeon.playtest import greedy_policy, playtest, random_policy
from dungeon.solver import solve
from gamerules import GameRulesError, Interval, Rng

# The mercenary is deadly just when it carries Anduril, which is one time in five.
DUEL = parse_map("goal: exit\nmap: @.M.E")
DUEL_RULES = Rules(mercenary_armour_chance=0, one_ring_chance=0)


def test_the_win_rate_matches_known_odds():
    report = playtest(DUEL, games=1000, rules=DUEL_RULES, seed=1)
    assert report.win_rate.low < 0.8 < report.win_rate.high
    assert (report.wins + report.losses, report.unfinished) == (1000, 0)
    assert report.killers == {"mercenary": report.losses}
    assert [death.cell for death in report.deaths] == [(1, 0)]


def test_a_death_can_be_played_again_from_its_seed():
    death = playtest(builtin_map("hydras-lair"), random_policy, games=10, seed=1).deaths[0]
    game = Game(builtin_map("hydras-lair"), seed=death.seed)
    rng = Rng(death.seed).child("policy")
    while game.status == "playing":
        happened = game.apply(random_policy(game, rng))
    assert events.Died(death.killer, death.cell) in happened


def test_ticks_leave_out_builds_and_ignore_time_travel():
    report = playtest(parse_map("goal: exit\nmap: @waaaXE"), games=1, seed=1)
    assert report.ticks_to_win == Interval(6, 6, 6)
    report = playtest(parse_map("goal: exit\nmap: @.O.E"), games=2, mode="peaceful", seed=1)
    assert (report.fastest_win, report.slowest_win) == (4, 4)


def test_games_that_go_nowhere_are_unfinished():
    report = playtest(parse_map("goal: exit\nmap: @#E"), games=3, max_actions=5, seed=1)
    assert (report.unfinished, report.ticks_to_win, report.win_rate.estimate) == (3, None, 0)
    assert "unfinished after 5 actions: 3" in str(report)


def test_a_win_on_the_last_action_counts():
    assert playtest(parse_map("goal: exit\nmap: @.E"), games=1, max_actions=2, seed=1).wins == 1


@pytest.mark.parametrize(
    "text",
    [
        "goal: exit AND treasure\nmap: $.E.@",
        "goal: exit\nmap: *.@DE",
        "goal: exit\nmap: @P#P.E",
        "goal: boulders\nmap:\n ....S\n .B...\n ..@..",
        "goal: enemies\nmap: $@.....M",
        "goal: enemies\nmap: s@..X",
    ],
)
def test_the_greedy_policy_does_what_it_says(text):
    assert playtest(parse_map(text), games=2, mode="peaceful", max_actions=15, seed=1).wins == 2


def test_the_greedy_policy_drinks_when_hurt():
    rules = Rules(mercenary_attack=3.5, mercenary_armour_chance=0, anduril_chance=0)
    game = Game(parse_map("goal: exit\nmap: @hM..E"), rules=rules, seed=0)
    game.play("right")
    assert 0 < game.health < 5
    assert str(greedy_policy(game, Rng(0))) == "use:health_potion"


def test_the_greedy_policy_takes_the_shortest_way_through_a_maze():
    maze = generate_maze(rules=Rules(maze_width=15, maze_height=15), seed=3)
    report = playtest(maze, games=2, mode="peaceful", seed=1)
    assert report.slowest_win == len(solve(Game(maze, "peaceful"), seconds=120).actions)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_and_chunking_give_one_report(pool):
    options = {"games": 20, "max_actions": 100, "seed": 3}
    alone = playtest(builtin_map("hydras-lair"), **options)
    with pool(2) as executor:
        shared = playtest(builtin_map("hydras-lair"), **options, executor=executor, chunk_size=3)
    assert shared == alone == pickle.loads(pickle.dumps(alone))


def test_a_drawn_seed_is_reported_and_progress_is_told():
    told = []
    report = playtest(DUEL, games=5, chunk_size=2, progress=lambda *counts: told.append(counts))
    assert report == playtest(DUEL, games=5, seed=report.seed)
    assert told == [(2, 5), (4, 5), (5, 5)]


def test_a_policy_may_try_actions_on_the_game_that_it_is_given():
    def meddler(game, rng):
        game.apply("right")
        return "right"

    assert playtest(parse_map("goal: exit\nmap: @..E"), meddler, games=1).fastest_win == 3


def test_a_refused_action_names_the_game():
    with pytest.raises(InvalidActionError, match=r"build:bow.* at tick 0 of the game with seed"):
        playtest(DUEL, lambda game, rng: "build:bow")


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"max_actions": 10**9}, {"chunk_size": 0}, {"policy": "greedy"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(GameRulesError):
        playtest(DUEL, **options)


def test_the_command_prints_what_the_function_returns(cli):
    printed = json.loads(cli("playtest", "marsh", "--games", 8, "--seed", 2, "--json").out)
    report = playtest(builtin_map("marsh"), games=8, seed=2)
    assert printed == {**report.to_json(), "policy": "greedy"}


def test_the_command_takes_a_policy_from_a_file_to_its_workers(cli, tmp_path):
    (tmp_path / "bot.py").write_text("def east(game, rng):\n    return 'right'\n")
    (tmp_path / "hall.txt").write_text("goal: exit\nmap: @..E")
    policy = f"{tmp_path / 'bot.py'}:east"
    out = cli("playtest", tmp_path / "hall.txt", "--policy", policy, "--workers", 2).out
    assert "won 200: 100.0%" in out
    assert "mean 3.0" in out


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("greedey", "greedy"),
        ("bot.py", "FILE.py:FUNCTION"),
        ("missing.py:play", "cannot load"),
        ("no_such_module:play", "cannot load"),
        ("math:pi", "no function"),
        ("math:sqrt", "game and rng"),
    ],
)
def test_the_command_refuses_a_policy_that_it_cannot_use(cli, policy, message):
    status, _, err = cli("playtest", "marsh", "--policy", policy)
    assert status == 2
    assert message in err
