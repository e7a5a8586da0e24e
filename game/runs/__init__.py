"""What comes of running a solver: steps and their reasons, recording and seeking, routes and reach."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
