"""Finds the compiled copies of the inner loops.

A build lives in a folder named after a checksum of its sources, so an edit, or another Python, leaves it unused.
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
# Built into it.
CONSTANTS = ("maze/directions", "maze/states", "solvers/solver", "solvers/storage/marks", "solvers/storage/sizes")
GENERATORS = ("generate/canvas", "generate/perfect", "generate/spaces", "generate/braid")
JOINED_GENERATORS = "game.generate.loops"  # apart, so that a search does not wait for their imports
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
