"""A player's walk through a level, and what is remembered between runs: progress, saved games and settings.

Start at walk.py. Stored files are read and written by store.py.
"""
