"""Finds the compiled copies of the inner loops.

A build lives in a folder named after a checksum of its sources, so an edit to any of them leaves it unused.
"""

import os
import zlib
from collections.abc import MutableSequence
from functools import cache

MODULES = (
    "maze/rules",
    "maze/thread",
    "solvers/search",
    "solvers/backtrack",
    "solvers/frontiers",
    "solvers/explore",
    "runs/flood",
)
SOURCES = ("base/cache.pxd", *(module + suffix for module in MODULES for suffix in (".py", ".pxd")))
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@cache
def build_folder() -> str:
    checksum = 0
    for name in SOURCES:
        with open(os.path.join(PACKAGE, name), "rb") as source:
            checksum = zlib.crc32(source.read(), checksum)
    return os.path.join(PACKAGE, "_compiled", f"{checksum:08x}")


def prefer_compiled(package: str, search_path: MutableSequence[str]) -> None:
    """Have imports from `package` look in the current build first, unless CLEW_PURE is set."""
    if not os.environ.get("CLEW_PURE"):
        search_path.insert(0, os.path.join(build_folder(), *package.split(".")[1:]))
