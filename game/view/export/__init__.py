"""Runs as files, drawn with no display."""
