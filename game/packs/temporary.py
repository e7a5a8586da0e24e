"""The levels of a zip, for a command that only reads them."""

import atexit
import shutil
import tempfile
from os.path import join

from game.base.jobs import finish
from game.base.words import tell
from game.formats.level_files import PackLevel, UnzippedPath
from game.packs.unzipping import ZippedPack


def zipped_levels(archive: str) -> list[str]:
    """Names such as pack.zip/maze.txt. They lead to temporary files, which last as long as the command."""
    with ZippedPack(archive) as pack:
        folder = tempfile.mkdtemp(prefix="clew-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        finish(pack.unpack(folder))
    if pack.doubt:
        tell(pack.doubt)
    names: dict[str, str] = {}
    for member in pack.levels:
        shown = f"{archive}/{member.shown}"
        path = UnzippedPath(join(folder, member.name))
        path.archive, path.shown = archive, f"{shown} ({member.name})" if shown in names else shown
        names[path.shown] = name = PackLevel(path.shown)
        name.path = path
    return list(names.values())
