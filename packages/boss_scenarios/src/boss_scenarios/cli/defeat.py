"""`boss-scenarios defeat`."""

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from boss_scenarios.cli.rooms import open_world, print_warnings
from boss_scenarios.routes import query
from gamerules.plumbing.commands import print_result


def defeat(
    boss: str, /, *, options: Options = NO_OPTIONS, state: StateText = None, json: JsonFlag = False
) -> None:
    """Find the best strat that kills a boss and its cost, or what is lacking. Needs --data.

    Parameters
    ----------
    boss
        The boss as players name it, such as Botwoon or "Mother Brain".
    """
    world, loadout, keywords = open_world(options, state)
    answer = query.defeat(world, loadout, boss, **keywords)
    print_warnings(answer.warnings, world, keywords)
    print_result(answer, json)
