"""Files that make javac quicker, which are kept from one run of Clew to the next."""

import os
import shutil
import threading
import zlib
from contextlib import suppress
from pathlib import Path

CACHE = Path(__file__).with_name("__pycache__")


def kept_path(javac: str, suffix: str, *sources: str) -> Path:
    """Where to keep what this javac makes from these sources."""
    checksum = zlib.crc32(repr([javac, os.path.getmtime(javac), *sources]).encode())
    return CACHE / f"java-{checksum:08x}{suffix}"


def can_keep() -> bool:
    with suppress(OSError):
        CACHE.mkdir(exist_ok=True)
    return os.access(CACHE, os.W_OK)


def keep(made: Path, kept: Path) -> None:
    """Another build may be reading the kept file, so it is replaced whole."""
    with suppress(OSError):
        os.replace(shutil.copyfile(made, kept.with_suffix(f".{os.getpid()}-{threading.get_ident()}")), kept)
