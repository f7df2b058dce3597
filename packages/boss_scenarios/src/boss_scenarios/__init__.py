"""What a Super Metroid boss fight costs a loadout."""
