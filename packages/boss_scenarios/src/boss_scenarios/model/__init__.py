"""Frozen data: Samus's side of a fight, the game's side, and results."""
