"""The tricks that make Clew start and stop quickly. None of them changes what Clew does, so you can skip this file.

Four more cannot live in one file:

- A slow import stands inside the function that needs it. pygame alone takes longer than a small `clew solve`.
- Modules that `clew solve` imports write `TYPE_CHECKING = False`, because importing `typing` would add a tenth.
- What the window's first frame needs is a `NamedTuple` or a plain class. Dataclasses would add a tenth to the launch.
- `cli/parser.py` keeps argparse from making a help formatter until help is asked for.
"""

# The public `signal` module is this one with enums added, and making those would slow every command.
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys
from functools import cache
from importlib import import_module
from io import BufferedReader
from types import SimpleNamespace

signal = _signal
# All text is drawn with HarfBuzz. In pygame-ce 2.5.5, the two array modules import NumPy at once.
UNUSED_IN_PYGAME = ("font", "freetype", "_debug", "typing", "surfarray", "sndarray")
MIXER = ("mixer_music", "mixer")
CODE_FLAGS = {  # all that HarfBuzz's module wants of `inspect`
    "CO_OPTIMIZED": 1,
    "CO_NEWLOCALS": 2,
    "CO_VARARGS": 4,
    "CO_VARKEYWORDS": 8,
    "CO_GENERATOR": 32,
    "CO_COROUTINE": 128,
    "CO_ASYNC_GENERATOR": 512,
}
SELDOM_USED = {"inspect": CODE_FLAGS, "ipaddress": {}, "platform": {}}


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

    Python treats a module as missing if `sys.modules` holds None for it, and pygame works without most modules.
    The others get stand-ins.
    """
    stand_ins = dict.fromkeys(UNUSED_IN_PYGAME + MIXER) | {
        "pkgdata": SimpleNamespace(getResource=_pygame_file),  # gives a window its first icon; imports zipfile
        "_data_classes": _EmptyClasses(),  # describes the battery; imports dataclasses
        "sprite": _EmptyClasses(),
    }
    if "pygame" not in sys.modules:
        sys.modules.update({f"pygame.{name}": module for name, module in stand_ins.items()})  # type: ignore[misc]


class _EmptyClasses:
    """A stand-in module that has an empty class for any name, so it also suits a later pygame."""

    def __getattr__(self, name: str) -> type:
        return type(name, (), {})


def allow_mixer() -> None:
    """Lets pygame.mixer be imported after `trim_pygame`. It loads many codecs, so it waits for the first sound."""
    for name in MIXER:
        if sys.modules.get(f"pygame.{name}", True) is None:
            del sys.modules[f"pygame.{name}"]


def _pygame_file(name: str) -> BufferedReader:
    return open(os.path.join(sys.modules["pygame"].__path__[0], name), "rb")


def import_lightly(name: str) -> None:
    """Imports a module, but puts off those in `SELDOM_USED` that it imports, until it uses them."""
    stand_ins = [LateModule(slow, values) for slow, values in SELDOM_USED.items() if slow not in sys.modules]
    sys.modules.update({each.__name__: each for each in stand_ins})  # type: ignore[misc]
    try:
        import_module(name)
    finally:
        for each in stand_ins:
            each.withdraw()


class LateModule:
    """Stands for a module. It imports the real one when it is asked for a name that is not in `values`."""

    def __init__(self, name: str, values: dict[str, int]) -> None:
        self.__name__, self.__spec__ = name, None
        vars(self).update(values)

    def __getattr__(self, name: str) -> object:
        self.withdraw()
        return getattr(import_module(self.__name__), name)

    def withdraw(self) -> None:
        if isinstance(sys.modules.get(self.__name__), LateModule):
            del sys.modules[self.__name__]


def collect_rarely() -> None:
    """Makes collections rare while pygame and the screens are imported. `collect_between_frames` ends that."""
    gc.set_threshold(100_000)


@cache
def collect_between_frames() -> None:
    """Makes collections small and frequent. One that searched all the imported modules would take several frames."""
    gc.freeze()
    gc.set_threshold(1000, 5)
