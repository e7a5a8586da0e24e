"""Where the solvers keep things. All the tuning is here, so that their steps stay short."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
