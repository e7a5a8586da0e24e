"""What a student handed in."""

import os
import shutil
import stat
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.base.errors import ClewError
from game.packs.names import portable
from game.students.process.launch import quotable
from game.text import _

MOST_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Submission:
    """One program or trace, with the files that go with it."""

    path: str  # the submission's name in the CSV
    main: str = ""  # the one of `files` that is marked
    files: Mapping[str, str] = field(default_factory=dict)  # maps each path in the student's folder to the real file
    parts: tuple[str, ...] = ()  # those of `files` that are compiled with a main file in C or C++
    fault: str = ""  # why it cannot be marked

    def copy_to(self, place: str) -> str:
        """Copies the files into `place`, and returns the path of the main file's copy."""
        if sum(map(os.path.getsize, self.files.values())) > MOST_BYTES:
            raise ClewError(_("the submission is larger than the limit of {mebibytes} MiB", mebibytes=MOST_BYTES >> 20))
        for name, path in self.files.items():
            copy = os.path.join(place, copy_name(name))
            os.makedirs(os.path.dirname(copy), exist_ok=True)
            shutil.copyfile(path, copy)
            if name == self.main or os.access(path, os.X_OK):  # a download loses the permission to execute
                os.chmod(copy, stat.S_IRWXU)
        return os.path.join(place, copy_name(self.main))


def copy_name(name: str) -> str:
    """A name from a zip may be one that this system refuses, or that Windows takes for a drive."""
    return os.path.join(*(quotable("".join(portable(*os.path.splitext(part)))) for part in name.split(os.sep)))
