"""`boss-scenarios fight`."""

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from boss_scenarios.fights import query
from gamerules.plumbing.commands import print_result


def fight(
    boss: str,
    /,
    *then: str,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """Find the best plan against a boss, with its working, and list every option.

    Parameters
    ----------
    boss
        The boss to fight.
    then
        More bosses, fought in order with what is left.
    """
    given = options.build()
    held, start = given.loadout, given.state(state)
    if then:
        print_result(query.fight_in_order([boss, *then], held, state=start, **given.keywords), json)
    else:
        print_result(query.fight(boss, held, state=start, **given.keywords), json)
