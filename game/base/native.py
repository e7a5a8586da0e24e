"""Finds the compiled copies of the inner loops.

A build lives in a folder named after a checksum of its sources, and of the Python version.
After an edit there is no such folder, so the source files run instead. Setting CLEW_PURE has the same effect.
"""

import os
import sys
import zlib
from collections.abc import MutableSequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES

MODULES = (  # each after those that it imports
    "maze/numbering",
    "maze/ground",
    "maze/rules",
    "maze/thread",
    "maze/estimate",
    "solvers/storage/marked_maze",
    "solvers/storage/line",
    "solvers/storage/priority_queue",
    "solvers/storage/calendar",
    "solvers/storage/buckets",
    "solvers/search",
    "solvers/containers/stack",
    "solvers/containers/frontiers",
    "solvers/containers/cost_queue",
    "solvers/backtrack",
    "solvers/frontier",
    "solvers/cheapest",
    "solvers/all_paths",
    "runs/flood",
    "runs/survey",
    "runs/stops",
    "runs/visits",
    "runs/tree",
    "runs/writing",
)
JOINED = "game.maze.loops"  # the compiled module that holds them all
# The constants of these modules are written into the compiled code.
CONSTANTS = ("maze/directions", "maze/states", "solvers/solver", "solvers/storage/marks", "solvers/storage/sizes")
GENERATORS = ("generate/canvas", "generate/perfect", "generate/spaces", "generate/braid")
JOINED_GENERATORS = "game.generate.loops"  # a separate module, so that a search need not import the generators
SOURCES = (
    "base/cache.pxd",
    *(module + ".py" for module in CONSTANTS),
    *(module + suffix for module in MODULES + GENERATORS for suffix in (".py", ".pxd")),
)
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@cache
def build_folder() -> str:
    checksum = zlib.crc32(EXTENSION_SUFFIXES[0].encode())  # it names the version of Python, and the machine
    for name in SOURCES:
        with open(os.path.join(PACKAGE, name), "rb") as source:
            checksum = zlib.crc32(source.read(), checksum)
    return os.path.join(PACKAGE, "_compiled", f"{checksum:08x}")


def prefer_compiled(package: str, search_path: MutableSequence[str]) -> None:
    """Have imports from `package` look in the current build first, unless CLEW_PURE is set."""
    if not os.environ.get("CLEW_PURE"):
        search_path.insert(0, os.path.join(build_folder(), *package.split(".")[1:]))


def is_compiled() -> bool:
    """Whether the modules that have been imported are the compiled ones."""
    return JOINED in sys.modules
