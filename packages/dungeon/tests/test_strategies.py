import pytest
from hypothesis import Phase, find, given
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from profiles import examples

from dungeon import EntityType, Game, Map, Rules, builtin_map, builtin_maps, events
from dungeon.strategies import games, maps, playthroughs

FROM_EXTENSIONS = ("Hurt", "Carried", "Cleared", "Said")


def happenings(play):
    return {type(event).__name__ for event in play.start().play(play.actions)}


@pytest.mark.slow
def test_play_reaches_every_kind_of_event_the_rare_ones_too():
    unseen = set(events.__all__) - {"Event", *FROM_EXTENSIONS}

    def sees_the_last(play):
        unseen.difference_update(happenings(play))
        return not unseen

    patient = examples(5000, phases=[Phase.generate])
    find(playthroughs(), sees_the_last, settings=patient)
    assert unseen == set()


@pytest.mark.slow
def test_a_failure_shrinks_to_a_short_game_that_can_be_replayed():
    play = find(playthroughs(), lambda play: "PickedUp" in happenings(play))
    assert len(play.actions) == 1
    assert play.rules == Rules()
    assert f"actions '{play.actions[0]}'" in repr(play)
    assert play.end().inventory


@given(maps(max_width=3, max_height=2, max_entities=4, types=["Boulder", "switch", "bomb"]))
def test_arguments_bound_the_maps(level):
    assert level.width <= 3
    assert level.height <= 2
    assert len(level.entities) <= 5
    assert {each.type for each in level.entities} <= {"player", "boulder", "switch", "bomb"}


@given(games(maps=st.just(builtin_map("first-steps")), modes=st.just("hard"), max_actions=4))
def test_arguments_bound_the_games(game):
    assert (game.map.name, game.mode) == ("first-steps", "hard")
    assert game.tick <= 4


@examples(10)
@given(st.from_type(Game), st.from_type(Map), st.from_type(Rules))
def test_the_types_are_registered(game, level, rules):
    assert Game(level, game.mode, rules=rules).tick == 0


@pytest.mark.parametrize(
    "build",
    [
        lambda: maps(max_width=0),
        lambda: maps(max_entities=-1),
        lambda: maps(types=[]),
        lambda: maps(types=["player"]),
        lambda: games(max_actions=-1),
    ],
)
def test_impossible_arguments_raise(build):
    with pytest.raises(InvalidArgument):
        build()


def test_the_built_in_maps_show_every_type_and_logic_and_load_without_warnings():
    levels = [builtin_map(name) for name in builtin_maps()]
    placed = [each for level in levels for each in level.entities]
    made_in_play = {"older_player", "midnight_armour"}
    assert {each.type for each in placed} == set(EntityType) - made_in_play
    assert {each.logic for each in placed} == {None, "and", "or", "xor", "not", "co_and"}
    assert [level.warnings for level in levels if level.warnings] == []


@given(st.from_type(EntityType))
def test_an_entity_type_is_drawn_from_its_class(kind):
    assert kind is getattr(EntityType, kind.name) is EntityType(kind.value.title())
