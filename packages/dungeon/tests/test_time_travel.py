import copy
import pickle
import random
import tracemalloc

import attrs
import pytest

from dungeon import (
    Game,
    IllegalArgumentError,
    InvalidActionError,
    Placement,
    Rewind,
    Rules,
    events,
    format_game,
    generate_maze,
    parse_game,
    parse_map,
)

BUSY = """
map:
  @t*$.h..Z..
  .B.S+L.#...
  .v..w.aaa.X
  ..M..x...#.
"""


def start(picture, mode="standard", seed=0, **figures):
    return Game(parse_map(f"map:\n{picture}"), mode, rules=Rules(**figures), seed=seed)


def surroundings(game):
    return [e for e in game.entities() if e.type not in ("player", "older_player")]


@pytest.mark.parametrize("seed", range(8))
def test_t3_t5_t8_any_rewind_gives_the_tick_as_it_was(seed):
    """Held against a plain list of copies, over long games with several journeys."""
    level = parse_map(BUSY)
    game, chooser = Game(level, "peaceful", seed=seed), random.Random(seed)
    past = [game.copy()]
    game.apply("right")
    past.append(game.copy())
    journeys = 0
    for _ in range(600):
        if chooser.random() < 0.02:
            game = game.copy(seed=chooser.randrange(99))
        if chooser.random() > 0.02:
            game.apply(chooser.choice([a for a in game.legal_actions() if type(a) is not Rewind]))
            if game.tick == len(past):
                past.append(game.copy())
            continue
        ticks = chooser.choice([1, 5, 63, 64, 65, 150])
        then = max(0, game.tick - ticks)
        game.apply(Rewind(ticks))
        journeys += 1
        assert game.tick == then
        assert surroundings(game) == surroundings(past[then])
        older, trail = game.entities("older_player"), [each.cell for each in past[then:]]
        if len(trail) > 1:
            assert older[:-1] == past[then].entities("older_player")
            watcher = game.copy()
            for cell in trail[:-1][:70]:
                found = [e.cell for e in watcher.entities("older_player") if e.id == older[-1].id]
                assert found == [cell]
                watcher.apply("wait")
        past[then:] = [game.copy()]
    assert journeys > 3


def test_t1_a_rewind_takes_a_turner_and_keeps_it():
    game = start("@t")
    with pytest.raises(InvalidActionError, match="time turner"):
        game.apply("rewind:1")
    with pytest.raises(IllegalArgumentError, match="not 0"):
        game.apply("rewind:0")
    game.play("right,rewind:1000000")
    assert (game.tick, [item.type for item in game.inventory]) == (0, ["time_turner"])


def test_t2_standing_in_a_time_portal_does_nothing():
    game = start("@O#", "peaceful")
    assert game.apply("right")[-1] == events.Travelled(1, 0)
    game.play("wait,right,wait")
    assert game.tick == 3


def test_t2_the_portal_goes_back_its_set_number_of_ticks():
    game = start("@O")
    game.play(["wait"] * 39 + ["right"])
    assert game.tick == 10


def test_t2_a_win_in_the_portal_stays_won():
    game = Game(parse_map("goal: exit\nmap: @1\nlegend: 1 = exit, time_travelling_portal"))
    game.apply("right")
    assert (game.status, game.tick) == ("won", 1)


def test_t2_a_player_whom_the_ring_moves_does_not_travel():
    level = parse_map("map: 1oO.A\nlegend: 1 = player, time_travelling_portal")
    game = Game(level, seed=0)
    happened = game.play("right,right")
    assert events.Revived("assassin", (0, 0)) in happened
    assert game.tick == 2


def test_t3_the_generator_and_the_ids_are_not_rewound():
    game = start("@t......\n........\n....Z...\n........\n........", "peaceful")
    game.apply("right")
    walks, ids = set(), []
    for _ in range(5):
        walks.add(tuple((game.apply("wait"), game.entities("zombie_toast"))[1] for _ in range(4)))
        game.apply("rewind:4")
        ids.append(game.inventory[0].id)
    assert len(walks) > 1
    assert len(set(ids)) == 5


def test_t3_what_was_done_between_ticks_is_undone():
    game = start("@t$.M..", "peaceful")
    game.play("right,right,interact:2,0,wait,rewind:1")
    assert [entity.ally for entity in game.entities("mercenary")] == [False]


def test_t4_the_traveller_keeps_cell_health_and_timers():
    game = start("@tvB.")
    game.play("right,right,right,use:invisibility_potion,rewind:3")
    assert (game.cell, game.is_open(game.cell), game.invisible_for) == ((3, 0), False, 9)


def test_t5_no_older_player_when_no_time_is_crossed():
    game = start("@t")
    game.play("right,rewind:1,rewind:1")
    assert len(game.entities("older_player")) == 1
    assert len(game.entities("time_turner")) == 1


def test_t5_t7_the_older_player_fights_with_its_gear_and_drops_nothing():
    game = start("@st.")
    game.play("right,right,right,rewind:1")
    assert game.entities("older_player")[0].carries == ("sword",)
    bare = start("@.t.")
    bare.play("right,right,right,rewind:1,wait")
    game.apply("wait")
    assert game.health < bare.health
    assert game.entities("sword", "older_player") == ()


@pytest.mark.parametrize(("item", "first"), [("m", "wait"), ("v", "use:invisibility_potion")])
def test_t7_midnight_armour_and_invisibility_pass_the_older_player(item, first):
    game = start(f"@t{item}.")
    happened = game.play(f"right,right,right,rewind:2,{first},wait")
    assert game.health == 10
    assert not any(isinstance(event, events.Killed) for event in happened)


def test_t6_a_blast_removes_the_older_player():
    game = start("@t*.BSb", "peaceful", bomb_radius=3)
    happened = game.play("right,right,right,wait,wait,rewind:2,right")
    assert [e.type for e in happened if isinstance(e, events.Killed)] == ["older_player"]


def test_t8_arriving_checks_the_goal():
    game = Game(parse_map("goal: exit AND boulders\nmap: @t1E.\nlegend: 1 = switch, boulder"))
    game.play("right,right,right")
    assert game.status == "playing"
    game.apply("rewind:2")
    assert game.status == "won"


def test_a_map_with_no_way_back_keeps_no_history():
    game = start("@.", spider_spawn_period=0)
    size = len(pickle.dumps(game))
    game.play(["right", "left"] * 200)
    assert len(pickle.dumps(game)) < size + 200


def test_ten_thousand_ticks_stay_small_and_still_save_pickle_and_copy():
    maze = generate_maze(seed=3)
    extras = [Placement("time_turner", (1, 1)), Placement("spider", (25, 25))]
    level = attrs.evolve(maze, entities=(*maze.entities, *extras), goal=None)
    game = Game(level, "peaceful", rules=Rules(mercenary_spawn_period=1000), seed=3)
    tracemalloc.start()
    game.play(random.Random(3).choices(["up", "down", "left", "right"], k=10_000))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 50e6
    twins = [parse_game(format_game(game)), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]
    for each in (game, *twins):
        each.play("rewind:7777,wait")
    assert game.tick == 2224
    assert twins == [game] * 3
