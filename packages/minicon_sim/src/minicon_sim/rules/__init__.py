"""The rules of a battle. Nothing here reads or writes anything."""
