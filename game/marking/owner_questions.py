"""Asks the teacher when the names do not show who owns a file. The teacher answers with `--students`."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from game.base.errors import ClewError
from game.marking.naming import MAIN_NAMES, WORK_WORDS, Identity, identity, names_a_section, words_in_name
from game.text import _, listed

CANVAS_ANSWER = "canvas"
MOST_VERSIONS = 3  # one student may have this many versions of a solver, such as solver_slow.py
MOST_PARTS = 4  # names that differ only in a number, such as part1 and part2
SMALLEST_CROWD = 6  # nobody gives their own programs so many different names
SHORTEST_STUDENT_NUMBER = 6
MOST_NUMBERS = 4  # at most this many numbers from one name are compared

Holder = Literal["student", "group", "unclear"]


class Answers:
    """The --students answers. Each is a path with braces for the student: class/{}, class/hw3_{}_* or class/{bo}."""

    def __init__(self, answers: Sequence[str] = ()) -> None:
        self.is_canvas = CANVAS_ANSWER in answers
        self._patterns = {answer: _compiled(answer) for answer in answers if answer != CANVAS_ANSWER}
        self._unused = list(self._patterns)

    def student(self, *paths: str) -> str:
        """Returns the student's name from the first of these paths that a pattern fits, or ""."""
        for answer, pattern in self._patterns.items():
            for path in paths:
                if found := pattern.fullmatch(_plain(path)):
                    self._unused = [other for other in self._unused if other != answer]
                    return found[1]
        return ""

    def check_used(self) -> None:
        if self._unused:
            message = _("--students {pattern}: no submission has such a path", pattern=self._unused[0])
            raise ClewError(message)


def _compiled(answer: str) -> re.Pattern[str]:
    if not (found := re.fullmatch(r"(.*)\{([^{}/]*)\}([^{}/]*)", _plain(answer))):
        raise ClewError(_('--students needs {} where the student\'s name goes, as in --students "class/{}"'))
    before, name, after = (re.escape(part).replace(r"\*", "[^/]*?") for part in found.groups())
    return re.compile(f"{before}({name or '[^/]+?'}){after}")


def _plain(path: str) -> str:
    return os.path.normpath(path).replace(os.sep, "/")


def _pattern_for(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, "{" + name + "}")


def holder(name: str, works: Sequence[str], has_students_beside: bool) -> Holder:
    """Decides whether a folder belongs to one student or to a group.

    `works` are the paths of its solutions, relative to the folder and without their suffixes.
    """
    works = sorted(set(works))
    people = {identity(work, name) for work in works}
    is_section = names_a_section(name)
    if len(people) <= 1:
        shapes = Counter(re.sub(r"\d+", "0", work) for work in works)
        return "unclear" if max(shapes.values(), default=0) > (1 if is_section else MOST_PARTS) else "student"
    numbered = {frozenset(filter(_is_student_number, person.numbers)) for person in people if person.words}
    are_numbered = all(numbered) and len(numbered) == len({person.words for person in people}) == len(people)
    if is_section or len(people) >= SMALLEST_CROWD or are_numbered:
        return "group"
    if has_students_beside and any(map(_is_student_number, identity(name).numbers)):
        return "student"
    shared = os.path.commonpath([os.path.dirname(work) for work in works])
    inner = [os.path.relpath(work, shared or os.curdir).split(os.sep)[0] for work in works]
    has_main = any(os.path.basename(work).lower() in MAIN_NAMES and not identity(work, shared) for work in works)
    are_versions = has_main and len(works) <= MOST_VERSIONS and all(words_in_name(each) & WORK_WORDS for each in inner)
    is_project = "src" in shared.lower().split(os.sep)
    is_own = (are_versions and len(people) == 2) or (has_students_beside and (are_versions or is_project))
    return "student" if is_own else "unclear"


def _is_student_number(number: str) -> bool:
    return len(number) >= SHORTEST_STUDENT_NUMBER


def ask_about_folder(folder: str, works: Sequence[str]) -> ClewError:
    shared = os.path.commonpath([os.path.dirname(work) for work in works])
    return ClewError(
        _(
            "{path}: is this one student's work, or several students' ({names})? "
            'For one, add --students "{one}". For several, add --students "{several}"',
            path=folder,
            names=listed(os.path.relpath(work, folder) for work in works[:4]),
            one=_pattern_for(folder),
            several=os.path.join(shared, "{}"),
        )
    )


def ask_about_canvas(paths: Sequence[str]) -> ClewError:
    return ClewError(
        _(
            "did Canvas give these names ({names})? If so, add --students canvas. "
            'If each file is another student\'s, add --students "{pattern}"',
            names=listed(paths[:4]),
            pattern=os.path.join(os.path.dirname(paths[0]), "{}"),
        )
    )


def ask_about_pair(one: str, other: str) -> ClewError:
    return ClewError(
        _(
            "are {one} and {other} from the same student? If so, remove the one that does not count. "
            'If not, add --students "{pattern}"',
            one=one,
            other=other,
            pattern=_pattern_for(other),
        )
    )


class PossibleOwner(NamedTuple):
    """What a row of the scores would stand for."""

    place: str  # the student's file or folder
    name: str
    account: tuple[str, str] | None  # the service, and their number in it


def check_one_row_each(rows: Iterable[PossibleOwner]) -> None:
    """Raises a ClewError if two rows may be one person, as ana.py and ana_v2.zip may be.

    Rows in different sections, such as monday/ana.py and tuesday/ana.py, are two people. So are different accounts.
    """
    accounts: dict[tuple[str, tuple[str, str]], str] = {}
    by_name: defaultdict[tuple[Identity, Identity], list[PossibleOwner]] = defaultdict(list)
    for row in rows:
        if row.account and accounts.setdefault((row.name, row.account), row.place) != row.place:
            one = accounts[row.name, row.account]
            raise ClewError(
                _("{student} is in both {one} and {other}; keep one", student=row.name, one=one, other=row.place)
            )
        by_name[identity(os.path.dirname(row.place)), identity(row.name)].append(row)
    for (section, name), group in by_name.items():
        row = min(group, key=lambda each: bool(each.account))
        for shorter in _shorter(name):
            for other in by_name.get((section, shorter), ()):
                if other is not row and not (row.account and other.account):
                    raise ask_about_pair(*((row.place, other.place) if row.account else (other.place, row.place)))
                if other is not row:
                    break


def _shorter(name: Identity) -> Iterator[Identity]:
    """The same person may give their name without the numbers, or their student number alone."""
    numbers = sorted(name.numbers)[:MOST_NUMBERS]
    for count in range(len(numbers) + 1):
        for some in map(frozenset, combinations(numbers, count)):
            if name.words:
                yield Identity(name.words, some)
            if any(map(_is_student_number, some)):
                yield Identity((), some)
