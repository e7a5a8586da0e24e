"""The arrays behind the containers: marks and waiting states. This code is written for speed."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
