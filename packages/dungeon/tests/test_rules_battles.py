import pytest
from pytest import approx
from scenes import about, as_default, cells, held, played, rates, scene, waits

from dungeon import events


# The creature is walled in with the player, whose pickup comes before the battle.
def duel(*things, **options):
    return scene("@", f"@ = player, {', '.join(things)}", **options)


def one_round(*things, **options):
    game = duel(*things, max_battle_rounds=1, **options)
    game.apply("wait")
    return game


def health(game, kind):
    return [each.health for each in game.entities(kind)]


def fought(happened):
    return [event for event in happened if isinstance(event, events.Fought)]


@pytest.mark.parametrize(("mode", "full"), [("standard", 10), ("peaceful", 10), ("hard", 8)])
def test_F1_the_player_s_health(mode, full):
    assert scene("@", mode=mode).health == full


@pytest.mark.parametrize(
    ("kind", "full", "attack"),
    [("zombie_toast", 4, 1), ("mercenary", 6, 1), ("assassin", 18, 1), ("hydra", 20, 1)],
    ids=["F2", "F3", "F4", "F5"],
)
def test_F1_F2_F3_F4_F5_one_exchange_follows_from_health_and_attack(kind, full, attack):
    game, left = one_round(kind), 10 - full * attack / 10
    assert game.health == approx(left)
    assert health(game, kind) == approx([full - left / 5])


def test_F6_a_spider_bites_once():
    game = duel("spider")
    assert game.apply("wait") == (
        events.Fought((0, 0), ("spider",), (), 1, 0.5),
        events.Killed(1, "spider", (0, 0), ()),
    )


@pytest.mark.parametrize(
    ("gear", "bonus", "defence", "durability"),
    [
        pytest.param("bow", 1, 3, 98, id="G1"),
        pytest.param("shield", 0, 3, 19, id="G2"),
        pytest.param("sword", 2, 1, 19, id="G3"),
        pytest.param("armour", 0, 2, 29, id="G4"),
        pytest.param("anduril", 7, 1, 19, id="G5"),
        pytest.param("midnight_armour", 3, 3, 39, id="G6"),
    ],
)
def test_G1_G2_G3_G4_G5_G6_each_piece_of_gear(gear, bonus, defence, durability):
    game, left = one_round("mercenary", gear, mercenary_health=60), 10 - 6 / defence
    assert game.health == approx(left)
    assert health(game, "mercenary") == approx([60 - left * (1 + bonus) / 5])
    assert game.inventory[0].durability == durability


def test_G5_only_anduril_s_bonus_is_tripled_against_a_boss():
    game = one_round("assassin", "anduril", "anduril", "sword", assassin_health=90)
    assert health(game, "assassin") == approx([90 - 1 * (1 + 21 + 21 + 2) / 5])


def test_defences_multiply_and_duplicates_count():
    assert one_round("mercenary", "armour", "armour", "shield").health == approx(10 - 0.6 / 12)


def test_gear_that_breaks_on_a_blow_misses_the_answering_strike():
    game = duel(
        "mercenary", "sword", "wood", max_battle_rounds=2, sword_durability=2, mercenary_health=20
    )
    assert events.GearBroke("sword") in game.apply("wait")
    assert held(game) == ["wood"]
    assert health(game, "mercenary") == approx([20 - 8 * 3 / 5 - (8 - 1.52) / 5])


def test_enemies_are_fought_weakest_first_then_oldest():
    happened = duel("mercenary", "zombie_toast", "spider", "zombie_toast", "anduril").apply("wait")
    assert [event.id for event in happened if isinstance(event, events.Killed)] == [3, 2, 4, 1]


def test_B1_a_battle_happens_whoever_walks_into_whom():
    assert played("right", "@M").health == played("wait", "@M").health == approx(8.6986, abs=1e-4)


def test_B2_swapping_cells_is_no_battle():
    game = played("down", ".@./.x./...")
    assert (game.cell, cells(game, "spider"), game.health) == ((1, 1), [(1, 0)], 10)


def test_B3_an_ally_that_meets_an_enemy_does_nothing():
    game = played(
        "wait,interact:1,0,wait",
        "@1#",
        "@ = player, treasure",
        "1 = mercenary, zombie_toast, swamp_tile movement_factor=9",
    )
    assert (health(game, "mercenary"), health(game, "zombie_toast")) == ([6], [4])


def test_B3_a_rush_causes_no_second_battle():
    game = scene("@MM")
    assert len(fought(game.apply("wait"))) == 1
    assert cells(game, "mercenary") == [game.cell]


def test_B3_without_ambush_a_mercenary_waits_to_be_attacked():
    game = played(waits(3), "@.M", mercenaries_ambush=False)
    assert (cells(game, "mercenary"), game.health) == ([(1, 0)], 10)
    assert fought(game.apply("right"))


def test_B4_an_invincible_player_kills_at_once_even_unseen_and_in_peace():
    things = ("hydra", "sword", "invincibility_potion", "invisibility_potion")
    game = duel(*things, mode="peaceful", one_ring_chance=1)
    game.play("wait,use:invisibility_potion")
    assert health(game, "hydra") == [20]
    game.apply("use:invincibility_potion")
    assert (game.health, game.inventory[0].durability) == (10, 20)
    assert (cells(game, "hydra"), cells(game, "one_ring")) == ([], [(0, 0)])


@pytest.mark.parametrize("kind", ["mercenary", "assassin"])
@pytest.mark.parametrize(
    ("cell", "joins"), [((3, 0), True), ((2, 2), True), ((3, 1), False), ((4, 0), False)]
)
def test_B5_B6_allies_join_within_a_circle_of_radius_three(kind, cell, joins):
    rows = [list("@....."), list("......"), list("......"), list("Z.....")]
    rows[cell[1]][cell[0]] = "1"
    legend = ("@ = player, sceptre", f"1 = {kind}, swamp_tile movement_factor=99", "Z = mercenary")
    game = played("wait", "/".join(map("".join, rows)), *legend, bribe_range=9)
    [battle] = fought(game.play([f"interact:{cell[0]},{cell[1]}", *waits(2)]))
    assert battle.allies == ((kind,) if joins else ())


def test_B7_an_ally_adds_its_strike_and_is_never_struck():
    game = played(
        "wait,interact:3,0", "..@.M/#.###/#A###", "@ = player, treasure", max_battle_rounds=1
    )
    game.play(waits(2))
    assert health(game, "assassin") == approx([18 - 8.2 / 5 - 6 / 5])
    assert health(game, "mercenary") == [6]


def test_B8_half_of_the_strikes_on_a_hydra_heal_it():
    game = duel("hydra", max_battle_rounds=1, **as_default("hydra_regrow_chance"))
    seen = rates(game, "wait", lambda g: round(health(g, "hydra")[0], 6))
    assert seen == {21.6: about(0.5), 18.4: about(0.5)}


def test_B9_a_hydra_cut_by_anduril_never_regrows():
    figures = {"anduril_durability": 2, "anduril_damage": 1, "hydra_regrow_chance": 1}
    game = one_round("hydra", "anduril", **figures)
    assert health(game, "hydra") == approx([20 - 8 * 4 / 5])
    game.apply("wait")
    assert held(game) == []
    assert health(game, "hydra") == approx([13.6 - (8 - 1.36) / 5])


def test_B10_wounds_stay():
    game = played(waits(9), "@M")
    assert game.health == approx(8.6986, abs=1e-4)


def test_B11_the_ring_brings_the_player_back_on_the_entry():
    game = played("right", "@1.A", "1 = one_ring, wood", assassin_health=200, mode="hard")
    assert game.apply("right")[-1] == events.Revived("assassin", (0, 0))
    assert (game.cell, game.health, held(game), game.status) == ((0, 0), 8, ["wood"], "playing")


def test_B12_a_boulder_on_the_entry_defeats_the_ring():
    game = played("right", "@o.A", "@ = player, boulder", assassin_health=200)
    assert game.apply("right")[-1] == events.Died("assassin", (2, 0))
    assert (game.cell, game.health, held(game), game.status) == (None, 0, ["one_ring"], "lost")


@pytest.mark.parametrize(
    ("row", "steps", "x"), [("@M..M", 1, 2), ("@M..M", 2, 1), ("@M...M", 1, 4)]
)
def test_B13_mercenaries_near_a_battle_rush(row, steps, x):
    assert cells(played("wait", row, mercenary_rush_steps=steps), "mercenary") == [(x, 0)]


def test_B13_only_mercenaries_rush_and_none_once_the_player_is_dead():
    assert cells(played("wait", "@M/##/Z./##"), "zombie_toast") == [(1, 2)]
    assert cells(played("wait", "@A.M", assassin_health=200), "mercenary") == [(2, 0)]


def test_an_invincible_player_kills_a_crowd_oldest_first_and_all_drop_their_loot():
    game = scene(
        "@",
        "@ = player, hydra, zombie_toast, invincibility_potion",
        mode="peaceful",
        one_ring_chance=1,
    )
    happened = game.play("wait,use:invincibility_potion")
    assert [event.id for event in happened if isinstance(event, events.Killed)] == [1, 2]
    assert [ring.id for ring in game.entities("one_ring")] == [4, 5]


def test_pieces_of_gear_break_one_by_one_and_a_bow_wears_twice_as_fast():
    lives = {"bow_durability": 4, "sword_durability": 3, "shield_durability": 4}
    game = duel(
        "assassin", "shield", "sword", "bow", max_battle_rounds=3, assassin_health=50, **lives
    )
    assert game.apply("wait")[-2:] == (events.GearBroke("bow"), events.GearBroke("sword"))
    assert [(item.type, item.durability) for item in game.inventory] == [("shield", 1)]
    # The bow still guards against the second blow, but not against the third.
    first = 10 - 50 / 9 / 10
    second = first - (50 - first * 4 / 5) / 9 / 10
    assert game.health == approx(second - (50 - first * 4 / 5 - second * 3 / 5) / 3 / 10)


def test_health_exactly_at_the_threshold_is_alive():
    figures = {"death_threshold": 1, "mercenary_health": 2, "mercenary_attack": 45}
    game = one_round("mercenary", player_attack=5, **figures)
    assert (game.status, game.health, health(game, "mercenary")) == ("playing", 1, [1])


def test_B7_an_enemy_that_the_player_kills_falls_beside_an_ally():
    game = played("wait,interact:3,0", "..@.M/#.###/#M###", "@ = player, treasure, anduril")
    game.play(waits(2))
    assert [each.ally for each in game.entities("mercenary")] == [True]


def test_B9_anduril_counts_whatever_else_is_carried():
    game = one_round("hydra", "anduril", "shield", hydra_health=90, hydra_regrow_chance=1)
    assert health(game, "hydra") == approx([90 - 7 * 22 / 5])


def test_T7_an_older_player_elsewhere_neither_prevents_a_battle_nor_ends_with_it():
    game = played(
        "right,right,right,right,rewind:4", "@t...1", "1 = mercenary, swamp_tile movement_factor=99"
    )
    assert fought(game.apply("right"))
    assert cells(game, "older_player") == [(1, 0)]
