"""`boss-scenarios fight`."""

from boss_scenarios.cli.options import (
    NO_LOADOUT,
    NO_SETTINGS,
    DataFolder,
    JsonFlag,
    LoadoutOptions,
    SettingsOptions,
    StateText,
    open_data,
    print_result,
    read_state,
)
from boss_scenarios.rules import fighting
from boss_scenarios.rules.series import fight_in_order


def fight(
    boss: str,
    /,
    *then: str,
    loadout: LoadoutOptions = NO_LOADOUT,
    settings: SettingsOptions = NO_SETTINGS,
    state: StateText = None,
    data: DataFolder = None,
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
    dataset = open_data(data)
    held = loadout.build(dataset)
    start, player = read_state(state, held), settings.build()
    if then:
        series = fight_in_order([boss, *then], held, settings=player, state=start, data=dataset)
        print_result(series, json)
    else:
        print_result(fighting.fight(boss, held, settings=player, state=start, data=dataset), json)
