"""The stack and the queues whose `push` and `pop` a solver's step calls. Each one is a kind of `Search`."""

from game.base.native import prefer_compiled

prefer_compiled(__name__, __path__)
