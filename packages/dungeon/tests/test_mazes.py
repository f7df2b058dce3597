import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import Direction, Game, IllegalArgumentError, Rules, generate_maze


def reachable(game):
    seen = [game.cell]
    for cell in seen:
        steps = [direction.step(cell) for direction in Direction]
        seen += [step for step in steps if game.is_open(step) and step not in seen]
    return set(seen)


@given(st.data(), st.integers(3, 12), st.integers(4, 12), st.integers(0, 999))
def test_z1_the_border_is_wall_and_the_end_can_be_reached(data, width, height, seed):
    inner = [(x, y) for x in range(1, width - 1) for y in range(1, height - 1)]
    start, end = data.draw(st.lists(st.sampled_from(inner), min_size=2, max_size=2, unique=True))
    rules = Rules(maze_width=width, maze_height=height)
    game = Game(generate_maze(start, end, rules=rules, seed=seed))
    assert game.cell == start
    assert [entity.cell for entity in game.entities("exit")] == [end]
    assert end in reachable(game)
    assert {(x, y) for x in range(width) for y in range(height) if game.is_open((x, y))} <= {*inner}


def test_a_maze_is_a_tree_over_every_second_cell():
    cells = reachable(Game(generate_maze((1, 1), (47, 47), seed=5)))
    assert cells >= {(x, y) for x in range(1, 48, 2) for y in range(1, 48, 2)}
    assert len(cells) == 2 * 24 * 24 - 1


def test_z2_no_mercenaries_spawn_in_a_maze():
    game = Game(generate_maze(seed=1), "peaceful", seed=1)
    game.play(["wait"] * 100)
    assert (game.goals, game.entities("mercenary", "assassin")) == (":exit", ())


def test_the_seed_decides_the_maze_and_is_in_its_name():
    maze = generate_maze()
    assert generate_maze(seed=int(maze.name.removeprefix("maze-"))) == maze
    assert generate_maze(seed=1) != generate_maze(seed=2)


@pytest.mark.parametrize(
    ("start", "end"), [((0, 1), (5, 5)), ((1, 1), (49, 5)), ((3, 3), (3, 3)), ((1.5, 1), (3, 3))]
)
def test_e2_start_and_end_must_be_different_inner_cells(start, end):
    with pytest.raises(IllegalArgumentError):
        generate_maze(start, end)
