"""The user's own packs: those that were made or opened, and the changes to them that can be undone.

{"version": 1, "folders": ["/home/ana/caves"]}
"""

import os
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from game.base.errors import ClewError
from game.packs import editing
from game.packs.history import History
from game.packs.names import is_free_in, numbered, slug
from game.packs.reading import details_of
from game.play.progress import Progress
from game.play.store import Data, Store
from game.text import _


def _is_valid(data: Data) -> bool:
    folders = data.get("folders", [])
    return isinstance(folders, list) and all(isinstance(folder, str) for folder in folders)


def is_same_folder(one: str, other: str) -> bool:
    with suppress(OSError, ValueError):
        return one == other or os.path.samefile(one, other)
    return False


class OwnPacks(Store):
    def __init__(self, home: Path, progress: Progress) -> None:
        super().__init__(home / "packs.json", _is_valid)
        self.my_levels, self.trash, self._parent = (str(home / name) for name in ("levels", "deleted", "packs"))
        self.history = History(self.trash, self._moved)
        self.current = self.my_levels  # the pack that was last shown or added to
        self.just_saved = ""  # a level for the picker to select
        self._progress = progress

    @property
    def folders(self) -> list[str]:
        """The packs that exist now. A missing folder, such as one on a memory stick, is remembered until it returns."""
        return list(dict.fromkeys([self.my_levels, *filter(os.path.isdir, self.data.get("folders", []))]))

    def name_of(self, folder: str) -> str:
        with suppress(ClewError):  # the picker says what is wrong
            if title := details_of(folder).title:
                return title
        special = {self.my_levels: _("My levels"), self.trash: _("Deleted levels")}
        return special.get(folder) or os.path.basename(folder) or folder

    def names(self) -> dict[str, str]:
        """The name of each pack, by folder. Packs with the same name are numbered."""
        names: dict[str, str] = {}
        for folder in self.folders:
            name = plain = self.name_of(folder)
            number = 1
            while name in names.values():
                name = f"{plain} ({(number := number + 1)})"
            names[folder] = name
        return names

    def remember(self, folder: str) -> str:
        """Adds the folder to the list, unless it is there already. Returns the path under which it is listed."""
        if known := next((each for each in self.folders if is_same_folder(each, folder)), None):
            return known
        self.update(lambda data: data.update(folders=list(dict.fromkeys([*data.get("folders", []), folder]))))
        return folder

    def forget(self, folder: str) -> None:
        self.update(lambda data: data.update(folders=[each for each in data.get("folders", []) if each != folder]))

    def create(self, title: str, author: str = "", description: str = "") -> str:
        name = next(filter(is_free_in(self._parent), numbered(slug(title) or "pack", "")))
        folder = os.path.join(self._parent, name)
        editing.describe(folder, title, author, description)
        return self.remember(folder)

    def unzip(self, archive: str) -> Generator[None, None, str]:
        from game.packs.unzipping import install

        return self.remember((yield from install(archive, self._parent)))

    def _moved(self, old: str, new: str) -> None:
        """Updates the path of the last level played.

        Records and saved games are keyed by tiles, so they need no update.
        """
        if self._progress.last == old:
            self._progress.remember(new)
