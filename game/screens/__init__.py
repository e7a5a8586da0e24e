"""Input only: the game loop, and one folder for each screen."""

import gc

gc.set_threshold(100_000)  # nothing that the imports make is garbage. shell/window.py sets it again

import game.view  # noqa: E402, F401  (it prepares the import of pygame)
