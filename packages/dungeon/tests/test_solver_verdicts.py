"""The solver's verdicts, held against a search that knows nothing but the rules."""

from hypothesis import event, given, settings
from hypothesis import strategies as st

from dungeon import Game, Map, Mode, Placement
from dungeon.solver import solve
from dungeon.strategies import rule_sets

DEPTH = 6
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
                if after not in alike:
                    alike.append(after)
        layer = [each for alike in following.values() for each in alike]
    return any(position.status == "won" for position in layer)


@settings(max_examples=settings().max_examples * 4)
@given(tiny_games())
def test_verdicts_agree_with_exhaustive_search(game):
    has_history = any("time" in each.type for each in game.map.entities)
    winnable = wins_within(game, 4 if has_history else DEPTH)
    solution = solve(game, seconds=60 if winnable else 0.2)
    event(str(solution.verdict))
    if winnable:
        assert solution.verdict == "solved"
    if solution.verdict == "solved":
        game.play(solution.actions)
        assert game.status == "won"
