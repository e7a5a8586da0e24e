"""A student, and what they handed in."""

import os
import shutil
import stat
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.base.errors import ClewError
from game.base.process.launch import quotable
from game.packs.names import folded, portable
from game.text import _

MOST_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Submission:
    """One program or trace, with the files that go with it."""

    path: str  # as the CSV names it
    main: str = ""  # the one of `files` that is marked
    files: Mapping[str, str] = field(default_factory=dict)  # where each is now, by its path in the student's folder
    parts: tuple[str, ...] = ()  # those of `files` that are compiled with a main file in C or C++
    fault: str = ""  # why it cannot be marked

    def copy_to(self, place: str) -> str:
        """Gives the path of the main file's copy."""
        if sum(map(os.path.getsize, self.files.values())) > MOST_BYTES:
            raise ClewError(_("the submission is larger than the limit of {mebibytes} MiB", mebibytes=MOST_BYTES >> 20))
        for name, path in self.files.items():
            copy = os.path.join(place, copy_name(name))
            os.makedirs(os.path.dirname(copy), exist_ok=True)
            shutil.copyfile(path, copy)
            if name == self.main or os.access(path, os.X_OK):  # a download loses the right to run
                os.chmod(copy, stat.S_IRWXU)
        return os.path.join(place, copy_name(self.main))


def copy_name(name: str) -> str:
    """A name from a zip may be one that this system refuses, or that Windows takes for a drive."""
    return os.path.join(*(quotable("".join(portable(*os.path.splitext(part)))) for part in name.split(os.sep)))


@dataclass(frozen=True)
class Student:
    name: str
    submissions: tuple[Submission, ...]  # more than one only where it is not clear which is meant
    id: str = ""  # Moodle's, Canvas's or the roster's
    late: bool = False
    passed_over: tuple[str, ...] = ()  # other programs of theirs, which are not marked


def told_apart(students: list[Student]) -> list[Student]:
    """Students of one name get their id after it or, where that does not help, their file."""
    names = Counter(folded(student.name) for student in students)
    ids = Counter((folded(student.name), student.id) for student in students)

    def distinct(student: Student) -> Student:
        name = folded(student.name)
        if names[name] == 1:
            return student
        detail = student.id if student.id and ids[name, student.id] == 1 else student.submissions[0].path
        return replace(student, name=f"{student.name} ({detail})")

    return list(map(distinct, students))
