"""Saves a run as a picture, an animation or a web page, with no display. Start at export.py."""
