"""The command line. Each command is a module with `EXAMPLES`, `configure(parser)` and `run(args)`."""

import gc
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType


def main(argv: Sequence[str] | None = None) -> int:
    code: int = load("dispatch").run(argv)
    return code


def load(name: str) -> ModuleType:
    """Importing makes many objects and no garbage, so Python is kept from searching them for cycles."""
    gc.disable()
    try:
        return import_module(f"{__name__}.{name}")
    finally:
        gc.freeze()
        gc.unfreeze()  # they now count as old objects, which are seldom searched
        gc.enable()
