"""Which of a student's files is marked, and which others go with it."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from game.base.errors import ClewError
from game.marking.file_tree import FileTree, NoRoomError
from game.marking.java_packages import package_root
from game.marking.naming import WORK_WORDS, words_in_name
from game.marking.picking import TEST_WORDS, Picks, meant_by_name
from game.marking.student import Student
from game.packs.safe_zip import MOST_UNPACKED, UnsupportedZipError
from game.students.file_kinds import DOCUMENTS, FileKinds, Wanted
from game.students.submission import MOST_BYTES, Submission
from game.students.suffixes import C_SOURCES, language, stem, suffix
from game.text import _, listed

STARTERS_ANSWERS = {("examples", "solver.py"), ("examples", "solver.c"), ("examples", "Solver.java")}
OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"}
IMPORTS = re.compile(r"\b(import|include|require|source)\b")


class OwnFiles:
    def __init__(
        self, tree: FileTree, kinds: FileKinds, wanted: Wanted, picks: Picks, is_skeleton: Callable[[str], bool]
    ) -> None:
        self._tree, self._kinds, self._wanted = tree, kinds, wanted
        self._picks, self._is_skeleton = picks, is_skeleton
        self._unsupported: set[str] = set()  # zips that are whole, but that Clew cannot open
        self.faults: dict[str, str] = {}  # the error for each zip that cannot be opened
        self.rivals = cache(self._solutions_in)
        self._by_word = cache(self._entries_by_word)
        self._helpers_at = cache(self._files_if_no_solution)

    def files_in(self, folder: str) -> dict[str, str]:
        """Returns every file below a folder, keyed by its path within that folder."""
        return {os.path.relpath(path, folder): path for path in self._tree.walk(folder)}

    def student(
        self, name: str, places: list[str], files: dict[str, str], opens_zips: bool, named: Collection[str] = ()
    ) -> Student:
        """Makes the student who owns all of `files`, which are keyed by their paths in the student's folder."""
        zips = {own: path for own, path in files.items() if opens_zips and suffix(own) == ".zip"}
        files = {own: path for own, path in files.items() if own not in zips}
        room = MOST_UNPACKED
        for own, archive in zips.items():
            if room >= 0:  # so that one student cannot use up the room of the whole class
                self.open(archive)
                room -= self._tree.sizes[archive]
            inside = self.files_in(archive)
            folder = os.path.dirname(own) if files.keys().isdisjoint(inside) else os.path.splitext(own)[0]
            files |= {os.path.join(folder, inner): path for inner, path in inside.items()}
        names = {path: own for own, path in files.items()}
        opened = tuple(archive + os.sep for archive in zips.values() if archive in named)
        given = {own: path for own, path in files.items() if path in named or path.startswith(opened)}
        mains, places = self.mains(given or files), [*places, *zips.values()]
        size = sum(map(os.path.getsize, filter(os.path.isfile, map(self._tree.real, files.values()))))
        if room < 0 or size > MOST_BYTES:
            fault = _("the submission is larger than the limit of {mebibytes} MiB", mebibytes=MOST_BYTES >> 20)
            return Student(name, (Submission(places[0], fault=fault),), unread=fault)
        unread = next(filter(None, map(self._tree.why_unread, places)), "")
        if not any(map(self._kinds.is_solution, mains)):
            unread = unread or self._why_unopened(places, files if opens_zips else {})
        if not mains:
            faults = [self.faults[path] for path in places if path in self.faults]
            fault = unread or (faults[0] if faults else self._nothing_in(files))
            return Student(name, (Submission(places[0], fault=fault),), unread=unread)
        picked = self._picks.among({path: names[path] for path in mains})
        chosen = picked or meant_by_name({path: names[path] for path in self._written(mains)})
        submissions = tuple(self.submission(path, names) for path in chosen)
        others = tuple(names[path] for path in mains if path not in chosen and self._kinds.is_solution(path))
        aids = self._aids({path: names[path] for path in chosen})
        return Student(name, submissions, passed_over=others, aids=aids, unread="" if picked else unread)

    def _why_unopened(self, places: list[str], files: Iterable[str]) -> str:
        """Why an archive that may hold the solution was not opened. That is no fault of the student's."""
        for path in places:
            if path in self._unsupported:
                return self.faults[path]
        for name in files:
            if suffix(name) in OTHER_ARCHIVES:
                return _("{name}: Clew opens only zips; unpack it in the student's folder", name=name)
        return ""

    def _written(self, paths: list[str]) -> list[str]:
        """Leaves out a starter's file that the student has not touched, unless there is nothing else."""
        return [path for path in paths if len(paths) == 1 or not self._is_skeleton(self._kinds.text(path))] or paths

    def _aids(self, names: dict[str, str]) -> frozenset[str]:
        """The files that are named as tests, or that another of them imports."""
        imported = {
            word
            for path, name in names.items()
            for line in filter(IMPORTS.search, self._kinds.text(path).splitlines())
            for word in re.findall(r"[\w-]+", line)
            if word != stem(name)
        }
        return frozenset(
            path for path, name in names.items() if stem(name) in imported or words_in_name(name) & TEST_WORDS
        )

    def _nothing_in(self, files: Iterable[str]) -> str:
        names = listed(sorted(files)[:5]) or "-"
        if self._wanted == "traces":
            return _("there is no trace in plain text among the files ({names})", names=names)
        return _("there is no program among the files ({names})", names=names)

    def mains(self, files: dict[str, str]) -> list[str]:
        """Returns the solutions among one folder's files. If there are none, returns the files that could be marked."""
        paths = self.markable([path for own, path in files.items() if not is_starters_answer(own)])
        solutions = [path for path in paths if self._kinds.is_solution(path)]
        sources = [path for path in solutions if not self._kinds.is_executable(path)]
        if sources:  # what a student compiled may be old, or for another system
            return [path for path in solutions if path in sources or self._was_built_here(path)]
        return solutions or paths

    def _was_built_here(self, path: str) -> bool:
        return os.name == "posix" and os.access(self._tree.real(path), os.X_OK)

    def markable(self, paths: list[str]) -> list[str]:
        paths = [path for path in paths if self._kinds.can_be_marked(path)]
        if self._wanted == "traces":
            return paths
        return [path for path in paths if suffix(path) not in DOCUMENTS] or paths

    def submission(self, path: str, names: dict[str, str]) -> Submission:
        """Makes a submission. `names` maps each of its files to that file's path in the student's folder."""
        folder, text = os.path.dirname(names[path]), self._kinds.text(path)
        parts = tuple(
            name
            for other, name in names.items()
            if suffix(other) in C_SOURCES and name.startswith(os.path.join(folder, ""))
            if other != path and not self._kinds.is_solution(other) and f'{os.path.basename(name)}"' not in text
        )
        return Submission(path, names[path], {name: self._tree.real(each) for each, name in names.items()}, parts)

    def with_helpers(self, path: str, may_be_own_folder: bool) -> list[str]:
        """Returns a solution and its helpers. In a shared folder, a helper's name must not look like a classmate's."""
        folder, files = os.path.dirname(path), [path]
        is_own_folder = may_be_own_folder or self.rivals(folder, language(path)) == {os.path.basename(path)}
        own_words = WORK_WORDS | words_in_name(stem(path))
        for source in files:  # the list grows, because helpers can have helpers
            for helper in self._helpers(source, folder):
                words = words_in_name(name_in(folder, helper))
                is_own = is_own_folder or (words <= own_words and words - words_in_name(stem(path)))
                if is_own and helper not in files and os.path.normpath(helper) != os.path.normpath(path):
                    files.append(helper)
        return files

    def _helpers(self, source: str, folder: str) -> Iterator[str]:
        """Yields the helpers that the source names. Other folders are not opened, since they may be unrelated."""
        by_word = self._by_word(folder)
        for word in sorted(word for word in self._kinds.mentioned_in(source) if word in by_word):
            for paths in map(self._helpers_at, by_word[word]):
                yield from (path for path in paths if language(path) == language(source))

    def _entries_by_word(self, folder: str) -> dict[str, list[tuple[str, bool]]]:
        """Each path and whether it is a folder, by the word that a program would use for it."""
        files, folders = self._tree.entries(folder)
        by_word: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
        for path in files:
            by_word[stem(path)].append((path, False))
        for path in folders:
            by_word[os.path.basename(path)].append((path, True))
        return by_word

    def _files_if_no_solution(self, entry: tuple[str, bool]) -> list[str]:
        path, is_folder = entry
        paths = list(self._tree.walk(path)) if is_folder else [path]
        return [] if any(map(self._kinds.is_solution, paths)) else paths

    def project_of(self, path: str) -> list[str]:
        """The Java files in all the packages beside this one's, unless another package has a solution."""
        root = package_root(path, self._kinds.text(path))
        if root == os.path.dirname(path):
            return []
        files = []
        for each in self._tree.walk(root):
            if self._kinds.is_solution(each) and os.path.dirname(each) != os.path.dirname(path):
                return []
            files += [each] * (language(each) == language(path))
        return files

    def _solutions_in(self, folder: str, kind: str) -> set[str]:
        files = self._tree.entries(folder).files
        return {os.path.basename(path) for path in files if language(path) == kind and self._kinds.is_solution(path)}

    def open(self, archive: str) -> bool:
        try:
            if archive not in self.faults:
                self._tree.open_zip(archive)
        except NoRoomError:
            raise
        except ClewError as fault:
            self._unsupported |= {archive} if isinstance(fault, UnsupportedZipError) else set()
            self.faults[archive] = str(fault).replace(os.path.join(os.path.dirname(archive), ""), "", 1)
        return archive not in self.faults


def name_in(folder: str, path: str) -> str:
    """Returns the path relative to the folder, without its suffix."""
    return os.path.splitext(os.path.relpath(path, folder or os.curdir))[0]


def is_starters_answer(path: str) -> bool:
    return tuple(path.split(os.sep)[-2:]) in STARTERS_ANSWERS
