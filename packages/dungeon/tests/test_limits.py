"""Input past a limit is refused with the limit's name, and a refusal changes nothing."""

import json

import pytest

from dungeon import (
    BadFileError,
    Game,
    InvalidActionError,
    Map,
    Placement,
    Rules,
    Session,
    generate_maze,
    load_game,
    load_map,
    parse_map,
    parse_rules,
)
from gamerules import LimitError

PLAYER = {"x": 0, "y": 0, "type": "player"}
STALEMATE = Rules(player_attack=0, mercenary_attack=0, anduril_chance=0, max_battle_rounds=10**9)


def nested(depth):
    goal = {"goal": "exit"}
    for _ in range(depth):
        goal = {"goal": "AND", "subgoals": [goal]}
    return {"entities": [PLAYER], "goal-condition": goal}


def nested_text(depth):
    goal = '{"goal":"OR","subgoals":[' * depth + '"exit"' + "]}" * depth
    return f'{{"entities":[{json.dumps(PLAYER)}],"goal-condition":{goal}}}'


MAPS = {
    "deep goal": (lambda: nested(5000), "limit of 100 levels"),
    "deep JSON": (lambda: nested_text(100_000), "limit of 256 levels"),
    "deep text goal": (lambda: f"goal: {'(' * 100_000}exit\nmap: @", "limit of 100 levels"),
    "wide goal": (
        lambda: {**nested(0), "goal-condition": {"goal": "OR", "subgoals": ["exit"] * 10**5}},
        "limit of 10,000 parts",
    ),
    "wide text goal": (lambda: f"goal: {'exit OR ' * 10**5}exit\nmap: @", "limit of 10,000 parts"),
    "far wall": (
        lambda: {"entities": [PLAYER, {"x": 10**9, "y": 0, "type": "wall"}]},
        r"entities\[1\]\.x: .* limit of 250,000 cells",
    ),
    "far negative wall": (
        lambda: {"entities": [PLAYER, {"x": 0, "y": -(10**9), "type": "wall"}]},
        r"entities\[1\]\.y: .* limit of 250,000 cells",
    ),
    "huge size": (lambda: {**nested(0), "width": 10**9}, "width: .* limit of 250,000 cells"),
    "long picture": (lambda: "map: @" + "." * 10**6, "limit of 250,000 cells"),
    "many entities": (lambda: {"entities": [PLAYER] * 150_001}, "limit of 150,000 entities"),
    "multiplying legend": (
        lambda: f"map: @{'1' * 1000}\nlegend: 1 = {'wall,' * 999}wall",
        "limit of 150,000 entities",
    ),
    "many creatures": (lambda: "map: @" + "Z" * 20_001, "limit of 20,000 creatures"),
    "long order": (lambda: "map: @\norder:" + " 0,0-0,99999" * 10**4, "limit of 400,000 cells"),
    "many lines": (lambda: "\n" * 10**6, "limit of 400,000 lines"),
    "huge swamp": (
        lambda: f"map: @~\nlegend: ~ = swamp_tile movement_factor={10**20}",
        "limit of 1,000,000,000",
    ),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_map_past_a_limit(name):
    make, message = MAPS[name]
    with pytest.raises(BadFileError, match=message):
        parse_map(make())


def test_a_goal_at_the_limit_plays_and_prints():
    assert Game(parse_map(nested(100))).goals == ":exit"


@pytest.mark.parametrize(("load", "megabytes"), [(load_map, 8), (load_game, 32)])
def test_a_file_past_its_limit(tmp_path, load, megabytes):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(megabytes * 2**20 + 1)
    with pytest.raises(BadFileError, match=f"limit of {megabytes * 2**20:,} bytes"):
        load(tmp_path / "huge.json")


def test_figures_past_a_limit():
    with pytest.raises(BadFileError, match="mercenary_rush_steps is 101, past the limit of 100"):
        parse_rules({"mercenary_rush_steps": 101})
    with pytest.raises(LimitError, match="limit of 250,000 cells"):
        generate_maze(rules=Rules(maze_width=5000, maze_height=5000))


def crowd(*stacks):
    """Return a large map from pairs of an entity and how many of it there are."""
    others = [placement for placement, count in stacks for _ in range(count)]
    return Map(500, 500, [Placement("player", (0, 0)), *others])


@pytest.mark.parametrize(
    ("level", "rules", "message"),
    [
        (parse_map("map: @.M"), STALEMATE, "limit of 500,000 strikes"),
        (
            crowd(
                (Placement("boulder", (1, 0)), 1),
                (Placement("switch", (2, 0)), 1),
                (Placement("bomb", (3, 0)), 9),
            ),
            Rules(bomb_radius=10**9),
            "limit of 2,000,000 cells",
        ),
        (
            crowd((Placement("switch", (5, 0)), 1001), (Placement("light_bulb", (6, 0)), 1000)),
            Rules(),
            "limit of 1,000,000 links",
        ),
        (
            crowd((Placement("zombie_toast_spawner", (5, 5)), 20_001)),
            Rules(zombie_spawn_period=1),
            "limit of 20,000 creatures",
        ),
    ],
    ids=["battle", "blast", "circuit", "spawning"],
)
def test_a_tick_past_a_limit_changes_nothing(level, rules, message):
    game = Game(level, rules=rules, seed=0)
    with pytest.raises(LimitError, match=message):
        game.apply("right")
    assert game == Game(level, rules=rules, seed=0)


def test_a_session_reports_a_limit_as_an_invalid_action():
    session = Session(maps={"duel": parse_map("map: @M")}, rules=STALEMATE)
    session.new_game("duel")
    with pytest.raises(InvalidActionError, match="limit"):
        session.tick()


def test_piles_of_gear_overflow_nothing():
    level = crowd((Placement("shield", (0, 0)), 2000), (Placement("mercenary", (1, 0)), 1))
    for defence, status in ((10**9, "playing"), (0.001, "lost")):
        game = Game(level, rules=Rules(shield_defence=defence), seed=0)
        game.apply("wait")
        assert game.status == status


def test_a_batch_answer_that_grows_past_its_limit_is_refused_early(cli):
    request = {"map": "map: @#X.", "rules": {"zombie_spawn_period": 1}, "actions": ["wait"] * 9000}
    answer = json.loads(cli("batch", stdin=json.dumps(request)).out)
    assert "limit of 1,000,000 entities over all its steps: step 111 of 9,000" in answer["error"]
