"""Input only: the game loop, and one folder for each screen."""

import game.view  # noqa: F401  (it prepares the import of pygame)
