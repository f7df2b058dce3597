"""What holds for every game, shown with the strategies that we ship."""

import os
import pickle
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import invariant

from dungeon import (
    Build,
    IllegalArgumentError,
    Interact,
    InvalidActionError,
    Rewind,
    Tick,
    builtin_maps,
    events,
    format_game,
    format_map,
    parse_action,
    parse_game,
    parse_map,
    parse_rules,
)
from dungeon.strategies import GameMachine, actions, games, maps, playthroughs, rule_sets


def accepts(game, action):
    try:
        game.copy().apply(action)
    except (IllegalArgumentError, InvalidActionError):
        return False
    return True


@given(games(), st.lists(actions(), min_size=5, max_size=8))
def test_a_refused_action_changes_nothing(game, attempts):
    for action in attempts:
        before = format_game(game)
        try:
            game.apply(action)
        except (IllegalArgumentError, InvalidActionError):
            assert format_game(game) == before


@given(games())
def test_legal_actions_are_exactly_those_accepted(game):
    types = [item.type for item in game.inventory] + ["bomb", "health_potion"]
    candidates = {
        *(
            Tick(way, use)
            for way in (None, "up", "down", "left", "right")
            for use in (None, *types)
        ),
        *map(Build, ["bow", "shield", "sceptre", "midnight_armour", "sword"]),
        *(Interact((x, y)) for x in range(game.map.width) for y in range(game.map.height)),
        *map(Rewind, [0, 1, 5]),
    }
    legal = game.legal_actions()
    assert len(set(legal)) == len(legal)
    assert set(legal) == {action for action in candidates if accepts(game, action)}


@given(playthroughs(), st.data())
def test_a_stored_game_plays_on_as_the_original_would(play, data):
    split = data.draw(st.integers(0, len(play.actions)))
    game = play.start()
    game.play(play.actions[:split])
    restored = [parse_game(format_game(game)), pickle.loads(pickle.dumps(game)), game.copy()]
    happened = game.play(play.actions[split:])
    for each in restored:
        assert each.play(play.actions[split:]) == happened
        assert each == game


@given(maps(), rule_sets(), actions())
def test_maps_rules_and_actions_round_trip(level, rules, action):
    assert parse_map(format_map(level, "text")) == level
    assert parse_map(level.to_json()) == level
    assert parse_rules(rules.to_json()) == rules
    assert parse_action(str(action)) == action


@given(
    playthroughs(maps=maps(types=["time_turner", "zombie_toast", "treasure", "boulder", "switch"]))
)
def test_a_rewind_restores_the_map_as_it_stood_after_that_tick(play):
    def scenery(game):
        return [each for each in game.entities() if each.type not in ("player", "older_player")]

    game = play.start()
    past = {0: scenery(game)}
    for action in play.actions:
        before = game.tick
        game.apply(action)
        if isinstance(action, Rewind):
            assert game.tick == max(0, before - action.ticks)
            assert scenery(game) == past[game.tick]
        past[game.tick] = scenery(game)


RANDOM_PLAY = """
from dungeon import Game, builtin_map, builtin_maps, format_game
from gamerules import Rng

for name in builtin_maps():
    game, rng = Game(builtin_map(name), "hard", seed=3), Rng(4)
    for _ in range(120):
        if legal := game.legal_actions():
            game.apply(rng.choice(legal))
    print(name, format_game(game))
"""


def test_equal_seeds_give_equal_games_across_processes():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", RANDOM_PLAY],
            env=os.environ | {"PYTHONHASHSEED": salt},
            text=True,
        )
        for salt in ("1", "2")
    )
    assert first == second
    assert all(name in first for name in builtin_maps())


class SoundGame(GameMachine):
    def after(self, before, action, happened):
        travelled = any(isinstance(event, events.Travelled) for event in happened)
        assert travelled or self.game.tick == before.tick + isinstance(action, Tick)
        assert all(str(event).endswith(".") for event in happened)

    @invariant()
    def ids_are_unique_and_everything_is_on_the_map(self):
        game = self.game
        ids = [each.id for each in (*game.entities(), *game.inventory)]
        assert len(set(ids)) == len(ids)
        assert all(
            0 <= x < game.map.width and 0 <= y < game.map.height
            for x, y in (each.cell for each in game.entities())
        )

    @invariant()
    def the_player_is_within_bounds(self):
        game = self.game
        assert 0 <= game.health <= game.full_health
        assert (game.health == 0) == (game.status == "lost")
        assert (game.goals == "") == (game.status == "won")
        assert [item.type for item in game.inventory].count("key") <= 1

    @invariant()
    def plain_switches_follow_their_boulders(self):
        boulders = {boulder.cell for boulder in self.game.entities("boulder")}
        for switch in self.game.entities("switch"):
            assert switch.logic or switch.on == (switch.cell in boulders)


TestSoundGame = SoundGame.TestCase
