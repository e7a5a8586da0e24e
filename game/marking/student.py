"""The student who owns some submissions, and has one row in the scores."""

from collections import Counter
from dataclasses import dataclass, replace

from game.marking.downloads import Service
from game.packs.names import folded
from game.students.submission import Submission


@dataclass(frozen=True)
class Student:
    name: str
    submissions: tuple[Submission, ...]  # more than one only where it is not clear which is meant
    id: str = ""  # the id from Moodle, Canvas or the roster
    late: bool = False
    passed_over: tuple[str, ...] = ()  # other programs of theirs, which are not marked
    aids: frozenset[str] = frozenset()  # the paths of submissions that may be only a helper or a test
    takes_best: bool = False  # whether the teacher said that the best submission counts
    unread: str = ""  # why some of their files could not be read, which leaves the score open
    service: Service | None = None  # where the download came from
    original_names: tuple[str, ...] = ()  # the names in the download, exactly as the service wrote them


def told_apart(students: list[Student]) -> list[Student]:
    """Adds an id to each name that several students share, or a file's path if the id does not tell them apart."""
    names = Counter(folded(student.name) for student in students)
    ids = Counter((folded(student.name), student.id) for student in students)

    def distinct(student: Student) -> Student:
        name = folded(student.name)
        if names[name] == 1:
            return student
        detail = student.id if student.id and ids[name, student.id] == 1 else student.submissions[0].path
        return replace(student, name=f"{student.name} ({detail})")

    return list(map(distinct, students))
