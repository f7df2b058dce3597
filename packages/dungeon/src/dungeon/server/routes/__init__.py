"""What each path under `/api/` does: the course's routes, and those of our own page."""
