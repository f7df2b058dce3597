"""How long a verdict takes on 4,181 requirements from real rooms."""

import json
import random
import statistics
import time
from collections import Counter

from harness import Row, print_table, reference

from boss_scenarios import Loadout, evaluate, load_data, load_room, states_left

FOLDER = reference() / "boss" / "sm-json-data"
DATA = load_data(FOLDER)
TECHS = [tech.name for tech in DATA.techs]
LINES = (FOLDER / "strat-requirements.jsonl").read_text(encoding="utf-8").splitlines()
LOADOUTS = {
    "nothing": Loadout(),
    "Morph, Varia, Charge, Wave, 100 Missiles, 25 Supers, 6 tanks": Loadout(
        "Morph,Varia,Charge,Wave", missiles=100, supers=25, energy_tanks=6
    ),
    "everything": Loadout(
        DATA.items,
        techs=TECHS,
        missiles=230,
        supers=50,
        power_bombs=50,
        energy_tanks=14,
        reserve_tanks=4,
    ),
}


def timed(function, *args, **options):
    """Return a call's result and its milliseconds of CPU."""
    start = time.process_time()
    result = function(*args, data=DATA, **options)
    return result, 1000 * (time.process_time() - start)


def spread(times):
    return f"median {statistics.median(times):.2f} ms, slowest {max(times):.0f} ms"


def every_requirement(name, loadout):
    verdicts, times = Counter(), []
    for line in LINES:
        result, spent = timed(evaluate, json.loads(line), loadout)
        verdicts[result.verdict] += 1
        times.append(spent)
    tally = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(verdicts.items()))
    return Row(f"Verdict and best state; {name} ({tally})", spread(times), goal="none over 100 ms")


def boss_strats():
    """Time the strats that kill a boss, where the outcomes are most, from part-spent states."""
    rooms = map(load_room, sorted(FOLDER.glob("region/**/*.json")))
    strats = [s.requires for room in rooms for s in room.strats if "Kill" in str(s.requires)]
    chance, best, every = random.Random(1), [], []
    for _ in range(12):
        loadout = Loadout(
            chance.sample(DATA.items, 8),
            techs=set(TECHS) - {"canSpecialBeamAttack"},
            missiles=chance.randint(40, 120),
            supers=chance.randint(10, 30),
            power_bombs=chance.randint(5, 20),
            energy_tanks=chance.randint(4, 10),
        )
        state = loadout.state(energy=loadout.capacity[0] - 90, missiles=loadout.missiles - 15)
        options = {"state": state, "judge": lambda *_: True}
        for requires in strats:
            best.append(timed(evaluate, requires, loadout, **options)[1])
            every.append(timed(states_left, requires, loadout, **options)[1])
    work = f"Verdict and best state; {len(best)} boss strats, mid-sized loadouts"
    return Row(work, spread(best), f"listing every outcome: {spread(every)}")


def rows():
    for name, loadout in LOADOUTS.items():
        yield every_requirement(name, loadout)
    yield boss_strats()


if __name__ == "__main__":
    print_table("boss_scenarios: requirements", rows())
