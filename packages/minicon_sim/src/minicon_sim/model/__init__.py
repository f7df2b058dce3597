"""Frozen data: minicons, matches, events and results."""
