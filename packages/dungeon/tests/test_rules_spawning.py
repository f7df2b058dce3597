import pytest
from scenes import about, as_default, cells, evenly, held, played, rates, scene, waits

from dungeon import events

LOOT = as_default(
    "one_ring_chance",
    "anduril_chance",
    *(f"{kind}_armour_chance" for kind in ("mercenary", "assassin", "hydra", "zombie", "spider")),
)
ALL_LOOT = dict.fromkeys(LOOT, 1)


def spawn_ticks(game, ticks):
    return [
        game.tick
        for _ in range(ticks)
        for event in game.apply("wait")
        if isinstance(event, events.Spawned)
    ]


@pytest.mark.parametrize(
    ("mode", "ticks"), [("standard", [20, 40]), ("peaceful", [20, 40]), ("hard", [15, 30])]
)
def test_S1_each_spawner_makes_a_zombie_every_period(mode, ticks):
    periods = as_default("zombie_spawn_period", "zombie_spawn_period_hard")
    assert spawn_ticks(scene("@#X.X", mode=mode, **periods), 44) == sorted(ticks * 2)


def test_S2_a_zombie_appears_on_any_open_neighbour_the_player_s_too():
    game = scene("#.#/@X./#B#", mode="peaceful", zombie_spawn_period=1)
    assert rates(game, "wait", lambda g: cells(g, "zombie_toast")[0]) == evenly(
        (1, 0), (0, 1), (2, 1)
    )


def test_S2_a_walled_in_spawner_makes_none_and_does_not_stop_the_next():
    game = scene("@#X#X.", zombie_spawn_period=1)
    assert game.apply("wait") == (events.Spawned(5, "zombie_toast", (5, 0)),)


def test_S3_a_spider_appears_every_fifty_ticks():
    game = scene("@../.../...", mode="peaceful", **as_default("spider_spawn_period"))
    assert spawn_ticks(game, 101) == [50, 100]


def test_S3_S4_spiders_appear_on_any_inner_cell_without_a_boulder():
    game = scene("..../.@#./.B../....", mode="peaceful", spider_spawn_period=1)
    assert rates(game, "wait", lambda g: cells(g, "spider")[0]) == evenly((1, 1), (2, 1), (2, 2))


def test_S4_no_spider_appears_when_every_inner_cell_has_a_boulder():
    assert spawn_ticks(scene("@../.B./...", spider_spawn_period=1), 3) == []


def test_S4_the_one_cell_without_a_boulder_is_found_on_a_large_map():
    rows = ["@" + "." * 41, *["." + "B" * 40 + "."] * 20, "." + "B" * 39 + "..", "." * 42]
    assert cells(played("wait", "/".join(rows), spider_spawn_period=1), "spider") == [(40, 21)]


@pytest.mark.parametrize("picture", ["@..../.....", "@./../../.."])
def test_S5_no_spider_appears_on_a_narrow_map(picture):
    assert spawn_ticks(scene(picture, spider_spawn_period=1), 3) == []


@pytest.mark.parametrize(("listed", "alive"), [(0, 5), (3, 5), (6, 6)])
def test_S6_spiders_stop_appearing_at_five(listed, alive):
    picture = f"@....../{'x' * listed:.<7}/......."
    game = played(waits(9), picture, mode="peaceful", spider_spawn_period=1)
    assert len(cells(game, "spider")) == alive


def test_S7_a_mercenary_appears_on_the_entry_even_after_the_map_s_creature_is_dead():
    game = played("wait,right", "@M.", **as_default("mercenary_spawn_period"))
    assert cells(game, "mercenary") == []
    assert spawn_ticks(game, 48) == [50]
    assert cells(game, "mercenary") == [(0, 0)]


def test_S7_a_map_with_no_creature_at_load_gets_no_mercenary():
    game = played(waits(5), "@#X.", zombie_spawn_period=1, mercenary_spawn_period=2)
    assert cells(game, "mercenary") == []


def test_S8_a_boulder_on_the_entry_stops_mercenaries_and_none_is_made_up():
    game = played("down,right,right,up,left", ".@B.#Z/....##", mercenary_spawn_period=5)
    game.play("left,wait,wait,wait")
    assert cells(game, "mercenary") == []
    game.apply("wait")
    assert game.tick == 10
    assert game.health < 10


def test_S9_a_quarter_of_newcomers_are_assassins():
    game = scene("@.#Z", mercenary_spawn_period=1, **as_default("assassin_chance"))
    newcomers = rates(game, "right", lambda g: g.entities("mercenary", "assassin")[0].type)
    assert newcomers == {"assassin": about(0.25), "mercenary": about(0.75)}


@pytest.mark.parametrize(
    ("mode", "hard_only", "ticks"),
    [("hard", True, [50, 100]), ("standard", True, []), ("peaceful", False, [50, 100])],
)
def test_S10_hydras_appear_every_fifty_ticks_in_hard_mode(mode, hard_only, ticks):
    game = scene("@#.", mode=mode, hydras_hard_only=hard_only, **as_default("hydra_spawn_period"))
    assert spawn_ticks(game, 101) == ticks


def test_S11_a_hydra_appears_on_any_open_cell_but_the_player_s():
    game = scene("@.#/B$.", mode="hard", hydra_spawn_period=1)
    assert rates(game, "wait", lambda g: cells(g, "hydra")[0]) == evenly((1, 0), (1, 1), (2, 1))
    assert spawn_ticks(scene("@#B", mode="hard", hydra_spawn_period=1), 3) == []


@pytest.mark.parametrize(
    ("symbol", "armour"),
    [
        pytest.param("M", 0.3, id="L1"),
        pytest.param("A", 0.3, id="L2"),
        pytest.param("H", 0, id="L3"),
        pytest.param("Z", 0.15, id="L4"),
        pytest.param("x", 0, id="L5"),
    ],
)
def test_L1_L2_L3_L4_L5_each_piece_of_loot_has_its_own_rate(symbol, armour):
    seen = rates(scene(f"@#{symbol}", **LOOT), [], lambda g: g.entities_at((2, 0))[0].carries)

    def rate(*items):
        return sum(share for carried, share in seen.items() if set(items) <= set(carried))

    assert rate("armour") == about(armour)
    assert rate("one_ring") == about(0.1)
    assert rate("anduril") == about(0.2)
    assert rate("one_ring", "anduril") == about(0.02)


def test_L6_L8_loot_is_kept_for_life_and_dropped_as_new_for_a_later_tick():
    game = played("wait", "@.M", player_health=1000, **ALL_LOOT)
    assert game.entities("mercenary")[0].carries == ("one_ring", "anduril", "armour")
    assert game.apply("wait")[-1] == (
        events.Killed(1, "mercenary", (0, 0), ("one_ring", "anduril", "armour"))
    )
    assert held(game) == []
    game.apply("wait")
    assert [(item.type, item.durability) for item in game.inventory] == [
        ("one_ring", None),
        ("anduril", 20),
        ("armour", 30),
    ]


def test_L7_a_creature_fights_with_its_loot():
    game = played("wait", "@M", max_battle_rounds=1, **ALL_LOOT)
    assert game.health == pytest.approx(10 - 6 * 8 / 10)
    assert game.entities("mercenary")[0].health == pytest.approx(6 - 5.2 / 2 / 5)


def test_L7_the_ring_never_revives_a_creature():
    game = played("wait", "@M", one_ring_chance=1)
    assert (cells(game, "mercenary"), cells(game, "one_ring")) == ([], [(0, 0)])
