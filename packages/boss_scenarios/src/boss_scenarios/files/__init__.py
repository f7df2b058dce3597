"""Reading data folders, loadouts and requests."""
