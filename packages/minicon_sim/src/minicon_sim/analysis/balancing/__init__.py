"""`balance` and `compare`: a roster measured over random matches."""
