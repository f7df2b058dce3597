"""A playthrough, a fill and a tracker, beside a sweep by repeated `reach` on the last release."""

import itertools
import json
import resource
import statistics
import time
from collections import Counter

import attrs
from harness import Row, on_release, print_table, reference

import boss_scenarios as boss

FOLDER = reference() / "boss"
LINES = (FOLDER / "seed-cases.jsonl").read_text(encoding="utf-8").splitlines()
SEEDS = [case["playthrough"] for case in map(json.loads, LINES) if case["expect"] == "met"]
SKILL = attrs.evolve(boss.builtin_skill("veteran"), notables="all")


def timed(work, *arguments, **keywords):
    start = time.process_time()
    result = work(*arguments, **keywords)
    return time.process_time() - start, result


def sweeps(contents):
    """Return the time of a sweep of each seed, which all have the same doors and overrides."""
    world = boss.load_world(FOLDER / "whole-game")
    [first, *_] = SEEDS
    blue = {tuple(map(int, door.split(":"))) for door in first["doors"]}

    def painted(room):
        plain = {"node_sub_type": "blue", "locks": ()}
        nodes = (attrs.evolve(n, **plain) if (room.id, n.id) in blue else n for n in room.nodes)
        return attrs.evolve(room, nodes=tuple(nodes))

    data = boss.parse_overrides(first["overrides"]).apply(world.data)
    world = attrs.evolve(world, data=data, rooms=map(painted, world.rooms))

    def sweep(items):
        taken = set()
        while True:
            held = Counter(items[str(place)] for place in taken)
            loadout = boss.Loadout(
                held.keys() & set(data.items),
                flags=first["flags"],
                missiles=5 * held["Missile"],
                supers=5 * held["Super"],
                power_bombs=5 * held["PowerBomb"],
                energy_tanks=held["ETank"],
                reserve_tanks=held["ReserveTank"],
            )
            if taken.issuperset(found := boss.reach(world, loadout, skill=SKILL).items):
                return
            taken.update(found)

    return [timed(sweep, items)[0] for items in contents]


def rows():
    world = boss.load_world(FOLDER / "whole-game")
    placements = [boss.parse_placement(seed) for seed in SEEDS]
    seeds = [placement.apply(world) for placement in placements]
    old = on_release(sweeps, [{str(at): item for at, item in s.contents.items()} for s in seeds])
    baseline = statistics.median(old)

    def row(work, times, before=""):
        median = statistics.median(times)
        share = f"{median:.3g} s, {median / baseline:.2%} of the sweep"
        words = f"{share}; {statistics.mean(times):.3g} s; {max(times):.3g} s"
        return Row(f"{work}: median of {len(times)}; mean; slowest", words, before)

    times, answers = zip(
        *(timed(boss.playthrough, world, p, skill=SKILL) for p in placements), strict=True
    )
    # One of them has no unbroken route: she is stranded behind the Pit Room, with no Missile.
    assert sum(not answer for answer in answers) <= 1
    before = f"The sweep: {baseline:.3g} s; {statistics.mean(old):.3g} s; {max(old):.3g} s"
    yield row("`playthrough`", times, before)
    blank = attrs.evolve(placements[0], items={})
    yield row(
        "`place`", [timed(boss.place, world, blank, seed=n, skill=SKILL)[0] for n in range(10)]
    )

    def updates(order):
        times = []
        for seed, answer in zip(seeds, answers, strict=True):
            tracker = boss.Tracker(seed, skill=SKILL)
            times += (timed(tracker.collect, seed.contents[place])[0] for place in order(answer))
        return times

    yield row("A tracker's update, every item", updates(lambda a: itertools.chain(*a.spheres)))
    yield row("The same, a playthrough's pickups", updates(lambda a: (p.node for p in a.pickups)))
    red = [str(at) for at, node in world.nodes.items() if node.node_sub_type == "red"]
    painted = (
        attrs.evolve(placement, doors={**placement.doors, door: "blue"})
        for placement, door in zip(placements, red, strict=False)
    )
    yield row(
        "`playthrough`, each with other doors",
        [timed(boss.playthrough, world, each, skill=SKILL)[0] for each in painted],
    )
    yield Row("Memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    print_table("boss_scenarios: seeds", rows())
