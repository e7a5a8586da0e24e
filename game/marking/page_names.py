"""The file names of students' feedback pages.

Ana García.html                                          in a folder
Ana García_5012_assignsubmission_file_/feedback.html     in a zip for Moodle, which reads the participant's number
garcíaana_LATE_5012_77031_feedback.html                  for Canvas, which reads the user's number and a file's number
"""

from collections.abc import Iterable, Iterator
from unicodedata import normalize

from game.marking.downloads import read_label
from game.marking.student import Student
from game.packs.names import folded, numbered, portable

PAGE = "feedback.html"


def plain_names(students: Iterable[str]) -> Iterator[str]:
    taken: set[str] = set()
    for student in students:
        name = next(name for name in numbered(student, ".html") if folded(name) not in taken)
        taken.add(folded(name))
        yield name


def upload_name(student: Student) -> str | None:
    """Returns the name for an upload, or None if the service could not match it, as with text typed into Canvas."""
    if student.service == "moodle" and student.id:
        # Moodle splits the name at underscores, and its older versions need the final underscore.
        name = portable(student.name, "")[0].replace("_", " ")
        return f"{name}_{student.id}_assignsubmission_file_/{PAGE}"
    for original in student.original_names if student.service == "canvas" else ():
        if (label := read_label(original, is_folder=False)) and label.upload:
            return normalize("NFC", original).removesuffix(label.file).replace("\\", " ") + PAGE
    return None
