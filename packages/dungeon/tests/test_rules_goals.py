import pytest
from scenes import played, scene

from dungeon import InvalidActionError, events


def test_O1_the_exit_must_be_reached_last():
    game = played("right", "@E$", goal="exit AND treasure")
    assert game.goals == ":exit AND :treasure"
    game.apply("right")
    assert (game.status, game.goals) == ("playing", ":exit")
    assert game.apply("left")[-1] == events.Won()
    assert (game.status, game.goals) == ("won", "")


def test_O2_allies_are_no_enemies_but_spawners_are():
    assert played("right,interact:3,0", "@$..M", goal="enemies").status == "won"
    game = played("right", "@sX", goal="enemies")
    assert game.status == "playing"
    game.apply("interact:2,0")
    assert game.status == "won"


def test_O3_every_switch_needs_a_boulder_logic_switches_too():
    assert played("right", "@BS", "S = switch logic=and", goal="boulders").status == "won"
    assert played("right", "@BS1", "1 = switch logic=or", goal="boulders").status == "playing"
    assert scene("@", goal="boulders").status == "won"


def test_O4_sun_stones_are_treasure_and_bombed_treasure_is_gone():
    assert played("right", "@$*", goal="treasure").status == "playing"
    assert played("right", "@BSb$*", goal="treasure").status == "won"


def test_O5_O6_the_goal_string_shows_what_is_left_of_the_tree():
    game = scene("@$#ZS", goal="(exit AND (treasure OR enemies)) OR (boulders AND treasure)")
    assert game.goals == "(:exit AND (:treasure OR :enemies)) OR (:boulders AND :treasure)"
    game.apply("right")
    assert game.goals == ":exit OR :boulders"


def test_O6_a_game_with_no_goal_is_never_won():
    game = played("right", "@E")
    assert (game.status, game.goals) == ("playing", ":none")


def test_O6_a_lost_game_keeps_a_goal_even_if_it_was_met():
    game = played("right", "@$A", goal="treasure", assassin_health=200)
    assert (game.status, game.goals) == ("lost", ":treasure")


def test_a_win_is_final():
    with pytest.raises(InvalidActionError, match="over"):
        played("right", "@E", goal="exit").apply("left")
