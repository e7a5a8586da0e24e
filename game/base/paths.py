"""Where the bundled files are: inside the package once installed, beside it in a checkout."""

import os

from game.base.native import PACKAGE

_ROOT = PACKAGE if os.path.isdir(os.path.join(PACKAGE, "assets")) else os.path.dirname(PACKAGE)
ASSETS = os.path.join(_ROOT, "assets")
LEVELS = os.path.join(_ROOT, "levels")
EXAMPLES = os.path.join(_ROOT, "examples")
