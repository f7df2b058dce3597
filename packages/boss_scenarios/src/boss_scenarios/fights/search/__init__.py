"""Finding the best plans. Nothing here decides what a plan costs."""
