"""Plumbing that knows nothing of mazes."""
