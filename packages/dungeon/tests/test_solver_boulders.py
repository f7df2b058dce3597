"""Boulder puzzles: Sokoban, rooms in a dungeon, and games that are stuck."""

import json
import statistics
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples
from scenes import scene

from dungeon import Direction, Game, IllegalArgumentError, load_maps, parse_map
from dungeon.levels import generate_level
from dungeon.levels.difficulty import band_of, rate, study
from dungeon.review import last_winnable, review
from dungeon.rules.bitboards import Board
from dungeon.solver import solve
from dungeon.solver.search.best_first import take_turns
from dungeon.solver.toolkit import Puzzle, search_pushes, settle
from gamerules.plumbing.budget import Budget

CELLS = [(x, y) for y in range(5) for x in range(5)]


def verdict(game, steps, **options):
    solution = solve(game, seconds=None, steps=steps, **options)
    (end := game.copy()).play(solution.actions)
    assert (end.status == "won") == (solution.verdict == "solved")
    return solution.verdict


def fewest_pushes(floor, boulders, switches, player, finish):
    """Try every step of the player, with nothing left out."""
    queue, seen = deque([(0, player, frozenset(boulders))]), set()
    while queue:
        pushes, player, boulders = queue.popleft()
        if boulders >= set(switches) and player in finish:
            return pushes
        if (player, boulders) not in seen:
            seen.add((player, boulders))
            for way in Direction:
                near, far = way.step(player), way.step(way.step(player))
                if near in floor - boulders:
                    queue.appendleft((pushes, near, boulders))
                elif near in boulders and far in floor - boulders:
                    queue.append((pushes + 1, near, boulders ^ {near, far}))
    return None


@st.composite
def rooms(draw):
    """Draw a room by pulling boulders about, and then perhaps spoil it with a wall."""
    cells = draw(st.permutations(CELLS))
    walls, count = draw(st.integers(3, 7)), draw(st.integers(1, 3))
    floor, (player, *others) = set(cells[walls:]), cells[walls:]
    switches, boulders = others[:count], set(others[: count + draw(st.integers(0, 1))])
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(80):
        near = (way := rng.choice(list(Direction))).step(player)
        behind = (2 * player[0] - near[0], 2 * player[1] - near[1])
        if near in floor - boulders:
            boulders ^= {behind, player} if behind in boulders else set()
            player = way.step(player)
    floor -= {draw(st.sampled_from(CELLS))} - {player, *boulders, *switches}
    return (
        floor,
        boulders,
        switches,
        player,
        draw(st.sampled_from([floor, {others[-1]} & floor or floor])),
    )


@examples(60)
@given(rooms())
def test_pruning_loses_no_win_and_no_push(room):
    floor, boulders, switches, player, finish = room
    least = fewest_pushes(*room)
    found = study(floor, boulders, switches, player, Budget(), finish)
    assert (found and len(found.pushes)) == least

    # A search with no room to remember anything must not take running out for a proof.
    board = Board(floor)
    bits = map(board.bits, (floor, [player], boulders, switches))
    puzzle = Puzzle(board, *bits, len(switches), board.bits(finish))
    *_, cramped = take_turns({search_pushes(puzzle, Budget(), 0, 50): 1}, Budget())
    assert least is None or not cramped.is_impossible

    def mark(cell):
        kinds = {"wall": cell not in floor, "boulder": cell in boulders, "switch": cell in switches}
        kinds |= {"player": cell == player, "exit": finish == {cell}}
        return [{"type": kind, "x": cell[0], "y": cell[1]} for kind in kinds if kinds[kind]]

    goals = [{"goal": "boulders"}, *[{"goal": "exit"}] * (len(finish) == 1)]
    level = {"width": 5, "height": 5, "entities": [e for cell in CELLS for e in mark(cell)]}
    level |= {"goal-condition": {"goal": "AND", "subgoals": goals}}
    game = Game(parse_map(level), rules=scene("@").rules, seed=0)
    assert verdict(game, 10**6) == ("impossible" if least is None else "solved")


def in_a_row(*rooms):
    """Join rooms to a corridor by bent doorways."""
    rows = ["#".join(parts) for parts in zip(*rooms, strict=True)]
    doors = "#".join("##.###" for _ in rooms)
    return scene("/".join([*rows, doors, "@".ljust(len(doors), ".")]), goal="boulders")


def test_rooms_that_do_not_interact_cost_their_sum_and_not_their_product():
    room = [".##...", "..BBB.", "..#.#S", "S....S", ".#...#"]
    assert verdict(in_a_row(*[room] * 8), 20_000) == "solved"


def test_one_jammed_room_is_proved_without_searching_the_others():
    easy, jammed = (
        ["......", ".B.B..", "......", ".S..S.", "......"],
        ["......", ".####.", ".BB...", ".####.", "SS.###"],
    )
    assert verdict(in_a_row(*[easy] * 6, jammed), 5000) == "impossible"


@pytest.mark.parametrize(
    ("picture", "goal", "reason"),
    [
        # The boulder ends in the bend of the corridor.
        ("@.B..#/####E#", "exit", "boulders are in the way"),
        # Either boulder alone could be pushed home.
        ("SS.B.B.@", "boulders", "cover"),
        # The only boulder that could open the second door has to hold the first open.
        (".S+###+S#/...G...+G/@B.#...#E/...######", "exit", "no switch can open it"),
        # The one bomb can open either wall.
        (
            "@.BS.#$/b....##/.....##/.....##/..BS.#E",
            "treasure AND exit",
            "however bombs are used",
        ),
    ],
)
def test_a_jam_comes_with_its_reason(picture, goal, reason):
    solution = solve(scene(picture, goal=goal, bomb_radius=1), seconds=None, steps=20_000)
    assert (solution.verdict, reason in solution.reason) == ("impossible", True), solution


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_every_wrong_push_in_a_hard_level_gets_a_win_or_a_proof(seed):
    level = generate_level("boulders,circuits,keys", "hard", seed=seed)
    game, wrong = Game(level.map, seed=0), []
    for action in level.solution[:-1]:
        for way in Direction:
            if "Pushed" in str((slip := game.copy()).apply(str(way))) and str(way) != str(action):
                wrong.append(slip)
        game.apply(action)
    verdicts = {solve(each, seconds=None, steps=40_000).verdict for each in wrong[::3][:6]}
    assert "impossible" in verdicts
    assert "out_of_budget" not in verdicts


def positions_of(game, actions):
    positions = [game.copy()]
    for action in actions.split(","):
        game.apply(action)
        positions.append(game.copy())
    return positions


@pytest.mark.parametrize(
    ("actions", "index"),
    [("right,wait", 2), ("right,wait,right,left,left", 2), ("wait,right,right", 2)],
)
def test_the_last_winnable_position_is_the_one_before_the_mistake(actions, index):
    positions = positions_of(scene("E@BS.", goal="boulders AND exit"), actions)
    found = last_winnable(positions, seconds=None, steps=10**5)
    assert (found.index, found.is_last) == (index, True)
    positions[index].play(found.solution.actions)
    assert positions[index].status == "won"
    assert found.to_json()["solution"]["actions"] == ["left", "left"]


def test_a_win_late_in_a_game_is_found_though_its_start_is_too_hard(monkeypatch):
    positions = positions_of(scene("E@BS.", goal="boulders AND exit"), "wait," * 9 + "right,right")

    def weak(game, budget, **options):
        return settle(game, budget if game.tick >= 8 else Budget(0), **options)

    monkeypatch.setattr("dungeon.review.going_back.settle", weak)
    found = last_winnable(positions, seconds=None, steps=10**5)
    assert (found.index, found.is_last) == (10, True)


def test_a_game_that_never_could_be_won_has_no_such_position():
    assert last_winnable(positions_of(scene("@.#E", goal="exit"), "right")) is None
    with pytest.raises(IllegalArgumentError, match="a list of games"):
        last_winnable(scene("@E", goal="exit"))


def test_the_stuck_games_are_decided(reference):
    for line in (reference / "dungeon" / "stuck-games.jsonl").read_text().splitlines():
        stuck = json.loads(line)
        game = Game(parse_map(stuck["map"]), seed=0)
        game.play(stuck["actions"])
        assert verdict(game, 80_000) != "out_of_budget"


def test_public_sokoban_levels_are_won(reference):
    folder = reference / "dungeon" / "sokoban"
    for name, every in (("microban.xsb", 7), ("boxoban-medium.xsb", 8)):
        for level in list(load_maps(folder / name).values())[::every]:
            assert verdict(Game(level, seed=0), 100_000) == "solved"


def test_boxoban_s_medium_levels_score_as_medium(reference):
    levels = list(load_maps(reference / "dungeon" / "sokoban" / "boxoban-medium.xsb").values())
    scores = [rate(Game(level, seed=0)).score for level in levels[::10]]
    assert band_of(statistics.median(scores)) == "medium"


def test_a_review_gives_the_fewest_pushes_of_a_sokoban_level(reference):
    for level in list(load_maps(reference / "dungeon" / "sokoban" / "microban.xsb").values())[:4]:
        found = review(level, steps=4000)
        game = found.game
        cells = [{each.cell for each in game.entities(kind)} for kind in ("boulder", "switch")]
        floor = {(x, y) for x in range(level.width) for y in range(level.height)}
        floor -= {wall.cell for wall in game.entities("wall")}
        assert found.is_fewest
        assert found.pushes == fewest_pushes(floor, *cells, game.cell, floor)
