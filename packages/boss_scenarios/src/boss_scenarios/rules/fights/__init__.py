"""What a boss costs by its scenarios.

`shots`, `rates` and `variants` are the rules: what a given plan costs. `search` finds the plans,
and `working` writes one out for people.
"""

from boss_scenarios.rules.fights.search.approaches import costs_are_fixed as costs_are_fixed
from boss_scenarios.rules.fights.search.approaches import scenario_applies as scenario_applies
from boss_scenarios.rules.fights.search.choices import states_after as states_after
