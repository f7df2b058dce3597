"""The search for the best mix of lineups, on the kernel and in NumPy."""
