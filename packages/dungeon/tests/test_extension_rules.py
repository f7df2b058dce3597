"""What each kind of entity that an extension adds does in play."""

import pytest
from scenes import cells, held, played, scene, trail, waits

from dungeon import InvalidActionError, events, format_game, parse_game

pytestmark = pytest.mark.usefixtures("zoo")


def test_a_tile_acts_on_entering_and_not_on_standing_or_bumping():
    game = scene("@=#")
    assert game.apply("right")[1:] == (events.Hurt("lava", (1, 0), 4),)
    game.play("wait,right")
    assert (game.health, cells(game, "lava")) == (6, [(1, 0)])


def test_a_tile_at_the_far_end_of_a_portal_acts():
    assert played("right", "@P#1", "1 = portal, lava").health == 6


def test_a_death_on_a_tile_ends_the_tick():
    game = played("right", "@h1", "1 = lava, treasure", goal="treasure", player_health=4)
    *_, death = game.apply("right+use:health_potion")
    assert (str(death), game.status, game.health) == ("The lava kills you.", "lost", 0)
    assert held(game) == ["health_potion"]


def test_the_ring_revives_after_a_death_on_a_tile():
    game = played("right,right", "@o=", player_health=4)
    assert (game.cell, game.health, held(game)) == ((0, 0), 4, [])


def test_a_tile_acts_on_creatures_and_their_loot_drops():
    game = played("wait", "@..=U")
    assert (cells(game, "guard"), cells(game, "gem")) == ([], [(3, 0)])


def test_a_mercenary_that_dies_in_its_rush_takes_no_more_steps():
    game = played("wait", "@M=.M", mercenary_health=1, mercenary_rush_steps=3)
    assert cells(game, "mercenary") == []


def test_tiles_pass_a_visitor_on_until_something_is_in_the_way():
    game = played("right", "@--=.")
    assert (game.cell, game.health) == ((3, 0), 6)
    assert played("right", "@--#").cell == (2, 0)
    assert cells(played("wait", "@..--M"), "mercenary") == [(2, 0)]


def test_a_tile_can_trade_speak_and_vanish():
    game = played("right,right", "@=a?")
    assert [type(event).__name__ for event in game.apply("right")] == [
        *("Moved", "PickedUp", "Said", "Cleared")
    ]
    assert (held(game), game.health, cells(game, "shrine")) == (["sword"], 8, [])


def test_an_obstacle_blocks_walkers_and_boulders_until_a_blast():
    assert scene("@I").apply("right") == (events.Blocked("right", "pillar"),)
    assert played("right", "@BI").cell == (0, 0)
    assert trail(scene("@IM"), "mercenary", waits(2)) == [(2, 0), (2, 0)]
    assert cells(played("right", "@BSbI"), "pillar") == []


def test_an_obstacle_gives_way_to_its_price():
    assert played("right", "@T").cell == (0, 0)
    game = played("right,right", "@!T")
    assert (game.cell, held(game), cells(game, "tree")) == ((2, 0), ["club"], [])
    assert held(played("right,right,right", "@aa<")) == []


def test_nothing_is_paid_unless_the_whole_cell_gives_way():
    for stack in ("toll, toll", "toll, pillar", "toll, door"):
        game = played("right,right", "@%1", f"1 = {stack}")
        assert (game.cell, held(game)) == ((1, 0), ["gem"])


def test_an_item_can_count_as_treasure_be_built_and_be_used():
    assert (scene("@%", goal="treasure").status, played("right", "@%", goal="treasure").status) == (
        *("playing", "won"),
    )
    game = played("right,right,build:spring", "@a%#=")
    assert [str(event) for event in game.apply("use:spring")] == [
        "You use the spring.",
        "The spring takes you to 4,0.",
        "The lava costs you 4 health.",
    ]


def test_a_recipe_can_make_a_built_in_item():
    assert held(played("right,right,build:bomb", "@%%")) == ["bomb"]
    with pytest.raises(InvalidActionError, match="still needs 2 gems"):
        scene("@").apply("build:bomb")


def test_gear_fights_wears_and_destroys_spawners():
    game = played("right,right,wait,wait", "@!e...M")
    assert game.health == pytest.approx(10 - 6 / 2 / 10)
    assert [item.durability for item in game.inventory] == [2, 6]
    assert played("right,interact:2,0", "@!X", goal="enemies").status == "won"


def test_a_creature_moves_its_own_way_and_a_save_keeps_its_memory():
    game = scene("@#.U.#")
    assert trail(game, "guard", waits(2)) == [(2, 0), (2, 0)]
    assert trail(parse_game(format_game(game)), "guard", waits(2)) == [(3, 0), (4, 0)]


def test_a_creature_is_an_enemy_that_swamps_slow():
    game = scene("@.~U", goal="enemies")
    assert trail(game, "guard", waits(3)) == [(2, 0), (2, 0), (1, 0)]
    game.apply("wait")
    assert (game.status, game.health, cells(game, "gem")) == ("won", pytest.approx(9.796), [(0, 0)])


def test_a_creature_spawns_only_on_a_map_that_holds_it_or_its_source():
    assert len(cells(played(waits(12), "@#.N.", mode="peaceful"), "wasp")) == 2
    assert len(cells(played(waits(8), "@..V.", mode="peaceful"), "bat")) == 3
    assert cells(played(waits(12), "@...."), "wasp", "bat") == []


def test_a_rewind_replays_behaviours():
    game = played("right,right,right,wait", "@t?.#.U../.........", mode="peaceful")
    earlier = game.entities("guard", "shrine")
    game.play("wait,wait,rewind:2")
    assert game.entities("guard", "shrine") == earlier
