import pytest
from scenes import cells, evenly, played, rates, scene, trail, waits

POTION = "@ = player, invincibility_potion"
ZOMBIE, DRINK = "zombie_toast", "use:invincibility_potion"


def swamp(symbol, factor, *others):
    return ", ".join([f"{symbol} = swamp_tile movement_factor={factor}", *others])


def xs(places):
    return [x for x, _ in places]


@pytest.mark.parametrize(
    ("factor", "path"), [(1, [5, 4, 3, 2]), (2, [5, 5, 4, 3]), (3, [5, 5, 5, 4])]
)
def test_C1_a_creature_leaves_a_swamp_after_its_factor(factor, path):
    assert xs(trail(scene("@....~M", swamp("~", factor)), "mercenary", waits(4))) == path


def test_C1_the_count_starts_again_in_the_next_swamp():
    assert xs(trail(scene("@...~~M"), "mercenary", waits(5))) == [5, 5, 4, 4, 3]


@pytest.mark.parametrize(("use_portals", "x"), [(True, 2), (False, 4)])
def test_C2_mercenaries_use_portals_unless_told_not_to(use_portals, x):
    game = played("wait", "@.P#PM", mercenaries_use_portals=use_portals)
    assert cells(game, "mercenary") == [(x, 0)]


def test_C2_portals_are_floor_to_a_zombie():
    assert cells(played("wait", "@.P#PZ"), ZOMBIE) == [(4, 0)]


@pytest.mark.parametrize(("symbol", "kind"), [("Z", ZOMBIE), ("H", "hydra")])
def test_C3_a_wanderer_takes_each_step_evenly_and_never_rests(symbol, kind):
    game = scene(f"@#.#/#.{symbol}./##B#")
    assert rates(game, "wait", lambda g: cells(g, kind)[0]) == evenly((2, 0), (1, 1), (3, 1))


def test_C3_a_wanderer_with_no_step_stays():
    assert cells(played("wait", "@#Z"), ZOMBIE) == [(2, 0)]


@pytest.mark.parametrize(("factor", "step"), [(2, (1, 0)), (3, (2, 1)), (4, (2, 1))])
def test_C4_pursuit_takes_the_cheapest_route_and_neighbour_order_breaks_ties(factor, step):
    assert cells(played("wait", "@~M/...", swamp("~", factor)), "mercenary") == [step]


def test_C4_pursuit_counts_swamps_and_portals_far_ahead():
    around = played("wait", "@~..M/.###./.....", swamp("~", 9))
    assert cells(around, "mercenary") == [(4, 1)]
    assert cells(played("wait", "@.P.......M.P"), "mercenary") == [(11, 0)]


def test_C4_a_mercenary_in_the_player_s_cell_stays():
    assert xs(trail(scene(".@M", mode="peaceful"), "mercenary", waits(2))) == [1, 1]


@pytest.mark.parametrize(
    ("row", "x"), [("@#.M.", 2), ("@#~M.", 4), ("@#~M~", 3), ("@#M", 2), ("@#~1~", 2)]
)
def test_C5_with_no_route_a_mercenary_goes_to_the_easiest_ground(row, x):
    legend = ["1 = mercenary, boulder"] if "1" in row else []
    assert cells(played("wait", row, *legend), "mercenary") == [(x, 0)]


def test_C5_there_is_no_route_to_a_player_in_a_blocked_cell():
    assert cells(played("wait", "@.~M.", "@ = player, boulder"), "mercenary") == [(4, 0)]


@pytest.mark.parametrize(
    ("symbol", "kind"), [("M", "mercenary"), ("Z", ZOMBIE), ("H", "hydra"), ("x", "spider")]
)
def test_C6_enemies_flee_one_step_into_swamps_and_dead_ends(symbol, kind):
    game = played("wait", f"@..~{symbol}~#", POTION, swamp("~", 1))
    start = cells(game, kind)[0][0]
    path = xs(trail(game, kind, [DRINK, *waits(3)]))
    assert path == [min(start + step, 5) for step in (1, 2, 3, 4)]


def test_C6_fleeing_goes_by_walking_distance_not_by_straight_line():
    game = scene("@#./.#1/...", POTION, swamp("1", 2, "zombie_toast"))
    assert trail(game, ZOMBIE, ["wait", DRINK]) == [(2, 1), (2, 0)]


def test_C7_an_ally_follows_at_one_step_and_makes_way():
    game = played("right,interact:3,0", "@$..M")
    assert xs(trail(game, "mercenary", ["wait", "wait", "left", "right"])) == [2, 2, 1, 0]


def test_C7_an_ally_with_nowhere_to_go_stays_in_the_player_s_cell():
    game = played("wait,interact:0,0,wait", "@", "@ = player, treasure, mercenary", mode="peaceful")
    assert cells(game, "mercenary") == [(0, 0)]


RING = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]


def test_C8_a_spider_goes_up_then_circles_clockwise_over_walls():
    assert trail(scene("###@/#x#./###."), "spider", waits(10)) == RING + RING[:2]


def test_C8_on_the_top_row_the_centre_moves_down():
    assert trail(scene(".x.@/..../...."), "spider", waits(9)) == RING + RING[:1]


def test_C8_a_boulder_above_sends_it_anticlockwise_and_two_hold_it():
    assert trail(scene(".B.@/.x../...."), "spider", waits(3)) == [(0, 0), (0, 1), (0, 2)]
    assert trail(scene("BB.@/.x../...."), "spider", waits(2)) == [(1, 1), (1, 1)]


def test_C9_a_boulder_turns_a_spider_and_costs_it_the_turn():
    path = trail(scene("...@/.xB./...."), "spider", waits(5))
    assert path == [(1, 0), (2, 0), (2, 0), (1, 0), (0, 0)]


def test_C10_the_border_turns_a_spider_like_a_boulder():
    path = trail(scene("..@/.../x../..."), "spider", waits(8))
    assert path == [(0, 1), (1, 1), (1, 2), (1, 3), (0, 3), (0, 3), (1, 3), (1, 2)]


def test_C11_a_spider_s_circle_moves_with_it_when_it_flees():
    game = scene("@...../..x.../......", POTION, invincibility_ticks=1)
    assert trail(game, "spider", ["wait", DRINK, *waits(2)]) == [(2, 0), (2, 1), (3, 1), (3, 2)]


def test_C2_without_portals_a_route_does_not_count_on_them():
    game = played("wait", "@.P.......M.P", mercenaries_use_portals=False)
    assert cells(game, "mercenary") == [(9, 0)]


def test_C3_a_walled_in_mercenary_stays_while_the_player_is_unseen():
    game = played("wait,use:invisibility_potion", "@#M", "@ = player, invisibility_potion")
    assert cells(game, "mercenary") == [(2, 0)]


def test_C9_a_spider_between_two_boulders_turns_at_each():
    path = trail(scene("...@/BxB./...."), "spider", waits(7))
    assert path == [(1, 0), (2, 0), (2, 0), (1, 0), (0, 0), (0, 0), (1, 0)]
