"""An exact simulator for the minicon auto-battler."""
