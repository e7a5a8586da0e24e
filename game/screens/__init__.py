"""Handles input. The game loop is in shell/app.py, and each screen has a folder."""

from game.base.startup import collect_rarely, import_lightly, trim_pygame

collect_rarely()
trim_pygame()
import_lightly("game.view")  # it prepares the import of pygame
import_lightly("uharfbuzz")
