"""File names that every system accepts, and that no system confuses with another."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from unicodedata import normalize

from game.formats.level_files import LITTER, PAPERS

LONGEST_STEM = 120  # bytes
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)  # on Windows
PICTURES = (".png", ".bmp", ".gif", ".jpg", ".jpeg")
PROGRAMS = (
    ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".cs", ".java", ".kt", ".py", ".js", ".ts", ".go", ".rs", ".html",
)  # fmt: skip


def folded(name: str) -> str:
    """A key that is equal for any two names that Windows or macOS treats as the same file."""
    return normalize("NFC", name).upper().casefold()


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", normalize("NFC", title).lower()))[:60]


def portable(stem: str, suffix: str) -> tuple[str, str]:
    stem = _allowed(stem).encode()[:LONGEST_STEM].decode(errors="ignore").strip(". ") or "level"
    suffix = _allowed(suffix)[:20].rstrip(". ")
    return f"_{stem}" if DEVICE.match(stem) else stem, suffix


def _allowed(text: str) -> str:
    return "".join(char if char.isprintable() and char not in '<>:"/\\|?*' else "_" for char in normalize("NFC", text))


def numbered(stem: str, suffix: str) -> Iterator[str]:
    """maze.txt, maze-2.txt, maze-3.txt and so on."""
    stem, suffix = portable(stem, suffix)
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def free_name(folder: str, stem: str, suffix: str = "", own: str = "") -> str:
    """A name that no file in the folder has, except the file called `own`, and that a pack would not skip as a note."""
    stem, suffix = portable(stem, suffix)
    if stem.lower().startswith((*PAPERS, *LITTER)):
        stem = f"level-{stem}"
    return next(filter(is_free_in(folder, own), numbered(stem, suffix)))


def is_free_in(folder: str, own: str = "") -> Callable[[str], bool]:
    taken: set[str] = set()
    with suppress(OSError):  # if the folder cannot be listed, the write that follows reports the error
        taken = {folded(name) for name in os.listdir(folder) if name != own}

    def is_free(name: str) -> bool:
        is_own = folded(name) == folded(own)
        return folded(name) not in taken and (is_own or not os.path.lexists(os.path.join(folder, name)))

    return is_free
