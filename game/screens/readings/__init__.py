"""Choosing among the ways that a file can be read."""
