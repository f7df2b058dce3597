"""Saying which priced a kill, for a boss that has both a scenario and strats of its room."""

from boss_scenarios.fights.enemy_kill import EnemyKill
from boss_scenarios.fights.search.approaches import approaches
from boss_scenarios.fights.search.choices import best_choice
from boss_scenarios.fights.search.plans import plan_work
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.steps import kills_in
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start
from gamerules.plumbing.text import printable


def pricing(start: Start, name: str, end: Trail | None) -> str:
    """Return a sentence on where a defeat's cost comes from, or "" if the boss has no scenario."""
    samus = Samus(start.has, start.context)
    # The scenario of Mother Brain is that of her second form, "Mother Brain 2".
    bosses = [boss for boss in samus.context.linked.scenarios if boss.rstrip(" 0123456789") == name]
    if not bosses:
        return ""
    boss, move = bosses[0], end and end.edge and end.edge.move
    for kill in kills_in(move) if move else ():
        if isinstance(kill, EnemyKill) and any(enemy.name == boss for enemy in kill.bosses):
            if boss in kill.unmodelled(samus):
                return ""
            return printable(f"The strat takes the cost of the fight from the scenario for {boss}.")
    best = best_choice(approaches(boss, samus), samus.resources, plan_work())
    says = f"costs {max(0, best.total.total_energy)} energy" if best else "cannot be won"
    return printable(
        f"This goes by the room's strats. The data also has a scenario for {boss}, "
        f"which `fight` uses: by that, the fight {says}."
    )
