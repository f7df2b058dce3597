"""A game in the hands of a player, as the page and the terminal both keep it."""
