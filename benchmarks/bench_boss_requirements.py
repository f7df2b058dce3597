"""How long it takes to judge every strat of the game, and the strats that kill a boss."""

import random
import statistics
import time

from harness import Row, print_table, reference

from boss_scenarios import (
    Loadout,
    evaluate,
    evaluate_room,
    load_data,
    load_rooms,
    states_left,
    usable_strats,
)

FOLDER = reference() / "boss" / "whole-game"
DATA = load_data(FOLDER)
TECHS = [tech.name for tech in DATA.techs]
LOADOUTS = {
    "nothing": Loadout(),
    "five items, half the techs, 5 tanks": Loadout(
        "Morph,Bombs,Varia,SpeedBooster,HiJump",
        techs=TECHS[::2],
        missiles=50,
        supers=10,
        power_bombs=10,
        energy_tanks=5,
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


def seconds(function, things, loadout, **options):
    """Return the CPU seconds of calling a function on each thing."""
    start = time.process_time()
    for thing in things:
        function(thing, loadout, data=DATA, **options)
    return time.process_time() - start


def spread(times):
    return f"median {1000 * statistics.median(times):.2f} ms, slowest {1000 * max(times):.0f} ms"


def whole_game(rooms, name, loadout):
    """Time each call from a cold start for the loadout, with the rooms already read."""
    requirements = [strat.requires for room in rooms for strat in room.strats]
    singly = seconds(evaluate, requirements, loadout)
    yes_or_no = seconds(usable_strats, rooms, loadout)
    # An explicit state makes it a new question, so that nothing is remembered from the last.
    worded = seconds(evaluate_room, rooms, loadout, state=loadout.state())
    return Row(
        f"Every strat of the game; {name}",
        f"`usable_strats` {yes_or_no:.2f} s, `evaluate_room` {worded:.1f} s",
        f"`evaluate` on each `requires` alone: {singly:.1f} s",
    )


def boss_strats(rooms):
    """Time the strats that kill a boss, where the outcomes are most, from part-spent states."""
    kills = [s for room in rooms for s in room.strats if "Kill" in str(s.requires)]
    strats = [s.requires for s in kills if any("f_Defeated" in flag for flag in s.sets_flags)]
    chance, best, every = random.Random(1), [], []
    for _ in range(6):
        loadout = Loadout(
            chance.sample(DATA.items, 8),
            techs=set(TECHS) - {"canSpecialBeamAttack"},
            missiles=chance.randint(40, 120),
            supers=chance.randint(10, 30),
            power_bombs=chance.randint(5, 20),
            energy_tanks=chance.randint(4, 10),
        )
        state = loadout.state(energy=loadout.capacity.energy - 90, missiles=loadout.missiles - 15)
        options = {"state": state, "judge": lambda *_: True}
        for requires in strats:
            best.append(seconds(evaluate, [requires], loadout, **options))
            every.append(seconds(states_left, [requires], loadout, **options))
    work = f"Verdict and best state; {len(best)} boss kills, mid-sized loadouts"
    return Row(work, spread(best), f"listing every outcome: {spread(every)}")


def rows():
    start = time.process_time()
    rooms = load_rooms(FOLDER)
    loaded = time.process_time() - start
    read = seconds(usable_strats, rooms, Loadout("Morph"))
    count = sum(len(room.strats) for room in rooms)
    yield Row(f"Loading {count:,} strats, then reading them once", f"{loaded:.1f} s, {read:.1f} s")
    for name, loadout in LOADOUTS.items():
        yield whole_game(rooms, name, loadout)
    yield boss_strats(rooms)


if __name__ == "__main__":
    print_table("boss_scenarios: requirements", rows())
