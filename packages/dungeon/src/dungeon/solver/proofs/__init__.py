"""Showing that no win exists."""
