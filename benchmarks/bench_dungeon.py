"""The dungeon engine's speed, under random moves in standard mode, restarts included."""

import copy
import itertools
import pickle
import random
import time
import tracemalloc
from collections.abc import Callable, Iterator
from unittest import mock

import attrs
from harness import Row, print_table, rate, reference

from dungeon import (
    Direction,
    Game,
    Map,
    Placement,
    Rules,
    Tick,
    format_game,
    generate_maze,
    load_map,
)

BATCH = 2_000
# A game that nobody wins or loses is still restarted, as an episode would be.
LONGEST_GAME = 1_000
MOVES = random.Random(1).choices([Tick(direction) for direction in Direction], k=100_003)


def walker(
    level: Map, after_tick: Callable[[Game], object] | None = None, *, cold: bool = False
) -> Callable[[], int]:
    """Return work that walks at random, and starts a new game whenever one ends.

    If `cold`, each game has a new copy of the map, for which no route is yet known.
    """
    seeds, moves = itertools.count(1), itertools.cycle(MOVES)
    game = Game(level, seed=0)

    def work() -> int:
        nonlocal game
        for move in itertools.islice(moves, BATCH):
            game.apply(move)
            if after_tick:
                after_tick(game)
            if game.status != "playing" or game.tick >= LONGEST_GAME:
                game = Game(attrs.evolve(level) if cold else level, seed=next(seeds))
        return BATCH

    return work


def brancher(game: Game, duplicate: Callable[[Game], Game], batch: int) -> Callable[[], int]:
    """Return work that copies one state and ticks each copy once."""

    def work() -> int:
        for move in MOVES[:batch]:
            duplicate(game).apply(move)
        return batch

    return work


def maze(side: int, *extras: str) -> Map:
    """Return a maze with some more entities, spread over its open cells."""
    level = generate_maze(rules=Rules(maze_width=side, maze_height=side), seed=1)
    taken = {each.cell for each in level.entities}
    free = [(x, y) for x in range(side) for y in range(side) if (x, y) not in taken]
    added = map(Placement, extras, random.Random(2).sample(free, len(extras)))
    return attrs.evolve(level, entities=(*level.entities, *added))


def mid_game(level: Map, ticks: int) -> Game:
    """Return a game that is still being played after that many random moves."""
    for seed in itertools.count():
        game, moves = Game(level, seed=seed), random.Random(seed)
        while game.status == "playing":
            if game.tick == ticks:
                return game
            game.apply(moves.choice(MOVES))
    raise AssertionError


def tick_time(level: Map, ticks: int) -> float:
    """Return the mean milliseconds of a tick in which the player steps onto a new cell."""
    game, start = Game(level, "peaceful", seed=1), time.process_time()
    game.play(["right"] * ticks)
    return 1000 * (time.process_time() - start) / ticks


def history_size(level: Map, ticks: int) -> tuple[int, Game]:
    """Return the bytes that a peaceful game holds after that many ticks, and the game."""
    game = Game(attrs.evolve(level, goal=None), "peaceful", seed=1)
    tracemalloc.start()
    for move in MOVES[:ticks]:
        game.apply(move)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held, game


def rows() -> Iterator[Row]:
    maps = reference() / "dungeon" / "maps" / "original"
    for name, java in (("#advanced", "4,100"), ("maze", "4,700")):
        level = load_map(maps / f"{name}.json")
        yield Row(f"Ticks a second, {name}.json", f"{rate(walker(level)):,.0f}", "")
        viewed = rate(walker(level, Game.view))
        yield Row("The same with a view each tick", f"{viewed:,.0f}", f"Java: {java}")

    hunted = maze(50, *["mercenary"] * 5)
    warm, cold = rate(walker(hunted)), rate(walker(hunted, cold=True))
    yield Row("Ticks a second, 50 by 50 maze, 5 mercenaries", f"{warm:,.0f}", "Java: 190")
    yield Row("The same with a new `Map` for each game", f"{cold:,.0f}", "Java: 190")

    small, large = rate(walker(maze(50))), rate(walker(maze(160)))
    yield Row(
        "Ticks a second, 160 by 160 maze",
        f"{large:,.0f} ({large / small:.2f} times)",
        f"50 by 50: {small:,.0f}",
    )

    # Each gets a new map, since a map remembers the steps that were worked out on it.
    distant = [Placement("player", (3, 3)), Placement("mercenary", (496, 496))]
    aimed = tick_time(Map(500, 500, distant), 200)
    with mock.patch("dungeon.rules.aiming.Aim.suits", return_value=False):
        flooded = tick_time(Map(500, 500, distant), 5)
    yield Row(
        "A tick with one distant mercenary, open 500 by 500 map",
        f"{aimed:.2f} ms",
        f"searching the whole map: {flooded:.0f} ms",
    )

    game = mid_game(load_map(maps / "#advanced.json"), 120)
    pickled = rate(brancher(game, lambda game: pickle.loads(pickle.dumps(game)), 50), seconds=0.3)
    yield Row(
        "Copies ticked a second, #advanced.json at tick 120",
        f"{rate(brancher(game, copy.copy, BATCH)):,.0f}",
        f"through pickle: {pickled:,.0f}",
    )

    held, game = history_size(maze(50, "time_turner"), 10_000)
    without, _ = history_size(maze(50), 10_000)
    yield Row(
        "Memory after 10,000 ticks with history, 50 by 50 maze",
        f"{held / 1e6:.1f} MB (its save: {len(format_game(game)) / 1e6:.1f} MB)",
        f"no history: {without / 1e6:.1f} MB",
    )


if __name__ == "__main__":
    print_table("Dungeon engine (the Java original's speeds were measured separately)", rows())
