"""Boss fights: the yes or no, the best plan, bosses in order, and loading the real data."""

import gc
import json
import math
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from harness import Row, print_table, rate, reference

from boss_scenarios import (
    Dataset,
    Loadout,
    Settings,
    best_plan,
    can_win,
    fight_in_order,
    load_data,
)
from gamerules import Rng

Holdings = dict[str, Any]

FOLDER = reference() / "boss" / "sm-json-data"
TECHS = ("canCarefulJump", "canSpecialBeamAttack", "canSuitlessMaridia")
HARD = Settings(accuracy="0.7", hit_rounding="down", ammo_drops=True)
CHARGED = {
    (): 60,
    ("Ice",): 90,
    ("Spazer",): 120,
    ("Wave",): 150,
    ("Ice", "Spazer"): 180,
    ("Ice", "Wave"): 180,
    ("Wave", "Spazer"): 210,
    ("Ice", "Wave", "Spazer"): 300,
    ("Plasma",): 450,
    ("Ice", "Plasma"): 600,
    ("Wave", "Plasma"): 750,
    ("Ice", "Wave", "Plasma"): 900,
}


def draw(data: Dataset, rng: Rng, count: int, *always: str) -> list[Holdings]:
    """Return the arguments of random loadouts, with up to the game's full capacities."""
    return [
        {
            "items": [item for item in data.items if item in always or rng.below(5) < 3],
            "techs": [tech for tech in TECHS if rng.below(2)],
            "missiles": rng.below(231),
            "supers": rng.below(51),
            "power_bombs": rng.below(51),
            "energy_tanks": rng.below(15),
        }
        for _ in range(count)
    ]


def greedy_ridley(held: Holdings) -> int | None:
    """The usual way: one boss hard-coded, the fastest weapon first. Returns the energy, if won."""
    items = set(held["items"])
    guns = [(600, 20, held["supers"]), (100, 10, held["missiles"])]
    if "Morph" in items:
        guns.append((400, 160, held["power_bombs"]))
    if "Charge" in items:
        guns.append((max(n for beams, n in CHARGED.items() if items.issuperset(beams)), 60, 300))
    hp, frames = 18000, 0
    for damage, cooldown, stock in sorted(guns, key=lambda gun: gun[1] / gun[0]):
        attacks = min(stock, max(0, math.ceil(hp / damage)))
        hp, frames = hp - attacks * damage, frames + 4 * attacks * cooldown
    each = 160 / 500 + 120 / 540 + 60 / 2000
    each += ("ScrewAttack" not in items) * 220 / 2000 + ("Morph" not in items) * 120 / 810
    energy = math.ceil(frames * each / (4 if "Gravity" in items else 2) - 1e-9)
    return energy if hp <= 0 and energy < 99 + 100 * held["energy_tanks"] else None


def once_through(ask: Callable[[int, Holdings], object], loadouts: list[Holdings]) -> str:
    """Return the rate of one pass, so that no loadout is asked about twice."""
    start = time.process_time()
    for number, held in enumerate(loadouts):
        ask(number, held)
    return f"{len(loadouts) / (time.process_time() - start):,.0f}"


def times(ask: Callable[[int, Holdings], object], loadouts: list[Holdings]) -> str:
    """Return the median and the longest time of the calls that found a win."""
    taken, longest = [], 0.0
    # Otherwise the longest time is that of the collector walking our own lists of loadouts.
    gc.freeze()
    for number, held in enumerate(loadouts):
        start = time.process_time()
        won = ask(number, held)
        longest = max(longest, spent := 1000 * (time.process_time() - start))
        if won:
            taken.append(spent)
    return f"{statistics.median(taken):.2f} ms; {longest:.1f} ms"


def parse_files() -> int:
    for pattern in ("*.json", "weapons/*.json", "enemies/**/*.json"):
        for file in FOLDER.glob(pattern):
            json.loads(file.read_bytes())
    return 1


def rows() -> Iterator[Row]:
    data, rng = load_data(FOLDER), Rng(1)
    bosses = sorted({scenario.boss for scenario in data.scenarios})
    suited = draw(data, rng, 50_000, "Varia")
    yield Row(
        "Exact can-win answers a second, Ridley with Varia",
        once_through(lambda _, held: can_win("Ridley", Loadout(**held), data=data), suited),
        f"{once_through(lambda _, held: greedy_ridley(held), suited)} (greedy, Ridley hard-coded)",
    )
    for label, settings in [("default settings", Settings()), ("misses, rounding, drops", HARD)]:

        def ask(question: Callable[..., object], settings: Settings = settings) -> Any:
            return lambda n, held: question(
                bosses[n % len(bosses)], Loadout(**held), settings=settings, data=data
            )

        loadouts = draw(data, rng, 50_000)
        yield Row(
            f"Exact can-win answers a second, all bosses, {label}",
            once_through(ask(can_win), loadouts),
        )
        yield Row(
            f"Best plan, all bosses, {label}: median of wins; longest",
            times(ask(best_plan), loadouts[:8000]),
        )
    yield Row(
        "Exact can-win answers a second, Ridley with Varia, skill `regular`",
        once_through(
            lambda _, held: can_win("Ridley", Loadout(**held), skill="regular", data=data), suited
        ),
    )
    plans = [(best_plan("Ridley", Loadout(**held), data=data), held) for held in suited[:10_000]]
    wins = [(plan.energy, greedy_ridley(held)) for plan, held in plans if plan]
    worse = sum(greedy is None or greedy > exact for exact, greedy in wins)
    yield Row("Ridley wins in which greedy loses or pays more", f"{worse / len(wins):.0%}")
    order = ["Phantoon", "Draygon", "Ridley"]
    yield Row(
        "Phantoon, Draygon and Ridley in order: median of wins; longest",
        times(
            lambda _, held: fight_in_order(order, Loadout(**held), data=data).left,
            draw(data, rng, 100, "Varia", "Gravity", "Charge"),
        ),
    )
    yield Row(
        "Load the real data",
        f"{1 / rate(lambda: bool(load_data(FOLDER))):.3f} s",
        f"{1 / rate(parse_files, 0.3):.3f} s (`json.loads` alone)",
    )


if __name__ == "__main__":
    print_table("Boss fights", rows())
