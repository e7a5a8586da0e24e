"""Whose each file is, and which of a student's files is marked.

class/ana.py            handed in loose: it gets nothing of a classmate's
class/bo/solver.py      handed in as a folder, or as bo.zip: it gets all of bo/
class/bo/helper.py      a part of that submission
"""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from unicodedata import normalize

from game.base.errors import ClewError
from game.classroom.downloads import Label, read_label
from game.classroom.file_kinds import (
    C_SOURCES,
    DOCUMENTS,
    MAIN_NAMES,
    WORK_WORDS,
    FileKinds,
    Wanted,
    language,
    names_the_work,
    stem,
    suffix,
    words_in_name,
)
from game.classroom.file_tree import FileTree
from game.classroom.owners import Student
from game.classroom.students import Submission
from game.formats.library import natural
from game.text import _, listed

STARTERS_ANSWERS = {("examples", "solver.py"), ("examples", "solver.c")}
MOST_VERSIONS = 3  # of a solver in one folder; more files such as solver_ana.py are a group's


class Finder:
    """With `keeps_zips`, a student's zip is a file for --run to open."""

    def __init__(self, tree: FileTree, wanted: Wanted, keeps_zips: bool = False) -> None:
        self.skipped: list[str] = []  # files in a class's folder that are nobody's
        self._tree, self._wanted, self._keeps_zips = tree, wanted, keeps_zips
        self._kinds = FileKinds(wanted, tree.real)
        self._labels = cache(self._labels_in)
        self._rivals = cache(self._solutions_in)
        self._faults: dict[str, str] = {}  # of the zips that cannot be opened

    def students(self, paths: Iterable[str]) -> list[Student]:
        """Of files, folders and zips, in that order in which they are named."""
        paths = list(dict.fromkeys(paths))
        if len(paths) == 1 and suffix(paths[0]) in ("", ".zip") and not os.path.exists(paths[0]):
            raise ClewError(_("{path}: no such file or folder", path=paths[0]))
        namesakes = Counter(map(os.path.basename, paths))
        named, found = set(paths), []
        for path in paths:
            folder, name = os.path.split(path.rstrip("/" + os.sep) or path)
            label = self._labels(folder).get(os.path.join(folder, name))
            if label:
                found.append(self._labelled(folder, label, named))
            elif os.path.isdir(path) or self._is_class_zip(path, len(paths) == 1):
                found += self._in_named_folder(path)
            elif self._is_zip(path):
                found += self._in_subfolder(path)
            else:  # as in */solver.py, one name in several folders shows whose each folder is
                found.append(self._loose(path, namesakes[name] > 1))
        return _merged({student.submissions[0].path: student for student in found}.values())

    def _in_named_folder(self, folder: str) -> list[Student]:
        files = self._files_in(folder)
        mains = [_name_in(folder, path) for path in self._mains(files)]
        has_others = self._labels(folder) or any(map(self._is_zip, files.values()))
        is_one_students = len(mains) == 1 and names_the_work(mains[0]) and not has_others
        found = [self._owner(folder)] if is_one_students else self._in_class(folder, is_top=True)
        if not any(student.submissions[0].files or self._faults for student in found) and not self._labels(folder):
            raise ClewError(_("{path}: there is no submission in this folder", path=folder))
        return sorted(found, key=lambda student: natural(student.submissions[0].path))

    def _in_class(self, folder: str, is_top: bool = False) -> list[Student]:
        labels = self._labels(folder)
        owners = {(label.student, label.id): label for label in labels.values()}
        found = [self._labelled(folder, label) for label in owners.values()]
        files, folders = ([path for path in paths if path not in labels] for paths in self._tree.entries(folder))
        zips = [path for path in files if self._is_zip(path)]
        markable = self._markable([path for path in files if path not in zips])
        loose = {path: self._with_helpers(path, not is_top) for path in markable}
        helpers = {helper for path in loose if self._kinds.is_solution(path) for helper in loose[path][1:]}
        found += [self._loose(path, not is_top, is_in_class=True) for path in loose if path not in helpers]
        self.skipped += [path for path in files if path not in loose and path not in helpers and path not in zips]
        for inner in folders + zips:
            if helpers.isdisjoint(self._tree.walk(inner)):
                found += self._in_subfolder(inner)
        return found

    def _in_subfolder(self, folder: str) -> list[Student]:
        """A student's folder or zip, unless it is a group's."""
        if self._is_zip(folder):
            self._open(folder)
        files = list(self._tree.walk(folder))
        if files and all(map(_is_starters_answer, files)):
            return []
        mains = self._mains(self._files_in(folder))
        shared = os.path.commonpath([os.path.dirname(path) for path in mains]) if mains else folder
        is_download = any(map(self._is_download, {folder, *map(os.path.dirname, files)}))
        has_zips = sum(self._is_zip(path) and not names_the_work(stem(path)) for path in files) > 1 and not mains
        if is_download or has_zips or (len(mains) > 1 and not _is_one_students(mains, shared)):
            return self._in_class(folder)
        return [self._owner(folder)] if files or folder in self._faults else []

    def _is_download(self, folder: str) -> bool:
        """One name such as hw_3_2027_solver.py may be a student's own choice."""
        labels = self._labels(folder).values()
        return len({label[:2] for label in labels}) > 1 or any(not label.upload for label in labels)

    def _labels_in(self, folder: str) -> dict[str, Label]:
        """The files and folders in it that Moodle or Canvas named."""
        files, folders = self._tree.entries(folder)
        labels = {
            path: label
            for paths, is_folder in ((files, False), (folders, True))
            for path in paths
            if (label := read_label(os.path.basename(path), is_folder))
        }
        # lab_3_1_ana.py and lab_3_2_bo.py only look like the files of one student on Canvas.
        works = {label.first_name_of_file for path, label in labels.items() if label.upload and self._is_work(path)}
        is_one_owner = len({(label.student, label.id) for label in labels.values()}) == 1
        return {} if is_one_owner and len(works) > 1 and not any(names_the_work(stem(w)) for w in works) else labels

    def _is_work(self, path: str) -> bool:
        return self._kinds.is_solution(path) or suffix(path) == ".zip"

    def _labelled(self, folder: str, owner: Label, named: Collection[str] = ()) -> Student:
        labels = {path: label for path, label in self._labels(folder).items() if label[:2] == owner[:2]}
        files: dict[str, str] = {}
        for path, label in sorted(labels.items(), key=lambda pair: -pair[1].upload):
            name = label.first_name_of_file
            if name != label.file and (name in files or any(label.file in self._kinds.text(each) for each in labels)):
                name = label.file
            if path in self._tree.entries(folder).folders:
                files |= self._files_in(path)
            elif name:
                files.setdefault(name, path)
        student = self._student(owner.student, next(iter(labels)), files, not self._keeps_zips, named)
        late, names = any(label.late for label in labels.values()), tuple(map(os.path.basename, labels))
        return replace(student, id=owner.id, late=late, service=owner.service, original_names=names)

    def _owner(self, folder: str) -> Student:
        name, id = _owner_of(folder)
        return replace(self._student(name, folder, self._files_in(folder), self._wanted != "any file"), id=id)

    def _files_in(self, folder: str) -> dict[str, str]:
        """By their paths within it."""
        return {os.path.relpath(path, folder): path for path in self._tree.walk(folder)}

    def _student(
        self, name: str, place: str, files: dict[str, str], opens_zips: bool, named: Collection[str] = ()
    ) -> Student:
        """Who owns all of `files`, which are by their paths in the student's folder."""
        zips = {own: path for own, path in files.items() if opens_zips and suffix(own) == ".zip"}
        files = {own: path for own, path in files.items() if own not in zips}
        for own, archive in zips.items():
            self._open(archive)
            inside = self._files_in(archive)
            folder = os.path.dirname(own) if files.keys().isdisjoint(inside) else os.path.splitext(own)[0]
            files |= {os.path.join(folder, inner): path for inner, path in inside.items()}
        names = {path: own for own, path in files.items()}
        mains = self._mains({own: path for own, path in files.items() if path in named} or files)
        if not mains:
            faults = [self._faults[path] for path in (place, *zips.values()) if path in self._faults]
            return Student(name, (Submission(place, fault=faults[0] if faults else self._nothing_in(files)),))
        usual = [path for path in mains if stem(names[path]).lower() in MAIN_NAMES]
        depth = min((names[path].count(os.sep) for path in usual), default=0)
        chosen = [path for path in usual if names[path].count(os.sep) == depth] or mains
        submissions = tuple(self._submission(path, names) for path in chosen)
        others = [path for path in mains if path not in chosen and self._kinds.is_solution(path)]
        return Student(name, submissions, passed_over=tuple(names[path] for path in others))

    def _nothing_in(self, files: Iterable[str]) -> str:
        names = listed(sorted(files)[:5]) or "-"
        if self._wanted == "traces":
            return _("there is no trace in plain text among the files ({names})", names=names)
        return _("there is no program among the files ({names})", names=names)

    def _mains(self, files: dict[str, str]) -> list[str]:
        """The solutions among one folder's files or, if there is none, the files that were meant to be."""
        paths = self._markable([path for own, path in files.items() if not _is_starters_answer(own)])
        solutions = [path for path in paths if self._kinds.is_solution(path)]
        sources = [path for path in solutions if not self._kinds.is_executable(path)]
        if sources:  # what a student compiled may be old, or for another system
            return [path for path in solutions if path in sources or self._was_built_here(path)]
        return solutions or paths

    def _was_built_here(self, path: str) -> bool:
        return os.name == "posix" and os.access(self._tree.real(path), os.X_OK)

    def _markable(self, paths: list[str]) -> list[str]:
        paths = [path for path in paths if self._kinds.can_be_marked(path)]
        if self._wanted == "traces":
            return paths
        return [path for path in paths if suffix(path) not in DOCUMENTS] or paths

    def _submission(self, path: str, names: dict[str, str]) -> Submission:
        """`names` has the path in the student's folder of each file that goes with it."""
        folder, text = os.path.dirname(names[path]), self._kinds.text(path)
        parts = tuple(
            name
            for other, name in names.items()
            if suffix(other) in C_SOURCES and name.startswith(os.path.join(folder, ""))
            if other != path and not self._kinds.is_solution(other) and f'{os.path.basename(name)}"' not in text
        )
        return Submission(path, names[path], {name: self._tree.real(each) for each, name in names.items()}, parts)

    def _loose(self, path: str, may_be_own_folder: bool, is_in_class: bool = False) -> Student:
        folder = os.path.dirname(path)
        if not os.path.isfile(self._tree.real(path)):
            return Student(stem(path), (Submission(path, fault=_("no such file")),))
        names = {
            each: os.path.relpath(each, folder or os.curdir) for each in self._with_helpers(path, may_be_own_folder)
        }
        is_alone = len(self._rivals(folder, language(path))) <= 1
        is_named_by_folder = (is_alone or may_be_own_folder) and names_the_work(stem(path))
        is_own_folder = may_be_own_folder and is_alone and not (is_in_class and self._has_classmates(path))
        if is_named_by_folder or is_own_folder or read_label(os.path.basename(folder), True):
            name, id = _owner_of(folder)
        else:
            name, id = normalize("NFC", stem(path)), ""
        return Student(name, (self._submission(path, names),), id)

    def _has_classmates(self, path: str) -> bool:
        """Whether work under another name, in any language, lies beside it or below."""
        folder = os.path.dirname(path)
        names = (_name_in(folder, each) for each in self._tree.walk(folder) if self._is_work(each))
        return any(name != stem(path) and not names_the_work(name) for name in names)

    def _with_helpers(self, path: str, may_be_own_folder: bool) -> list[str]:
        """Among other solutions in a class's folder, it has only helpers whose names cannot be a classmate's."""
        folder, files = os.path.dirname(path), [path]
        is_own_folder = may_be_own_folder or self._rivals(folder, language(path)) == {os.path.basename(path)}
        own_words = WORK_WORDS | words_in_name(stem(path))
        for source in files:  # which grows, by the helpers' own helpers
            for helper in self._helpers(source, folder):
                words = words_in_name(_name_in(folder, helper))
                is_own = is_own_folder or (words <= own_words and words - words_in_name(stem(path)))
                if is_own and helper not in files and os.path.normpath(helper) != os.path.normpath(path):
                    files.append(helper)
        return files

    def _helpers(self, source: str, folder: str) -> Iterator[str]:
        words = self._kinds.mentioned_in(source)
        files, folders = self._tree.entries(folder)
        parts = [[path] for path in files if stem(path) in words]
        parts += [list(self._tree.walk(inner)) for inner in folders if os.path.basename(inner) in words]
        for part in parts:
            if not any(map(self._kinds.is_solution, part)):
                yield from (path for path in part if language(path) == language(source))

    def _solutions_in(self, folder: str, kind: str) -> set[str]:
        files = self._tree.entries(folder).files
        return {os.path.basename(path) for path in files if language(path) == kind and self._kinds.is_solution(path)}

    def _is_zip(self, path: str) -> bool:
        return self._wanted != "any file" and suffix(path) == ".zip" and os.path.isfile(self._tree.real(path))

    def _is_class_zip(self, path: str, is_named_alone: bool) -> bool:
        """A fault in the zip of a whole class stops the marking, where one in a student's zip is their verdict."""
        if suffix(path) != ".zip" or not os.path.isfile(path):
            return False
        if is_named_alone:
            self._tree.open_zip(path)
            return not self._keeps_zips or bool(self._labels(path))
        return self._open(path) and bool(self._labels(path))

    def _open(self, archive: str) -> bool:
        try:
            self._tree.open_zip(archive)
        except ClewError as fault:
            self._faults[archive] = str(fault).replace(os.path.join(os.path.dirname(archive), ""), "", 1)
        return archive not in self._faults


def _name_in(folder: str, path: str) -> str:
    """Its path within the folder, without its suffix."""
    return os.path.splitext(os.path.relpath(path, folder or os.curdir))[0]


def _is_starters_answer(path: str) -> bool:
    return tuple(path.split(os.sep)[-2:]) in STARTERS_ANSWERS


def _is_one_students(mains: list[str], folder: str) -> bool:
    """Whether these are named for the work, as solver.py and solver_old.py are, and not for several students."""
    names = [_name_in(folder, path) for path in mains]
    if all(map(names_the_work, names)) and len({frozenset(words_in_name(name)) for name in names}) == len(names):
        return True  # not so for submission_1/solver.py and submission_2/solver.py
    are_versions = all(words_in_name(name.split(os.sep)[0]) & WORK_WORDS for name in names)
    return len(names) <= MOST_VERSIONS and are_versions and any(name.lower() in MAIN_NAMES for name in names)


def _owner_of(folder: str) -> tuple[str, str]:
    """The name and the id that a student's folder or zip gives."""
    parent, name = os.path.split(os.path.abspath(folder))
    if label := read_label(name, is_folder=True):
        return label.student, label.id
    if name.lower() == "src":
        return _owner_of(parent)
    return normalize("NFC", stem(name) if suffix(name) == ".zip" else name), ""


def _merged(students: Iterable[Student]) -> list[Student]:
    """Files of one name in one folder, such as ana.py and ana.c, are one student's."""
    groups: dict[tuple[str, str, str], list[Student]] = defaultdict(list)
    for student in students:
        groups[student.name, student.id, os.path.dirname(student.submissions[0].path)].append(student)
    return [
        replace(group[0], submissions=tuple(submission for each in group for submission in each.submissions))
        for group in groups.values()
    ]
