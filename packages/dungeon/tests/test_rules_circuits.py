import pytest
from scenes import cells, held, played, scene, waits

from dungeon import events

PRESSED = "% = switch, boulder"


def lit(game):
    return game.entities("light_bulb")[0].on


def blasts(happened):
    return [event.cell for event in happened if isinstance(event, events.Exploded)]


def test_X1_a_placed_bomb_stays_and_a_carried_one_never_explodes():
    assert held(played("right,use:bomb,wait", "@b")) == []
    assert held(played("right,right", "@bBS")) == ["bomb"]


def test_X2_a_bomb_goes_off_when_a_neighbouring_switch_comes_on():
    assert blasts(scene("@BSb").apply("right")) == [(3, 0)]
    assert blasts(scene("@BS./...b").apply("right")) == []


def test_X2_a_switch_that_was_on_when_the_bomb_was_placed_never_fires_it():
    game = scene(".b../@%../....", PRESSED)
    happened = game.play("right,down,right,right,up,left")
    assert [e.on for e in happened if isinstance(e, events.Switched)] == [False, True]
    assert blasts(happened) == []


def test_X3_a_switch_pressed_by_the_placing_tick_is_already_on():
    assert blasts(scene("@bBS").play("right,right+use:bomb,wait")) == []
    assert blasts(scene("@b./BS./...").play("right,use:bomb,left,wait")) == []
    assert blasts(scene(".@b/.BS").play("right,use:bomb,left,left,down,right")) == [(2, 0)]


@pytest.mark.parametrize(("logic", "fired"), [("", []), ("logic=or", [(4, 0)]), ("logic=and", [])])
def test_X3_X4_only_a_logic_bomb_listens_to_wires(logic, fired):
    assert blasts(scene("@BS+b", f"b = bomb {logic}").apply("right")) == fired


def test_X4_a_logic_bomb_needs_its_condition_to_turn_true_and_not_never_fires():
    off_then_on = "right,down,right,right,up,left"
    game = scene(".b../@%../....", PRESSED, "b = bomb logic=or")
    assert blasts(game.play(waits(2))) == []
    assert blasts(game.play(off_then_on)) == [(1, 0)]
    assert blasts(scene(".b../@%../....", PRESSED, "b = bomb logic=not").play(off_then_on)) == []


@pytest.mark.parametrize(("figures", "radius"), [({}, 2), ({"bomb_radius": 3}, 3)])
def test_X5_X6_the_blast_is_a_disc_that_walls_do_not_stop(figures, radius):
    rows = ["#" * 9] * 4 + ["#@BSb####"] + ["#" * 9] * 4
    game = played("right", "/".join(rows), **figures)
    walls = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "#"]
    outside = [(x, y) for x, y in walls if (x - 4) ** 2 + (y - 4) ** 2 >= (radius + 1) ** 2]
    assert cells(game, "wall") == outside
    assert (2, 2) not in outside
    assert (game.cell, game.health) == ((2, 4), 10)


def test_X6_a_blast_takes_everything_but_the_player_and_drops_no_loot():
    game = scene("@BSbM$/..E.PD", one_ring_chance=1)
    assert events.Killed(4, "mercenary", (4, 0), ()) in game.apply("right")
    assert [entity.type for entity in game.entities()] == ["player"]


def test_X7_bombs_fire_together_and_do_not_set_each_other_off():
    game = scene("@BSb.b.#/..b.....")
    assert blasts(game.play("right,wait")) == [(3, 0), (2, 1)]
    assert (cells(game, "bomb"), cells(game, "wall")) == ([], [(7, 0)])


def test_W1_only_a_boulder_presses_a_switch_and_only_while_on_it():
    game = scene("@BS./..L.")
    assert [(game.apply("right"), lit(game))[1] for _ in range(2)] == [True, False]
    assert scene("@%", PRESSED).entities("switch")[0].on


@pytest.mark.parametrize(
    ("picture", "on"),
    [
        ("@%+++L", True),
        ("@%+./..+L", True),
        ("@%+../...+L", False),
        ("@%S+L", False),
        ("@%G+L", False),
    ],
)
def test_W2_only_joined_wires_conduct(picture, on):
    rows = picture.split("/")
    padded = "/".join(row.ljust(max(map(len, rows)), ".") for row in rows)
    assert lit(played("wait", padded, PRESSED)) == on


def test_W2_a_switch_counts_once_however_many_wires_lead_to_it():
    assert lit(played("wait", "@%+/.+L", PRESSED, "L = light_bulb logic=xor"))


def test_W3_a_boulder_does_not_press_a_logic_switch():
    assert not lit(played("right", "@BSL", "S = switch logic=or"))


def test_W4_switches_settle_before_a_bulb_that_comes_earlier_on_the_map():
    assert lit(played("left", "L1SB@", "1 = switch logic=or"))


@pytest.mark.parametrize(("row", "push", "ticks"), [("@BS11L", "right", 1), ("L11SB@", "left", 2)])
def test_W5_a_signal_against_reading_order_takes_a_tick_for_each_switch(row, push, ticks):
    game = scene(row, "1 = switch logic=or")
    assert [(game.apply(action), lit(game))[1] for action in (push, "wait")] == [ticks == 1, True]


def test_W6_an_xor_bulb_beside_an_xor_switch_stays_off():
    game = played("right", "@BS+++/...1.L", "1 = switch logic=xor", "L = light_bulb logic=xor")
    assert [switch.on for switch in game.entities("switch")] == [True, True]
    assert not lit(game)


def test_W7_the_player_meets_a_door_as_the_last_tick_left_it():
    game = scene("@G%", PRESSED)
    assert events.Switched("switch_door", (1, 0), True) in game.apply("right")
    assert game.cell == (0, 0)
    game.apply("right")
    assert game.cell == (1, 0)


FEEDERS = ["", "S", "%", "SS", "%S", "%%", "%%S", "%%%"]


@pytest.mark.parametrize(
    ("logic", "true_for"),
    [
        pytest.param("or", ["%", "%S", "%%", "%%S", "%%%"], id="W8"),
        pytest.param("and", ["%%", "%%%"], id="W9"),
        pytest.param("xor", ["%", "%S"], id="W10"),
        pytest.param("not", ["", "S", "SS"], id="W11"),
        pytest.param("co_and", ["%%", "%%S", "%%%"], id="W12"),
    ],
)
def test_W8_W9_W10_W11_W12_the_truth_tables(logic, true_for):
    def bulb(feeders):
        legend = [f"L = light_bulb logic={logic}", *([PRESSED] if "%" in feeders else [])]
        return lit(played("wait", f"{feeders:.<3}.@/+++L.", *legend))

    assert [feeders for feeders in FEEDERS if bulb(feeders)] == true_for


def test_W12_co_and_needs_two_feeders_that_came_on_in_one_tick():
    bulb = "L = light_bulb logic=co_and"
    assert not lit(played("right", "@BSL%", bulb, PRESSED))
    assert lit(played("right", "@BSL/..+1", bulb, "1 = switch logic=or"))


def test_X1_a_bomb_keeps_its_logic_when_carried_and_placed():
    game = played("right,use:bomb", "@b", "b = bomb logic=xor")
    assert [bomb.logic for bomb in game.entities("bomb")] == ["xor"]


def test_X6_a_blast_reaches_the_map_s_first_row_and_column():
    assert cells(played("left", "#..../#bSB@"), "wall") == []


def test_W12_positions_differ_by_which_switches_came_on_together_but_not_by_when():
    def key(actions):
        legend = ("1 = switch logic=or", "L = light_bulb logic=co_and")
        return played(actions, "..../@BS1/..../L...", *legend).position_key()

    assert key("right") == key("wait,right") != key("wait")
