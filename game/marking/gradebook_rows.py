"""Finds each student's row in a gradebook. If there is any doubt, the score is not put in any row."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from game.base.errors import ClewError
from game.marking.gradebook import SERVICE_NAMES, Gradebook, GradebookRow
from game.marking.matching import Claim, match_sheets
from game.marking.scores import Result, has_handed_in
from game.marking.student import Student
from game.text import _
from game.worksheets.handout import Sheet
from game.worksheets.roster import plain_id, squeezed, words_of

STUDENT_NUMBER = re.compile(r"\d{5,}")


class Placing(NamedTuple):
    """Where one student's score and feedback page go. A group has a Placing for each member."""

    recipient: Student
    entry: GradebookRow | None = None
    why_not: str = ""  # empty for a student who handed in nothing


class Placings(NamedTuple):
    book: Gradebook
    each: list[list[Placing]]  # in the order of the students

    def beside(self, results: Sequence[Result]) -> list[tuple[Placing, Result]]:
        return [(placing, result) for own, result in zip(self.each, results, strict=True) for placing in own]

    def deliveries(self, results: Sequence[Result]) -> list[tuple[Student, Result]]:
        """Pairs each recipient with a result. Canvas's files say only "garciaana", so the gradebook's name is used."""
        pages = []
        for (recipient, entry, _why_not), result in self.beside(results):
            name = entry.student.name if entry and recipient.service == "canvas" else result.student.name
            pages.append((recipient, result._replace(student=replace(result.student, name=name))))
        return pages


def place_students(book: Gradebook, students: Sequence[Student]) -> Placings:
    """Finds each student's row. Raises a ClewError if the gradebook has no row to fill for any student."""
    present = [student for student in students if has_handed_in(student)]
    if present and all(student.service not in (None, book.service) for student in present):
        message = _(
            "{name} is from {service}, but the submissions are not; give the gradebook that goes with them",
            name=book.name,
            service=SERVICE_NAMES[book.service],
        )
        raise ClewError(message)
    rows = _Rows(book, students)
    found = [rows.find(student) for student in students]
    claims = Counter(placing.entry for placing in chain(*found))
    placings = [
        [_checked(book, student, placing, claims) for placing in own]
        for student, own in zip(students, found, strict=True)
    ]
    if present and not any(placing.entry for placing in chain(*placings)):
        message = _(
            "{name}: no score could be filled in. Is it for this class and this assignment? For example: {reason}",
            name=book.name,
            reason=next(placing.why_not for placing in chain(*placings) if placing.why_not),
        )
        raise ClewError(message)
    return Placings(book, placings)


def _checked(book: Gradebook, student: Student, placing: Placing, claims: Counter[GradebookRow | None]) -> Placing:
    entry, name = placing.entry, placing.recipient.name
    if entry is None:
        return placing
    if claims[entry] > 1:
        return Placing(student, None, _("{student} has the same row as another submission", student=name))
    if not entry.is_locked:
        return placing
    if book.service == "moodle":
        why = _("{student} has a grade that is locked or overridden in Moodle's gradebook", student=name)
    elif entry.grade.upper() == "EX":
        why = _("{student} is excused in Canvas (EX)", student=name)
    else:
        why = _("{student} has N/A in Canvas: the assignment is not theirs, or is still anonymous", student=name)
    return placing._replace(entry=None, why_not=why)


class _Rows:
    def __init__(self, book: Gradebook, students: Sequence[Student]) -> None:
        self._book = book
        self._by_account = {entry.account: entry for entry in book.entries}
        self._groups: defaultdict[str, list[GradebookRow]] = defaultdict(list)
        for entry in book.entries:
            self._groups[squeezed(entry.group)].append(entry)
        self._labels = {squeezed(cell) for line in book.lines for cell in line.cells[1 : book.column]}
        self._name_parts = Counter(word for entry in book.entries for word in set(words_of(entry.student.name)))
        # Files that the service did not name are matched as typed traces are: by the whole name, or by an id.
        sheets = [Sheet(place, entry.student, 0, entry.student.name) for place, entry in enumerate(book.entries)]
        names = [_claim(each) for each in students if has_handed_in(each) and not self._has_account(each)]
        self._by_claim = {
            name: book.entries[sheet.number]
            for name, sheet in zip(names, match_sheets(sheets, list(map(Claim, names))), strict=True)
            if isinstance(sheet, Sheet)
        }

    def find(self, student: Student) -> list[Placing]:
        if not has_handed_in(student):
            return [Placing(student)]
        if members := self._members(student):
            return [Placing(replace(student, name=each.student.name, id=each.account), each) for each in members]
        return [self._find_account(student) if self._has_account(student) else self._find_name(student)]

    def _members(self, group: Student) -> list[GradebookRow]:
        """Finds a group's rows by its folder's name. Groups whose names differ only in punctuation get no rows."""
        name, entry = squeezed(group.name), self._by_account.get(group.id)
        if group.service != "moodle" or not name or (entry and squeezed(entry.student.name) == name):
            return []
        members = self._groups.get(name, [])
        return members if len({member.group for member in members}) == 1 else []

    def _has_account(self, student: Student) -> bool:
        return student.service == self._book.service and bool(student.id)

    def _find_account(self, student: Student) -> Placing:
        entry = self._by_account.get(student.id)
        if entry is None:
            why = _("{student}, with the id {id}, is not in the gradebook", student=student.name, id=student.id)
            return Placing(student, None, why)
        # The number of a group that was not recognised may also be some participant's.
        name = squeezed(student.name)
        if (
            student.service == "moodle"
            and name in self._labels
            and sorted(name) != sorted(squeezed(entry.student.name))
        ):
            why = _(
                "{student} has the id {id}, which the gradebook gives to {other}",
                student=student.name,
                id=student.id,
                other=entry.student.name,
            )
            return Placing(replace(student, id=""), None, why)
        return Placing(student, entry)

    def _find_name(self, student: Student) -> Placing:
        entry = self._by_claim.get(_claim(student))
        if entry is None or self._is_doubtful(_claim(student), entry):
            why = _(
                "{student} is not clearly one row of the gradebook; name the files after the whole name or the id",
                student=student.name,
            )
            return Placing(student, None, why)
        if self._book.service == "moodle":  # Moodle needs only the participant's number to accept a feedback page
            student = replace(student, service="moodle", id=entry.account)
        return Placing(student, entry)

    def _is_doubtful(self, claim: str, entry: GradebookRow) -> bool:
        """Whether the claim may be somebody else's: it has another student number, or is a name that others share."""
        theirs = {plain_id(number) for each in entry.student.ids for number in STUDENT_NUMBER.findall(each)}
        stated = set(map(plain_id, STUDENT_NUMBER.findall(claim)))
        word = squeezed(claim)
        is_shared = self._name_parts[word] > (word in words_of(entry.student.name))
        return is_shared or bool(theirs and stated and not theirs & stated)


def _claim(student: Student) -> str:
    is_student_number = student.service is None and student.id.isdecimal() and student.id not in student.name
    return f"{student.name} {student.id}" if is_student_number else student.name
