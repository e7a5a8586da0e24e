"""Finding level files: the bundled ones by name, and those in a folder."""

import os
import re
from contextlib import suppress
from functools import cache, lru_cache
from math import inf

from game.base.errors import ClewError
from game.base.paths import LEVELS
from game.maze.level import Level
from game.text import _, pgettext

NOT_LEVELS = (".md", ".py", ".c", ".json", ".png", ".gif", ".svg", ".jpg", ".pdf", ".zip", ".scen", ".tsv", ".bak", "~")
PAPERS = ("readme", "license", "licence")  # these go with a pack when it is shared
LITTER = ("thumbs.db", "desktop.ini")
PAPER = (
    r"(readme|licen[cs]e)([-_. ]([a-z]{2}|first|mit|apache|bsd|[al]?gpl|cc0|[\d.]{1,5})){,4}"  # a language or a licence
    r"( \(\d+\))?(\.(txt|md|markdown|rst|rtf|html|pdf|docx|odt))?"
)
# The headings of the two tables that `grade` writes, also after a spreadsheet has saved them.
MARKS_HEADING = rb"\W*(student\W+score\W+passed\W+levels|submission\W+level\W+verdict\W+steps)"
ORDERING_NUMBER = r"^\d+[-_ ]+(?=[^\d\W])"


def natural(name: str) -> list[str]:
    """Sorts level-2 before level-10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


def is_paper(name: str) -> bool:
    """Whether the file is a readme or a licence.

    README.md, README.zh-CN.txt and LICENSE-MIT are, but readme-answers.txt and license-keys.csv are not.
    """
    return name.lower().startswith(PAPERS) and bool(re.fullmatch(PAPER, name, re.IGNORECASE))


def is_level_name(name: str) -> bool:
    lower = name.lower()
    return not (lower.startswith((".", *LITTER)) or lower.endswith(NOT_LEVELS) or is_paper(lower.partition(".")[0]))


def _holds_marks(path: str) -> bool:
    """Whether `grade` wrote the file. Its name cannot tell, since a maze may be a CSV file too."""
    if path.lower().endswith(".csv"):
        with suppress(OSError), open(path, "rb") as file:  # if it cannot be read, whoever opens it as a level says so
            return bool(re.match(MARKS_HEADING, file.read(80)))
    return False


def is_level_folder(name: str) -> bool:
    return not name.startswith((".", "__"))


def is_zip(path: str) -> bool:
    return path.lower().endswith(".zip") and os.path.isfile(path)


def is_pack(path: str) -> bool:
    return os.path.isdir(path) or is_zip(path)


def level_files(folder: str, most_names: float = inf) -> list[str]:
    """Returns the files in a folder and its subfolders that may be levels, in order of name.

    It enters no further folder once it has seen `most_names` names.
    """
    found = []
    for parent, folders, names in os.walk(folder):
        if most_names < 0:
            break
        most_names -= len(folders) + len(names)
        folders[:] = sorted(filter(is_level_folder, folders), key=natural)
        for name in sorted(names, key=natural):
            path = os.path.join(parent, name)
            if is_level_name(name) and os.path.isfile(path) and not _holds_marks(path):
                found.append(path)
    return found


def short_name(path: str) -> str:
    """The name of a file or folder without its extension and the number that orders it."""
    stem = os.path.splitext(os.path.basename(os.path.normpath(path)))[0]
    return re.sub(ORDERING_NUMBER, "", stem)


class PackLevel(str):
    """The name of a level in a bundled or zipped pack. It keeps the path, since the name alone cannot find the file."""

    path: str


class UnzippedPath(str):
    """The temporary copy of a level in a zip."""

    archive: str
    shown: str  # the name in messages, such as pack.zip/maze.txt


def stored_in(path: str) -> str:
    """The user's file that has the level."""
    return path.archive if isinstance(path, UnzippedPath) else path


def pack_level(path: str) -> PackLevel:
    name = PackLevel(short_name(path))
    name.path = path
    return name


def is_bundled(path: str) -> bool:
    return os.path.realpath(path).startswith(os.path.realpath(LEVELS) + os.sep)


def shown_title(level: Level, path: str) -> str:
    """A level's title in the user's language, or else its file's name."""
    return _if_bundled(path, pgettext("level title", level.title), level.title) or short_name(path)


def shown_hint(level: Level, path: str) -> str:
    return _if_bundled(path, pgettext("level hint", level.hint), level.hint)


def _if_bundled(path: str, translation: str, original: str) -> str:
    """Translates only a bundled level's text. A user's text stays as it is, even if a bundled level has the same."""
    return translation if translation != original and _was_bundled(path) else original


_was_bundled = lru_cache(maxsize=256)(is_bundled)  # cached, because it is called on every frame


@cache
def bundled_files() -> list[str]:
    return level_files(LEVELS)


@cache
def _bundled_paths() -> dict[str, str]:
    """The path of each bundled pack and level, by its name."""
    files = bundled_files()
    return {short_name(path): path for path in [*dict.fromkeys(map(os.path.dirname, files)), *files]}


@lru_cache(maxsize=1)  # the picker asks on every frame
def present_path(stored: str) -> str:
    """Where a level is now. A bundled level keeps its name between releases, but its folder and number may change."""
    if os.path.lexists(stored) or not is_bundled(os.path.join(os.path.dirname(LEVELS), stored)):
        return stored
    return _bundled_paths().get(short_name(stored), stored)


def resolve(name: str) -> str:
    """Turns the name of a bundled level or pack into its path. A path, or the name of a real file, is unchanged."""
    if isinstance(name, PackLevel):
        return name.path
    if name == "-" or os.path.lexists(name) or os.path.basename(name) != name:
        return name
    bundled = _bundled_paths()
    if name.lower() in bundled:
        return bundled[name.lower()]
    from difflib import get_close_matches

    close = get_close_matches(os.path.splitext(name)[0].lower(), bundled, 1, 0.7)
    if close:
        raise ClewError(_("{name}: no such file or bundled level; did you mean {other}?", name=name, other=close[0]))
    raise ClewError(_("{name}: no such file or bundled level", name=name))
