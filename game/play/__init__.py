"""A player's walk, and what is remembered between runs."""
