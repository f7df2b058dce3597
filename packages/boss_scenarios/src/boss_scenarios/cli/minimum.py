"""`boss-scenarios minimum`."""

from boss_scenarios import analysis
from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options
from boss_scenarios.model.loadout import GAME_CAPACITIES
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import Whole


def minimum(
    boss: str,
    /,
    *,
    packs: bool = False,
    max_energy_tanks: Whole = GAME_CAPACITIES["energy_tanks"],
    max_missiles: Whole = GAME_CAPACITIES["missiles"],
    max_supers: Whole = GAME_CAPACITIES["supers"],
    max_power_bombs: Whole = GAME_CAPACITIES["power_bombs"],
    full: bool = False,
    options: Options = NO_OPTIONS,
    json: JsonFlag = False,
) -> None:
    """List the tanks and ammo that are just enough to win with some items.

    Tanks and ammo in the loadout count as held already, so no set has fewer.

    Parameters
    ----------
    boss
        The boss to fight.
    packs
        Count ammo in packs of five.
    max_energy_tanks
        The most energy tanks to try.
    max_missiles
        The most Missiles to try, in units.
    max_supers
        The most Super Missiles to try, in units.
    max_power_bombs
        The most Power Bombs to try, in units.
    full
        List every set, however many there are.
    """
    given = options.build()
    result = analysis.minimum(
        boss,
        given.loadout,
        packs=packs,
        max_energy_tanks=max_energy_tanks,
        max_missiles=max_missiles,
        max_supers=max_supers,
        max_power_bombs=max_power_bombs,
        **given.keywords,
    )
    if json:
        print_json(result.to_json())
    else:
        print(result.to_text(full=full))
