"""Levels, tiles and the rules of movement. Start with rules.py."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
