"""Watching a solver."""
