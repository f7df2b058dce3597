import pytest
from scenes import cells, evenly, held, played, rates, scene, trail, waits

from dungeon import IllegalArgumentError, InvalidActionError, events

INVINCIBLE, INVISIBLE = "use:invincibility_potion", "use:invisibility_potion"
STUCK = "swamp_tile movement_factor=99"


def holding(items, picture="@", *legend, **options):
    return played("wait", picture, f"@ = player, {', '.join(items.split())}", *legend, **options)


def built(kind, items):
    game = holding(items)
    game.apply(f"build:{kind}")
    return " ".join(held(game))


def is_ally(game):
    return game.entities("mercenary", "assassin")[0].ally


def test_U1_a_potion_governs_the_tick_in_which_it_is_drunk():
    game = holding("invincibility_potion", "@.M")
    assert trail(game, "mercenary", [INVINCIBLE]) == [(2, 0)]
    unseen = holding("invisibility_potion", "@1", f"1 = mercenary, {STUCK}")
    unseen.apply(f"right+{INVISIBLE}")
    assert unseen.health == 10


@pytest.mark.parametrize(("mode", "full"), [("standard", 10), ("hard", 8)])
def test_U2_a_health_potion_restores_the_mode_s_full_health(mode, full):
    game = holding("health_potion mercenary", mode=mode)
    assert game.health < full
    assert game.apply("use:health_potion") == (events.Used("health_potion"),)
    assert (game.health, held(game)) == (full, [])


@pytest.mark.parametrize(
    ("kind", "ticks"), [("invincibility_potion", 5), ("invisibility_potion", 10)]
)
@pytest.mark.parametrize("late", [0, 1])
def test_U3_U4_a_potion_lasts_its_ticks_counting_the_first(kind, ticks, late):
    game = holding(kind, "@1", f"1 = mercenary, {STUCK}")
    happened = game.play([f"use:{kind}", *waits(ticks - 2 + late), "right"])
    assert (game.health < 10) == late
    assert happened.count(events.PotionEnded(kind)) == 1


def test_U3_invincibility_does_nothing_in_hard_mode():
    game = holding("invincibility_potion", mode="hard")
    game.apply(INVINCIBLE)
    assert (game.invincible_for, held(game)) == (0, [])


def test_U4_mercenaries_wander_from_an_invisible_player_even_if_invincible():
    legend = (
        "@ = player, invisibility_potion, invincibility_potion",
        "1 = mercenary, swamp_tile movement_factor=3",
    )
    seen = rates(
        scene("@..1.", *legend), ["wait", INVINCIBLE, INVISIBLE], lambda g: cells(g, "mercenary")[0]
    )
    assert seen == evenly((2, 0), (4, 0))


def test_U5_an_ally_follows_an_invisible_player():
    game = holding("invisibility_potion treasure", "M..@.....")
    game.apply("interact:1,0")
    path = trail(game, "mercenary", [f"right+{INVISIBLE}", "right", "right", "right"])
    assert path == [(2, 0), (3, 0), (4, 0), (5, 0)]


def test_U6_timers_are_separate_and_restart():
    game = holding("invisibility_potion invisibility_potion invincibility_potion")
    game.play([INVISIBLE, INVINCIBLE, INVISIBLE])
    assert (game.invisible_for, game.invincible_for) == (9, 3)


def test_R1_a_bow_takes_wood_and_three_arrows():
    assert built("bow", "arrow wood arrow arrow arrow wood") == "arrow wood bow"
    with pytest.raises(InvalidActionError, match="3 arrow"):
        built("bow", "wood arrow arrow")


def test_R2_R8_a_shield_takes_a_key_then_a_stone_then_treasure():
    assert built("shield", "treasure sun_stone key wood wood") == "treasure sun_stone shield"
    assert built("shield", "treasure sun_stone wood wood") == "treasure shield"
    assert built("shield", "treasure wood wood") == "shield"


@pytest.mark.parametrize(
    ("items", "left"),
    [
        ("key wood treasure arrow arrow", "key wood sceptre"),
        ("key wood treasure arrow", "key arrow sceptre"),
        ("key wood arrow arrow", "wood sceptre"),
        ("key wood", "sceptre"),
    ],
)
def test_R3_R7_the_sceptre_s_recipes_in_order_each_using_up_the_stone(items, left):
    assert built("sceptre", f"sun_stone {items}") == left


def test_R4_midnight_armour_needs_no_zombie_but_ignores_spawners():
    assert holding("sun_stone armour", "@#X").buildables == ("midnight_armour",)
    game = holding("sun_stone armour", "@#Z")
    assert game.buildables == ()
    with pytest.raises(InvalidActionError, match="zombie"):
        game.apply("build:midnight_armour")


def test_R5_R6_a_stone_opens_every_door_but_no_switch_door_and_is_kept():
    game = holding("sun_stone", "@D1G", "1 = door key=7")
    game.play("right,right,right")
    assert (game.cell, held(game)) == ((2, 0), ["sun_stone"])
    with pytest.raises(IllegalArgumentError, match="cannot be used"):
        game.apply("use:sun_stone")


@pytest.mark.parametrize("items", ["sun_stone wood", "sun_stone sun_stone wood"])
def test_R9_no_stone_stands_in_for_the_sceptre_s_treasure(items):
    with pytest.raises(InvalidActionError, match="treasure"):
        built("sceptre", items)


@pytest.mark.parametrize(
    ("picture", "in_range"),
    [("@.1", True), ("@./#1", True), ("@..1", False), ("@#1/...", False), ("@#/B1", False)],
)
def test_I1_a_bribe_reaches_two_walking_steps(picture, in_range):
    game = holding("treasure", picture, f"1 = mercenary, {STUCK}")
    action = f"interact:#{game.entities('mercenary')[0].id}"
    if in_range:
        game.apply(action)
    else:
        with pytest.raises(InvalidActionError, match="out of range"):
            game.apply(action)
    assert is_ally(game) == in_range


def test_I2_one_treasure_buys_an_ally_for_good():
    game = holding("treasure treasure", "@.M")
    assert game.apply("interact:1,0") == (events.Bribed(3, "mercenary", ("treasure",)),)
    game.play(waits(40))
    assert (is_ally(game), held(game)) == (True, ["treasure"])


def test_I3_R6_an_assassin_takes_a_ring_too_and_a_stone_covers_the_treasure():
    game = holding("treasure sun_stone one_ring", "@.A", bribe_price=5)
    game.apply("interact:1,0")
    assert (is_ally(game), held(game)) == (True, ["treasure", "sun_stone"])
    with pytest.raises(InvalidActionError, match="one ring"):
        holding("treasure", "@.A").apply("interact:1,0")


def test_I4_interacting_with_an_ally_is_an_illegal_argument():
    game = holding("treasure treasure", "@.M")
    game.apply("interact:#3")
    with pytest.raises(IllegalArgumentError):
        game.apply("interact:#3")


def test_I5_the_sceptre_is_not_a_tick_s_item():
    with pytest.raises(IllegalArgumentError, match="cannot be used"):
        holding("sceptre", "@.M").apply("use:sceptre")


def test_I6_I7_the_sceptre_is_used_before_paying_and_lasts_ten_ticks():
    game = holding("treasure one_ring sceptre", "@.A")
    assert game.apply("interact:1,0") == (events.Controlled(4, "assassin", 10),)
    assert held(game) == ["treasure", "one_ring", "sceptre"]
    game.play(waits(9))
    assert is_ally(game)
    assert game.apply("wait") == (events.ControlEnded(4, "assassin"),)
    assert not is_ally(game)


@pytest.mark.parametrize("weapon", ["bow", "sword", "anduril"])
def test_I8_I9_a_weapon_destroys_a_spawner_without_wear(weapon):
    game = holding(weapon, "@X")
    before = game.inventory
    assert game.apply("interact:1,0") == (events.SpawnerDestroyed((1, 0)),)
    assert (game.is_open((1, 0)), game.inventory) == (True, before)


@pytest.mark.parametrize(
    ("item", "picture", "action"),
    [
        ("shield", "@X", "interact:1,0"),
        ("bow", "@./.X", "interact:1,1"),
        ("bow", "@.X", "interact:2,0"),
    ],
)
def test_I8_I9_a_spawner_needs_a_weapon_and_a_neighbour(item, picture, action):
    with pytest.raises(InvalidActionError):
        holding(item, picture).apply(action)


def test_building_tells_what_was_spent_and_gives_a_new_id():
    game = holding("wood treasure wood")
    assert game.apply("build:shield") == (events.Built("shield", ("wood", "treasure", "wood")),)
    assert game.inventory[0].id == 4


def test_every_target_in_range_is_a_legal_action_in_reading_order():
    game = holding("sword treasure", "..../..X./.1@X", f"1 = mercenary, {STUCK}")
    targets = [str(action) for action in game.legal_actions()[5:]]
    assert targets == ["interact:2,1", "interact:1,2", "interact:3,2"]


def test_positions_differ_by_what_is_held():
    assert holding("wood").position_key() != holding("arrow").position_key()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("interact:#99", "has that id"),
        ("interact:0,0", r"is at \(0, 0\)"),
        ("interact:1,0", "takes a sceptre or the one ring$"),
        ("build:sword", "no recipe for sword, only for bow, sceptre"),
        ("use:#99", "holds no item with that id"),
        ("use:bomb", "holds no bomb"),
    ],
)
def test_a_refusal_says_why(action, message):
    with pytest.raises((IllegalArgumentError, InvalidActionError), match=message):
        holding("treasure", "@.A").apply(action)
