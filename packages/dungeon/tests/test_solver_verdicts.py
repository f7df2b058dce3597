"""The solver's verdicts, held against a search that knows nothing but the rules."""

import contextlib

import pytest
from hypothesis import event, given
from hypothesis import strategies as st
from profiles import examples

from dungeon import Game, Map, Mode, Placement, Rules, parse_map
from dungeon.game import history_of, world_of
from dungeon.solver import solve
from dungeon.solver.proofs.exhaustion import exhaust_real_game
from dungeon.solver.proofs.jams import find_jam
from dungeon.solver.search.best_first import take_turns
from dungeon.solver.toolkit import GoalCheck, Line, Win, WithoutCreatures
from dungeon.strategies import rule_sets
from gamerules.plumbing.budget import Budget, OutOfBudget

# Chance makes some games endless. Cutting those short can miss a win, but never invents one.
POSITIONS = 1500
THEMES = [
    "wall boulder boulder switch exit treasure",
    "wall door key key wood wood exit treasure sun_stone",
    "wall wall bomb boulder switch wire switch_door exit treasure",
    "wall portal portal boulder switch exit mercenary treasure",
    "wall mercenary assassin zombie_toast spider treasure one_ring sword sceptre exit",
    "boulder invincibility_potion invisibility_potion zombie_toast spider swamp_tile wall",
    "zombie_toast_spawner wood arrow sword mercenary exit wall",
    "time_turner time_travelling_portal door key boulder switch mercenary treasure exit",
]
DETAILS = {
    "door": {"key": st.integers(1, 2)},
    "key": {"key": st.integers(1, 2)},
    "swamp_tile": {"movement_factor": st.just(3)},
    "switch": {"logic": st.sampled_from([None, None, None, "not", "or"])},
    "bomb": {"logic": st.sampled_from([None, "or"])},
    "switch_door": {"logic": st.sampled_from([None, "not"])},
}
GOALS = ["exit", "boulders", "treasure", "enemies", "exit AND boulders", "exit AND enemies"]
NEAR_MISS = ("exit", ".BS+# @B.+& ##S#E")
# Each can be won, and turns on one rule that a proof must allow for.
PUZZLES = [
    ("exit", "@BSb#.E"),
    ("treasure", "@BSb#$"),
    ("boulders", "@BSb#S"),
    ("enemies", "@BSb#Z"),
    ("exit", "@b..#E .BS.##"),
    ("exit", "@BS#. ..+GE"),
    ("exit", "@BS+& #BS+E"),
    ("boulders AND exit", "..S. @B.. E..."),
    ("exit", "@.k.D.E"),
    ("exit", "@ktDDE"),
    ("exit", "@.P#P.E"),
    ("exit", "@s.X.E"),
    ("enemies", "@$...M"),
    ("enemies", "@i~Z"),
    ("enemies", "@iBZ"),
    ("enemies", "@iv. ..x."),
]
LEGEND = "legend:\n k = key key=1\n D = door key=1\n & = switch_door logic=and"


def game_on(goal, picture, mode, rules):
    rows = picture.replace(" ", "\n ")
    return Game(parse_map(f"goal: {goal}\nmap:\n {rows}\n{LEGEND}"), mode, rules=rules, seed=0)


@st.composite
def altered_puzzles(draw):
    """Draw a puzzle with a few cells changed, which leaves it near the edge of the possible."""
    goal, picture = draw(st.sampled_from([*PUZZLES, NEAR_MISS]))
    marks = list(picture)
    places = [place for place, mark in enumerate(marks) if mark not in "@ "]
    for place in draw(st.lists(st.sampled_from(places), max_size=2)):
        marks[place] = draw(st.sampled_from(".#BSb$*kDMZxXoOi"))
    return game_on(goal, "".join(marks), draw(st.sampled_from(Mode)), draw(st.none() | rule_sets()))


@st.composite
def tiny_games(draw):
    """Draw crowded maps on one theme, whose parts are likely to bear on one another."""
    width, height = draw(st.sampled_from([(5, 1), (3, 2), (4, 2), (3, 3)]))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    theme = draw(st.sampled_from(THEMES)).split()
    kinds = ["player", *draw(st.lists(st.sampled_from(theme), min_size=3, max_size=7))]
    placements = [
        Placement(kind, draw(cells), **draw(st.fixed_dictionaries(DETAILS.get(kind, {}))))
        for kind in kinds
    ]
    level = Map(width, height, placements, draw(st.sampled_from(GOALS)))
    return Game(level, draw(st.sampled_from(Mode)), rules=draw(rule_sets()), seed=0)


def winnable(game, positions=POSITIONS):
    """Try every position that play can lead to. None means that there are too many to say."""
    is_timed = bool(world_of(game).setup.spawns or history_of(game))
    queue, seen = [game], set()
    for position in queue:
        for action in position.legal_actions():
            (after := position.copy()).apply(action)
            if after.status == "won":
                return True
            key = after.position_key(), world_of(after).rng.state, is_timed and after.tick
            if key not in seen:
                seen.add(key)
                queue.append(after)
        if len(queue) > positions:
            return None
    return game.status == "won"


def proofs_of(game, steps):
    """Return what each proof says by itself, since a win or another proof would hide its fault."""
    if game.status != "playing":
        return []
    check = GoalCheck(game, Budget())
    reasons = [check.why_impossible()]
    for proof in (
        lambda budget: find_jam(Line(game, budget), check, 2**28),
        lambda budget: WithoutCreatures(game, check, budget).exhaust(2**28),
        lambda budget: exhaust_real_game(Line(game, budget), check, 2**28),
    ):
        budget = Budget(steps)
        with contextlib.suppress(OutOfBudget, Win):
            reasons += take_turns({proof(budget): 1}, budget)
    return list(filter(None, reasons))


@st.composite
def boulder_rooms(draw):
    """Draw small rooms of boulders, some spare, with a door, a bomb, a portal or a way out."""
    things = [*"@", *"BS" * draw(st.integers(1, 2)), *"#" * draw(st.integers(0, 3))]
    things += draw(st.sampled_from(["", "B", "BS", "b", "PP", "$", "+", "+B", "++b", "kD", "E"]))
    cells = draw(st.permutations(things + ["."] * (16 - len(things))))
    gate = draw(st.sampled_from("&&G.#B"))
    rows = [
        "".join(cells[n : n + 4]) + end
        for n, end in zip(range(0, 16, 4), ["+#", f"{gate}E", "+#", "+#"], strict=True)
    ]
    goal = draw(
        st.sampled_from(
            ["boulders", "exit", "exit AND boulders", "boulders OR exit", "treasure AND exit"]
        )
    )
    return game_on(goal, " ".join(rows), "peaceful", Rules(spider_spawn_period=0, bomb_radius=1))


@pytest.mark.parametrize(("goal", "picture"), PUZZLES)
def test_the_oracle_and_the_solver_win_each_puzzle_as_it_stands(goal, picture):
    game = game_on(goal, picture, "standard", Rules(anduril_chance=0, spider_spawn_period=0))
    assert winnable(game, 20_000)
    assert solve(game, seconds=None, steps=10**6).verdict == "solved"


@examples(30)
@given(tiny_games() | altered_puzzles() | boulder_rooms())
def test_verdicts_agree_with_exhaustive_search(game):
    truth = winnable(game)
    solution = solve(game, seconds=None, steps=1500 if truth is None else 10**6)
    event(f"{truth}: {solution.verdict}")
    if truth is not None:
        assert solution.verdict == ("solved" if truth else "impossible")
    if solution.verdict == "solved":
        game.play(solution.actions)
        assert game.status == "won"


@examples(60)
@given(tiny_games() | altered_puzzles() | boulder_rooms())
def test_no_proof_denies_a_win(game):
    if proofs := proofs_of(game, 1000):
        assert not winnable(game), proofs
