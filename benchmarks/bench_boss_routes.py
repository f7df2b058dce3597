"""How long `reach`, `route` and `defeat` take on the whole game, and how much of it they use."""

import json
import resource
import statistics
import time

from harness import Row, print_table, reference

from boss_scenarios import (
    Loadout,
    defeat,
    evaluate_room,
    load_world,
    parse_loadout,
    reach,
    route,
    usable_strats,
)

FOLDER = reference() / "boss"
CASES = (FOLDER / "reach-cases.jsonl").read_text(encoding="utf-8").splitlines()
LOADOUTS = [parse_loadout(json.loads(line)["loadout"]) for line in CASES]
EVERYTHING = Loadout(
    "all", missiles=230, supers=50, power_bombs=50, energy_tanks=14, reserve_tanks=4
)


def timed(ask, things):
    """Return in words the CPU time of asking about each thing."""
    times = []
    for thing in things:
        start = time.process_time()
        ask(thing)
        times.append(1000 * (time.process_time() - start))
    if len(times) == 1:
        return f"{times[0]:,.0f} ms"
    return f"median {statistics.median(times):,.0f} ms, slowest {max(times):,.0f} ms"


def memory():
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB at most so far"


def rows():
    start = time.process_time()
    world = load_world(FOLDER / "whole-game")
    yield Row("Loading the world", f"{time.process_time() - start:.1f} s")

    def reaching(**options):
        return lambda loadout: reach(world, loadout, **options)

    def judging(function):
        return lambda loadout: [function(room, loadout, data=world.data) for room in world.rooms]

    count = len(LOADOUTS)
    yield Row(f"`reach`, {count} loadouts, on a fresh world", timed(reaching(), LOADOUTS))
    again = f"{timed(reaching(), LOADOUTS)}; {memory()}"
    alone = [
        f"`{f.__name__}` {timed(judging(f), LOADOUTS[:3])}" for f in (usable_strats, evaluate_room)
    ]
    yield Row("The same again", again, f"Judging each strat alone: {'; '.join(alone)}")
    for skill in ("regular", "expert"):
        yield Row(f"`reach`, 10 loadouts, {skill}", timed(reaching(skill=skill), LOADOUTS[:10]))
    everything = timed(reaching(skill="expert"), [EVERYTHING])
    yield Row("`reach`, every item, expert", f"{everything}; {memory()}")
    for explain in (False, True):
        spent = timed(
            lambda held, e=explain: route(world, held, "Ridley", explain=e), LOADOUTS[:10]
        )
        yield Row(f"`route` to Ridley, 10 loadouts, `explain={explain}`", spent)
    found = reach(world, EVERYTHING, skill="casual")
    spent = timed(lambda boss: defeat(world, EVERYTHING, boss, skill="expert"), found.bosses)
    yield Row(f"`defeat`, {len(found.bosses)} bosses, every item, expert", spent)
    strats, unused = sum(len(room.strats) for room in world.rooms), found.unused
    kinds = ", ".join(f"{count} with `{kind}`" for kind, count in unused.items())
    yield Row(
        "Strats that a route can use",
        f"{strats - sum(unused.values()):,} of {strats:,}; not {kinds}",
    )


if __name__ == "__main__":
    print_table("boss_scenarios: routes", rows())
