"""A pack as one zip. The same pack always gives the same bytes."""

import os
from collections.abc import Generator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.base.files import cannot_read
from game.packs.contents import ZipContents
from game.packs.details import DETAILS_FILE, Details, details_text
from game.packs.names import portable, slug
from game.packs.safe_zip import check_limits
from game.packs.unzipping import flat_names

CHUNK = 1 << 15
PLAIN_FILE = 0o100644 << 16  # an entry's kind and permissions


def zipped(contents: ZipContents, details: Details) -> Generator[None, None, bytes]:
    """The files are in one top folder, so that unpacking with another program also gives a pack."""
    levels, papers, rewritten = contents.levels, contents.papers, contents.mazes_only
    level_names = [f"{os.path.splitext(path)[0]}.txt" if path in rewritten else path for path in levels]
    names = flat_names(list(map(os.path.basename, level_names)), list(map(os.path.basename, papers)))
    text = details_text(details._replace(order=names[: len(levels)]))
    top = portable(slug(details.title).lstrip("_") or "pack", "")[0]
    data = BytesIO()
    try:
        sizes = [len(rewritten.get(path, b"")) or os.path.getsize(path) for path in [*levels, *papers]]
        check_limits(details.title, [len(text), *sizes])
        with ZipFile(data, "w") as archive:
            archive.writestr(_entry(f"{top}/{DETAILS_FILE}"), text)
            for path, name in zip([*levels, *papers], names, strict=True):
                with (
                    BytesIO(rewritten[path]) if path in rewritten else open(path, "rb") as file,
                    archive.open(_entry(f"{top}/{name}"), "w") as member,
                ):
                    while chunk := file.read(CHUNK):
                        member.write(chunk)
                        yield
    except OSError as error:
        raise cannot_read(error.filename, error) from error
    return data.getvalue()


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)
    entry.compress_type, entry.external_attr, entry.create_system = ZIP_DEFLATED, PLAIN_FILE, 3
    return entry
