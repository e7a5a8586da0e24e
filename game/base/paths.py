"""Where the bundled files are: inside the package once installed, beside it in a checkout."""

import os

from game.base.native import PACKAGE

_ROOT = PACKAGE if os.path.isdir(os.path.join(PACKAGE, "assets")) else os.path.dirname(PACKAGE)
ASSETS = os.path.join(_ROOT, "assets")
LEVELS = os.path.join(_ROOT, "levels")


def font_file(mono: bool = False) -> str:
    import fontpkg_inter
    import fontpkg_jetbrains_mono

    package, name = (fontpkg_jetbrains_mono, "JetBrainsMono[wght]") if mono else (fontpkg_inter, "Inter[opsz,wght]")
    return os.path.join(os.path.dirname(package.__file__), "files", f"{name}.ttf")
