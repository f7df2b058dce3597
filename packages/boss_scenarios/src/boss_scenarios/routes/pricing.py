"""Saying which priced a kill, for a boss that has both a scenario and strats of its room."""

from boss_scenarios.fights.enemy_kill import EnemyKill
from boss_scenarios.fights.query import fight
from boss_scenarios.routes.steps import kills_in
from boss_scenarios.routes.trip import Found, Question
from gamerules.plumbing.text import printable


def pricing(question: Question, found: Found) -> str:
    """Return a sentence on where a defeat's cost comes from, or "" if the boss has no scenario."""
    assert question.goal
    samus, name = found.rounds.trip.samus, question.goal.words
    # The scenario of Mother Brain is that of her second form, "Mother Brain 2".
    bosses = [boss for boss in samus.context.linked.scenarios if boss.rstrip(" 0123456789") == name]
    if not bosses:
        return ""
    boss, move = bosses[0], found.end and found.end.move
    for kill in kills_in(move) if move else ():
        if isinstance(kill, EnemyKill) and any(enemy.name == boss for enemy in kill.bosses):
            if boss in kill.unmodelled(samus):
                return ""
            return printable(f"The strat takes the cost of the fight from the scenario for {boss}.")
    best = fight(
        boss,
        question.loadout,
        settings=question.settings,
        skill=question.skill,
        state=question.state,
        data=question.world.data,
    ).best
    says = f"costs {best.energy} energy" if best else "cannot be won"
    return printable(
        f"This goes by the room's strats. The data also has a scenario for {boss}, "
        f"which `fight` uses: by that, the fight {says}."
    )
