"""Finding routes through a world, by paying its strats' requirements one after another."""
