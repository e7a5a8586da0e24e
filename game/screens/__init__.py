"""Handles input. The game loop is in shell/app.py, and each screen has a folder."""

from game.base.startup import collect_rarely, import_harfbuzz, trim_pygame

collect_rarely()
trim_pygame()
import_harfbuzz()

import game.view  # noqa: E402, F401  (it prepares the import of pygame)
