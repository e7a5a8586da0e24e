"""How Moodle and Canvas name what a class handed in.

Ana García_5012_assignsubmission_file/solver.py     Moodle, with folders; some versions end the name in _
Ana García_5012_assignsubmission_file_solver.py     Moodle, without folders
garcíaana_LATE_5012_77031_solver-1.py               Canvas: the student, the file, and a name uploaded before
garcíaana_5012_text.html                            Canvas: text that was typed in
anon_x7Qk2_77031_solver.py                          Canvas, for anonymous marking
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple
from unicodedata import normalize

from game.marking.naming import identity, names_the_work
from game.marking.owner_questions import ask_about_canvas

Service = Literal["moodle", "canvas"]

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
CANVAS_FILE = r"_(?:(?P<upload>[1-9]\d{0,19})_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>(?i:LATE)_)?(?P<id>[1-9]\d*)" + CANVAS_FILE)
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + CANVAS_FILE)
UPLOADED_AGAIN = re.compile(r"-\d+(?=(\.[^.]*)?$)")
SMALLEST_UPLOAD = 100  # a smaller number that classmates share is the task's number
FEWEST_OWNERS = 3  # with fewer owners, names and numbers may fit together by chance
SURE_OF_CANVAS = 5  # How many students must have one solution, for each student who has several with unusual names.


class DownloadName(NamedTuple):
    """What the name of a downloaded file or folder says."""

    student: str
    id: str
    file: str  # the file's own name; empty for a student's folder
    late: bool = False
    upload: int = 0  # Canvas's number for the file, which is higher for a later one
    service: Service | None = "moodle"  # None if the teacher named the owner with --students

    @property
    def first_name_of_file(self) -> str:
        """The file's original name. Canvas renames a second solver.py to solver-1.py, even in another task."""
        return UPLOADED_AGAIN.sub("", self.file) if self.upload else self.file


def read_label(name: str, is_folder: bool) -> DownloadName | None:
    name = normalize("NFC", name)  # macOS keeps an accent apart from its letter
    if found := MOODLE.fullmatch(name):
        return DownloadName(found["name"], found["id"] or "", found["file"] or "")
    if not is_folder and (found := CANVAS_ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)):
        student = found["name"] or found["id"]
        return DownloadName(
            student, found["id"], found["file"], bool(found["late"]), int(found["upload"] or 0), "canvas"
        )
    return None


def is_from_canvas(labels: Mapping[str, DownloadName], works: Collection[str]) -> bool:
    """Whether Canvas named these files. People also use names like hw_3_20270014_solver.py, so all must fit.

    `labels` maps each path to what its name says. `works` are the paths that hold a solution.
    """
    files: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path, label in labels.items():
        files[label.student, label.id].append(path)
    ids, uploads = Counter(id for _name, id in files), Counter(label.upload for label in labels.values())
    clear: list[list[str]] = []  # the files of each owner with one solution at most
    crowded: list[list[str]] = []
    impossible: list[list[str]] = []
    for (name, id), paths in files.items():
        own = [labels[path] for path in paths]
        solutions = {labels[path].first_name_of_file for path in paths if path in works}
        numbers = [label.upload for label in own if label.upload]
        has_twins = len({label.file for label in own}) < len(own) or len(set(numbers)) < len(numbers)
        has_task_number = any(number < SMALLEST_UPLOAD and uploads[number] > 1 for number in numbers)
        if names_the_work(name) or ids[id] > 1 or has_twins or has_task_number:  # Canvas uses each number once
            impossible.append(paths)
        else:
            (crowded if len(solutions) > 1 else clear).append(paths)
    is_signed = any(label.late or not label.upload or label.student == f"anon_{label.id}" for label in labels.values())
    if impossible and not is_signed and len(clear) <= len(impossible) + 1:
        return False
    # If most owners have one solution, the few who have two are also students, and not sections of the class.
    are_versions = all(_are_one_students([labels[path] for path in paths if path in works]) for paths in crowded)
    is_usual = len(clear) >= len(crowded) * (1 if are_versions else SURE_OF_CANVAS)
    names_others = len(files) < FEWEST_OWNERS and works and all(_may_name_another(labels[path]) for path in works)
    if not impossible and (is_signed or (is_usual and not names_others)):
        return True
    raise ask_about_canvas([path for paths in (*impossible, *crowded, *clear) for path in paths])


def _are_one_students(solutions: list[DownloadName]) -> bool:
    """Whether the solutions are clearly from one student, as dfs.py and bfs.py are.

    张伟.py and 李明.py may be from two students, and so may solver.py and solver.c.
    """
    names = {os.path.splitext(label.first_name_of_file)[0] for label in solutions}
    return len(names) == len(solutions) and all(map(names_the_work, names))


def _may_name_another(label: DownloadName) -> bool:
    """Whether the file's own name may name another person, as 张伟 does in 计科_2201_20270014_张伟.py."""
    return any(word not in label.student for word in identity(os.path.splitext(label.file)[0]).words)
