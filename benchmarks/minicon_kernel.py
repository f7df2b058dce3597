"""The kernel's rate beside the last release's, on Arcadia's rules and on all of a game's own."""

import importlib
import time
from collections.abc import Iterator

import attrs
from harness import RELEASE, ROOT, Row, on_release, print_table, reference

import minicon_sim
from minicon_sim import Minicon, Perk, Roster, load_roster

BATCH = 5_000


def best_rate(roster: Roster, engines: str, settings: object) -> tuple[float, float]:
    """Return the five-a-side matches a CPU second in the quickest of 100 batches, and their rounds.

    The quickest is the least disturbed, so that the rates of two processes can be compared.
    """
    engine = importlib.import_module(f"{engines}.compiled").CompiledEngine()
    table = importlib.import_module(f"{engines}.interface").Table(roster.minicons, 5, 5, settings)
    picks, times = engine.draw(1, range(BATCH), len(roster), 5), []
    for _ in range(100):
        start = time.process_time()
        played = engine.play(table, picks)
        times.append(time.process_time() - start)
    return BATCH / min(times), played.rounds.mean()


def released_rate(path: str) -> float:
    return best_rate(load_roster(path), "minicon_sim.analysis.engines", minicon_sim.Settings())[0]


def with_every_feature(roster: Roster) -> Roster:
    """Give a roster a chart and costs, and each of its minicons one more perk, of the new kinds."""
    types = ["steel", "moss", "ghost", "glass", "brine"]
    imp = Minicon("Imp", "ghost", 300, 200, [Perk("dead", "damage", 30, ["weakest"])])
    extras = [
        Perk("dead", "summon", minicon=imp),
        Perk("start", "shield", 80, ["all"], times=1),
        Perk("hurt", "damage", 30, ["last"]),
        Perk("hurt", "summon", minicon=imp, times=1),
        Perk("start", "attack_debuff", 20, ["strongest"], times=3),
        Perk("hurt", "shield", 40, ["weakest", 0]),
    ]
    minicons = [
        attrs.evolve(each, type=types[n % 5], cost=n % 4, perks=[*each.perks, extras[n % 6]])
        for n, each in enumerate(roster)
    ]
    chart = {kind: {types[n - 1]: "3/2", types[n - 2]: "2/3"} for n, kind in enumerate(types)}
    return Roster(minicons, minicon_sim.Game(budget=15, types=chart))


def kernel_rows() -> Iterator[Row]:
    path = reference() / "minicon" / "arcadia-roster.json"
    released = on_release(released_rate, str(path))
    rosters = {
        "Arcadia's roster": load_roster(path),
        "the same with every feature added": with_every_feature(load_roster(path)),
        "`examples/orchard.csv`": load_roster(ROOT / "examples" / "orchard.csv"),
    }
    for name, roster in rosters.items():
        speed, rounds = best_rate(roster, "minicon_sim.engines", roster.settings)
        yield Row(
            f"Kernel at its best on {name}, matches of {rounds:.0f} rounds a second",
            f"{speed:,.0f}",
            f"{speed / released:.0%} of {RELEASE}'s {released:,.0f} on Arcadia's roster",
        )


if __name__ == "__main__":
    print_table("minicon_sim's kernel", kernel_rows())
