"""Choosing the ends of a maze whose file has none."""
