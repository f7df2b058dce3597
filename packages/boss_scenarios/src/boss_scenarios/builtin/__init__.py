"""The built-in data set: the bosses, and what their fights refer to.

The numbers are those of sm-json-data (https://github.com/vg-json-data/sm-json-data) at commit
96c3d1268, by the A Link to the Past and Super Metroid randomizer communities, under CC BY 4.0.
"""

import functools

from boss_scenarios.builtin.enemies import BOSSES, ENEMIES
from boss_scenarios.builtin.scenarios import HELPERS, SCENARIOS, TECHS
from boss_scenarios.builtin.weapons import WEAPONS
from boss_scenarios.model.dataset import Dataset


@functools.cache
def builtin_data() -> Dataset:
    """Return the data that is used when none is given. It covers the bosses only."""
    return Dataset(
        weapons=WEAPONS,
        bosses=BOSSES,
        enemies=ENEMIES,
        scenarios=SCENARIOS,
        techs=TECHS,
        helpers=HELPERS,
        bosses_only=True,
    )
