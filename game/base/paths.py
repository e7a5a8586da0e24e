"""Where the bundled files are: inside the package once installed, beside it in a checkout."""

import os

from game.base.native import PACKAGE

_ROOT = PACKAGE if os.path.isdir(os.path.join(PACKAGE, "assets")) else os.path.dirname(PACKAGE)
ASSETS = os.path.join(_ROOT, "assets")
LEVELS = os.path.join(_ROOT, "levels")
EXAMPLES = os.path.join(_ROOT, "examples")


def font_file(mono: bool = False) -> str:
    """The package is found but not imported, which would take longer than drawing the first frame."""
    from importlib.util import find_spec

    package, name = ("fontpkg_jetbrains_mono", "JetBrainsMono[wght]") if mono else ("fontpkg_inter", "Inter[opsz,wght]")
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name=package)
    return os.path.join(os.path.dirname(spec.origin), "files", f"{name}.ttf")
