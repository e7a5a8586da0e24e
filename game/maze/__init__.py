"""Levels, tiles and the rules of movement: the only place that knows what a legal move is."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
