"""A user's program, for `mypy --strict`. Each `type: ignore` marks a mistake to be caught."""

from fractions import Fraction
from pathlib import Path
from typing import assert_type

import boss_scenarios as boss
import dungeon
import minicon_sim as minicon
from dungeon.solver import solve
from minicon_sim.analysis import Includes, LineupRule, counter


def price_ridley() -> None:
    loadout = boss.Loadout(["Varia", "Morph"], supers=30, energy_tanks=4)
    settings = boss.Settings(accuracy=Fraction(3, 4))
    assert_type(boss.can_win("Ridley", loadout, settings=settings), bool)
    assert_type(boss.fight("Ridley", loadout).best, boss.Plan | None)
    assert_type(boss.evaluate(["Morph", {"heatFrames": 100}], loadout).cost, boss.Cost | None)
    weapon: boss.Weapon = next(iter(boss.builtin_data().weapons))
    assert_type(weapon.name, str)
    assert_type(weapon.damage, Fraction)

    boss.evaluate(42, loadout)  # type: ignore[arg-type]
    boss.Settings(accuracy=object())  # type: ignore[arg-type]
    boss.Loadout(supers="many")  # type: ignore[arg-type]
    loadout.state(supers=2.5)  # type: ignore[arg-type]


def answer_a_lineup() -> None:
    roster = minicon.builtin_roster()
    rule: LineupRule = Includes("Cinder")
    counter([roster["Brine"]], roster=roster, rules=rule)
    match = minicon.load_match(Path("match.json"))
    assert_type(minicon.play(match), minicon.Result)

    minicon.play("Cinder")  # type: ignore[arg-type]
    minicon.Settings(round_limit=object())  # type: ignore[arg-type]


def win_a_level() -> None:
    level = dungeon.builtin_map("first-steps")
    assert_type(level.goal, dungeon.Goal | None)
    game = dungeon.Game(level, mode="peaceful", seed=1)
    for action in solve(game).actions:
        game.apply(action)

    dungeon.Game(42)  # type: ignore[arg-type]
    game.apply(3.5)  # type: ignore[arg-type]
