"""Reads a pack's details, and lists its levels in order."""

from math import inf

from game.formats.level_files import is_zip, level_files
from game.packs.details import Details, folder_details, in_order, name_within


def details_of(path: str) -> Details:
    """The details of a folder or a zip. Any other path gets empty details."""
    if is_zip(path):
        from game.packs.unzipping import ZippedPack

        with ZippedPack(path) as pack:
            return pack.details
    return folder_details(path)


def pack_files(folder: str, most_names: float = inf) -> list[str]:
    """The levels in the pack's order."""
    paths = {name_within(folder, path): path for path in level_files(folder, most_names)}
    return [paths[name] for name in in_order(paths, details_of(folder).order)]
