"""One-row games whose results are known to four decimal places."""

import pytest

from dungeon import Game, Rules, parse_map

NO_LOOT = Rules(mercenary_armour_chance=0, one_ring_chance=0, anduril_chance=0)
LEGEND = "legend:\n n = switch logic=not\n o = switch logic=or"


def played(row, actions):
    game = Game(parse_map(f"goal: exit\nmap: {row}\n{LEGEND}"), rules=NO_LOOT, seed=0)
    game.play(actions)
    return game


def columns(game, kind):
    return [entity.cell[0] for entity in game.entities(kind)]


def near(health):
    return pytest.approx(health, abs=5e-5)


def test_g1_a_built_bow():
    game = played("@waaa....M", "right,right,right,right,build:bow,wait")
    assert (columns(game, "mercenary"), game.health) == ([], near(9.7307))


def test_b5_b7_an_ally_joins_in():
    game = played("@$..M....M", ["right", "interact:3,0", *["wait"] * 7])
    [ally] = game.entities("mercenary")
    assert (ally.ally, ally.cell, game.health) == (True, (2, 0), near(9.108))


def test_b13_the_rush():
    game = played("@M.M", "wait")
    assert (columns(game, "mercenary"), game.health) == ([1], near(8.6986))


def test_b3_b13_a_rush_starts_no_second_battle():
    game = played("@MM", "wait")
    assert (columns(game, "mercenary"), game.health) == ([0], near(8.6986))
    game.apply("wait")
    assert (columns(game, "mercenary"), game.health) == ([], near(7.2385))


def test_c2_a_mercenary_takes_a_portal():
    games = [played("@P#P.M", ["wait"] * ticks) for ticks in (1, 2, 3)]
    assert [columns(game, "mercenary") for game in games] == [[4], [1], []]
    assert games[-1].health == near(8.6986)


def test_w7_a_bulb_with_no_logic():
    assert played("@BSL", "right").entities("light_bulb")[0].on


def test_w5_a_loop_oscillates():
    bulbs = [played("@noL", ["wait"] * ticks).entities("light_bulb")[0] for ticks in (1, 2, 3, 4)]
    assert [bulb.on for bulb in bulbs] == [True, False, True, False]


def test_t1_to_t7_meeting_the_older_player():
    game = played("@t$.", "right,right,right,rewind:2")
    assert (game.tick, game.cell) == (1, (3, 0))
    assert [item.type for item in game.inventory] == ["time_turner", "treasure"]
    assert (columns(game, "treasure"), columns(game, "older_player")) == ([2], [1])
    game.apply("wait")
    assert columns(game, "older_player") == [2]
    game.apply("wait")
    assert (columns(game, "older_player"), game.health) == ([], near(6.3154))


def test_t6_t7_a_sun_stone_keeps_the_peace():
    game = played("@t*.", "right,right,right,rewind:2,wait,wait")
    assert (columns(game, "older_player"), game.health) == ([], 10)


def test_t2_the_time_portal():
    game = played("@.O", "right,right")
    assert (game.tick, game.cell, columns(game, "older_player")) == (0, (2, 0), [0])
    game.play("wait,wait")
    assert (columns(game, "older_player"), game.health) == ([], near(6.3154))
