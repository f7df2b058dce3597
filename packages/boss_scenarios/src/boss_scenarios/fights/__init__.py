"""What a boss costs by its scenarios.

`shots`, `rates` and `variants` are the rules: what a given plan costs. `search` finds the plans,
and `working` writes one out for people. `kinds` adds the two kills to the requirement language.
"""
