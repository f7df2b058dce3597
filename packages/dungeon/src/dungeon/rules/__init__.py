"""What happens in a game, a module for each part. Nothing here reads or writes a file."""
