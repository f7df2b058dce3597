"""Looking for a win: one best-first search, and the ways in which it is steered."""
