"""Reading and writing matches, rosters and logs."""
