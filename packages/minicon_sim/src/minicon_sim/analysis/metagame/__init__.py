"""`meta`: the mix of lineups that concedes least."""
