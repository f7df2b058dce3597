"""What a boss costs by its scenarios.

`shots`, `rates` and `variants` are the rules: what a given plan costs. `search` finds the plans,
and `working` writes one out for people.
"""

from boss_scenarios.rules.fights.search.approaches import costs_are_fixed, scenario_applies
from boss_scenarios.rules.fights.search.choices import states_after

__all__ = ["costs_are_fixed", "scenario_applies", "states_after"]
