"""Randomizer seeds: where the items are, and whether the game can be finished."""
