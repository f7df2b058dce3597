"""The solver on public Sokoban levels, beside a breadth-first search over pushes.

Microban is by David W. Skinner, and Boxoban by Guez and others at DeepMind. Limits are in CPU time.
"""

import resource
import statistics

from bench_dungeon_solver import verdict_on, within
from harness import Row, print_table, reference

from dungeon import Game, load_maps


def breadth_first(game):
    """Search over pushes, with the player's place normalised and dead squares left out."""
    width = game.map.width
    steps = (1, -1, width, -width)
    boulders, switches, walls = (
        frozenset(x + y * width for x, y in (each.cell for each in game.entities(kind)))
        for kind in ("boulder", "switch", "wall")
    )

    def flood(cells, can_step):
        found, queue = set(cells), list(cells)
        for cell in queue:
            for step in steps:
                if cell + step not in found and can_step(cell + step, step):
                    found.add(cell + step)
                    queue.append(cell + step)
        return found

    player = game.cell[0] + game.cell[1] * width
    floor = flood([player], lambda cell, _: cell not in walls)
    live = flood(switches, lambda cell, step: cell in floor and cell + step in floor)
    queue, seen = [(player, boulders)], set()
    for player, boulders in queue:
        if boulders >= switches:
            return "solved"
        free = floor - boulders
        region = flood([player], lambda cell, _, free=free: cell in free)
        if (key := (min(region), boulders)) not in seen:
            seen.add(key)
            queue += [
                (boulder, boulders ^ {boulder, boulder + step})
                for boulder in boulders
                for step in steps
                if boulder - step in region and boulder + step in free and boulder + step in live
            ]
    return None


def summary(search, levels, seconds):
    results = [within(seconds, search, Game(level, seed=0)) for level in levels]
    wins = [verdict for verdict, _ in results].count("solved")
    median = statistics.median(taken for _, taken in results)
    return f"{wins} of {len(levels)}; median {1000 * median:.0f} ms"


def rows():
    folder = reference() / "dungeon" / "sokoban"
    sets = [("Microban", "microban.xsb", 10), ("Boxoban medium", "boxoban-medium.xsb", 1)]
    levels = {name: list(load_maps(folder / file).values()) for name, file, _ in sets}
    # The solver goes first, so that the peak of memory is its own.
    ours = {name: summary(verdict_on, levels[name], seconds) for name, _, seconds in sets}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    yield Row("Peak memory of the whole process", f"{peak:.0f} MB")
    for name, _, seconds in sets:
        baseline = summary(breadth_first, levels[name], seconds)
        yield Row(f"{name}, {seconds} s a level", ours[name], baseline)


if __name__ == "__main__":
    print_table("Dungeon: Sokoban", rows())
