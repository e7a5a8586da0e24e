"""Seeded level generators."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
