import json
import pickle
import tracemalloc

import pytest

from dungeon import Game, IllegalArgumentError, Rules, builtin_map, builtin_maps, parse_map
from dungeon.solver import Verdict, solve
from gamerules import GameRulesError

LEGEND = """
legend:
  1 = key key=1
  2 = key key=2
  I = door key=1
  J = door key=2
  % = switch, boulder
  N = switch_door logic=not
  W = swamp_tile movement_factor=1000, assassin
  q = bomb logic=or
  & = switch_door logic=and
"""
NO_LOOT = {"anduril_chance": 0, "one_ring_chance": 0, "mercenary_armour_chance": 0}
NO_SPAWNS = {f"{kind}_spawn_period": 0 for kind in ("zombie", "spider", "mercenary")}


def game_of(goal, picture, mode="peaceful", seed=0, **figures):
    rows = "\n".join(f"  {row}" for row in picture.split())
    level = parse_map(f"goal: {goal}\nmap:\n{rows}\n{LEGEND}")
    return Game(level, mode, rules=Rules(**figures), seed=seed)


def winning_events(game):
    solution = solve(game, seconds=None, steps=10**7)
    assert solution.verdict is Verdict.SOLVED, solution
    happened = game.play(map(str, solution.actions))
    assert game.status == "won"
    return {type(event).__name__ for event in happened}


@pytest.mark.parametrize("name", builtin_maps())
def test_every_builtin_map_is_solved(name):
    assert "Won" in winning_events(Game(builtin_map(name), seed=0))


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        (game_of("exit", "2@1IE"), "DoorOpened"),
        (game_of("exit", "@1ww2JE"), "Built"),
        (game_of("exit", "@P#PE"), "Teleported"),
        (game_of("boulders", "....S .B... @...."), "Pushed"),
        (game_of("exit", "@b...#.E ..B.S#.. .....#.."), "Exploded"),
        (game_of("exit", "@q.+++#E .BS+..#."), "Exploded"),
        (game_of("exit", "@bb..#.....#E ..B.S#..B.S#."), "Exploded"),
        (game_of("treasure", "@BSb#$"), "Exploded"),
        (game_of("boulders", "@BSb#S"), "Exploded"),
        (game_of("enemies", "@BSb#Z"), "Exploded"),
        (game_of("exit", ".BS+# @..&E .BS+#"), "Switched"),
        (game_of("exit", "@NE"), "Switched"),
        (game_of("exit", "@waaaXE"), "SpawnerDestroyed"),
        (game_of("enemies", "$@.....M"), "Bribed"),
        (game_of("enemies", "@M", bribe_price=0), "Bribed"),
        (game_of("enemies", "w$*@........A"), "Controlled"),
        (game_of("enemies", "@i~Z", seed=1), "Killed"),
        (game_of("exit", "n@...AE", "standard", **NO_LOOT), "Fought"),
        (game_of("exit", "@1tIIE"), "Travelled"),
        (game_of("enemies", "t$@......MM"), "Travelled"),
        (game_of("exit", "@MXE", "standard", anduril_chance=1, mercenary_health=1), "Fought"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.view().draw().replace("\n", " "),
)
def test_it_uses_what_the_map_calls_for(game, needed):
    assert needed in winning_events(game.copy())


def test_falling_with_the_ring_can_be_the_only_way_back():
    # The boulder has to go onto the switch, which shuts the door behind the player.
    def level(mode):
        picture = "E@oN.. ###+.. ###SB. ####.W"
        return game_of("exit AND boulders", picture, mode, assassin_health=1000, **NO_SPAWNS)

    assert solve(level("peaceful")).verdict is Verdict.IMPOSSIBLE
    assert "Revived" in winning_events(level("standard"))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (game_of("exit", "@.."), "the map has no exit"),
        (game_of("exit", "@b#E"), "no exit can be reached"),
        (game_of("exit", "@2I1E"), "no exit can be reached"),
        (game_of("exit", "@SGE"), "no exit can be reached"),
        (game_of("exit", "@XE"), "no exit can be reached"),
        (game_of("exit", "@BSb###E"), "no exit can be reached"),
        (game_of("exit", "@b...#.....#E ..B.S#..B.S#."), "the wall at 11,0 is in the way"),
        (game_of("boulders", "@B.I.S"), "the switch at 5,0 cannot be reached: the door at 3,0"),
        (game_of("exit", "@t#E"), "no exit can be reached"),
        (game_of("exit OR treasure", "@#$"), "no exit; the treasure at 2,0 cannot be reached"),
        (game_of("boulders", "@BSS"), "fewer boulders than switches"),
        (game_of("boulders", "B.S .@."), "no boulder can be pushed onto the switch at 2,0"),
        (game_of("boulders", "B.... @B.SS"), "too few boulders"),
        (game_of("enemies", "@X"), "no weapon to destroy the spawner at 1,0"),
        (game_of("enemies", "@s#.X"), "the spawner at 4,0 cannot be reached"),
        (game_of("enemies", "@s#M", "standard"), "the mercenary at 3,0 cannot be reached"),
        (game_of("enemies", "@sZ"), "the zombie at 2,0 cannot be killed"),
        (game_of("enemies", "@i. ..Z"), "room to flee"),
        (game_of("enemies", "@$..MM"), "too little treasure"),
        (game_of("enemies", "@*..A"), "too few rings"),
        (game_of("exit", "@1IIE", "standard"), "no way of walking"),
        (game_of("exit", "@12JE"), "no way of walking"),
        (game_of("exit", "@B.E", "standard"), "boulders are in the way"),
        (game_of("exit", "@BSb#E"), "no way of walking"),
        (game_of("boulders", "@BBSS ##### #####", "hard"), "at 1,0 is in the way, and it cannot"),
        (game_of("exit", "@..AE", "standard"), "with this seed, every line of play is lost"),
        (
            game_of("exit AND enemies", "@.... ..... ....E", spider_spawn_period=4),
            "a spawn shuts off the goal, as at tick 4",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else value.view().draw().replace("\n", " "),
)
def test_an_impossible_map_comes_with_its_reason(game, reason):
    solution = solve(game, seconds=None, steps=10**7)
    assert (solution.verdict, solution.actions) == ("impossible", ())
    assert reason in solution.reason


@pytest.mark.parametrize(
    "picture",
    [
        "@BS.# ....G ####E",  # The switch does not feed the door.
        "B.S+# @..+G ####E",  # The boulder cannot be moved.
        "@BS+# ..S+& ####E",  # One boulder cannot press both switches.
        "@bBS..+#E",  # A wire does not set off a plain bomb.
    ],
)
def test_a_circuit_that_cannot_work_is_seen_without_a_search(picture):
    assert solve(game_of("exit", picture), seconds=None, steps=50).verdict == "impossible"


def test_a_win_has_no_detours_for_things_that_it_does_not_need():
    game = game_of("exit", "w.a.@.....1.....I.....E")
    assert len(solve(game, seconds=None, steps=600).actions) == 18


def test_a_larger_blast_opens_what_the_default_cannot():
    assert "Exploded" in winning_events(game_of("exit", "@BSb###.E", bomb_radius=3))


def test_games_that_are_over_or_have_no_goal():
    won, lost = game_of("exit", "@E"), game_of("exit", "@AE", "standard")
    won.play("right")
    lost.play("wait")
    assert str(solve(won)) == "solved: the game is already won"
    assert str(solve(lost)) == "impossible: the game is already lost"
    assert str(solve(Game(parse_map("map: @E")))) == "impossible: the map has no goal"


def test_it_goes_on_from_where_the_game_stands_and_leaves_it_there():
    game = game_of("boulders", "@BS.")
    assert list(map(str, solve(game).actions)) == ["right"]
    assert game.tick == 0
    game = game_of("boulders AND exit", "E@BS.")
    game.play("right,right")
    assert solve(game).verdict is Verdict.IMPOSSIBLE


def test_a_time_turner_undoes_a_push_too_far():
    game = game_of("boulders AND exit", "E@tBS.")
    game.play("right,right,right")
    assert "Travelled" in winning_events(game)


def test_running_out_of_time_is_not_impossible():
    solution = solve(Game(builtin_map("quarry"), seed=0), seconds=0)
    assert (solution.verdict, solution.actions) == ("out_of_budget", ())


@pytest.mark.slow
def test_memory_stays_near_the_cap(monkeypatch):
    # The engine's cache of routes has a bound of its own, which a faster machine gets nearer to.
    monkeypatch.setattr("dungeon.rules.pathfinding._SEARCHES._room", 2000)
    picture = " ".join(["@" + "." * 11, *[".B.B.B.B.B.."] * 3, "SSSSSSSSSSSS", "Z.Z.Z......H"])
    game = game_of("boulders AND enemies", picture, "hard")
    tracemalloc.start()
    try:
        solution = solve(game, seconds=None, steps=10_000, megabytes=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert solution.verdict is Verdict.OUT_OF_BUDGET
    assert peak < 4 * 2**20


def test_equal_games_get_equal_solutions_that_pickle():
    first, second = (
        solve(Game(builtin_map("first-steps"), seed=5), seconds=None, steps=10**7) for _ in "ab"
    )
    assert first == second == pickle.loads(pickle.dumps(first))


@pytest.mark.parametrize(
    "options",
    [
        {"seconds": -1},
        {"seconds": float("nan")},
        {"megabytes": 0},
        {"seconds": None},
        {"steps": -1},
    ],
)
def test_bad_budgets_are_refused(options):
    with pytest.raises(GameRulesError, match=next(iter(options))):
        solve(game_of("exit", "@E"), **options)


def test_a_map_is_not_a_game():
    with pytest.raises(IllegalArgumentError, match=r"Game\(map\)"):
        solve(builtin_map("first-steps"))


@pytest.mark.parametrize("seed", [[], ["--seed", 7]])
def test_the_command_prints_actions_that_run_and_batch_replay(cli, seed):
    answer = json.loads(cli("solve", "marsh", *seed, "--steps", 10**7, "--json").out)
    assert answer["verdict"] == "solved"
    ran = cli("run", "marsh", *seed, "--actions", ",".join(answer["actions"]), "--json")
    assert json.loads(ran.out)["status"] == "won"
    request = {"map": builtin_map("marsh").to_json(), "actions": answer["actions"]}
    request |= {"seed": answer["seed"]} if seed else {}
    steps = json.loads(cli("batch", stdin=json.dumps(request)).out)["steps"]
    assert steps[-1]["status"] == "won"


def test_impossible_is_an_answer_and_not_an_error(cli):
    status, out, _ = cli("solve", "hydras-lair", "--mode", "peaceful")
    assert status == 0
    assert "impossible: the hydra" in out


@pytest.mark.parametrize("name", ["original/boulders.json", "y21-a/boulders.json"])
def test_the_real_boulder_puzzles(cli, reference, name):
    path = reference / "dungeon" / "maps" / name
    out = cli("solve", path, "--mode", "peaceful", "--steps", 10**7, "--json").out
    assert json.loads(out)["verdict"] == "solved"
