"""The tricks that make Clew start and stop quickly. None of them changes what Clew does, so you can skip this file.

Four more cannot live in one file:

- A slow import stands inside the function that needs it. pygame alone takes longer than a small `clew solve`.
- Modules that `clew solve` imports write `TYPE_CHECKING = False`, because importing `typing` would add a tenth.
- Python compiles each method of a dataclass at every start, so the window's leave out the methods that nothing calls.
- `cli/parser.py` keeps argparse from making a help formatter until help is asked for.
"""

# The public `signal` module is this one with enums added, and making those would slow every command.
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys
from functools import cache
from io import BufferedReader
from types import SimpleNamespace

signal = _signal
UNUSED_IN_PYGAME = ("pygame.font", "pygame.freetype", "pygame._debug")  # all text is drawn with HarfBuzz


class QuickImports:
    """Turns the garbage collector off for a `with` block. Imports make many objects and no garbage."""

    def __enter__(self) -> None:
        gc.disable()

    def __exit__(self, *_: object) -> None:
        gc.freeze()
        gc.unfreeze()  # the new objects now count as old ones, which are seldom searched
        gc.enable()


def skip_collection_at_exit() -> None:
    """Python would otherwise search every object for cycles just before the process ends."""
    atexit.register(gc.freeze)


def trim_pygame() -> None:
    """Leaves out the parts of pygame that the window does not need. It works only before pygame is imported.

    Python treats a module as missing if `sys.modules` holds None for it, and pygame works without these modules.
    A window needs `pygame.pkgdata` for its first icon, but that imports zipfile and tempfile, so it gets a stand-in.
    """
    if "pygame" not in sys.modules:
        stand_ins = dict.fromkeys(UNUSED_IN_PYGAME) | {"pygame.pkgdata": SimpleNamespace(getResource=_pygame_file)}
        sys.modules.update(stand_ins)  # type: ignore[arg-type]


def _pygame_file(name: str) -> BufferedReader:
    return open(os.path.join(sys.modules["pygame"].__path__[0], name), "rb")


def collect_rarely() -> None:
    """Makes collections rare while pygame and the screens are imported. `collect_between_frames` ends that."""
    gc.set_threshold(100_000)


@cache
def collect_between_frames() -> None:
    """Makes collections small and frequent. One that searched all the imported modules would take several frames."""
    gc.freeze()
    gc.set_threshold(1000, 5)
