"""What a boss costs: one weapon at a time, or mixed."""
