"""A folder in which to write one's own solver."""

import os
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import write_atomic, write_errors
from game.base.paths import EXAMPLES
from game.course.skeletons import LANGUAGES, readme, skeleton
from game.formats.level_files import bundled_files, short_name, shown_hint, shown_title
from game.formats.plain import write_level
from game.formats.reader import read_file
from game.maze.level import Level
from game.text import N_, _

PURPOSES = {  # bundled levels, each of which needs one more thing from a solver
    "first-steps": N_("it must push, and stop at the exit"),
    "dead-end": N_("it must pop at a dead end"),
    "loop": N_("it must mark cells"),
    "no-route": N_("it must stop when the stack is empty"),
    "no-border": N_("it must stay inside the maze"),
}


def starter_levels() -> dict[str, Level]:
    """The starter's levels by name, with their titles and hints in the user's language."""
    paths = {short_name(path): path for path in bundled_files()}
    return {name: _translated(paths[name]) for name in PURPOSES}


def _translated(path: str) -> Level:
    level = read_file(path).level
    return level.with_setting("title", shown_title(level, path)).with_setting("hint", shown_hint(level, path))


def starter_files(language: str) -> dict[str, bytes]:
    """The contents of each file, by its path in the folder."""
    source = LANGUAGES[language].source
    files, purposes = {source: skeleton(language).encode()}, {}
    for number, (name, level) in enumerate(starter_levels().items(), 1):
        path = f"levels/{number}-{name}.txt"
        files[path] = write_level(level)
        purposes[path] = _(PURPOSES[name])
    files["README.md"] = readme(language, purposes).encode()
    files[f"examples/{source}"] = Path(EXAMPLES, source).read_bytes()
    return files


def write_starter(folder: Path, language: str, *, fill_in: bool = False) -> None:
    """Never replaces a file. If one already exists, this writes nothing or, with `fill_in`, only the missing files."""
    files = {folder / name: data for name, data in starter_files(language).items()}
    existing = [path for path in files if os.path.lexists(path)]
    if existing and not fill_in:
        raise ClewError(_("{path}: already exists, so nothing was written; name another folder", path=existing[0]))
    folders = sorted({path.parent for path in files})
    for path in folders:
        if os.path.lexists(path) and not os.path.isdir(path):
            raise ClewError(_("{path}: is not a folder, so nothing was written; name another folder", path=path))
    for path in folders:
        with write_errors(path):
            path.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        if path not in existing:
            write_atomic(path, data, replace=False)
