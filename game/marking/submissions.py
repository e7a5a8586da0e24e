"""Finds which student owns each file.

class/ana.py            handed in as a single file: it runs without any classmate's files
class/bo/solver.py      handed in as a folder, or as bo.zip: it runs with all of bo/
class/bo/helper.py      a part of that submission
"""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from unicodedata import normalize

from game.base.errors import ClewError
from game.formats.level_files import natural
from game.marking.downloads import DownloadName, is_from_canvas, read_label
from game.marking.file_tree import FileTree
from game.marking.java_packages import package_root, project_folder
from game.marking.naming import MAIN_NAMES, PART_WORDS, identity, names_a_section, names_the_work, words_in_name
from game.marking.own_files import OwnFiles, is_starters_answer, name_in
from game.marking.owner_questions import (
    Answers,
    Holder,
    PossibleOwner,
    ask_about_folder,
    ask_about_pair,
    check_one_row_each,
    holder,
)
from game.marking.picking import Picks
from game.marking.student import Student
from game.students.file_kinds import DOCUMENTS, FileKinds, Wanted
from game.students.submission import Submission
from game.students.suffixes import language, stem, suffix
from game.text import _

MOST_ZIPS = 2  # Up to this many zips are opened to find a folder's owner. If there are more, only their names are used.


class Finder:
    """With `keeps_zips`, a student's zip is a file for --run to open.

    `answers` are those of --students, and `picks` those of --pick. `is_skeleton` knows a starter's untouched source.
    """

    def __init__(
        self,
        tree: FileTree,
        wanted: Wanted,
        keeps_zips: bool = False,
        answers: Sequence[str] = (),
        picks: Sequence[str] = (),
        is_skeleton: Callable[[str], bool] = lambda _source: False,
    ) -> None:
        self.skipped: list[str] = []  # files in a class's folder that belong to no student
        self._tree, self._wanted, self._keeps_zips = tree, wanted, keeps_zips
        self._kinds = FileKinds(wanted, tree.real)
        self._answers, self._picks = Answers(answers), Picks(picks)
        self._own = OwnFiles(tree, self._kinds, wanted, self._picks, is_skeleton)
        self._labels, self._by_owner = cache(self._labels_in), cache(self._labels_by_owner)
        self._people = cache(self._people_in)
        self._places: dict[str, str] = {}  # for a student's first submission, the file or folder that names them

    def students(self, paths: Iterable[str]) -> list[Student]:
        """Returns the students who own these files, folders and zips, in the order of the paths."""
        paths = list(dict.fromkeys(path.rstrip("/" + os.sep) or path for path in paths))
        if len(paths) == 1 and suffix(paths[0]) in ("", ".zip") and not os.path.exists(paths[0]):
            raise ClewError(_("{path}: no such file or folder", path=paths[0]))
        namesakes = Counter(map(os.path.basename, paths))
        labels = {path: label for path in paths if (label := self._label_of(path))}
        places = [path for path in paths if path not in labels and (os.path.isdir(path) or self._is_zip(path))]
        classes = {path for path in paths if path not in labels and self._is_class_zip(path, len(paths) == 1)}
        classes |= set(filter(os.path.isdir, places)) if len(places) == 1 else set()
        inner = self._in_subfolders([path for path in places if path not in classes], has_students_beside=bool(labels))
        named, found = set(paths), []
        for path in paths:
            if path in labels:
                found.append(self._labelled(os.path.dirname(path), labels[path], named))
            elif path in classes:
                found += self._in_named_folder(path)
            elif path in inner:
                found += self._in_named_folder(path) if os.path.isdir(path) and not inner[path] else inner[path]
            else:  # one file name in several folders, as in */solver.py, means that each folder is a student's
                found.append(self._loose(path, namesakes[os.path.basename(path)] > 1))
        self._answers.check_used()
        students = self._merged({student.submissions[0].path: student for student in found}.values())
        self._picks.check_used()
        check_one_row_each(
            PossibleOwner(self._places[path], each.name, (each.service, each.id) if each.service else None)
            for each in students
            if (path := each.submissions[0].path) in self._places
        )
        return students

    def _in_named_folder(self, folder: str) -> list[Student]:
        found = [self._owner(folder)] if self._is_one_students_alone(folder) else self._in_class(folder, is_top=True)
        is_empty = not any(student.submissions[0].files or student.unread or self._own.faults for student in found)
        if is_empty and not self._labels(folder):
            raise ClewError(_("{path}: there is no submission in this folder", path=folder))
        return sorted(found, key=lambda student: natural(student.submissions[0].path))

    def _is_one_students_alone(self, folder: str) -> bool:
        """A folder that the teacher gives is a class, unless it has only one solution, or part1 and part2."""
        files = self._own.files_in(folder)
        if self._has_labels(folder) or any(map(self._is_zip, files.values())):
            return False
        works = [self._without_package(folder, path) for path in self._own.mains(files)]
        are_parts = all(os.sep in work and words_in_name(work.split(os.sep)[0]) & PART_WORDS for work in works)
        is_one = len(works) == 1 or (bool(works) and are_parts and holder("", works, False) == "student")
        return is_one and all(map(names_the_work, works))

    def _without_package(self, folder: str, path: str) -> str:
        """Returns the file's name within the folder, without its package folders or src."""
        root = project_folder(package_root(path, self._kinds.text(path)))
        is_inside = os.path.join(root, "").startswith(os.path.join(folder, ""))
        return name_in(folder, os.path.join(root, os.path.basename(path)) if is_inside else path)

    def _in_class(self, folder: str, is_top: bool = False) -> list[Student]:
        self._tree.check_read(folder)
        labels = self._labels(folder)
        found = [self._labelled(folder, next(iter(own.values()))) for own in self._by_owner(folder).values()]
        files, folders = ([path for path in paths if path not in labels] for paths in self._tree.entries(folder))
        zips, files = list(filter(self._is_zip, files)), [path for path in files if not self._is_zip(path)]
        markable = [path for path in self._own.markable([*files, *labels]) if path not in labels]
        loose = {path: self._own.with_helpers(path, not is_top) for path in markable}
        helpers = {helper for path in loose if self._kinds.is_solution(path) for helper in loose[path][1:]}
        helpers |= {helper for path, label in labels.items() for helper in self._shared_helpers(path, label)}
        found += [self._loose(path, not is_top, is_in_class=True) for path in loose if path not in helpers]
        self.skipped += [path for path in files if path not in loose and path not in helpers]
        self.skipped += self._tree.links[folder]
        places = [inner for inner in folders + zips if helpers.isdisjoint(self._tree.walk(inner))]
        has_students = any(student.submissions[0].files for student in found)
        return found + [each for some in self._in_subfolders(places, has_students).values() for each in some]

    def _in_subfolders(self, places: list[str], has_students_beside: bool) -> dict[str, list[Student]]:
        """Finds the students in each folder or zip. If its own names leave doubt, the places beside it decide."""
        works = {place: self._works_in(place) for place in places}
        holders = {place: self._holder(place, works[place], False) for place in places if works[place]}
        has_students_beside |= "student" in holders.values()
        are_groups = not has_students_beside and (len(holders) == 1 or "group" in holders.values())
        found = {}
        for place in places:
            kind = holders.get(place, "student")
            if kind == "unclear":
                kind = "group" if are_groups else self._holder(place, works[place], has_students_beside)
            if kind == "unclear":
                raise ask_about_folder(place, works[place])
            if kind == "group" or self._has_labels(place):
                found[place] = self._in_class(place)
            else:
                found[place] = [self._owner(place)] if self._has_handed_in(place) else []
        return found

    def _holder(self, place: str, works: list[str], has_students_beside: bool) -> Holder:
        if self._has_labels(place):
            return "group"
        name = _owner_of(place)[0]
        is_among_students = has_students_beside and not names_a_section(name)
        names = [self._without_package(place, path) if is_among_students else name_in(place, path) for path in works]
        roots = {package_root(path, self._kinds.text(path)) for path in works}
        if is_among_students and len(roots) == 1 and roots.isdisjoint(map(os.path.dirname, works)):
            return "student"  # the packages of one Java program
        return holder(name, [name.replace(".zip" + os.sep, os.sep) for name in names], has_students_beside)

    def _works_in(self, place: str) -> list[str]:
        """The files in a folder or zip that could each be another student's."""
        if self._is_zip(place):
            self._own.open(place)
        files = self._own.files_in(place)
        zips = list(filter(self._is_zip, files.values()))
        works = self._own.mains({own: path for own, path in files.items() if not self._is_zip(path)})
        works = [path for path in works if self._kinds.is_solution(path) or suffix(path) not in DOCUMENTS]
        if len(zips) > MOST_ZIPS:
            return [path for path in works if self._kinds.is_solution(path)] + zips
        for archive in zips:
            inside = self._own.mains(self._own.files_in(archive)) if self._own.open(archive) else [archive]
            works += inside + list(filter(self._is_zip, self._tree.walk(archive)))
        solutions = list(filter(self._is_work, works))
        if not names_a_section(_owner_of(place)[0]):
            return solutions or works[:1]
        # In a section, a file that does not run may be a classmate's, where elsewhere it is a helper.
        if any(identity(name_in(place, path)) for path in solutions):
            used = {helper for path in solutions for helper in self._own.with_helpers(path, True)}
            others = [path for path in files.values() if self._is_program(path) and path not in used]
            solutions += [path for path in others if identity(name_in(place, path))]
        return solutions or works

    def _has_handed_in(self, place: str) -> bool:
        has_files = not all(map(is_starters_answer, self._tree.walk(place)))
        return has_files or place in self._own.faults or bool(self._tree.why_unread(place))

    def _has_labels(self, place: str) -> bool:
        """Whether it holds a download, at any depth. One name such as cs_3_2027_solver.py may be a student's own."""
        zips = [path for path in self._tree.walk(place) if path in self._tree.sizes]
        return any(self._is_download(folder) for top in (place, *zips) for folder in self._tree.folders(top))

    def _is_download(self, folder: str) -> bool:
        labels = self._labels(folder).values()
        return len(self._by_owner(folder)) > 1 or any(not label.upload for label in labels)

    def _label_of(self, path: str) -> DownloadName | None:
        """The other files in its folder matter only if its own name could be a label."""
        (folder, name), is_folder = os.path.split(path), os.path.isdir(path)
        return self._labels(folder).get(path) if read_label(name, is_folder) or self._answer(path, is_folder) else None

    def _labels_in(self, folder: str) -> dict[str, DownloadName]:
        """Returns the folder's entries whose owner is known from Moodle, from the teacher, or from Canvas."""
        files, folders = self._tree.entries(folder)
        labels, canvas = {}, {}
        for paths, is_folder in ((files, False), (folders, True)):
            for path in paths:
                name = os.path.basename(path)
                label = read_label(name, is_folder)
                if label and (label.service == "moodle" or self._answers.is_canvas):
                    labels[path] = label
                elif (student := self._answer(path, is_folder)) and self._can_be_a_students(path, is_folder):
                    labels[path] = DownloadName(normalize("NFC", student), "", "" if is_folder else name, service=None)
                elif label:
                    canvas[path] = label
        works = set(filter(self._is_work, canvas))
        # Beside a solver, maze_10_10_small.txt is a level of the student's.
        is_data = not works and all(label.upload and not self._is_program(path) for path, label in canvas.items())
        return labels | canvas if canvas and not is_data and is_from_canvas(canvas, works) else labels

    def _answer(self, path: str, is_folder: bool = False) -> str:
        start, ending = (path, "") if is_folder else os.path.splitext(path)
        return self._answers.student(start, path).removesuffix(ending)

    def _can_be_a_students(self, path: str, is_folder: bool) -> bool:
        """A pattern such as class/{} also fits a README, a shared helper, and a folder with students in it."""
        if self._is_zip(path):
            self._own.open(path)
        if is_folder or self._is_zip(path):
            return not self._has_labels(path)
        return self._is_work(path) or (self._is_program(path) and not names_the_work(stem(path)))

    def _is_program(self, path: str) -> bool:
        return self._kinds.can_be_marked(path) and suffix(path) not in DOCUMENTS

    def _labels_by_owner(self, folder: str) -> dict[tuple[str, str], dict[str, DownloadName]]:
        owners: defaultdict[tuple[str, str], dict[str, DownloadName]] = defaultdict(dict)
        for path, label in self._labels(folder).items():
            owners[label.student, label.id][path] = label
        return owners

    def _is_work(self, path: str) -> bool:
        return self._kinds.is_solution(path) or suffix(path) == ".zip"

    def _labelled(self, folder: str, owner: DownloadName, named: Collection[str] = ()) -> Student:
        labels = self._by_owner(folder)[owner.student, owner.id]
        files: dict[str, str] = {}
        for path, label in sorted(labels.items(), key=lambda pair: -pair[1].upload):
            name = label.first_name_of_file
            is_rival = name in files and stem(name).lower() not in MAIN_NAMES  # part-1.py may not be an old part-2.py
            if name != label.file and (is_rival or any(label.file in self._kinds.text(each) for each in labels)):
                name = label.file
            if not name:
                inside = self._own.files_in(path)
                below = "" if files.keys().isdisjoint(inside) else os.path.basename(path)
                files |= {os.path.join(below, own): each for own, each in inside.items()}
            else:
                files.setdefault(name, path)
                files |= {
                    os.path.relpath(each, folder or os.curdir): each for each in self._shared_helpers(path, label)
                }
        place = next(iter(labels))
        student = self._own.student(owner.student, list(labels), files, not self._keeps_zips, named)
        if owner.service is None:
            return student
        self._places[student.submissions[0].path] = place
        late, names = any(label.late for label in labels.values()), tuple(map(os.path.basename, labels))
        return replace(student, id=owner.id, late=late, service=owner.service, original_names=names)

    def _shared_helpers(self, path: str, label: DownloadName) -> list[str]:
        """Finds helpers for a file that a --students pattern matched. Moodle and Canvas label helpers themselves."""
        return self._own.with_helpers(path, False)[1:] if label.service is None and label.file else []

    def _owner(self, folder: str) -> Student:
        name, id = _owner_of(folder)
        student = self._own.student(name, [folder], self._own.files_in(folder), self._wanted != "any file")
        if self._has_labels(folder):  # in zips that were not opened until now
            raise ask_about_folder(folder, list(filter(self._is_work, self._tree.walk(folder))))
        self._places[student.submissions[0].path] = folder
        return replace(student, id=id)

    def _loose(self, path: str, may_be_own_folder: bool, is_in_class: bool = False) -> Student:
        folder = os.path.dirname(path)
        if not os.path.isfile(self._tree.real(path)):
            return Student(stem(path), (Submission(path, fault=_("no such file")),))
        is_alone = len(self._own.rivals(folder, language(path))) <= 1
        is_named_by_folder = (is_alone or may_be_own_folder) and names_the_work(stem(path))
        is_own_folder = may_be_own_folder and is_alone and not (is_in_class and self._has_classmates(path))
        if files := [] if is_in_class else self._own.project_of(path):
            folder, is_own_folder = package_root(path, self._kinds.text(path)), True
        files = [path, *files] if files else self._own.with_helpers(path, may_be_own_folder)
        names = {each: os.path.relpath(each, folder or os.curdir) for each in files}
        if is_named_by_folder or is_own_folder or read_label(os.path.basename(folder), True):
            (name, id), self._places[path] = _owner_of(folder), folder
        else:
            name, id, self._places[path] = normalize("NFC", stem(path)), "", path
        return Student(name, (self._own.submission(path, names),), id)

    def _has_classmates(self, path: str) -> bool:
        return any(name != stem(path) for name in self._people(os.path.dirname(path)))

    def _people_in(self, folder: str) -> set[str]:
        """Returns the names of the solutions and zips below a folder that could be people's names."""
        names = (name_in(folder, each) for each in self._tree.walk(folder) if self._is_work(each))
        return {name for name in names if not names_the_work(name)}

    def _is_zip(self, path: str) -> bool:
        return self._wanted != "any file" and suffix(path) == ".zip" and os.path.isfile(self._tree.real(path))

    def _is_class_zip(self, path: str, is_named_alone: bool) -> bool:
        """Whether a zip holds a class. A broken class zip stops the marking; a student's fails only that student."""
        if suffix(path) != ".zip" or not os.path.isfile(path):
            return False
        if is_named_alone:
            self._tree.open_zip(path)
            return not self._keeps_zips or bool(self._labels(path))
        return self._own.open(path) and self._is_download(path)

    def _merged(self, students: Iterable[Student]) -> list[Student]:
        """Merges files with one name in one folder, such as ana.py and ana.c, into one student."""
        groups: dict[tuple[str, str, str], list[Student]] = defaultdict(list)
        for student in students:
            path = student.submissions[0].path
            is_file = student.submissions[0].main == os.path.basename(path)
            groups[student.name, student.id, os.path.dirname(path) if is_file else path].append(student)
        for first, *others in groups.values():
            path = first.submissions[0].path
            if others and names_the_work(stem(path)) and self._people(os.path.dirname(path)):  # among classmates
                raise ask_about_pair(path, others[0].submissions[0].path)
        return list(map(self._as_one, groups.values()))

    def _as_one(self, group: list[Student]) -> Student:
        submissions = [submission for each in group for submission in each.submissions]
        picked = self._picks.among({each.path: each.main for each in submissions if each.main})
        kept = tuple(each for each in submissions if not picked or each.path in picked)
        return replace(group[0], submissions=kept, takes_best=self._picks.takes_best)


def _owner_of(folder: str) -> tuple[str, str]:
    """The name and the id that a student's folder or zip gives."""
    name = os.path.basename(project_folder(os.path.abspath(folder)))
    if label := read_label(name, is_folder=True):
        return label.student, label.id
    return normalize("NFC", stem(name) if suffix(name) == ".zip" else name), ""
