"""Finding the best ways to pay a requirement, within a limit on work."""
