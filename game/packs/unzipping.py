"""Opening a zip as a pack. Its files get new, flat names, so nothing in a zip decides where Clew writes."""

import os
import posixpath
import shutil
import tempfile
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple
from zipfile import ZipInfo

from game.base.errors import ClewError
from game.base.files import write_errors
from game.formats.level_files import PAPERS, is_level_name
from game.packs.details import DETAILS_FILE, MOST_BYTES, Details, by_name, details_text, in_order, parse_details
from game.packs.names import folded, is_free_in, numbered, slug
from game.packs.safe_zip import SafeZip, check_limits
from game.packs.zip_names import some_of
from game.text import _


class Member(NamedTuple):
    shown: str  # its path in the zip
    name: str  # of the file that it becomes
    entry: ZipInfo


class ZippedPack(SafeZip):
    """An open zip that is within the limits. `levels` are in the pack's order."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        try:
            known = self._choose_members(())
            if self.guessed and known:
                self._choose_members(known)
        except BaseException:
            self._file.close()
            raise

    @property
    def doubt(self) -> str:
        """Says which names are only a guess. It is empty if none is."""
        parts = (part for member in self._members for part in member.shown.split("/"))
        if names := some_of(part for part in parts if part in self.guessed):
            return _(
                "{name} does not say how its names are encoded, so these are a guess: {names}. "
                "If they are wrong, unpack it with another program, and open the folder",
                name=os.path.basename(self.path),
                names=names,
            )
        return ""

    def _choose_members(self, known: Iterable[str]) -> list[str]:
        """Returns the names in the pack's details, which are always in UTF-8."""
        entries = self.visible_entries(known=known)
        top = _top_folder(entries)
        named = [(name.removeprefix(top), entry) for name, entry in entries]
        levels = sorted((each for each in named if is_level_name(_last(each[0]))), key=lambda each: by_name(each[0]))
        papers = [each for each in named if _goes_with_the_levels(each[0])]
        stored = [entry for name, entry in named if name == DETAILS_FILE][:1]
        if not levels:
            raise ClewError(_("{name}: there is no level in this zip", name=self.path))
        wanted = [*stored, *(entry for _name, entry in levels + papers)]
        check_limits(self.path, [entry.file_size for entry in wanted])
        for entry in wanted:
            self.check_readable(entry)
        details = Details()
        for entry in stored:
            details = parse_details(b"".join(self.chunks(entry))[:MOST_BYTES], f"{self.path}/{top}{DETAILS_FILE}")
        places = {name: place for place, name in enumerate(in_order((name for name, _entry in levels), details.order))}
        levels.sort(key=lambda each: places[each[0]])
        names = flat_names([name for name, _entry in levels], [name for name, _entry in papers])
        members = [Member(top + old, new, entry) for (old, entry), new in zip(levels + papers, names, strict=True)]
        self.levels, self._members = members[: len(levels)], members
        title = details.title or _last(top.rstrip("/")) or os.path.splitext(os.path.basename(self.path))[0]
        self.details = details._replace(title=title, order=names[: len(levels)])
        return [details.title, *details.order] if stored else []

    def unpack(self, folder: str) -> Generator[None, None, None]:
        """Writes the pack's files into an empty folder."""
        with write_errors(folder):
            for member in self._members:
                with open(os.path.join(folder, member.name), "xb") as file:
                    for chunk in self.chunks(member.entry):
                        file.write(chunk)
                        yield
            with open(os.path.join(folder, DETAILS_FILE), "xb") as file:
                file.write(details_text(self.details))


def install(path: str, parent: str) -> Generator[None, None, str]:
    """Unpack a zip as a new folder in `parent`, whole or not at all. If it is there already, unchanged, give that."""
    with ZippedPack(path) as pack, write_errors(parent):
        os.makedirs(parent, exist_ok=True)
        unpacked = tempfile.mkdtemp(prefix=".unpacking-", dir=parent)
        try:
            yield from pack.unpack(unpacked)
            is_free, names = is_free_in(parent), numbered(slug(pack.details.title) or "pack", "")
            while not is_free(name := next(names)):
                if (yield from _are_alike(unpacked, os.path.join(parent, name))):
                    return os.path.join(parent, name)
            os.rename(unpacked, os.path.join(parent, name))
            return os.path.join(parent, name)
        finally:
            shutil.rmtree(unpacked, ignore_errors=True)


def _are_alike(folder: str, other: str) -> Generator[None, None, bool]:
    from filecmp import cmpfiles

    names = sorted(os.listdir(folder))
    if not os.path.isdir(other) or names != sorted(name for name in os.listdir(other) if not name.startswith(".")):
        return False
    for name in names:
        if not cmpfiles(folder, other, [name], shallow=False)[0]:
            return False
        yield
    return True


def flat_names(levels: list[str], papers: list[str]) -> list[str]:
    """A file name for each path. The names are valid and distinct on every system."""
    taken, names = {DETAILS_FILE}, []
    candidates: dict[str, Iterator[str]] = {}  # kept, so that numbering thousands of equal names stays fast
    for index, path in enumerate(levels + papers):
        stem, suffix = os.path.splitext(_last(path))
        if index < len(levels) and not is_level_name(next(numbered(stem, suffix))):
            stem, suffix = f"level-{stem}", ".txt"
        offers = candidates.setdefault(folded(next(numbered(stem, suffix))), numbered(stem, suffix))
        names.append(next(name for name in offers if folded(name) not in taken))
        taken.add(folded(names[-1]))
    return names


def _goes_with_the_levels(path: str) -> bool:
    return "/" not in path and path.lower().startswith(PAPERS) and not is_level_name(path)


def _last(path: str) -> str:
    return path.rpartition("/")[2]


def _top_folder(entries: Iterable[tuple[str, ZipInfo]]) -> str:
    """The folders that all of the pack is in, with a / after each."""
    names = (name for name, _entry in entries if is_level_name(_last(name)) or _last(name) == DETAILS_FILE)
    shared = posixpath.commonpath([posixpath.dirname(name) for name in names] or [""])
    return f"{shared}/" if shared else ""
