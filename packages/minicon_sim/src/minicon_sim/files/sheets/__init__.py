"""Rosters as spreadsheets.

A roster is up to three tables: the minicons, the game's settings and its type chart. A workbook
has a sheet for each, and a CSV file has one under another. Each is known by its header row.
"""
