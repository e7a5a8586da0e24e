"""Moodle's grading worksheet or Canvas's gradebook, to be filled in and uploaded again.

Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed      Moodle, in the teacher's language
Participant 5012,Ana García,Submitted,,10.00,Yes

Student,ID,SIS Login ID,Section,Mazes (311),Final Score                   Canvas, always in English
    Points Possible,,,,10.00,(read only)
"García, Ana",5012,agarcia,B,,
"""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from typing import NamedTuple

from game.base.errors import ClewError
from game.marking.downloads import Service
from game.marking.scores import Result, csv_bytes
from game.text import _, listed
from game.worksheets.roster import DELIMITERS, MOST_TITLE_ROWS, Columns, RosterEntry, clean_id, squeezed, words_of

MOST_CHARACTERS = 2**24
SERVICE_NAMES = {"moodle": "Moodle", "canvas": "Canvas"}
PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")
ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
NUMBER = re.compile(r"(?P<whole>\d{1,3}(?:[,.\s]\d{3})+(?=[.,]\d\d$)|\d{1,9})(?:[.,](?P<part>\d{1,5}))?")
WORDS = re.compile(r"[^\W\d]\D*")
GROUP_HEADINGS = set(words_of("group grupo 小组 群組"))
GRADE_HEADINGS = set(words_of("grade calificación 成绩 成績"))
NO = set(
    words_of(
        "no 否 nein non não nee nie ne nej nei ei nem nu ez hayır нет ні όχι いいえ 아니오 아니요 لا לא không tidak"
    )
)


class CsvLine(NamedTuple):
    number: int
    cells: list[str]


class GradebookRow(NamedTuple):
    """A student's row."""

    line: int
    account: str  # Moodle's number for the participant, or Canvas's for the user
    student: RosterEntry
    grade: str
    is_locked: bool
    group: str = ""  # set in Moodle when students hand in as a group


@dataclass(frozen=True)
class Gradebook:
    name: str
    service: Service
    lines: list[CsvLine]  # from the headings on
    delimiter: str
    column: int
    maximum: str  # the maximum grade, as the file writes it
    entries: list[GradebookRow]

    @property
    def heading(self) -> str:
        return self.lines[0].cells[self.column].strip()

    def grade_for(self, result: Result) -> str:
        maximum = _number(self.maximum)
        assert maximum
        grade = (maximum * result.best.passed / result.levels).quantize(Decimal("0.01"), ROUND_HALF_UP)
        # Both services read a point in any language, but Moodle reads a comma only where it writes one.
        has_comma = re.search(r",\d+$", self.maximum)
        return str(min(grade, maximum)).replace(".", "," if has_comma else ".")

    def changes(self, entry: GradebookRow, result: Result) -> bool:
        """Whether the row has another grade already."""
        return bool(entry.grade) and _number(entry.grade) != _number(self.grade_for(result))

    def filled(self, results: Mapping[GradebookRow, Result]) -> bytes:
        rows = {line.number: line.cells.copy() for line in self.lines}
        for entry, result in results.items():
            rows[entry.line][self.column] = self.grade_for(result)
        # Moodle expects commas, whatever a spreadsheet has saved. Canvas also exports and reads semicolons.
        return csv_bytes(rows.values(), ";" if (self.service, self.delimiter) == ("canvas", ";") else ",")


def read_gradebook(text: str, name: str, assignment: str | None) -> Gradebook:
    if len(text) > MOST_CHARACTERS:
        raise ClewError(_("{name}: this file is too large to be a gradebook", name=name))
    for delimiter in DELIMITERS:
        lines, broken = _lines(text, delimiter)
        if found := _find_headings(lines):
            if broken:
                raise ClewError(_("{name}:{line}: a quotation mark is not closed", name=name, line=broken))
            service, top = found
            lines = _rectangle(lines[top:], name)
            column, maximum, entries = (_read_canvas if service == "canvas" else _read_moodle)(lines, name, assignment)
            _check_accounts(entries, name)
            return Gradebook(name, service, lines, delimiter, column, maximum, entries)
    message = _(
        "{name}: there are no rows of a Moodle grading worksheet or a Canvas gradebook here. In Moodle, choose "
        '"Download grading worksheet" in the assignment; in Canvas, choose "Export" in Grades',
        name=name,
    )
    raise ClewError(message)


def _lines(text: str, delimiter: str) -> tuple[list[CsvLine], int]:
    """Returns the lines that are not empty, and the number of the line that could not be read, or 0."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    lines, number = [], 1
    limit = csv.field_size_limit(MOST_CHARACTERS)  # Moodle puts all that a student typed in one cell
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                lines.append(CsvLine(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        return lines, number
    finally:
        csv.field_size_limit(limit)
    return lines, 0


def _find_headings(lines: list[CsvLine]) -> tuple[Service, int] | None:
    for top, (line, below) in enumerate(pairwise(lines[:MOST_TITLE_ROWS])):
        headings = [squeezed(cell[:60]) for cell in line.cells]
        if headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]:
            return "canvas", top
        if sum(map(bool, headings)) > 3 and len(below.cells) > 3 and PARTICIPANT.fullmatch(below.cells[0].strip()):
            return "moodle", top
    return None


def _rectangle(lines: list[CsvLine], name: str) -> list[CsvLine]:
    """A spreadsheet may add or drop empty cells at the end of a row, and Moodle refuses rows of unequal length."""
    width = max(place for place, cell in enumerate(lines[0].cells, 1) if cell.strip())
    for number, cells in lines:
        if any(map(str.strip, cells[width:])):
            message = _(
                "{name}:{line}: this row has more cells than the headings; put a name with a comma in quotes",
                name=name,
                line=number,
            )
            raise ClewError(message)
    return [CsvLine(number, cells[:width] + [""] * (width - len(cells))) for number, cells in lines]


def _read_moodle(lines: list[CsvLine], name: str, assignment: str | None) -> tuple[int, str, list[GradebookRow]]:
    if assignment is not None:
        raise ClewError(_("{name}: Moodle's worksheet is for one assignment, so leave out --assignment", name=name))
    headings = lines[0].cells
    rows = [(line, found[1]) for line in lines[1:] if (found := PARTICIPANT.fullmatch(line.cells[0].strip()))]
    columns = [[line.cells[place].strip() for line, _account in rows] for place in range(len(headings))]
    column = _moodle_grade_column(headings, columns, name)
    known, entries = Columns(headings), []
    for (number, cells), account in rows:
        emails = [cell.strip() for cell in cells[2:column] if "@" in cell]
        student = RosterEntry(cells[1].strip(), (*known.clean_ids(cells), *emails))
        group = "".join(cells[place] for place in range(2, column) if squeezed(headings[place]) in GROUP_HEADINGS)
        entries.append(
            GradebookRow(number, account, student, cells[column].strip(), _is_locked(cells[column + 2 :]), group)
        )
    return column, columns[column + 1][0], entries


def _is_locked(after_maximum: list[str]) -> bool:
    """The column "Grade can be changed" comes next, or after the state of the marking workflow."""
    return any(squeezed(cell[:20]) in NO for cell in after_maximum[:2])


def _moodle_grade_column(headings: list[str], columns: list[list[str]], name: str) -> int:
    """Finds the grade column in any language. It is followed by one shared maximum or scale, and then by words."""
    places = list(range(2, len(columns) - 1))
    named = [place for place in places if squeezed(headings[place]) in GRADE_HEADINGS]
    places = named or [place for place in places[:-1] if all(map(WORDS.fullmatch, columns[place + 2]))]
    if any("\n" in columns[place + 1][0] and len(set(columns[place + 1])) == 1 for place in places):
        message = _(
            '{name}: this assignment is graded on a scale, and Clew gives points. Set its grade type to "Point", '
            "and download the worksheet again",
            name=name,
        )
        raise ClewError(message)

    def holds_grades(place: int) -> bool:
        maximums = set(map(_number, columns[place + 1]))
        is_numeric = all(_number(cell) is not None for cell in columns[place] if cell)
        return len(maximums) == 1 and all(maximums) and (is_numeric or place in named)

    fitting = list(filter(holds_grades, places))
    if len(fitting) != 1:
        message = _(
            "{name}: Clew cannot tell which column is for the grades. In Moodle's grading worksheet, it is followed "
            "by the maximum grade, which must be above 0 and the same in every row",
            name=name,
        )
        raise ClewError(message)
    return fitting[0]


def _read_canvas(lines: list[CsvLine], name: str, assignment: str | None) -> tuple[int, str, list[GradebookRow]]:
    headings = [cell.strip() for cell in lines[0].cells]
    points = next((cells for _line, cells in lines if squeezed(cells[0]) == "pointspossible"), None)
    if points is None:
        raise ClewError(_('{name}: the row "Points Possible" is missing; export the gradebook again', name=name))
    column = _canvas_column(headings, points, name, assignment)
    maximum = points[column].strip()
    if not _number(maximum) or re.search(r"[.,]\d{3}$", maximum):  # Canvas would take 1,000 for 1
        message = _(
            "{name}: {assignment} needs a number of points above 0, such as 10.00, and has {points!r}",
            name=name,
            assignment=headings[column],
            points=maximum,
        )
        raise ClewError(message)
    known, entries = Columns(headings), []
    id_column = 1 if squeezed(headings[0]) == "student" else 2
    for number, cells in lines[1:]:
        if not cells[id_column].strip():
            continue
        if not (account := clean_id(cells[id_column])).isdecimal():
            message = _(
                "{name}:{line}: {id} is not a Canvas ID; a spreadsheet may have changed it. Export the gradebook again",
                name=name,
                line=number,
                id=cells[id_column],
            )
            raise ClewError(message)
        student = RosterEntry(" ".join(cells[:id_column]).strip(), known.clean_ids(cells))
        grade = cells[column].strip()
        entries.append(GradebookRow(number, account, student, grade, grade.upper() in ("EX", "N/A")))
    return column, maximum, entries


def _canvas_column(headings: list[str], points: list[str], name: str, wanted: str | None) -> int:
    """Finds the assignment's column. A column of totals has "(read only)" as its points, in the teacher's language."""
    assignments = {
        place: found
        for place, heading in enumerate(headings)
        if (found := ASSIGNMENT.fullmatch(heading)) and not any(map(str.isalpha, points[place]))
    }
    if not assignments:
        raise ClewError(_("{name}: there is no assignment here; publish it in Canvas, and export again", name=name))
    chosen = list(assignments)
    if wanted is not None:
        exact = [place for place, found in assignments.items() if wanted.strip() in (found[0], found["title"])]
        chosen = exact or [
            place for place, found in assignments.items() if words_of(wanted) in map(words_of, found.group(0, 1, 2))
        ]
    if len(chosen) != 1:
        names = listed(f'"{headings[place]}"' for place in chosen or assignments)
        raise ClewError(_("{name}: choose the column with --assignment, from {names}", name=name, names=names))
    return chosen[0]


def _check_accounts(entries: list[GradebookRow], name: str) -> None:
    if not entries:
        raise ClewError(_("{name}: there is no student in this gradebook", name=name))
    first: dict[str, GradebookRow] = {}
    for entry in entries:
        if (other := first.setdefault(entry.account, entry)) is not entry:
            message = _(
                "{name}:{line}: the id {id} is also on line {other}; keep one of the two rows",
                name=name,
                line=entry.line,
                id=entry.account,
                other=other.line,
            )
            raise ClewError(message)


def _number(cell: str) -> Decimal | None:
    """Reads a number such as 10, 10.00, 10,00 or 1,000.00."""
    found = NUMBER.fullmatch(cell)
    return Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0")) if found else None
