"""The solver's verdicts, held against a search that knows nothing but the rules."""

from unittest import mock

from hypothesis import event, given
from hypothesis import strategies as st
from profiles import examples

from dungeon import Game, Map, Mode, Placement, parse_map
from dungeon.solver import solve
from dungeon.strategies import rule_sets

DEPTH = 6
# A rare map branches without end. Cutting it short can miss a win, but never invents one.
WIDTH = 1000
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
# Each turns on one rule that a proof must allow for.
PUZZLES = [
    ("exit", "@BSb#.E"),
    ("treasure", "@BSb#$"),
    ("boulders", "@BSb#S"),
    ("enemies", "@BSb#Z"),
    ("exit", "@b..#E .BS.##"),
    ("exit", "@BS#. ..+GE"),
    ("exit", ".BS+# @B.+& ##S#E"),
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


@st.composite
def altered_puzzles(draw):
    """Draw a puzzle with a few cells changed, which leaves it near the edge of the possible."""
    goal, picture = draw(st.sampled_from(PUZZLES))
    marks = list(picture)
    places = [place for place, mark in enumerate(marks) if mark not in "@ "]
    for place in draw(st.lists(st.sampled_from(places), max_size=2)):
        marks[place] = draw(st.sampled_from(".#BSb$*kDMZxXoOi"))
    rows = "".join(marks).replace(" ", "\n ")
    level = parse_map(f"goal: {goal}\nmap:\n {rows}\n{LEGEND}")
    return Game(level, draw(st.sampled_from(Mode)), rules=draw(st.none() | rule_sets()), seed=0)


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


def wins_within(game, depth):
    """Try every sequence of actions, merging only games that are equal in all respects."""
    layer = [game]
    for _ in range(depth):
        following = {}
        for position in layer:
            if position.status == "won":
                return True
            for action in position.legal_actions():
                after = position.copy()
                after.apply(action)
                alike = following.setdefault((after.position_key(), after.tick), [])
                # Looking through them all would cost more than following a few twice.
                if after not in alike[:4]:
                    alike.append(after)
        layer = [each for alike in following.values() for each in alike][:WIDTH]
    return any(position.status == "won" for position in layer)


def has_a_quick_win(game):
    has_history = any("time" in each.type for each in game.map.entities)
    return wins_within(game, DEPTH - has_history)


@examples(30)
@given(tiny_games() | altered_puzzles())
def test_verdicts_agree_with_exhaustive_search(game):
    winnable = has_a_quick_win(game)
    solution = solve(game, seconds=None, steps=10**6 if winnable else 1500)
    event(str(solution.verdict))
    if winnable:
        assert solution.verdict == "solved"
    if solution.verdict == "solved":
        game.play(solution.actions)
        assert game.status == "won"


@examples(80)
@given(altered_puzzles())
def test_no_proof_denies_a_win(game):
    # On a tiny map the search would win before a wrong proof could finish, and so hide it.
    with mock.patch("dungeon.solver.search.Search.run", lambda search: iter(())):
        solution = solve(game, seconds=None, steps=1500)
    event(str(solution.verdict))
    if solution.verdict == "impossible":
        assert not has_a_quick_win(game)
