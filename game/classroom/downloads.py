"""How Moodle and Canvas name what a class handed in.

Ana García_5012_assignsubmission_file/solver.py     Moodle, with folders; some versions end the name in _
Ana García_5012_assignsubmission_file_solver.py     Moodle, without folders
garcíaana_LATE_5012_77031_solver-1.py               Canvas: the student, the file, and a name uploaded before
garcíaana_5012_text.html                            Canvas: text that was typed in
anon_x7Qk2_77031_solver.py                          Canvas, for anonymous marking
"""

import re
from typing import Literal, NamedTuple
from unicodedata import normalize

Service = Literal["moodle", "canvas"]

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
CANVAS_FILE = r"_(?:(?P<upload>[1-9]\d{0,19})_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>(?i:LATE)_)?(?P<id>[1-9]\d*)" + CANVAS_FILE)
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + CANVAS_FILE)
UPLOADED_AGAIN = re.compile(r"-\d+(?=(\.[^.]*)?$)")


class Label(NamedTuple):
    """What the name of a downloaded file or folder says."""

    student: str
    id: str
    file: str  # its own name; empty for a student's folder
    late: bool = False
    upload: int = 0  # Canvas's number for the file, which is higher for a later one
    service: Service = "moodle"

    @property
    def first_name_of_file(self) -> str:
        """Canvas calls a second solver.py solver-1.py, even if the first was for another task."""
        return UPLOADED_AGAIN.sub("", self.file) if self.upload else self.file


def read_label(name: str, is_folder: bool) -> Label | None:
    name = normalize("NFC", name)  # macOS keeps an accent apart from its letter
    if found := MOODLE.fullmatch(name):
        return Label(found["name"], found["id"] or "", found["file"] or "")
    if not is_folder and (found := CANVAS_ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)):
        student = found["name"] or found["id"]
        return Label(student, found["id"], found["file"], bool(found["late"]), int(found["upload"] or 0), "canvas")
    return None
