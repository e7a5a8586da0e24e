"""Drawing only. The window and picture export share all of it.

Start at painter.py, which all drawing goes through. board/ draws the maze, panels/ draws what surrounds it, and export/
writes files.
"""

import os

from game.base.errors import ClewError
from game.text import _

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # the banner would go to standard output

import pygame

if not getattr(pygame, "IS_CE", False):
    raise ClewError(_("clew needs pygame-ce, not pygame: pip uninstall -y pygame pygame-ce; pip install pygame-ce"))
