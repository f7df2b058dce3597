import pytest
from scenes import cells, held, played, scene

from dungeon import Direction, events

LOCKS = ("k = key key=1", "D = door key=1")


@pytest.mark.parametrize("way", Direction)
def test_P1_the_player_cannot_leave_the_map(way):
    game = scene("@")
    assert game.apply(way) == (events.Blocked(way, None),)
    assert (game.cell, game.tick) == ((0, 0), 1)


@pytest.mark.parametrize(
    ("symbol", "kind"), [("#", "wall"), ("X", "zombie_toast_spawner"), ("G", "switch_door")]
)
def test_P2_walls_spawners_and_closed_switch_doors_refuse_the_move(symbol, kind):
    game = scene(f"@{symbol}.")
    assert game.apply("right") == (events.Blocked("right", kind),)
    assert game.cell == (0, 0)


def test_P3_a_matching_key_opens_a_door_for_good_and_is_spent():
    game = played("right", "@kD", *LOCKS)
    assert game.apply("right") == (events.DoorOpened((2, 0), "key"), events.Moved("right", (2, 0)))
    game.play("left,right")
    assert (game.cell, held(game)) == ((2, 0), [])


@pytest.mark.parametrize("legend", [("k = key key=2", "D = door key=1"), ()])
def test_P3_another_key_or_one_with_no_id_opens_nothing(legend):
    game = played("right,right", "@kD", *legend)
    assert (game.cell, held(game)) == ((1, 0), ["key"])


@pytest.mark.parametrize(("row", "left"), [("@k*D", ["sun_stone"]), ("@*kD", ["sun_stone", "key"])])
def test_P3_the_earlier_opener_is_used(row, left):
    assert held(played("right,right,right", row, *LOCKS)) == left


@pytest.mark.parametrize("row", ["@B", "@B#", "@BB.", "@BD.", "@BX.", "@BG."])
def test_P4_a_boulder_needs_an_open_cell_beyond_it(row):
    assert played("right", row).cell == (0, 0)


@pytest.mark.parametrize("row", ["@B.", "@B$", "@BE", "@B~", "@BP.P"])
def test_P4_a_boulder_comes_to_rest_on_anything_open(row):
    game = scene(row)
    assert game.apply("right") == (events.Pushed((2, 0)), events.Moved("right", (1, 0)))
    assert cells(game, "boulder") == [(2, 0)]


def test_P5_portals_pair_in_map_order_and_an_odd_one_is_floor():
    assert played("right", "@P#P#P#P").cell == (3, 0)
    assert played("right", "P#P#@P#P").cell == (7, 0)
    assert played("right", "P#P#@P").cell == (5, 0)


def test_P6_a_portal_carries_the_player_once():
    game = scene("@P#P")
    assert game.apply("right") == (events.Moved("right", (1, 0)), events.Teleported((3, 0)))
    game.apply("wait")
    assert game.cell == (3, 0)


def test_P6_a_blocked_far_end_refuses_the_move_before_a_door_opens():
    game = played("right", "@k1#2", LOCKS[0], "1 = portal, door key=1", "2 = portal, boulder")
    assert game.apply("right") == (events.Blocked("right", "portal"),)
    assert held(game) == ["key"]


def test_P7_swamps_do_not_slow_the_player_who_can_leave_a_blocked_cell():
    assert played("right,right,right", "@~~.").cell == (3, 0)
    assert played("right", "@.", "@ = player, boulder").cell == (1, 0)


def test_P8_everything_is_picked_up_in_order_but_a_second_key():
    game = scene("@", "@ = player, wood, key key=1, key key=2, arrow")
    assert game.apply("wait") == tuple(map(events.PickedUp, ["wood", "key", "arrow"]))
    game.apply("wait")
    assert [item.key for item in game.inventory] == [None, 1, None]
    assert [key.key for key in game.entities("key")] == [2]


def test_P8_items_beneath_a_placed_bomb_are_still_taken():
    game = played("right,right+use:bomb", "@b$")
    assert (held(game), cells(game, "bomb")) == (["treasure"], [(2, 0)])


def test_P8_a_second_key_stays_even_behind_another_item():
    assert held(played("wait", "@", "@ = player, key, wood, key")) == ["key", "wood"]


def test_T2_building_on_a_time_portal_is_no_step_into_it():
    game = played("right,right", "@1O", "1 = wood, wood, treasure")
    assert game.apply("build:shield") == (events.Built("shield", ("wood", "wood", "treasure")),)
