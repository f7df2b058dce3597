"""Reading sm-json-data's requirement syntax into trees. Nothing here knows a loadout."""
