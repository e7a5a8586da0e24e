"""Arguments that may name many levels."""

import os

from game.base.errors import ClewError
from game.formats.level_files import PackLevel, is_pack, is_zip, pack_level, resolve, short_name
from game.packs.reading import details_of, pack_files
from game.text import _


def expand_levels(names: list[str]) -> list[str]:
    """The names, with each folder, zip or bundled pack replaced by the levels in it."""
    found: list[str] = []
    for name in names:
        try:
            path = resolve(name)
        except ClewError:
            path = name  # the error is reported when the level is read
        if is_zip(path):
            from game.packs.temporary import zipped_levels

            found += zipped_levels(path)
        elif not os.path.isdir(path):
            found.append(name)
        elif files := pack_files(path):
            found += files if path == name else map(pack_level, files)
        else:
            raise ClewError(_("{name}: there is no level in this folder", name=name))
    taken = {name for name in found if isinstance(name, PackLevel) and os.path.lexists(name)}
    distinct = (f"./{name}" if name in taken and not isinstance(name, PackLevel) else name for name in found)
    return list(dict.fromkeys(distinct))


def about_pack(name: str) -> tuple[str, str, str]:
    """A pack's title, author and description. They are empty for a single level."""
    from game.play.campaign import bundled_packs

    path = resolve(name)
    title, author, description, _order = details_of(path)
    title = title or next((pack.name for pack in bundled_packs() if pack.folder == path), "")
    return title or (short_name(os.path.abspath(path)) if is_pack(path) else ""), author, description
